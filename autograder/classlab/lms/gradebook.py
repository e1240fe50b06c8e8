"""The upload: who is in the instructor's own export, and this homework's column, filled in."""

import codecs
import csv
import io
from collections.abc import Mapping
from pathlib import Path

from classlab.lms.columns import find_column, maximum_of
from classlab.lms.exports import CANVAS, END_OF_LINE, HEADINGS, POINTS_POSSIBLE, read_export
from classlab.lms.roster import Roster

EXCUSED = {"ex", "excused", "exempt", "n/a"}


class Gradebook:
    def __init__(self, path: Path, homework: str, title: str, column: str | None = None) -> None:
        self.export = export = read_export(path)
        self.column = find_column(export, homework, title, column)
        self.title = self.column.title if self.column else title
        self._maximum = maximum_of(export, self.column) if self.column else None
        # The importers want UTF-8, and only Canvas's takes semicolons and decimal commas.
        self._semicolons = export.platform == CANVAS and export.sheet.delimiter == ";"
        self._encoding = "utf-8-sig" if path.read_bytes().startswith(codecs.BOM_UTF8) else "utf-8"

    def filled(self, roster: Roster, fractions: Mapping[str, float], possible: float) -> bytes:
        """`possible` is the maximum of a column that is added, or that states none."""
        sheet, points = self.export.sheet, self.export.points_row
        header, rows = list(sheet.header), [list(row.cells) for row in sheet.rows]
        index = self.column.position if self.column else self._add_column(header, rows, possible)
        unmarked = set(self.export.people)
        for student, fraction in fractions.items():
            for row in roster.rows.get(student, ()):
                if not self.excused_cell(row):
                    rows[row][index] = self._mark(fraction, self._maximum or possible)
                    unmarked.discard(row)
        if points is not None and POINTS_POSSIBLE not in rows[points][0]:
            rows[points][0] = POINTS_POSSIBLE  # in another case, Canvas takes it for a student
        # An importer takes a stale or blank cell for a change, so only the marks are sent.
        rows = [cells for row, cells in enumerate(rows) if row not in unmarked]
        own = HEADINGS[self.export.platform]
        kept = [n for n, heading in enumerate(header) if n == index or heading in own]
        text = io.StringIO()
        writer = csv.writer(text, delimiter=";" if self._semicolons else ",")
        writer.writerows([cells[n] for n in kept] for cells in [header, *rows])
        return text.getvalue().encode(self._encoding)

    def excused_cell(self, row: int) -> str:
        """What a cell says if it must not be filled, such as `EX` or `N/A`."""
        cell = self.export.sheet.rows[row].cells[self.column.position] if self.column else ""
        return cell.strip() if cell.strip().lower() in EXCUSED else ""

    def _add_column(self, header: list[str], rows: list[list[str]], possible: float) -> int:
        index = header.index(END_OF_LINE) if END_OF_LINE in header else len(header)
        for cells in rows:
            cells.insert(index, "")
        if self.export.points_row is None:
            header.insert(index, f"{self.title} Points Grade <Numeric MaxPoints:{possible:g}>")
        else:
            header.insert(index, self.title)
            rows[self.export.points_row][index] = self._mark(1, possible)
        return index

    def _mark(self, fraction: float, maximum: float) -> str:
        mark = f"{fraction * maximum:.2f}"
        if fraction <= 1 and float(mark) > maximum:  # Moodle silently skips a mark above it
            mark = str(maximum)
        return mark.replace(".", ",") if self._semicolons else mark
