"""CSV files, read as a spreadsheet or a person saves them: gradebooks and the staff's forms."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from classcheck.load.cells import text_and_encoding
from classlab.errors import ClasslabError
from classlab.files import write_atomically
from classlab.names import Names, as_text, comparable, from_text

_MOST_ROWS_ABOVE_HEADER = 50


@dataclass(frozen=True)
class Row:
    place: str
    header: list[str]
    cells: list[str]
    """As typed, and as many as the header has."""

    def __getitem__(self, heading: str) -> str:
        return self.cells[self.header.index(heading)].strip() if heading in self.header else ""

    def text(self, heading: str) -> str:
        return from_text(self[heading]).replace("\r\n", "\n")

    def updated(self, cells: Mapping[str, str]) -> list[str]:
        own = zip(self.header, self.cells, strict=True)
        return [cells.get(heading, cell) for heading, cell in own]

    def error(self, complaint: str) -> ClasslabError:
        return ClasslabError(f"{self.place}: {complaint}")

    def name(self, heading: str, names: Names) -> str:
        return names.find(self[heading], self.place)

    def number(self, heading: str) -> float | None:
        text = self[heading].removeprefix("'").removeprefix("+")
        if text and not re.fullmatch(r"\d{0,9}[.,]?\d{1,20}([eE][+-]?\d\d?)?", text):
            raise self.error(f"{heading} is {text!r}. Give a number, 0 or more, such as 1.5.")
        return float(text.replace(",", ".")) if text else None


@dataclass(frozen=True)
class Sheet:
    header: list[str]
    rows: list[Row]
    """Those under the header that are not blank."""
    delimiter: str = ","
    encoding: str = "utf-8"
    above_header: str = ""
    content: bytes = b""
    """The file as it was read."""

    @property
    def is_unicode(self) -> bool:
        return self.encoding.startswith("utf")

    def says(self, cell: str, text: str) -> bool:
        """Whether a cell is this text, or what a code page has left of it, such as `?????`."""
        if self.is_unicode and not cell.isascii():
            return cell == text
        return cell.encode("ascii", "replace") == text.encode("ascii", "replace")

    def number_cell(self, number: float | None) -> str:
        """Where cells end in semicolons, a spreadsheet would take 1.5 for a date."""
        cell = "" if number is None else f"{number:.10g}"
        return cell.replace(".", ",") if self.delimiter == ";" else cell

    def blank_row(self) -> Row:
        return Row("", self.header, [""] * len(self.header))

    def with_columns(self, headings: Iterable[str]) -> "Sheet":
        new = [heading for heading in headings if heading not in self.header]
        header = [*self.header, *new]
        rows = [Row(row.place, header, row.cells + [""] * len(new)) for row in self.rows]
        return replace(self, header=header, rows=rows)

    def to_bytes(self, rows: Iterable[Iterable[object]]) -> bytes:
        """A sheet that is not Unicode keeps its bytes, whichever code page they are really in."""
        text = self.above_header + to_csv([self.header, *rows], self.delimiter)
        # Without the byte-order mark, Excel garbles accents.
        return text.encode("utf-8-sig" if self.is_unicode else self.encoding, "replace")


def find_sheet(path: Path, headings: Iterable[str], needed: Collection[str]) -> Sheet | None:
    """The table under the first row with the `needed` headings. `headings` gives the spellings."""
    data = path.read_bytes()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ClasslabError(f"{path} is a workbook or a zip: save it as CSV.")
    text, encoding = text_and_encoding(data)
    lines = io.StringIO(text, newline="").readlines()
    spellings = {comparable(heading): heading for heading in headings}
    for start, delimiter in product(range(_MOST_ROWS_ABOVE_HEADER), ",;\t"):
        records = csv.reader(lines[start:], delimiter=delimiter, strict=True)
        with suppress(csv.Error):  # as a title or the wrong delimiter may cause
            header = [spellings.get(comparable(cell), cell.strip()) for cell in next(records, [])]
            while header and not header[-1]:
                header.pop()
            if all(header.count(heading) == 1 for heading in needed):
                rows = list(_rows(path, header, records, start + 1))
                return Sheet(header, rows, delimiter, encoding, "".join(lines[:start]), data)
    return None


def read_form(path: Path, headings: Sequence[str], optional: Collection[str]) -> Sheet:
    """A sheet that staff fill in. One that is not there yet is empty."""
    data = path.read_bytes() if path.exists() else b""
    if not data.strip(b"\xef\xbb\xbf \t\r\n"):
        return Sheet(list(headings), [], content=data)
    needed = [heading for heading in headings if heading not in optional]
    if sheet := find_sheet(path, headings, needed):
        return sheet
    raise ClasslabError(f"{path} needs a header row with one each of: {', '.join(needed)}.")


def save_form(path: Path, sheet: Sheet, rows: Iterable[Iterable[object]]) -> bool:
    """False if somebody has saved the sheet since it was read, or has it open on Windows."""
    content = sheet.to_bytes(rows)
    if (path.read_bytes() if path.exists() else b"") != sheet.content:
        return False
    try:
        write_atomically(path, content)
    except PermissionError:
        return False
    return True


def to_csv(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _rows(
    path: Path, header: list[str], records: Iterable[list[str]], number: int
) -> Iterator[Row]:
    width = len(header)
    try:
        for cells in records:
            number += 1
            row = Row(f"{path}, row {number}", header, (cells + [""] * width)[:width])
            if "".join(cells[width:]).strip():
                raise row.error("more cells than the header. Put quotes round text with commas.")
            if "".join(cells).strip():
                yield row
    except csv.Error as error:
        raise ClasslabError(
            f"{path}, row {number + 1}: {error}. Check its quotation marks."
        ) from None


def _cell(value: object) -> object:
    if isinstance(value, float):
        return f"{value:g}"
    return as_text(value) if isinstance(value, str) else value
