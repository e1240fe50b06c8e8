"""A homework's key and points, which for the bundled homeworks are kept between runs.

Only for those: an author's own may read any file, so nothing could tell when it had changed.
Whatever runs a homework's code is imported late, so that a kept key costs no library's loading.
"""

import hashlib
import json
import os
import platform
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import TypeVar

import classcheck
from classcheck.key import Key
from classlab.course.homework import BUNDLED, PACKAGE, Source

LIBRARIES = ("matplotlib", "numpy", "pandas", "scikit-learn", "scipy")
T = TypeVar("T")


def build_key(source: Source, seed: int | None = None) -> Key:
    def build() -> Key:
        from classlab.course.keys import key_for
        from classlab.course.lesson import Lesson

        return key_for(Lesson(source), seed)

    if seed is not None:  # a private seed's key is not left on disk
        return build()
    return _cached(source, "key", build, Key.to_json, Key.from_json)


def points(source: Source) -> dict[str, float]:
    """By task."""

    def build() -> dict[str, float]:
        from classlab.course.plan import load_plan

        return {task.name: task.points for task in load_plan(source).exercises}

    return _cached(source, "points", build, json.dumps, json.loads)


def _cached(
    source: Source,
    kind: str,
    build: Callable[[], T],
    dump: Callable[[T], str],
    load: Callable[[str], T],
) -> T:
    if source.root != BUNDLED:
        return build()
    digest = hashlib.sha256(_shared_inputs() + source.lesson.read_bytes()).hexdigest()[:24]
    home = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    folder = Path(os.path.expanduser(home), "classlab")  # noqa: PTH111
    path = folder / f"{source.name}-{kind}-{digest}.json"
    with suppress(OSError, ValueError):
        return load(path.read_text(encoding="utf-8"))
    built = build()
    with suppress(OSError):  # a home that cannot be written to only makes this slower
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for older in folder.glob(f"{source.name}-{kind}-*.json"):
            older.unlink()
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_text(dump(built), encoding="utf-8")
        draft.replace(path)
    return built


def _shared_inputs() -> bytes:
    """All but its lesson that a bundled key depends on."""
    files = [*BUNDLED.glob("autograder/hidden/*.py"), *BUNDLED.glob("data/*.csv")]
    return b"".join([_kit(), *(path.read_bytes() for path in sorted(files))])


@cache
def _kit() -> bytes:
    folders = (Path(classcheck.__path__[0]), PACKAGE / "course")
    code = [*sorted(PACKAGE.glob("*.py")), *(p for f in folders for p in sorted(f.rglob("*.py")))]
    versions = [platform.python_version(), platform.node(), *map(metadata.version, LIBRARIES)]
    return b"".join([repr(versions).encode(), *(path.read_bytes() for path in code)])
