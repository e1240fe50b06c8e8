"""A handout's folder, and the public checks of the work in it, for check cells and pytest."""

import os
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from classcheck.examine import examine
from classcheck.judge.questions import judge_written
from classcheck.key import KEY_FILE, ExerciseKey, Key, Task
from classcheck.load.cells import Unreadable
from classcheck.load.program import Program
from classcheck.load.work import MOST_FILES, Ambiguous, find_work, is_clutter, read_program
from classcheck.result import Status, Verdict
from classcheck.run.local import LocalRunner

HIDDEN_TESTS_REMAIN = (
    "Hidden tests remain: they try other inputs against each docstring's rules, "
    "and mark any choices and values."
)


@dataclass
class Checked:
    verdicts: dict[str, Verdict]
    warnings: list[str]
    skipped: list[str]

    @property
    def left(self) -> list[str]:
        return [name for name, found in self.verdicts.items() if found.status is not Status.PASSED]

    @property
    def progress(self) -> str:
        done = f"{len(self.verdicts) - len(self.left)} of {len(self.verdicts)} done."
        return f"{done} Next: {self.left[0]}." if self.left else done


class SelfCheck:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.key = Key.from_json((folder / KEY_FILE).read_text(encoding="utf-8"))
        data = {f"data/{name}": folder / "data" / name for name in self.key.data}
        self._runner = LocalRunner(data, reuse=True)

    def check(self, program: Program, only: Collection[str] | None) -> Checked:
        warnings: list[str] = []
        result = examine(program, self._runner, only, warnings)
        found = result.exercises | {
            task.name: judge_written(task, result.written.get(task.name, ""))
            for task in self.key.written
        }
        verdicts = {name: found[name] for name in self.key.by_name if only is None or name in only}
        return Checked(verdicts, [f"Warning: {w}" for w in dict.fromkeys(warnings)], result.skipped)

    def files(self) -> Mapping[str, Path]:
        paths = islice(_walk(self.folder), MOST_FILES)
        return {path.relative_to(self.folder).as_posix(): path for path in paths}

    def saved(self) -> tuple[Program, list[str]]:
        """The file that the grader would take, and what the student should know about that."""
        files = self.files()
        try:
            return self._newest(files)
        except Unreadable as error:  # perhaps only because of some other file in the folder
            own = {
                name: path
                for name, path in files.items()
                if name in (f"{self.key.homework}.py", f"{self.key.homework}.ipynb")
            }
            if not own:
                raise
            name = self._newest(own)[0].name
            return read_program(self.key, name, files), [
                f"Hand in only {name}, not the folder. {error}"
            ]

    def _newest(self, files: Mapping[str, Path]) -> tuple[Program, list[str]]:
        try:
            return find_work(self.key, files)
        except Ambiguous as doubt:
            newest, older, *_ = sorted(doubt.programs, key=lambda p: -files[p.name].stat().st_mtime)
            return newest, [f"{older.name} has answers too, but is older. Hand in only one."]


def hints(task: Task, count: int, how_to_ask: str) -> list[str]:
    lines = [f"Hint {number}: {hint}" for number, hint in enumerate(task.hints[:count], start=1)]
    if count < len(task.hints):
        lines.append(f"{how_to_ask} for the next hint.")
    return lines or [f"{task.name} has no hints."]


def wants_hint(task: Task, found: Verdict) -> bool:
    """Hints are about the method, so they are offered only where that is what went wrong."""
    return isinstance(task, ExerciseKey) and bool(task.hints) and found.status is Status.WRONG


def _walk(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        is_environment = "pyvenv.cfg" in names or "conda-meta" in folders
        folders[:] = [] if is_environment else [name for name in folders if not is_clutter(name)]
        paths = (Path(parent, name) for name in names if not (is_environment or is_clutter(name)))
        yield from filter(Path.is_file, paths)
