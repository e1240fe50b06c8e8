"""Who is in the class: everyone with work or a decision in the ledger, and the roster."""

from dataclasses import dataclass, replace
from functools import cached_property

from classlab.grading.entry import Entry
from classlab.ledger.attempts import Attempt, counted_attempt, read_attempts, read_students
from classlab.ledger.facts import Kind, Ledger
from classlab.lms.gradebook import Gradebook
from classlab.lms.roster import Roster, join
from classlab.lms.worksheet import HandIn, hand_in
from classlab.names import Names


@dataclass(frozen=True)
class Members:
    roster: Roster
    gradebook: Gradebook | None
    attempts: dict[str, Attempt]
    """The one that counts, for each student who has handed in."""

    @cached_property
    def everyone(self) -> list[Entry]:
        return sorted(self.roster.submitted + self.roster.missing, key=lambda e: e.student)

    @cached_property
    def names(self) -> Names:
        aliases = {
            e.student: [e.name, *e.ids.values(), *self.roster.aliases.get(e.student, ())]
            for e in self.everyone
        }
        return Names("student", aliases.keys(), aliases)

    def hand_in(self, student: str) -> HandIn:
        if self.gradebook and (rows := self.roster.rows.get(student)):
            return hand_in(self.gradebook.export.sheet.rows[rows[0]])
        return HandIn()


def read_members(ledger: Ledger, gradebook: Gradebook | None) -> Members:
    students, history = read_students(ledger), read_attempts(ledger)
    attempts, submitted = {}, []
    for student, own in sorted(history.items()):
        known, attempt = students[student], counted_attempt(own)
        # Feedback on a mended file goes back to the upload that it stands for.
        uploads = [each for each in own if each.entry.ids and each.has_files]
        return_to = attempt.entry.return_to
        if uploads and not return_to:
            return_to = counted_attempt(uploads).entry.return_to
        entry = replace(attempt.entry, name=known.name, ids=known.ids, return_to=return_to)
        attempts[student] = replace(attempt, entry=entry)
        submitted.append(entry)
    absent = [
        Entry(student, {}, known.name, known.ids)
        for student, known in sorted(students.items())
        if student not in history and _has_decisions(ledger, student)
    ]
    roster = join(gradebook.export, submitted, absent) if gradebook else Roster(submitted, absent)
    return Members(roster, gradebook, attempts)


def _has_decisions(ledger: Ledger, student: str) -> bool:
    kinds = (Kind.MARK, Kind.OVERRIDE, Kind.EXTENSION)
    return any(fact.value for kind in kinds for fact in ledger.latest(kind, student).values())
