"""Whole runs, on a small course of their own."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from classlab.classroom import grade
from classlab.errors import ClasslabError
from classlab.ledger.facts import Kind
from classlab.outfolder import open_folder
from support import platforms as made
from support.marked import enter_marks, rows
from support.small_course import ANN, BOB, CY, OUT, command, contents, hand_in, totals, uploaded
from support.small_course import course as course
from support.work import write


def test_a_week_of_marks_weights_and_late_work_loses_nothing():
    hand_in(f"{ANN}_901_hw", why="It adds.")
    hand_in(f"{BOB}_902_hw", "return 0", why="It vanishes.")
    summary = command("work", "--gradebook", "export.csv", "--seed", 5, "--out", OUT)
    assert totals() == {ANN: "6", BOB: "0", CY: "missing"}
    assert uploaded() == ["", "", ""]
    assert "Missing (1): Fox, Cy" in summary
    assert "Awaiting marks (2)" in summary
    command("work", "--provisional", "--out", OUT)
    assert uploaded() == ["12.00", "0.00", ""]

    enter_marks(OUT, {ANN: "3", BOB: "1"}, "Say more.")
    (OUT / "policy.toml").write_text("[points]\nwhy = 14\n[late]\npercent_per_day = 10\n")
    (OUT / "overrides.csv").write_text(f"student,exercise,score,reason\n{BOB},double,2,Appeal\n")
    typed = {name: (OUT / name).read_bytes() for name in ("policy.toml", "overrides.csv")}
    summary = command("work", "--out", OUT)
    marks = (OUT / "marks.csv").read_bytes()
    assert totals() == {ANN: "16.5", BOB: "5.5", CY: "missing"}
    assert "(2 unchanged)" in summary
    assert f"Lee, Ann [{ANN}]: 6 -> 16.5" in summary

    summary = command(hand_in("foxcy_LATE_13_903_hw", why="Late.", folder="late"), "--out", OUT)
    assert "(1 checked now, 2 kept from earlier runs).\nSeed: 5." in summary
    assert (OUT / "marks.csv").read_bytes().startswith(marks)
    enter_marks(OUT, {CY: "4"})
    (OUT / "extensions.csv").write_text(f"student,extra_days,days_late\n{CY},,1\n")
    assert "Canvas applies its own late policy" in command("--out", OUT)
    assert totals() == {ANN: "16.5", BOB: "5.5", CY: "18"}
    assert uploaded() == ["16.50", "5.50", "18.00"]
    assert typed == {name: (OUT / name).read_bytes() for name in typed}
    page = (OUT / "feedback" / f"{ANN}.html").read_text("utf-8")
    assert "Say more." in page
    assert "MODEL ANSWER" not in page


TRIPS = {
    "moodle": (made.moodle_download, made.moodle_gradebook, 4),
    "brightspace": (made.brightspace_download, made.brightspace_gradebook, 5),
    "gradescope": (made.gradescope_download, made.canvas_gradebook, 5),
    "blackboard": (made.blackboard_download, made.brightspace_gradebook, 5),
}


@pytest.mark.parametrize("platform", TRIPS)
def test_each_platforms_marks_and_times_reach_its_gradebook(platform):
    download, export, column = TRIPS[platform]
    right, wrong = ({"hw.py": f"def double(x):\n    return {x}"} for x in ("2 * x", 0))
    made.write_zip(Path("in.zip"), download({made.MIRA: right, made.OTHER_MIRA: wrong}))
    Path("export.csv").write_text(export(made.CLASS).replace("hw2_confusion", "Doubling"), "utf-8")

    def marks():
        table = made.as_table((OUT / "gradebook.csv").read_text("utf-8"))
        found = {cell.lstrip("#"): cells[column] for cells in table for cell in cells}
        return [found.get(person.sis) or found.get(person.email, "") for person in made.CLASS]

    command("in.zip", "--gradebook", "export.csv", "--out", OUT)
    assert marks() == ["12.00", "0.00", "", ""]

    # 21:14 is late as a local time, but Gradescope's is in UTC, and Moodle says on time.
    policy = "[late]\ndue = 2027-02-03 21:00:00-05:00\npercent_per_day = 10"
    (OUT / "policy.toml").write_text(policy)
    summary = command(made.write_zip(Path("new.zip"), download({made.TOMAS: right})), "--out", OUT)
    mark = "12.00" if platform in ("moodle", "gradescope") else "10.00"
    assert marks() == [mark, "0.00", "", mark]
    assert "for want of a time" not in summary


@pytest.mark.parametrize("is_taken_in_first", [False, True])
def test_an_extension_given_while_missing_holds_once_the_work_arrives(is_taken_in_first):
    Path("export.csv").write_text(made.canvas_gradebook(made.CLASS), "utf-8")

    def standings(person):
        work = made.gradescope_download({person: {"hw.py": "def double(x):\n    return 2 * x"}})
        path = made.write_zip(Path("in.zip"), work)
        return grade("hw9_double", path, OUT, gradebook="export.csv").standings

    assert standings(made.MIRA)["lindqvisttomas_4104"].status == "missing"
    (OUT / "policy.toml").write_text("[late]\ndue = 2027-02-01 12:00:00Z")
    (OUT / "extensions.csv").write_text("student,extra_days,days_late\nlindqvisttomas_4104,2,")
    if is_taken_in_first:
        command("--out", OUT)
    assert standings(made.TOMAS)[made.TOMAS.email].lateness.days == 1
    assert not list(OUT.rglob("lindqvisttomas_4104.*"))  # which said that they were missing


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["gone", "--out", OUT], "gone does not exist"),
        (["work", "--gradebook", "gone.csv", "--out", OUT], "no gradebook file at gone.csv"),
        (["--out", OUT], "Nothing has been graded into graded"),
        ([], "Give the submissions' path"),
        (["work", "--layout", "moodle", "--out", OUT], "Nothing in work is named as moodle"),
        (["work", "--out", "export.csv"], "export.csv is a file"),
        (["work", "--out", "export.csv/graded"], "export.csv is a file"),
    ],
)
def test_a_wrong_path_gets_one_line_and_writes_nothing(arguments, cause):
    hand_in("ann")
    [line] = command(*arguments, exit_code=1).splitlines()
    assert cause in line
    assert not OUT.exists()


def test_a_rerun_grades_and_rewrites_only_what_changed(monkeypatch):
    for name in ("ann", "bob"):
        hand_in(name)
    Path("work/cy.ipynb").write_text('{"cells": [')
    grade("hw9_double", "work", OUT)
    untouched = (OUT / "feedback/ann.html").stat().st_ino
    hand_in("bob", "return 0")
    again = grade("hw9_double", "work", OUT)
    assert (again.checked, again.moved) == (["bob", "cy"], {"bob": (6, 0)})
    assert (OUT / "feedback/ann.html").stat().st_ino == untouched
    assert len(grade("hw9_double", "work", OUT, seed=2).checked) == 3
    monkeypatch.setattr("classlab.regrading.__version__", "99")
    assert len(grade("hw9_double", "work", OUT).checked) == 3


def test_the_python_call_returns_results_and_a_frame():
    classroom = grade("hw9_double", [hand_in("ann"), hand_in("bob", "return 0")], OUT)
    assert classroom.results["bob"].exercises["double"].status == "wrong"
    assert classroom.to_frame()["percent"].to_dict() == {"ann": 60, "bob": 0}
    record = json.loads((OUT / "results/ann.json").read_text())
    assert (record["format"], record["exercises"]["double"]["score"]) == (2, 6)


def test_a_new_seed_regrades_everyone_from_what_is_stored():
    grade("hw9_double", [hand_in("ann"), hand_in("bob")], OUT)
    Path("work/bob.py").unlink()
    classroom = grade("hw9_double", "work/ann.py", OUT, seed=2)
    assert {result.key_digest for result in classroom.results.values()} == {classroom.key.digest}
    assert totals() == {"ann": "6", "bob": "6"}


def test_a_mended_file_keeps_its_place_in_the_gradebook():
    hand_in(f"{ANN}_901_hw")
    hand_in("stranger_99_904_hw")
    Path(f"work/{BOB}_902_hw.ipynb").write_text('{"cells": [')
    summary = command("work", "--gradebook", "export.csv", "--out", OUT)
    assert f"Needs review (1):\n  Ray, Bob [{BOB}]" in summary
    assert "Not on the roster (1): stranger" in summary
    assert uploaded() == ["12.00", "", ""]
    for path in (hand_in(BOB, folder="mended"), "work"):
        command(path, "--out", OUT)
        assert uploaded() == ["12.00", "12.00", ""]


def test_an_old_download_does_not_undo_a_later_attempt():
    first = hand_in("HW_ann_attempt_2030-01-30-10-00-00_hw", "return 0")
    second = hand_in("HW_ann_attempt_2030-01-31-10-00-00_hw", folder="late")
    for path, total in [(first, "0"), (second, "6"), (first, "6")]:
        command(path, "--out", OUT)
        assert totals() == {"ann": total}


def test_a_typo_stops_the_run_before_any_grading():
    OUT.mkdir()
    (OUT / "overrides.csv").write_text("student,exercise,score,reason\nanne,double,1,Appeal\n")
    with pytest.raises(ClasslabError, match="Did you mean 'ann'"):
        grade("hw9_double", hand_in("ann"), OUT)
    assert list(OUT.iterdir()) == [OUT / "overrides.csv"]


def test_the_output_folder_may_sit_among_the_submissions():
    hand_in("ann"), hand_in("bob")
    for _ in range(2):
        assert list(grade("hw9_double", "work", "work/graded").standings) == ["ann", "bob"]


def test_one_submission_needs_no_folder_and_prints_its_feedback():
    output = command(hand_in("ann", "return x + 1"))
    assert "double(2)" in output
    assert output.endswith("ann: 0 of 10\n")
    hand_in("bob")
    assert "give --out" in command("work", exit_code=1)


def test_staff_are_told_why_an_exercise_is_held_without_the_words_for_the_student():
    write(Path("class"), {"ann.py": "def double(x):\n    import nope"})
    said = command("class", "--out", OUT).partition("Exercises held for review")[2]
    assert "double: could not be judged; raised ModuleNotFoundError" in said
    assert "staff will look" not in said


def test_student_text_stays_text_everywhere():
    hostile = "=1+1 <img src=x> \x1b[2J\u202e"
    hand_in(hostile, f"raise ValueError({hostile!r})", why=hostile + "\udc80")
    output = command("work", "--out", OUT)
    assert "<img src=x>" in output
    assert not {"\x1b", "\u202e"} & set(output)
    for page in OUT.rglob("*.html"):
        assert "&lt;img" in page.read_text("utf-8")
        assert "<img" not in page.read_text("utf-8")
    for sheet in ("grades.csv", "marks.csv"):
        assert not any(cell.startswith("=") for cell in rows(OUT / sheet)[0].values())
    enter_marks(OUT, {f"'{hostile}": "4"})
    assert grade("hw9_double", "work", OUT).standings[hostile].total == 4


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_and_resumes_to_the_same_files(stop):
    for number in range(12):
        hand_in(f"s{number:02}", "time.sleep(0.01); return 2 * x", why=f"Answer {number}")
    made.write_zip(Path("in.zip"), {p.name: p.read_bytes() for p in Path("work").iterdir()})
    Path("temp").mkdir()
    start = [sys.executable, "-c", "from classlab.cli import main; main()", "grade", "hw9_double"]
    run = psutil.Popen(
        [*start, "in.zip", "--jobs", "2", "--out", OUT],
        stderr=subprocess.PIPE,
        start_new_session=True,
        env=os.environ | {"TMPDIR": str(Path.cwd() / "temp")},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while run.poll() is None and not results_so_far():
        time.sleep(0.005)
    family = run.children(recursive=True)
    (os.killpg if stop == signal.SIGINT else os.kill)(run.pid, stop)
    said = run.communicate(timeout=30)[1].decode().strip()
    assert said.startswith("Stopped.") if stop == signal.SIGINT else not said
    assert "Traceback" not in said
    assert family
    assert not survivors(family)

    assert not list(Path("temp").iterdir())

    finished = results_so_far()
    assert 0 < finished < 12
    assert len(grade("hw9_double", out=OUT).checked) == 12 - finished
    assert not (OUT / ".classlab/scratch").exists()
    grade("hw9_double", "work", "unbroken", jobs=4)
    assert contents(OUT) == contents(Path("unbroken"))


def results_so_far():
    if not (OUT / ".classlab/ledger.sqlite").exists():
        return 0
    with open_folder(OUT) as folder:
        return len(folder.ledger.facts(Kind.RESULT))


def survivors(processes):
    deadline = time.monotonic() + 10
    while processes and time.monotonic() < deadline:
        _, alive = psutil.wait_procs(processes, timeout=0.05)
        # A container may have no init process to reap orphans.
        running = {p.pid for p in psutil.process_iter(["status"]) if p.info["status"] != "zombie"}
        processes = [process for process in alive if process.pid in running]
    return processes


DOUBLE = "def double(x):\n    return 2 * x\n"


def test_a_student_stays_one_student_when_blind_marking_ends():
    for name in ("Participant", "Ann Lee", "Ann Lee"):
        command(
            write(Path(name), {f"{name}_73012_assignsubmission_file/a.py": DOUBLE}), "--out", OUT
        )
    assert [row["name"] for row in rows(OUT / "grades.csv")] == ["Ann Lee"]


def test_earlier_output_is_never_graded_as_a_student():
    folder = write(Path("class"), {"ann.py": DOUBLE, "bob.py": DOUBLE})
    assert "another folder" in command(folder, "--out", folder, exit_code=1)
    command(folder, "--out", folder / "first")
    command(folder, "--out", OUT)
    assert totals() == {"ann": "6", "bob": "6"}


def test_files_that_all_bear_the_homeworks_name_go_by_their_folders():
    folder = write(Path("class"), {f"{who}/hw9_double.py": DOUBLE for who in ("ann", "bob")})
    command(*folder.glob("*/*.py"), "--out", OUT)
    assert totals() == {"ann": "6", "bob": "6"}
