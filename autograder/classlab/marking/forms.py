"""A sheet of decisions, kept in step with the ledger: overrides.csv or extensions.csv.

A row that has been added, changed or deleted since the sheet was last read is a new decision.
Each time that classlab writes the sheet, it gives the header a new `revision N`. A sheet is
compared only with what its own revision last held, so saving an older copy undoes nothing.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from classlab.errors import ClasslabError
from classlab.ledger.facts import Kind, Ledger
from classlab.sheets import Row, read_form, save_form

About = tuple[str, str]
"""The student and the exercise, which is blank in an extension."""
Values = dict[str, Any]
"""A row's other cells, by heading."""
_REVISION = re.compile(r"revision (\d{1,9})", re.IGNORECASE)


@dataclass(frozen=True)
class Form:
    name: str
    kind: Kind
    columns: Sequence[str]
    optional: Sequence[str]


class FormSheet:
    def __init__(
        self, folder: Path, ledger: Ledger, form: Form, parse: Callable[[Row], tuple[About, Values]]
    ) -> None:
        self.path, self._ledger, self._form = folder / form.name, ledger, form
        self.sheet = read_form(self.path, form.columns, form.optional)
        self._revision, self._revision_heading = 0, "revision 0"  # if classlab did not write it
        unknown = []
        for heading in self.sheet.header:
            if match := _REVISION.fullmatch(heading):
                self._revision, self._revision_heading = int(match[1]), heading
            elif heading not in form.columns:
                unknown.append(heading)
        absent = [heading for heading in form.columns if heading not in self.sheet.header]
        if unknown and absent:
            raise ClasslabError(
                f"{self.path} has a column {unknown[0]!r}, and none called {absent[0]}. "
                f"Rename it, or add {absent[0]} beside it."
            )
        self._rows: dict[About, Row] = {}
        self._typed: dict[About, Values] = {}
        for row in self.sheet.rows:
            if row[self._revision_heading]:
                raise row.error("the revision must be blank. Put quotes round text with commas.")
            about, values = parse(row)
            self._typed[about] = values
            if self._rows.setdefault(about, row) is not row:
                what = " and ".join(map(repr, filter(None, about)))
                raise row.error(f"an earlier row is also for {what}. Keep one.")

    def take_in(self) -> list[str]:
        """Returns notes for staff. Deleting a row withdraws it, but deleting the file does not."""
        if not self.sheet.content:
            return []
        before = self._remembered(self._revision)
        for about in self._typed.keys() & before.keys():
            if self.sheet.says(self._typed[about]["reason"], reason := before[about]["reason"]):
                self._typed[about]["reason"] = reason
        withdrawn = [
            about
            for about, values in read_decisions(self._ledger, self._form.kind).items()
            if about not in self._typed and before.get(about) == values
        ]
        for about in [*self._typed, *withdrawn]:
            if (values := self._typed.get(about)) != before.get(about):
                self._ledger.update(self._form.kind, *about, values)
        self._remember(self._revision, self._typed)
        name = self._form.name
        notes = [f"Withdrawn, as its row is gone from {name}: {_label(a)}" for a in withdrawn]
        if missed := self._missed():
            notes.append(
                f"{name} was saved from an older copy, so later decisions were kept "
                f"({len(missed)}), such as {_label(missed[0])}. To change one, open it afresh."
            )
        return notes

    def show(self) -> bool:
        """False if the sheet is out of date, and could not be written."""
        decisions = read_decisions(self._ledger, self._form.kind)
        if decisions == self._typed and self.sheet.content:
            return True
        sheet = self.sheet.with_columns([*self._form.columns, self._revision_heading])
        typed = dict(zip(self._rows, sheet.rows, strict=True))
        rows = []
        for about in [a for a in typed if a in decisions] + sorted(decisions.keys() - typed.keys()):
            values = {"student": about[0], "exercise": about[1]} | decisions[about]
            cells = {
                heading: value if isinstance(value, str) else sheet.number_cell(value)
                for heading, value in values.items()
            }
            is_as_typed = decisions[about] == self._typed.get(about)
            rows.append(typed.get(about, sheet.blank_row()).updated({} if is_as_typed else cells))
        revision, header = max(self._revisions(), default=0) + 1, list(sheet.header)
        header[header.index(self._revision_heading)] = f"revision {revision}"
        if is_saved := save_form(self.path, replace(sheet, header=header), rows):
            self._remember(revision, decisions)
        return is_saved

    def drop(self, student: str) -> bool:
        """Deletes their rows. False if the sheet could not be written."""
        # Not just a test of the name, since an old revision may have them under an earlier one.
        others = {about for about in self._ledger.latest(self._form.kind) if about[0] != student}
        for revision in self._revisions():
            rows = self._remembered(revision)
            self._remember(revision, {about: rows[about] for about in rows if about in others})
        kept = [row.cells for about, row in self._rows.items() if about[0] != student]
        return len(kept) == len(self._rows) or save_form(self.path, self.sheet, kept)

    def _missed(self) -> list[About]:
        """The decisions that the newest revision shows, and this copy does not."""
        newest = self._remembered(max(self._revisions()))
        decisions = read_decisions(self._ledger, self._form.kind)
        return [
            about
            for about in sorted(newest.keys() | self._typed.keys())
            if newest.get(about) == decisions.get(about) != self._typed.get(about)
        ]

    def _revisions(self) -> list[int]:
        name = self._form.name
        memos = (memo for memo in self._ledger.memo_names() if memo.startswith(name))
        return [int(memo.removeprefix(name) or 0) for memo in memos]

    def _memo_name(self, revision: int) -> str:
        return f"{self._form.name} {revision}" if revision else self._form.name

    def _remembered(self, revision: int) -> dict[About, Values]:
        memo = self._ledger.memo(self._memo_name(revision))
        return {tuple(json.loads(about)): values for about, values in memo.items()}

    def _remember(self, revision: int, rows: dict[About, Values]) -> None:
        memo = {json.dumps(about): values for about, values in rows.items()}
        self._ledger.set_memo(self._memo_name(revision), memo)


def read_decisions(ledger: Ledger, kind: Kind) -> dict[About, Values]:
    """Those that stand."""
    return {about: values for about, fact in ledger.latest(kind).items() if (values := fact.value)}


def _label(about: About) -> str:
    return " ".join(about).strip()
