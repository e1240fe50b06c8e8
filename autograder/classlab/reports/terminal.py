"""A student's feedback as plain text."""

import re
import textwrap
from collections.abc import Iterator

from classcheck.result import Status
from classlab.marking.overrides import TOTAL
from classlab.marking.totals import StudentGrade

_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def feedback_text(grade: StudentGrade) -> str:
    return escaped("\n".join(_lines(grade)))


def label(grade: StudentGrade) -> str:
    return grade.student if grade.name == grade.student else f"{grade.name} [{grade.student}]"


def escaped(text: str) -> str:
    """Control characters are spelt out, so that a student's text cannot drive the terminal."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def _lines(grade: StudentGrade) -> Iterator[str]:
    result = grade.result
    for name, score in grade.scores.items():
        verdict, override = grade.verdicts.get(name), grade.overrides.get(name)
        if not (verdict or override or name in result.written):
            continue
        points = "to be marked, out" if score.points is None else f"{score.points:g}"
        yield f"{name}: {points} of {score.possible:g}"
        if verdict and verdict.status != Status.PASSED:
            yield textwrap.indent(verdict.message.removeprefix(f"{name}: "), "    ")
        if score.comment:
            yield textwrap.indent(f"Marker's comment: {score.comment}", "    ")
        if override:
            yield f"    This was {override}"
    yield from (f"Skipped: {line}" for line in result.skipped)
    if grade.late_penalty:
        yield f"Lateness: {grade.late_penalty:g} off"
    if TOTAL in grade.overrides:
        yield f"The total was {grade.overrides[TOTAL]}"
    if grade.total is None:
        yield f"{label(grade)} needs review: {grade.reason}"
    else:
        so_far = " so far" if grade.awaiting else ""
        yield f"{label(grade)}: {grade.total:g} of {grade.possible:g}{so_far}"
