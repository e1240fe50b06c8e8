"""How late each submission is, given the deadline and extensions.csv."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from classlab.errors import ClasslabError
from classlab.ledger.attempts import Attempt
from classlab.ledger.facts import Kind, Ledger
from classlab.lms.worksheet import HandIn
from classlab.marking.forms import About, Form, FormSheet, Values, read_decisions
from classlab.marking.members import Members
from classlab.marking.policy import POLICY, Policy
from classlab.names import Names
from classlab.sheets import Row

EXTENSIONS = Form(
    "extensions.csv", Kind.EXTENSION, ("student", "extra_days", "days_late", "reason"), ["reason"]
)


@dataclass(frozen=True)
class Extension:
    extra_days: float | None = None
    days_late: float | None = None
    reason: str = ""

    def __str__(self) -> str:
        days = {"extra_days": self.extra_days, "days_late": self.days_late}
        parts = [f"{name} {number:g}" for name, number in days.items() if number is not None]
        return ", ".join(filter(None, [*parts, self.reason]))


@dataclass(frozen=True)
class Lateness:
    days: int | None = 0
    """Days begun since the student's own deadline. None if it was late by an unknown amount."""
    percent_off: float | None = 0
    """None if it depends on days that are not known."""
    is_untimed: bool = False
    """There is a deadline, but nothing says when this came, so it counts as on time."""
    is_as_migrated: bool = False
    """The platform says that it was late, and it still counts as 0.1.0 counted it."""


def read_lateness(ledger: Ledger, policy: Policy, members: Members) -> dict[str, Lateness]:
    extensions, lateness = read_decisions(ledger, Kind.EXTENSION), {}
    for student in (entry.student for entry in members.everyone):
        attempt, extension = members.attempts.get(student), extensions.get((student, ""), {})
        worksheet = members.hand_in(student)
        lateness[student] = _lateness(attempt, policy, Extension(**extension), worksheet)
    return lateness


def extension_sheet(folder: Path, ledger: Ledger, students: Names) -> FormSheet:
    def parse(row: Row) -> tuple[About, Values]:
        student = row.name("student", students)
        if not row["extra_days"] and not row["days_late"]:
            raise row.error("give extra_days, days_late or both.")
        days = row.number("extra_days"), row.number("days_late")
        return (student, ""), vars(Extension(*days, row.text("reason")))

    return FormSheet(folder, ledger, EXTENSIONS, parse)


def _lateness(
    attempt: Attempt | None, policy: Policy, extension: Extension, worksheet: HandIn
) -> Lateness:
    def counted(days: float, **flags: bool) -> Lateness:
        begun = max(0, math.ceil(round(days - (extension.extra_days or 0), 9)))
        return Lateness(begun, min(begun * policy.percent_per_day, policy.max_percent), **flags)

    if extension.days_late is not None:
        return counted(extension.days_late)
    if not attempt:
        return Lateness()
    entry = attempt.entry
    if entry.submitted and policy.due:
        return counted(_days_after(policy.due, entry.submitted, policy))
    if entry.submitted and policy.percent_per_day:
        raise ClasslabError(f"{POLICY} sets percent_per_day but no deadline. Set due under [late].")
    if attempt.migrated and (entry.late or worksheet.days_late):
        return counted(int(entry.late), is_as_migrated=bool(policy.percent_per_day))
    if attempt.migrated:
        worksheet = HandIn()  # which 0.1.0 did not read
    if worksheet.time and policy.due:
        return counted(_days_after(policy.due, worksheet.time, policy))
    if worksheet.days_late is not None:
        return counted(worksheet.days_late - policy.grace_minutes / (24 * 60))
    if entry.late:
        # The days are unknown, which matters unless a moment late already costs the most.
        least = counted(1e-6).percent_off
        most = policy.max_percent if policy.percent_per_day else 0
        return Lateness(None, most if least == most else None)
    is_from_canvas = bool(entry.ids.keys() & {"canvas", "anonymous"})  # which flags all late work
    return Lateness(is_untimed=bool(policy.due and not is_from_canvas))


def _days_after(due: datetime, submitted: datetime, policy: Policy) -> float:
    if submitted.tzinfo and not due.tzinfo:
        raise ClasslabError(
            f"{POLICY}: these submission times have a time zone, so due needs one too. "
            f"Add your offset from UTC, as in {due:%Y-%m-%d %H:%M:%S}-05:00."
        )
    submitted = submitted.replace(tzinfo=submitted.tzinfo or due.tzinfo)
    return (submitted - due - timedelta(minutes=policy.grace_minutes)) / timedelta(days=1)
