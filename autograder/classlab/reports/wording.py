"""How a grade is put on a page: its labels, its percentages, and the parts of a message."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from classcheck.result import Outcome, Status, Verdict
from classlab.marking.code import without_docstrings
from classlab.marking.overrides import TOTAL
from classlab.marking.totals import StudentGrade

_FAILURES = {
    Status.WRONG: "Wrong",
    Status.ERROR: "Error",
    Status.TIMEOUT: "Too slow",
    Status.NOT_ALLOWED: "Not allowed",
}
_FAULTY_LINE = re.compile(r"(?m)^  (?:at )?(.+?, line \d+): ")
_WRAPPED = re.compile(r"(?<=[^\n]{60})(?<![\d|:])\n(?=[^\W_])(?!\w[.)] )")


class Label(NamedTuple):
    tone: str
    text: str


def percent(value: float, places: int = 0) -> str:
    """Never rounds up to 100%."""
    most = 100 if value >= 100 else 100 - 10**-places
    return f"{min(round(value, places), most):g}%"


def reflowed(answer: str) -> str:
    """Joins lines that were broken only to fit a code cell. Lists and tables keep theirs."""
    return _WRAPPED.sub(" ", answer)


def task_label(grade: StudentGrade, name: str) -> Label:
    score, verdict = grade.scores[name], grade.verdicts.get(name)
    if not score.possible:
        return Label("plain", "Dropped")
    if name in grade.overrides:
        return Label("good" if score.points == score.possible else "plain", "Set by staff")
    if not verdict:
        if not grade.result.written.get(name, "").strip():
            return Label("plain", "No answer")
        unmarked = "To be marked" if name in grade.awaiting else "Answered"
        return Label("plain", unmarked if score.points is None else "Marked")
    if verdict.status is Status.WRONG and verdict.score:
        return Label("bad", "Partly right")
    if verdict.status in _FAILURES:
        return Label("bad", _FAILURES[verdict.status])
    if verdict.status is Status.NEEDS_REVIEW:
        return Label("warn", "Held for review")
    is_passed = verdict.status is Status.PASSED
    return Label("good", "Passed") if is_passed else Label("plain", "Not started")


def grade_label(grade: StudentGrade) -> Label:
    if grade.status != Outcome.GRADED:
        return Label("warn", "Missing" if grade.status == Outcome.MISSING else "Needs review")
    if is_untouched(grade):
        return Label("warn", "Wrong file?")
    return Label("plain", "Awaits marks") if grade.awaiting else Label("good", "Final")


def is_untouched(grade: StudentGrade) -> bool:
    """Nothing in the file is answered, and staff have not set the total."""
    result = grade.result
    return (
        result.status == Outcome.GRADED
        and TOTAL not in grade.overrides
        and all(verdict.status is Status.NOT_STARTED for verdict in result.exercises.values())
        and not any(text.strip() for text in result.written.values())
    )


def not_passed(grade: StudentGrade) -> list[str]:
    """The exercises that cost points, after overrides and dropping."""
    scores = ((name, grade.scores.get(name)) for name in grade.verdicts)
    return [name for name, s in scores if s and s.points is not None and s.points < s.possible]


def message_parts(verdict: Verdict, name: str) -> Iterator[tuple[str, str]]:
    """Each as its kind and its text. A table's lines stay together, since they must not wrap."""
    headline, *details = verdict.message.split("\n")
    yield "headline", headline.removeprefix(f"{name}: ")

    def kind(line: str) -> str:
        if verdict.advice and line.strip() == verdict.advice.strip():
            return "advice"
        return "grid" if line.startswith("    ") else "detail"

    for found, lines in groupby(details, kind):
        yield found, "\n".join(line.removeprefix("  ") for line in lines)


def code_lines(place: str, code: str, message: str = "") -> Iterator[tuple[str, bool]]:
    """Each line but the docstrings', and whether the message blames it."""
    blamed, start = _FAULTY_LINE.findall(message), re.fullmatch(r"(.+, line )(\d+)", place)
    faulty = set()
    if start and blamed:
        numbered = enumerate(code.split("\n"), int(start[2]))
        faulty = {line for number, line in numbered if f"{start[1]}{number}" in blamed}
    return ((line, line in faulty) for line in without_docstrings(code).split("\n"))
