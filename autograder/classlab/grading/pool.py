"""Grades many students at once, in worker processes that end when this one does."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Generator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, as_completed
from pathlib import Path

from classcheck.key import Key
from classcheck.result import Result
from classlab.course.homework import BUNDLED, Source
from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.grading.grader import grade_entry, proven_launcher
from classlab.sandbox.launcher import CAN_FORK, Launcher

_shared: tuple[Key, Launcher]
"""What a worker inherited from the process that forked it."""


def grade_entries(
    source: Source,
    key: Key,
    entries: Sequence[Entry],
    *,
    jobs: int | None = None,
    confined: bool = True,
    private: Sequence[Path] = (),
) -> Generator[Result, None, None]:
    """Yield each student's result as it is ready."""
    if not entries:
        return
    secrets = [source.lesson, source.hidden, source.lesson.parent, source.hidden.parent]
    secrets += [BUNDLED / "solutions", BUNDLED / "autograder" / "hidden", *private]
    with proven_launcher(key, source.data, secrets, confined) as launcher:
        if len(entries) == 1 or not CAN_FORK:
            yield from (grade_entry(key, entry, launcher) for entry in entries)
        else:
            # Each worker often waits for its child, so one more than the cores keeps them busy.
            workers = min(jobs or (os.cpu_count() or 1) + 1, len(entries))
            yield from _in_parallel(key, entries, launcher, workers)


def _in_parallel(
    key: Key, entries: Sequence[Entry], launcher: Launcher, workers: int
) -> Generator[Result, None, None]:
    lifeline = os.pipe()
    _ = key.digest  # worked out once, before the fork
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("fork"), _begin, (key, launcher, lifeline)
    )
    try:
        for future in as_completed([pool.submit(_grade, entry) for entry in entries]):
            yield future.result()
    except BrokenExecutor:
        raise ClasslabError("A worker was killed. Run this again to grade the rest.") from None
    finally:
        for end in lifeline:
            os.close(end)
        pool.shutdown()


def _begin(key: Key, launcher: Launcher, lifeline: tuple[int, int]) -> None:
    global _shared
    _shared = key, launcher
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.close(lifeline[1])

    def end_with_the_grader() -> None:
        os.read(lifeline[0], 1)
        os._exit(0)

    threading.Thread(target=end_with_the_grader, daemon=True).start()


def _grade(entry: Entry) -> Result:
    key, launcher = _shared
    return grade_entry(key, entry, launcher)
