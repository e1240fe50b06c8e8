"""A student's grade: the autograder's result, with the staff's decisions applied."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from classcheck.key import Key, WrittenKey
from classcheck.result import Outcome, Result, Status, Verdict
from classlab.grading.entry import Entry
from classlab.marking.lateness import Lateness
from classlab.marking.marks import Answer, Mark, Points, version_of
from classlab.marking.overrides import TOTAL, Override
from classlab.marking.personal import IdClash
from classlab.marking.policy import Policy

UNKNOWN_LATENESS = "It was late, and the download does not say by how many days."


@dataclass(frozen=True)
class Score:
    """For one exercise or question, after reweighting."""

    points: float | None
    """None until it is graded or marked."""
    possible: float
    comment: str = ""
    outdated: bool = False
    """The only marks entered are for an earlier version of the answer."""
    disagreement: tuple[tuple[str, Points], ...] = ()


@dataclass(frozen=True)
class StudentGrade:
    entry: Entry
    result: Result
    scores: dict[str, Score]
    overrides: dict[str, Override]
    lateness: Lateness
    possible: float
    total: float | None
    """None for a student who is missing or needs review, who must never look like a zero."""
    late_penalty: float = 0
    awaiting: tuple[str, ...] = ()
    """The unmarked answers and held exercises, which are not in the total."""
    reason: str = ""
    """Why there is no total."""
    lowered: tuple[tuple[str, float, float], ...] = ()
    """Each override that gives less than the work earns, as (exercise, given, earned)."""
    clash: IdClash | None = None

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        """The autograder's, with the personal exercises held if the student's id clashes."""
        return _with_holds(self.result, self.clash)

    @property
    def student(self) -> str:
        return self.entry.student

    @property
    def name(self) -> str:
        return self.entry.name or self.entry.student

    @property
    def status(self) -> Outcome:
        if self.total is not None:
            return Outcome.GRADED
        return Outcome.MISSING if self.result.status == Outcome.MISSING else Outcome.NEEDS_REVIEW

    @property
    def percent(self) -> float | None:
        return None if self.total is None else round(100 * self.total / self.possible, 2)

    @property
    def possible_so_far(self) -> float:
        return round(self.possible - sum(self.scores[name].possible for name in self.awaiting), 2)

    @cached_property
    def percent_so_far(self) -> float | None:
        """Of what has been marked, so that an unmarked answer is not a zero."""
        possible = self.possible_so_far
        return None if self.total is None or not possible else 100 * (self.total / possible)


def grade_of(
    entry: Entry,
    result: Result,
    key: Key,
    policy: Policy,
    marks: Mapping[Answer, Mark],
    overrides: Mapping[str, Override],
    lateness: Lateness,
    clash: IdClash | None = None,
) -> StudentGrade:
    """`marks` and `overrides` are this student's."""
    overrides = {name: o for name, o in overrides.items() if name in policy.points or name == TOTAL}
    scores, lowered, verdicts = {}, [], _with_holds(result, clash)
    for task in key.tasks:
        possible = policy.points[task.name]
        scores[task.name] = earned = (
            _marked(task, result, possible, marks)
            if isinstance(task, WrittenKey)
            else _autograded(verdicts.get(task.name), possible)
        )
        if override := overrides.get(task.name):
            points = _rescaled(override.score, override.out_of, earned.possible)
            scores[task.name] = Score(points, earned.possible, earned.comment)
            lowered.append((task.name, points, earned.points or 0))
    awaiting = tuple(name for name, s in scores.items() if s.points is None and s.possible)
    subtotal = round(sum(score.points or 0.0 for score in scores.values()), 2)
    penalty = min(_rescaled(lateness.percent_off or 0, 100, policy.possible), subtotal)
    total, reason = round(subtotal - penalty, 2), ""

    if final := overrides.get(TOTAL):
        points = _rescaled(final.score, final.out_of, policy.possible)
        lowered.append((TOTAL, points, total))
        total, penalty, awaiting = points, 0, ()
    elif awaiting and result.status != Outcome.GRADED:
        reason, penalty, awaiting = result.reason or "It was not graded.", 0, ()
    elif lateness.percent_off is None:
        reason = UNKNOWN_LATENESS
    return StudentGrade(
        entry,
        result,
        scores,
        overrides,
        lateness,
        policy.possible,
        total=None if reason else total,
        late_penalty=penalty,
        awaiting=awaiting,
        reason=reason,
        lowered=tuple((name, given, earns) for name, given, earns in lowered if given < earns),
        clash=clash,
    )


def fractions(grades: Iterable[StudentGrade], provisional: bool) -> dict[str, float]:
    """The share of the points that each has earned, for those whose totals may be uploaded."""
    return {
        grade.student: grade.total / grade.possible
        for grade in grades
        if grade.total is not None and (provisional or not grade.awaiting)
    }


def written_answers(key: Key, results: Iterable[Result]) -> dict[Answer, str]:
    """What there is to mark, question by question."""
    results = sorted(results, key=lambda result: result.student)
    return {
        Answer(result.student, question.name, version_of(text)): text
        for question in key.written
        for result in results
        if (text := result.written.get(question.name, "").strip())
    }


def _with_holds(result: Result, clash: IdClash | None) -> dict[str, Verdict]:
    if not clash:
        return result.exercises
    return result.exercises | {
        name: Verdict(Status.NEEDS_REVIEW, 0, verdict.possible, f"{name}: held\n  {clash.cause}")
        for name, verdict in result.exercises.items()
        if name in clash.exercises
    }


def _autograded(verdict: Verdict | None, possible: float) -> Score:
    if not verdict or verdict.status is Status.NEEDS_REVIEW:
        return Score(None, possible)
    return Score(_rescaled(verdict.score, verdict.possible, possible), possible)


def _marked(
    task: WrittenKey, result: Result, possible: float, marks: Mapping[Answer, Mark]
) -> Score:
    if task.name not in result.written:
        return Score(None, possible)
    if not (text := result.written[task.name].strip()):
        return Score(0.0, possible)
    mark = marks.get(Answer(result.student, task.name, version_of(text)), Mark())
    if points := mark.points:
        return Score(_rescaled(*points, possible), possible, mark.comment)
    if mark.disagreement:
        return Score(None, possible, disagreement=tuple(mark.disagreement))
    outdated = any(answer.question == task.name and old.points for answer, old in marks.items())
    return Score(None, possible, mark.comment, outdated)


def _rescaled(score: float, out_of: float, possible: float) -> float:
    return round(score / out_of * possible, 2) if out_of else 0.0
