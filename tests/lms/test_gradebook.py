"""Choosing the column, joining on ids, and exports as people save them."""

import pytest

from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.lms.gradebook import Gradebook
from classlab.lms.roster import join
from support import platforms as made
from support.platforms import CLASS, MIRA, OTHER_MIRA, TOMAS, ZOE

CANVAS = made.canvas_gradebook(CLASS)
MOODLE = made.moodle_gradebook(CLASS)
BRIGHTSPACE = made.brightspace_gradebook(CLASS)


@pytest.fixture
def read(tmp_path):
    def read(text, column=None, encoding="utf-8"):
        (tmp_path / "export.csv").write_bytes(text.encode(encoding))
        return Gradebook(tmp_path / "export.csv", "hw2_confusion", "Confusion", column)

    return read


def filled(gradebook, fraction=0.25, delimiter=","):
    roster = join(gradebook.export, [Entry("4101", {})])
    return made.as_table(gradebook.filled(roster, {"4101": fraction}, 11).decode(), delimiter)


def test_a_column_with_another_title_is_left_and_one_is_added(read):
    export = made.canvas_gradebook(CLASS, title="Homework 2")
    table = filled(read(export))
    assert [cells[:-1] for cells in table] == [cells[:5] for cells in made.as_table(export)[:4]]
    assert [cells[-1] for cells in table] == ["Confusion", "", "11.00", "2.75"]


def test_an_added_brightspace_column_comes_before_the_end_of_line(read):
    table = filled(read(made.brightspace_gradebook(CLASS, title="Lab")))
    assert table[0][-2] == "Confusion Points Grade <Numeric MaxPoints:11>"
    assert table[1][-3:] == ["4101", "2.75", "#"]


@pytest.mark.parametrize("column", ["quiz 1", "Quiz 1 (5520)"])
def test_the_option_names_the_column(read, column):
    assert filled(read(CANVAS, column))[3][5:] == ["2.50"]


def test_an_excused_student_is_left_out_as_are_those_with_no_mark(read):
    export = made.canvas_gradebook(CLASS, marks={MIRA: "EX", ZOE: "3"})
    assert filled(read(export))[3:] == []


def test_rounding_never_passes_the_maximum(read):
    assert filled(read(made.moodle_gradebook(CLASS, "6.66667")), 1)[1][4] == "6.66667"


@pytest.mark.parametrize("export", [CANVAS, MOODLE, BRIGHTSPACE], ids=["c", "m", "b"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_resaved_export_gives_the_same_upload(read, export, encoding):
    header, *rows = made.as_table(export)
    header[0] = f" {header[0].upper()}"
    resaved = made.as_csv([["Spring marks"], [], [*header, ""], *rows, [""] * 4], "\t")
    assert filled(read(resaved, encoding=encoding)) == filled(read(export))


def test_canvas_keeps_semicolons_and_decimal_commas(read):
    export = made.as_csv(made.as_table(CANVAS), ";").replace(".", ",")
    assert filled(read(export), delimiter=";")[3][5:] == ["5,00"]


@pytest.mark.parametrize(
    ("export", "column", "cause"),
    [
        ("name,mark\nMira,3", None, "no header row"),
        ("PK\x03\x04", None, "workbook"),
        (made.canvas_gradebook([]), None, "no students"),
        (made.canvas_gradebook(CLASS, maximum="0.00"), None, "cannot be scaled"),
        (made.canvas_gradebook(CLASS, maximum="1,000"), None, "two ways"),
        (CANVAS.replace("Quiz 1", "Confusion"), None, "more than one.*--column"),
        (CANVAS, "Current Score", "no grade column.*Quiz 1"),
        (CANVAS.replace('"Okafor, Mira"', "Okafor, Mira"), None, "row 4: more cells"),
        (CANVAS.replace("0042", "1.23457E+11"), None, "row 5: .* rounded SIS User ID to 1.23457E"),
        (MOODLE.replace("Maximum grade", "Scale"), None, "graded in points"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_export_names_the_cause(read, export, column, cause):
    with pytest.raises(ClasslabError, match=cause):
        read(export, column)


def test_plain_names_match_ids_exactly_and_never_names(read):
    names = ["0041", "mokafor2", "4103", "44", "Lindqvist, Tomas"]
    roster = join(read(CANVAS).export, [Entry(name, {}) for name in names])
    assert roster.rows == {"0041": [2], "mokafor2": [3], "4103": [4], "4104": [5]}
    assert roster.unknown == ["44", "Lindqvist, Tomas"]
    assert [entry.name for entry in roster.missing] == ["Lindqvist, Tomas"]


def test_ids_that_point_to_two_people_match_neither(read):
    torn = Entry("torn", {}, ids={"sis": MIRA.sis, "login": ZOE.login})
    assert join(read(CANVAS).export, [torn, Entry(TOMAS.login, {})]).unknown == ["torn"]


def test_two_submissions_for_one_row_are_refused(read):
    with pytest.raises(ClasslabError, match="0041 and mokafor are the same student"):
        join(read(CANVAS).export, [Entry("0041", {}), Entry("mokafor", {})])


def test_brightspaces_number_is_not_taken_for_someone_elses_id(read):
    gradebook = read(made.brightspace_gradebook(CLASS, user_ids=False))
    roster = join(gradebook.export, [Entry("z", {}, ZOE.name, {"brightspace": ZOE.sis})])
    assert roster.rows["z"] == [2]
    with pytest.raises(ClasslabError, match="UserId"):
        join(gradebook.export, [Entry("z", {}, ZOE.name, {"brightspace": MIRA.sis})])


def test_a_moodle_groups_mark_goes_to_its_members_and_not_to_its_number(read):
    groups = {MIRA: "Red", OTHER_MIRA: "Red", ZOE: "Blue", TOMAS: "Blue"}
    gradebook = read(made.moodle_gradebook(CLASS, groups=groups))
    blue = Entry("blue", {}, "Blue", {"moodle": str(MIRA.number)})
    roster = join(
        gradebook.export, [blue, Entry("gone", {}, "Green", {"moodle": str(OTHER_MIRA.number)})]
    )
    table = made.as_table(gradebook.filled(roster, {"blue": 1, "gone": 1}, 11).decode())
    assert {cells[0]: cells[5] for cells in table[1:]} == {
        f"Participant {person.number}": "20.00" for person in (ZOE, TOMAS)
    }
    assert (len(roster.missing), roster.unknown) == (2, ["gone"])


def test_groups_whose_names_differ_only_in_punctuation_are_kept_apart(read):
    groups = {MIRA: "A+", OTHER_MIRA: "A-", ZOE: "A+", TOMAS: "Ada's"}
    teams = [Entry(name, {}, name, {"moodle": "7"}) for name in ("A+", "Adas")]
    roster = join(read(made.moodle_gradebook(CLASS, groups=groups)).export, teams)
    assert (roster.rows["A+"], roster.rows["Adas"]) == ([0, 2], [3])


def test_a_groups_number_is_not_a_participants_even_without_a_group_column(read):
    names = {"Blue": MIRA, "Blue-Zoe NunezAvila": ZOE, "Participant": TOMAS}
    entries = [Entry(name, {}, name, {"moodle": str(who.number)}) for name, who in names.items()]
    assert join(read(MOODLE).export, entries).unknown == ["Blue"]


def test_a_worksheet_without_names_is_joined_on_its_numbers(read):
    nameless = made.as_csv([cells[:1] + cells[2:] for cells in made.as_table(MOODLE)])
    assert join(read(nameless).export, [Entry("z", {}, ZOE.name, {"moodle": "4103"})]).rows[
        "z"
    ] == [2]


def test_a_spreadsheets_total_row_and_float_ids_change_no_match(read):
    export = BRIGHTSPACE.replace(",4101,", ",4101.0,") + "Total,,,,,30,,\r\n"
    roster = join(read(export).export, [Entry("4101", {})])
    assert (roster.rows["4101"], len(roster.missing)) == ([0], 3)
