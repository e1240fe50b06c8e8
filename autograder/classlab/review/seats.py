"""The markers who are at work: what each has open, what they have skipped, and their undo."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain

from classcheck.key import WrittenKey
from classlab.errors import ClasslabError
from classlab.ledger.facts import Ledger
from classlab.marking.marks import Answer, Edit, Mark, Points, give_mark, read_mark
from classlab.marking.rubrics import read_rubric, repriced
from classlab.review.queues import Card, Pile, Queue

KEPT_SECONDS = 15 * 60
"""How long an open answer is kept from the other markers."""


@dataclass
class Place:
    """Where a marker is in one question."""

    open: list[Answer] = field(default_factory=list)
    until: float = 0
    skipped: set[Answer] = field(default_factory=set)
    given: list[dict[Answer, tuple[Mark, int]]] = field(default_factory=list)
    """For each key press: the marks as they were, and the revisions that it made."""


@dataclass
class Seat:
    """One browser."""

    name: str
    shows_names: bool = False
    message: str = ""
    """For the next page."""
    places: dict[str, Place] = field(default_factory=lambda: defaultdict(Place))

    def take(self, queue: Queue, card: Card, taken: Mapping[Pile, str]) -> list[Card]:
        """Reserves the card and any near-identical ones for this marker. Returns the latter."""
        place = self.places[queue.question.name]
        is_untouched = not card.mark.standing_points
        left_out = {*taken, *_piles(queue, place.skipped)}
        near = queue.near(card.pile, left_out) if is_untouched else []
        place.open = [each.pile.answers[0] for each in (card, *near)]
        place.until = time.monotonic() + KEPT_SECONDS
        return near

    def next_card(self, queue: Queue, taken: Mapping[Pile, str]) -> Card | None:
        """What is left of their last page comes first, so that alike answers come together."""
        place = self.places[queue.question.name]
        skipped = set(_piles(queue, place.skipped))
        for pile in chain(_piles(queue, place.open), queue.waiting):
            if pile in queue.waiting and pile not in taken and pile not in skipped:
                return queue.cards(pile)[0]
        place.open = []
        return None

    def give(
        self,
        ledger: Ledger,
        seen: Mapping[Answer, int],
        points: Points | None,
        items: dict[str, float],
        comment: str,
    ) -> list[Answer]:
        """Without `points`, only the comment changes. Returns those now in disagreement."""
        given, disputed = {}, []
        with ledger.transaction():
            for answer, revision in seen.items():
                before = read_mark(ledger, answer)
                # The ledger lets a marker replace their own mark, but two people may share a name.
                if any(edit.marker == self.name for edit in before.edits[revision:]):
                    raise ClasslabError(f"Not saved: {self.name} has just marked this. Reload.")
                edits = [Edit(points, revision, self.name, items=items)] if points else []
                if comment != before.as_of(revision).comment:
                    edits.append(Edit(comment, revision, self.name))
                after = give_mark(ledger, answer, *edits)
                given[answer] = before, after.revision
                if after.disagreement:
                    disputed.append(answer)
        self.places[next(iter(seen)).question].given.append(given)
        return disputed

    def undo(self, ledger: Ledger, question: WrittenKey) -> Answer:
        """Puts back what their last mark replaced. Returns one of the answers that it was for."""
        if not (stack := self.places[question.name].given):
            raise ClasslabError("There is nothing to undo. To change a mark, see All answers.")
        given, worths = stack.pop(), read_rubric(ledger, question).worths
        with ledger.transaction():
            for answer, (before, revision) in given.items():
                now = read_mark(ledger, answer)
                if any(edit.marker != self.name for edit in now.edits[revision:]):
                    raise ClasslabError("Not undone: somebody has marked that answer since.")
                # Each goes back under its own marker's name.
                edits = [Edit(None, now.revision, self.name)]
                for edit in before.standing_points:
                    edits.append(replace(repriced(edit, worths), seen=now.revision))
                if now.comment != before.comment:
                    edits.append(Edit(before.comment, now.revision, self.name))
                restored = give_mark(ledger, answer, *edits, author=self.name)
                # So that an earlier mark of theirs on this answer can be undone in its turn.
                for earlier in stack:
                    if answer in earlier and earlier[answer][1] == before.revision:
                        earlier[answer] = earlier[answer][0], restored.revision
        return next(iter(given))


def taken_by_others(seats: Iterable[Seat], own: Seat, queue: Queue) -> dict[Pile, str]:
    """With the name of whoever has each open."""
    now = time.monotonic()
    return {
        pile: seat.name
        for seat in seats
        if seat is not own and (place := seat.places[queue.question.name]).until > now
        for pile in _piles(queue, place.open)
    }


def _piles(queue: Queue, answers: Iterable[Answer]) -> list[Pile]:
    """A seat remembers answers, since the piles are made again when work comes in."""
    return [queue.pile_of[answer] for answer in answers if answer in queue.pile_of]
