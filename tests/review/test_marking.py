"""Marking in the app, beside other markers, the sheets and runs."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from classlab.review import seats
from support.marked import enter_marks, rows
from support.reviewing import CAUSE, CURE, App, Marker, graded
from support.small_course import ANN, BOB, CY, HW, OUT, classlab, command, edit, hand_in, totals
from support.small_course import course as course

THREE = {ANN: "First answer.", BOB: "Something else.", CY: "A third thing."}
WHY = "/mark/why"


def marking(answers, *names):
    graded(answers)
    app = App()
    markers = [Marker(app, name) for name in names]
    for marker in markers:
        marker.get(WHY)
    return app, *markers


def marks(app):
    app.state.runs.refresh()
    return {row["answer"]: row["mark"] for row in rows(OUT / "marks.csv")}


def test_a_new_worth_reaches_everyone_who_got_the_item_and_nobody_else():
    app, ana = marking(THREE, "Ana")
    order = []
    for form in ({"item": CAUSE}, {"give": "all"}, {"give": "3"}):
        order.append(ana.answer)
        ana.post(WHY, **form)
    assert [marks(app)[text] for text in order] == ["3", "4", "3"]
    stale = (OUT / "marks.csv").read_bytes()
    assert "changed with it: 2" in Marker(app, "Bo").post("/rubric/why", text=CAUSE, worth="2,5")
    (OUT / "marks-old.csv").write_bytes(stale)
    assert [marks(app)[text] for text in order] == ["2.5", "3.5", "3"]
    assert sorted(totals().values()) == ["8.5", "9", "9.5"]
    assert f"- 2.5: {CAUSE}" in (OUT / "marking-guide.md").read_text("utf-8")


def test_an_added_item_may_deduct_but_never_below_zero():
    app, ana = marking({ANN: "One."}, "Ana")
    ana.post("/rubric/why", text="is rude", worth="-2")
    ana.post(WHY, item=[CURE, "is rude"])
    assert marks(app) == {"One.": "0"}


def test_undo_goes_back_step_by_step_to_anothers_mark_at_todays_worth():
    app, bo, ana = marking({ANN: "One."}, "Bo", "Ana")
    bo.post(WHY, item=CAUSE, comment="Good.")
    address = re.search(r'href="(/mark/why/\w+)"', ana.get("/answers/why"))[1]
    for points in ("1", "0"):
        ana.get(address)
        ana.post(WHY, give=points, comment="")
    ana.post("/rubric/why", text=CAUSE, worth="2")
    assert "1 out of 4</strong>, from <bdi>Ana" in ana.post("/undo/why")
    assert "2 out of 4</strong>, from <bdi>Bo" in ana.post("/undo/why")
    assert marks(app) == {"One.": "2"}
    assert rows(OUT / "marks.csv")[0]["comment"] == "Good."
    assert "somebody has marked that answer since" in bo.post("/undo/why", 422)


def test_marks_given_unseen_stand_side_by_side_until_one_is_chosen(monkeypatch):
    monkeypatch.setattr(seats, "KEPT_SECONDS", 0)
    app, ana, bo, other_ana = marking({ANN: "One."}, "Ana", "Bo", "Ana")
    ana.post(WHY, give="4")
    assert "Not saved" in other_ana.post(WHY, 422, give="0")
    assert "Ana</bdi> gave 4 out of 4" in bo.post(WHY, give="1")
    assert marks(app) == {"One.": ""}
    assert "Markers disagree" in bo.get("/settle")
    bo.get(WHY)
    bo.post(WHY, give="2")
    assert marks(app) == {"One.": "2"}


def test_markers_at_full_speed_are_never_handed_the_same_answer():
    answers = {f"s{chr(97 + n)}_{11 + n}": f"Answer{n} word{n}." for n in range(20)}
    app, *markers = marking(answers, "Ana", "Bo", "Cy", "Di")

    def work(marker):
        handed = []
        while marker.answer and len(handed) <= len(answers):
            handed.append(marker.answer)
            marker.post(WHY, give="1")
        return handed

    with ThreadPoolExecutor(4) as pool:
        handed = [text for own in pool.map(work, markers) for text in own]
    assert sorted(handed) == sorted(answers.values())
    assert set(marks(app).values()) == {"1"}


def test_a_near_identical_answer_is_marked_only_if_ticked_and_comes_next():
    text = "Adding a number to itself is {}the same as taking two of it."
    answers = {ANN: text.format(""), BOB: text.format(""), CY: text.format("not ")}
    app, ana, bo = marking(answers, "Ana", "Bo")
    assert "<ins>not</ins>" in ana.page
    assert bo.answer is None
    ana.post(WHY, give="4")
    assert ana.answer == answers[CY]
    assert marks(app) == {answers[ANN]: "4", answers[CY]: ""}


@pytest.mark.parametrize("form", [{}, {"points": "5"}, {"points": "-1"}, {"points": "nan"}])
def test_no_mark_or_an_impossible_one_is_refused(form):
    _, ana = marking({ANN: "One."}, "Ana")
    ana.post(WHY, 422, **form)
    assert "0 of 1 marked" in ana.get(WHY)


def test_a_skipped_answer_waits_and_names_show_only_when_asked():
    _, ana = marking({ANN: "One."}, "Ana")
    assert "Lee" not in ana.page
    assert "1 that you skipped" in ana.post("/skip/why", handle=ana.field("seen").split(":")[0])
    ana.post("/skip/why")
    ana.post("/names")
    assert "Lee, Ann" in ana.get(WHY)


def test_the_app_follows_a_resubmission_and_a_removal():
    _, ana = marking({ANN: "Old."}, "Ana")
    command(hand_in(f"{ANN}_990_hw", why="New.", folder="late"), "--out", OUT)
    assert "has since been replaced" in ana.post(WHY, 422, give="4")
    ana.get(WHY)
    assert ana.answer == "New."
    command(hand_in(f"{BOB}_991_hw", folder="late"), "--out", OUT)
    ana.get(WHY)
    classlab("remove", OUT, ANN, "--yes")
    assert "New." not in ana.get("/answers/why")


def test_the_sheets_and_the_app_follow_each_other_unasked():
    app, ana = marking({ANN: "One.", BOB: "Two more."}, "Ana")

    def until(test):
        deadline = time.monotonic() + 240
        while not test():
            assert time.monotonic() < deadline
            time.sleep(0.2)

    other = BOB if ana.answer == "One." else ANN
    enter_marks(OUT, {other: "1"})
    watcher = threading.Thread(target=app.state.runs.watch)
    watcher.start()
    try:
        until(lambda: "1 of 2 marked" in ana.get(WHY))
        ana.post(WHY, give="2")
        until(lambda: {row["mark"] for row in rows(OUT / "marks.csv")} == {"1", "2"})
    finally:
        app.state.runs.stop()
        watcher.join()


def test_a_slip_in_a_sheet_is_shown_and_no_stale_upload_is_given():
    _, ana = marking({ANN: "One."}, "Ana")
    enter_marks(OUT, {ANN: "9"})
    response = ana.client.get("/download/gradebook.csv")
    assert response.status_code == 422
    assert "the mark is 9, but it is out of 4" in ana.get(WHY)


def test_a_decision_made_since_the_page_was_drawn_is_not_overwritten():
    app, ana, bo = marking(THREE, "Ana", "Bo")
    for marker in (ana, bo):
        marker.get("/settle")
    form = {"student": ANN, "exercise": "why", "reason": "Appeal"}
    ana.post("/override", score="3", **form)
    assert "Ana has just decided this" in bo.post("/override", 422, score="1", **form)
    assert "0 of 2 marked" in bo.get(WHY)
    app.state.runs.refresh()
    assert totals()[ANN] == "9"
    assert "Ana</bdi></small>Override of why" in bo.get(f"/student?id={ANN}")
    bo.post("/override", withdraw="", **form)
    app.state.runs.refresh()
    assert (totals()[ANN], rows(OUT / "overrides.csv")) == ("6", [])


def test_a_weight_with_many_decimals_can_be_changed():
    _, ana = marking({ANN: "One."}, "Ana")
    (OUT / "policy.toml").write_text(f"[points]\ndouble = {10 / 3}")
    ana.get("/settle")
    form = {"exercise": "double", "was": ana.field("was")}
    assert "double is worth 5" in ana.post("/points", points="5", **form)
    assert "somebody has just changed" in ana.post("/points", 422, points="1", **form)


DRAWING = """\
def draw(n):
    # BEGIN SOLUTION
    import matplotlib.pyplot as plt
    return plt.plot([1, {}, 2])[0].axes
    # END SOLUTION
"""


def test_the_marker_sees_the_plot_and_one_text_beside_two_plots_is_two_answers():
    question = "# %% [markdown]\n# Why?"
    edit(f"solutions/{HW}.py", question, f"# %%\n{DRAWING.format('n')}\n{question}")
    cases = 'worked=[Example(3, label="a")], hidden=[Group("b", [4])]'
    exercise = f'Exercise("draw", points=1, seconds=30, {cases})'
    edit(f"autograder/hidden/{HW}.py", "Written(", f"{exercise}, Written(")
    Path("work").mkdir()
    for name, height in {"ann": "n", "bob": "-n"}.items():
        Path(f"work/{name}.py").write_text(DRAWING.format(height) + "why = 'It rises.'\n")
    command("work", "--out", OUT)
    page = Marker(App(), "Ana").get(WHY)
    assert len(set(re.findall(r'src="data:image/png;base64,([^"]+)"', page))) == 2
    assert "identical answers" not in page
