"""Plain folders: whose each file is, and whether a folder is one student's or a class's."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.resources.abc import Traversable
from pathlib import Path

from classcheck.key import KEY_FILE
from classcheck.load.cells import decode
from classlab.grading.archives import is_clutter
from classlab.grading.entry import Entry
from classlab.names import words

CODE = (".py", ".ipynb")
WORK = (*CODE, ".zip")
SYSTEM_FILES = {"thumbs.db", "desktop.ini"}
EXTENSIONS = re.compile(r"(\.(py|ipynb|zip|tar))*\.\w+$", re.IGNORECASE)
SUPPORTING = re.compile(
    r"data|tests|pictures|classcheck|conftest\.py|requirements\.txt|timestamp\.txt"
    r"|.*\.(csv|md|png|json|toml|ini|cfg)",
    re.IGNORECASE,
)


def is_visible(name: str) -> bool:
    return not is_clutter(name) and name.lower() not in SYSTEM_FILES


def owner(item: Traversable) -> str:
    return item.name if item.is_dir() else EXTENSIONS.sub("", item.name) or item.name


def plain_entries(items: Sequence[Path], homework: str) -> list[Entry]:
    files: dict[str, dict[str, Path]] = defaultdict(dict)
    for item in items:
        files[owner(item)][item.name] = item
    return [_entry(student, theirs, homework) for student, theirs in files.items()]


def is_named_after(name: str, homework: str) -> bool:
    """True of `hw1_odds` and of what copying makes of it, such as `Copy of hw1_odds (2)`."""
    decorated = rf"(copy of )*{' '.join(words(homework))}( (\d\d?|copy|handout))*"
    return bool(re.fullmatch(decorated, " ".join(words(name))))


def is_nameless(name: str, homework: str) -> bool:
    """Whether a file's name says only which homework it is, and not whose."""
    return is_named_after(EXTENSIONS.sub("", name), homework)


def beside_the_homework(items: Sequence[Traversable], homework: str) -> list[str] | None:
    """In a student's copy of the handout, what else might be work. None for any other folder."""
    if any(item.name in ("classcheck", KEY_FILE) for item in items):
        return []
    if any(item.name == homework and (item / "timestamp.txt").is_file() for item in items):
        return []
    if not any(_is_homework(item, homework) for item in items):
        return None
    others = (item for item in items if not is_nameless(item.name, homework))
    work = (item for item in others if item.is_dir() or item.name.lower().endswith(WORK))
    return sorted(distinct_work(list(work)))


def distinct_work(items: Sequence[Traversable]) -> set[str]:
    """The students that these would be, if they were a class."""
    return {owner(item) for item in items if not SUPPORTING.fullmatch(item.name)}


def parse_time(text: str) -> datetime | None:
    """A time as nbgrader or Gradescope writes it: ISO, in UTC unless a zone follows a space."""
    try:
        time = datetime.fromisoformat(re.sub(r" (?=Z$|[+-][\d:]+$)", "", text.replace("UTC", "Z")))
    except ValueError:
        return None
    return time.replace(tzinfo=time.tzinfo or UTC)


def _is_homework(item: Traversable, homework: str) -> bool:
    return item.name.lower().endswith(CODE) and is_named_after(owner(item), homework)


def _holds_homework(folder: Traversable, homework: str) -> bool:
    return folder.is_dir() and any((folder / f"{homework}{kind}").is_file() for kind in CODE)


def _entry(student: str, files: dict[str, Path], homework: str) -> Entry:
    """nbgrader keeps a stamped folder for each assignment, and only this one's counts."""
    stamps = sorted(files[student].glob("*/timestamp.txt")) if student in files else []
    stamped = [stamp.parent for stamp in stamps if stamp.is_file()]
    if not stamped or _holds_homework(files[student], homework):
        return Entry(student, files)
    ours = [folder for folder in stamped if folder.name == homework] or [
        folder for folder in stamped if _holds_homework(folder, homework)
    ]
    if len(ours) != 1:
        found = ", ".join(folder.name for folder in stamped)
        return Entry(student, files, problem=f"No one folder is for {homework}. Found: {found}.")
    submitted = parse_time(decode((ours[0] / "timestamp.txt").read_bytes()).strip())
    return Entry(student, files | {student: ours[0]}, submitted=submitted)
