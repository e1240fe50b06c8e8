"""Everything that staff have entered in the output folder, read and checked in one go."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from classcheck.key import Key
from classcheck.result import Result
from classlab.files import write_atomically
from classlab.grading.entry import Entry
from classlab.marking.lateness import EXTENSION_COLUMNS, EXTENSIONS, Lateness, read_lateness
from classlab.marking.marks import Marks, add_new_answers, read_marks
from classlab.marking.overrides import OVERRIDE_COLUMNS, OVERRIDES, Overrides, read_overrides
from classlab.marking.policy import POLICY, Policy, blank_policy, read_policy
from classlab.names import Names
from classlab.sheets import to_csv


@dataclass(frozen=True)
class Decisions:
    students: Names
    policy: Policy
    marks: Marks
    overrides: Overrides
    lateness: dict[str, Lateness]


def read_decisions(
    folder: Path, key: Key, entries: Collection[Entry], on_roster: Mapping[str, list[str]]
) -> Decisions:
    """`on_roster` is what else the gradebook calls each student."""
    aliases = {e.student: [e.name, *e.ids.values(), *on_roster.get(e.student, ())] for e in entries}
    students, policy = Names("student", aliases.keys(), aliases), read_policy(folder, key)
    return Decisions(
        students,
        policy,
        read_marks(folder, key, students),
        read_overrides(folder, key, students),
        read_lateness(folder, policy, entries, students),
    )


def write_forms(folder: Path, key: Key, decisions: Decisions, results: Sequence[Result]) -> None:
    """Gives staff somewhere to enter each decision, and changes nothing that they typed."""
    add_new_answers(folder, key, decisions.students, results)
    forms = {
        POLICY: blank_policy(key),
        OVERRIDES: to_csv([OVERRIDE_COLUMNS]),
        EXTENSIONS: to_csv([EXTENSION_COLUMNS]),
    }
    for name, text in forms.items():
        if not (folder / name).exists():
            write_atomically(folder / name, text)
