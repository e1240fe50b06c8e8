import pytest

from classlab.errors import ClasslabError
from support.marked import enter_marks, result, rows, standings

ANN = result("ann", answer="Only the extremes count.")


def test_an_answer_awaits_its_mark_and_a_blank_one_does_not(tmp_path):
    ann, bob = standings(tmp_path, ANN, result("bob"))
    assert (ann.total, ann.awaiting, ann.scores["why"].points) == (8, ("why",), None)
    assert (bob.total, bob.awaiting, bob.scores["why"].points) == (8, (), 0)
    assert [row["student"] for row in rows(tmp_path / "marks.csv")] == ["ann"]


def test_new_answers_are_added_after_what_was_typed(tmp_path):
    standings(tmp_path, ANN)
    enter_marks(tmp_path, {"ann": "1.5"}, comment='Say "why", too')
    typed = (tmp_path / "marks.csv").read_bytes()
    ann, _ = standings(tmp_path, ANN, result("bob", answer="No idea"))
    assert (ann.total, ann.awaiting, ann.scores["why"].comment) == (9.5, (), 'Say "why", too')
    assert (tmp_path / "marks.csv").read_bytes().startswith(typed)
    assert [row["answer"] for row in rows(tmp_path / "marks.csv")][1:] == ["No idea"]


def test_a_mark_does_not_carry_over_to_a_changed_answer(tmp_path):
    standings(tmp_path, ANN)
    enter_marks(tmp_path, {"ann": "2"})
    [rewritten] = standings(tmp_path, result("ann", answer="Something else."))
    assert (rewritten.total, rewritten.scores["why"].outdated) == (8, True)
    assert [row["mark"] for row in rows(tmp_path / "marks.csv")] == ["2", ""]
    [rewrapped] = standings(tmp_path, result("ann", answer="Only the\nextremes count."))
    assert rewrapped.total == 10


@pytest.mark.parametrize(("encoding", "delimiter"), [("cp1252", ";"), ("utf-16", "\t")])
def test_a_sheet_saved_by_excel_keeps_its_marks(tmp_path, encoding, delimiter):
    names = ["zoë", "łucja", "0041", "=sum"]
    results = [result(name, answer="Déjà vu; twice") for name in names]
    standings(tmp_path, *results)
    sheet = tmp_path / "marks.csv"
    sheet.write_bytes(sheet.read_bytes().replace(b"0041", b"41"))
    marks = dict.fromkeys(["zoë", "łucja", "41", "'=sum"], "0,5")
    enter_marks(tmp_path, marks, "Très bien", encoding, delimiter)
    for _ in range(2):
        marked = standings(tmp_path, *results, ANN)
        assert [each.total for each in marked] == [8.5] * 4 + [8]
        assert marked[0].scores["why"].comment == "Très bien"
    assert sheet.read_text("utf-8").count("why") == 5


def test_an_answer_is_never_a_formula(tmp_path):
    standings(tmp_path, result("@ann", answer='=HYPERLINK("x")'))
    [row] = rows(tmp_path / "marks.csv")
    assert (row["student"], row["answer"]) == ("'@ann", '\'=HYPERLINK("x")')


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("anne,why,1,,v1", "row 2: no student is called 'anne'. Did you mean 'ann'"),
        ("ann,mean,1,,v1", "no written question is called 'mean'"),
        ("ann,why,3,,v1", "the mark is 3, but it is out of 2"),
        ("ann,why,1/2,,v1", "mark is '1/2'"),
        ("ann,why,nan,,v1", "mark is 'nan'"),
        ("ann,why,1,,", "no version"),
        ("ann,why,1,5,,v1", "more cells than the header"),
        ('ann,why,1,"open,v1\nann,why,2,,v2', "row 2: .* quotation marks"),
        ("ann,why,1,,v1\nann,why,2,,v1", "row 3: an earlier row"),
    ],
)
def test_a_slip_is_an_error(tmp_path, lines, complaint):
    (tmp_path / "marks.csv").write_text(f"student,question,mark,comment,version\n{lines}\n")
    with pytest.raises(ClasslabError, match=complaint):
        standings(tmp_path, ANN)
