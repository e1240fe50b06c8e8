"""Builds a homework's key, and the part of it that a handout may carry."""

import random
import re
import warnings
from dataclasses import replace

from classcheck.key import ChoiceKey, ExerciseKey, GroupKey, Key, Task, WrittenKey
from classcheck.load.prose import fingerprints
from classcheck.run.forbidden_libraries import LIBRARIES
from classlab import probes
from classlab.authoring import Choice, Exercise, OwnTest, Written
from classlab.course.exercises import ExerciseBuilder
from classlab.course.homework import AuthorError
from classlab.course.lesson import Lesson
from classlab.course.plan import running_authors_code, slip
from classlab.course.portable import source_of

OPTION = re.compile(r"^[-* ]*\(?([a-z])[.)]", re.MULTILINE)


def key_for(lesson: Lesson, seed: int | None = None, for_handout: bool = False) -> Key:
    """`for_handout` leaves out hidden cases that would change nothing in `public_part`."""
    seed = lesson.seed if seed is None else seed
    parts = lesson.cells()
    cells = [part.text for part in parts if part.is_code]
    prose = sorted({n for part in parts if not part.is_code for n in fingerprints(part.text)})
    tested = {task.of for task in lesson.tasks.values() if isinstance(task, OwnTest)}
    tasks: dict[str, Task] = {}
    with running_authors_code(lesson.source), warnings.catch_warnings(action="ignore"):
        for name, task in sorted(lesson.tasks.items(), key=lambda t: isinstance(t[1], OwnTest)):
            if isinstance(task, Exercise):
                only_public = for_handout and name not in tested
                tasks[name] = ExerciseBuilder(lesson, task).build(seed, only_public)
            elif isinstance(task, OwnTest):
                tasks[name] = _own_test(lesson, task, tasks.get(task.of), seed)
            else:
                tasks[name] = _question(lesson, task)
    in_order = [tasks[name] for name in lesson.tasks]
    return Key(
        lesson.source.name, lesson.title, in_order, cells, lesson.data, prose, lesson.edition
    )


def public_part(full: Key) -> Key:
    """The key that a handout carries."""
    return replace(full, tasks=[_public_task(task) for task in full.tasks])


def _public_task(task: Task) -> Task:
    if isinstance(task, ChoiceKey):
        return replace(task, answer="", explanations={})
    if isinstance(task, WrittenKey):
        return replace(task, model_answer="", rubric=[])
    task = replace(
        task, groups=[g for g in task.groups if g.public], reference="", builds_on=[], spare=None
    )
    if task.variants:
        return replace(task, variants=replace(task.variants, expected=[]), mistakes=[], judge="")
    mistakes = [replace(m, outputs=m.outputs[: len(task.groups)]) for m in task.mistakes]
    return replace(task, mistakes=mistakes)


def _question(lesson: Lesson, task: Choice | Written) -> Task:
    answer, prompt = lesson.solutions[task.name], lesson.prompt(task.name)
    common = task.name, task.points, list(task.hints)
    if not isinstance(answer, str):
        problem = "this answer is not text. Put it in quotes, or make it an Exercise."
        raise AuthorError(lesson.source.lesson, lesson.definitions[task.name].line, problem)
    if isinstance(task, Written):
        return WrittenKey(*common, prompt, answer.strip(), list(task.rubric))
    explanations = dict(task.explanations) or dict.fromkeys(OPTION.findall(prompt), "")
    letters = sorted(explanations)
    if answer not in letters or any(letter != letter.lower() for letter in letters):
        problem = f"has the answer {answer!r}. Use a lower-case key of its explanations."
        raise slip(lesson.source, task.name, problem)
    return ChoiceKey(*common, letters, answer, explanations, prompt)


def _own_test(lesson: Lesson, task: OwnTest, tested: Task | None, seed: int) -> ExerciseKey:
    """A group for each version of the tested function, expecting whether it is accepted."""
    plan = lesson.tasks.get(task.of)
    if not isinstance(tested, ExerciseKey) or not isinstance(plan, Exercise) or tested.probe:
        raise slip(
            lesson.source, task.name, f"tests {task.of!r}, which is not a function exercise."
        )
    builder = ExerciseBuilder(lesson, plan)
    known = {mistake.id: mistake for mistake in plan.mistakes}
    if not known or set(task.catch) - known.keys():
        problem = f"can catch only the mistakes listed for {task.of}: {', '.join(known) or 'none'}."
        raise slip(lesson.source, task.name, problem)

    def version(name: str, source: str, is_right: bool, public: bool = False) -> GroupKey:
        signature = [list(parameter) for parameter in tested.signature]
        return GroupKey(name, public, False, [[task.of, source, signature]], [is_right])

    wrong = [known[name] for name in task.catch or known]
    hidden = [version("right", builder.source(right), True) for right in [None, *task.right]]
    hidden += [
        version(mistake.advice, builder.source(mistake.function), False) for mistake in wrong
    ]
    random.Random(seed).shuffle(hidden)  # so that a test cannot count its way to the right one
    own, nonsense = version("", "", True, True), version("", "_ = lambda *_: -987.6", False, True)
    return ExerciseKey(
        *(task.name, task.points, list(task.hints), [own, nonsense, *hidden], []),
        *(list(LIBRARIES), task.seconds, [0.0, 0.0]),
        reference=lesson.reference(task.name),
        probe=source_of(probes.accepts),
        tests=task.of,
    )
