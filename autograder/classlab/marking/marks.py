"""marks.csv: a row for each written answer, where staff enter a mark and a comment."""

import codecs
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from classcheck.key import Key
from classcheck.result import Result
from classlab.files import decode, write_atomically
from classlab.names import Names
from classlab.sheets import read_form, to_csv

MARKS = "marks.csv"
COLUMNS = ("student", "question", "answer", "mark", "out_of", "comment", "version")
_OPTIONAL = ("answer", "out_of")
_LONGEST_CELL = 30_000  # Excel's limit is 32,767 characters.


@dataclass(frozen=True)
class Mark:
    score: float | None = None
    comment: str = ""


Marks = dict[tuple[str, str], dict[str, Mark]]
"""By student and question, then by the version of the answer that was marked."""


def version_of(answer: str) -> str:
    # The letter stops a spreadsheet from taking the digest for a number.
    words = " ".join(answer.split()).encode(errors="replace")
    return "v" + hashlib.sha256(words).hexdigest()[:8]


def read_marks(folder: Path, key: Key, students: Names) -> Marks:
    points = {question.name: question.points for question in key.written}
    questions = Names("written question", points)
    marks: Marks = {}
    for row in read_form(folder / MARKS, COLUMNS, _OPTIONAL).rows:
        mark = Mark(row.number("mark"), row["comment"])
        if mark == Mark():
            continue
        student, question = row.name("student", students), row.name("question", questions)
        if (mark.score or 0) > points[question]:
            raise row.error(f"the mark is {mark.score:g}, but it is out of {points[question]:g}.")
        if not row["version"]:
            raise row.error("no version. Mark work that has no row here in overrides.csv.")
        versions = marks.setdefault((student, question), {})
        if versions.setdefault(row["version"].lower(), mark) != mark:
            raise row.error(f"an earlier row marks the same answer of {student!r}. Keep one.")
    return marks


def add_new_answers(folder: Path, key: Key, students: Names, results: Sequence[Result]) -> None:
    """Adds rows at the end of the sheet, and leaves the rest as it was typed."""
    path = folder / MARKS
    text = decode(path.read_bytes()) if path.exists() else ""
    sheet = read_form(path, COLUMNS, _OPTIONAL)
    listed = {
        (student, row["question"].lower(), row["version"].lower())
        for row in sheet.rows
        for student in students.matches(row["student"])
    }
    rows = [
        {
            "student": result.student,
            "question": question.name,
            "answer": answer[:_LONGEST_CELL],
            "out_of": question.points,
            "version": version_of(answer),
        }
        for question in key.written
        for result in results
        if (answer := result.written.get(question.name, "").strip())
        and (result.student, question.name.lower(), version_of(answer)) not in listed
    ]
    if rows:
        text = text if text.strip() else to_csv([sheet.header])
        text += "" if text.endswith(("\n", "\r")) else "\r\n"
        text += to_csv(([row.get(c, "") for c in sheet.header] for row in rows), sheet.delimiter)
        # Without the byte-order mark, Excel garbles accents.
        write_atomically(path, codecs.BOM_UTF8 + text.encode(errors="replace"))
