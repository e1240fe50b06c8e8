"""How late each submission is, given the deadline and extensions.csv."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.marking.policy import POLICY, Policy
from classlab.names import Names
from classlab.sheets import Row, read_form

EXTENSIONS = "extensions.csv"
EXTENSION_COLUMNS = ("student", "extra_days", "days_late", "reason")


@dataclass(frozen=True)
class Lateness:
    days: int = 0
    """Days begun since the student's own deadline."""
    assumed: bool = False
    """There is no time to go by, so it is the least possible: one day if flagged, or else none."""


def read_lateness(
    folder: Path, policy: Policy, entries: Iterable[Entry], students: Names
) -> dict[str, Lateness]:
    rows: dict[str, Row] = {}
    for row in read_form(folder / EXTENSIONS, EXTENSION_COLUMNS, optional=["reason"]).rows:
        student = row.name("student", students)
        if rows.setdefault(student, row) is not row:
            raise row.error(f"an earlier row is also for {student!r}. Keep one.")
        if not row["extra_days"] and not row["days_late"]:
            raise row.error("give extra_days, days_late or both.")
    blank = Row("", [], [])
    return {e.student: _lateness(e, policy, rows.get(e.student, blank)) for e in entries}


def _lateness(entry: Entry, policy: Policy, row: Row) -> Lateness:
    days = row.number("days_late")
    if days is None:
        days = _days_since_deadline(entry, policy)
    is_flagged_either_way = bool(entry.ids.keys() & {"canvas", "anonymous"})
    assumed = days is None and (entry.late or bool(policy.due and not is_flagged_either_way))
    if days is None:
        days = int(entry.late)
    return Lateness(max(0, math.ceil(days - (row.number("extra_days") or 0))), assumed)


def _days_since_deadline(entry: Entry, policy: Policy) -> float | None:
    submitted, due = entry.submitted, policy.due
    if submitted and not due and policy.percent_per_day:
        raise ClasslabError(f"{POLICY} sets percent_per_day but no deadline. Set due under [late].")
    if not submitted or not due:
        return None
    if submitted.tzinfo and not due.tzinfo:
        raise ClasslabError(
            f"{POLICY}: these submission times have a time zone, so due needs one too. "
            f"Add your offset from UTC, as in {due:%Y-%m-%d %H:%M:%S}-05:00."
        )
    submitted = submitted.replace(tzinfo=submitted.tzinfo or due.tzinfo)
    return (submitted - due - timedelta(minutes=policy.grace_minutes)) / timedelta(days=1)
