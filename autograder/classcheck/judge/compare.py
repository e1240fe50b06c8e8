"""Whether an answer is right, allowing for floating-point noise and for nothing else."""

from collections.abc import Callable, Sequence
from functools import cache
from math import isclose, isnan
from typing import Any

from classcheck.judge.arguments import unpack
from classcheck.judge.drawings import drawing_difference
from classcheck.judge.tables import Mismatch, aligned, by_label
from classcheck.judge.values import Drawing, Members, Opaque, Raised, Table, Value, members
from classcheck.judge.wording import show
from classcheck.key import ExerciseKey

Tolerance = Sequence[float]


class Complaint(str):
    """What a judge returns to give part of the credit, or to name a mistake."""

    credit: float
    mistake: str | None

    def __new__(cls, text: str, credit: float = 0, mistake: str | None = None) -> "Complaint":
        complaint = super().__new__(cls, text)
        complaint.credit, complaint.mistake = min(max(credit, 0), 1), mistake
        return complaint


def is_number(value: Value) -> bool:
    return type(value) in (float, int, bool)


def same(got: Value, expected: Value, tolerance: Tolerance) -> bool:
    if type(expected) is float and is_number(got):
        close = isclose(got, expected, rel_tol=tolerance[0], abs_tol=tolerance[1])
        return close or (isnan(got) and isnan(expected))
    if is_number(expected) and is_number(got):
        # A count or a label: 1000001 is not 1000000, whatever the relative tolerance.
        return bool(abs(got - expected) <= tolerance[1])
    if type(expected) is list:
        got = got.rows if type(got) is Table else got
        if type(got) is not list or len(got) != len(expected):
            return False
        pairs = zip(got, expected, strict=True)
        return got == expected or all(same(*pair, tolerance) for pair in pairs)
    if type(expected) is dict:
        if type(got) is not dict or got.keys() != expected.keys():
            got, expected = by_label(got), by_label(expected)
            if type(got) is not dict or got.keys() != expected.keys():
                return False
        return all(same(got[name], expected[name], tolerance) for name in expected)
    if type(expected) is Members:
        got = members(got) if type(got) is list else got
        return type(got) is Members and same(got.items, expected.items, tolerance)
    if type(expected) is Raised:
        return type(got) is Raised and expected.kinds[0] in got.kinds
    if type(expected) in (Table, Drawing):
        return not difference(got, expected, tolerance)
    return bool(got == expected)


def difference(got: Value, expected: Value, tolerance: Tolerance) -> str:
    """Where a table, a plot or a part of an answer first differs. Empty for simpler values."""
    if type(expected) is Drawing:
        return drawing_difference(got, expected)
    if type(expected) is Table:
        try:
            ways = aligned(got, expected)
        except Mismatch as mismatch:
            return str(mismatch)
        said = [_cell_difference(rows, expected, tolerance) for rows in ways]
        if (
            expected.numbered
            and all(said)
            and sorted(map(show, ways[-1])) == sorted(map(show, expected.rows))
        ):
            return "The rows are right, but their order is not."
        return said[-1] if all(said) else ""
    if type(expected) is list and type(got) is list and len(got) == len(expected):
        for number, pair in enumerate(zip(got, expected, strict=True), start=1):
            if type(pair[1]) in (Table, Drawing) and (said_of := difference(*pair, tolerance)):
                return f"In item {number}: {said_of}"
    return ""


def complaint(exercise: ExerciseKey, got: Value, expected: Value, inputs: list[Any]) -> str | None:
    """None if the answer is right. Otherwise the judge's words, or "" where there is no judge."""
    if not exercise.judge or type(got) is Raised or type(expected) is Raised:
        return None if same(got, expected, exercise.tolerance) else ""
    try:
        said: str | None = compiled(exercise.judge)(got, expected, *unpack(inputs))
    except Exception:
        return "The answer does not have the form that the docstring describes."
    return said


def alike(exercise: ExerciseKey, got: Value, other: Value, inputs: list[Any]) -> bool:
    """Whether an answer behaves as another does, be that other right or wrong."""
    if type(got) is Opaque and type(other) is Opaque:
        return got.description == other.description
    said = complaint(exercise, got, other, inputs)
    return said is None or (bool(said) and said == complaint(exercise, other, other, inputs))


@cache
def compiled(source: str) -> Callable[..., Any]:
    """The last thing that the author's source defines. Nothing of a student's comes here."""
    import numpy as np

    names: dict[str, Any] = {"np": np}
    exec("from __future__ import annotations\n" + source, names)
    function: Callable[..., Any] = names[next(reversed(names))]
    return function


def _cell_difference(rows: list[Value], expected: Table, tolerance: Tolerance) -> str:
    for label, mine, right in zip(expected.index, rows, expected.rows, strict=True):
        if not same(mine, right, tolerance):
            where = f"The entry for {label}"
            if expected.columns is not None:
                cells = zip(expected.columns, mine, right, strict=True)
                column, mine, right = next(c for c in cells if not same(c[1], c[2], tolerance))
                where = f'In row {label}, "{column}"'
            return f"{where} is {show(mine, 9)}, but should be {show(right, 9)}."
    return ""
