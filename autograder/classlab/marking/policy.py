"""policy.toml: what each exercise is worth, and what lateness costs."""

import math
import tomllib
from dataclasses import dataclass
from datetime import date, datetime, time
from pathlib import Path
from typing import Any

from classcheck.key import Key
from classcheck.load.cells import decode
from classlab.errors import ClasslabError
from classlab.files import write_atomically
from classlab.ledger.facts import Kind, Ledger
from classlab.names import Names

POLICY = "policy.toml"
_LATE_AMOUNTS = ("percent_per_day", "max_percent", "grace_minutes")
_TEMPLATE = """\
# Remove the # from a line to use it, then grade again.

[late]
# due = 2030-01-31 23:59:00-05:00   # the deadline, with your offset from UTC
# grace_minutes = 15
# percent_per_day = 10              # of the possible points, for each day begun
# max_percent = 50

[points]
# Change what an exercise is worth; 0 drops it. Marks and overrides are rescaled to match.
"""


@dataclass(frozen=True)
class Policy:
    points: dict[str, float]
    due: datetime | None = None
    percent_per_day: float = 0
    max_percent: float = 100
    grace_minutes: float = 0

    @property
    def possible(self) -> float:
        return round(sum(self.points.values()), 2)


def blank_policy(key: Key) -> str:
    return _TEMPLATE + "".join(f"# {task.name} = {task.points:g}\n" for task in key.tasks)


def read_policy(folder: Path, key: Key) -> Policy:
    path = folder / POLICY
    return _parsed(path, decode(path.read_bytes()) if path.exists() else "", key)


def set_points(
    folder: Path, ledger: Ledger, key: Key, exercise: str, points: float, author: str
) -> None:
    """Changes that line of the file, and leaves the rest as it was typed."""
    import tomlkit

    path, names = folder / POLICY, Names("exercise", key.by_name)
    document = tomlkit.parse(decode(path.read_bytes()) if path.exists() else blank_policy(key))
    weights = document.setdefault("points", tomlkit.table())
    typed = [name for name in weights if names.matches(name) == [exercise]]
    weights[typed[-1] if typed else exercise] = int(points) if points == int(points) else points
    text = tomlkit.dumps(document)
    _parsed(path, text, key)
    write_atomically(path, text)
    ledger.update(Kind.SETTING, "", POLICY, text, author)


def _parsed(path: Path, text: str, key: Key) -> Policy:
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise ClasslabError(f"{path} is not valid TOML: {error}.") from None
    late, weights = tables.pop("late", {}), tables.pop("points", {})
    if tables or not isinstance(late, dict) or not isinstance(weights, dict):
        raise ClasslabError(f"{path}: every setting must come under [late] or [points].")

    points = {task.name: float(task.points) for task in key.tasks}
    exercises = Names("exercise", points)
    for name, value in weights.items():
        exercise = exercises.find(name, str(path))
        points[exercise] = _amount(path, name, value)
        if points[exercise] and not key.by_name[exercise].points:
            raise ClasslabError(f"{path}: {name} has no points in the homework to rescale.")
    if not any(points.values()):
        raise ClasslabError(f"{path} drops every exercise. Leave at least one with points.")

    due = _deadline(path, late.pop("due")) if "due" in late else None
    if unknown := sorted(late.keys() - _LATE_AMOUNTS):
        raise ClasslabError(
            f"{path}: [late] has no setting {unknown[0]!r}. It has due, {', '.join(_LATE_AMOUNTS)}."
        )
    return Policy(points, due, **{name: _amount(path, name, late[name]) for name in late})


def _amount(path: Path, name: str, value: Any) -> float:
    if type(value) not in (int, float) or not 0 <= value < math.inf:
        raise ClasslabError(f"{path}: {name} is {value!r}. Give a number, 0 or more, unquoted.")
    return float(value)


def _deadline(path: Path, value: Any) -> datetime:
    if isinstance(value, datetime):
        return value
    if isinstance(value, date):
        return datetime.combine(value, time.max)
    raise ClasslabError(f"{path}: due is {value!r}. Write it as 2030-01-31 23:59:00, unquoted.")
