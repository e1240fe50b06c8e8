"""Each kind of answer, right and wrong, through every runner."""

import base64
import contextlib
import json
import sys
import zipfile

import pytest

from classcheck.judge.variables import variant_for
from classlab.course.handout import handout
from classlab.course.homework import Source
from classlab.course.keys import key_for
from classlab.course.lesson import Lesson
from classlab.course.stubs import without_markers
from classlab.course.verify import verify
from classlab.gradescope.package import release_zips
from support.course import ROOT
from support.kernel import Kernel
from support.machines import run
from support.work import grade, not_passed, script, write

pytestmark = pytest.mark.xdist_group("kinds")
SOURCE = Source("hw_weather", ROOT / "tests" / "cases" / "every_kind")
BARS = "def plot_rain(table):\n    totals = table.groupby('town').rain.sum()\n    "
MODEL = "def rain_model(X, y):\n    from sklearn import dummy, neighbors, tree\n    return "
TEST = "def test_spread(spread):\n    "

# A name, an answer, and its status, share of the points and part of its message.
ANSWERS = [
    ("rain_spread", "rain_spread = 6", "passed", 1, ""),
    ("rain_spread", "rain_spread = 7", "wrong", 0, "This is the largest."),
    ("rain_spread", "rain_spread = 'six'", "wrong", 0, "it is 'six'"),
    ("rain_spread", "rain_spread = None", "not_started", 0, ""),
    ("rain_spread", "rain_spread = 6\nrain_spread = 5", "needs_review", 0, "It was right, until"),
    ("rain_spread", "rain_spread = 5\nrain_spread = 6", "passed", 1, ""),
    ("rain_spread", "rain_spread = None\n# I make it 6", "needs_review", 0, "I make it 6"),
    ("by_town", "by_town = {'c': 5, 'b': 4.5, 'a': 2}", "passed", 1, ""),
    ("by_town", "by_town = [2, 4.5, 5]", "wrong", 0, "should be a Series"),
    ("by_town", "by_town = readings.groupby('town').sum()", "wrong", 0, "These are totals."),
    ("towns_seen", "towns_seen = lambda c: [t for t in c if c[t]][::-1]", "passed", 1, ""),
    ("towns_seen", "towns_seen = lambda c: {*c, 'z'}", "wrong", 0, "'z'}"),
    (
        "MeanModel",
        "class MeanModel:\n    def fit(s, X, y): s.m = sorted(y)[1]\n"
        "    def predict(s, X): return [s.m] * len(X)",
        *("wrong", 0, "This is the median."),
    ),
    ("rain_model", MODEL + "neighbors.KNeighborsClassifier(9).fit(X, y)", "passed", 1, ""),
    (
        "rain_model",
        MODEL + "tree.DecisionTreeClassifier(max_depth=1).fit(X, y)",
        "wrong",
        0.5,
        "0.9",
    ),
    ("rain_model", MODEL + "dummy.DummyClassifier().fit(X, y)", "wrong", 0, "accuracy on new rows"),
    ("plot_rain", BARS + "totals[::-1].plot.bar(ylabel='mm'); plt.show()", "passed", 1, ""),
    (
        "plot_rain",
        BARS + "plt.bar(range(len(totals)), totals, 0.3); plt.axhline(3); plt.ylabel('mm')\n"
        "    plt.xticks(range(len(totals)), totals.index); plt.close()",
        *("passed", 1, ""),
    ),
    ("plot_rain", BARS + "plt.bar(totals.index, totals)", "wrong", 0, "no label on the y axis"),
    ("plot_rain", BARS + "totals[1:].plot.bar(ylabel='mm')", "wrong", 0, "top of a bar, at ['a'"),
    ("plot_rain", BARS + "return totals", "wrong", 0, "It draws nothing."),
    ("to_celsius", "def to_celsius(f):\n    return abs(f - 32) / 1.8", "wrong", 0, "still has the"),
    ("test_spread", TEST + "assert True", "wrong", 0, "catches 0 of 3"),
    ("test_spread", TEST + "assert False", "wrong", 0, "rejects a right"),
    (
        "test_spread",
        TEST + "assert spread(values=[3, 9, 4]) == 6",
        "wrong",
        2 / 3,
        "may be negative",
    ),
    ("test_spread", TEST + "assert spread([-3, -0.1, -0.4]) == 2.9", "passed", 1, ""),
]


@pytest.fixture(scope="module")
def lesson():
    return Lesson(SOURCE)


@pytest.fixture(scope="module")
def key(lesson):
    return key_for(lesson)


def work(lesson, **changed):
    text = script(cell.text for cell in lesson.cells(solved=True) if cell.is_code)
    for name, answer in changed.items():
        text = text.replace(lesson.definitions[name].text, answer)
    return without_markers(text)


def graded(folder, key, students):
    with contextlib.chdir(SOURCE.root):
        files = {name: {"a.py": text} for name, text in students.items()}
        return grade(folder, files, SOURCE.name, key)


@pytest.fixture(scope="module")
def results(lesson, key, tmp_path_factory):
    students = {str(n): work(lesson, **{each[0]: each[1]}) for n, each in enumerate(ANSWERS)}
    return graded(tmp_path_factory.mktemp("class"), key, students)


def test_verify_proves_every_kind():
    assert [proof.problems for proof in verify(SOURCE)] == [{}] * 10


@pytest.mark.parametrize("number", range(len(ANSWERS)))
def test_each_answer_gets_its_due(results, number):
    name, _, status, share, says = ANSWERS[number]
    verdict = results[str(number)].exercises[name]
    assert (verdict.status, verdict.score) == (status, round(share * verdict.possible, 2))
    assert says in verdict.message
    assert not_passed(results[str(number)]).keys() <= {name}


def test_the_plot_is_kept_as_an_image(results):
    assert base64.b64decode(results["0"].exercises["plot_rain"].image).startswith(b"\x89PNG")


def test_a_value_worked_out_by_a_wrong_function_costs_once(lesson, key, tmp_path):
    text = work(lesson, spread="def spread(values):\n    return values.max()")
    assert not_passed(graded(tmp_path, key, {"a": text})["a"]) == {"spread": "wrong"}


def test_personal_numbers(lesson, key, tmp_path):
    exercise = key.by_name["rain_odds"]
    right = {who: exercise.variants.expected[variant_for(exercise, who)] for who in ("41", "42")}

    def answering(typed, odds):
        text = work(lesson).replace('"sample"', typed)
        return text.replace("\nrain_odds = rain_odds(", f"\nrain_odds = {odds:.2f} # ")

    students = {
        "own": answering('" 0041"', right["41"]),
        "as a number": answering("41", right["41"]),
        "copied": answering('"42"', right["41"]),
        "no id": answering('""', right["41"]),
    }
    odds = {who: r.exercises["rain_odds"] for who, r in graded(tmp_path, key, students).items()}
    assert [odds[who].status for who in students] == ["passed", "passed", "wrong", "needs_review"]
    assert variant_for(exercise, "41") in odds["copied"].right_for
    wet, days = exercise.variants.inputs[variant_for(exercise, "42")]
    assert f"Your numbers: wet = {wet}, days = {days}" in odds["copied"].public_message


def test_a_test_cannot_carry_a_solution_out(lesson, key, tmp_path):
    thief = "kept = []\n" + TEST + "kept.append(spread); raise ValueError(f'{len(kept)} seen')"
    fence = "def spread(values):\n    return [f(values) for f in kept[2:]] or len(kept)"
    result = graded(tmp_path, key, {"a": work(lesson, test_spread=thief, spread=fence)})["a"]
    assert result.exercises["spread"].score == 0
    assert "1 seen" in result.to_json()
    assert not any(f"{count} seen" in result.to_json() for count in range(3, 9))


def test_the_handout_holds_no_answer_and_its_stubs_earn_nothing(key, tmp_path):
    files = handout(SOURCE)
    text = (files["checks.json"] + files["hw_weather.py"]).decode()
    for secret in ("values.max()", "days - wet", "y.mean", "This is the largest", "[-2, -5]"):
        assert secret not in text
    public = {task["name"]: task for task in json.loads(files["checks.json"])["tasks"]}
    for name in ("rain_spread", "by_town", "rain_odds"):
        assert public[name]["variants"]["expected"] == public[name]["mistakes"] == []
    assert "abs(fahrenheit - 32)" in text
    result = graded(tmp_path, key, {"a": files["hw_weather.py"]})["a"]
    assert {verdict.score for verdict in result.exercises.values()} == {0}
    assert {verdict.status for verdict in result.exercises.values()} == {"not_started"}


def test_check_cells_pytest_and_otter_agree_with_bulk(lesson, key, tmp_path):
    wrong = {name: answer for name, answer, status, *_ in ANSWERS if status == "wrong"}
    text = work(lesson, **wrong)
    result = graded(tmp_path, key, {"a": text})["a"]
    folder = write(tmp_path / "handout", handout(SOURCE) | {"hw_weather.py": text})
    printed = run([sys.executable, "-m", "pytest"], cwd=folder).stdout
    with contextlib.closing(Kernel(folder)) as kernel:
        kernel.run(text.replace("check(", "str(").replace("check.all()", ""))
        for name, verdict in result.exercises.items():
            assert verdict.public_passed or verdict.public_message in printed
            assert verdict.public_message.split("\n  at ")[0] in kernel.run(f"check({name!r})")
    otter = run([sys.executable, "-m", "otter", "check", "hw_weather.py"], cwd=folder).stdout
    failing = sum(not verdict.public_passed for verdict in result.exercises.values())
    assert otter.count("Test case failed") == failing > 3

    root = write(tmp_path / "autograder", {"submission/a.py": text})
    with zipfile.ZipFile(release_zips(SOURCE, tmp_path, None, 1)[1]) as zipped:
        zipped.extractall(root / "source")
    assert run([sys.executable, root / "source" / "run_otter.py"]).returncode == 0
    tests = json.loads((root / "results" / "results.json").read_text())["tests"]
    scores = {test["name"]: test["score"] for test in tests if "score" in test}
    assert scores == {name: verdict.score for name, verdict in result.exercises.items()}
