"""Reading a Canvas, Moodle or Brightspace gradebook export, however it was last saved."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from classlab.errors import ClasslabError
from classlab.files import decode
from classlab.lms.names import words

CANVAS, MOODLE, BRIGHTSPACE = "Canvas", "Moodle", "Brightspace"
END_OF_LINE = "End-of-Line Indicator"
POINTS_POSSIBLE = "Points Possible"

# Each platform's own headings, as its importer spells them, and what those columns hold.
HEADINGS = {
    CANVAS: {
        "Student": "name",
        "LastName": "name",
        "FirstName": "name",
        "ID": "canvas",
        "SIS User ID": "sis",
        "SIS Login ID": "login",
        "Integration ID": "",
        "Root Account": "",
        "Section": "",
    },
    MOODLE: {
        "Identifier": "moodle",
        "Full name": "name",
        "Email address": "email",
        "ID number": "sis",
        "Username": "login",
        "Group": "group",
        "Grade": "",
        "Maximum grade": "",
        "Last modified (grade)": "",
    },
    BRIGHTSPACE: {
        "OrgDefinedId": "sis",
        "Username": "login",
        "UserId": "brightspace",
        "First Name": "name",
        "Last Name": "name",
        "Email": "email",
        END_OF_LINE: "",
    },
}
SIGNATURES = [
    (CANVAS, {"Student", "ID", "Section"}),
    (CANVAS, {"LastName", "ID", "Section"}),
    (MOODLE, {"Identifier", "Grade"}),
    (BRIGHTSPACE, {"OrgDefinedId"}),
    (BRIGHTSPACE, {"Username", END_OF_LINE}),
]


@dataclass(frozen=True)
class Export:
    path: Path
    platform: str
    header: list[str]
    rows: list[list[str]]
    """Every row under the header that is not blank, as long as the header."""
    delimiter: str
    has_bom: bool

    def person(self, row: int) -> dict[str, str]:
        """The name and ids in a row, by kind. Rows that are not students have no ids."""
        cells = dict(zip(self.header, self.rows[row], strict=True))
        person: dict[str, str] = {}
        if END_OF_LINE in cells and "#" not in "".join(cells.values()):  # a total or a note
            return person
        for heading, kind in HEADINGS[self.platform].items():
            value = re.sub(r"^(\d+)\.0$", r"\1", cells.get(heading, "").strip())  # once a float
            if self.platform == BRIGHTSPACE:
                value = value.removeprefix("#")
            if kind == "moodle":
                value = re.sub(r"\D", "", value)
            if kind and value:
                separator = ", " if self.platform == CANVAS else " "
                person[kind] = person[kind] + separator + value if kind in person else value
        return person

    def points_row(self) -> int | None:
        labels = (words(cells[0]) for cells in self.rows)
        return next((n for n, label in enumerate(labels) if label == words(POINTS_POSSIBLE)), None)

    def encode(self, table: list[list[str]]) -> bytes:
        """As the importers want it: the header first, UTF-8, and commas (or Canvas's `;`)."""
        text = io.StringIO()
        semicolons = self.platform == CANVAS and self.delimiter == ";"
        csv.writer(text, delimiter=";" if semicolons else ",").writerows(table)
        return text.getvalue().encode("utf-8-sig" if self.has_bom else "utf-8")


def read_export(path: Path) -> Export:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise ClasslabError(f"Cannot read the gradebook {path}: {error.strerror}.") from error
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ClasslabError(f"{path} is a workbook or a zip: export the gradebook as CSV.")
    text = decode(data)
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
        if found := _find_header(reader):
            platform, header = found
            try:
                rows = [_fit(cells, len(header)) for cells in reader if "".join(cells).strip()]
            except csv.Error as error:
                raise ClasslabError(
                    f"{path}, line {reader.line_num}: {error}. Export the gradebook again."
                ) from error
            return Export(path, platform, header, rows, delimiter, data.startswith(codecs.BOM_UTF8))
    raise ClasslabError(
        f"{path} has no header row of a Canvas gradebook (Student, ID, Section), a Moodle grading "
        "worksheet in English (Identifier, Grade) or a Brightspace export (OrgDefinedId)."
    )


def _find_header(reader: Iterator[list[str]]) -> tuple[str, list[str]] | None:
    with suppress(csv.Error):  # as the wrong delimiter causes
        for cells in islice(reader, 50):
            while cells and not cells[-1].strip():
                cells.pop()
            for platform, signature in SIGNATURES:
                spellings = {_squeeze(heading): heading for heading in HEADINGS[platform]}
                header = [spellings.get(_squeeze(cell), cell.strip()) for cell in cells]
                if signature <= set(header):
                    return platform, header
    return None


def _squeeze(heading: str) -> str:
    return "".join(words(heading))


def _fit(cells: list[str], width: int) -> list[str]:
    if "".join(cells[width:]).strip():
        raise csv.Error("more cells than the header has")
    return cells[:width] + [""] * (width - len(cells))
