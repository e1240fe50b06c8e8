"""Whose work an entry is, when the ledger may know them under another name."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.lms.exports import Export
from classlab.lms.roster import MOODLE_ANONYMOUS, RosterIndex
from classlab.names import comparable


class Identities:
    """`known` are those who have handed in before."""

    def __init__(self, known: Collection[Entry], export: Export | None) -> None:
        self._known = {entry.student: entry for entry in known}
        self._index = RosterIndex(export) if export else None
        self._by_rows = {rows: entry for entry in known if (rows := self._rows(entry))}
        self._by_number = {number: entry for entry in known if (number := _number(entry.ids))}

    def recognised(self, entry: Entry, is_layout_given: bool) -> Entry:
        earlier = (
            self._known.get(entry.student)
            or self._by_rows.get(self._rows(entry))
            or self._renamed(entry, is_layout_given)
        )
        if not earlier:
            return entry
        is_blind = entry.name in ("", MOODLE_ANONYMOUS) and earlier.name
        name = earlier.name if is_blind else entry.name
        return replace(entry, student=earlier.student, name=name)

    def _renamed(self, entry: Entry, is_layout_given: bool) -> Entry | None:
        number = _number(entry.ids)
        if not number or not (earlier := self._by_number.get(number)):
            return None
        if "moodle" in entry.ids:
            # The number may be a group's, so it is trusted only to or from blind marking.
            is_blind = earlier.student.startswith("participant_") or entry.name == MOODLE_ANONYMOUS
            return earlier if is_blind else None
        if comparable(entry.name) != comparable(earlier.name) and not is_layout_given:
            # Either a student has changed their name, or the number is no id at all.
            raise ClasslabError(
                f"{entry.student} has the same number as {earlier.student}. If they are one "
                f"student, give --layout {number[0]}. If not, give the work with --student NAME."
            )
        return earlier

    def _rows(self, entry: Entry) -> tuple[int, ...]:
        return tuple(sorted(self._index.rows_of(entry))) if self._index else ()


def _number(ids: Mapping[str, str]) -> tuple[str, str] | None:
    """The platform, and its own number for the student."""
    for kind in ("canvas", "moodle", "brightspace"):
        if ids.get(kind):
            return kind, ids[kind]
    return None
