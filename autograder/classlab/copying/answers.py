"""Everyone's answers to one task, and how surprising it is that two of them are alike.

The class itself says how likely each word is after the few before it. A pair's surprise is that of
the choices that both made, in bits: 10 bits is what one pair in a thousand would share by chance.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import reduce
from itertools import chain, combinations
from operator import and_
from typing import NamedTuple

from classlab.copying.fingerprints import Prints, Reader, Run

UNSEEN_CLASSMATES = 20
"""Added to the class's size, since in a class of three everything would be common."""
MOST_SHARING = 12
"""Anything shared by more students than this suggests no pair, which keeps the time linear."""
ODDEST = 6
"""How many of an answer's rarest runs are looked up in threes, as each may be common alone."""
LIKE_SOLUTION = 0.8


class Scale(NamedTuple):
    alike: float
    """The share of two answers that must be the same."""
    word_bits: float
    """The surprise of a word, where the class has too few like it to say."""
    beyond: float
    """The part that counts of any surprise beyond what the class's size can confirm."""


# Word by word, code looks rarer than it is: one choice of method settles many words.
CODE = Scale(alike=0.9, word_bits=0.3, beyond=0.3)
PROSE = Scale(alike=0.45, word_bits=1.5, beyond=1)


class Answers:
    def __init__(
        self, reader: Reader, texts: Mapping[str, str], solution: str, given: Prints, size: int
    ) -> None:
        """`given` is what the handout holds, and `size` the number of students."""
        self.is_code, self._size = reader.is_code, size + UNSEEN_CLASSMATES
        self._scale = CODE if reader.is_code else PROSE
        distinct = {text: reader.prints(text) - given for text in {solution, *texts.values()}}
        self._prints = {student: distinct[text] for student, text in texts.items()}
        self._solution = distinct[solution]
        self._same: dict[Prints, list[str]] = defaultdict(list)
        for student, prints in self._prints.items():
            self._same[prints].append(student)
        self._holders: dict[Run, list[str]] = defaultdict(list)
        self._masks: dict[Run, int] = defaultdict(int)  # the holders again, as a bit for each
        first = 0
        for prints, students in self._same.items():
            mask = ((1 << len(students)) - 1) << first
            first += len(students)
            for run in prints:
                self._holders[run] += students
                self._masks[run] |= mask
        starts = Counter[int]()
        for (start, _), holders in self._holders.items():
            starts[start] += len(holders)
        # The pair themselves are left out of the counts, and one imagined classmate is put in.
        imagined = 2**-self._scale.word_bits
        self._bits = {
            run: math.log2((max(starts[run[0]] - 2, 0) + 1) / (max(len(own) - 2, 0) + imagined))
            for run, own in self._holders.items()
        }
        self._like_solution = {
            student
            for prints, students in self._same.items()
            if _overlap(prints, self._solution) >= LIKE_SOLUTION
            for student in students
        }

    def rare_groups(self) -> Iterator[tuple[tuple[str, ...], int]]:
        """Students who share something rare, with its weight. It picks the pairs to look at."""
        combined: dict[Collection[Run], list[str]] = defaultdict(list)
        for prints, students in self._same.items():
            repeated = (run for run in prints if len(self._holders[run]) > 1)
            oddest = sorted(repeated, key=lambda run: (-self._bits[run], run))[:ODDEST]
            if prints:
                for choices in [prints, *combinations(oddest, 3)]:
                    combined[choices] += students
        holders = chain(self._holders.values(), combined.values())
        groups = Counter(tuple(own) for own in holders if 1 < len(own) <= MOST_SHARING)
        for group, count in groups.items():
            yield group, round(count * math.log2(self._size / len(group)))

    def surprise(self, student: str, other: str) -> float:
        one, two = self._prints.get(student, Prints()), self._prints.get(other, Prints())
        if _overlap(one, two) < self._scale.alike or {student, other} <= self._like_solution:
            return 0
        bits = math.fsum(self._bits[run] for run in one & two)
        others = self.others_like(student, other)
        confirmed = math.log2(self._size / (others + 1))
        beyond = self._scale.beyond if others < MOST_SHARING else 0
        return min(bits, confirmed + beyond * (bits - confirmed))

    def surprise_at_solution(self, student: str) -> float:
        if student not in self._like_solution:
            return 0
        bits = self._scale.word_bits * len(self._prints[student] & self._solution)
        # Many reach the same code alone, but nobody the same paragraph.
        rarity = math.log2(self._size / len(self._like_solution))
        return min(bits, rarity) if self.is_code else bits

    def others_like(self, student: str, other: str) -> int:
        """How many classmates have all that these two share. Blank is the solution."""
        if not other:
            return len(self._like_solution) - 1
        shared = self._prints[student] & self._prints[other]
        return reduce(and_, map(self._masks.__getitem__, shared)).bit_count() - 2


def _overlap(one: Prints, other: Prints) -> float:
    return 2 * len(one & other) / (len(one) + len(other) or 1)
