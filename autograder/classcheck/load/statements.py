"""A cell's top-level statements, each compiled alone so that a fault costs only that one."""

import __future__

import ast
import builtins
import dis
import marshal
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from types import CodeType

from classcheck.load.cells import Cell
from classcheck.load.magics import replace_magic

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
MAIN_GUARD = re.compile(r"if\W+(__name__ *==|__main__\W+==)")
SHOWS_SOMETHING = re.compile(r"with (picture|preview)\(|(grader\.)?check[(.]")
BUILTINS = frozenset(vars(builtins)) | {"display"}
ANY_NAME = "*"
"""Among a statement's `binds` if, like a star import, it does not say what it binds."""
MOST_MAGICS = 100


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
    """Globals that it may alter, as `model.fit()` does. For a function, when it is called."""
    imports: frozenset[str] = frozenset()
    """Every part of the names of the modules that it imports, at any depth."""
    packages: frozenset[str] = frozenset()
    """The first parts alone."""
    code: bytes = b""
    error: Exception | None = None
    under_main: bool = False


def parse(cell: Cell, lines: list[str], offset: int) -> list[Statement]:
    """`offset` is how far into the cell these lines begin. Raises one of `UNPARSABLE`."""
    padding = cell.first_line + offset - 1
    found: list[Statement] = []
    for whole in _tree(lines, padding).body:
        is_main = isinstance(whole, ast.If) and MAIN_GUARD.match(lines[whole.lineno - padding - 1])
        for node in _parts(getattr(whole, "body", []) if is_main else [whole]):
            line = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            text = "\n".join(lines[line - padding - 1 : (node.end_lineno or line) - padding])
            try:
                found.append(_compile(node, cell.label, line, text, bool(is_main)))
            except UNPARSABLE as error:
                found.append(broken(cell.label, line, text, error))
                if isinstance(node, ast.Return) and len(found) > 1:  # it belongs to the def above
                    found[-1] = replace(found[-1], binds=found[-2].binds)
    return found


def broken(label: str, line: int, text: str, error: Exception) -> Statement:
    if not isinstance(error, SyntaxError):
        error = SyntaxError("too long or too deeply nested for Python to read")
    named = re.search(r"^\s*(?:def|class)\s+(\w+)|\A(\w+)\s*=", text, re.MULTILINE)
    binds = frozenset([named[1] or named[2]] if named else [])
    return Statement(Kind.BROKEN, label, line, text, binds, error=error)


def _tree(lines: list[str], padding: int) -> ast.Module:
    for _ in range(MOST_MAGICS):
        try:
            return ast.parse("\n" * padding + "\n".join(lines))
        except SyntaxError as error:
            if not replace_magic(lines, (error.lineno or 0) - padding - 1):
                raise
    raise ValueError


def _parts(nodes: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in nodes:
        if isinstance(node, ast.Import):  # so that a missing library costs only itself
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        elif not _does_nothing(node):
            yield node


def _does_nothing(node: ast.stmt) -> bool:
    is_remark = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_remark or isinstance(node, ast.Pass)


def _is_stub(node: ast.stmt) -> bool:
    """True of a function that has nothing but a docstring and a placeholder."""
    if isinstance(node, ast.Raise):
        return "NotImplementedError" in ast.unparse(node)
    if isinstance(node, ast.FunctionDef):
        return all(_does_nothing(step) or _is_stub(step) for step in node.body)
    return False


def _compile(node: ast.stmt, label: str, line: int, text: str, under_main: bool) -> Statement:
    # Annotations stay unevaluated: a misspelt type is no reason to lose a function.
    flags = __future__.annotations.compiler_flag
    code = compile(ast.Module([node], []), f"<{label}>", "exec", flags, dont_inherit=True)
    binds: set[str] = set()
    uses: set[str] = set()
    changes: set[str] = set()
    modules: list[str] = []
    for part in ast.walk(node):
        match part:
            case ast.Name():
                (uses if type(part.ctx) is ast.Load else binds).add(part.id)
            case ast.FunctionDef() | ast.ClassDef():
                binds.add(part.name)
            case ast.Import() | ast.ImportFrom():
                binds |= {name.asname or name.name.partition(".")[0] for name in part.names}
                home = f"{part.module}." if isinstance(part, ast.ImportFrom) else ""
                modules += [home + name.name for name in part.names]
            case ast.Global():
                changes.update(part.names)
            case ast.AugAssign() | ast.Expr() | ast.Attribute() | ast.Subscript():
                changes |= _changed(part)
    # The compiler has told the globals from the locals.
    known = _names(code)
    binds &= {*code.co_names, ANY_NAME}
    uses = (uses | changes) & known
    changes = set() if SHOWS_SOMETHING.match(text) else changes & known
    if uses & {"eval", "exec", "globals", "vars"}:
        uses |= set(re.findall(r"\w+", text))
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        kind, binds = Kind.STUB if _is_stub(node) else Kind.DEFINITION, {node.name}
    else:
        kind = Kind.IMPORT if isinstance(node, ast.Import | ast.ImportFrom) else Kind.OTHER
        binds |= {ANY_NAME} if uses & {"exec", "globals"} else set()
    imports = {part for module in modules for part in module.split(".")}
    packages = {module.partition(".")[0] for module in modules}
    return Statement(
        kind,
        label,
        line,
        text,
        binds=frozenset(binds),
        uses=frozenset(uses),
        changes=frozenset(changes),
        imports=frozenset(imports),
        packages=frozenset(packages),
        code=marshal.dumps(code),
        under_main=under_main,
    )


def _names(code: CodeType) -> set[str]:
    """The globals that it uses, and for speed, attributes too unless a local has their name."""
    names = set(code.co_names)
    if not names.isdisjoint(code.co_varnames + code.co_cellvars + code.co_freevars):
        steps = dis.get_instructions(code)
        names = {step.argval for step in steps if re.search("_(GLOBAL|NAME)", step.opname)}
    inner = (_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return names.union(*inner)


def _changed(node: ast.AST) -> set[str]:
    match node:
        case ast.Expr(ast.Call(ast.Name(function), arguments)):
            given = {argument.id for argument in arguments if isinstance(argument, ast.Name)}
            return set() if function in BUILTINS else given
        case ast.AugAssign(target=node) | ast.Expr(ast.Call(node)):
            pass
        case ast.Expr() | ast.Attribute(ctx=ast.Load()) | ast.Subscript(ctx=ast.Load()):
            return set()
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
