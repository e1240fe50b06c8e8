"""The bundled course, loaded once for all tests."""

from functools import cache
from pathlib import Path
from types import SimpleNamespace

from classlab.course.cache import build_key
from classlab.course.homework import BUNDLED, find_homework, homeworks
from classlab.course.lesson import Lesson

ROOT = Path(__file__).parents[2]
HOMEWORKS = [source.name for source in homeworks(BUNDLED)]


@cache
def lesson(name):
    source = find_homework(name)
    return Lesson(source)


def solutions(name):
    return SimpleNamespace(**lesson(name).solutions)


@cache
def key(name, seed=None):
    return build_key(find_homework(name), seed)
