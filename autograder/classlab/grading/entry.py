"""What one student handed in, before anything is opened."""

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path


@dataclass(frozen=True)
class Entry:
    student: str
    """Unique in the class and the same on every run: the `student` column of grades.csv."""
    files: dict[str, Path]
    """The name that the student gave each file, zip or folder, and where it is on disk."""
    name: str = ""
    ids: dict[str, str] = field(default_factory=dict)
    """What the platform calls this student, by kind of id, for joining to a gradebook."""
    submitted: datetime | None = None
    late: bool = False
    """The platform's own flag, which may come without a time."""
    problem: str = ""
    """Why a person must look at this entry before it can be graded."""
