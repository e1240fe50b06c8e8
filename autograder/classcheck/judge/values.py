"""Answers as plain data, which is all that comes back from the process that ran them.

Nothing here imports NumPy or pandas, so the judging side starts quickly.
"""

import datetime
import math
import numbers
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence, Set, ValuesView
from dataclasses import dataclass, field
from typing import Any

Value = Any
"""None, a number, a string, a list or dict of values, or one of the records below."""

TAG = "$record"  # marks the dicts that stand for records in JSON
ANY_OTHER_KEY = "$other"  # in a Counter or the like, which gives 0 for a key that it lacks
SCALARS = {bool, int, float, str, type(None)}
MOST_ITEMS = 200_000
MOST_DEPTH = 8
MOST_CHARACTERS = 20_000
DTYPES = {"b": "true or false", "i": "integers", "u": "integers", "f": "floats"}
DTYPES |= {"M": "dates", "m": "durations"}


@dataclass
class Raised:
    kinds: list[str]
    """The exception's class, then its base classes."""
    text: str = ""
    file: str = ""
    line: int = 0
    function: str = ""


@dataclass(eq=False)
class Opaque:
    """An answer that is not data. It equals nothing."""

    description: str


@dataclass
class Typed:
    """A date, a duration, a period or an interval. Equal ones have the same text."""

    kind: str
    text: str


@dataclass
class Members:
    """A set, in sorted order."""

    items: list[Value]


@dataclass
class Table:
    """A DataFrame, or with no `columns` a Series."""

    index: list[str]
    columns: list[str] | None
    rows: list[Value]
    dtypes: list[str] = field(default_factory=list)
    """Of an expected table, empty unless they matter."""
    numbered: bool = False
    """Its row labels are only numbers, so the rows may be matched by position."""
    ordered: bool = False
    sorted_by: int = -1
    """The one column that sets the order, if there is one."""


@dataclass
class Drawing:
    """For each of a figure's axes, its labels, and its `marks`: a list of points for each thing."""

    panels: list[Value]


RECORDS = {kind.__name__: kind for kind in (Raised, Opaque, Typed, Members, Table, Drawing)}


class _TooBig(Exception):
    pass


def plain(answer: Any, form: str = "") -> Value:
    """Reduce any faithful return type to a value. `form` is `form_of` the right answers."""
    if isinstance(answer, float):
        return float(answer)
    if form == "dict" and hasattr(answer, "_asdict"):
        answer = answer._asdict()
    elif form == "dict" and hasattr(answer, "to_dict"):
        answer = answer.to_dict()
    elif form == "dict" and _is_tally(answer):
        answer = {**answer, ANY_OTHER_KEY: 0}
    elif form == "vector" and hasattr(answer, "columns") and answer.shape[1] == 1:
        answer = answer.iloc[:, 0]
    try:
        return _Reducer(keeps_labels=form == "table").reduce(answer, 0)
    except _TooBig:
        return Opaque(f"a {type(answer).__name__} that is huge or contains itself")


def form_of(answers: list[Value]) -> str:
    if Drawing in map(type, answers):
        return "drawing"
    if any(type(part) is Table for answer in answers[:3] for part in parts(answer)):
        return "table"
    if dict in map(type, answers):
        return "dict"
    lists = [answer for answer in answers if type(answer) is list]
    return "vector" if lists and not any(type(x) is list for xs in lists for x in xs) else ""


def parts(value: Value) -> Iterator[Value]:
    """The value, and each container or record in it."""
    yield value
    inner = value.values() if type(value) is dict else value if type(value) is list else ()
    for part in vars(value).values() if type(value) in (Members, Table, Drawing) else inner:
        if type(part) not in SCALARS:
            yield from parts(part)


def flat(value: Value) -> list[Value]:
    """The cells of a list, a dict or a table, however nested."""
    value = list(value.values()) if type(value) is dict else getattr(value, "rows", value)
    if type(value) is not list:
        return [value]
    if SCALARS.issuperset(map(type, value)):
        return value
    return [item for part in value for item in flat(part)]


def _is_tally(answer: object) -> bool:
    return isinstance(answer, Counter) or getattr(answer, "default_factory", None) in (int, float)


class _Reducer:
    def __init__(self, keeps_labels: bool) -> None:
        self._keeps_labels, self._room = keeps_labels, MOST_ITEMS

    def reduce(self, item: Any, depth: int) -> Value:
        self._room -= 1
        if self._room < 0 or depth > MOST_DEPTH:
            raise _TooBig
        if item is None or type(item) in (float, bool):
            return item
        if isinstance(item, float):
            return float(item)
        if isinstance(item, int):
            return int(item) if item.bit_length() < 1000 else Opaque("an enormous integer")
        if isinstance(item, str):
            self._room -= len(item) // 20
            return str.__str__(item)[:MOST_CHARACTERS]
        if hasattr(item, "shape") and hasattr(item, "size"):
            return self._array(item, depth)
        if isinstance(item, Mapping) and TAG not in item:
            found = {self._label(name): self.reduce(part, depth + 1) for name, part in item.items()}
            return found if len(found) == len(item) else Opaque("a dict whose keys look alike")
        if isinstance(item, Sequence | ValuesView) and not isinstance(item, bytes):
            return [self.reduce(part, depth + 1) for part in item]
        if isinstance(item, Set):
            return members([self.reduce(part, depth + 1) for part in item])
        if isinstance(item, numbers.Number) and not isinstance(item, complex):
            return float(item)  # type: ignore[arg-type]
        return _special(item)

    def _array(self, item: Any, depth: int) -> Value:
        if item.size > self._room:
            raise _TooBig
        if self._keeps_labels and hasattr(item, "iloc"):
            return self._table(item, depth)
        array = item.to_numpy() if hasattr(item, "to_numpy") else item
        kind = getattr(getattr(array, "dtype", None), "kind", "c")
        if kind == "c" or not hasattr(array, "tolist"):
            return _special(item)
        if kind in "biuf":
            self._room -= array.size
            return (array.astype(float) if array.itemsize > 8 else array).tolist()
        if kind in "Mm":  # at finer units, `tolist` gives integers
            objects = array.astype(f"{kind}8[us]").astype(object)
            array = sys.modules["numpy"].where(array != array, math.nan, objects)
        return self.reduce(array.tolist(), depth + 1)

    def _table(self, table: Any, depth: int) -> Table:
        is_frame = table.ndim == 2
        columns = [column for _, column in table.items()] if is_frame else [table]
        cells = [
            [math.nan if cell is None else cell for cell in self._array(column.array, depth + 1)]
            for column in columns
        ]
        rows = [[column[row] for column in cells] for row in range(len(table))]
        return Table(
            [self._label(label) for label in table.index],
            [self._label(label) for label in table.columns] if is_frame else None,
            rows if is_frame else cells[0],
            [
                "categories" if c.dtype.name == "category" else DTYPES.get(c.dtype.kind, "text")
                for c in columns
            ],
            numbered=table.index.name is None and table.index.dtype.kind in "iu",
        )

    def _label(self, name: Any) -> str:
        value = self.reduce(name, MOST_DEPTH - 2)
        if type(value) is list:
            return str(tuple(getattr(part, "text", part) for part in value))[:100]
        return str(name if type(value) is Opaque else getattr(value, "text", value))[:100]


def members(items: list[Value]) -> Members:
    def order(item: Value) -> tuple[float, str]:
        return (item, "") if type(item) in (int, float, bool) else (math.inf, repr(item))

    return Members(sorted(items, key=order))


def _special(item: Any) -> Value:
    kind, module = type(item).__name__, type(item).__module__.partition(".")[0]
    if module == "pandas" and kind in ("NAType", "NaTType"):
        return math.nan
    if isinstance(item, datetime.datetime) and item.tzinfo:
        return Typed("date", item.astimezone(datetime.UTC).isoformat(" "))
    if isinstance(item, datetime.date | datetime.time):
        return Typed("date", str(item).removesuffix(" 00:00:00"))
    if isinstance(item, datetime.timedelta):
        return Typed(
            "duration", str(datetime.timedelta(item.days, item.seconds, item.microseconds))
        )
    if module == "pandas" and kind == "Period":
        return Typed("period", str(item))
    if module == "pandas" and kind == "Interval":
        ends = (
            f"{end:.9g}" if isinstance(end, numbers.Real) else end
            for end in (item.left, item.right)
        )
        return Typed(
            "interval", "{}{}, {}{}".format("(["[item.closed_left], *ends, ")]"[item.closed_right])
        )
    if module == "matplotlib" and hasattr(item, "figure"):
        from classcheck.run.drawing import describe_figure

        return describe_figure(item.figure)
    return Opaque(f"a value of type {kind[:60]}")
