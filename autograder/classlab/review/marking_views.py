"""Marking, question by question."""

import heapq

from flask import Blueprint, abort, redirect, request, url_for
from werkzeug import Response

from classlab.errors import ClasslabError
from classlab.marking.marks import Answer, Points
from classlab.marking.rubrics import Rubric, points_for, read_rubric, set_worth
from classlab.reports.attention import concerns
from classlab.reports.similar import kept_pairs
from classlab.review.context import line, number, page, review, seat
from classlab.review.queues import Card, Queue, handle_of
from classlab.review.seats import taken_by_others

MOST_COMMENTS = 40
views = Blueprint("mark", __name__)


@views.get("/")
def overview() -> str:
    desk = review().desk
    with desk.open() as folder:
        graded = desk.graded(folder)
        return page(
            "overview.html",
            graded=graded,
            queues=desk.queues,
            concerns=concerns(graded),
            pairs=kept_pairs(folder.ledger, graded),
        )


@views.get("/mark/<question>")
@views.get("/mark/<question>/<handle>")
def answer(question: str, handle: str = "") -> str:
    """The next answer for this marker, or the one asked for."""
    state, own = review(), seat()
    with state.desk.open() as folder:
        queue = _queue(question)
        taken = taken_by_others(list(state.seats.values()), own, queue)
        card = _card(queue, handle) if handle else own.next_card(queue, taken)
        if not card:
            return page(
                "done.html",
                queue=queue,
                queues=state.desk.queues,
                weights=state.desk.graded(folder).policy.points,
                taken=[
                    (queue.cards(p)[0], name) for p, name in taken.items() if p in queue.waiting
                ],
            )
        near = own.take(queue, card, taken)
        return page(
            "mark.html",
            queue=queue,
            card=card,
            near=[] if "alone" in request.args else near,
            holder=taken.get(card.pile),
            names=state.desk.names,
            rubric=read_rubric(folder.ledger, queue.question),
            comments=_comments(queue),
        )


@views.post("/mark/<question>")
def give(question: str) -> Response:
    with review().desk.open() as folder:
        queue = _queue(question)
        seen = _seen(queue)
        points, items = _points(read_rubric(folder.ledger, queue.question), queue.question.points)
        if not points and not queue.unmarked.isdisjoint(seen):
            raise ClasslabError("Tick a rubric item or type the points. For no points, press 0.")
        comment = request.form.get("comment", "").replace("\r\n", "\n").strip()
        disputed = seat().give(folder.ledger, seen, points, items, comment)
    if disputed:
        seat().message = "Saved, but somebody gave another mark meanwhile."
        return _go_to(question, disputed[0])
    several = f" to {len(seen)} answers" if len(seen) > 1 else ""
    seat().message = f"Gave {points or 'the comment'}{several}."
    return _go_to(question)


@views.post("/undo/<question>")
def undo(question: str) -> Response:
    with review().desk.open() as folder:
        undone = seat().undo(folder.ledger, _queue(question).question)
    seat().message = "Undone."
    return _go_to(question, undone)


@views.post("/skip/<question>")
def skip(question: str) -> Response:
    """With no answer, goes back over those that were skipped."""
    with review().desk.open():
        skipped = seat().places[question].skipped
        if found := _queue(question).by_handle.get(line("handle")):
            skipped.add(found)
        else:
            skipped.clear()
    return _go_to(question)


@views.post("/rubric/<question>")
def change_rubric(question: str) -> Response:
    text, worth = line("text"), number("worth", signed=True)
    with review().desk.open() as folder:
        out_of = _queue(question).question.points
        if not text or worth is None or abs(worth) > out_of:
            raise ClasslabError(f"An item needs its words, and a worth of at most {out_of:g}.")
        count = set_worth(folder.ledger, question, text, worth, seat().name)
    seat().message = f"It is worth {worth:g}. Marks that changed with it: {count}."
    return _go_to(question)


@views.get("/answers/<question>")
def answers(question: str) -> str:
    desk = review().desk
    with desk.open():
        queue = _queue(question)
        cards = [card for pile in queue.piles for card in queue.cards(pile)]
        # Best first, and the unmarked last.
        cards.sort(key=lambda c: -p.score / p.out_of if (p := c.mark.points) else 1)
        return page("answers.html", queue=queue, cards=cards, names=desk.names)


def _queue(question: str) -> Queue:
    return review().desk.queues.get(question) or abort(404, "There is no such question.")


def _comments(queue: Queue) -> list[tuple[int, str, int]]:
    """The commonest, each as (the number that picks its shortcut, its text, its uses)."""
    in_use = [(n, text, len(own)) for n, (text, own) in enumerate(queue.comments.items()) if own]
    return sorted(heapq.nlargest(MOST_COMMENTS, in_use, key=lambda each: (each[2], each[0])))


def _answer(queue: Queue, handle: str) -> Answer:
    if handle not in queue.by_handle:
        raise ClasslabError("That answer has since been replaced, or scored by hand. Reload.")
    return queue.by_handle[handle]


def _card(queue: Queue, handle: str) -> Card:
    asked = _answer(queue, handle)
    if "alone" in request.args:
        return Card(queue.pile_of[asked], {asked: queue.marks[asked]})
    return next(card for card in queue.cards(queue.pile_of[asked]) if asked in card.marks)


def _seen(queue: Queue) -> dict[Answer, int]:
    """The answers that the form is for, each with the revision that its page showed."""
    seen = {}
    for each in " ".join(request.form.getlist("seen")).split() or abort(400):
        handle, _, revision = each.partition(":")
        found = _answer(queue, handle)
        if not revision.isdecimal() or int(revision[:9]) > queue.marks[found].revision:
            abort(400)
        seen[found] = int(revision)
    return seen


def _points(rubric: Rubric, out_of: float) -> tuple[Points | None, dict[str, float]]:
    """A button's points come before typed ones, and those before the ticked items."""
    is_all = request.form.get("give") == "all"
    score = None if is_all else number("give" if line("give") else "points")
    if score is not None:
        if score > out_of:
            raise ClasslabError(f"{score:g} is more than the {out_of:g} that it is out of.")
        return Points(score, out_of), {}
    ticked = set(request.form.getlist("item"))
    if is_all:
        ticked.update(rubric.own)
    if not ticked.issubset(rubric.worths):
        raise ClasslabError("The rubric has changed. Reload.")
    items = {text: worth for text, worth in rubric.worths.items() if text in ticked}
    return (points_for(items, out_of) if items else None), items


def _go_to(question: str, wanted: Answer | None = None) -> Response:
    handle = handle_of(wanted) if wanted else None
    return redirect(url_for("mark.answer", question=question, handle=handle), 303)
