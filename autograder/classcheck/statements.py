"""A cell's top-level statements, each compiled alone so that a fault costs only that one."""

import __future__

import ast
import marshal
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from types import CodeType

from classcheck.cells import Cell, without_magics

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
STATEMENT_START = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
UNFINISHED = re.compile(r"never closed|unterminated triple|unexpected EOF")
LONGEST_STATEMENT = 200  # in unindented lines, when searching past a syntax error


class Kind(Enum):
    DEFINITION = auto()
    STUB = auto()
    IMPORT = auto()
    BROKEN = auto()
    OTHER = auto()


@dataclass(frozen=True, eq=False)
class Statement:
    kind: Kind
    label: str
    line: int
    text: str
    binds: frozenset[str]
    uses: frozenset[str] = frozenset()
    changes: frozenset[str] = frozenset()
    """Names whose objects it may alter, as `model.fit()` and `table["x"] = 1` do."""
    code: bytes = b""
    error: SyntaxError | None = None


def statements(cell: Cell) -> list[Statement]:
    with warnings.catch_warnings(action="ignore"):
        try:
            return _parse(cell, cell.text.split("\n"), 0)
        except UNPARSABLE:
            return list(_salvage(cell, without_magics(cell.text).split("\n")))


def is_stub(node: ast.stmt) -> bool:
    """True of a function that has nothing but a docstring and a placeholder."""
    return isinstance(node, ast.FunctionDef) and all(
        isinstance(step, ast.Pass)
        or (isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant))
        or (isinstance(step, ast.Raise) and "NotImplementedError" in ast.unparse(step))
        for step in node.body
    )


def _salvage(cell: Cell, lines: list[str]) -> Iterator[Statement]:
    """Parse from each unindented line to the next, or further to close a string or bracket."""
    starts = [
        number
        for number, line in enumerate(lines)
        if number == 0 or (STATEMENT_START.match(line) and not lines[number - 1].startswith("@"))
    ]
    bounds = [*starts, len(lines)]
    done = 0
    for index, start in enumerate(starts):
        if start < done:
            continue
        errors = []
        for end in bounds[index + 1 : index + LONGEST_STATEMENT]:
            try:
                yield from _parse(cell, lines[start:end], start)
                done = end
                break
            except UNPARSABLE as error:
                errors.append(error)
                if not UNFINISHED.search(str(error)):
                    break
        if done <= start:
            text = "\n".join(lines[start : bounds[index + 1]]).rstrip()
            yield _broken(cell.label, cell.first_line + start, text, errors[0])


def _parse(cell: Cell, lines: list[str], offset: int) -> list[Statement]:
    padding = cell.first_line + offset - 1
    found = []
    for node in ast.parse("\n" * padding + "\n".join(lines)).body:
        line = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        text = "\n".join(lines[line - padding - 1 : (node.end_lineno or line) - padding])
        try:
            found += [_compile(part, cell.label, line, text) for part in _one_import_each(node)]
        except UNPARSABLE as error:
            found.append(_broken(cell.label, line, text, error))
    return found


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    """So that `import seaborn, numpy` gives NumPy even where seaborn is missing."""
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]
    return [node]


def _compile(node: ast.stmt, label: str, line: int, text: str) -> Statement:
    # Annotations stay unevaluated: a misspelt type is no reason to lose a function.
    flags = __future__.annotations.compiler_flag
    code = compile(ast.Module([node], []), f"<{label}>", "exec", flags, dont_inherit=True)
    uses, changes = _names(code), set()
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        kind, binds = Kind.STUB if is_stub(node) else Kind.DEFINITION, {node.name}
        uses -= binds
    elif isinstance(node, ast.Import | ast.ImportFrom):
        kind, binds = Kind.IMPORT, _bound(node)
        uses = {getattr(node, "module", None) or node.names[0].name}
    else:
        parts = list(ast.walk(node))
        kind, binds = Kind.OTHER, {name for part in parts for name in _bound(part)}
        changes = {name for part in parts for name in _changed(part)}
        uses -= binds - {p.id for p in parts if isinstance(p, ast.Name) and type(p.ctx) is ast.Load}
        uses |= changes
    if uses & {"eval", "exec", "globals", "vars"}:
        uses |= set(re.findall(r"\w+", text))
    sets = frozenset(binds), frozenset(uses), frozenset(changes)
    return Statement(kind, label, line, text, *sets, code=marshal.dumps(code))


def _names(code: CodeType) -> set[str]:
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return set(code.co_names).union(*inner)


def _bound(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {name.asname or name.name.partition(".")[0] for name in node.names}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    return {node.id} if isinstance(node, ast.Name) and type(node.ctx) is ast.Store else set()


def _changed(node: ast.AST) -> set[str]:
    if isinstance(node, ast.AugAssign):
        node = node.target
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        node = node.value.func
        if isinstance(node, ast.Name):
            return set()
    elif not isinstance(node, ast.Attribute | ast.Subscript) or type(node.ctx) is ast.Load:
        return set()
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()


def _broken(label: str, line: int, text: str, error: Exception) -> Statement:
    if not isinstance(error, SyntaxError):
        error = SyntaxError("too long or too deeply nested for Python to read")
    named = re.search(r"^\s*def\s+(\w+)|\A(\w+)\s*=", text, re.MULTILINE)
    binds = frozenset([named[1] or named[2]] if named else [])
    return Statement(Kind.BROKEN, label, line, text, binds, error=error)
