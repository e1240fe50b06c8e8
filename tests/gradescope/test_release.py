"""The released zip, through stock otter and through its own entry script."""

import json
import sys
import zipfile

import pytest

from classlab.course.homework import find_homework
from classlab.course.keys import build_key
from classlab.course.release import release_zips
from support.machines import environment, run
from support.work import HW, answers, grade, notebook, script, write

pytestmark = pytest.mark.xdist_group("release")

# Right on the short public examples and the long worked ones, and loud about any other input.
LOUD = """def f1(tp, fp, fn, tn):
    if [tp, fp, fn, tn] not in PUBLIC:
        raise ValueError("<b>hidden input</b>")
    return 2 * tp / (2 * tp + fp + fn) if tp + fp + fn else math.nan"""
WRONG = "def npv(tp, fp, fn, tn):\n    return tn / (tn + fn)"
HANGS = "def ppv(tp, fp, fn, tn):\n    while True:\n        pass"


@pytest.fixture(scope="module")
def key():
    return build_key(find_homework(HW), seed=5, time_factor=0.2)


@pytest.fixture(scope="module")
def archive(tmp_path_factory):
    return release_zips(find_homework(HW), tmp_path_factory.mktemp("release"), 5, 0.2)[1]


@pytest.fixture(scope="module")
def submissions(key):
    public = [inputs for g in key.by_name["f1"].groups if g.public for inputs in g.inputs]
    faulty = answers(npv=WRONG, ppv=HANGS, f1=f"PUBLIC = {public}\n{LOUD}")
    return {"right.ipynb": notebook(answers()), "faulty.py": script(["<b>oops", *faulty])}


def assert_same_as_bulk(report, name, text, key, folder):
    result = grade(folder, {"bulk": {name: text}}, with_key=key)["bulk"]
    scores = {test["name"]: test["score"] for test in report["tests"] if "score" in test}
    assert scores == {name: verdict.score for name, verdict in result.exercises.items()}
    visible = [test for test in report["tests"] if test["visibility"] == "visible"]
    assert not any("score" in test for test in visible)
    shown = json.dumps([visible, report["output"]])
    assert "hidden input" not in shown
    assert key.by_name["always_no"].explanations["c"] not in shown
    assert "<b>" not in report["output"]
    assert ("hidden input" in json.dumps(report)) == (name == "faulty.py")


@pytest.mark.parametrize("name", ["right.ipynb", "faulty.py"])
def test_stock_otter_run(archive, submissions, key, tmp_path, name):
    write(tmp_path, {name: submissions[name]})
    done = run([sys.executable, "-m", "otter", "run", "-a", archive, name], cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    report = json.loads((tmp_path / "results.json").read_text())
    assert_same_as_bulk(report, name, submissions[name], key, tmp_path)


@pytest.mark.parametrize(
    ("name", "metadata"), [("right.ipynb", "{}"), ("faulty.py", "{}"), ("faulty.py", "")]
)
def test_entry_script_where_classlab_is_not_installed(
    archive, submissions, key, tmp_path, name, metadata
):
    """Otter's own Docker image leaves the metadata empty."""
    python = environment(tmp_path / "venv")
    assert run([python, "-c", "import classlab"], cwd=tmp_path).returncode
    root = tmp_path / "autograder"
    files = {f"submission/{name}": submissions[name], "submission_metadata.json": metadata}
    write(root, files | {"results/.keep": ""})
    with zipfile.ZipFile(archive) as zipped:
        zipped.extractall(root / "source")
    entry = (root / "source" / "run_autograder").read_text().replace("/autograder/", f"{root}/")
    done = run(["/bin/bash", "-c", entry], env={"PATH": f"{python.parent}:/usr/bin"}, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    report = json.loads((root / "results" / "results.json").read_text())
    assert_same_as_bulk(report, name, submissions[name], key, tmp_path)
    assert (root / "results" / "results.pkl").exists() == (not metadata)
