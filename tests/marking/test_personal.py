"""Personal numbers in a class: ids that clash, and answers that fit a classmate's numbers."""

from dataclasses import replace
from pathlib import Path

import pytest

from classcheck.judge.variables import variant_for
from classlab.classroom import grade
from classlab.copying.pairs import find_pairs
from classlab.course.cache import build_key
from classlab.course.homework import find_homework
from classlab.marking.personal import fits
from support.marked import rows
from support.small_course import ANN, BOB, CY, HW, LESSON, OUT, command, edit, uploaded
from support.small_course import course as course

PERSONAL = """
# %% [markdown]
# Treble `n`.

# %%
# BEGIN SOLUTION
def treble(n):
    return 3 * n


# END SOLUTION
"""
ROSTER = """\
Student,ID,SIS User ID,Section,Doubling (7)
    Points Possible,,,,10.00
"Lee, Ann",11,0071,A,
"Ray, Bob",12,0072,A,
"Fox, Cy",13,0073,A,
"""


@pytest.fixture(autouse=True)
def personal(course):
    edit(f"solutions/{HW}.py", LESSON[LESSON.index("# %% [markdown]\n# Why?") :], PERSONAL)
    draw = "personal=lambda rng: int(rng.integers(100, 10**6))"
    edit(
        f"autograder/hidden/{HW}.py",
        'Written("why", points=4, rubric=["4: all"])',
        f'Exercise("treble", points=4, {draw})',
    )
    Path("export.csv").write_text(ROSTER)


def script(typed, numbers_of=None):
    treble = build_key(find_homework(HW), None).by_name["treble"]
    answer = treble.variants.expected[variant_for(treble, numbers_of or typed.lstrip("0"))]
    return f"student_id = {typed!r}\ndef double(x):\n    return 2 * x\ntreble = {answer}\n"


def hand_in(files):
    for name, text in files.items():
        Path("work", name).parent.mkdir(parents=True, exist_ok=True)
        Path("work", name).write_text(text)


def canvas(**typed):
    names = {"ann": f"{ANN}_901", "bob": f"{BOB}_902", "cy": f"{CY}_903"}
    hand_in({f"{names[who]}_hw.py": text for who, text in typed.items()})
    return command("work", "--gradebook", "export.csv", "--out", OUT)


def awaiting():
    return {row["student"]: int(row["awaiting_marks"]) for row in rows(OUT / "grades.csv")}


def test_the_owner_of_an_id_is_graded_and_the_borrower_held():
    summary = canvas(ann=script("0071"), bob=script("71"), cy=script("73"))
    assert uploaded() == ["10.00", "", "10.00"]
    for text in (summary, (OUT / "report.html").read_text("utf-8")):
        assert "which belongs to Lee, Ann. On that id" in text
        assert "Score those exercises in overrides.csv" in text
    page = (OUT / "feedback" / f"{BOB}.html").read_text("utf-8")
    assert "Held for review" in page
    assert "Lee" not in page

    (OUT / "overrides.csv").write_text(f"student,exercise,score,reason\n{BOB},treble,1,Seen\n")
    assert "may not be theirs" not in command("--out", OUT)
    assert uploaded()[1] == "7.00"


def test_the_id_of_somebody_who_handed_in_nothing_is_held_too():
    canvas(ann=script("73"), bob=script("x9"))
    assert uploaded() == ["", "10.00", ""]


def test_with_no_known_owner_both_are_held_until_one_mends_it():
    hand_in({"ann.py": script("x9")})
    command("work", "--out", OUT)
    hand_in({"bob.py": script("x9"), "cy.py": script("x8")})
    assert "which bob typed too" in command("work", "--out", OUT)
    assert awaiting() == {"ann": 1, "bob": 1, "cy": 0}
    assert "Held for review" in (OUT / "feedback" / "ann.html").read_text("utf-8")
    hand_in({"bob.py": script("x7")})
    command("work", "--out", OUT)
    assert not any(awaiting().values())


@pytest.mark.parametrize("typed", ["72", "x9"])
def test_a_group_shares_one_id_but_a_copy_of_its_file_does_not(typed):
    def submission(number, *people):
        lines = [f"  - :name: P\n    :sid: {sid}\n    :email: {sid}@example.edu" for sid in people]
        time = f"  :created_at: 2027-02-03 21:1{number}:05.000000000 Z\n"
        return "\n".join([f"submission_{number}:", "  :submitters:", *lines, time])

    index = submission(1, 71, 72)
    hand_in({"submission_1/hw.py": script(typed), "submission_metadata.yml": index})
    assert [g.total for g in grade(HW, "work", OUT).standings.values()] == [10, 10]
    index += submission(2, 73)
    hand_in({"submission_2/hw.py": script(typed), "submission_metadata.yml": index})
    held = [bool(g.awaiting) for g in grade(HW, "work", OUT).standings.values()]
    assert held == ([False, False, True] if typed == "72" else [True] * 3)


def test_staff_are_told_whose_numbers_a_wrong_answer_fits():
    summary = canvas(ann=script("71"), bob=script("72", "71"), cy=script("73", "a stranger"))
    assert uploaded() == ["10.00", "6.00", "6.00"]
    for text in (summary, (OUT / "report.html").read_text("utf-8")):
        assert "numbers (1)" in text
        assert "treble is right for Lee, Ann (luck alone would fit some classmate 0.2%" in text
    assert "Lee" not in (OUT / "feedback" / f"{BOB}.html").read_text("utf-8")
    [pair] = rows(OUT / "similar.csv")
    assert (pair["student"], pair["other"]) == (ANN, BOB)
    assert f"numbers in treble (given by {BOB}; luck alone" in pair["evidence"]


def test_one_fit_in_a_large_class_is_mentioned_but_makes_no_pair():
    canvas(ann=script("71"), bob=script("72", "71"))
    classroom = grade(HW, out=OUT)
    ann = classroom.results[ANN]
    crowd = {f"s{n}": replace(ann, student_id=f"id{n}", code=[]) for n in range(300)}
    assert classroom.similar
    assert not find_pairs(classroom.key, classroom.results | crowd)
    assert ANN in next(fits(classroom.key, classroom.results | crowd)).others
