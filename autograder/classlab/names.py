"""Names of people, columns and files: comparing them, and making them safe to use."""

import difflib
import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Mapping

from classlab.errors import ClasslabError

_UNSAFE_IN_FILE_NAME = re.compile(
    r'[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff/\\:*?"<>|]|^[. ]|[. ]$'
    r"|^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)",  # Windows keeps these names for devices.
    re.IGNORECASE,
)
_LONGEST_STEM = 200  # bytes


def words(text: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))


def comparable(text: str) -> str:
    return "".join(words(text))


def student_id(name: str, number: str) -> str:
    """`okaformira_4101`: the same from a download as from the gradebook, however each spells it."""
    return "_".join(filter(None, [comparable(name)[:40], number]))


def file_stems(students: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    """Each one's own name, unless it is unsafe or some disk would confuse it with another."""
    stems, used = {}, {"", *map(_folded, taken)}
    for student in students:
        stem = _UNSAFE_IN_FILE_NAME.sub("_", student)
        if stem != student or len(stem.encode()) > _LONGEST_STEM or _folded(stem) in used:
            suffix = hashlib.sha256(student.encode(errors="backslashreplace")).hexdigest()
            stem = f"{stem[:40]}-{suffix[:10]}"
        while _folded(stem) in used:
            stem += "_"
        used.add(_folded(stem))
        stems[student] = stem
    return stems


def valid_text(name: str) -> str:
    """Spells out the bytes of a file's name that are not text, which no sheet could hold."""
    return name.encode(errors="backslashreplace").decode()


def from_text(cell: str) -> str:
    """Undoes `as_text`."""
    return cell[1:] if as_text(cell[1:]) == cell else cell


def as_text(cell: str) -> str:
    """Stops a spreadsheet from running the cell as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell


class Names:
    """The students or the exercises that staff may name, and what else each may be called."""

    def __init__(
        self, kind: str, names: Iterable[str], aliases: Mapping[str, Iterable[str]] = {}
    ) -> None:
        self._kind = kind
        self._exact: dict[str, str] = {}
        self._loose: dict[str, set[str]] = defaultdict(set)
        for name in names:
            self._exact.setdefault(as_text(name), name)
            self._exact[name] = name
            # Excel's plain CSV turns every letter outside its code page into a question mark.
            saved_by_excel = name.encode("cp1252", "replace").decode("cp1252")
            for alias in filter(None, (name, saved_by_excel, *aliases.get(name, ()))):
                self._loose[_loosely(alias)].add(name)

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
        near = matches or difflib.get_close_matches(typed, self._exact, n=1)
        guesses = " or ".join(map(repr, near))
        remedy = f"Did you mean {guesses}?" if guesses else "Use the name in grades.csv."
        fault = "more than one" if matches else "no"
        raise ClasslabError(f"{place}: {fault} {self._kind} is called {typed!r}. {remedy}")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFD", name).casefold()


def _loosely(name: str) -> str:
    # A spreadsheet drops the leading zeros of an id.
    return " ".join(_folded(name).split()).lstrip("'0")
