"""Students, their attempts and the results, and which attempt counts."""

import json
import shutil
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from classcheck.result import FORMAT, Result
from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.grading.uploads import contents, digest
from classlab.ledger.facts import Fact, Kind, Ledger
from classlab.names import file_stems


@dataclass(frozen=True)
class Student:
    stem: str
    """Of their files in results/ and feedback/."""
    name: str
    ids: dict[str, str]


@dataclass(frozen=True)
class Attempt:
    number: int
    """From 1, in the order that this student's attempts were given to classlab."""
    entry: Entry
    """Its files are the ledger's copies."""
    digest: str
    order: float | None
    """A later attempt has a higher one. None where the platform does not say."""
    migrated: bool = False
    """First graded by 0.1.0."""
    has_files: bool = True
    """False until a migrated attempt is given again, since 0.1.0 kept no work."""


def read_students(ledger: Ledger) -> dict[str, Student]:
    return {fact.student: Student(**fact.value) for fact in ledger.latest(Kind.STUDENT).values()}


def enrol(ledger: Ledger, entries: Collection[Entry]) -> dict[str, Student]:
    """Records any new student, name or id. Returns everyone on record."""
    students = read_students(ledger)
    stems = {student: known.stem for student, known in students.items()}
    if newcomers := [entry.student for entry in entries if entry.student not in students]:
        stems |= file_stems(newcomers, taken=stems.values())
    for entry in entries:
        student = Student(stems[entry.student], entry.name, entry.ids)
        if students.get(entry.student) != student:
            ledger.add(Kind.STUDENT, entry.student, "", vars(student))
            students[entry.student] = student
    return students


def read_attempts(ledger: Ledger, student: str | None = None) -> dict[str, list[Attempt]]:
    attempts = defaultdict(list)
    for fact in ledger.latest(Kind.ATTEMPT, student).values():
        attempts[fact.student].append(attempt_from(ledger, fact))
    return {student: sorted(own, key=lambda a: a.number) for student, own in attempts.items()}


def counted_attempt(attempts: Sequence[Attempt]) -> Attempt:
    """The one given last, of those that the platform does not show to be older."""

    def rank(attempt: Attempt) -> tuple[float, bool]:
        # Of two copies of one upload, a sound one beats one that was damaged on the way.
        return attempt.order or 0, not attempt.entry.problem

    newest = max(map(rank, attempts))
    return next(a for a in reversed(attempts) if a.order is None or rank(a) == newest)


def receive(ledger: Ledger, entry: Entry, by_hand: bool = False) -> bool:
    """Keeps the work, and returns whether it is what now counts. Work given `by_hand` always is.

    Work that was given before is not a new attempt, so an old download undoes nothing.
    """
    attempts = read_attempts(ledger, entry.student).get(entry.student, [])
    given = Attempt(len(attempts) + 1, _stored(ledger, entry), digest(entry), entry.order)
    candidates = [counted_attempt(attempts)] if by_hand and attempts else attempts
    if same := next((each for each in reversed(candidates) if _is_same(given, each)), None):
        if not same.has_files:  # it was migrated from 0.1.0, and now gets its files
            stored = given.entry if entry.ids else replace(same.entry, files=given.entry.files)
            order = given.order or same.order
            same = replace(same, entry=stored, order=order, has_files=True)
            attempts[same.number - 1] = same
            save_attempt(ledger, same)
        return counted_attempt(attempts).digest == given.digest
    if attempts and (by_hand or not entry.is_from_a_platform):
        given = _in_place_of(given, attempts)
    save_attempt(ledger, given)
    return counted_attempt([*attempts, given]) is given


def save_attempt(ledger: Ledger, attempt: Attempt) -> None:
    entry = vars(attempt.entry) | {
        "files": {name: path.name for name, path in attempt.entry.files.items()},
        "submitted": attempt.entry.submitted and attempt.entry.submitted.isoformat(),
    }
    del entry["student"]
    fields = vars(attempt) | {"entry": entry}
    ledger.add(Kind.ATTEMPT, attempt.entry.student, str(attempt.number), fields)


def attempt_from(ledger: Ledger, fact: Fact) -> Attempt:
    fields = fact.value
    entry = fields["entry"]
    entry["files"] = {name: ledger.files.path(copy) for name, copy in entry["files"].items()}
    entry["submitted"] = entry["submitted"] and datetime.fromisoformat(entry["submitted"])
    return Attempt(**fields | {"entry": Entry(fact.student, **entry)})


def copy_attempts(ledger: Ledger, student: str, folder: Path) -> None:
    """Writes each attempt's files into `folder/attempt-N/`."""
    if folder.exists() and any(folder.iterdir()):
        raise ClasslabError(f"{folder} holds other files. Give --save a new folder.")
    for attempt in read_attempts(ledger, student).get(student, ()):
        for name, copy in attempt.entry.files.items():
            parts = (file_stems([part], ())[part] for part in name.split("/"))
            target = folder.joinpath(f"attempt-{attempt.number}", *parts)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(copy, target)


def stored_files(ledger: Ledger) -> set[str]:
    attempts = (attempt for own in read_attempts(ledger).values() for attempt in own)
    return {path.name for attempt in attempts for path in attempt.entry.files.values()}


def save_result(ledger: Ledger, attempt: Attempt, result: Result) -> None:
    result.submission_digest = attempt.digest
    ledger.update(Kind.RESULT, result.student, str(attempt.number), json.loads(result.to_json()))


def parse_result(text: str) -> Result | None:
    """None if it is damaged or of a later format, so that the work is graded again."""
    try:
        result = Result.from_json(text)
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    return result if result.format <= FORMAT else None


def read_results(ledger: Ledger, attempts: Collection[Attempt]) -> dict[str, Result]:
    """The latest result of each of these attempts that has one, by student."""
    facts, results = ledger.latest(Kind.RESULT), {}
    for attempt in attempts:
        fact = facts.get((attempt.entry.student, str(attempt.number)))
        if fact and (result := parse_result(fact.body)):
            results[fact.student] = result
    return results


def _stored(ledger: Ledger, entry: Entry) -> Entry:
    files = {}
    try:
        for name, content in contents(entry):
            files[name] = ledger.files.path(ledger.files.put(content))
    except ClasslabError as error:
        entry = replace(entry, problem=entry.problem or str(error))
    return replace(entry, files=files)


def _is_same(given: Attempt, earlier: Attempt) -> bool:
    if given.digest != earlier.digest:
        return False
    new, old = given.entry, earlier.entry
    return not new.is_from_a_platform or (
        (new.submitted, new.late) == (old.submitted, old.late)
        and (new.attachment == old.attachment or not earlier.has_files)
    )


def _in_place_of(given: Attempt, attempts: Sequence[Attempt]) -> Attempt:
    """A mended file takes over the time and the place of the attempt that it mends."""
    old, new = counted_attempt(attempts).entry, given.entry
    if not new.is_from_a_platform:
        new = replace(new, submitted=old.submitted, late=new.late or old.late)
    orders = [attempt.order for attempt in [*attempts, given] if attempt.order]
    return replace(given, entry=new, order=None if new.problem else max(orders, default=None))
