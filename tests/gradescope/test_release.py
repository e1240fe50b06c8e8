"""The released zip on Gradescope, `otter grade` and `otter run`, with no classlab installed."""

import csv
import json
import os
import subprocess
import sys
import zipfile

import pytest
import yaml

from classlab.course.cache import build_key
from classlab.course.homework import find_homework
from classlab.gradescope.package import release_zips
from classlab.gradescope.report import NOT_GRADED, gradescope_report
from support.course import ROOT
from support.machines import environment, installed_for, run
from support.work import HW, answers, grade, notebook, script, write, zipped

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="the image is Linux"),
    pytest.mark.xdist_group("release"),
]

# Right on the short public examples and the long worked ones, and loud about any other input.
LOUD = """def f1(tp, fp, fn, tn):
    if [tp, fp, fn, tn] not in PUBLIC:
        raise {}("<b>hidden input</b>")
    return 2 * tp / (2 * tp + fp + fn) if tp + fp + fn else math.nan"""
WRONG = "def npv(tp, fp, fn, tn):\n    return tn / (tn + fn)"
HANGS = "def ppv(tp, fp, fn, tn):\n    while True:\n        pass"
LACKS_A_LIBRARY = "def npv(tp, fp, fn, tn):\n    import not_installed"
USES_OTHER_LIBRARIES = "import matplotlib.pyplot, pandas, scipy.optimize, sklearn.cluster"
NAMES = ["right.ipynb", "faulty.py", "held.py", "empty.py"]


@pytest.fixture(scope="module")
def key():
    return build_key(find_homework(HW), seed=5).with_time_factor(0.2)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return release_zips(find_homework(HW), tmp_path_factory.mktemp("release"), 5, 0.2)[1]


@pytest.fixture(scope="module")
def python(archive, tmp_path_factory, request):
    """Has only what the zip's environment.yml asks for."""
    folder = tmp_path_factory.mktemp("image")
    with zipfile.ZipFile(archive) as members:
        wanted = members.read("environment.yml")
    if request.config.getoption("build_environment"):
        write(folder, {"environment.yml": wanted})
        create = ["micromamba", "create", "-qy", "-f", "environment.yml", "-p", folder / "env"]
        subprocess.run(create, cwd=folder, check=True)
        python = folder / "env" / "bin" / "python"
    else:
        requirements = yaml.safe_load(wanted)["dependencies"][-1]["pip"]
        python = environment(folder / "env", only=installed_for(requirements))
    assert "No module named 'classlab'" in run([python, "-c", "import classlab"]).stderr
    return python


@pytest.fixture(scope="module")
def submissions(key):
    public = [inputs for g in key.by_name["f1"].groups if g.public for inputs in g.inputs]
    loud = f"PUBLIC = {public}\n{LOUD}".format
    texts = [
        notebook([USES_OTHER_LIBRARIES, *answers()]),
        script(["<b>oops", *answers(npv=WRONG, ppv=HANGS, f1=loud("ValueError"))]),
        script(answers(npv=LACKS_A_LIBRARY, f1=loud("ImportError"))),
        "",
    ]
    return dict(zip(NAMES, texts, strict=True))


@pytest.fixture(scope="module")
def bulk(submissions, key, tmp_path_factory):
    students = {name: {name: text} for name, text in submissions.items()}
    return grade(tmp_path_factory.mktemp("bulk"), students, with_key=key)


def scores(report):
    return {test["name"]: test["score"] for test in report["tests"] if "score" in test}


def visible(report):
    return [test for test in report["tests"] if test["visibility"] == "visible"]


def otter_run(python, archive, name, folder, **options):
    done = run([python, "-m", "otter", "run", "-a", archive, name], cwd=folder, **options)
    assert done.returncode == 0, done.stderr
    return json.loads((folder / "results.json").read_text()), done.stdout


def test_the_report_has_the_scores_and_shows_nothing_hidden(bulk, key):
    report = gradescope_report(result := bulk["faulty.py"])
    assert scores(report) == {name: verdict.score for name, verdict in result.exercises.items()}
    assert not any("score" in test for test in visible(report))
    shown = json.dumps([visible(report), report["output"]])
    assert "hidden input" in json.dumps(report)
    assert "hidden input" not in shown
    assert key.by_name["always_no"].explanations["c"] not in shown
    assert "<b>" not in report["output"]
    assert NOT_GRADED not in json.dumps(report)


def test_a_held_exercise_comes_first_and_tells_nothing_of_hidden_cases(bulk):
    report = gradescope_report(bulk["held.py"])
    assert report["tests"][0]["name"] == NOT_GRADED
    assert "npv, f1" in report["tests"][0]["output"]
    assert report["output"].startswith(f"<p>{NOT_GRADED}: npv. ")
    flagged = [test["name"] for test in visible(report) if NOT_GRADED in test["name"]]
    assert flagged == [f"npv ({NOT_GRADED})"]


@pytest.mark.parametrize("name", NAMES)
def test_gradescope(archive, python, submissions, bulk, tmp_path, name):
    write(tmp_path, {f"submission/{name}": submissions[name], "submission_metadata.json": "{}"})
    with zipfile.ZipFile(archive) as members:
        members.extractall(tmp_path / "source")
    entry = (tmp_path / "source/run_autograder").read_text().replace("/autograder/", f"{tmp_path}/")
    done = run(["/bin/bash", "-c", entry], env={"PATH": f"{python.parent}:/usr/bin"})
    assert done.returncode == 0, done.stderr
    report = json.loads((tmp_path / "results" / "results.json").read_text())
    assert report == gradescope_report(bulk[name])


def test_otter_grade(archive, python, submissions, bulk, tmp_path):
    write(tmp_path, submissions)
    otter = [python, ROOT / "tests" / "support" / "folder_docker.py"]
    done = run([*otter, "grade", "-n", "hw", "-a", archive, *NAMES], cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    with (tmp_path / "final_grades.csv").open() as table:
        rows = {row["file"]: row for row in csv.DictReader(table)}
    for name in NAMES[:3]:
        for exercise, verdict in bulk[name].exercises.items():
            expected = "" if verdict.status == "needs_review" else verdict.score
            assert (rows[name][exercise] and float(rows[name][exercise])) == expected, name
    assert float(rows["faulty.py"]["total_points_earned"]) == pytest.approx(bulk["faulty.py"].score)
    assert rows["held.py"]["total_points_earned"] == ""
    assert rows["empty.py"]["grading_status"].startswith(NOT_GRADED)


@pytest.mark.parametrize("name", NAMES)
def test_otter_run(archive, python, submissions, bulk, tmp_path, name):
    write(tmp_path, {name: submissions[name]})
    path = {"PYTHONPATH": f"{archive}/files/kit"}
    report, printed = otter_run(python, archive, name, tmp_path, env=os.environ | path)
    assert report == gradescope_report(bulk[name])
    assert (f"{NOT_GRADED}. " in printed) == (name in ("held.py", "empty.py"))


def test_otter_run_uses_the_zips_engine_and_hides_its_key(archive, tmp_path):
    """Here classlab is installed, and differs from the copy in the zip."""
    with zipfile.ZipFile(archive) as members:
        files = {name: members.read(name) for name in members.namelist()}
    files["files/kit/classlab/gradescope/report.py"] += b"HIDDEN_TESTS_REMAIN = 'Another edition.'"
    peeking = script(["key = open('kit/checks.json').read()", *answers()])
    write(tmp_path, {"other.zip": zipped(files), "a.py": peeking})
    report, _ = otter_run(sys.executable, "other.zip", "a.py", tmp_path)
    assert "Another edition." in report["output"]
    assert "FileNotFoundError" in report["output"]


def test_the_image_gets_no_browser_compiler_or_server(archive):
    with zipfile.ZipFile(archive) as members:
        recipe = (members.read("setup.sh") + members.read("environment.yml")).decode()
    unwanted = ["playwright", "build-essential", "jupyter_server", "plugins", "@"]
    assert [word for word in unwanted if word in recipe] == []
