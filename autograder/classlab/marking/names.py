"""Recognising a student or an exercise from a name that a person or a spreadsheet wrote."""

import difflib
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping

from classlab.errors import ClasslabError
from classlab.grading.entry import Entry


class Names:
    def __init__(self, kind: str, aliases: Mapping[str, Iterable[str]]) -> None:
        self._kind = kind
        self._exact = {as_text(name): name for name in aliases} | {name: name for name in aliases}
        self._loose: dict[str, set[str]] = defaultdict(set)
        for name, others in aliases.items():
            # Excel's plain CSV turns every letter outside its code page into a question mark.
            saved_by_excel = name.encode("cp1252", "replace").decode("cp1252")
            for alias in filter(None, (name, saved_by_excel, *others)):
                self._loose[_loosely(alias)].add(name)

    @classmethod
    def of_students(cls, entries: Iterable[Entry]) -> "Names":
        return cls("student", {e.student: [e.name, *e.ids.values()] for e in entries})

    @classmethod
    def of_exercises(cls, names: Iterable[str], kind: str = "exercise") -> "Names":
        return cls(kind, dict.fromkeys(names, ()))

    def matches(self, typed: str) -> list[str]:
        if typed in self._exact:
            return [self._exact[typed]]
        return sorted(self._loose.get(_loosely(typed), ()))

    def find(self, typed: str, place: str) -> str:
        if not typed:
            raise ClasslabError(f"{place}: the {self._kind} is blank.")
        matches = self.matches(typed)
        if len(matches) == 1:
            return matches[0]
        guesses = matches or difflib.get_close_matches(typed, self._exact, n=1)
        remedy = (
            f"Did you mean {' or '.join(map(repr, guesses))}?"
            if guesses
            else "Use the name in grades.csv."
        )
        fault = "more than one" if matches else "no"
        raise ClasslabError(f"{place}: {fault} {self._kind} is called {typed!r}. {remedy}")


def as_text(cell: str) -> str:
    """Stops a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def _loosely(name: str) -> str:
    # A spreadsheet drops the leading zeros of an id.
    return " ".join(unicodedata.normalize("NFC", name).casefold().split()).lstrip("'0")
