"""Keeps the sheets and the outputs in step with the ledger, for as long as the app is up."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from classlab.errors import ClasslabError
from classlab.marking.lateness import EXTENSIONS
from classlab.marking.mark_sheets import sheet_paths
from classlab.marking.overrides import OVERRIDES
from classlab.marking.policy import POLICY
from classlab.review.desk import stamps

LOOK_EVERY = 0.5  # seconds
REST = 4
"""After a run, wait this many times as long as it took, to leave the machine to the markers."""


class Runs:
    def __init__(self, path: Path, confined: bool) -> None:
        self._path, self._confined = path, confined
        self._lock, self._stopped = threading.Lock(), threading.Event()
        self._changes = 0
        self._taken_in: object = None
        self.problem = ""
        """Why the sheets could not be taken in, until they can."""
        self.notes: dict[str, str] = {}
        """What the runs have said of the sheets, each with when it was last said."""

    def note_change(self) -> None:
        self._changes += 1

    def watch(self) -> None:
        """Until `stop`."""
        rest = 0.0
        while not self._stopped.wait(LOOK_EVERY + rest):
            began = time.monotonic()
            with suppress(ClasslabError, OSError):  # shown on every page, and tried again
                if self._state() != self._taken_in:
                    self.refresh()
            rest = REST * (time.monotonic() - began)

    def stop(self) -> None:
        self._stopped.set()

    def refresh(self) -> None:
        """Afterwards the sheets and outputs hold everything that the ledger did before."""
        with self._lock:
            state = self._state()  # taken first, so that a sheet saved meanwhile is not missed
            try:
                self._run(grading=False)
            except ClasslabError as error:
                self.problem = str(error)
                raise
            self._taken_in, self.problem = state, ""

    def grade(self, paths: Sequence[Path] = (), student: str = "") -> None:
        """With the folder's own tests. It also tries again whatever is held."""
        with self._lock:
            self._run(grading=True, paths=paths, student=student)

    def _state(self) -> object:
        forms = [self._path / name for name in (OVERRIDES.name, EXTENSIONS.name, POLICY)]
        return self._changes, stamps([*sheet_paths(self._path), *forms])

    def _run(self, grading: bool, paths: Sequence[Path] = (), student: str = "") -> None:
        request = {"out": str(self._path), "paths": list(map(str, paths)), "student": student}
        done = subprocess.run(
            [sys.executable, "-P", "-m", "classlab.review.job"],
            input=json.dumps(request | {"grading": grading, "confined": self._confined}).encode(),
            capture_output=True,
        )
        if done.returncode:
            cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise ClasslabError(f"The run was cut short. Try again. {cause}")
        reply = json.loads(done.stdout.splitlines()[-1])
        if "error" in reply:
            raise ClasslabError(reply["error"])
        self.notes = self.notes | dict.fromkeys(reply["notes"], time.strftime("%H:%M"))
