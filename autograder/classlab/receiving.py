"""Takes the work at some paths into the ledger, each piece under the right student."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.ledger.attempts import Attempt, enrol, read_attempts, read_students, receive
from classlab.ledger.facts import Ledger
from classlab.lms.downloads import entry_for_student, find_entries
from classlab.lms.folders import is_named_after
from classlab.lms.gradebook import Gradebook
from classlab.lms.identity import Identities
from classlab.lms.layouts import FOLDER_LAYOUTS, LAYOUTS, Layout
from classlab.marking.members import read_members
from classlab.names import comparable, valid_text
from classlab.outfolder import OutFolder


@dataclass(frozen=True)
class Received:
    given: list[str] = field(default_factory=list)
    """Whose work among the paths is the attempt that counts."""
    outdated: list[str] = field(default_factory=list)
    """Whose work among the paths is older than the attempt that counts."""


def receive_paths(
    folder: OutFolder,
    paths: Sequence[Path],
    homework: str,
    book: Gradebook | None,
    layout_name: str | None,
    student: str | None,
) -> Received:
    if layout_name not in (None, *LAYOUTS):
        raise ClasslabError(f"There is no layout {layout_name!r}. Use one of {', '.join(LAYOUTS)}.")
    ledger = folder.ledger
    ledger.set_setting("layout", layout_name or ledger.setting("layout"))
    if not paths:
        if student:
            raise ClasslabError("--student says whose work a path is: give the path too.")
        return Received()
    if [path.resolve() for path in paths] == [folder.path.resolve()]:
        raise ClasslabError(f"{folder.path} holds the submissions. Give --out another folder.")

    students, history = read_students(ledger), read_attempts(ledger)
    known = {s: Entry(s, {}, students[s].name, students[s].ids) for s in history}
    people = [e.ids for e in known.values()] + list(book.export.people.values() if book else ())
    ids = {*known, *(value for person in people for value in person.values())}
    title = ledger.setting("blackboard_title") or ""
    layout = Layout(ledger.setting("layout"), bool(layout_name), title, ids)
    if student:
        entries = [_by_hand(folder, book, paths, valid_text(student), layout)]
    else:
        not_work = [folder.path, book.export.path] if book else [folder.path]
        entries = find_entries(paths, folder.scratch, homework, not_work, layout)
        name = entries[0].student
        if len(entries) == 1 and is_named_after(name, homework) and (book or known.keys() - {name}):
            raise ClasslabError(f"{name} does not say whose work it is. Give --student NAME.")
        if layout_name not in (None, *FOLDER_LAYOUTS) and not any(entry.ids for entry in entries):
            raise ClasslabError(f"Nothing in {paths[0]} is named as {layout_name} names its files.")
        entries = _recognised(entries, known, book, layout)
        for entry in entries:
            _check_attachment(entry, history.get(entry.student, []))
    ledger.set_setting("layout", layout.name)
    ledger.set_setting("blackboard_title", layout.title or None)

    return _record(ledger, entries, by_hand=bool(student))


def _record(ledger: Ledger, entries: Sequence[Entry], by_hand: bool) -> Received:
    students, to_enrol = read_students(ledger), {}
    counts: dict[str, bool] = {}  # whether any of a student's entries is the attempt that counts
    for entry in entries:
        is_counted = receive(ledger, entry, by_hand)
        counts[entry.student] = is_counted or counts.get(entry.student, False)
        known = students.get(entry.student)
        if known and comparable(known.name) == comparable(entry.name):
            entry = replace(entry, name=known.name)  # as the roster spells it
        # A plain file says nothing of who its owner is, so what is on record stays.
        if not known or (entry.ids and is_counted):
            to_enrol[entry.student] = entry
    enrol(ledger, to_enrol.values())
    return Received([s for s in counts if counts[s]], [s for s in counts if not counts[s]])


def _recognised(
    entries: list[Entry], known: dict[str, Entry], book: Gradebook | None, layout: Layout
) -> list[Entry]:
    identities = Identities(known.values(), book.export if book else None)
    recognised = [identities.recognised(entry, layout.is_given) for entry in entries]
    owners: dict[str, Entry] = {}
    for found, entry in zip(entries, recognised, strict=True):
        other = owners.setdefault(entry.student, found)
        if other.student != found.student and not (other.order and found.order):
            raise ClasslabError(
                f"{other.student} and {found.student} are the same student. "
                "Give only the work that counts."
            )
    return recognised


def _check_attachment(entry: Entry, attempts: Sequence[Attempt]) -> None:
    """Refuses `stat_101_2027_bob.py` after `stat_101_2027_ann.py`, which only look Canvas's."""
    for earlier in (attempt.entry for attempt in attempts if attempt.entry.return_to):
        is_same_number = entry.attachment and entry.attachment == earlier.attachment
        if is_same_number and not entry.return_to.keys() & earlier.return_to.keys():
            raise ClasslabError(
                f"{entry.student} has two files with Canvas's number {entry.attachment}, so they "
                "are not Canvas's. Give --layout plain, or --student NAME."
            )


def _by_hand(
    folder: OutFolder, book: Gradebook | None, paths: Sequence[Path], typed: str, layout: Layout
) -> Entry:
    """The work given with --student. Without a roster, a name that fits nobody is a new one."""
    members = read_members(folder.ledger, book)
    names = members.names
    student = names.find(typed, "--student") if book or names.matches(typed) else typed
    entry = entry_for_student(paths, student, layout)
    known = next((each for each in members.everyone if each.student == student), Entry(student, {}))
    enrol(folder.ledger, [known])
    if not entry.ids.items() & known.ids.items():  # so their feedback goes to nobody else
        entry = replace(entry, attachment=0, return_to={})
    return replace(entry, name=known.name, ids=known.ids if entry.return_to else {})
