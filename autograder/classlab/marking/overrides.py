"""overrides.csv: scores that staff set by hand, each with its reason."""

from dataclasses import dataclass
from pathlib import Path

from classcheck.key import Key
from classlab.names import Names
from classlab.sheets import read_form

OVERRIDES = "overrides.csv"
OVERRIDE_COLUMNS = ("student", "exercise", "score", "out_of", "reason")
TOTAL = "total"


@dataclass(frozen=True)
class Override:
    score: float
    out_of: float
    reason: str

    def __str__(self) -> str:
        return f"set by hand to {self.score:g} out of {self.out_of:g}: {self.reason}"


Overrides = dict[str, dict[str, Override]]
"""By student, then by exercise or `TOTAL`."""


def read_overrides(folder: Path, key: Key, students: Names) -> Overrides:
    points = {task.name: task.points for task in key.tasks}
    points[TOTAL] = sum(points.values())
    exercises = Names("exercise", points)
    overrides: Overrides = {}
    for row in read_form(folder / OVERRIDES, OVERRIDE_COLUMNS, optional=["out_of"]).rows:
        student, exercise = row.name("student", students), row.name("exercise", exercises)
        score, out_of = row.number("score"), row.number("out_of") or points[exercise]
        if score is None or not row["reason"]:
            raise row.error("an override needs both a score and a reason.")
        if score > out_of or not out_of:
            raise row.error(f"the score is {score:g}, but it is out of {out_of:g}. See out_of.")
        if exercise in overrides.setdefault(student, {}):
            raise row.error(f"an earlier row overrides {exercise} for {student!r}. Keep one.")
        overrides[student][exercise] = Override(score, out_of, row["reason"])
    return overrides
