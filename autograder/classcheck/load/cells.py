"""A saved notebook or script as cells, whichever tool wrote or exported it."""

import ast
import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from classcheck.load.magics import COLAB_MARK, restore_line_magics

EXPORTED_CELL_MAGIC = re.compile(
    rf"^get_ipython\(\)\.run_cell_magic(\(.*\))$|^{COLAB_MARK}.*\n(# %%.*(?:\n#.*)*)", re.MULTILINE
)
TEXT_CELL = re.compile(r'r?"""((?:(?!""")[\s\S])+)"""|(?:#.*+\n*+)+')
COMMENT_SIGN = re.compile(r"^# ?", re.MULTILINE)


class Unreadable(Exception):
    """No grade would be fair, so a person must look. The message says why."""


@dataclass(frozen=True)
class Cell:
    label: str
    text: str
    first_line: int = 1
    is_code: bool = True


def decode(data: bytes) -> str:
    return text_and_encoding(data)[0]


def text_and_encoding(data: bytes) -> tuple[str, str]:
    """Unicode, or else Windows' Western code page. Either way it can be written back."""
    # A handout has no library that could tell the code page, and a guess could change a name.
    for encoding in (json.detect_encoding(data), "windows-1252"):
        with suppress(UnicodeDecodeError):
            return data.decode(encoding), encoding
    return data.decode("latin-1"), "latin-1"  # which has the five bytes that Windows' lacks


def read_cells(name: str, text: str, lesson: Collection[str] = (), prefix: str = "") -> list[Cell]:
    """Goes by the content, since browsers and students both change suffixes."""
    if not re.match(r"\s*\{\s*(\"|$)", text):
        cells = _script_cells(name, restore_line_magics(_newlines(text)), lesson)
        return [part for cell in cells for part in _with_cell_magics(cell)]
    try:
        book = json.loads(text, strict=False)
        return [
            Cell(
                f"{prefix}cell {number}",
                _newlines("".join(cell.get("source") or cell.get("input") or "")),
                is_code=cell.get("cell_type") == "code",
            )
            for sheet in book.get("worksheets", [book])
            for number, cell in enumerate(sheet["cells"], start=1)
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable(f"{name} is a damaged or cut-off notebook.") from None


def percent_cells(name: str, text: str) -> Iterator[Cell]:
    """A script cut at each `# %%`. Text cells lose their comment signs."""
    line = 1
    for part in re.split(r"^(?=# %%(?!\w))", text, flags=re.MULTILINE):
        header, body = part.partition("\n")[::2] if part.startswith("# %%") else ("", part)
        if cell := body.lstrip("\n").rstrip():
            first = line + part[: len(part) - len(body.lstrip("\n"))].count("\n")
            prose = (
                TEXT_CELL.fullmatch(cell) if re.search(r"\[(markdown|md|raw)]", header) else None
            )
            body = (
                cell if not prose else prose[1].strip() if prose[1] else COMMENT_SIGN.sub("", cell)
            )
            yield Cell(name, body, first, is_code=not prose)
        line += part.count("\n")


def _script_cells(name: str, text: str, lesson: Collection[str]) -> list[Cell]:
    """Between a student's own lines `# %%` is only a comment, and may be inside a function."""
    cells: list[Cell] = []
    lines = text.split("\n")
    was_own = False
    for cell in percent_cells(name, text):
        is_own = cell.is_code and cell.text not in lesson
        if is_own and was_own:
            first, last = cells.pop().first_line, cell.first_line + cell.text.count("\n")
            cell = Cell(name, "\n".join(lines[first - 1 : last]), first)
        cells.append(cell)
        was_own = is_own
    return cells


def _with_cell_magics(cell: Cell) -> Iterator[Cell]:
    """nbconvert exports a `%%time` cell as a string, and Colab as a comment."""
    done, line = 0, cell.first_line
    for match in EXPORTED_CELL_MAGIC.finditer(cell.text):
        start = cell.first_line + cell.text.count("\n", 0, match.start())
        try:
            text = "%%{} {}\n{}".format(*ast.literal_eval(match[1])) if match[1] else ""
        except (SyntaxError, ValueError, TypeError, IndexError):
            continue
        yield replace(cell, text=cell.text[done : match.start()], first_line=line)
        label = f"{cell.label}, the cell on line {start}"
        yield Cell(label, text or COMMENT_SIGN.sub("", match[2]))
        done, line = match.end(), start + match[0].count("\n")
    yield replace(cell, text=cell.text[done:], first_line=line) if done else cell


def _newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "").removeprefix("\ufeff")
