"""Joining submissions to the rows of an export, on ids alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.lms.exports import BRIGHTSPACE, Export
from classlab.lms.names import student_id, words

PLATFORM_IDS = ("canvas", "moodle", "brightspace")
# Institutions put any of these in any of the columns: a Canvas login is often an email address.
INSTITUTION_IDS = ("sis", "login", "email")
CANVAS_TEST_STUDENT = "Student, Test"


@dataclass(frozen=True)
class Roster:
    rows: dict[str, int]
    """Each matched student's row."""
    missing: list[Entry]
    """On the roster, with no submission."""
    unknown: list[str]
    """Submitted, but not on the roster."""
    teammates: dict[str, list[int]] = field(default_factory=dict)
    """The other rows that share a Moodle group's one submission."""


def people_in(export: Export) -> dict[int, dict[str, str]]:
    people = {row: export.person(row) for row in range(len(export.rows))}
    return {row: person for row, person in people.items() if _ids(person)}


def match(export: Export, entries: Sequence[Entry]) -> Roster:
    index = _Index(people_in(export))
    rows, teammates, unknown = {}, {}, []
    owners: dict[int, str] = {}
    for entry in entries:
        found = index.rows_of(entry)
        for row in found:
            if owners.setdefault(row, entry.student) != entry.student:
                raise ClasslabError(
                    f"{owners[row]} and {entry.student} are the same student in {export.path}: "
                    "keep only the submission that counts."
                )
        if found:
            rows[entry.student], *teammates[entry.student] = found
        else:
            unknown.append(entry.student)
    if unknown and not rows and any(entry.ids for entry in entries):
        raise ClasslabError(f"No submission's id is in {export.path}: {_remedy(export, entries)}")
    absent = [person for row, person in index.people.items() if row not in owners]
    missing = _missing(absent, entries, _naming(index.people, rows))
    return Roster(rows, missing, unknown, {team: rest for team, rest in teammates.items() if rest})


class _Index:
    def __init__(self, people: dict[int, dict[str, str]]) -> None:
        self.people = people
        self.rows: dict[tuple[str, str], set[int]] = defaultdict(set)
        for row, person in people.items():
            for kind, value in person.items():
                self.rows[_key(kind, value)].add(row)

    def rows_of(self, entry: Entry) -> list[int]:
        """One row, or a Moodle group's rows, or none where the ids point to different people."""
        if "moodle" in entry.ids and (team := self.rows[_key("group", entry.name)]):
            return sorted(team)
        ids = entry.ids or dict.fromkeys([*PLATFORM_IDS, *INSTITUTION_IDS], entry.student)
        rows = {row for kind, value in ids.items() for row in self.rows[_key(kind, value)]}
        if "moodle" in entry.ids:  # in group work the number may be a group's, not a participant's
            rows = {r for r in rows if "group" not in self.people[r] or self.is_named(r, entry)}
        if "brightspace" in entry.ids and not rows:  # its own number may be the institution's too
            rows = self.rows[_key("sis", entry.ids["brightspace"])]
            rows = {row for row in rows if self.is_named(row, entry)}
        return list(rows) if len(rows) == 1 else []

    def is_named(self, row: int, entry: Entry) -> bool:
        return set(words(self.people[row].get("name", ""))) <= set(words(entry.name))


def _key(kind: str, value: str) -> tuple[str, str]:
    if kind == "group":
        return kind, " ".join(words(value))
    space = "institution" if kind in INSTITUTION_IDS else kind
    return space, value.lower() if "@" in value else value


def _ids(person: dict[str, str]) -> dict[str, str]:
    return {kind: person[kind] for kind in (*PLATFORM_IDS, *INSTITUTION_IDS) if kind in person}


def _naming(people: dict[int, dict[str, str]], rows: dict[str, int]) -> str:
    """The way of naming a student that most of the submissions follow."""
    votes = Counter(
        way
        for student, row in rows.items()
        for way, name in _possible_names(people[row]).items()
        if name == student
    )
    return max(votes, key=votes.__getitem__, default="")


def _possible_names(person: dict[str, str]) -> dict[str, str]:
    ids = {kind: _key(kind, value)[1] for kind, value in _ids(person).items()}
    name = person.get("name", "")
    return {f"name and {kind}": student_id(name, value) for kind, value in ids.items()} | ids


def _missing(absent: list[dict[str, str]], entries: Sequence[Entry], naming: str) -> list[Entry]:
    taken = {entry.student for entry in entries}
    missing = []
    for person in absent:
        if person.get("name") != CANVAS_TEST_STUDENT:
            names = _possible_names(person)
            student = names.get(naming) or next(iter(names.values()))
            while student in taken:
                student += "_roster"
            taken.add(student)
            missing.append(Entry(student, {}, person.get("name", ""), _ids(person)))
    return missing


def _remedy(export: Export, entries: Sequence[Entry]) -> str:
    kinds = {kind for entry in entries for kind in entry.ids}
    if "anonymous" in kinds:
        return "the download is anonymous. Download it again once names are shown."
    if "brightspace" in kinds and export.platform == BRIGHTSPACE:
        return "add a UserId column with the number that starts each student's file names."
    return "export the gradebook of the same course and assignment, or leave out --gradebook."
