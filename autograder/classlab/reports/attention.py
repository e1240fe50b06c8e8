"""Everything in a class that needs a person, each with its next step."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from classcheck.judge.verdicts import held_for_staff
from classcheck.result import Outcome, Status
from classlab.lms.exports import CANVAS
from classlab.marking.graded_class import GradedClass
from classlab.marking.personal import fits
from classlab.marking.totals import UNKNOWN_LATENESS, StudentGrade
from classlab.reports.wording import is_untouched

_MOST_NAMED = 3


class Remedy(StrEnum):
    """What settles a concern, and so which form the app shows beside it."""

    NONE = ""
    WORK_OR_TOTAL = "work or total"
    SCORE = "score"
    MARK = "mark"
    DAYS_LATE = "days late"


@dataclass(frozen=True)
class Concern:
    title: str
    next_step: str
    students: Sequence[tuple[StudentGrade, str]] = ()
    """Each with the particulars of their case, if there are any."""
    remedy: Remedy = Remedy.NONE
    blocks: bool = False
    """It keeps these students' totals out of the upload."""

    @property
    def has_details(self) -> bool:
        return any(detail for _, detail in self.students)


Check = tuple[Concern, Callable[[StudentGrade], bool | str]]
"""The test gives True, or the particulars, for a student whom it concerns."""


def concerns(graded: GradedClass) -> list[Concern]:
    found = []
    for concern, test in [*_to_settle(graded), *_to_know(graded)]:
        students = []
        for grade in graded.standings.values():
            if case := test(grade):
                students.append((grade, "" if case is True else case))
        if students:
            found.append(replace(concern, students=students))
    return found


def _to_settle(graded: GradedClass) -> Iterator[Check]:
    mend = "Give a mended file with --student NAME, or set their total in overrides.csv."
    yield (
        Concern("Needs review", mend, remedy=Remedy.WORK_OR_TOTAL, blocks=True),
        lambda g: g.status == Outcome.NEEDS_REVIEW and g.reason != UNKNOWN_LATENESS and g.reason,
    )
    step = "Put the cause right and grade again, or score the exercise in overrides.csv."
    yield Concern("Exercises held for review", step, remedy=Remedy.SCORE, blocks=True), _held
    title = "Held for a student_id that may not be theirs"
    step = "Score those exercises in overrides.csv, or give a mended file with --student NAME."
    yield Concern(title, step, remedy=Remedy.SCORE, blocks=True), lambda g: _clash(graded, g)
    step = "Type the mark that counts in marks.csv."
    yield Concern("Markers disagree", step, remedy=Remedy.MARK, blocks=True), _disagreements
    step = "Enter days_late in extensions.csv."
    yield (
        Concern("Held until you say how late", step, remedy=Remedy.DAYS_LATE, blocks=True),
        lambda g: g.reason == UNKNOWN_LATENESS,
    )
    step = "Give any work of theirs with --student NAME, or set their total in overrides.csv."
    yield (
        Concern("Missing", step, remedy=Remedy.WORK_OR_TOTAL),
        lambda g: g.status == Outcome.MISSING,
    )
    title = "Nothing is answered, so perhaps the wrong file"
    step = "Ask them. Give the right file with --student NAME, or let the zero stand."
    yield Concern(title, step, remedy=Remedy.WORK_OR_TOTAL), is_untouched
    strangers = set(graded.members.roster.unknown)
    step = "Give a fresh export, or `classlab remove` them and give the work with --student NAME."
    yield Concern("Not on the roster", step, blocks=True), lambda g: g.student in strangers
    step = "Mark them with `classlab review`, or fill in marks.csv and grade again."
    yield (
        Concern("Awaiting marks", step, remedy=Remedy.MARK, blocks=True),
        lambda g: any(name in g.result.written for name in g.awaiting),
    )
    step = "The new answer has a row of its own in marks.csv."
    yield (
        Concern("Changed an answer after it was marked", step, remedy=Remedy.MARK),
        lambda g: any(g.scores[name].outdated for name in g.awaiting),
    )
    step = "Enter days_late in extensions.csv for any who were late."
    yield (
        Concern("Counted as on time for want of a time", step, remedy=Remedy.DAYS_LATE),
        lambda g: g.lateness.is_untimed and bool(g.result.exercises),
    )
    step = "That is one day on Canvas, and none on Moodle. Enter days_late in extensions.csv."
    yield (
        Concern("Late, but still counted as 0.1.0 guessed", step, remedy=Remedy.DAYS_LATE),
        lambda g: g.lateness.is_as_migrated,
    )


def _to_know(graded: GradedClass) -> Iterator[Check]:
    roster, book = graded.members.roster, graded.members.gradebook
    borrowed = defaultdict(list)
    for fit in fits(graded.key, graded.results):
        whose = _named(graded, fit.others)
        borrowed[fit.student].append(f"{fit.exercise} is right for {whose} ({fit.luck})")
    step = "It is marked wrong already. This is evidence, not proof: ask to see their working."
    yield (
        Concern("Gave an answer that fits a classmate's numbers", step),
        lambda g: "; ".join(borrowed.get(g.student, ())),
    )
    step = "An override stands until you withdraw it, even if they hand in again."
    yield Concern("Overridden", step), lambda g: bool(g.overrides)
    step = "If that is not what you mean, delete the row in overrides.csv."
    yield (
        Concern("Overridden to less than the work earns", step),
        lambda g: "; ".join(f"{name} is {to:g}, not {earns:g}" for name, to, earns in g.lowered),
    )
    is_canvas = bool(book and book.export.platform == CANVAS)
    step = "Canvas applies its own late policy to what you upload. Turn it off, or they lose twice."
    yield (
        Concern("Lost points for lateness", step),
        lambda g: bool(g.late_penalty) and (is_canvas or "canvas" in g.entry.ids),
    )

    def excused(grade: StudentGrade) -> str:
        cells = (book.excused_cell(row) for row in roster.rows.get(grade.student, ()) if book)
        return "; ".join(f"their cell says {cell}" for cell in cells if cell)

    step = "If they should have a grade, change that on the platform and export again."
    yield (
        Concern("Graded, but left out of the upload", step),
        lambda g: g.total is not None and excused(g),
    )


def _held(grade: StudentGrade) -> str:
    verdicts = (grade.result.exercises.get(name) for name in grade.awaiting)
    held = (v.message for v in verdicts if v and v.status is Status.NEEDS_REVIEW)
    return " ".join(map(held_for_staff, held))


def _disagreements(grade: StudentGrade) -> str:
    return "; ".join(
        f"{name}: " + ", ".join(f"{marker} gave {points}" for marker, points in given)
        for name in grade.awaiting
        if (given := grade.scores[name].disagreement)
    )


def _clash(graded: GradedClass, grade: StudentGrade) -> str:
    clash, verdicts = grade.clash, grade.result.exercises
    if not clash or not (held := [name for name in clash.exercises if name in grade.awaiting]):
        return ""
    others = _named(graded, clash.others)
    whose = f"belongs to {others}" if clash.is_theirs else f"{others} typed too"
    earned = ", ".join(f"{n} earns {verdicts[n].score:g} of {verdicts[n].possible:g}" for n in held)
    return f"typed {clash.typed!r}, which {whose}. On that id's numbers, {earned}."


def _named(graded: GradedClass, students: Sequence[str]) -> str:
    names = [graded.standings[student].name for student in students[:_MOST_NAMED]]
    if len(students) > _MOST_NAMED:
        names.append(f"{len(students) - _MOST_NAMED} more")
    return " and ".join(names)
