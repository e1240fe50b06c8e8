"""Stock otter and nbgrader, with ordinary tests of their own on the same cases."""

import contextlib
import io
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import textwrap
import time
import zipfile
from collections import defaultdict

from benchmarks import classes
from classcheck.judge.values import Raised
from classcheck.judge.wording import show_call
from classlab.course.handout import start
from classlab.course.homework import find_homework
from support.course import key

HELPERS = """\
import numpy as np
from numpy import inf, nan

def agree(got, expected):
    if isinstance(expected, dict):
        return all(agree(got[name], expected[name]) for name in expected)
    try:
        return np.allclose(got, expected, equal_nan=True)
    except (TypeError, ValueError):
        return np.array_equal(np.asarray(got, object), np.asarray(expected, object))
"""


def functions(homework):
    """The peers are spared the other kinds of answer, which they have no ordinary test for."""
    plain = (e for e in key(homework).exercises if not e.probe)
    return [e for e in plain if not re.search(r"Table\(|Drawing\(|Members\(", repr(e.groups))]


def assertions(exercise):
    lines = [
        f"assert agree({show_call(exercise.name, inputs)}, {expected!r})"
        for group in exercise.groups
        for inputs, expected in zip(group.inputs, group.expected, strict=True)
        if not isinstance(expected, Raised)
    ]
    text = "\n".join(lines)
    return HELPERS + ("import pandas as pd\n" if "pd." in text else "") + text


def otter_folder(folder, homework, trivial=False):
    """A handout whose tests/ are otter's own kind, and a stock autograder.zip made from them."""
    start(find_homework(homework), folder)
    shutil.rmtree(folder / "tests")
    (folder / "tests").mkdir()
    for exercise in functions(homework)[: 1 if trivial else None]:
        body = f"assert callable({exercise.name})" if trivial else assertions(exercise)
        (folder / "tests" / f"{exercise.name}.py").write_text(
            f"from otter.test_files import test_case\nOK_FORMAT = False\nname = {exercise.name!r}\n"
            f"@test_case(points=1)\ndef test({exercise.name}):\n" + textwrap.indent(body, "    ")
        )
    generate = ["generate", "--no-requirements", "classcheck", "checks.json"]
    generate += ["data"] if (folder / "data").exists() else []
    subprocess.run([sys.executable, "-m", "otter", *generate], cwd=folder, check=True)
    return folder


def without_check_cells(path, folder):
    """Otherwise otter would be charged for running our self-check."""
    book = json.loads(path.read_text(encoding="utf-8"))
    ours = re.compile(r"check[(.]|from classcheck.notebook")
    book["cells"] = [cell for cell in book["cells"] if not ours.match("".join(cell["source"]))]
    copy = folder / path.name
    copy.write_text(json.dumps(book), encoding="utf-8")
    return copy


def otter_warm_loop(folder, submissions):
    """Seconds for each submission, after one to warm up."""
    from otter.api import grade_submission

    times = []
    for submission in [submissions[0], *submissions]:
        path = without_check_cells(submission, folder)
        began = time.perf_counter()
        with contextlib.redirect_stdout(io.StringIO()):
            result = grade_submission(str(path), str(folder / "autograder.zip"), quiet=True)
        times.append(time.perf_counter() - began)
        assert result.total > 0, "otter's own tests must really run"
    return sum(times[1:]) / len(submissions)


def nbgrader_batch(folder, homework, submissions):
    """Seconds for each submission of one `nbgrader autograde`, less its start-up."""
    right = {name: texts[0] for name, texts in classes.versions(homework).items()}
    tests = defaultdict(str, {e.name: assertions(e) for e in functions(homework)})
    (folder / "source" / "hw").mkdir(parents=True)
    (folder / "source" / "hw" / "hw.ipynb").write_text(classes.bare(homework, right, tests))

    def nbgrader(*arguments):
        began = time.perf_counter()
        command = [sys.executable, "-m", "nbgrader", *arguments]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - began

    nbgrader("generate_assignment", "hw")
    for path in submissions:
        (folder / "submitted" / path.stem / "hw").mkdir(parents=True)
        shutil.copy(path, folder / "submitted" / path.stem / "hw" / "hw.ipynb")
    whole, start_up = nbgrader("autograde", "hw"), nbgrader("autograde", "hw")
    with contextlib.closing(sqlite3.connect(folder / "gradebook.db")) as grades:
        assert grades.execute("select sum(auto_score) from grade").fetchone()[0] > 0
    return (whole - start_up) / len(submissions)


def gradescope_folder(folder, archive, submission):
    """Gives the entry script of a zip unpacked as Gradescope does it."""
    with zipfile.ZipFile(archive) as zipped:
        zipped.extractall(folder / "source")
    for name in ("submission", "results"):
        (folder / name).mkdir()
    shutil.copy(submission, folder / "submission")
    (folder / "submission_metadata.json").write_text(json.dumps({}))
    entry = folder / "source" / "run_otter.py"
    entry.write_text(entry.read_text().replace('"/autograder"', repr(str(folder))))
    return entry
