"""From each platform's download to a filled gradebook, on an invented class."""

import pytest

from classlab.lms.downloads import find_entries
from classlab.lms.gradebook import Gradebook
from classlab.lms.roster import join
from support import platforms as made
from support.platforms import CLASS, MIRA, OTHER_MIRA, TOMAS, ZOE

# Each file holds the fraction that it earns, so a mark on the wrong row shows.
WORK = {MIRA: {"hw.py": "1"}, OTHER_MIRA: {"hw.py": "0.5"}, ZOE: {"hw.py": "0", "notes.pdf": ""}}
TRIPS = {
    "canvas": (made.canvas_download, made.canvas_gradebook, 5),
    "moodle": (made.moodle_download, made.moodle_gradebook, 4),
    "brightspace": (made.brightspace_download, made.brightspace_gradebook, 5),
    "gradescope to canvas": (made.gradescope_download, made.canvas_gradebook, 5),
    "gradescope to moodle": (made.gradescope_download, made.moodle_gradebook, 4),
    "blackboard to brightspace": (made.blackboard_download, made.brightspace_gradebook, 5),
}


@pytest.mark.parametrize("wrapper", ["", "week 2/"])
@pytest.mark.parametrize("write", [made.write_zip, made.write_folder])
@pytest.mark.parametrize("trip", TRIPS)
def test_marks_reach_the_right_rows_and_no_other_column_is_sent(tmp_path, trip, write, wrapper):
    download, export, column = TRIPS[trip]
    files = {wrapper + name: content for name, content in download(WORK).items()}
    source = write(tmp_path / "download.zip", files)
    (tmp_path / "export.csv").write_bytes(export(CLASS).encode())

    entries = find_entries([source], tmp_path / "work", "hw2_confusion")
    gradebook = Gradebook(tmp_path / "export.csv", "hw2_confusion", "Confusion")
    roster = join(gradebook.export, entries)
    fractions = {entry.student: float(entry.files["hw.py"].read_text()) for entry in entries}

    expected = made.as_table(export(CLASS))
    if "moodle" in trip:
        expected = [cells[:-1] for cells in expected]  # no feedback comments
    else:  # no quiz, and no course total
        expected = [cells[:5] + cells[6 : 7 if "canvas" in trip else 8] for cells in expected]
    del expected[-1]  # Tomas, who has no mark
    for cells, mark in zip(expected[-3:], ["20.00", "10.00", "0.00"], strict=True):
        cells[column] = mark
    assert made.as_table(gradebook.filled(roster, fractions, 11).decode()) == expected
    assert not roster.unknown
    assert not any(entry.problem for entry in entries)
    assert [entry.ids.get("login", TOMAS.login) for entry in roster.missing] == [TOMAS.login]


@pytest.mark.parametrize("trip", ["canvas", "moodle", "brightspace", "gradescope to moodle"])
def test_a_missing_student_keeps_their_id_when_they_submit(tmp_path, trip):
    download, export, _ = TRIPS[trip]
    (tmp_path / "export.csv").write_bytes(export(CLASS).encode())
    gradebook = Gradebook(tmp_path / "export.csv", "hw2_confusion", "Confusion")

    def entries(name, work):
        return find_entries([made.write_zip(tmp_path / name, download(work))], tmp_path / "w", "hw")

    early = entries("early.zip", WORK)
    everyone = entries("late.zip", WORK | {TOMAS: {"hw.py": "1"}})
    listed = early + join(gradebook.export, early).missing
    assert sorted(entry.student for entry in listed) == [entry.student for entry in everyone]
