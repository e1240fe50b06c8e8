"""Joining submissions to the rows of an export, on ids alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.lms.exports import BRIGHTSPACE, Export, Person
from classlab.names import comparable, student_id, words

# Institutions put any of these in any of the columns: a Canvas login is often an email address.
INSTITUTION_IDS = ("sis", "login", "email")
IDS = ("canvas", "moodle", "brightspace", *INSTITUTION_IDS)
CANVAS_TEST_STUDENT = "Student, Test"
MOODLE_ANONYMOUS = "Participant"


@dataclass(frozen=True)
class Roster:
    submitted: list[Entry]
    missing: list[Entry] = field(default_factory=list)
    unknown: list[str] = field(default_factory=list)
    """Submitted, but not on the roster."""
    rows: dict[str, list[int]] = field(default_factory=dict)
    """Where each student's mark goes: one row, or those of a Moodle group."""
    aliases: dict[str, list[str]] = field(default_factory=dict)
    """What else the gradebook calls each, which includes their name while they were missing."""
    arrived: dict[str, str] = field(default_factory=dict)
    """Students who were missing, and the other name that their work has now come under."""


def join(export: Export, entries: Sequence[Entry], absent: Sequence[Entry] = ()) -> Roster:
    """`absent` have handed in nothing, but have decisions on record, so they keep their names."""
    index = RosterIndex(export)
    rows = {entry.student: found for entry in entries if (found := index.rows_of(entry))}
    if not rows and any(entry.ids for entry in entries):
        raise ClasslabError(f"No submission's id is in {export.path}: {_remedy(export, entries)}")
    owners: dict[int, str] = {}
    for student, found in rows.items():
        for row in found:
            if owners.setdefault(row, student) != student:
                raise ClasslabError(
                    f"{owners[row]} and {student} are the same student in {export.path}. Give "
                    "only the work that counts, and `classlab remove` any other already graded."
                )
    arrived = {}
    for entry in absent:
        found = index.rows_of(entry)
        if found and owners.setdefault(found[0], entry.student) == entry.student:
            rows[entry.student] = found
        elif found and len(rows[owners[found[0]]]) == 1:
            arrived[entry.student] = owners[found[0]]
    people = {student: export.people[own[0]] for student, own in rows.items() if len(own) == 1}
    unclaimed = {row: person for row, person in export.people.items() if row not in owners}
    missing = _missing(unclaimed, people, taken={e.student for e in [*entries, *absent]})
    people |= {entry.student: export.people[row] for row, entry in missing.items()}
    return Roster(
        [_named(entry, people.get(entry.student, {})) for entry in entries],
        [*(entry for entry in absent if entry.student not in arrived), *missing.values()],
        [entry.student for entry in entries if entry.student not in rows],
        rows | {entry.student: [row] for row, entry in missing.items()},
        {student: list(_possible_names(person).values()) for student, person in people.items()},
        arrived,
    )


class RosterIndex:
    def __init__(self, export: Export) -> None:
        self.people = export.people
        self.rows: dict[tuple[str, str], set[int]] = defaultdict(set)
        for row, person in self.people.items():
            for kind, value in person.items():
                self.rows[_key(kind, value)].add(row)

    def rows_of(self, entry: Entry) -> list[int]:
        """One row, or a Moodle group's rows, or none where that would be a guess."""
        if "moodle" in entry.ids and (team := self.rows[_key("group", entry.name)]):
            if len({self.people[row]["group"] for row in team}) > 1:  # such as 1.11 and 11.1
                return [row for row in team if self.people[row]["group"] == entry.name]
            return sorted(team)
        ids = entry.ids or dict.fromkeys(IDS, entry.student)
        rows = {row for kind, value in ids.items() for row in self.rows[_key(kind, value)]}
        if "moodle" in entry.ids and MOODLE_ANONYMOUS not in entry.name:
            # The number may be a group's, so a row with a name or a group must bear it out.
            bare = {row for row in rows if self.people[row].keys() <= set(IDS)}
            rows = bare | self.with_name(rows, entry)
        if "brightspace" in entry.ids and not rows:  # its own number may be the institution's too
            rows = self.with_name(self.rows[_key("sis", entry.ids["brightspace"])], entry)
        return list(rows) if len(rows) == 1 else []

    def with_name(self, rows: set[int], entry: Entry) -> set[int]:
        """A file's name may drop punctuation, or have a group's name in front."""
        names = {row: words(self.people[row].get("name", "")) for row in rows}
        spelt = comparable(entry.name)
        return {row for row, name in names.items() if name and all(w in spelt for w in name)}


def _key(kind: str, value: str) -> tuple[str, str]:
    if kind == "group":  # Moodle drops some punctuation from a folder's name
        return kind, comparable(value)
    space = "institution" if kind in INSTITUTION_IDS else kind
    return space, value.lower() if "@" in value else value


def _named(entry: Entry, person: Person) -> Entry:
    """Canvas runs a name together in its downloads, and a plain folder has no names at all."""
    if "name" in person and ("canvas" in entry.ids or not entry.name):
        return replace(entry, name=person["name"])
    return entry


def _missing(
    absent: dict[int, Person], matched: dict[str, Person], taken: set[str]
) -> dict[int, Entry]:
    """They are named as most of the class is, so that each keeps their name on handing in."""
    votes = Counter(
        way
        for student, person in matched.items()
        for way, name in _possible_names(person).items()
        if name == student
    )
    missing = {}
    for row, person in absent.items():
        if person.get("name") != CANVAS_TEST_STUDENT:
            names = _possible_names(person)
            student = names[max(names, key=votes.__getitem__)]
            while student in taken:
                student += "_roster"
            taken.add(student)
            ids = {kind: person[kind] for kind in IDS if kind in person}
            missing[row] = Entry(student, {}, person.get("name", ""), ids)
    return missing


def _possible_names(person: Person) -> dict[str, str]:
    """What a download might call them, by the way of naming: an id, or their name and an id."""
    ids = {kind: _key(kind, person[kind])[1] for kind in IDS if kind in person}
    name = person.get("name", "")
    return {f"name and {kind}": student_id(name, value) for kind, value in ids.items()} | ids


def _remedy(export: Export, entries: Sequence[Entry]) -> str:
    kinds = {kind for entry in entries for kind in entry.ids}
    if "anonymous" in kinds:
        return "the download is anonymous. Download it again once names are shown."
    if "brightspace" in kinds and export.platform == BRIGHTSPACE:
        return "add a UserId column with the number that starts each student's file names."
    return "export the gradebook of the same course and assignment, or leave out --gradebook."
