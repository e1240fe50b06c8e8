import json
import subprocess
import sys
import unicodedata
from datetime import datetime

import pytest

from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.outfolder import FORMAT, OutFolder
from support.marked import result


def enrol(path, *students):
    folder = OutFolder(path, "hw9")
    with folder.claimed([Entry(student, {}) for student in students], None):
        for student in students:
            folder.save(result(student))
    return folder


def test_file_names_neither_collide_nor_escape(tmp_path):
    safe = ["Ann", "O'Neil, Zoë #2", "a@example.edu", "李明"]
    odd = ["ann", "../up", "..", "/abs", "a\\b", "a:b", "a?b", "CON", "x" * 300, "\udc80", "a\n"]
    odd.append(unicodedata.normalize("NFD", safe[1]))
    folder = enrol(tmp_path / "out", *safe, *odd)
    assert [folder.records[student].stem for student in safe] == safe
    files = (tmp_path / "out" / "results").iterdir()
    names = {unicodedata.normalize("NFC", file.name).casefold() for file in files}
    assert len(names) == len(list(tmp_path.rglob("results/*.json"))) == len(safe + odd)
    assert list(OutFolder(tmp_path / "out", "hw9").results) == sorted(safe + odd)


def test_a_newcomer_never_takes_an_earlier_students_file(tmp_path):
    enrol(tmp_path, "ann")
    folder = enrol(tmp_path, "Ann", "ann")
    assert folder.result_file("ann") == "results/ann.json"
    assert folder.result_file("Ann").startswith("results/Ann-")


def test_another_homeworks_folder_is_refused(tmp_path):
    enrol(tmp_path, "ann")
    with pytest.raises(ClasslabError, match="holds results for hw9"):
        OutFolder(tmp_path, "hw1_odds")


@pytest.mark.parametrize("name", ["grades.csv", "report.html", "results", "gradebook.csv"])
def test_someone_elses_file_is_refused(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(ClasslabError, match="not written by classlab"):
        OutFolder(tmp_path, "hw9")


def test_a_damaged_result_is_not_reused(tmp_path):
    enrol(tmp_path, "ann", "bob")
    (tmp_path / "results/ann.json").write_text('{"student": ')
    assert list(OutFolder(tmp_path, "hw9").results) == ["bob"]


FIRST_FORMAT = """{"format": 1, "homework": "hw9",
"settings": {"column": "HW", "notice": "", "seed": 5, "time_factor": 2},
"students": {"ann": {"grade": 8, "ids": {"canvas": "11"}, "late": true, "name": "Ann Lee",
"stem": "ann", "submitted": "2030-01-31T17:00:00", "unreadable": ""}}}"""


def test_the_first_format_of_register_opens_in_every_release(tmp_path):
    enrol(tmp_path, "ann")
    register = tmp_path / ".classlab/register.json"
    assert json.loads(register.read_text())["format"] == FORMAT
    register.write_text(FIRST_FORMAT)
    folder = OutFolder(tmp_path, "hw9")
    ann = Entry("ann", {}, "Ann Lee", {"canvas": "11"}, datetime(2030, 1, 31, 17), late=True)
    assert (folder.settings.seed, folder.recognise(Entry("ann", {}))) == (5, ann)


@pytest.mark.parametrize(("text", "cause"), [('{"format": 99}', "Upgrade"), ("[]", "damaged")])
def test_a_later_or_damaged_register_is_refused(tmp_path, text, cause):
    enrol(tmp_path, "ann").write(".classlab/register.json", text)
    with pytest.raises(ClasslabError, match=cause):
        OutFolder(tmp_path, "hw9")


def test_two_runs_cannot_share_a_folder(tmp_path):
    second = (
        "import pathlib, sys; from classlab.outfolder import OutFolder\n"
        "with OutFolder(pathlib.Path(sys.argv[1]), 'hw9').claimed([], None): pass"
    )
    with OutFolder(tmp_path, "hw9").claimed([], None):
        run = subprocess.run([sys.executable, "-c", second, tmp_path], capture_output=True)
    assert b"Another run is writing" in run.stderr
