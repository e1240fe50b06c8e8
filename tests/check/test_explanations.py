"""Explanations that need no entry in a homework, and credit for near misses."""

import contextlib

import pytest

from classcheck.judge.traits import condition, profile
from classlab.course.cache import build_key
from classlab.course.homework import Source
from support.course import ROOT
from support.work import grade, write

pytestmark = pytest.mark.xdist_group("explanations")
LESSON = '''# %%
import numpy as np

# %%
def top_mean(values, k):
    """Return the mean of the k largest values. Of tied values, each counts."""
    # BEGIN SOLUTION
    return np.sort(values)[-k:].mean()
    # END SOLUTION

# %%
def top(values, k):
    """Return the k largest values, smallest first."""
    # BEGIN SOLUTION
    return np.sort(values)[-k:]
    # END SOLUTION
'''
HIDDEN = """import numpy as np
from classlab.authoring import *

def draws(step):
    values = lambda rng: np.round(rng.normal(5, 3, rng.integers(4, 90)) / step) * step
    return lambda rng: (values(rng), int(rng.integers(2, 4)))

groups = [Group("fine", draws(1e-5)), Group("coarse", draws(3.7))]
worked = [Example(np.array([1.1, 5.3, 2.23, 9.7, 4.1]), 3, label="five")]
lowest = Mistake("lowest", Change("[-k:]", "[:k]"), "These are the smallest.", credit=0.3)
homework = Homework([
    Exercise("top_mean", points=10, worked=worked, hidden=groups, mistakes=[lowest]),
    Exercise("top", points=10, worked=worked, hidden=groups),
])
"""
RIGHT, LOWEST = "np.sort(values)[-k:].mean()", "np.sort(values)[:k].mean()"
# A body, its mistake, and its score where that is fixed.
ANSWERS = {
    "top_mean": [
        (f"round({RIGHT}, 2)", "rounded", 8),
        (f"round(100 * {RIGHT}, 1)", "percent", 8),
        (f"np.array([{RIGHT}])", "wrong_shape", 8),
        (LOWEST, "lowest", 3),
        (f"100 * {LOWEST}", "lowest", 0),
        (f"{LOWEST} if values[0] > 1 else 1 / 0", "lowest", 0),
        ("np.sort(values)[-k - 1 :].mean()", "k_plus_one", 0),
        ("np.sort(values)[-k:]", "is_top", 0),
        (f"2 * {RIGHT}", "scaled", 0),
        (f"0.9996 * {RIGHT}", "scaled", 0),
        ("np.linalg.inv(values)", "unfit_matrix", 0),
        ("np.unique(values)[-k:].mean()", "fails_when_tied", None),
        (f"{RIGHT} * (len(values) < 40)", "fails_when_length_above", None),
        # Not `fails_when_length_above`: that would hide that most short inputs fail too.
        (f"{RIGHT} + np.sin(values[0]) + 0 / (len(values) < 70)", "division_by_zero", 0),
        (f"{RIGHT} if values > 0 else 0", "array_as_condition", 0),
        (f"{RIGHT} + np.sin(values[0])", None, 0),
    ],
    "top": [
        ("np.sort(values)[-k:][::-1]", "reversed", None),
        ("np.sort(values)[-k:-1]", "last_missing", 0),
    ],
}
CASES = [(name, *answer) for name, answers in ANSWERS.items() for answer in answers]


@pytest.fixture(scope="module")
def verdicts(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    write(root, {"solutions/hw.py": LESSON, "autograder/hidden/hw.py": HIDDEN})
    students = {
        str(number): {"a.py": f"def {name}(values, k):\n    return {body}"}
        for number, (name, body, *_) in enumerate(CASES)
    }
    with contextlib.chdir(root):
        results = grade(root, students, "hw", build_key(Source("hw", root)))
    return {body: results[str(n)].exercises[name] for n, (name, body, *_) in enumerate(CASES)}


@pytest.mark.parametrize(("name", "body", "mistake", "score"), CASES)
def test_each_is_explained_and_scored(verdicts, name, body, mistake, score):
    assert verdicts[body].mistake == mistake, verdicts[body].message
    assert verdicts[body].score == score if score is not None else verdicts[body].score < 10


def test_a_failure_is_shown_on_a_small_case_and_only_after_publication(verdicts):
    verdict = verdicts["np.unique(values)[-k:].mean()"]
    assert "a small case" in verdict.message
    assert len(verdict.message.split("\n")[1]) < 120
    assert "The docstring says: Of tied values, each counts." in verdict.message
    assert "a small case" not in verdict.public_message


def test_what_a_named_mistake_does_not_explain_is_told_too(verdicts):
    assert "raised ZeroDivisionError" in verdicts[f"{LOWEST} if values[0] > 1 else 1 / 0"].message


def test_a_factor_that_would_print_as_1_is_described_in_words(verdicts):
    assert "the same tiny factor" in verdicts[f"0.9996 * {RIGHT}"].message


def test_an_answer_that_only_takes_one_value_is_told_so():
    one, several = (
        [profile(["xs"], [[0.5] * n], 1.0) for n in sizes] for sizes in ([1] * 5, range(2, 9))
    )
    found = condition(several, one, "is wrong")
    assert found.advice == "It is wrong whenever `xs` has more than one entry."


def test_restored_data_does_not_wait_for_the_student_s_own_import(tmp_path):
    text = "import numpy as np\ndef normal_density(x, mean, sd):\n    return training_cars.economy"
    result = grade(tmp_path, {"a": {"a.py": text}}, "hw7_discriminant")["a"]
    assert "'high'" in result.exercises["normal_density"].message


def share(verdict):
    return verdict.score / verdict.possible


COMMON = {
    "hw1_odds_right_but_crashes_at_one": (
        "prob_to_odds",
        lambda v: "ZeroDivisionError" in v.message,
    ),
    "hw2_percent_scores_nothing": ("accuracy", lambda v: share(v) >= 0.6),
    "hw2_rounded_scores_nothing": ("balanced_accuracy", lambda v: share(v) >= 0.6),
    "hw3_float_counts_unstated": ("kappa", lambda v: share(v) == 1),
    "hw3_zero_corner_guard": ("observed_accuracy", lambda v: share(v) < 1),
    "hw4_integer_labels_only_unnamed": (
        "knn_predict",
        lambda v: v.mistake and "string" in v.message,
    ),
    "hw4_own_range_unnamed": ("range_scale", lambda v: v.mistake == "own_range"),
    "hw4_unstable_sort_passes_selfcheck": (
        "knn_predict",
        lambda v: not v.public_passed and "stable" in v.message,
    ),
    "hw6_auc_no_origin_passes_selfcheck": (
        "auc",
        lambda v: not v.public_passed and "origin" in v.mistake,
    ),
    "hw6_auc_ties_unnamed": ("auc", lambda v: "tie" in v.mistake),
    "hw6_origin_missing_scores_nothing": ("roc_points", lambda v: 0.5 <= share(v) < 1),
}


@pytest.mark.parametrize("case", COMMON)
def test_answers_of_kinds_that_are_common_in_public_code(case, tmp_path):
    [homework] = (path.stem for path in (ROOT / "solutions").glob(f"{case[:4]}*.py"))
    text = (ROOT / "tests" / "cases" / "wrong" / f"{case}.py").read_text()
    exercise, is_as_expected = COMMON[case]
    verdict = grade(tmp_path, {"a": {"a.py": text}}, homework)["a"].exercises[exercise]
    assert is_as_expected(verdict), verdict.message
