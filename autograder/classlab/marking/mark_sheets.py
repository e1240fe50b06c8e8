"""marks*.csv: taking in what markers have typed, and showing them what the ledger holds."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from classcheck.key import Key
from classlab.ledger.facts import Ledger
from classlab.marking.marks import Answer, Edit, Mark, Points, give_mark, read_marks
from classlab.names import Names
from classlab.sheets import Row, Sheet, read_form, save_form

MARKS = "marks.csv"
COLUMNS = ("student", "question", "answer", "mark", "out_of", "comment", "version", "revision")
_OPTIONAL = ("answer", "out_of", "revision")
_LONGEST_CELL = 30_000  # Excel's limit is 32,767 characters.


@dataclass(frozen=True)
class MarkSheet:
    path: Path
    sheet: Sheet
    answers: list[Answer | None]
    """Row by row. None for an unmarked row that names nobody."""

    @property
    def marker(self) -> str:
        """`ana`, of marks-ana.csv."""
        return self.path.stem[len("marks") :].strip("-_ ")


class MarkSheets:
    """Reads every sheet when made, and stops at any slip before a mark is taken in."""

    def __init__(self, folder: Path, ledger: Ledger, key: Key, students: Names) -> None:
        self._ledger, self._students = ledger, students
        self._out_of = {question.name: question.points for question in key.written}
        self._questions = Names("written question", self._out_of)
        self.sheets = {path.name: self._read(path) for path in sheet_paths(folder)}
        self.marks = read_marks(ledger)

    def take_in(self) -> list[Row]:
        """Returns the rows whose mark is out of date: it has been changed since they were typed."""
        marked: list[tuple[Row, Answer, Points]] = []
        for sheet in self.sheets.values():
            for row, answer in zip(sheet.sheet.rows, sheet.answers, strict=True):
                if answer and (row["mark"] or row["comment"]):
                    mark, points = self.marks.get(answer, Mark()), self._points(row, answer)
                    if edits := list(_edits(sheet, row, points, mark)):
                        self.marks[answer] = give_mark(self._ledger, answer, *edits)
                    elif points:
                        marked.append((row, answer, points))
        return [
            row
            for row, answer, points in marked
            if row["revision"] != _revision(self.marks[answer])
            and self.marks[answer].points not in (points, None)
        ]

    def show(self, texts: Mapping[Answer, str]) -> list[Path]:
        """Brings every sheet up to date, and adds to marks.csv those of `texts` that it lacks.

        Returns the sheets that could not be written. They lose nothing by being stale.
        """
        unsaved = []
        for name, each in self.sheets.items():
            sheet = each.sheet.with_columns(["out_of", "revision"])
            rows = [
                row.updated(self._cells(sheet, row, answer)) if answer else row.cells
                for row, answer in zip(sheet.rows, each.answers, strict=True)
            ]
            listed, blank = set(each.answers), sheet.blank_row()
            for answer, text in texts.items():
                if name == MARKS and answer not in listed:
                    cells = answer._asdict() | {"answer": text[:_LONGEST_CELL]}
                    rows.append(blank.updated(cells | self._cells(sheet, blank, answer)))
            is_changed = rows != [row.cells for row in each.sheet.rows]
            if is_changed and not save_form(each.path, sheet, rows):
                unsaved.append(each.path)
        return unsaved

    def drop(self, student: str) -> list[Path]:
        """Deletes their rows. Returns the sheets that could not be written."""
        unsaved = []
        for each in self.sheets.values():
            rows = zip(each.sheet.rows, each.answers, strict=True)
            kept = [row.cells for row, answer in rows if not answer or answer.student != student]
            if len(kept) < len(each.answers) and not save_form(each.path, each.sheet, kept):
                unsaved.append(each.path)
        return unsaved

    def _read(self, path: Path) -> MarkSheet:
        sheet = read_form(path, COLUMNS, _OPTIONAL)
        answers = []
        marked: dict[Answer, tuple[Points | None, str]] = {}
        for row in sheet.rows:
            answer = self._answer(row)
            answers.append(answer)
            if answer and (row["mark"] or row["comment"]):
                typed = self._points(row, answer), row["comment"]
                if marked.setdefault(answer, typed) != typed:
                    raise row.error(
                        f"an earlier row marks the same answer of {answer.student!r}. Keep one."
                    )
        return MarkSheet(path, sheet, answers)

    def _answer(self, row: Row) -> Answer | None:
        version = row["version"].lower()
        if not row["mark"] and not row["comment"]:
            students = self._students.matches(row["student"])
            questions = self._questions.matches(row["question"])
            is_known = len(students) == len(questions) == 1
            return Answer(students[0], questions[0], version) if is_known else None
        names = row.name("student", self._students), row.name("question", self._questions)
        if not version:
            raise row.error("no version. Mark work that has no row here in overrides.csv.")
        return Answer(*names, version)

    def _points(self, row: Row, answer: Answer) -> Points | None:
        if (score := row.number("mark")) is None:
            return None
        out_of = row.number("out_of") or self._out_of[answer.question]
        if score > out_of:
            raise row.error(f"the mark is {score:g}, but it is out of {out_of:g}.")
        return Points(round(score, 6), out_of)

    def _cells(self, sheet: Sheet, row: Row, answer: Answer) -> dict[str, str]:
        """Those that must change. What already says the right thing stays as it was typed."""
        mark = self.marks.get(answer, Mark())
        cells, points = {"revision": _revision(mark)}, mark.points
        if not points or not row["out_of"] or points != self._points(row, answer):
            score, out_of = points or (None, self._out_of[answer.question])
            cells |= {"mark": sheet.number_cell(score), "out_of": sheet.number_cell(out_of)}
        comment = row.text("comment")
        if comment != mark.comment and (sheet.is_unicode or not sheet.says(comment, mark.comment)):
            cells["comment"] = mark.comment
        return cells


def sheet_paths(folder: Path) -> list[Path]:
    """marks.csv comes first, even if it is not there yet."""
    found = (path for path in folder.iterdir() if re.fullmatch(r"(?i)marks.*\.csv", path.name))
    return list(dict.fromkeys([folder / MARKS, *sorted(found)]))


def _revision(mark: Mark) -> str:
    return f"r{mark.revision}"


def _edits(sheet: MarkSheet, row: Row, points: Points | None, mark: Mark) -> Iterator[Edit]:
    """What was typed into a row since it was written, unless that has been taken in already."""
    name = sheet.path.name
    if revision := re.fullmatch(r"[rR](\d{1,9})", row["revision"]):
        seen = min(int(revision[1]), mark.revision)
        before = mark.as_of(seen)
    else:
        # With no revision, classlab did not write the row: it has seen only this sheet's edits.
        own = {n: edit for n, edit in enumerate(mark.edits, start=1) if edit.sheet == name}
        seen, before = max(own, default=0), Mark([replace(e, marker=name) for e in own.values()])
    typed: list[Points | str] = [points] if points and points != before.points else []
    comment = row.text("comment")
    if not sheet.sheet.says(comment, before.comment.strip()) and (comment or revision):
        typed.append(comment)
    for value in typed:
        if not any((edit.value, edit.seen) == (value, seen) for edit in mark.edits):
            yield Edit(value, seen, sheet.marker, name)
