"""What an answer gave on each case, set beside what was expected."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from classcheck.judge.compare import complaint
from classcheck.judge.values import ANY_OTHER_KEY, Opaque, Raised, Value, flat
from classcheck.key import ExerciseKey, GroupKey
from classcheck.run.calling import Reply

FEWEST_THROUGH_NOISE = 3  # different wrong answers that must agree


@dataclass
class Trial:
    """One case."""

    group: GroupKey
    position: tuple[int, int]
    """The group's number, and the case's number within it."""
    inputs: list[Any]
    got: Value
    expected: Value
    complaint: str | None

    @property
    def failed(self) -> bool:
        return self.complaint is not None

    @property
    def lacks_a_guard(self) -> bool:
        return self.failed and is_unguarded(self.got)

    @property
    def size(self) -> int:
        return self.group.sizes[self.position[1]]


class Attempt:
    """The replies may cover only the public groups, or all of them and then the spare one."""

    def __init__(self, exercise: ExerciseKey, replies: list[Reply]) -> None:
        self.exercise = exercise
        self.groups = list(zip(exercise.groups, replies, strict=False))
        self._further = replies[len(exercise.groups) :]

    @cached_property
    def is_exact(self) -> bool:
        """The usual case, which needs no closer look."""
        return all(
            reply.outputs == group.expected and reply.changed < 0 and not reply.borrowed
            for group, reply in self.groups
        )

    @cached_property
    def trials(self) -> list[Trial]:
        return [t for number, pair in enumerate(self.groups) for t in self._trials(number, *pair)]

    @cached_property
    def ordinary(self) -> list[Trial]:
        return [trial for trial in self.trials if not trial.group.edge]

    @cached_property
    def failures(self) -> list[Trial]:
        return [trial for trial in self.trials if trial.failed]

    @cached_property
    def clean(self) -> tuple[list[Trial], list[Trial]]:
        """The ordinary cases on which no missing guard shows, and the failures among them."""
        trials = [trial for trial in self.ordinary if not trial.lacks_a_guard]
        wrong = [trial for trial in trials if trial.failed]
        is_most = 2 * len(trials) > len(self.ordinary)
        is_enough = len(trials) == len(self.ordinary) or len(wrong) >= FEWEST_THROUGH_NOISE
        return (trials, wrong) if is_most and is_enough else ([], [])

    @cached_property
    def spare(self) -> list[Trial]:
        """Cases that earn nothing, and are tried only to explain a failure."""
        pairs = zip(filter(None, [self.exercise.spare]), self._further, strict=False)
        return [trial for pair in pairs for trial in self._trials(len(self.groups), *pair)]

    def credits(self, excused: Sequence[Trial] = ()) -> list[float]:
        """For each group, 1 if it passed, or else the least that a judge gave for a case in it."""
        credits = [0.0 if reply.stopped else 1.0 for _, reply in self.groups]
        positions = {trial.position for trial in excused}
        for trial in (trial for trial in self.failures if trial.position not in positions):
            number = trial.position[0]
            credits[number] = min(credits[number], getattr(trial.complaint, "credit", 0))
        return credits

    def _trials(self, number: int, group: GroupKey, reply: Reply) -> Iterator[Trial]:
        cases = zip(group.inputs, reply.outputs, group.expected, strict=False)
        for index, (inputs, got, expected) in enumerate(cases):
            if type(got) is dict and type(expected) is dict and ANY_OTHER_KEY in got:
                got = dict.fromkeys(expected, 0) | got
                del got[ANY_OTHER_KEY]
            said = None if got == expected else complaint(self.exercise, got, expected, inputs)
            if said is not None and len(repr(got)) > 20 * (1000 + len(repr(expected))):
                got = Opaque("far more values than are due")  # too many to search for a pattern
            yield Trial(group, (number, index), inputs, got, expected, said)


def is_unguarded(got: Value) -> bool:
    """True of an error, NaN or infinity, anywhere in an answer."""
    return any(
        not math.isfinite(x) if type(x) is float else type(x) in (Raised, Opaque) for x in flat(got)
    )
