"""Finds a homework's two files, in the current folder's course or the bundled one."""

import difflib
from dataclasses import dataclass
from pathlib import Path

from classlab.errors import ClasslabError

PACKAGE = Path(__file__).parents[1]
BUNDLED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parents[1]


@dataclass(frozen=True)
class Source:
    name: str
    root: Path

    @property
    def lesson(self) -> Path:
        return self.root / "solutions" / f"{self.name}.py"

    @property
    def hidden(self) -> Path:
        return self.root / "autograder" / "hidden" / f"{self.name}.py"

    @property
    def data(self) -> Path:
        return self.root / "data"


class AuthorError(ClasslabError):
    def __init__(self, path: Path, line: int, problem: str) -> None:
        super().__init__(f"{path}:{line}: {problem}")


def homeworks(root: Path) -> list[Source]:
    hidden = sorted((root / "autograder" / "hidden").glob("[!_.]*.py"))
    return [Source(path.stem, root) for path in hidden]


def current_course() -> list[Source]:
    return homeworks(Path.cwd()) or homeworks(BUNDLED)


def known_homeworks() -> dict[str, Source]:
    return {source.name: source for source in [*homeworks(BUNDLED), *homeworks(Path.cwd())]}


def find_homework(name: str) -> Source:
    known = known_homeworks()
    if name not in known:
        begun = [other for other in known if other.startswith(name)]
        close = begun or difflib.get_close_matches(name, known, n=1, cutoff=0.5)
        remedy = f"Did you mean {close[0]}?" if close else "`classlab list` shows them all."
        raise ClasslabError(f"There is no homework called {name!r}. {remedy}")
    source = known[name]
    if not source.lesson.is_file():
        raise AuthorError(source.hidden, 1, f"its lesson is missing. Put it in {source.lesson}.")
    return source
