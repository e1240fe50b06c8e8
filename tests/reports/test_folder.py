import subprocess
import sys
import unicodedata

import pytest

from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.reports.folder import OutFolder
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
    assert [folder.result_file(student).stem for student in safe] == safe
    files = (tmp_path / "out" / "results").iterdir()
    names = {unicodedata.normalize("NFC", file.name).casefold() for file in files}
    assert len(names) == len(list(tmp_path.rglob("results/*.json"))) == len(safe + odd)
    assert list(OutFolder(tmp_path / "out", "hw9").earlier_results()) == sorted(safe + odd)


def test_a_newcomer_never_takes_an_earlier_students_file(tmp_path):
    enrol(tmp_path, "ann")
    folder = enrol(tmp_path, "Ann", "ann")
    assert folder.result_file("ann").name == "ann.json"
    assert folder.result_file("Ann").name.startswith("Ann-")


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
    enrol(tmp_path, "ann", "bob").result_file("ann").write_text('{"student": ')
    assert list(OutFolder(tmp_path, "hw9").earlier_results()) == ["bob"]


def test_two_runs_cannot_share_a_folder(tmp_path):
    second = (
        "import pathlib, sys; from classlab.reports.folder import OutFolder\n"
        "with OutFolder(pathlib.Path(sys.argv[1]), 'hw9').claimed([], None): pass"
    )
    with OutFolder(tmp_path, "hw9").claimed([], None):
        run = subprocess.run([sys.executable, "-c", second, tmp_path], capture_output=True)
    assert b"Another run is writing" in run.stderr
