"""The lines that show a failure: the clearest case, what came back, and what that means."""

import re
from collections.abc import Callable
from contextlib import suppress

from classcheck.judge.arguments import unpack
from classcheck.judge.attempt import Attempt, Trial
from classcheck.judge.compare import difference
from classcheck.judge.errors import meaning
from classcheck.judge.values import Raised, Table, plain
from classcheck.judge.wording import (
    LONGEST_CALL,
    contrast,
    grid,
    shorten,
    show,
    show_call,
    show_error,
)
from classcheck.key import ExerciseKey, GroupKey

Locate = Callable[[Raised], str]
"""Says where in the student's code an exception came from."""
BY_HAND = LONGEST_CALL / 2  # about how long a case may be to write down, and still be worked


def clearest(trials: list[Trial]) -> Trial:
    """A short worked example, ordinary before edge; or else the smallest case."""
    ordinary = [trial for trial in trials if not trial.group.edge] or trials
    worked = (t for t in [*ordinary, *trials] if t.group.public and t.size < BY_HAND)
    return next(worked, min(ordinary, key=lambda trial: trial.size))


def lines(attempt: Attempt, trial: Trial, locate: Locate) -> list[str]:
    exercise, got = attempt.exercise, trial.got
    if type(got) is Raised:
        details = [f"raised {show_error(got)}", locate(got)]
        if got.kinds[0] == "NotImplementedError":
            details.append(f"`{shorten(got.function, 60)}` still reaches its `raise` line.")
        if trial.group.edge:
            details.append(f"expected {show(trial.expected)}")
        details += (meaning(got) or ())[1:]
    elif trial.complaint:
        details = [f"returned {show(got)}", trial.complaint]
    else:
        details = [
            *contrast(got, trial.expected),
            difference(got, trial.expected, exercise.tolerance),
        ]
    if exercise.variants:
        details = [re.sub(r"^returned", "it is", detail) for detail in details]
    if len(trial.group.inputs) == 1 and trial.position[0] < len(attempt.groups):
        printed = attempt.groups[trial.position[0]][1].printed.strip()
        if printed:
            details.append(f"printed {shorten(' | '.join(printed.splitlines()))}")
    return [*call(exercise, trial.group, trial.position[1]), *details]


def besides(attempt: Attempt, explained: list[Trial]) -> str:
    """A failure that the named mistake does not account for, so that nobody is misled."""
    known = {id(trial) for trial in explained}
    rest = [trial for trial in attempt.failures if id(trial) not in known]
    if not rest or attempt.exercise.variants:
        return ""
    trial = clearest([t for t in rest if type(t.got) is Raised] or rest)
    got = trial.got
    what = f"raised {show_error(got)}" if type(got) is Raised else f"returned {show(got)}"
    example = call(attempt.exercise, trial.group, trial.position[1])[0]
    due = "" if trial.complaint else f", expected {show(trial.expected)}"
    return f"It also fails{on(trial.group)}: {shorten(example)} {what}{due}"


def on(group: GroupKey) -> str:
    kind = "" if group.public else "the hidden cases "
    return f' on {kind}"{group.name}"' if group.name else ""


def call(exercise: ExerciseKey, group: GroupKey, index: int) -> list[str]:
    """The call, then any DataFrames that it is given."""
    name, inputs = exercise.name, group.inputs[index]
    if exercise.variants:
        return []
    frames = {n: x for n, x in enumerate(inputs) if type(x) is dict and "columns" in x}
    short = [{"source": f"table{n + 1}"} if n in frames else x for n, x in enumerate(inputs)]
    lead = "given " if exercise.probe else name
    text = shorten(show_call(lead, short), 3 * LONGEST_CALL)
    if group.public and (frames or len(text) > LONGEST_CALL):
        earlier = exercise.groups[: exercise.groups.index(group)]
        number = sum(len(other.inputs) for other in earlier) + index + 1
        text = f'{lead}(*check.example("{name}", {number}))'
    found = [text, f"the test runs {exercise.probe_text}" if exercise.probe_text else ""]
    for number, packed in frames.items():
        with suppress(ImportError):
            if type(table := plain(unpack(packed), "table")) is Table:
                found += [f"where argument {number + 1} is", *grid(table)]
    return found
