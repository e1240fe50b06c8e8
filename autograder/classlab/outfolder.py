"""The output folder: its ledger, its lock, and the files that are drawn from the ledger."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, fields
from pathlib import Path

from classlab.errors import ClasslabError
from classlab.files import write_if_changed
from classlab.ledger.facts import Ledger, exclusive
from classlab.ledger.migration import REGISTER, migrate

GRADES, REPORT, UPLOAD, GUIDE = "grades.csv", "report.html", "gradebook.csv", "marking-guide.md"
RETURN, SIMILAR, SIMILAR_PAGE = "return.zip", "similar.csv", "similar.html"
HIDDEN = ".classlab"
_LEDGER = f"{HIDDEN}/ledger.sqlite"
Draw = Callable[[str, str, Callable[[], str | bytes]], None]


@dataclass(frozen=True)
class Settings:
    """Options that hold for every later run, until they are given again."""

    seed: int | None = None
    time_factor: float = 1
    column: str | None = None
    notice: str = ""


class OutFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.ledger = Ledger(path / HIDDEN)
        self.export = path / HIDDEN / "export.csv"
        self.scratch = path / HIDDEN / "scratch"
        """Where a run unpacks the class. The next run clears what a killed one left."""

    @property
    def settings(self) -> Settings:
        kept = {field.name: self.ledger.setting(field.name) for field in fields(Settings)}
        return Settings(**{name: value for name, value in kept.items() if value is not None})

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        write_if_changed(self.path / name, data)

    @contextmanager
    def drawing(self) -> Iterator[Draw]:
        """Gives `draw(name, inputs, make)`, which calls `make` only if the file is out of date."""
        before, now = self.ledger.memo("drawn"), {}

        def stamp(name: str, inputs: str) -> str:
            status = (self.path / name).stat()
            text = f"{status.st_size} {status.st_mtime_ns} {inputs}"
            return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]

        def draw(name: str, inputs: str, make: Callable[[], str | bytes]) -> None:
            with suppress(FileNotFoundError):
                now[name] = stamp(name, inputs)
            if name not in now or now[name] != before.get(name):
                self.write(name, make())
                now[name] = stamp(name, inputs)

        yield draw
        self.ledger.set_memo("drawn", now)


@contextmanager
def open_folder(path: Path) -> Iterator[OutFolder]:
    """A graded folder, to read or to add marks to. It needs no lock, as a run may be going on."""
    _must_be_graded(path)
    if (path / REGISTER).exists():
        with locked_folder(path):  # which migrates it from 0.1.0
            pass
    folder = OutFolder(path)
    with closing(folder.ledger):
        yield folder


@contextmanager
def locked_folder(path: Path, create: bool = False) -> Iterator[OutFolder]:
    """For one run at a time. A new folder whose first run records nothing is not left behind."""
    if not create:
        _must_be_graded(path)
    for each in (path, *path.parents):
        if each.is_file():
            raise ClasslabError(f"{each} is a file. Give --out a folder.")
    hidden = path / HIDDEN
    made = [each for each in (hidden, path) if not each.exists()]
    hidden.mkdir(parents=True, exist_ok=True)
    is_unused = False
    try:
        with ExitStack() as stack:
            refusal = f"Another run is writing to {path}. Try again when it has finished."
            stack.enter_context(exclusive(hidden / "lock", refusal))
            folder = OutFolder(path)
            stack.enter_context(closing(folder.ledger))
            try:
                _prepare(folder)
                yield folder
            finally:
                shutil.rmtree(folder.scratch, ignore_errors=True)
                is_unused = hidden in made and not folder.ledger.setting("homework")
                if is_unused:
                    folder.ledger.close()
                    folder.ledger.path.unlink()
                    shutil.rmtree(hidden / "files", ignore_errors=True)
    finally:
        if is_unused:
            with suppress(OSError):
                (hidden / "lock").unlink()
                for each in made:
                    each.rmdir()


def _prepare(folder: OutFolder) -> None:
    path = folder.path
    is_from_first_release = (path / REGISTER).exists()
    not_ours = [] if folder.export.exists() else [UPLOAD]
    if not folder.ledger.setting("homework"):
        not_ours += [RETURN, SIMILAR, SIMILAR_PAGE]
        not_ours += [] if is_from_first_release else [GRADES, REPORT, GUIDE, "results", "feedback"]
    for name in not_ours:
        if (path / name).exists():
            raise ClasslabError(
                f"{path / name} was not written by classlab. Move it, or choose another --out."
            )
    if is_from_first_release:
        migrate(path, folder.ledger)
    shutil.rmtree(folder.scratch, ignore_errors=True)
    folder.scratch.mkdir(exist_ok=True)


def _must_be_graded(path: Path) -> None:
    if not (path / _LEDGER).exists() and not (path / REGISTER).exists():
        raise ClasslabError(f"Nothing has been graded into {path}. Give the submissions' path too.")
