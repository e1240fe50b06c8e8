"""What the command prints when a run ends."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path

from classcheck.result import Outcome, Status
from classlab.classroom import Classroom
from classlab.marking.marks import MARKS
from classlab.marking.standing import Standing
from classlab.outfolder import GRADES, GUIDE, REPORT, UPLOAD, Grade

_MOST_LISTED = 10
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def feedback_text(standing: Standing) -> str:
    result, lines = standing.result, []
    for name, score in standing.scores.items():
        verdict = result.exercises.get(name)
        if verdict or name in result.written:
            points = "to be marked, out" if score.points is None else f"{score.points:g}"
            lines.append(f"{name}: {points} of {score.possible:g}")
        if verdict and verdict.status != Status.PASSED:
            lines.append(textwrap.indent(verdict.message.removeprefix(f"{name}: "), "    "))
    lines += [f"Skipped: {line}" for line in result.skipped]
    if standing.total is None:
        lines.append(f"{_name(standing)} needs review: {result.reason}")
    else:
        so_far = " so far" if standing.awaiting else ""
        lines.append(f"{_name(standing)}: {standing.total:g} of {standing.possible:g}{so_far}")
    return _printable("\n".join(lines))


def summary_text(classroom: Classroom, out: Path, provisional: bool = False) -> str:
    lines = [*_counts(classroom), *_lists(classroom), *_files(classroom, out, provisional)]
    return _printable("\n".join(lines))


def _counts(classroom: Classroom) -> Iterator[str]:
    submitted = sum(result.status != Outcome.MISSING for result in classroom.results.values())
    counts = {
        "checked now": len(classroom.checked),
        "unchanged": len(classroom.given) - len(classroom.checked),
        "kept from earlier runs": submitted - len(classroom.given),
    }
    parts = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    yield f"{classroom.key.title}: {submitted} submitted ({parts})."
    if classroom.settings.seed is not None:
        yield f"Seed: {classroom.settings.seed}."
    if classroom.settings.time_factor != 1:
        yield f"Time factor: {classroom.settings.time_factor:g}."


def _lists(classroom: Classroom) -> Iterator[str]:
    everyone = classroom.standings.values()
    details = {
        "Needs review": [
            f"{_name(s)}: {s.result.reason}" for s in everyone if s.status == Outcome.NEEDS_REVIEW
        ],
        "Grades that moved": [
            f"{_name(classroom.standings[student])}: {_grade(before)} -> {_grade(after)}"
            for student, (before, after) in classroom.moved.items()
        ],
    }
    names = {
        "Missing": [s for s in everyone if s.status == Outcome.MISSING],
        "Not on the roster": [classroom.standings[s] for s in classroom.not_on_roster],
        "Awaiting marks": [s for s in everyone if s.awaiting],
        "Changed an answer after it was marked": [
            s for s in everyone if any(s.scores[name].outdated for name in s.awaiting)
        ],
        "Overridden": [s for s in everyone if s.overrides],
        "Late, counted as one day for want of a time": [
            s for s in everyone if s.lateness.assumed and s.late_penalty
        ],
        "Counted as on time for want of a time": [
            s for s in everyone if s.lateness.assumed and s.result.exercises and not s.entry.late
        ],
    }
    lists = {title: [_name(s) for s in students] for title, students in names.items()}
    lists["Removed, having no result and no submission"] = classroom.removed
    for title, lines in details.items():
        if lines:
            yield "\n  ".join([f"\n{title} ({len(lines)}):", *_first_few(lines)])
    for title, students in lists.items():
        if students:
            yield f"\n{title} ({len(students)}): {'; '.join(_first_few(students))}"


def _files(classroom: Classroom, out: Path, provisional: bool) -> Iterator[str]:
    awaiting = any(standing.awaiting for standing in classroom.standings.values())
    yield f"\nReport:  {out / REPORT}\nGrades:  {out / GRADES}"
    if awaiting:
        yield f"To mark: {out / MARKS}, with {GUIDE} beside it; then grade again"
    if book := classroom.gradebook:
        yield f"Upload:  {out / UPLOAD}, column {book.title!r}"
        if not book.column:
            yield "         That column is new. To fill one that is there, name it with --column."
        if awaiting and provisional:
            yield "         It includes totals that still await marks."
        elif awaiting:
            yield "         Totals that await marks are left out, unless you give --provisional."


def _first_few(items: Sequence[str]) -> list[str]:
    shown = [" ".join(item.split()) for item in items[:_MOST_LISTED]]
    return shown + [f"and {len(items) - _MOST_LISTED} more"] * (len(items) > _MOST_LISTED)


def _name(standing: Standing) -> str:
    same = standing.name == standing.student
    return standing.student if same else f"{standing.name} [{standing.student}]"


def _grade(grade: Grade) -> str:
    return grade.replace("_", " ") if isinstance(grade, str) else f"{grade:g}"


def _printable(text: str) -> str:
    """Control characters are spelt out, so that a student's text cannot drive the terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
