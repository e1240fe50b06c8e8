"""The instructor's own gradebook export, with this homework's column filled for upload."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.lms.columns import Column, find_column, maximum_of
from classlab.lms.exports import CANVAS, END_OF_LINE, POINTS_POSSIBLE, Export, read_export
from classlab.lms.roster import Roster, match, people_in

__all__ = ["Gradebook", "Roster"]

EXCUSED = {"ex", "excused", "exempt", "n/a"}


@dataclass(frozen=True)
class Gradebook:
    export: Export
    title: str
    column: Column | None
    """None if the export has no column for this homework, so that one called `title` is added."""
    maximum: float | None

    @classmethod
    def read(cls, path: Path, homework: str, title: str, column: str | None = None) -> Self:
        export = read_export(path)
        if not people_in(export):
            raise ClasslabError(f"{path} lists no students: export it again.")
        found = find_column(export, homework, title, column)
        if found is None:
            return cls(export, title, None, None)
        return cls(export, found.title, found, maximum_of(export, found))

    def match(self, entries: Sequence[Entry]) -> Roster:
        return match(self.export, entries)

    def filled(self, roster: Roster, fractions: Mapping[str, float], possible: float) -> bytes:
        """`possible` is the maximum of a column that is added, or that states none."""
        header, rows = list(self.export.header), [list(cells) for cells in self.export.rows]
        index = self.column.index if self.column else self._add_column(header, rows, possible)
        for student in fractions.keys() & roster.rows.keys():
            mark = self._format(fractions[student], self.maximum or possible)
            for row in [roster.rows[student], *roster.teammates.get(student, [])]:
                if rows[row][index].strip().lower() not in EXCUSED:
                    rows[row][index] = mark
        points = self.export.points_row()
        if points is not None and POINTS_POSSIBLE not in rows[points][0]:
            rows[points][0] = POINTS_POSSIBLE  # in another case, Canvas takes it for a student
        return self.export.encode([header, *rows])

    def _add_column(self, header: list[str], rows: list[list[str]], possible: float) -> int:
        index = header.index(END_OF_LINE) if END_OF_LINE in header else len(header)
        for cells in rows:
            cells.insert(index, "")
        if (points := self.export.points_row()) is not None:
            header.insert(index, self.title)
            rows[points][index] = self._format(1, possible)
        else:
            header.insert(index, f"{self.title} Points Grade <Numeric MaxPoints:{possible:g}>")
        return index

    def _format(self, fraction: float, maximum: float) -> str:
        mark = f"{fraction * maximum:.2f}"
        if fraction <= 1 and float(mark) > maximum:  # Moodle silently skips a mark above it
            mark = str(maximum)
        decimal_comma = self.export.platform == CANVAS and self.export.delimiter == ";"
        return mark.replace(".", ",") if decimal_comma else mark
