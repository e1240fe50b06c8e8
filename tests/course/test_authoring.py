"""An author's own homework, and each slip that must stop the build."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from classlab.cli import main
from classlab.course.mutants import mutants
from support.work import write

LESSON, HIDDEN = Path("solutions/hw9_mine.py"), Path("autograder/hidden/hw9_mine.py")


def classlab(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


@pytest.fixture(autouse=True)
def own_course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert classlab("new", "hw9_mine").exit_code == 0


def test_the_scaffold_works_from_verify_to_grade():
    assert classlab("verify", "--strict", "--seeds", "3").exit_code == 0
    assert "hw9_mine (5 points)" in classlab("list").output
    assert classlab("start", "hw9_mine", "work").exit_code == 0
    untouched = classlab("grade", "hw9_mine", "work").output
    assert untouched.count("not started") == 2
    assert "Skipped" not in untouched
    assert "value_range: 2 of 2" in classlab("grade", "hw9_mine", str(LESSON)).output


def test_a_copy_has_its_own_data_and_seed():
    for name in ("hw2_a", "hw2_b"):
        assert classlab("new", name, "--from", "hw2_confusion").exit_code == 0
    assert Path("data/default.csv").exists()
    assert (HIDDEN.parent / "hw2_a.py").read_text() != (HIDDEN.parent / "hw2_b.py").read_text()
    assert classlab("start", "hw2_a", "work").exit_code == 0


@pytest.mark.parametrize(
    ("path", "old", "new", "at", "says"),
    [
        (LESSON, "    # END SOLUTION\n", "", "# BEGIN", "not closed"),
        (LESSON, "    # BEGIN SOLUTION\n", "", "# END", "BEGIN SOLUTION above"),
        (LESSON, "    # BEGIN", "    top = values\n    # BEGIN", "def value", "given away"),
        (LESSON, '"b"  # SOLUTION', '"b"', "shifted_range", "given away"),
        (LESSON, "max() - values", "max() + values", "def value", "published figure is 6"),
        (LESSON, "values.max()", "valeus.max()", "valeus", "NameError"),
        (LESSON, "== 0:", "= 0:", "if len", "Mend it"),
        (LESSON, "with preview():", "x = 1  # SOLUTION\nwith preview():", "x = 1", "no exercise"),
        (LESSON, "import numpy", "open('data/x.csv')\nimport numpy", "open(", "is missing"),
        (LESSON, "# Adding 5", "# BEGIN SOLUTION\n# Adding 5", "BEGIN", "text cell"),
        (HIDDEN, "points=2,", "points=2, judge=lambda *_: nothing,", '"value_range"', "judge"),
        (HIDDEN, '"value_range"', '"value_rnage"', "value_rnage", "not defined"),
        (HIDDEN, 'Group("random values", some_values),', "", '"value_range"', "`hidden`"),
        (HIDDEN, '"value_range"', '"total"', '"total"', "overrides.csv"),
        (HIDDEN, "rng.normal", "rng.nromal", "nromal", "AttributeError"),
        (HIDDEN, '"b": "Both', '"c": "Both', "shifted_range", "explanations"),
    ],
)
def test_a_slip_stops_the_build_with_file_line_and_remedy(path, old, new, at, says):
    edit(path, old, new)
    done = classlab("build")
    line = int(re.search(rf"{re.escape(str(path))}:(\d+): ", done.output)[1])
    assert done.exit_code == 1
    assert at in path.read_text().split("\n")[line - 1]
    assert says in done.output
    assert not Path("assignments").exists()


@pytest.mark.parametrize(
    ("path", "old", "new", "says"),
    [
        (LESSON, "len(values) == 0", "len(values) == 0 or len(values) > 99", "mutant survives"),
        (HIDDEN, "values[-1] - values[0]", "np.ptp(values) if len(values) else np.nan", "loses no"),
        (HIDDEN, "values[-1] - values[0]", "values.nonsense", "always raises"),
        (HIDDEN, "some_values),", 'some_values), Group("one", [(np.ones(1),)]),', "lookup table"),
    ],
)
def test_verify_finds_weak_tests(path, old, new, says):
    edit(path, old, new)
    done = classlab("verify")
    assert done.exit_code == 1
    assert says in done.output


def test_verify_grades_the_real_stub():
    """This cell leaves a working answer in the handout, under the stub."""
    spoiler = "globals().update(value_range=lambda v: np.ptp(v) if len(v) else np.nan)"
    edit(LESSON, "# %%\nwith preview", f"# %%\n{spoiler}\n\n# %%\nwith preview")
    assert "the stub earns points" in classlab("verify").output


def test_one_bug_costs_once_where_examples_leave_out_a_default():
    lesson = """# %%
def scaled(x, by=2, shift=0):
    # BEGIN SOLUTION
    return x * by + shift
    # END SOLUTION

# %%
def tripled(x):
    # BEGIN SOLUTION
    return scaled(x, 3)
    # END SOLUTION
"""
    hidden = """from classlab.authoring import *
cases = dict(points=1, worked=[Example(2, label="two")], hidden=[Group("more", [5, 7])])
homework = Homework([Exercise("scaled", **cases), Exercise("tripled", **cases)])
"""
    work = "def scaled(x, by=2):\n    return x + by\ndef tripled(x):\n    return scaled(x, by=3)"
    write(Path(), {LESSON: lesson, HIDDEN: hidden, "a.py": work})
    assert "tripled: 1 of 1" in classlab("grade", "hw9_mine", "a.py").output


def test_mutants_cover_each_kind_of_change():
    names = dict(mutants("def f(a, b):\n    return g(a, b).sum(axis=0) - 2 if a < b else 0.5"))
    for change in ("g(b, a)", "axis=1", ".mean", "a <= b", "+ 2", "- 3", "0.55"):
        assert any(change in name.partition("->")[2] for name in names), change


def test_build_refreshes_handouts_but_keeps_a_learners_work():
    folder = Path("assignments/hw9_mine")
    classlab("build")
    assert classlab("build", "--check").exit_code == 0
    edit(folder / "hw9_mine.py", "raise NotImplementedError", "return 1")
    mine = write(folder, {"tests/test_mine.py": "import classcheck"}) / "tests/test_mine.py"
    edit(LESSON, "Sample size", "How many")
    assert classlab("build", "--check").exit_code == 1
    assert "Kept" in classlab("build").output
    assert mine.exists()
    assert "return 1" in (folder / "hw9_mine.py").read_text()
    assert "How many" in (folder / "hw9_mine.ipynb").read_text()


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["start", "hw2_confusoin", "x"], "Did you mean hw2_confusion?"),
        (["start", "hw1_odds", "solutions"], "not an empty folder"),
        (["grade", "hw1_odds", "nowhere", "--out", "x"], "nowhere"),
        (["new", "hw9_mine"], "already exists"),
        (["new", "../x"], "cannot be a name"),
    ],
)
def test_a_mistaken_command_gets_one_line_and_changes_nothing(arguments, says):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    earlier, done = files(), classlab(*arguments)
    assert (done.exit_code, done.output.count("\n")) == (1, 1)
    assert says in done.output
    assert files() == earlier
