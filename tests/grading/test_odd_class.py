"""One class that holds every kind of accident, graded by every route."""

import json
import subprocess
import sys
import zipfile

import pytest

from classlab.course.homework import find_homework
from classlab.course.keys import build_key
from classlab.course.release import release_zips
from support.odd_class import TIME_FACTOR, odd_class
from support.work import HW, grade, not_passed, write

pytestmark = pytest.mark.xdist_group("odd class")


def graded(folder, jobs):
    students = {name: odd.files for name, odd in odd_class().items()}
    key = build_key(find_homework(HW), time_factor=TIME_FACTOR)
    return grade(folder, students, with_key=key, jobs=jobs)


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


def test_gradescope_gives_the_same_scores(results, autograder):
    for student, odd in odd_class().items():
        write(autograder / "submission", odd.files)
        subprocess.run([sys.executable, autograder / "source" / "run_otter.py"], check=True)
        report = json.loads((autograder / "results" / "results.json").read_text())
        (autograder / "submission").rename(autograder / student)
        scores = {test["name"]: test["score"] for test in report["tests"] if "score" in test}
        assert scores == {name: v.score for name, v in results[student].exercises.items()}, student
        assert ("NOT GRADED" in report["tests"][0]["name"]) == odd.review


def test_eight_jobs_on_a_busy_machine_give_the_same_results(results, tmp_path):
    spin = "import time\nend = time.time() + 120\nwhile time.time() < end: pass"
    spinners = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(2)]
    try:
        assert graded(tmp_path, jobs=8) == results
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()
