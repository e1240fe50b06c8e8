"""gradebook.csv and return.zip, put through each platform's rules for taking them in.

The importers here are our own short accounts of those rules. docs/lms.md names the sources.
"""

import io
import re
import zipfile
from pathlib import Path, PurePosixPath

import nbformat
import pytest

from support import platforms as made
from support.marked import enter_marks, rows
from support.platforms import CLASS, MIRA, OTHER_MIRA, TOMAS, ZOE
from support.small_course import ANN, BOB, CY, HW, OUT, command, edit, hand_in, totals, uploaded
from support.small_course import course as course
from support.work import notebook, write, zipped

RIGHT, WRONG = (f"def double(x):\n    return {x}" for x in ("2 * x", 0))
WORK = {MIRA: {"hw.py": RIGHT}, OTHER_MIRA: {"hw.py": WRONG}}


def run(download, export=None):
    made.write_zip(Path("in.zip"), download)
    if export:
        Path("export.csv").write_text(export, "utf-8")
    return command("in.zip", *["--gradebook", "export.csv"] * bool(export), "--out", OUT)


def returned():
    with zipfile.ZipFile(OUT / "return.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def upload():
    return made.as_table((OUT / "gradebook.csv").read_text("utf-8"))


def canvas_comments(attachments):
    """`attachments` names each file of a current submission, by user and attachment id."""
    comments = {}
    for path, content in returned().items():
        parts = [part for part in PurePosixPath(path).name.split("_") if part != "LATE"]
        ids = parts[1:3] if parts[0] == "anon" else [part for part in parts if part.isdigit()][:2]
        assert not parts[-1].startswith("link")
        comments[ids[0], attachments[tuple(ids)]] = content
    return comments


def canvas_import(grades):
    """Every cell of every assignment's column is set, blank or not."""
    header, *lines = upload()
    assert len(header) > 3
    assert header[:2] == ["Student", "ID"]
    first = header.index("Section") + 1
    assert header[2:first] in (["Section"], ["SIS User ID", "SIS Login ID", "Section"])
    assert any("Points Possible" in cells[0] for cells in lines[:2])
    for cells in (cells for cells in lines if cells[1]):
        for heading, cell in list(zip(header, cells, strict=True))[first:]:
            grades[int(cells[1]), re.search(r"\((\d+)\)$", heading)[1]] = cell
    return grades


def moodle_feedback_files():
    files = {}
    for path, content in returned().items():
        folder, name = path.split("/")
        _, participant, kind, plugin, rest = folder.split("_", 4)  # before 4.1, all five are needed
        assert (kind, plugin, rest) == ("assignsubmission", "file", "")
        assert not name.startswith((".", "~"))
        files[int(participant)] = content.decode()
    return files


def moodle_import(records):
    """A blank grade is skipped, as is one above the maximum. A comment is always overwritten."""
    for row in rows(OUT / "gradebook.csv"):
        assert "Last modified (grade)" in row
        record = records.setdefault(int(row["Identifier"][len("Participant ") :]), {})
        if row["Grade"] and float(row["Grade"]) <= 20:
            record["grade"] = float(row["Grade"])
        if "Feedback comments" in row:
            record["comment"] = row["Feedback comments"]
    return records


def test_canvas_gives_each_student_feedback_that_opens_under_their_own_files_name():
    summary = run(
        {
            "lee_11_901_hw.ipynb": notebook([WRONG, "why = 'Because.'"]),
            "lee_11_902_notes.pdf": "",
            "team_2_LATE_4102_903_2_link.py": RIGHT,
            "fox_13_904_all.zip": zipped({"hw.py": RIGHT}),
            "ray_14_text.html": "",
        }
    )
    enter_marks(OUT, {"lee_11": "3"}, "Say <b>more</b>.")
    command("--out", OUT)
    names = {("11", "901"): "hw.ipynb", ("4102", "903"): "2_link.py", ("13", "904"): "all.zip"}
    comments = canvas_comments(names)
    book = nbformat.reads(comments["11", "hw.ipynb"].decode(), as_version=4)
    nbformat.validate(book)
    for part in ("double(2)", "Say <b>more</b>.", "[lee_11]: 3 of 10"):
        assert part in book.cells[0].source
    assert all(line.startswith("    ") for line in book.cells[0].source.splitlines())
    script = comments["4102", "2_link.py"].decode()
    assert "[team2_4102]: 6 of 10" in script
    assert all(line.startswith("#") for line in script.splitlines())
    with zipfile.ZipFile(io.BytesIO(comments["13", "all.zip"])) as inner:
        assert inner.read("feedback.html") == (OUT / "feedback/fox_13.html").read_bytes()
    assert "Not in return.zip (1): ray" in summary


def test_canvas_feedback_goes_to_the_current_attachment_even_if_staff_mended_it():
    run({"lee_11_901_hw.py": WRONG, "LATE_anon_a8Kq2_902_hw.py": RIGHT})
    run({"lee_11_950_hw.ipynb": '{"cells": ['})
    command(hand_in("mended"), "--student", "lee_11", "--out", OUT)
    comments = canvas_comments({("11", "950"): "hw.ipynb", ("a8Kq2", "902"): "hw.py"})
    assert b"[lee_11]: 6 of 10" in comments["11", "hw.ipynb"]
    assert b"anon_a8Kq2: 6 of 10" in comments["a8Kq2", "hw.py"]


def test_a_late_file_a_month_on_changes_only_this_homework_on_canvas():
    run(made.canvas_download(WORK), made.canvas_gradebook(CLASS, HW).replace("7.50", ""))
    command(hand_in("lindqvisttomas_4104_880300_hw"), "--out", OUT)
    quizzes = {(person.number, "5520"): "9" for person in CLASS}
    homework = {(4101, "5521"): "12.00", (4102, "5521"): "0.00", (4104, "5521"): "12.00"}
    assert canvas_import(dict(quizzes)) == quizzes | homework


@pytest.mark.parametrize("exported", ["", "3.00", "EX"])
def test_a_grade_typed_into_canvas_since_the_export_survives_the_upload(exported):
    run(made.canvas_download(WORK), made.canvas_gradebook(CLASS, HW, marks={ZOE: exported}))
    assert canvas_import({(ZOE.number, "5521"): "17"})[ZOE.number, "5521"] == "17"


def test_moodle_takes_each_page_and_mark_and_keeps_its_own_comments():
    work = WORK | {ZOE._replace(first="Zoë_Jo"): {"hw.py": RIGHT}}
    run(made.moodle_download(work), made.moodle_gradebook(CLASS))
    pages = moodle_feedback_files()
    assert {n: re.search(r"<strong>(\d+)</strong> /", p)[1] for n, p in pages.items()} == {
        4101: "6",
        4102: "0",
        4103: "6",
    }
    records = moodle_import({4101: {"comment": "Typed since"}, 4104: {"grade": 5}})
    assert records[4101] == {"comment": "Typed since", "grade": 12}
    assert (records[4102], records[4104]) == ({"grade": 0}, {"grade": 5})


@pytest.mark.parametrize("separator", [" - ", "/"])
def test_brightspace_gets_each_page_in_a_folder_named_as_its_download(separator):
    run(made.brightspace_download(WORK, separator=separator), made.brightspace_gradebook(CLASS, HW))
    assert returned() == {
        f"{number}-66789 - Mira Okafor - Feb 3, 2027 914 PM/feedback.html": (
            OUT / f"feedback/miraokafor_{number}.html"
        ).read_bytes()
        for number in (4101, 4102)
    }
    assert [cells[-2:] for cells in upload()[1:3]] == [["12.00", "#"], ["0.00", "#"]]
    assert not any("Quiz" in heading for heading in upload()[0])


def test_a_missing_students_overridden_total_is_uploaded():
    command(hand_in(f"{ANN}_901_hw"), "--gradebook", "export.csv", "--out", OUT)
    (OUT / "overrides.csv").write_text(f"student,exercise,score,reason\n{CY},total,9,On paper\n")
    command("--out", OUT)
    assert uploaded() == ["12.00", "", "18.00"]


def test_a_cell_that_must_not_be_filled_is_mentioned():
    edit("export.csv", "11,A,", "11,A,N/A")
    summary = command(hand_in(f"{ANN}_901_hw"), "--gradebook", "export.csv", "--out", OUT)
    assert f"Lee, Ann [{ANN}]: their cell says N/A" in summary
    assert uploaded()[0] == ""


def test_canvas_lateness_is_held_from_the_upload_until_the_days_are_given():
    write(OUT, {"policy.toml": "[late]\npercent_per_day = 10"})
    hand_in(f"{ANN}_901_hw"), hand_in("raybob_LATE_12_902_hw")
    summary = command("work", "--gradebook", "export.csv", "--provisional", "--out", OUT)
    assert "Held until you say how late (1): Ray, Bob" in summary
    assert "own late policy" not in summary
    assert uploaded() == ["12.00", "", ""]
    write(OUT, {"extensions.csv": f"student,extra_days,days_late\n{BOB},,3"})
    assert "Canvas applies its own late policy" in command("--out", OUT)
    assert uploaded() == ["12.00", "6.00", ""]


@pytest.mark.parametrize(
    ("status", "due", "total"),
    [
        (" - 3 days late", "", "3"),
        (" - 1 day 2 hours late - Graded", "", "4"),
        (" - 10 mins 3 secs late", "grace_minutes = 15", "6"),
        ("", "", "6"),
        ("", "due = 2027-02-02 12:00:00", "4"),
        (" - Extension granted until: Friday", "due = 2027-02-02 12:00:00", "6"),
    ],
)
def test_moodles_worksheet_says_how_late(status, due, total):
    write(OUT, {"policy.toml": f"[late]\npercent_per_day = 10\n{due}"})
    export = made.moodle_gradebook([TOMAS], statuses={TOMAS: f"Submitted for grading{status}"})
    header, cells = made.as_table(export)
    table = [
        [*header, "Last modified (submission)"],
        [*cells, "Wednesday, 3 February 2027, 9:14 PM"],
    ]
    run(made.moodle_download({TOMAS: {"hw.py": RIGHT}}), made.as_csv(table))
    assert totals() == {"tomaslindqvist_4104": total}
