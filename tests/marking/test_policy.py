import re

import pytest

from classlab.errors import ClasslabError
from classlab.marking.policy import blank_policy, read_policy
from support.marked import KEY, enter_marks, result, standings


def test_reweighting_rescales_scores_and_marks(tmp_path):
    ann = result("ann", 3, answer="Because.")
    standings(tmp_path, ann)
    enter_marks(tmp_path, {"ann": "1"})
    (tmp_path / "policy.toml").write_text("[points]\nmean = 0\nspread = 3\nwhy = 5")
    [standing] = standings(tmp_path, ann)
    assert (standing.total, standing.possible, standing.percent) == (1.5 + 2.5, 8, 50)


def test_a_dropped_question_awaits_nothing(tmp_path):
    (tmp_path / "policy.toml").write_text("[points]\nwhy = 0")
    [ann] = standings(tmp_path, result("ann", answer="Because."))
    assert (ann.percent, ann.awaiting) == (100, ())


def test_every_line_of_the_blank_policy_can_be_switched_on(tmp_path):
    (tmp_path / "policy.toml").write_text(re.sub(r"# (\w+ = )", r"\1", blank_policy(KEY)))
    policy = read_policy(tmp_path, KEY)
    assert (policy.possible, policy.percent_per_day, policy.due.year) == (10, 10, 2030)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[points]\nspred = 1", "Did you mean 'spread'"),
        ("[points]\nmean = -1", "0 or more"),
        ("[points]\nmean = '2'", "unquoted"),
        ("[points]\nmean = 1,5", "not valid TOML.*line 2"),
        ("[points]\nmean = 0\nwhy = 0\nspread = 0", "drops every exercise"),
        ("mean = 1", r"under \[late\] or \[points\]"),
        ("[late]\npercent = 1", "no setting 'percent'"),
        ("[late]\ndue = 'Friday'", "Write it as"),
    ],
)
def test_a_slip_is_an_error(tmp_path, text, complaint):
    (tmp_path / "policy.toml").write_text(text)
    with pytest.raises(ClasslabError, match=complaint):
        read_policy(tmp_path, KEY)
