from contextlib import closing

import pytest

from classlab.errors import ClasslabError
from classlab.ledger.facts import Kind, Ledger
from support.marked import marked_class, result, rows, standings, unreadable


def override(folder, lines):
    (folder / "overrides.csv").write_text(f"student,exercise,score,out_of,reason\n{lines}\n")


def test_an_override_replaces_a_score_and_follows_its_weight(tmp_path):
    override(tmp_path, "ann,spread,3,,Appeal upheld\nann,why,1,4,Handed in on paper")
    assert standings(tmp_path, result("ann", 0))[0].total == 2 + 3 + 0.5
    (tmp_path / "policy.toml").write_text("[points]\nspread = 12")
    assert standings(tmp_path, result("ann", 0))[0].total == 2 + 6 + 0.5


def test_a_review_is_settled_by_a_total_or_by_every_exercise(tmp_path):
    override(tmp_path, "ann,total,7,,Read by hand\nbob,mean,2,,Read by hand")
    ann, bob = standings(tmp_path, unreadable("ann"), unreadable("bob"))
    assert (ann.status, ann.total, ann.awaiting) == ("graded", 7, ())
    assert (bob.status, bob.total) == ("needs_review", None)
    override(tmp_path, "bob,mean,2,,Read\nbob,spread,1,,Read\nbob,why,0,,Read")
    assert standings(tmp_path, unreadable("bob"))[0].total == 3


def test_an_overridden_total_is_final(tmp_path):
    override(tmp_path, "ann,total,90,100,Agreed")
    (tmp_path / "policy.toml").write_text("[late]\npercent_per_day = 10")
    [ann] = standings(tmp_path, result("ann", answer="Unmarked"), late=True)
    assert (ann.total, ann.awaiting, ann.late_penalty) == (9, (), 0)


def test_the_sheet_may_be_saved_as_a_person_would(tmp_path):
    text = "Appeals\n\nReason;Student;Exercise;Score;Out of\n;;;;\nAgreed; Ann Lee ;Spread;4,5;\n"
    (tmp_path / "overrides.csv").write_text(text)
    assert standings(tmp_path, result("4101", 0), name="Ann Lee")[0].total == 6.5


def test_a_name_that_two_students_share_is_refused(tmp_path):
    override(tmp_path, "Ann Lee,mean,1,,Agreed")
    with pytest.raises(ClasslabError, match="more than one student .* '4101' or '4102'"):
        standings(tmp_path, result("4101"), result("4102"), name="Ann Lee")


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("ann,spred,1,,Agreed", "Did you mean 'spread'"),
        (",mean,1,,Agreed", "the student is blank"),
        ("ann,mean,1,,", "a score and a reason"),
        ("ann,mean,,,Agreed", "a score and a reason"),
        ("ann,mean,3,,Agreed", "out of 2"),
        ("ann,mean,-1,,Agreed", "0 or more"),
        ("ann,mean,1,,Agreed\nann,mean,2,,Agreed", "an earlier row"),
    ],
)
def test_a_slip_is_an_error(tmp_path, lines, complaint):
    override(tmp_path, lines)
    with pytest.raises(ClasslabError, match=complaint):
        standings(tmp_path, result("ann"))


def test_a_misnamed_out_of_is_an_error_and_a_column_of_notes_is_not(tmp_path):
    (tmp_path / "overrides.csv").write_text(
        "student,exercise,score,max,reason\nann,total,4,5,Paper"
    )
    with pytest.raises(ClasslabError, match="a column 'max', and none called out_of"):
        standings(tmp_path, result("ann"))
    text = "student,exercise,score,out_of,reason,notes\nann,total,4,5,Paper,Ask Kim"
    (tmp_path / "overrides.csv").write_text(text)
    assert standings(tmp_path, result("ann"))[0].total == 8


def test_one_override_applies_to_everyone_who_has_none_of_their_own(tmp_path):
    override(tmp_path, "*,spread,6,,The question was wrong\nbob,spread,1,,Copied")
    everyone = standings(tmp_path, result("ann", 0), result("bob", 3), result("cy", 2))
    assert [each.total for each in everyone] == [8, 3, 8]
    assert [each.lowered for each in everyone] == [(), (("spread", 1, 3),), ()]


def test_deleting_a_row_withdraws_it_but_deleting_the_sheet_does_not(tmp_path):
    override(tmp_path, "ann,spread,3,,Appeal")
    standings(tmp_path, result("ann", 0))
    (tmp_path / "overrides.csv").unlink()
    for _ in range(2):
        assert standings(tmp_path, result("ann", 0))[0].total == 5
    override(tmp_path, "")
    graded, [note] = marked_class(tmp_path, result("ann", 0))
    assert graded.standings["ann"].total == 2
    assert note == "Withdrawn, as its row is gone from overrides.csv: ann spread"


def test_a_decision_made_outside_the_sheet_is_written_into_it(tmp_path):
    override(tmp_path, "ann,mean,1,,Typed\nann,why,1,,Typed")
    standings(tmp_path, result("ann", 0))
    with closing(Ledger(tmp_path)) as ledger:
        ledger.add(Kind.OVERRIDE, "ann", "spread", {"score": 3, "out_of": 6, "reason": "=Fair"})
        ledger.add(Kind.OVERRIDE, "ann", "why", None)
    for _ in range(2):
        assert standings(tmp_path, result("ann", 0))[0].total == 4
        shown = [(row["exercise"], row["reason"]) for row in rows(tmp_path / "overrides.csv")]
        assert shown == [("mean", "Typed"), ("spread", "'=Fair")]


def decide(folder, exercise, score):
    """As the review app does, with the run that follows. None withdraws it."""
    values = None if score is None else {"score": score, "out_of": 2, "reason": "App"}
    with closing(Ledger(folder)) as ledger:
        ledger.add(Kind.OVERRIDE, "ann", exercise, values)
    standings(folder, result("ann"))


def overridden(folder):
    graded, notes = marked_class(folder, result("ann"))
    scores = {name: each.score for name, each in graded.standings["ann"].overrides.items()}
    assert scores == {r["exercise"]: float(r["score"]) for r in rows(folder / "overrides.csv")}
    return scores, notes


@pytest.mark.parametrize("is_handwritten", [False, True])
def test_an_older_copy_adds_and_deletes_its_own_rows_and_no_others(tmp_path, is_handwritten):
    sheet = tmp_path / "overrides.csv"
    if is_handwritten:
        override(tmp_path, "")
    standings(tmp_path, result("ann"))
    older = sheet.read_bytes()
    decide(tmp_path, "mean", 1)
    sheet.write_bytes(older + b"ann,why,2,,Typed\n")
    scores, [note] = overridden(tmp_path)
    assert scores == {"mean": 1, "why": 2}
    assert "older copy, so later decisions were kept (1), such as ann mean" in note
    assert overridden(tmp_path) == (scores, [])
    sheet.write_bytes(older)
    assert overridden(tmp_path)[0] == {"mean": 1}


@pytest.mark.parametrize(("score", "kept"), [(2, {"mean": 2}), (None, {})])
def test_an_older_copy_undoes_no_change_or_withdrawal(tmp_path, score, kept):
    decide(tmp_path, "mean", 1)
    older = (tmp_path / "overrides.csv").read_bytes()
    decide(tmp_path, "mean", score)
    (tmp_path / "overrides.csv").write_bytes(older)
    assert overridden(tmp_path)[0] == kept


def test_deleting_the_last_row_of_an_up_to_date_sheet_withdraws_it(tmp_path):
    decide(tmp_path, "mean", 1)
    sheet = tmp_path / "overrides.csv"
    sheet.write_bytes(sheet.read_bytes().splitlines()[0])
    note = "Withdrawn, as its row is gone from overrides.csv: ann mean"
    assert overridden(tmp_path) == ({}, [note])


def test_a_comma_cannot_push_text_into_the_revision_column(tmp_path):
    standings(tmp_path, result("ann"))
    with (tmp_path / "overrides.csv").open("a") as sheet:
        sheet.write("ann,mean,1,,Late, but agreed\n")
    with pytest.raises(ClasslabError, match="Put quotes round"):
        standings(tmp_path, result("ann"))
