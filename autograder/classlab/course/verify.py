"""Proves that a homework's tests are fair and strong, by grading answers whose worth is known."""

import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from classcheck.examine import examine
from classcheck.judge.attempt import Attempt
from classcheck.judge.values import Raised, Value
from classcheck.judge.verdicts import judge_exercise
from classcheck.key import ExerciseKey, Key
from classcheck.load.program import Program
from classcheck.result import Status
from classcheck.run.calling import Reply
from classcheck.run.forbidden_libraries import watch
from classcheck.run.link import Runner
from classcheck.run.live import run_live
from classcheck.run.local import LocalRunner
from classlab.authoring import Exercise
from classlab.course.exercises import ExerciseBuilder
from classlab.course.homework import AuthorError, Source
from classlab.course.keys import key_for
from classlab.course.lesson import Lesson
from classlab.course.mutants import mutants
from classlab.course.plan import running_authors_code
from classlab.course.weak_spots import surprises, surviving_guards

MOST_FOR_CHEATING = 0.25
MOST_ALIKE = 0.6  # of personal numbers that share one answer; two classes need over a half
LUCKY_RUNS = 20


@dataclass
class Proof:
    """One exercise's row of the table."""

    exercise: str
    cases: int = 0
    mistakes: int = 0
    mutants: int = 0
    equivalent: int = 0
    best_cheat: float = 0
    time_used: float = 0
    """By the solution's slowest group, as a share of the limit."""
    problems: dict[str, int] = field(default_factory=dict)
    """Each problem, and the first seed that showed it."""
    weak_spots: list[str] = field(default_factory=list)


def verify(source: Source, seeds: int = 1) -> list[Proof]:
    lesson = Lesson(source)
    watch.install()
    runner = LocalRunner({f"data/{name}": source.data / name for name in lesson.data}, reuse=True)
    proofs: dict[str, Proof] = {}
    for seed in range(lesson.seed, lesson.seed + seeds):
        full = key_for(lesson, seed)
        if seed == lesson.seed and key_for(Lesson(source), seed).digest != full.digest:
            raise AuthorError(source.hidden, 1, "its cases change from run to run. Seed them.")
        unfair = _fairness(lesson, full, runner)
        for exercise in full.exercises:
            proof = proofs.setdefault(exercise.name, Proof(exercise.name))
            proof.cases = sum(len(group.inputs) for group in exercise.groups)
            problems = unfair[exercise.name]
            if isinstance(task := lesson.tasks[exercise.name], Exercise):
                with running_authors_code(source):
                    problems += _strength(ExerciseBuilder(lesson, task), exercise, proof)
            else:
                proof.mistakes = sum(not g.public and not g.expected[0] for g in exercise.groups)
            proof.problems = dict.fromkeys(problems, seed) | proof.problems
    return list(proofs.values())


def _fairness(lesson: Lesson, full: Key, runner: Runner) -> dict[str, list[str]]:
    """Grades the solved lesson and the handout, as a student's would be."""
    solved, blank = (
        examine(Program(full, "lesson", lesson.cells(solved)), runner).exercises
        for solved in (True, False)
    )
    problems: dict[str, list[str]] = {name: [] for name in solved}
    for name, found in solved.items():
        if found.status is not Status.PASSED:
            problems[name].append(f"the solution fails: {found.message}")
        if found.score > 0 and not found.public_passed:
            problems[name].append(f"the self-check fails it: {found.public_message}")
        if blank[name].score:
            problems[name].append("the stub earns points")
    return problems


def _strength(builder: ExerciseBuilder, exercise: ExerciseKey, proof: Proof) -> Iterator[str]:
    lesson, task = builder.lesson, builder.task
    if variants := exercise.variants:  # prove it as the function or the one case that it is
        exercise = replace(exercise, groups=[replace(variants, share=1)], probe=builder.key.probe)
        proof.cases = len(variants.inputs)
    proof.mistakes = sum(not known.derived for known in exercise.mistakes)
    yield from _mistakes(exercise)
    yield from _luck(builder, exercise, proof)
    if variants and not exercise.is_personal:
        return
    if variants:
        commonest = Counter(map(repr, variants.expected)).most_common(1)[0][1]
        proof.best_cheat = commonest / len(variants.expected)
    else:
        proof.best_cheat = max(proof.best_cheat, *_cheats(exercise))
    if proof.best_cheat > (MOST_ALIKE if variants else MOST_FOR_CHEATING):
        yield f"a constant or a lookup table earns {proof.best_cheat:.0%}. Vary the cases"
    # A model that is scored is meant to be one of many, so its mutants are not mistakes.
    is_open = getattr(task.judge, "__qualname__", "").startswith("bands.")
    changed = {} if is_open else dict(mutants(lesson.definitions[exercise.name].text))
    alive = [name for name, tree in changed.items() if _survives(lesson, exercise, tree)]
    weak = [] if variants or is_open else [*surviving_guards(exercise), *surprises(exercise)]
    proof.weak_spots = [
        *dict.fromkeys([*proof.weak_spots, *(w for w in weak if w not in task.equivalent)])
    ]
    proof.mutants, proof.equivalent = len(changed), len(task.equivalent.keys() & {*alive, *weak})
    yield from (f"this mutant survives: {name}" for name in alive if name not in task.equivalent)


def _luck(builder: ExerciseBuilder, exercise: ExerciseKey, proof: Proof) -> Iterator[str]:
    """Times the solution, and if it is random, tries it many times."""
    first: list[Reply] = []
    for run in range(LUCKY_RUNS):
        replies = []
        for group in exercise.groups:
            began = time.perf_counter()
            replies.append(Reply(builder.outputs(builder.solution, group, seed=run)))
            used = (time.perf_counter() - began) / exercise.seconds
            proof.time_used = 0 if exercise.variants else max(proof.time_used, used)
        if (found := judge_exercise(exercise, replies)).status is not Status.PASSED:
            yield f"the solution fails by chance, so a student's would: {found.message}"
            return
        if run == 1 and repr(replies) == repr(first):
            return
        first = replies


def _mistakes(exercise: ExerciseKey) -> Iterator[str]:
    public = sum(group.public for group in exercise.groups)
    others = {known.id for known in exercise.mistakes}
    for known in (known for known in exercise.mistakes if not known.derived):
        replies = [Reply(outputs) for outputs in known.outputs]
        graded = judge_exercise(exercise, replies)
        if all(type(trial.got) is Raised for trial in Attempt(exercise, replies).ordinary):
            yield f"the mistake {known.id} always raises, so it would be named for any such error"
        elif graded.status is Status.PASSED or graded.score == exercise.points:
            yield f"the mistake {known.id} loses no points. Add a case that it gets wrong"
        elif graded.mistake != known.id:
            other = graded.mistake or "nothing, since another behaves the same"
            yield f"the mistake {known.id} is named as {other}. Add a case that tells them apart"
        elif (checked := judge_exercise(exercise, replies[:public]).mistake) in others - {known.id}:
            yield f"the self-check calls {known.id} {checked}. Add an example between them"


def _cheats(exercise: ExerciseKey) -> Iterator[float]:
    """The shares earned by likely constants, each with every public answer looked up."""
    values = {repr(value): value for group in exercise.groups for value in group.expected}
    counts = Counter(repr(value) for group in exercise.groups for value in group.expected)
    likely = {
        *(text for text, _ in counts.most_common(5)),
        *(repr(g.expected[0]) for g in exercise.groups),
    }
    constants: list[Value] = [0, 1, 0.5, float("nan"), *(values[text] for text in likely)]
    guesses = [lambda _, constant=constant: constant for constant in constants]
    for guess in [*guesses, _commonest_label]:
        replies = [
            Reply(g.expected if g.public else [*map(guess, g.expected)]) for g in exercise.groups
        ]
        yield judge_exercise(exercise, replies).score / exercise.points


def _commonest_label(expected: Value) -> Value:
    """What a model that ignores its input would predict."""
    if type(expected) is not list or len(expected) < 20:
        return None
    return [max(expected[:50], key=expected.count)] * len(expected)


def _survives(lesson: Lesson, exercise: ExerciseKey, tree: Any) -> bool:
    try:
        mutant = lesson.defined_by(exercise.name, tree)
    except AuthorError:
        return False
    for group, reply in zip(
        exercise.groups, run_live(exercise, mutant, 5 * exercise.seconds), strict=True
    ):
        if reply.changed >= 0 or Attempt(replace(exercise, groups=[group]), [reply]).credits() != [
            1
        ]:
            return False
    return True
