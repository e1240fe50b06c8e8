"""From replies to a score and a message, for one exercise or question."""

import hashlib
from collections.abc import Sequence

from classcheck.judge import failures
from classcheck.judge.attempt import Attempt, Trial
from classcheck.judge.diagnosis import diagnose, right_but_for_presentation
from classcheck.judge.failures import Locate
from classcheck.judge.patterns import remark
from classcheck.judge.values import Raised, Value
from classcheck.judge.wording import (
    LONGEST_CALL,
    printable,
    shorten,
    show,
)
from classcheck.key import ExerciseKey, GroupKey, Task
from classcheck.result import Status, Verdict
from classcheck.run.calling import Reply
from classcheck.run.link import Stop

STAFF_WILL_LOOK = "If it is handed in like this, staff will look at it."
KEPT_AFTER_CHANGING_INPUT = 0.75
KEPT_FOR_PRESENTATION = 0.8  # so 60% even without the edge cases


def verdict(task: Task, status: Status, headline: str, *details: str, share: float = 0) -> Verdict:
    lines = [f"{task.name}: {headline}", *(f"  {detail}" for detail in details if detail)]
    return Verdict(status, round(task.points * share, 2), task.points, printable("\n".join(lines)))


def not_started(task: Task) -> Verdict:
    return verdict(task, Status.NOT_STARTED, "not started")


def held(task: Task, *details: str) -> Verdict:
    return verdict(task, Status.NEEDS_REVIEW, "could not be judged", *details, STAFF_WILL_LOOK)


def held_for_staff(message: str) -> str:
    """On one line, and without the promise to the student."""
    lines = [line.strip().removesuffix(".") for line in message.split("\n")]
    return "; ".join(line for line in lines if f"{line}." != STAFF_WILL_LOOK) + "."


def judge_exercise(
    exercise: ExerciseKey, replies: list[Reply], locate: Locate = lambda _: ""
) -> Verdict:
    attempt = Attempt(exercise, replies)
    passed = verdict(exercise, Status.PASSED, "passed", share=1)
    if attempt.is_exact:
        return passed
    if borrowed := next((reply.borrowed for reply in replies if reply.borrowed), None):
        library = shorten(borrowed.kinds[0], 20)
        headline = f"uses {library}, which this exercise does not allow"
        advice = "Do that step yourself. Comparing with a library outside the function is fine."
        return verdict(exercise, Status.NOT_ALLOWED, headline, locate(borrowed), advice)
    if attempt.trials and all(_is_placeholder(t.got, exercise) for t in attempt.trials):
        advice = "It stops at `raise NotImplementedError`. Delete that line when you are ready."
        return verdict(exercise, Status.NOT_STARTED, "not started", advice)

    changed = [(group, reply) for group, reply in attempt.groups if reply.changed >= 0]
    share = _share(attempt) * (KEPT_AFTER_CHANGING_INPUT if changed else 1)
    stops = [(group, reply) for group, reply in attempt.groups if reply.stopped]
    if stops:
        return _stopped(attempt, stops[0][0], stops[0][1].stopped, share)
    if attempt.failures:
        return _failed(attempt, locate, changes_input=bool(changed))
    if changed:
        group, reply = changed[0]
        advice = "The answers are right, but it alters an argument. Work on a copy."
        call = failures.call(exercise, group, reply.changed)
        found = verdict(exercise, Status.WRONG, "changes its input", *call, advice, share=share)
        found.mistake, found.advice = "changed_input", advice
        return found
    return passed


def _share(attempt: Attempt, excused: Sequence[Trial] = ()) -> float:
    earned = list(zip(attempt.exercise.groups, attempt.credits(excused), strict=False))
    # `return nan` passes many an edge case, so those count only beside a formula that works.
    works = any(credit and not group.public and not group.edge for group, credit in earned)
    return sum(group.share * credit for group, credit in earned if works or group.public)


def _is_placeholder(got: Value, exercise: ExerciseKey) -> bool:
    is_unfinished = type(got) is Raised and got.kinds[0] == "NotImplementedError"
    return is_unfinished and got.function == exercise.name


def _stopped(attempt: Attempt, group: GroupKey, why: str, share: float) -> Verdict:
    status = Status.TIMEOUT if why == Stop.TIME else Status.ERROR
    call, *tables = failures.call(attempt.exercise, group, group.sizes.index(max(group.sizes)))
    finished = [sum(other.sizes) for other, reply in attempt.groups if not reply.stopped]
    advice = "Look for a loop that never ends, before you call it yourself."
    if sum(group.sizes) > max(3 * max(finished, default=0), LONGEST_CALL):
        advice = (
            "It finishes smaller cases, so it is probably slow, not endless. "
            "Look for work that is repeated inside a loop."
            if finished
            else "This is a lot of data. Try a small case: if that finishes, it is only slow."
        )
    elif finished:
        advice = f"It finishes other cases of this size, so it is not just slow. {advice}"
    advice = advice if why in (Stop.TIME, Stop.MEMORY) else ""
    call = call if len(group.inputs) == 1 else f"one of them is {call}"
    return verdict(
        attempt.exercise, status, why + failures.on(group), call, *tables, advice, share=share
    )


def _failed(attempt: Attempt, locate: Locate, changes_input: bool) -> Verdict:
    exercise, diagnosis = attempt.exercise, diagnose(attempt)
    share = _share(attempt)
    if excused := right_but_for_presentation(attempt):
        share = max(share, KEPT_FOR_PRESENTATION * _share(attempt, excused))
    credits = {known.id: known.credit for known in exercise.mistakes}
    if diagnosis and diagnosis.is_exact and (credit := credits[diagnosis.id]) is not None:
        share = credit and max(share, credit)
    alike = {type(trial.got) is Raised for trial in attempt.failures}
    spare = [t for t in attempt.spare if t.failed and (type(t.got) is Raised) in alike]
    trial = failures.clearest(diagnosis.explains if diagnosis else attempt.failures + spare)
    status = Status.ERROR if type(trial.got) is Raised else Status.WRONG
    details = failures.lines(attempt, trial, locate)
    if diagnosis:
        if diagnosis.advice not in details:
            details.append(diagnosis.advice)
        details.append(failures.besides(attempt, diagnosis.explains))
    elif status is Status.WRONG and not exercise.judge:
        details.append(remark(attempt.ordinary, trial, exercise.tolerance))
    if changes_input:
        details.append("It also alters an argument. Work on a copy.")
        share *= KEPT_AFTER_CHANGING_INPUT
    found = verdict(exercise, status, status + failures.on(trial.group), *details, share=share)
    if diagnosis:
        found.mistake, found.advice = diagnosis.id, printable(diagnosis.advice)
    else:
        outputs = (
            t.got.kinds[0] if type(t.got) is Raised else show(t.got) for t in attempt.ordinary
        )
        found.behaviour = hashlib.sha256(ascii(list(outputs)).encode()).hexdigest()[:12]
    return found
