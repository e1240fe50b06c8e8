"""One exercise's verdict, under as many readings of the file as it takes to pass."""

import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

from classcheck.judge import faults, obstacles
from classcheck.judge.own_tests import judge_test
from classcheck.judge.values import Opaque, parts
from classcheck.judge.variables import judge_variable, your_numbers
from classcheck.judge.verdicts import held, judge_exercise
from classcheck.judge.wording import shorten
from classcheck.key import ExerciseKey
from classcheck.load.readings import Reading, needed_for, readings
from classcheck.load.statements import ANY_NAME, Kind
from classcheck.result import Status, Verdict
from classcheck.run.link import Stop
from classcheck.run.session import Session

# Of two readings with one score, the later in this list says more about the student's work.
TELLING = [Status.NOT_STARTED, Status.NOT_ALLOWED, Status.ERROR, Status.TIMEOUT, Status.WRONG]
FAILING = (Status.WRONG, Status.ERROR)


class Answer:
    def __init__(self, exercise: ExerciseKey, first: Session, student_id: str, typed: list[str]):
        """`typed` is what the student added under it, if it is a question with a variable."""
        self.exercise, self._first = exercise, first
        self._student_id, self._typed = student_id, typed
        self.session = first
        """The one that gave the best verdict."""
        self._others: dict[Reading, Session] = {}

    def best(self, public: bool) -> Verdict:
        exercise = self.exercise
        self.session, best = self._first, self.judge(self._first, public)
        for reading in self._other_readings(best):
            self._first.close()  # a runner has one child at a time
            with closing(self._others.setdefault(reading, self._first.fork(reading))) as session:
                session.call([exercise], public)
            if _rank(found := self.judge(session, public)) > _rank(best):
                self.session, best = session, self._with_what_was_left_out(found, reading, public)
            if best.status is Status.PASSED:
                break
        if not public and self.session is self._first and self._is_unexplained(best):
            self._first.call_spare(exercise)
            best = self.judge(self._first)
        if exercise.is_personal and best.status is not Status.NEEDS_REVIEW:
            best.message += f"\n  {your_numbers(exercise, self._student_id)}"
        best.image = self.session.replies[exercise.name][0].image
        return best

    def judge(self, session: Session, public: bool = False) -> Verdict:
        exercise, name, program = self.exercise, self.exercise.name, session.program
        shown = sum(group.public for group in exercise.groups)
        replies = session.replies[name][: shown if public else None]
        locate = partial(faults.locate, program)
        ran = (
            s
            for s in session.values
            if ANY_NAME in s.binds or (name in s.binds and s in program.own)
        )
        if not any(ran) or replies[0].stopped == Stop.ABSENT:
            found, replies = faults.absence(session, exercise), []
        elif exercise.variants:
            found = judge_variable(exercise, replies[0], self._student_id, public)
        elif exercise.tests:
            found, replies = judge_test(exercise, replies, locate), replies[:shown]
        else:
            found = judge_exercise(exercise, replies, locate)
        if found.status is Status.PASSED:
            return found
        needed = needed_for([name], session.reading)
        cause = obstacles.obstacle(
            session, needed, name, replies[: len(exercise.groups)], found.status
        )
        if cause := cause or self._doubt(is_absent=not replies):
            return replace(held(exercise, *cause), score=found.score)
        notes = (faults.why_skipped(session, statement) for statement in needed if replies)
        if note := next(filter(None, notes), ""):
            found.message += f"\n  It may need this line, which was skipped: {note}"
        return found

    def _is_unexplained(self, found: Verdict) -> bool:
        replies = self._first.replies[self.exercise.name]
        is_vague = (found.mistake or "edge_case").startswith(("edge_case", "fails_when_"))
        ran_through = not any(reply.stopped for reply in replies)
        return bool(self.exercise.spare) and is_vague and ran_through and found.status in FAILING

    def _doubt(self, is_absent: bool) -> list[str]:
        if is_absent:
            lines = [line.strip() for line in self._typed if re.search(r"\d", line)]
            way_out = f"Give it in a code cell, as {self.exercise.name} = ..."
            return [f"This may be the answer: {shorten(lines[-1])}", way_out] if lines else []
        expected = (group.expected for group in self.exercise.groups)
        if self._first.program.key.format == 1 and Opaque in map(type, parts(list(expected))):
            return ["This release's tests did not keep its expected values. Release it again."]
        return []

    def _other_readings(self, found: Verdict) -> Iterator[Reading]:
        if found.status is Status.PASSED:
            return
        name, program, ran = self.exercise.name, self._first.program, self._first.reading
        needed, *others = dict.fromkeys(readings(name, program.binding(name), ran))
        # Code that it does not need can still break it, by changing a library's settings.
        extras = (s for s in ran if s.changes and s.kind is Kind.OTHER and s not in needed)
        if found.status is Status.ERROR and any(s in program.own for s in extras):
            yield needed
        yield from others

    def _with_what_was_left_out(self, found: Verdict, reading: Reading, public: bool) -> Verdict:
        name, program = self.exercise.name, self._first.program
        needed = needed_for([name], self._first.reading)
        left_out = [s for s in needed if s not in reading and s.kind is not Kind.STUB]
        again = [s for s in left_out if name in s.binds and s in program.own]
        if again and self.exercise.variants and found.score and not public:
            # Otherwise a list of guesses would earn the points.
            return held(self.exercise, f"It was right, until {faults.quote(again[-1])}")
        if left_out:
            found.message += f"\n  This is without {faults.quote(left_out[-1])}  (it reuses a name)"
        return found


def _rank(found: Verdict) -> tuple[bool, bool, float, int]:
    telling = TELLING.index(found.status) if found.status in TELLING else 0
    return found.status is Status.PASSED, found.status is Status.NEEDS_REVIEW, found.score, telling
