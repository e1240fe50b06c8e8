"""A course of one small homework, in the current folder, and a made-up class of three."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from classlab.cli import main
from support.marked import rows

HW = "hw9_double"
LESSON = '''\
# %% [markdown]
# # Doubling

# %%
def double(x):
    """Return twice x."""
    # BEGIN SOLUTION
    return 2 * x
    # END SOLUTION

# %% [markdown]
# Why?

# %%
why = "Because of the MODEL ANSWER."  # SOLUTION
'''
HIDDEN = """\
from classlab.authoring import *

cases = Group("any number", lambda rng: float(rng.normal()))
double = Exercise("double", points=6, worked=[Example(2, label="two")], hidden=[cases])
homework = Homework(seed=1, exercises=[double, Written("why", points=4, rubric=["4: all"])])
"""
EXPORT = """\
Student,ID,Section,Doubling (7)
    Points Possible,,,20.00
"Lee, Ann",11,A,
"Ray, Bob",12,A,
"Fox, Cy",13,A,
"""
OUT = Path("graded")
ANN, BOB, CY = "leeann_11", "raybob_12", "foxcy_13"


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_course()


def write_course():
    for name, text in {"solutions": LESSON, "autograder/hidden": HIDDEN}.items():
        Path(name).mkdir(parents=True)
        Path(name, "hw9_double.py").write_text(text)
    Path("export.csv").write_text(EXPORT)


def hand_in(name, body="return x + x", why="", folder="work"):
    path = Path(folder, f"{name}.py")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"import time\ndef double(x):\n    {body}\nwhy = {why!r}\n", "utf-8")
    return path


def command(*arguments, exit_code=0):
    return classlab("grade", HW, *arguments, exit_code=exit_code)


def classlab(*arguments, exit_code=0):
    run = CliRunner().invoke(main, list(map(str, arguments)), color=True, catch_exceptions=False)
    assert run.exit_code == exit_code, run.output
    return run.output


def totals():
    return {row["student"]: row["total"] or row["status"] for row in rows(OUT / "grades.csv")}


def uploaded():
    """For Ann, Bob and Cy. Blank for any who have no row."""
    marks = {row["ID"]: row["Doubling (7)"] for row in rows(OUT / "gradebook.csv")}
    return [marks.get(number, "") for number in ("11", "12", "13")]


def contents(folder):
    """Without the ledger, which holds times."""
    paths = (p for p in folder.rglob("*") if p.is_file() and ".classlab" not in p.parts)
    return {path.relative_to(folder): path.read_bytes() for path in paths}


def edit(path, old, new):
    text = Path(path).read_text("utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new), "utf-8")
