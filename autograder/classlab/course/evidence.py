"""What a key holds only to explain wrong answers: neighbours of the solution, and small cases."""

import inspect
import random
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

from classcheck.judge.traits import SPECIAL_ANSWERS, Profile, profile, profile_of
from classcheck.judge.values import Value, form_of
from classcheck.key import ExerciseKey, GroupKey
from classlab.course.lesson import Lesson
from classlab.course.stubs import DRAWS

SPARE_CASES, TRIES = 24, 60
LARGEST = 3000  # characters in a case that is worth cutting down
Version = tuple[str, str, Callable[..., Any]]
"""An id, advice, and the function."""


def neighbours(key: ExerciseKey, lesson: Lesson) -> Iterator[Version]:
    """Another exercise's solution, or this one's with its arguments exchanged or off by one."""
    solution, names = lesson.solutions[key.name], key.parameters
    for name in (name for name in lesson.tasks if not lesson.is_variable(name)):
        if DRAWS.search(lesson.definitions[name].text):
            continue  # it would draw a plot for every case, and nobody returns one by mistake
        other = lesson.solutions[name]
        if inspect.isfunction(other) and list(inspect.signature(other).parameters) == names:
            yield f"is_{name}", f"This is the answer to `{name}`, not to `{key.name}`.", other
    cases = [
        c for group in key.groups if group.public for c in group.inputs if len(c) == len(names)
    ]
    kinds = [{_kind(case[n]) for case in cases} for n in range(len(names))]
    for a, b in combinations(range(len(names)), 2):
        if kinds[a] & kinds[b]:
            advice = f"This would be right with `{names[a]}` and `{names[b]}` exchanged."
            yield (
                f"exchanges_{names[a]}_and_{names[b]}",
                advice,
                partial(_exchanged, solution, a, b),
            )
    whole = [n for n, kind in enumerate(kinds) if kind == {int}]
    for n in whole if len(whole) < 3 else ():
        for step, word in ((1, "plus"), (-1, "minus")):
            advice = f"This is the right answer for `{names[n]}` {word} 1."
            yield f"{names[n]}_{word}_one", advice, partial(_stepped, solution, n, step)


def smaller_cases(key: ExerciseKey, seed: int) -> list[list[Any]]:
    """A few rows each of the exercise's own cases, where its rows are plainly observations."""
    sized = (pair for g in key.groups for pair in zip(g.inputs, g.sizes, strict=True))
    cases = [case for case, size in sized if size < LARGEST and _rows(case) > 2]
    if not cases or re.search(r"linalg\.(?!norm)", key.reference):  # few rows may be singular
        return []
    # The arguments that always have a row for each of the first's.
    places = range(min(map(len, cases)))
    aligned = [
        n for n in places if all(_is_array(c[n]) and c[n]["shape"][0] == _rows(c) for c in cases)
    ]
    if len(aligned) == 1 and len(cases[0][0]["shape"]) > 1:
        return []
    rng, fewest, found = random.Random(seed), min(map(_rows, cases)), []
    for case in rng.choices(cases, k=TRIES):
        if (count := fewest + rng.randrange(3)) < _rows(case):
            kept = sorted(rng.sample(range(_rows(case)), count))
            found.append([_cut(x, kept) if n in aligned else x for n, x in enumerate(case)])
    return found


def spare_group(
    key: ExerciseKey, inputs: list[list[Any]], expected: list[Value]
) -> GroupKey | None:
    """Those that the docstring allows, in that each trait and size is in some real case."""
    known = [
        profile_of(g, n, key.parameters)
        for g in key.groups
        for n, size in enumerate(g.sizes)
        if size < LARGEST
    ]
    traits = {trait for each in known for trait in each.traits}
    least = {
        m: min(p.measures.get(m, size) for p in known)
        for each in known
        for m, size in each.measures.items()
    }

    def is_familiar(found: Profile) -> bool:
        is_odd = any(t.id in SPECIAL_ANSWERS for t in found.traits)
        sizes = (size >= least.get(measure, size) for measure, size in found.measures.items())
        return not is_odd and traits.issuperset(found.traits) and all(sizes)

    pairs = zip(inputs, expected, strict=True)
    kept = [pair for pair in pairs if is_familiar(profile(key.parameters, *pair))][:SPARE_CASES]
    group = GroupKey("a small case", False, False, [p[0] for p in kept], [p[1] for p in kept])
    group.form = form_of(group.expected)
    return group if kept else None


def _kind(packed: Any) -> Any:
    return (packed["dtype"], len(packed["shape"])) if _is_array(packed) else type(packed)


def _is_array(packed: Any) -> bool:
    return type(packed) is dict and "array" in packed


def _rows(case: list[Any]) -> int:
    """Of the first argument. 0 if it is square, or if another may count or label its rows."""
    shape = case[0]["shape"] if case and _is_array(case[0]) else [0]
    is_tied = any(x > 3 if type(x) is int else type(x) is dict and not _is_array(x) for x in case)
    return 0 if is_tied or shape[0] in shape[1:] else int(shape[0])


def _cut(argument: Any, kept: list[int]) -> Any:
    shape = [len(kept), *argument["shape"][1:]]
    return argument | {"array": [argument["array"][row] for row in kept], "shape": shape}


def _exchanged(function: Callable[..., Any], a: int, b: int, *arguments: Any) -> Any:
    given = list(arguments)
    given[a], given[b] = given[b], given[a]
    return function(*given)


def _stepped(function: Callable[..., Any], place: int, step: int, *arguments: Any) -> Any:
    return function(*arguments[:place], arguments[place] + step, *arguments[place + 1 :])
