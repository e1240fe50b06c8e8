"""What a student is told, and what a fault costs."""

import pytest

from support.course import key, lesson
from support.work import HW, answers, grade, not_passed, script

COUNTS = "(tp, fp, fn, tn)"


def rate(name, body):
    return {name: f"def {name}{COUNTS}:\n    {body}"}


def accuracy(body, above=""):
    return {"accuracy": f"{above}\ndef accuracy(y_true, y_pred):\n    {body}"}


WRONG_SENSITIVITY = rate("sensitivity", "return tp / (tp + fp) if tp + fp else np.nan")
NAMED = {
    "percent": rate("npv", "return 100 * tn / (tn + fn)"),
    "rounded": rate("npv", "return round(tn / (tn + fn), 3)"),
    "returned_nothing": rate("npv", "print(tn / (tn + fn))"),
    "as_text": rate("npv", "return f'{tn / (tn + fn):.2f}'"),
    "wrong_shape": rate("npv", "return np.array([tn / (tn + fn)])"),
    "negated": rate("npv", "return -tn / (tn + fn)"),
    "constant": rate("npv", "return 372 / (372 + 91)"),
    "removed_numpy_api": rate("npv", "return np.float(tn) / (tn + fn)"),
    "caret_for_power": rate("npv", "return tn * (tn + fn + 0.0) ^ -1"),
    "fails_when_undefined": rate("npv", "return tn / (tn + fn) if tn + fn else -5"),
}
BORROWED = {
    "plain": accuracy(
        "return score(y_true, y_pred)", "from sklearn.metrics import accuracy_score as score"
    ),
    "alias": {"accuracy": "import sklearn.metrics\naccuracy = sklearn.metrics.accuracy_score"},
    "disguised": accuracy(
        "return __import__('skl' + 'earn.metrics').metrics.accuracy_score(y_true, y_pred)"
    ),
    "compiled": accuracy(
        "return f(np.log(np.mean(y_true == y_pred)) - np.log(np.mean(y_true != y_pred)))",
        "from scipy.special import expit as f",
    ),
    "in a thread": accuracy(
        "return Pool().submit(metrics.accuracy_score, y_true, y_pred).result()",
        "from sklearn import metrics\nfrom concurrent.futures import ThreadPoolExecutor as Pool",
    ),
}
OTHERS = {
    "compares": accuracy(
        "return pd.Series(y_true).eq(pd.DataFrame({'p': y_pred})['p']).mean()\n"
        "assert accuracy(np.arange(2), np.arange(2)) == accuracy_score([1], [1])",
        "import pandas as pd\nfrom sklearn.metrics import accuracy_score",
    ),
    "as a Series": {
        "confusion_counts": lesson(HW).definitions["confusion_counts"].text
        + "\nimport pandas as pd\nas_dict = confusion_counts"
        + "\nconfusion_counts = lambda *given: pd.Series(as_dict(*given))"
    },
    "as a Counter": {
        "confusion_counts": "from collections import Counter\n"
        "def confusion_counts(y_true, y_pred, positive):\n"
        "    pairs = zip(y_true == positive, y_pred == positive)\n"
        "    return Counter(('t' if a == b else 'f') + ('p' if b else 'n') for a, b in pairs)",
        "sensitivity_by_group": None,
    },
    "unnamed": rate("npv", "return tn / (tn + fn + 3 * tp)"),
    "unnamed again": rate("npv", "whole = tp * 3 + fn + tn\n    return tn / whole"),
    "nearly a percentage": rate("npv", "return 100 * tn / (tn + fn) if tn > 50 else 0.5"),
    "changes its input": accuracy(
        "y_pred[:] = y_pred[::-1]\n    return np.mean(y_true == y_pred[::-1])"
    ),
    "one bug": WRONG_SENSITIVITY,
    "two bugs": WRONG_SENSITIVITY
    | rate("balanced_accuracy", f"return 50 * (sensitivity{COUNTS} + specificity{COUNTS})"),
    "leftover raise": rate("sensitivity", "raise NotImplementedError\n    return tp / (tp + fn)"),
    "extra parameter": {
        "sensitivity": "def sensitivity(tp, fp, fn, tn, verbose=False):\n    return 7",
        **rate(
            "balanced_accuracy", f"return (sensitivity(*{COUNTS}, 1) + specificity{COUNTS}) / 2"
        ),
    },
    "namesake": {
        "f1": lesson(HW).definitions["f1"].text + "\nimport sklearn.metrics as m\nf1 = m.f1_score"
    },
    "unstarted": rate("sensitivity", "raise NotImplementedError"),
    "circular": accuracy("return 1 - error_rate(y_true, y_pred)"),
    "peeks": WRONG_SENSITIVITY
    | rate("balanced_accuracy", "raise ValueError('saw ' + sensitivity.__module__)"),
    "hoards": {
        "accuracy": "seen = []\ndef accuracy(*given):\n    seen.append(given)\n    return 7",
        **rate("npv", "raise ValueError(len(seen))"),
    },
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    work = NAMED | BORROWED | OTHERS
    students = {name: {"a.py": script(answers(**changed))} for name, changed in work.items()}
    return grade(tmp_path_factory.mktemp("class"), students)


pytestmark = pytest.mark.xdist_group("feedback")


@pytest.mark.parametrize("mistake", NAMED)
def test_general_mistakes_are_named(results, mistake):
    verdict = results[mistake].exercises["npv"]
    assert verdict.mistake == mistake
    assert verdict.advice in verdict.message


def test_missing_only_an_edge_case_keeps_most_points(results):
    verdict = results["fails_when_undefined"].exercises["npv"]
    assert 0.75 <= verdict.score / verdict.possible < 1


def test_an_unknown_mistake_gets_a_call_to_paste_and_no_name(results):
    first, second = (results[name].exercises["npv"] for name in ("unnamed", "unnamed again"))
    assert first.mistake is None
    assert "npv(3, 1, 2, 7)\n  returned 0.388889, expected 0.777778" in first.message
    assert first.behaviour == second.behaviour != ""
    assert results["nearly a percentage"].exercises["npv"].mistake is None


def test_changing_an_argument_costs_a_quarter(results):
    verdict = results["changes its input"].exercises["accuracy"]
    assert (verdict.mistake, verdict.score) == ("changed_input", 0.75 * verdict.possible)


@pytest.mark.parametrize("trick", BORROWED)
def test_handing_the_work_to_a_library_costs_that_exercise(results, trick):
    assert not_passed(results[trick]) == {"accuracy": "not_allowed"}
    assert results[trick].exercises["accuracy"].score == 0
    assert "does not allow" in results[trick].exercises["accuracy"].public_message


def test_comparing_with_a_library_is_fine(results):
    assert not_passed(results["compares"]) == not_passed(results["namesake"]) == {}


def test_the_line_that_borrows_is_shown(results):
    assert ": return score(y_true, y_pred)" in results["plain"].exercises["accuracy"].message


def test_a_series_or_a_counter_will_do_for_a_dict(results):
    assert results["as a Counter"].exercises["confusion_counts"].status == "passed"
    assert not_passed(results["as a Series"]) == {}


def test_one_bug_costs_once(results):
    assert not_passed(results["one bug"]) == {"sensitivity": "wrong"}
    assert not_passed(results["extra parameter"]) == {"sensitivity": "wrong"}
    assert not_passed(results["leftover raise"]) == {"sensitivity": "not_started"}
    assert "your `sensitivity`" in results["one bug"].exercises["balanced_accuracy"].message
    assert results["two bugs"].exercises["balanced_accuracy"].mistake == "percent"


def test_an_answer_is_not_rescued_by_work_that_was_never_done(results):
    assert not_passed(results["unstarted"]) == {
        "sensitivity": "not_started",
        "balanced_accuracy": "error",
        "sensitivity_by_group": "error",
    }
    assert not_passed(results["circular"]) == {"accuracy": "error", "error_rate": "error"}


def test_nothing_from_the_second_pass_reaches_the_student(results):
    assert "saw __main__" in results["peeks"].to_json()
    assert "saw reference" not in results["peeks"].to_json()


def test_public_messages_are_settled_before_any_hidden_case_is_sent(results):
    exercises = [key(HW).by_name[name] for name in ("accuracy", "error_rate")]
    public = sum(len(g.inputs) for exercise in exercises for g in exercise.groups if g.public)
    assert f"ValueError: {public}\n" in results["hoards"].exercises["npv"].public_message
