"""One class that holds every kind of accident, graded by every route."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import closing
from functools import cache

import pytest

from classcheck.key import KEY_FILE
from classcheck.selfcheck import SelfCheck
from classlab.course.cache import build_key
from classlab.course.homework import find_homework
from classlab.course.keys import public_part
from classlab.gradescope.package import release_zips
from classlab.grading.entry import Entry
from classlab.grading.uploads import opened
from support.course import ROOT
from support.kernel import Kernel
from support.odd_class import TIME_FACTOR, odd_class
from support.work import HW, grade, not_passed, write

pytestmark = pytest.mark.xdist_group("odd class")


def graded(folder, jobs):
    students = {name: odd.files for name, odd in odd_class().items()}
    return grade(folder, students, with_key=quick_key(), jobs=jobs)


@cache
def quick_key():
    return build_key(find_homework(HW)).with_time_factor(TIME_FACTOR)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return graded(tmp_path_factory.mktemp("class"), jobs=1)


@pytest.fixture(scope="module")
def autograder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    with zipfile.ZipFile(release_zips(find_homework(HW), folder, None, TIME_FACTOR)[1]) as zipped:
        zipped.extractall(folder / "source")
    return folder


@pytest.mark.parametrize("student", odd_class())
def test_each_gets_a_fair_grade(results, student):
    odd, result = odd_class()[student], results[student]
    assert result.status == ("needs_review" if odd.review else "graded"), result.reason
    assert not_passed(result) == odd.loses
    for name, verdict in result.exercises.items():
        assert verdict.score == (0 if name in odd.loses else verdict.possible)
        assert len(verdict.message) < 2000
    said = [result.reason, *result.skipped, *(v.message for v in result.exercises.values())]
    assert odd.says in "\n".join(said)
    assert "\x1b" not in "".join(said)
    if not odd.says and student != "missing_library":
        assert result.skipped == []


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    with closing(Kernel(tmp_path_factory.mktemp("kernel"))) as started:
        yield started


def without_places(message):
    """A kernel numbers the cells as they were run, and a file as they stand."""
    return re.sub(r"(In \[\d+\]|cell \d+|\S+\.py)(, the cell on line \d+)?, line \d+", "", message)


@pytest.mark.parametrize("student", [name for name, odd in odd_class().items() if not odd.review])
def test_every_runner_gives_the_same_public_verdicts(results, kernel, tmp_path, student):
    odd, graded = odd_class()[student], results[student]
    public = {name: verdict.public_message for name, verdict in graded.exercises.items()}
    with opened(
        Entry(student, {p.name: p for p in write(tmp_path / "in", odd.files).iterdir()}), tmp_path
    ) as files:
        saved = {name: path.read_bytes() for name, path in files.items()}
    folder = write(tmp_path / "handout", saved | {KEY_FILE: public_part(quick_key()).to_json()})
    shutil.copytree(ROOT / "data", folder / "data", dirs_exist_ok=True)

    check = SelfCheck(folder)
    program = check.saved()[0]
    checked = check.check(program, None)
    assert {name: checked.verdicts[name].message for name in public} == public

    cells = [cell.text for cell in program.cells if cell.is_code and cell.text != odd.fatal]
    kernel.begin(folder, HW)
    for cell in cells:
        kernel.run(cell)
    if student == "in_a_raw_cell":  # a kernel is never sent those
        del public["npv"]
    for name, message in public.items():
        said = kernel.run(f"check({name!r})")
        assert without_places(said).startswith(without_places(message) + "\n"), name


def test_gradescope_gives_the_same_scores(results, autograder):
    for student, odd in odd_class().items():
        write(autograder / "submission", odd.files)
        subprocess.run([sys.executable, autograder / "source" / "run_otter.py"], check=True)
        report = json.loads((autograder / "results" / "results.json").read_text())
        (autograder / "submission").rename(autograder / student)
        scores = {test["name"]: test["score"] for test in report["tests"] if "score" in test}
        assert scores == {name: v.score for name, v in results[student].exercises.items()}, student
        is_flagged = any("NOT GRADED" in test["name"] for test in report["tests"])
        assert is_flagged == (odd.review or "needs_review" in odd.loses.values()), student


def test_eight_jobs_on_a_busy_machine_give_the_same_results(results, tmp_path):
    spin = "import time\nend = time.time() + 120\nwhile time.time() < end: pass"
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(2)]
    try:
        assert graded(tmp_path, jobs=8) == results
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
