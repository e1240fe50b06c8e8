"""Loads a homework's hidden file, and places an author's slips in it."""

import contextlib
import runpy
import traceback
from collections import Counter
from collections.abc import Iterator

from classlab.authoring import Homework
from classlab.course.homework import AuthorError, Source
from classlab.errors import ClasslabError


def load_plan(source: Source) -> Homework:
    with running_authors_code(source):
        plan = runpy.run_path(str(source.hidden)).get("homework")
    if not isinstance(plan, Homework) or not plan.exercises:
        raise AuthorError(source.hidden, 1, "end it with `homework = Homework(exercises=[...])`.")
    for name, count in Counter(task.name for task in plan.exercises).items():
        if count > 1:
            raise slip(source, name, "is listed twice. Keep one entry.")
    for task in plan.exercises:
        if not task.points > 0:
            raise slip(source, task.name, "needs more than 0 points.")
        if isinstance(task.hints, str) or isinstance(getattr(task, "rubric", ()), str):
            raise slip(source, task.name, "has a string for its hints or rubric. Use a list.")
    return plan


def slip(source: Source, name: str, problem: str) -> AuthorError:
    """An error at the line of the hidden file that names this exercise."""
    lines = source.hidden.read_text(encoding="utf-8-sig").split("\n")
    line = next((n for n, text in enumerate(lines, start=1) if f'"{name}"' in text), 1)
    return AuthorError(source.hidden, line, f"{name} {problem}")


@contextlib.contextmanager
def running_authors_code(source: Source) -> Iterator[None]:
    """Work in the course's folder, and report an exception at the author's own line."""
    try:
        with contextlib.chdir(source.root):
            yield
    except ClasslabError:
        raise
    except SyntaxError as error:
        raise AuthorError(source.hidden, error.lineno or 1, f"{error.msg}. Mend it.") from error
    except Exception as error:
        files = {str(source.hidden): source.hidden, f"<{source.lesson.name}>": source.lesson}
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in files]
        if not frames:
            raise
        problem = f"{type(error).__name__}: {error}. Mend that line."
        raise AuthorError(files[frames[-1].filename], frames[-1].lineno or 1, problem) from error
