"""The table in grades.csv: one row for each student."""

from collections.abc import Iterable

from classcheck.key import Key, WrittenKey
from classcheck.result import Outcome
from classlab.marking.totals import StudentGrade

Cell = str | float | None
BEFORE_TASKS = ["student", "status"]
AFTER_TASKS = ["total", "possible", "percent", "autograded", "awaiting_marks", "days_late"]
AFTER_TASKS += ["late_penalty", "reason", "name", "overrides"]


def grades_table(key: Key, grades: Iterable[StudentGrade]) -> list[list[Cell]]:
    """The header comes first."""
    automatic = [task.name for task in key.tasks if not isinstance(task, WrittenKey)]
    tasks = automatic + [question.name for question in key.written]
    # A task may be called `percent` or `name`, and its column must not be taken for ours.
    headings = [
        f"{name} (task)" if name in (*BEFORE_TASKS, *AFTER_TASKS) else name for name in tasks
    ]
    header: list[Cell] = [*BEFORE_TASKS, *headings, *AFTER_TASKS]
    return [header, *(_row(grade, automatic, tasks) for grade in grades)]


def _row(grade: StudentGrade, automatic: list[str], tasks: list[str]) -> list[Cell]:
    graded = grade.status == Outcome.GRADED
    points = {name: grade.scores[name].points if graded else None for name in tasks}
    autograded = round(sum(points[name] or 0.0 for name in automatic), 2)
    return [
        grade.student,
        grade.status,
        *points.values(),
        grade.total,
        grade.possible,
        grade.percent,
        autograded if graded and grade.result.status == Outcome.GRADED else None,
        len(grade.awaiting),
        grade.lateness.days,
        grade.late_penalty if graded else None,
        grade.reason,
        grade.entry.name,
        "; ".join(f"{name} {override}" for name, override in grade.overrides.items()),
    ]
