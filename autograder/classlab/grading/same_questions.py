"""Work on another edition's handout is graded only where it was asked the same questions."""

import re

from classcheck.key import ExerciseKey, Key, Task
from classcheck.load.cells import Unreadable
from classcheck.load.program import Program
from classcheck.load.prose import squeezed
from classcheck.load.work import stamps
from classcheck.result import Result, Status


def require_same_questions(program: Program, result: Result) -> None:
    key = program.key
    if key.edition == stamps(program).get(key.homework, key.edition):
        return
    text = squeezed("".join(cell.text for cell in program.cells))
    changed = [
        task.name
        for task in key.tasks
        # A right function is right whatever was asked, but a letter may have changed its meaning.
        if not (
            isinstance(task, ExerciseKey) and result.exercises[task.name].status is Status.PASSED
        )
        and not _is_asked(key, task, text)
    ]
    if changed:
        raise Unreadable(
            f"It is on another edition of the handout, which differs in {', '.join(changed[:3])}. "
            f"Grade it with that release: classlab grade {key.homework}-autograder.zip PATH"
        )


def _is_asked(key: Key, task: Task, text: str) -> bool:
    if isinstance(task, ExerciseKey) and task.is_personal:  # its numbers are not in the file
        return False
    if isinstance(task, ExerciseKey) and not task.prompt:
        wording = re.findall(r'"""(.*?)"""', key.stub(task.name), re.DOTALL) or [task.name]
    else:
        wording = task.prompt.split("\n") if task.prompt else []
    return bool(wording) and all(squeezed(part) in text for part in wording)
