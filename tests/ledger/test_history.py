"""Showing what is kept of a student, and erasing it."""

import zipfile
from pathlib import Path

from support.marked import rows, save, typed
from support.small_course import ANN, BOB, OUT, classlab, command, hand_in, totals
from support.small_course import course as course


def a_week():
    hand_in(f"{ANN}_901_hw", "return 'FIRST TRY'", why="ANN'S WORDS")
    hand_in(f"{BOB}_902_hw", why="It adds.")
    command("work", "--out", OUT)
    sheet = typed(rows(OUT / "marks.csv"), {ANN: "3", BOB: "4"}, "Say more.")
    save(OUT / "marks-ana.csv", sheet)
    (OUT / "overrides.csv").write_text(f"student,exercise,score,reason\n{ANN},double,2,Appeal\n")
    command("--out", OUT)
    return command(hand_in(f"{ANN}_903_hw", why="ANN'S WORDS", folder="late"), "--out", OUT)


def test_a_history_has_every_attempt_mark_and_decision_in_order():
    assert f"less than the work earns (1):\n  leeann [{ANN}]: double is 2, not 6" in a_week()
    text = classlab("history", OUT, "11", "--save", "appeal")
    events = ["attempt 2 counts", "Attempt 1: hw.py", "0 points (double 0/6)", "ana  Mark for why"]
    events += ["Say more.", "Total: 5", "Attempt 2: hw.py", "attempt 2: 6 points"]
    places = [text.index(event) for event in events]
    assert places == sorted(places)
    assert "set by hand to 2 out of 6: Appeal" in text
    assert BOB not in text
    assert "FIRST TRY" in Path("appeal/attempt-1/hw.py").read_text()
    assert "holds other files" in classlab("history", OUT, ANN, "--save", "appeal", exit_code=1)


def test_a_removed_student_leaves_no_trace_and_takes_nobody_along():
    a_week()
    (OUT / "overrides.csv").unlink()  # so that a second revision of it holds her row
    command("--out", OUT)
    classlab("remove", OUT, ANN, exit_code=1)  # not confirmed
    assert ANN in totals()
    classlab("remove", OUT, ANN, "--yes")
    with zipfile.ZipFile(OUT / "return.zip") as returned:
        assert len(returned.namelist()) == 1
    for path in filter(Path.is_file, OUT.rglob("*")):
        for trace in (b"leeann", b"FIRST TRY", b"ANN'S WORDS"):
            assert trace not in path.name.encode() + path.read_bytes(), path
    command("--seed", 2, "--out", OUT)
    assert totals() == {BOB: "10"}
