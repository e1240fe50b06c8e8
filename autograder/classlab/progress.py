"""For a learner with no instructor: the hidden tests' verdict on their own handouts."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from classcheck.examine import examine
from classcheck.key import KEY_FILE, ChoiceKey, Key
from classcheck.load.cells import Unreadable
from classcheck.result import Result, Status
from classcheck.run.local import LocalRunner
from classcheck.selfcheck import SelfCheck
from classlab.course.cache import build_key
from classlab.course.homework import find_homework
from classlab.errors import ClasslabError
from classlab.grading.same_questions import require_same_questions

BAR_WIDTH = 20


@dataclass
class Progress:
    folder: Path
    key: Key
    result: Result | None = None
    note: str = "not started"


def handouts_in(folder: Path) -> list[Path]:
    if (folder / KEY_FILE).is_file():
        return [folder]
    found = sorted(
        path.parent for depth in ("*", "*/*") for path in folder.glob(f"{depth}/{KEY_FILE}")
    )
    if not found:
        raise ClasslabError(f"{folder} holds no handout. Get one with `classlab start HW DIR`.")
    return found


def progress_in(folder: Path) -> Progress:
    """It runs the code unconfined, as pytest does."""
    check = SelfCheck(folder)
    try:
        if not check.saved()[0].answers:
            return Progress(folder, check.key)
        source = find_homework(check.key.homework)
        check.key = key = build_key(source)  # so that the work is read again with the full key
        program = check.saved()[0]
        data = {f"data/{name}": source.data / name for name in key.data}
        result = examine(program, LocalRunner(data, reuse=True))
        require_same_questions(program, result)
    except (Unreadable, ClasslabError) as error:
        return Progress(folder, check.key, note=str(error))
    return Progress(folder, key, result)


def overview(progress: Progress) -> str:
    if not (result := progress.result):
        return f"{progress.key.homework:<20} {progress.note}"
    possible = sum(verdict.possible for verdict in result.exercises.values())
    left = [name for name, found in result.exercises.items() if found.status is not Status.PASSED]
    left += [name for name, answer in result.written.items() if not answer]
    bar = ("#" * int(BAR_WIDTH * result.score / (possible or 1))).ljust(BAR_WIDTH, ".")
    ending = f"next: {left[0]}" if left else "done"
    return f"{progress.key.homework:<20} {bar} {result.score:g} of {possible:g}, {ending}"


def details(progress: Progress) -> Iterator[str]:
    """An answer is revealed only once the learner has given their own."""
    if not (result := progress.result):
        return
    for task in progress.key.tasks:
        verdict = result.exercises.get(task.name)
        if verdict and verdict.status is not Status.NOT_STARTED:
            yield verdict.message
            if isinstance(task, ChoiceKey) and verdict.mistake:
                yield f'  The answer is "{task.answer}". {task.explanations[task.answer]}'
    for question in progress.key.written:
        if result.written[question.name]:
            yield f"{question.name}: compare yours with this model answer, and mark it yourself"
            yield textwrap.indent("\n".join([question.model_answer, *question.rubric]), "  ")
