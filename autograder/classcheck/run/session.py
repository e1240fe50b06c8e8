"""Runs one reading of a program in a child, and starts another whenever one hangs or dies."""

import pickle
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from classcheck.judge.values import Raised, Value
from classcheck.key import ExerciseKey, GroupKey
from classcheck.load.cells import Unreadable
from classcheck.load.program import Program
from classcheck.load.readings import Reading
from classcheck.load.statements import ANY_NAME, Statement
from classcheck.run.calling import Reply
from classcheck.run.link import Link, Runner, Stop, Stopped
from classcheck.run.replies import is_value, parse, require

STATEMENT_LIMIT = 2.5  # times the longest limit of any exercise
MOST_STOPS = 3  # of one exercise
MOST_LOST_STATEMENTS = 20
LOADING_LIMIT = 60  # times the statement limit
PATIENCE_SECONDS = 60  # for imports and figures


class Session:
    def __init__(
        self,
        program: Program,
        reading: Reading,
        runner: Runner,
        stand_ins: Mapping[str, object] | None = None,
    ) -> None:
        self.program, self.reading, self._runner = program, reading, runner
        self.faults: dict[Statement, Raised | Stop] = {}
        """The top-level statements that did not run to their end."""
        self.values: dict[Statement, dict[str, Value]] = {}
        """What each statement left in the questions' variables."""
        self.replies: dict[str, list[Reply]] = defaultdict(list)
        self.slowest: dict[str, float] = defaultdict(float)
        """Each exercise's longest time for a group, by the wall clock."""
        self._stand_ins = stand_ins or {}
        self._seconds = STATEMENT_LIMIT * max((e.seconds for e in program.key.exercises), default=2)
        self._loading_left = LOADING_LIMIT * self._seconds
        self._link: Link | None = None
        self._unanswered = 0
        self._waited = 0.0

    @property
    def lost(self) -> dict[Statement, Stop]:
        """The statements that hang or crash, and so are not run again."""
        return {s: fault for s, fault in self.faults.items() if isinstance(fault, Stop)}

    def fork(self, reading: Reading, stand_ins: Mapping[str, object] | None = None) -> "Session":
        """A session for other statements of the same program."""
        other = Session(self.program, reading, self._runner, stand_ins)
        other.faults |= self.lost
        return other

    def load(self) -> None:
        while not self._link:
            if len(lost := self.lost) > MOST_LOST_STATEMENTS:
                raise Unreadable("Too many of its top-level statements hang or crash.")
            statements = [s for s in self.reading if s.code and s not in lost]
            self._link = self._runner(self.program.files, self.program.packages(self.reading))
            self._send("begin", self._stand_ins, 1)
            self._run(statements, is_first=True)
            if self._link and (early := self._too_early(statements)):
                self._run(early)

    def call(self, exercises: Sequence[ExerciseKey], public: bool) -> None:
        """Bring `replies` up to the public groups, or to all."""
        groups = [
            (exercise, group)
            for exercise in exercises
            for group in exercise.groups[len(self.replies[exercise.name]) :]
            if group.public or not public
        ]
        self._call(groups)

    def call_spare(self, exercise: ExerciseKey) -> None:
        if exercise.spare and len(self.replies[exercise.name]) == len(exercise.groups):
            self._call([(exercise, exercise.spare)])

    def _call(self, groups: list[tuple[ExerciseKey, GroupKey]]) -> None:
        while groups:
            self.load()
            skips = [self._is_hopeless(exercise) for exercise, _ in groups]
            requests = [
                self._request(exercise, group)
                for (exercise, group), skip in zip(groups, skips, strict=True)
                if not skip
            ]
            self._send("call", requests, len(requests))
            for skip in skips:
                exercise, group = groups.pop(0)
                reply = Reply(stopped=Stop.SKIPPED) if skip else self._reply(exercise, group)
                self.replies[exercise.name].append(reply)
                if not self._link:
                    break

    def close(self) -> None:
        if self._link:
            self._link.close(idle=not self._unanswered)
            self._link, self._unanswered = None, 0

    def _is_hopeless(self, exercise: ExerciseKey) -> bool:
        # An answer that hangs at once costs one time limit. One that hangs now and then, a few.
        stops = [bool(reply.stopped) for reply in self.replies[exercise.name]]
        return bool(stops) and (all(stops) or sum(stops) >= MOST_STOPS)

    def _request(self, exercise: ExerciseKey, group: GroupKey) -> tuple[object, ...]:
        # A plot goes on the feedback page, so not from a handout, nor beside a solution.
        is_shown = group is exercise.groups[0] and bool(exercise.reference) and not self._stand_ins
        asked = exercise.name, exercise.probe, exercise.allowed, group.form, group.pickled_inputs
        return *asked, is_shown and group.form == "drawing"

    def _reply(self, exercise: ExerciseKey, group: GroupKey) -> Reply:
        try:
            reply: Reply = self._expect("called", exercise.seconds)
            require(type(reply) is Reply and is_value(reply.outputs))
            if reply.stopped == Stop.ABSENT:
                return Reply(stopped=Stop.ABSENT)
            require(not reply.stopped and len(reply.outputs) == len(group.inputs) > reply.changed)
        except Stopped as stop:
            self._abandon()
            return Reply(stopped=stop.why)
        self.slowest[exercise.name] = max(self.slowest[exercise.name], self._waited)
        return reply

    def _too_early(self, statements: list[Statement]) -> list[Statement]:
        """Those that lacked a name from further down, since cells can be run in any order."""
        early: list[Statement] = []
        below: set[str] = set()
        for statement in reversed(statements):
            fault = self.faults.get(statement)
            lacked_a_name = isinstance(fault, Raised) and "NameError" in fault.kinds
            if lacked_a_name and below.isdisjoint(statement.binds) and below:
                early.insert(0, statement)
            else:
                below |= statement.binds
        return [statement for statement in early if statement.binds or statement.changes]

    def _run(self, statements: list[Statement], is_first: bool = False) -> None:
        questions = self.program.key.questions
        wanted = [
            [name for name in questions if name in s.binds or ANY_NAME in s.binds]
            for s in statements
        ]
        self._send("run", [*zip((s.code for s in statements), wanted, strict=True)], len(wanted))
        statement = None
        try:
            if is_first:
                self._expect("ready", PATIENCE_SECONDS)
            for statement, names in zip(statements, wanted, strict=True):
                self._note(statement, names, self._expect("ran", self._seconds))
        except Stopped as stop:
            self._abandon()
            if statement is None:
                raise Unreadable(f"The process that runs it {stop.why}.") from None
            self.faults[statement] = stop.why

    def _note(self, statement: Statement, names: list[str], report: Any) -> None:
        require(type(report) is list and len(report) == 2 and is_value(report))
        raised, values = report
        require(type(values) is list and len(values) == len(names))
        if raised is None:
            self.faults.pop(statement, None)
            self.values[statement] = dict(zip(names, values, strict=True))
        else:
            require(type(raised) is Raised)
            self.faults[statement] = raised
        self._loading_left -= self._waited
        if self._loading_left < 0:
            raise Unreadable("Its top-level code takes many minutes to run.")

    def _send(self, method: str, subjects: object, answers: int) -> None:
        assert self._link
        self._unanswered += answers
        self._link.send(pickle.dumps((method, subjects)))

    def _abandon(self) -> None:
        self._unanswered = 1
        self.close()

    def _expect(self, wanted: str, seconds: float) -> Any:
        assert self._link
        # Each import or new figure restarts the clock: a slow library is not a slow answer.
        patience, event = time.monotonic() + PATIENCE_SECONDS, "waiting"
        while event == "waiting":
            if (began := time.monotonic()) > patience:
                raise Stopped(Stop.TIME)
            event, detail = parse(self._link.receive(seconds))
        if event == "memory":
            raise Stopped(Stop.MEMORY)
        require(event == wanted)
        self._waited, self._unanswered = time.monotonic() - began, self._unanswered - 1
        return detail
