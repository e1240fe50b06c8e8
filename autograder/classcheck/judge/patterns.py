"""Ways in which wrong answers relate to the right ones, in any exercise."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations
from typing import Any

from classcheck.judge.attempt import Trial
from classcheck.judge.compare import Tolerance, is_number, same
from classcheck.judge.values import Table, Value, flat
from classcheck.judge.wording import show

Change = Callable[[Value], Value]
WRONG_SHAPE = "The values are right, but the shape is not. Compare the brackets."
ROUNDED = "The answer is rounded too far. Round only where you are asked to, and no further."


@dataclass
class Pattern:
    id: str
    advice: str
    change: Change
    """Makes the student's answer out of the right one."""

    def fits(self, got: Value, right: Value, tolerance: Tolerance) -> bool:
        try:
            return same(got, self.change(right), tolerance)
        except (TypeError, ValueError, ArithmeticError, LookupError, AttributeError):
            return False


def each(change: Callable[[Any], Any]) -> Change:
    def apply(value: Value) -> Value:
        if type(value) is list:
            return [apply(part) for part in value]
        if type(value) is dict:
            return {name: apply(part) for name, part in value.items()}
        if type(value) is Table:
            return replace(value, rows=apply(value.rows))
        return change(value) if is_number(value) and value == value else value

    return apply


def presentations(got: Value) -> Iterator[Pattern]:
    """How a right answer may be dressed up. `got` is one such answer, to rule most of them out."""
    floats = [x for x in flat(got)[:50] if type(x) is float and math.isfinite(x)]
    places = [n for n in range(2, 9) if all(round(x, n) == x for x in floats)]
    percentage = "This is a percentage. Return a fraction of 1."
    yield Pattern("percent", percentage, each(lambda x: 100.0 * x))
    for n in places:
        yield Pattern("rounded", ROUNDED, _rounding(n, 1))
    for n in [1, *places]:
        yield Pattern("percent", f"{percentage} Do not round it.", _rounding(n, 100))
    if type(got) in (list, Table):
        for wrap in (lambda x: [x], lambda x: [[x]], lambda xs: [[x] for x in xs]):
            yield Pattern("wrong_shape", WRONG_SHAPE, wrap)


def slips(trial: Trial) -> Iterator[Pattern]:
    """`trial` is a failure, from which any constant is guessed."""
    got, right = trial.got, trial.expected
    yield from SLIPS
    for a, b in combinations(right if type(right) is dict and len(right) < 9 else (), 2):
        advice = f"The values for {a!r} and {b!r} are exchanged."
        yield Pattern("keys_exchanged", advice, lambda d, a=a, b=b: d | {a: d[b], b: d[a]})  # type: ignore[misc]
    for end, shorter in SHORTER:
        yield Pattern(f"{end}_missing", f"The values are right, but the {end} is missing.", shorter)
    pairs = zip(flat(got), flat(right), strict=False)
    numbers = ((a, b) for a, b in pairs if is_number(a) and is_number(b) and a and b and a != b)
    for a, b in [next(numbers, (math.nan, 1))]:
        advice = f"It is always {show(a / b, 4)} times the right answer."
        if abs(a / b - 1) < 0.005:
            advice = "It is always out by the same tiny factor. Look for a rounded constant."
        advice = FACTORS.get(round(a / b, 4), advice)
        yield Pattern("scaled", advice, each(lambda x, by=a / b: float(x * by)))  # type: ignore[misc]
        advice = f"It is always {show(abs(a - b), 4)} too {'large' if a > b else 'small'}."
        yield Pattern("shifted", advice, each(lambda x, by=a - b: float(x + by)))  # type: ignore[misc]


def resemblance(
    trials: list[Trial], wrong: list[Trial], tolerance: Tolerance
) -> tuple[str, str] | None:
    """An id and advice, where the answers are not a function of the right ones alone."""

    def always(holds: Callable[[Value, Value], Any]) -> bool:
        try:
            return all(holds(trial.got, trial.expected) for trial in wrong)
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError):
            return False

    if always(lambda got, right: type(got) is list and same(flat(got), flat(right), tolerance)):
        return "wrong_shape", WRONG_SHAPE
    if always(lambda got, right: is_number(right) and type(got) is str):
        return "as_text", "This is text. Return the number itself."
    if len(wrong) < 3:
        return None
    if all(trial.got == trials[0].got for trial in trials):
        return "constant", (
            "It gives the same answer whatever it is passed. "
            "Either it reads a variable from outside in place of an argument, or its terms cancel."
        )
    if always(
        lambda got, right: (
            len(right) > 2 and type(got) is list and same(sorted(got), sorted(right), tolerance)
        )
    ):
        return "wrong_order", "The values are right, but their order is not."
    for name, shorter in SHORTER:
        if always(partial(_is_right_without, shorter, tolerance)):
            return f"extra_{name}", f"The values are right, but there is one too many: the {name}."
    for name, advice, factor in BY_LENGTH:
        if all(_is_scaled_by_length(trial, factor, tolerance) for trial in wrong):
            return name, advice
    return None


def remark(trials: list[Trial], shown: Trial, tolerance: Tolerance) -> str:
    """Something true of every failure, which narrows the search but names no mistake."""
    wrong = [trial for trial in trials if trial.failed]
    got, right = shown.got, shown.expected
    if all(_size(trial.got) != _size(trial.expected) for trial in [shown, *wrong]):
        return f"It gives {_size(got)}, but should give {_size(right)}."
    if type(right) in (dict, list) and len(right) < 9:
        places = list(right) if type(right) is dict else list(range(len(right)))
        try:
            is_fixed = all(len(t.expected) == len(t.got) == len(places) for t in trials)
            sound = [
                p for p in places if all(same(t.got[p], t.expected[p], tolerance) for t in trials)
            ]
        except (TypeError, LookupError):
            return ""
        if is_fixed and 0 < len(sound) < len(places) and len(wrong) > 2:
            names = [
                repr(p) if type(p) is str else f"item {p + 1}" for p in places if p not in sound
            ]
            return f"The rest is right every time, so look at {', '.join(names)}."
    if len(wrong) > 2 and all(same(t.got, t.expected, (0.02, 1e-4)) for t in wrong):
        return "It is always close. Look for rounding, a small constant added, or n for n - 1."
    return ""


def _is_right_without(shorter: Change, tolerance: Tolerance, got: Value, right: Value) -> bool:
    return same(shorter(got), right, tolerance)


def _size(value: Value) -> str:
    if type(value) is not list:
        return "a number" if is_number(value) else f"a {type(value).__name__}"
    widths = {len(row) if type(row) is list else -1 for row in value}
    return (
        f"{len(value)} by {max(widths)} values"
        if len(widths) == 1 and max(widths) >= 0
        else f"a list of {len(value)}"
    )


def _rounding(places: int, factor: int) -> Change:
    return each(lambda x: round(float(factor * x), places))


def _is_scaled_by_length(
    trial: Trial, factor: Callable[[int], float], tolerance: Tolerance
) -> bool:
    first: list[Value] = next(
        (x["array"] for x in trial.inputs if type(x) is dict and "array" in x), []
    )
    return len(first) > 1 and Pattern("", "", each(lambda x: x * factor(len(first)))).fits(
        trial.got, trial.expected, tolerance
    )


SHORTER: list[tuple[str, Change]] = [
    ("first", lambda xs: xs[1:]),
    ("last", lambda xs: xs[:-1]),
    ("first", lambda rows: [row[1:] for row in rows]),
    ("last", lambda rows: [row[:-1] for row in rows]),
]
FACTORS = {
    0.4343: "This is a logarithm to base 10. Use the natural one.",
    1.4427: "This is a logarithm to base 2. Use the natural one.",
}
BY_LENGTH: list[tuple[str, str, Callable[[int], float]]] = [
    ("sum_for_mean", "It is too large by the number of rows: a sum where a mean is due.", float),
    (
        "mean_for_sum",
        "It is too small by the number of rows: a mean where a sum is due.",
        lambda n: 1 / n,
    ),
    ("n_minus_one", "It divides by n - 1, where it should divide by n.", lambda n: n / (n - 1)),
    ("n_for_n_minus_one", "It divides by n, where it should divide by n - 1.", lambda n: 1 - 1 / n),
]
SLIPS = [
    Pattern(
        "returned_nothing",
        "It returns nothing. Printing a value does not hand it back: use `return`.",
        lambda _: None,
    ),
    Pattern("complement", "This is 1 minus the answer.", each(lambda x: 1.0 - x)),
    Pattern(
        "reciprocal",
        "This is 1 divided by the answer: the ratio is upside down.",
        each(lambda x: 1 / x if x else math.inf),
    ),
    Pattern("negated", "The size is right, but the sign is reversed.", each(lambda x: -x)),
    Pattern(
        "transposed",
        "The rows and columns are exchanged. Check which is which in the docstring.",
        lambda rows: [list(column) for column in zip(*rows, strict=True)],
    ),
    Pattern("reversed", "The values are right, but back to front.", lambda xs: [*reversed(xs)]),
    Pattern(
        "reversed",
        "The values are right, but each list is back to front.",
        lambda xs: [[*reversed(x)] for x in xs],
    ),
    Pattern("squared", "This is the square of the answer.", each(lambda x: float(x * x))),
    Pattern("square_root", "This is the square root of the answer.", each(math.sqrt)),
    Pattern("logarithm", "This is the logarithm of the answer.", each(math.log)),
    Pattern("exponential", "This is e to the power of the answer.", each(math.exp)),
    Pattern("sign_lost", "The size is right, but a negative answer comes out positive.", each(abs)),
    Pattern(
        "truncated",
        "The fraction is cut off. Look for `//`, `int`, or an array of integers.",
        each(int),
    ),
    *(Pattern("rounded", ROUNDED, _rounding(n, 1)) for n in (0, 1)),
]
