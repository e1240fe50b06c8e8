"""The CSV files that staff fill in, read as a spreadsheet or a person saves them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from classlab.errors import ClasslabError
from classlab.files import decode
from classlab.marking.names import Names, as_text


@dataclass(frozen=True)
class Row:
    place: str
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "").strip()

    def error(self, complaint: str) -> ClasslabError:
        return ClasslabError(f"{self.place}: {complaint}")

    def name(self, column: str, names: Names) -> str:
        return names.find(self[column], self.place)

    def number(self, column: str) -> float | None:
        text = self[column].removeprefix("'").removeprefix("+")
        if not text:
            return None
        if not re.fullmatch(r"\d{0,9}[.,]?\d{1,20}([eE][+-]?\d\d?)?", text):
            raise self.error(f"{column} is {text!r}. Give a number, 0 or more, such as 1.5.")
        return float(text.replace(",", "."))


@dataclass(frozen=True)
class Sheet:
    header: list[str]
    delimiter: str
    rows: list[Row]


def read_sheet(path: Path, columns: Sequence[str]) -> Sheet:
    """A file that is not there yet is an empty sheet."""
    text = decode(path.read_bytes()) if path.exists() else ""
    if not text.strip():
        return Sheet(list(columns), ",", [])
    lines = io.StringIO(text, newline="").readlines()
    for start, line in enumerate(lines):
        for delimiter in ",;\t":
            header = [_column(cell) for cell in line.split(delimiter)]
            if all(header.count(column) == 1 for column in columns):
                records = csv.reader(lines[start + 1 :], delimiter=delimiter, strict=True)
                return Sheet(header, delimiter, _rows(path, header, records, first=start + 2))
    raise ClasslabError(f"{path} needs a header row with one each of: {', '.join(columns)}.")


def to_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _column(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", heading.lower()))


def _rows(path: Path, header: list[str], records: Iterable[list[str]], first: int) -> list[Row]:
    rows: list[Row] = []
    try:
        for number, cells in enumerate(records, first):
            row = Row(f"{path}, row {number}", dict(zip(header, cells, strict=False)))
            if "".join(cells[len(header) :]).strip():
                raise row.error("more cells than the header. Put quotes round text with commas.")
            rows.append(row)
    except csv.Error as error:
        raise ClasslabError(
            f"{path}, row {first + len(rows)}: {error}. Check its quotation marks."
        ) from None
    return [row for row in rows if "".join(row.cells.values()).strip()]


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:g}"
    return as_text(value) if isinstance(value, str) else value
