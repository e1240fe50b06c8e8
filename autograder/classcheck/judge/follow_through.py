"""One bug costs once: an answer that calls a faulty one is graded again, with that one mended."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import replace

from classcheck.judge.verdicts import verdict
from classcheck.key import ExerciseKey
from classcheck.load.readings import needed_for
from classcheck.result import Status, Verdict
from classcheck.run.session import Session

Judge = Callable[[Session], Verdict]


def followed_through(
    exercise: ExerciseKey, session: Session, verdicts: dict[str, Verdict], judge: Judge
) -> Verdict:
    """`session` is the one that gave the exercise its verdict."""
    first, program = verdicts[exercise.name], session.program
    called = program.calls(exercise.name, session.reading)
    faulty = [
        other
        for other in program.key.exercises
        if other.name in called & verdicts.keys()
        and verdicts[other.name].status is not Status.PASSED
        and not other.is_personal
        and (verdicts[other.name].status is Status.NEEDS_REVIEW or program.attempts(other.name))
        # Neither two answers that lean on each other, nor a solution that contains this one.
        and exercise.name not in {*program.calls(other.name, session.reading), *other.builds_on}
    ]
    visibly_faulty = [other for other in faulty if not verdicts[other.name].public_passed]
    if visibly_faulty and not first.public_passed:
        note = f"It calls your {_names(visibly_faulty)}, so start there. One bug costs only once."
        first = replace(first, public_message=f"{first.public_message}\n  {note}")
    if not exercise.reference:  # a handout has no solutions to put in
        return replace(first, message=first.public_message)
    if not faulty or exercise.tests:
        return first

    second = _regraded(exercise, faulty, session, judge, as_lists=False)
    if second.status is Status.ERROR:  # it may rely on getting lists from its own version
        again = _regraded(exercise, faulty, session, judge, as_lists=True)
        second = max(second, again, key=lambda found: found.score)
    # That process held solutions, so nothing that it returned, raised or printed is repeated.
    mended = "the solutions in place of those" if faulty[1:] else "the solution in place of that"
    note = f"It calls your {_names(faulty)}, so it was graded with {mended}."
    if second.status is Status.PASSED:
        message = verdict(exercise, Status.PASSED, "passed", note).message
    elif Status.NEEDS_REVIEW in (first.status, second.status):
        return first
    elif second.score > first.score or (second.score == first.score and second.mistake):
        headline = "has a fault of its own"
        message = verdict(exercise, second.status, headline, note, second.advice).message
    else:
        return first
    earned = {name: getattr(second, name) for name in ("status", "score", "mistake", "advice")}
    return replace(first, message=message, behaviour=second.behaviour, **earned)


def _regraded(
    exercise: ExerciseKey, faulty: list[ExerciseKey], first: Session, judge: Judge, as_lists: bool
) -> Verdict:
    stand_ins = {other.name: (other.reference, other.signature, as_lists) for other in faulty}
    with closing(first.fork(needed_for([exercise.name], first.reading), stand_ins)) as session:
        session.call([exercise], public=False)
    return judge(session)


def _names(exercises: list[ExerciseKey]) -> str:
    return " and ".join(f"`{exercise.name}`" for exercise in exercises)
