from dataclasses import replace

from classlab.marking.lateness import Lateness
from classlab.reports.grades import grades_table
from classlab.sheets import to_csv
from support.marked import KEY, result, standings, unreadable


def test_the_sheet_has_blanks_for_the_ungraded_and_no_formulas(tmp_path):
    everyone = standings(tmp_path, result("=ann", 1.5, "Because."), unreadable("bob"), name="+1")
    assert to_csv(grades_table(KEY, everyone)).splitlines() == [
        "student,status,mean,spread,why,total,possible,percent,"
        "autograded,awaiting_marks,days_late,late_penalty,reason,name,overrides",
        "'=ann,graded,2,1.5,,3.5,10,35,3.5,1,0,0,,'+1,",
        "bob,needs_review,,,,,10,,,0,0,,The notebook is cut short.,'+1,",
    ]


def test_a_student_held_for_lateness_shows_no_zero(tmp_path):
    [ann] = standings(tmp_path, result("ann", 1.5, "Because."))
    header, row = grades_table(KEY, [replace(ann, total=None, lateness=Lateness(None, None))])
    assert row[header.index("autograded")] is None


def test_a_task_cannot_take_the_name_of_another_column():
    key = replace(KEY, tasks=[replace(KEY.tasks[0], name="percent")])
    [header] = grades_table(key, [])
    assert header[2] == "percent (task)"
    assert len(set(header)) == len(header)
