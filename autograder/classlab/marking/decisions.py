"""Everything that staff have entered in the output folder, read and checked in one go."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from classcheck.key import Key
from classlab.files import write_atomically
from classlab.grading.entry import Entry
from classlab.marking.lateness import BLANK_EXTENSIONS, EXTENSIONS, Lateness, read_lateness
from classlab.marking.marks import Marks, read_marks
from classlab.marking.names import Names
from classlab.marking.overrides import BLANK_OVERRIDES, OVERRIDES, Overrides, read_overrides
from classlab.marking.policy import POLICY, Policy, blank_policy, read_policy


@dataclass(frozen=True)
class Decisions:
    students: Names
    policy: Policy
    marks: Marks
    overrides: Overrides
    lateness: dict[str, Lateness]


def read_decisions(folder: Path, key: Key, entries: Collection[Entry]) -> Decisions:
    students, policy = Names.of_students(entries), read_policy(folder, key)
    return Decisions(
        students,
        policy,
        read_marks(folder, key, students),
        read_overrides(folder, key, students),
        read_lateness(folder, policy, entries, students),
    )


def write_blank_forms(folder: Path, key: Key) -> None:
    forms = {POLICY: blank_policy(key), OVERRIDES: BLANK_OVERRIDES, EXTENSIONS: BLANK_EXTENSIONS}
    for name, text in forms.items():
        if not (folder / name).exists():
            write_atomically(folder / name, text)
