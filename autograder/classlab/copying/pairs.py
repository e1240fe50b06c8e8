"""Pairs of submissions that share more than chance explains."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from enum import StrEnum
from itertools import combinations, permutations
from typing import NamedTuple

from classcheck.key import Key
from classcheck.result import Result, Status
from classlab.copying.answers import MOST_SHARING, UNSEEN_CLASSMATES, Answers
from classlab.copying.fingerprints import Prints
from classlab.copying.texts import readers, solution_texts, texts_of
from classlab.marking.personal import fits

SOLUTIONS = "solutions"
MARGIN = 11.5
"""Bits beyond what the class's number of pairs calls for, since habits repeat across tasks."""
CANDIDATES = 4
"""The classmates that each student is compared with in full."""
LEAST_BITS = 2
MOST_LUCK = 0.05
"""Personal numbers alone list a pair if they would fit a classmate no more often than this."""


class Sign(StrEnum):
    CODE = "alike code"
    PROSE = "alike prose"
    OUTPUTS = "the same wrong outputs"
    NUMBERS = "an answer right for the other's numbers"


class Clue(NamedTuple):
    task: str
    sign: str
    bits: float
    note: str


class Pair(NamedTuple):
    student: str
    other: str
    """Blank for the published solutions, since a student may have any name."""
    clues: list[Clue]
    """The strongest first, and one for each task."""

    @property
    def bits(self) -> float:
        return sum(clue.bits for clue in self.clues)

    @property
    def evidence(self) -> str:
        tasks = defaultdict(list)
        for clue in self.clues:
            tasks[clue.sign].append(f"{clue.task} ({clue.note})")
        return "; ".join(f"{sign} in {', '.join(own)}" for sign, own in tasks.items())


Two = tuple[str, str]


def find_pairs(
    key: Key, results: Mapping[str, Result], submission_of: Callable[[str], Hashable] = str
) -> list[Pair]:
    """The strongest first. Students with the same `submission_of` are a group, not a pair."""
    uploads = defaultdict(list)
    for student in sorted(results):
        if results[student].exercises or results[student].written:
            uploads[submission_of(student)].append(student)
    results = {first: results[first] for first, *_ in uploads.values()}
    answers = _answers(key, results)
    class_bits = math.log2(len(results) + UNSEEN_CLASSMATES)  # to pick out one student by chance

    outputs, numbers = _same_outputs(results), _borrowed_numbers(key, results)
    found = []
    for two in {(s, "") for s in results} | _candidates(answers, outputs) | numbers.keys():
        borrowed = numbers.get(two, [])
        pair = _pair(two, [*_alike(answers, *two), *outputs.get(two, ()), *borrowed])
        is_beyond_luck = (len(results) - 1) / 2 ** sum(clue.bits for clue in borrowed) <= MOST_LUCK
        needed = class_bits * (2 if pair.other else 1) + MARGIN
        if pair.bits >= needed or (borrowed and is_beyond_luck):
            found.append(pair._replace(clues=[_noted(answers, two, c) for c in pair.clues]))
    return sorted(found, key=lambda pair: (-pair.bits, pair.student, pair.other))


def _answers(key: Key, results: Mapping[str, Result]) -> dict[str, Answers]:
    texts = {student: texts_of(result) for student, result in results.items()}
    solutions, by_task = solution_texts(key), readers(key)
    given = {
        reader: Prints().union(
            *map(reader.prints, key.lesson if reader.is_code else (t.prompt for t in key.tasks))
        )
        for reader in set(by_task.values())
    }
    return {
        task: Answers(
            reader,
            {student: own[task] for student, own in texts.items() if own.get(task)},
            solutions.get(task, ""),
            given[reader],
            len(results),
        )
        for task, reader in by_task.items()
    }


def _candidates(answers: Mapping[str, Answers], outputs: Mapping[Two, list[Clue]]) -> set[Two]:
    # Code and prose are ranked apart, so that alike habits in code cannot crowd out a copied essay.
    shared: dict[tuple[str, bool], Counter[str]] = defaultdict(Counter)
    for own in answers.values():
        for students, weight in own.rare_groups():
            for student, other in permutations(students, 2):
                shared[student, own.is_code][other] += weight
    nearest = {
        (min(student, other), max(student, other))
        for (student, _), weights in shared.items()
        for other in sorted(weights, key=lambda name: (-weights[name], name))[:CANDIDATES]
    }
    return nearest | {two for two, clues in outputs.items() if len(clues) > 1}


def _alike(answers: Mapping[str, Answers], student: str, other: str) -> Iterator[Clue]:
    for task, own in answers.items():
        if bits := own.surprise(student, other) if other else own.surprise_at_solution(student):
            yield Clue(task, Sign.CODE if own.is_code else Sign.PROSE, bits, "")


def _noted(answers: Mapping[str, Answers], two: Two, clue: Clue) -> Clue:
    """Counting the classmates is slow, so it waits until a pair is to be listed."""
    return clue._replace(note=clue.note or _also(answers[clue.task].others_like(*two)))


def _same_outputs(results: Mapping[str, Result]) -> dict[Two, list[Clue]]:
    """Known mistakes have no `behaviour`, so they are never evidence."""
    groups, clues = defaultdict(list), defaultdict(list)
    for student, result in results.items():
        for task, verdict in result.exercises.items():
            if verdict.behaviour and verdict.status is Status.WRONG:
                groups[task, verdict.behaviour].append(student)
    for (task, _), students in groups.items():
        if len(students) > MOST_SHARING:
            continue
        for two in combinations(students, 2):
            bits = math.log2((len(results) + UNSEEN_CLASSMATES) / (len(students) - 1))
            clues[two].append(Clue(task, Sign.OUTPUTS, bits, _also(len(students) - 2)))
    return clues


def _borrowed_numbers(key: Key, results: Mapping[str, Result]) -> dict[Two, list[Clue]]:
    clues = defaultdict(list)
    for fit in fits(key, results):
        note = f"given by {fit.student}; {fit.luck}"
        for other in fit.others:
            two = min(fit.student, other), max(fit.student, other)
            clues[two].append(Clue(fit.exercise, Sign.NUMBERS, -math.log2(fit.share), note))
    return dict(clues)


def _pair(two: Two, clues: Iterable[Clue]) -> Pair:
    """The same code gives the same outputs, so each task counts only once."""
    best: dict[str, Clue] = {}
    for clue in sorted(clues, key=lambda clue: (-clue.bits, clue.task)):
        if clue.bits >= LEAST_BITS:
            best.setdefault(clue.task, clue)
    return Pair(*two, list(best.values()))


def _also(others: int) -> str:
    return f"as in {others} other{'s' * (others > 1)}" if others else "nobody else"
