"""Every sheet that staff type in, kept in step with the ledger."""

from collections.abc import Iterable
from pathlib import Path

from classcheck.key import Key
from classcheck.load.cells import decode
from classcheck.result import Result
from classlab.errors import ClasslabError
from classlab.files import write_atomically
from classlab.ledger.facts import Ledger
from classlab.marking.lateness import extension_sheet
from classlab.marking.mark_sheets import MarkSheets
from classlab.marking.overrides import override_sheet
from classlab.marking.policy import POLICY, blank_policy
from classlab.marking.totals import written_answers
from classlab.names import Names
from classlab.sheets import Sheet


class StaffSheets:
    """Commit what `take_in` adds before calling `show`, which writes over what was typed."""

    def __init__(self, folder: Path, ledger: Ledger, key: Key, students: Names) -> None:
        self._policy, self._ledger, self._key = folder / POLICY, ledger, key
        self._marks = MarkSheets(folder, ledger, key, students)
        self._forms = [
            override_sheet(folder, ledger, key, students),
            extension_sheet(folder, ledger, students),
        ]
        self.notes: list[str] = []
        """What staff should know of how the sheets were read or written."""

    def take_in(self) -> None:
        for form in self._forms:
            self.notes += form.take_in()
        if stale := self._marks.take_in():
            self.notes.append(
                f"Marks that have since been changed were left out ({len(stale)}), first at "
                f"{stale[0].place}. To change one back, open the sheet afresh and type it again."
            )
        if self._policy.exists():  # for the history: the file itself is what counts
            self._ledger.set_setting(POLICY, decode(self._policy.read_bytes()))
        sheets = {each.path: each.sheet for each in self._marks.sheets.values()}
        sheets |= {form.path: form.sheet for form in self._forms}
        self.notes += [_not_unicode(*pair) for pair in sheets.items() if not pair[1].is_unicode]

    def show(self, results: Iterable[Result]) -> None:
        if not self._policy.exists():
            write_atomically(self._policy, blank_policy(self._key))
        unsaved = self._marks.show(written_answers(self._key, results))
        unsaved += [form.path for form in self._forms if not form.show()]
        self.notes += [
            f"{path} is in use, so it was not brought up to date. Close it, and grade again."
            for path in unsaved
        ]

    def drop(self, student: str) -> None:
        """Deletes their rows."""
        unsaved = self._marks.drop(student)
        unsaved += [form.path for form in self._forms if not form.drop(student)]
        if unsaved:
            raise ClasslabError(f"{unsaved[0]} is in use. Close it, and run this again.")


def _not_unicode(path: Path, sheet: Sheet) -> str:
    typed = (row[heading] for row in sheet.rows for heading in ("comment", "reason"))
    sample = next((f", which gives {cell[:40]!r}" for cell in typed if not cell.isascii()), "")
    return (
        f"{path} is not Unicode, and was taken for {sheet.encoding}{sample}. It keeps that "
        "encoding. If any letter looks wrong, save it as CSV UTF-8 and grade again."
    )
