"""Loads a homework's hidden file, and places an author's slips in it."""

import contextlib
import importlib
import linecache
import random
import runpy
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from classcheck.run.libraries import seed_randomness
from classlab.authoring import Homework
from classlab.course.homework import AuthorError, Source
from classlab.errors import ClasslabError


def load_plan(source: Source) -> Homework:
    with running_authors_code(source), _shared_modules(source.hidden.parent):
        plan = runpy.run_path(str(source.hidden)).get("homework")
    if not isinstance(plan, Homework) or not plan.exercises:
        raise AuthorError(source.hidden, 1, "end it with `homework = Homework(exercises=[...])`.")
    for name, count in Counter(task.name for task in plan.exercises).items():
        if count > 1:
            raise slip(source, name, "is listed twice. Keep one entry.")
    for task in plan.exercises:
        if task.name == "total":
            raise slip(source, task.name, "means the whole grade in overrides.csv. Rename it.")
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
        with contextlib.chdir(source.root), _steady_randomness():
            yield
    except ClasslabError:
        raise
    except SyntaxError as error:
        raise AuthorError(
            Path(error.filename or source.hidden), error.lineno or 1, f"{error.msg}. Mend it."
        ) from error
    except Exception as error:
        files = {str(path): path for path in source.hidden.parent.glob("*.py")}
        files[f"<{source.lesson.name}>"] = source.lesson
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename in files]
        if not frames:
            raise
        problem = f"{type(error).__name__}: {error}. Mend that line."
        raise AuthorError(files[frames[-1].filename], frames[-1].lineno or 1, problem) from error


@contextlib.contextmanager
def _shared_modules(folder: Path) -> Iterator[None]:
    """Lets a hidden file import the `_name.py` beside it. Another course may reuse the names."""
    sys.path.insert(0, str(folder))
    sys.dont_write_bytecode, wrote_bytecode = True, sys.dont_write_bytecode
    importlib.invalidate_caches()
    linecache.checkcache()
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        sys.dont_write_bytecode = wrote_bytecode
        for path in folder.glob("_*.py"):
            sys.modules.pop(path.stem, None)


@contextlib.contextmanager
def _steady_randomness() -> Iterator[None]:
    """Seed everything, then give the caller's own program its randomness back."""
    import numpy as np
    from numpy.random import bit_generator as generators

    states, entropy = (random.getstate(), np.random.get_state()), vars(generators)["randbits"]
    seed_randomness()
    try:
        yield
    finally:
        random.setstate(states[0])
        np.random.set_state(states[1])
        vars(generators)["randbits"] = entropy
