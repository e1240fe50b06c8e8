"""What can be said of a case's input, and which such trait tells failures from passes."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple

from classcheck.judge.compare import is_number
from classcheck.judge.values import Raised, Value
from classcheck.judge.wording import show
from classcheck.key import GroupKey

MOST_BY_CHANCE = 0.004  # that a trait which does not matter would cover every failure
LARGEST_TABLE = 200  # rows, for traits that compare every pair


class Trait(NamedTuple):
    id: str
    text: str
    """Ends the sentence "It is wrong whenever ..."."""


@dataclass
class Profile:
    traits: list[Trait]
    """The more telling come first."""
    measures: dict[Trait, float]


@dataclass
class Condition:
    id: str
    advice: str
    is_exact: bool = True
    """Every case that has the trait fails."""


def profile(names: Sequence[str], inputs: list[Any], expected: Value) -> Profile:
    names = [f"`{name}`" for name in names] or [f"argument {n + 1}" for n in range(len(inputs))]
    given = {name: _contents(packed) for name, packed in zip(names, inputs, strict=False)}
    found = [trait for name, x in given.items() for trait in _of_argument(name, x)]
    found += [t for a, b in permutations(given, 2) for t in _of_pair(a, given[a], b, given[b])]
    found += _of_answer(expected)
    lists = [x for x in given.values() if _shape(x) == 1 and float not in map(type, x)]
    if len(lists) > 1:  # a label may turn up in only one of them
        together = _of_argument("the input", [label for x in lists for label in x])
        found += [trait for trait in together if trait.id in ("many_classes", "other_labels")]
    measures = {trait: size for name, x in given.items() for trait, size in _measures(name, x)}
    return Profile(sorted(found, key=lambda trait: ORDER.index(trait.id)), measures)


def profile_of(group: GroupKey, index: int, names: Sequence[str]) -> Profile:
    if index not in group.profiles:
        group.profiles[index] = profile(names, group.inputs[index], group.expected[index])
    found: Profile = group.profiles[index]
    return found


def condition(failing: list[Profile], passing: list[Profile], verb: str) -> Condition | None:
    """`verb` says what happens, such as "is wrong"."""
    if len(passing) < 3 or not failing:
        return None
    found = [*_by_trait(failing, passing, verb), *_by_measure(failing, passing, verb)]
    return min(found, key=lambda pair: pair[0], default=(0, None))[1]


def _by_trait(
    failing: list[Profile], passing: list[Profile], verb: str
) -> Iterator[tuple[float, Condition]]:
    count = len(failing)
    for trait in failing[0].traits:
        if all(trait in case.traits for case in failing):
            having = count + sum(trait in case.traits for case in passing)
            chance = math.comb(having, count) / math.comb(count + len(passing), count)
            is_a_rule = trait.id in SPECIAL_ANSWERS and having == count
            if is_a_rule or (chance <= MOST_BY_CHANCE and count >= 0.4 * having):
                when = "whenever" if having == count else "only when"
                share = "" if having == count else f" ({count} of {having} such cases)"
                yield (
                    chance,
                    Condition(trait.id, f"It {verb} {when} {trait.text}{share}.", not share),
                )


def _by_measure(
    failing: list[Profile], passing: list[Profile], verb: str
) -> Iterator[tuple[float, Condition]]:
    for measure in failing[0].measures:
        if all(measure in case.measures for case in [*failing, *passing]):
            bad, good = ([case.measures[measure] for case in cases] for cases in (failing, passing))
            low, high = min(good), max(good)
            sides = {"below" if x < low else "above" if x > high else "" for x in bad}
            chance = (len(bad) + 1) ** (len(sides) - 1) * 2 / math.comb(len(bad + good), len(bad))
            if "" not in sides and chance <= MOST_BY_CHANCE:
                below = (
                    [f"{show(max(x for x in bad if x < low))} or less"] if "below" in sides else []
                )
                above = (
                    [f"{show(min(x for x in bad if x > high))} or more"] if "above" in sides else []
                )
                text = f"It {verb} whenever {measure.text} is {', or '.join(below + above)}."
                name = "outside" if below and above else "below" if below else "above"
                yield chance, Condition(f"{measure.id}_{name}", text)


def _contents(packed: Any) -> Any:
    if type(packed) is not dict:
        return packed
    if "columns" in packed:
        return [list(row) for row in zip(*(cells for _, cells in packed["columns"]), strict=True)]
    return packed.get("array", packed.get("series"))


def _shape(x: Any) -> int:
    """0 for one value, 1 for a list of them, 2 for a table, and -1 for anything else."""
    if type(x) is not list:
        return 0 if is_number(x) or type(x) is str else -1
    shapes = {_shape(part) for part in x}
    return 1 if shapes <= {0} else 2 if shapes == {1} and x[0] else -1


def _of_argument(name: str, x: Any) -> Iterator[Trait]:
    shape = _shape(x)
    cells = (
        [] if shape < 0 else [x] if shape == 0 else x if shape == 1 else [c for r in x for c in r]
    )
    numbers = [cell for cell in cells if is_number(cell)]
    verb = "is" if shape == 0 else "holds"
    facts = {
        "text": (len(numbers) < len(cells), f"{name} {verb} text, as labels may be strings"),
        "missing": (any(n != n for n in numbers), f"{name} {verb} NaN"),
        "infinite": (any(map(math.isinf, numbers)), f"{name} {verb} infinity"),
        "zero": (0 in numbers, f"{name} {verb} 0"),
        "negative": (any(n < 0 for n in numbers), f"{name} {verb} a negative number"),
        "integers": ({*map(type, cells)} == {int}, f"{name} {verb} only whole numbers, not floats"),
        "floats": (float in map(type, cells), f"{name} {verb} floats, not integers"),
    }
    if shape == 0:
        facts["not_one"] = x != 1, f"{name} is anything but 1"
        facts["one"] = x == 1, f"{name} is 1"
        facts["even"] = type(x) is int and x % 2 == 0, f"{name} is even"
    if shape == 1:
        counts = sorted(Counter(x).values(), reverse=True)
        are_labels = float not in map(type, x)
        facts |= {
            "empty": (not x, f"{name} is empty"),
            "several": (len(x) > 1, f"{name} has more than one entry"),
            "all_alike": (len(counts) == 1, f"everything in {name} is the same"),
            "tied": (len(counts) < len(x), f"two values in {name} are tied"),
            "tied_vote": (
                are_labels and counts[1:2] == counts[:1] != [],
                f"two labels tie as the commonest in {name}",
            ),
            "many_classes": (
                are_labels and len(counts) > 2,
                f"{name} has more than two different labels",
            ),
            "other_labels": (
                are_labels and not {*x} <= {0, 1},
                f"{name} has labels other than 0 and 1",
            ),
            "unequal_classes": (
                are_labels and len({*counts}) > 1,
                f"the classes in {name} differ in size",
            ),
            "certain": (not are_labels and bool({0, 1} & {*x}), f"{name} holds exactly 0 or 1"),
            "unsorted": (
                len(numbers) in (0, len(x)) and x != sorted(x),
                f"{name} is not in sorted order",
            ),
        }
    if shape == 2:
        columns = list(zip(*x, strict=False))
        facts |= {
            "empty_row": (not all(map(any, x)), f"a row of {name} is all zeros"),
            "empty_column": (not all(map(any, columns)), f"a column of {name} is all zeros"),
            "constant_column": (
                any(len({*c}) == 1 for c in columns),
                f"a column of {name} is constant",
            ),
            "repeated_rows": (len({*map(tuple, x)}) < len(x), f"two rows of {name} are the same"),
        }
    yield from (Trait(kind, text) for kind, (holds, text) in facts.items() if holds)


def _of_pair(a: str, x: Any, b: str, y: Any) -> Iterator[Trait]:
    shapes = _shape(x), _shape(y)
    if shapes == (0, 0) and x == y and a < b:
        yield Trait("equal", f"{a} equals {b}")
    if shapes == (0, 1) and y and (type(x) is str) == (type(y[0]) is str):
        is_in = Trait("equal", f"a value in {b} equals {a}")
        yield is_in if x in y else Trait("absent", f"{a} does not appear in {b}")
    if shapes == (1, 1) and float not in map(type, x + y) and {*x} & {*y} and {*x} - {*y}:
        yield Trait("absent", f"{a} has a label that {b} lacks")
    if shapes[0] == 2 and shapes[1] > 0 and y and len(x) <= LARGEST_TABLE:
        points = [y] if shapes[1] == 1 else y[:LARGEST_TABLE]
        if len(points[0]) == len(x[0]) and str not in map(type, x[0] + points[0]):
            distances = ({round(math.dist(row, point), 9) for row in x} for point in points)
            if any(len(distinct) < len(x) for distinct in distances):
                yield Trait(
                    "equal_distances", f"two rows of {a} are equally far from a point in {b}"
                )


def _of_answer(expected: Value) -> Iterator[Trait]:
    cells = list(expected.values()) if type(expected) is dict else expected
    cells = [cell for cell in (cells if type(cells) is list else [cells]) if is_number(cell)]
    if type(expected) is Raised:
        yield Trait("invalid", f"the input is invalid, and it should raise {expected.kinds[0]}")
    if any(cell != cell for cell in cells):
        yield Trait("undefined", "the answer is undefined, and should be NaN")
    if any(map(math.isinf, cells)):
        yield Trait("answer_infinite", "the answer should be infinite")
    if is_number(expected) and expected <= 0:
        sign = "negative" if expected else "0"
        yield Trait(
            "answer_negative" if expected else "answer_zero", f"the answer should be {sign}"
        )


def _measures(name: str, x: Any) -> Iterator[tuple[Trait, float]]:
    shape = _shape(x)
    if is_number(x) and x == x:
        yield Trait("value", name), x
    if shape == 2:
        yield Trait("width", f"the number of columns in {name}"), len(x[0])
    if shape > 0:
        yield Trait("length", f"the length of {name}"), len(x)
    if shape == 1 and x and float not in map(type, x):
        yield Trait("class_count", f"the number of different labels in {name}"), len({*x})
        yield (
            Trait("class_size", f"the size of the rarest class in {name}"),
            min(Counter(x).values()),
        )


SPECIAL_ANSWERS = ["invalid", "undefined", "answer_infinite"]
_TRAITS = """empty several text missing infinite many_classes other_labels tied_vote
    equal_distances empty_row empty_column constant_column absent equal certain tied repeated_rows
    all_alike zero negative answer_zero answer_negative unequal_classes unsorted one not_one even
    integers floats"""
ORDER = SPECIAL_ANSWERS + _TRAITS.split()
