"""Reads a lesson: its solutions for staff, and the same cells without them for students."""

import __future__

import ast
import hashlib
import marshal
import re
import sys
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from classcheck.judge.arguments import pack
from classcheck.judge.variables import variant_number
from classcheck.judge.wording import show_call
from classcheck.key import STUDENT_ID
from classcheck.load.cells import Cell, percent_cells
from classcheck.load.prose import squeezed
from classcheck.load.readings import needed_for
from classcheck.load.recovery import statements
from classcheck.load.statements import Kind, Statement
from classlab.authoring import Change, Exercise, Written
from classlab.course.cases import VARIANTS, personal_cases
from classlab.course.homework import AuthorError, Source
from classlab.course.plan import load_plan, running_authors_code, slip
from classlab.course.stubs import (
    ANSWER_BY_A_QUESTION,
    ANSWER_IN_TEXT,
    BadMarker,
    allowed,
    marked,
    placeholder,
    without_markers,
)

ID_CELL = (
    f'{STUDENT_ID} = ""  # your student id, in the quotes: some questions draw your numbers from it'
)
SAMPLE_ID = "sample"
LIGHT = {*sys.stdlib_module_names, "numpy"}
HOW_TO_WORK = """\
**How to work.** Fill in the notebook or the script, whichever you prefer, and hand in that one
file. Each docstring states every rule that is graded. In the notebook, run the `check` cell under
an exercise to test it, and `check.hint("name")` if you are stuck. In a terminal, save your file
and run `pytest`. Both try the public examples. Your grade also comes from hidden ones."""
HOW_TO_HAND_IN = """\
## Handing in

1. Restart the kernel and run all the cells, so that nothing rests on a cell that you have deleted.
2. Save.
3. Run the cell below once more. It checks the saved file too, and that is the file to hand in.

If you worked in the script, save it and run `pytest`. If you have lost an exercise's cell,
`check.stub("name")` prints it again."""


class Lesson:
    def __init__(self, source: Source) -> None:
        plan = load_plan(source)
        self.source, self.seed = source, plan.seed
        self.tasks = {task.name: task for task in plan.exercises}
        self.text = source.lesson.read_text(encoding="utf-8-sig")
        self.parts = list(percent_cells(source.lesson.name, self.text))
        self.statements = statements(Cell(source.lesson.name, self.text))
        for statement in self.statements:
            if isinstance(error := statement.error, SyntaxError):
                raise self._error(error.lineno or statement.line, f"{error.msg}. Mend it.")
        self.definitions = {name: self._definition(name) for name in self.tasks}
        """The statement that holds each task's solution."""

    @cached_property
    def title(self) -> str:
        heading = re.search(r"^# # (.+)", self.text, re.MULTILINE)
        return heading[1].strip() if heading else self.source.name

    @cached_property
    def data(self) -> list[str]:
        named = {
            m[1]: m.start() for m in re.finditer(r"[\"'](?:\./)?data/([\w./ -]+)[\"']", self.text)
        }
        for name, position in named.items():
            if not (self.source.data / name).is_file():
                line = self.text.count("\n", 0, position) + 1
                raise self._error(line, f"data/{name} is missing. Put it in {self.source.data}.")
        # A path may also be put together, as in Path("data") / "x.csv".
        quoted = set(re.findall(r"[\"']([\w -]+\.\w+)[\"']", self.text))
        return sorted({*named, *(name for name in quoted if (self.source.data / name).is_file())})

    @cached_property
    def solutions(self) -> dict[str, Any]:
        """The lesson's names, after running only what the solutions need."""
        return self._run(needed_for(self.tasks, self.statements), {"__name__": "solutions"})

    @cached_property
    def all_imports(self) -> dict[str, Any]:
        """With the modules that only a docstring's examples, or a mistake, may need."""
        wanted = LIGHT | ({"pandas"} if re.search(r">>> .*pd\.", self.text) else set())
        imports = [s for s in self.statements if s.kind is Kind.IMPORT and s.packages <= wanted]
        return self._run(imports, {}) | self.solutions

    @cached_property
    def personal(self) -> dict[str, list[Any]]:
        """Each set of numbers, for the exercises that have personal ones."""
        with running_authors_code(self.source):
            tasks = (t for t in self.tasks.values() if isinstance(t, Exercise) and t.personal)
            return {t.name: [pack(case.arguments) for case in personal_cases(t)] for t in tasks}

    @cached_property
    def edition(self) -> str:
        """A digest of what students are asked."""
        stubs = [self._without_solutions(part) for part in self.parts if self._tasks_in(part)]
        asked = [self.prompt(name) for name in self.tasks if self.is_variable(name)]
        text = squeezed("".join(stubs + asked) + repr(self.personal))
        return hashlib.sha256(text.encode()).hexdigest()[:8]

    @cached_property
    def packages(self) -> set[str]:
        return {package for statement in self.statements for package in statement.packages}

    def cells(self, solved: bool = False) -> list[Cell]:
        """What a student sees: with check cells added, and unless `solved`, solutions removed."""
        self._require_no_answers_in_text()
        cells = []
        for part in self.parts:
            here, text = self._tasks_in(part), part.text
            if part.is_code and not solved:
                text = self._without_solutions(part)
            for name in self.personal.keys() & here if solved else ():
                numbers = self.personal[name][variant_number(name, SAMPLE_ID, VARIANTS)]
                text += f"\n{name} = {show_call(name, numbers)}"
            cells.append(Cell("", text, is_code=part.is_code))
            cells += [Cell("", "\n".join(f'check("{name}")' for name in here))] if here else []
        setup = "from classcheck.notebook import Checker\n\n"
        setup += f'check = Checker("{self.source.name}", edition="{self.edition}")'
        opening = [Cell("", HOW_TO_WORK, is_code=False), Cell("", setup)]
        if self.personal:
            opening.append(Cell("", ID_CELL.replace('""', f'"{SAMPLE_ID}"') if solved else ID_CELL))
        start = 0 if cells[0].is_code else 1
        cells[start:start] = opening
        return [*cells, Cell("", HOW_TO_HAND_IN, is_code=False), Cell("", "check.all()")]

    def is_variable(self, name: str) -> bool:
        """Whether a student answers by setting a variable."""
        return self.definitions[name].kind is Kind.OTHER or bool(
            getattr(self.tasks[name], "personal", 0)
        )

    def reference(self, name: str) -> str:
        """The solution's source, with all of the lesson that it needs."""
        return "\n".join(statement.text for statement in needed_for([name], self.statements))

    def builds_on(self, name: str) -> list[str]:
        needed = needed_for([name], self.statements)
        return [other for other, own in self.definitions.items() if own in needed]

    def changed(self, name: str, change: Change) -> str:
        """A solution's statement with the change made. Its docstring is left alone."""
        text = without_markers(self.definitions[name].text)
        docstring = re.search(r'""".*?"""', text, re.DOTALL)
        start = (
            docstring.end() if docstring and self.definitions[name].text.startswith("def ") else 0
        )
        heading, body = text[:start], text[start:]
        for old, new in change.pairs:
            if body.count(old) != 1:
                problem = (
                    f"has a Change of {old!r}, which is in its solution {body.count(old)} times"
                )
                raise slip(self.source, name, f"{problem}. Quote a piece that is there once.")
            body = body.replace(old, new)
        return heading + body

    def defined_by(self, name: str, source: str | ast.Module) -> Any:
        """Another version of a solution, which may use the rest of the lesson."""
        names = dict(self.all_imports)
        try:
            exec(compile(source, "<version>", "exec", __future__.annotations.compiler_flag), names)
        except Exception as error:
            raise slip(self.source, name, f"has a Change that gives {error!r}.") from error
        return names[name]

    def prompt(self, name: str) -> str:
        """The text above a question."""
        above = [
            p for p in self.parts if not p.is_code and p.first_line < self.definitions[name].line
        ]
        return above[-1].text if above else ""

    def _tasks_in(self, part: Cell) -> list[str]:
        lines = range(part.first_line, part.first_line + part.text.count("\n") + 1)
        return [name for name, own in self.definitions.items() if own.line in lines]

    def _definition(self, name: str) -> Statement:
        found = [statement for statement in self.statements if name in statement.binds]
        if not found:
            raise slip(self.source, name, f"is not defined in {self.source.lesson.name}. Add it.")
        if len(found) > 1:
            raise self._error(found[1].line, f"{name} is set a second time. Use another name here.")
        return found[0]

    def _run(self, chosen: Sequence[Statement], names: dict[str, Any]) -> dict[str, Any]:
        with running_authors_code(self.source):
            for statement in chosen:
                exec(marshal.loads(statement.code), names)
        return names

    def _require_no_answers_in_text(self) -> None:
        questions = {self.definitions[name].line for name in self.tasks if self.is_variable(name)}
        written = (n for n, task in self.tasks.items() if isinstance(task, Written))
        models = [
            squeezed(self.definitions[name].text.partition("=")[2].lstrip(" rf"))
            for name in written
        ]
        for number, part in enumerate(self.parts):
            around = self.parts[max(number - 1, 0) : number + 2]
            is_near = any(
                self.definitions[n].line in questions for p in around for n in self._tasks_in(p)
            )
            header = self.text.split("\n")[max(part.first_line - 2, 0)]
            if not part.is_code and (
                ANSWER_IN_TEXT.search(part.text)
                or re.search(r"(?i)^# %%.*solution", header)
                or (is_near and ANSWER_BY_A_QUESTION.search(part.text))
                or any(model in squeezed(part.text) for model in models if len(model) > 30)
            ):
                problem = "this text cell holds an answer, which students would see."
                raise self._error(
                    part.first_line, f"{problem} Make it a written question's solution."
                )

    def _without_solutions(self, part: Cell) -> str:
        lines, names = part.text.split("\n"), self._tasks_in(part)
        try:
            spans = list(marked(lines))
        except BadMarker as error:
            raise self._error(part.first_line + error.offset, str(error)) from None
        blanked = set()
        for first, last in reversed(spans):
            span = range(part.first_line + first, part.first_line + last + 1)
            owner = next((name for name in names if _overlaps(self.definitions[name], span)), None)
            if owner is None:
                remedy = f"Give it an entry with cases in {self.source.hidden.name}."
                raise self._error(span[0], f"this solution belongs to no exercise. {remedy}")
            if not getattr(self.tasks[owner], "faulty", None):
                stub = placeholder(
                    self.tasks[owner], self.is_variable(owner), "\n".join(lines[first : last + 1])
                )
                lines[first : last + 1] = [stub]
                blanked.add(owner)
        text = "\n".join(lines)
        for name in names:
            if isinstance(task := self.tasks[name], Exercise) and task.faulty:
                faulty = f"# This code is faulty. Mend it.\n{allowed(task)}\n"
                faulty += self.changed(name, task.faulty)
                text = without_markers(text).replace(
                    without_markers(self.definitions[name].text), faulty
                )
            elif name not in blanked or not self._is_blank(name, text):
                remedy = "Put its whole body, and only that, between the solution markers."
                if self.is_variable(name):
                    remedy = (
                        "Put all of it between the solution markers, or end it with # SOLUTION."
                    )
                raise self._error(
                    self.definitions[name].line, f"{name} would be given away. {remedy}"
                )
        return text

    def _is_blank(self, name: str, cell: str) -> bool:
        stub = next((s for s in statements(Cell("stub", cell)) if name in s.binds), None)
        if stub and self.is_variable(name):
            return stub.text == placeholder(self.tasks[name], is_variable=True)
        return bool(
            stub and (stub.kind is Kind.STUB or re.search(rf"(?m)^class {name}\b", stub.text))
        )

    def _error(self, line: int, problem: str) -> AuthorError:
        return AuthorError(self.source.lesson, line, problem)


def script(cells: list[Cell]) -> str:
    def commented(text: str) -> str:
        return "\n".join(f"# {line}".rstrip() for line in text.split("\n"))

    parts = (
        f"# %%\n{c.text}" if c.is_code else f"# %% [markdown]\n{commented(c.text)}" for c in cells
    )
    return "\n\n".join(parts) + "\n"


def _overlaps(statement: Statement, lines: range) -> bool:
    return statement.line <= lines[-1] and lines[0] <= statement.line + statement.text.count("\n")
