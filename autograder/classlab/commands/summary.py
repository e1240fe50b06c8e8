"""What is printed when a run ends."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from classcheck.result import Outcome
from classlab.classroom import Classroom, Total
from classlab.outfolder import GRADES, REPORT, RETURN, SIMILAR, SIMILAR_PAGE, UPLOAD
from classlab.reports.attention import Concern, concerns
from classlab.reports.returns import return_name
from classlab.reports.similar import CAUTION
from classlab.reports.terminal import escaped, label

_MOST_LISTED = 10


def summary_text(classroom: Classroom, out: Path, provisional: bool = False) -> str:
    parts = ["\n".join(_counts(classroom)), *classroom.notes]
    parts += map(_listed, [*concerns(classroom), *_of_this_run(classroom)])
    if count := len(classroom.similar):
        where = f"Read {out / SIMILAR_PAGE}, or {SIMILAR} beside it."
        parts.append(f"Alike work ({count} pair{'s' * (count > 1)}):\n  Next: {where} {CAUTION}")
    parts.append("\n".join(_files(classroom, out, provisional)))
    return escaped("\n\n".join(filter(None, parts)))


def _counts(classroom: Classroom) -> Iterator[str]:
    submitted, checked = classroom.members.attempts.keys(), {*classroom.checked}
    counts = {
        "checked now": len(checked),
        "unchanged": len({*classroom.given} - checked),
        "kept from earlier runs": len(submitted - checked - {*classroom.given}),
    }
    parts = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    yield f"{classroom.key.title}: {len(submitted)} submitted{f' ({parts})' if parts else ''}."
    if classroom.settings.seed is not None:
        yield f"Seed: {classroom.settings.seed}."
    if classroom.settings.time_factor != 1:
        yield f"Time factor: {classroom.settings.time_factor:g}."


def _of_this_run(classroom: Classroom) -> Iterator[Concern]:
    grades = classroom.standings
    yield Concern(
        "Given, but a later attempt counts",
        "To make one count again, give it with --student NAME.",
        [(grades[student], "") for student in classroom.outdated],
    )
    yield Concern(
        "Kept as 0.1.0 graded them",
        "To regrade them, give their work with the zip that 0.1.0 released.",
        [(grades[student], "") for student in classroom.kept],
    )
    submitted = [grade for grade in grades.values() if grade.result.status != Outcome.MISSING]
    left_out = [(grade, "") for grade in submitted if not return_name(grade)]
    if len(left_out) < len(submitted):
        next_step = "No notebook, script or zip of theirs came by the platform. See feedback/."
        yield Concern(f"Not in {RETURN}", next_step, left_out)
    moves = [
        (grades[s], f"{_total(was)} -> {_total(now)}") for s, (was, now) in classroom.moved.items()
    ]
    yield Concern("Grades that moved", "", moves)


def _listed(concern: Concern) -> str:
    if not concern.students:
        return ""
    cases = [f"{label(g)}: {detail}" if detail else label(g) for g, detail in concern.students]
    heading, shown = f"{concern.title} ({len(cases)}):", _first_few(cases)
    lines = [heading, *shown] if concern.has_details else [f"{heading} {'; '.join(shown)}"]
    if concern.next_step:
        lines.append(f"Next: {concern.next_step}")
    return "\n  ".join(lines)


def _files(classroom: Classroom, out: Path, provisional: bool) -> Iterator[str]:
    grades = classroom.standings.values()
    yield f"Report:  {out / REPORT}\nGrades:  {out / GRADES}"
    if book := classroom.members.gradebook:
        yield f"Upload:  {out / UPLOAD}, column {book.title!r}"
        if not book.column:
            yield "         That column is new. To fill one that is there, name it with --column."
        awaiting = any(grade.awaiting for grade in grades)
        if awaiting and provisional:
            yield "         It includes totals that still await marks."
        elif awaiting:
            yield "         Totals that await marks are left out, unless you give --provisional."
    if any(map(return_name, grades)):
        yield f"Return:  {out / RETURN}"


def _first_few(items: Sequence[str]) -> list[str]:
    shown = [" ".join(item.split()) for item in items[:_MOST_LISTED]]
    return shown if len(shown) == len(items) else [*shown, f"and {len(items) - len(shown)} more"]


def _total(total: Total) -> str:
    return total.replace("_", " ") if isinstance(total, str) else f"{total:g}"
