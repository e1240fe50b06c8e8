"""A submission's code: what the student wrote, and what of the lesson it needs."""

import difflib
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path, PurePosixPath

from classcheck.key import ExerciseKey, Key
from classcheck.load.cells import Cell, Unreadable, decode, read_cells
from classcheck.load.magics import RUN, written_file
from classcheck.load.readings import Reading, needed_for, reachable
from classcheck.load.recovery import statements
from classcheck.load.statements import ANY_NAME, SHOWS_SOMETHING, Kind, Statement

LESSON = "lesson"
MB = 1024 * 1024
MOST_CODE, MOST_BESIDE = MB, 20 * MB
SLOW_LIBRARIES = {"matplotlib", "pandas", "scipy", "sklearn"}
COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))(?=\.(py|ipynb)$)")  # from Canvas, or a browser
BLANK_ANSWER = re.compile(r'\w+ *= *(None|\.\.\.|r?"""\s*""")\s*(#.*)?')


class Program:
    def __init__(
        self, key: Key, name: str, cells: list[Cell], beside: Mapping[str, Path] | None = None
    ) -> None:
        """`beside` is the other files in its folder, by relative path."""
        self.key, self.name, self.cells = key, name, cells
        self.files: dict[str, bytes] = {}
        """What it needs on disk: helper modules, and small data files."""
        self.borrows_from: set[str] = set()
        """The files beside it that it imports, runs or names."""
        self._beside = {COPY_NUMBER.sub("", name): path for name, path in (beside or {}).items()}
        self._in_modules: list[Statement] = []
        self._lesson, given = _lesson(tuple(key.lesson))
        present = list(self._statements(cells))
        self.own = [s for s in present if s.text not in given and not self._is_placeholder(s)]
        self.statements = [*self._restored(present), *present]
        for cell in cells:
            for path, content in written_file(cell.text).items():
                self._add_file(path, content)
        self._gather(self.own)

    @cached_property
    def answers(self) -> dict[str, str]:
        """The text that binds each attempted exercise or question."""
        answers: dict[str, str] = defaultdict(str)
        for statement in self.own:
            for name in statement.binds & self.key.by_name.keys():
                answers[name] += statement.text
        return dict(answers)

    @cached_property
    def lesson_packages(self) -> set[str]:
        return {package for cell in self._lesson.values() for s in cell for package in s.packages}

    def attempts(self, name: str) -> bool:
        return name in self.answers or bool(self.near_miss(name))

    def binding(self, name: str) -> list[Statement]:
        """The student's statements that may give the name a value."""
        return [s for s in self.own if name in s.binds or ANY_NAME in s.binds]

    def to_run(self, only: Collection[str] | None = None) -> Reading:
        """What these tasks need; or else all the student's code, and the lesson's that it needs."""
        if only is not None:
            return needed_for(only, self.statements)
        own = {s for s in self.own if not s.under_main and not _is_slow_import(s)}
        used = set(self.key.by_name).union(*(statement.uses for statement in own))
        needed = own.union(needed_for(used, self.statements))
        return tuple(statement for statement in self.statements if statement in needed)

    def packages(self, reading: Reading) -> set[str]:
        """All that running these statements, and calling their answers, may import."""
        statements = [*reading, *self._in_modules]
        bound = {name for statement in statements for name in statement.binds}
        answered = [exercise for exercise in self.key.exercises if exercise.name in bound]
        return set().union(*(s.packages for s in statements), *(e.packages for e in answered))

    def calls(self, name: str, reading: Reading) -> set[str]:
        """The other exercises that this one relies on, directly or through helpers."""
        providers: dict[str, list[Statement]] = defaultdict(list)
        for statement in [*self._in_modules, *reading]:
            for bound in statement.binds:
                if statement.kind is Kind.DEFINITION:
                    providers[bound] = [statement]
                elif not any(s.kind is Kind.DEFINITION for s in providers[bound]):
                    providers[bound].append(statement)
        used = {used for statement in reachable([name], providers) for used in statement.uses}
        return used & self.key.by_name.keys() - {name}

    def near_miss(self, name: str) -> str:
        """A name of the student's that is probably this one, misspelt."""
        task = self.key.by_name[name]
        kind = Kind.DEFINITION if isinstance(task, ExerciseKey) and not task.prompt else Kind.OTHER
        others = {n for s in self.own if s.kind is kind for n in s.binds} - self.key.by_name.keys()
        spellings = {other.lower().replace("_", ""): other for other in sorted(others)}
        close = difflib.get_close_matches(name.lower().replace("_", ""), spellings, 1, cutoff=0.8)
        return spellings[close[0]] if close else ""

    def source_line(self, label: str, line: int) -> str:
        for statement in [*self.statements, *self._in_modules]:
            lines = statement.text.split("\n")
            if statement.label == label != LESSON and 0 <= line - statement.line < len(lines):
                return lines[line - statement.line].strip()
        return ""

    def _statements(self, cells: list[Cell]) -> Iterator[Statement]:
        if sum(len(cell.text) for cell in cells if cell.is_code) > MOST_CODE:
            raise Unreadable(f"{self.name} is past the limit of {MOST_CODE // MB} MB of code.")
        for cell in (cell for cell in cells if cell.is_code):
            for statement in self._lesson.get(cell.text) or statements(cell):
                for path in RUN.findall(statement.text):
                    yield from self._ran(path, statement)
                yield statement

    def _ran(self, path: str, by: Statement) -> Iterator[Statement]:
        """The code that `%run` brings in. Its folder on the student's machine is ignored."""
        wanted = COPY_NUMBER.sub("", PurePosixPath(path.replace("\\", "/")).name)
        names = (wanted, f"{wanted}.py", f"{wanted}.ipynb")
        name = next((name for name in self._beside if PurePosixPath(name).name in names), None)
        if name is None or self._beside[name].stat().st_size > MOST_BESIDE:
            absent = FileNotFoundError(wanted)
            binds = frozenset([ANY_NAME])
            yield Statement(Kind.BROKEN, by.label, by.line, f"%run {path}", binds, error=absent)
        elif name not in self.borrows_from:
            self.borrows_from.add(name)
            text = decode(self._beside[name].read_bytes())
            yield from self._statements(read_cells(name, text, prefix=f"{name}, "))

    def _gather(self, users: list[Statement]) -> None:
        """Take the files beside it that these statements import or name."""
        imported = {part for statement in users for part in statement.imports}
        text = "\n".join(statement.text for statement in users) if self._beside else ""
        for name, path in self._beside.items():
            is_used = name in text or (name.endswith(".py") and imported & {*name[:-3].split("/")})
            if is_used and name not in self.files:
                room = MOST_BESIDE - sum(map(len, self.files.values()))
                if path.stat().st_size <= (min(room, MOST_CODE) if name.endswith(".py") else room):
                    self.borrows_from.add(name)
                    self._add_file(name, path.read_bytes())

    def _add_file(self, name: str, content: bytes) -> None:
        self.files[name] = content
        if name.endswith(".py"):
            self.files[name] = (text := decode(content)).encode(errors="replace")
            self._in_modules += (found := statements(Cell(name, text)))
            self._gather(found)

    def _is_placeholder(self, statement: Statement) -> bool:
        """True of a stub, a blank answer, and a check or picture that was only edited."""
        if statement.binds <= self.key.by_name.keys() and (
            statement.kind is Kind.STUB or BLANK_ANSWER.fullmatch(statement.text)
        ):
            return True
        return bool(SHOWS_SOMETHING.match(statement.text))

    def _restored(self, present: list[Statement]) -> list[Statement]:
        """The lesson's imports and data, where their cells were deleted."""
        lesson = [statement for cell in self._lesson.values() for statement in cell]
        texts = {statement.text for statement in present}
        bound = set(self.key.by_name).union(*(statement.binds for statement in present))
        lost = {
            s
            for s in lesson
            if s.text not in texts
            and (s.kind is Kind.IMPORT or bound.isdisjoint(s.binds | s.changes))
        }
        # These run first, so the student's own copy of an import would come too late for them.
        used = {name for statement in lost for name in statement.uses}
        early = {s for s in lesson if s.kind is Kind.IMPORT and s.binds & used} - set(present)
        return [s for s in lesson if s in lost or s in early]


@lru_cache(maxsize=16)
def _lesson(cells: tuple[str, ...]) -> tuple[dict[str, list[Statement]], set[str]]:
    """The handout's cells, compiled once for the whole class, and their statements' texts."""
    compiled = {text: statements(Cell(LESSON, text)) for text in cells}
    return compiled, {statement.text for found in compiled.values() for statement in found}


def _is_slow_import(statement: Statement) -> bool:
    return statement.kind is Kind.IMPORT and statement.packages <= SLOW_LIBRARIES
