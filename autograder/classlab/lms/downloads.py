"""From the paths that an instructor gives to one entry for each student."""

import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from classlab.errors import ClasslabError
from classlab.files import MB
from classlab.grading.archives import Allowance, extract, open_zip
from classlab.grading.entry import Entry
from classlab.grading.uploads import LARGEST_FILE
from classlab.lms import folders, platforms

CLASS_ZIP = Allowance(size=20_000 * MB, entries=500_000, largest_file=LARGEST_FILE)
Item = TypeVar("Item", Path, zipfile.Path)


def find_entries(
    paths: Sequence[Path], workspace: Path, homework: str, ignore: Sequence[Path] = ()
) -> list[Entry]:
    """Everyone's submission, sorted by student. A class's zip is unpacked into `workspace`."""
    for path in paths:
        if not path.exists():
            raise ClasslabError(f"{path} does not exist: check the path.")
    finder = _Finder(workspace, homework, {path.resolve() for path in [*ignore, workspace]})
    found: dict[str, list[tuple[Path, Entry]]] = defaultdict(list)
    try:
        for source, entries in finder.by_source(paths).items():
            for entry in entries:
                found[entry.student].append((source, entry))
    except OSError as error:
        raise ClasslabError(f"Cannot read {error.filename}: {error.strerror}.") from error
    if not found:
        raise ClasslabError(f"No submissions were found in {', '.join(map(str, paths))}.")
    return [_only(found[student]) for student in sorted(found)]


def _only(copies: list[tuple[Path, Entry]]) -> Entry:
    if len(copies) == 1:
        return copies[0][1]
    sources = " and ".join(dict.fromkeys(str(source) for source, _ in copies))
    files = {name: path for _, entry in copies for name, path in entry.files.items()}
    problem = f"Found more than once, in {sources}: keep only the submission that counts."
    return replace(copies[0][1], files=files, problem=problem)


@dataclass
class _Finder:
    workspace: Path
    homework: str
    ignore: set[Path]

    def by_source(self, paths: Sequence[Path]) -> dict[Path, list[Entry]]:
        entries: dict[Path, list[Entry]] = defaultdict(list)
        loose = defaultdict(list)
        for path in dict.fromkeys(map(_absolute, paths)):
            if len(paths) > 1 and path in self.ignore:  # swept up by a shell's `*`
                continue
            try:
                whole_class = self.as_class(path)
            except ClasslabError:
                if len(paths) == 1:
                    raise
                whole_class = None  # likelier one student's bad zip, which intake will report
            if whole_class is None:
                loose[path.parent].append(path)
            else:
                entries[path] += whole_class
        for parent, items in loose.items():
            for entry in self.as_students(items):
                # From `class/*/HW.py`: it is the folder that says whose each file is.
                is_nameless = len(loose) > 1 and folders.is_named_after(
                    entry.student, self.homework
                )
                entries[parent].append(
                    replace(entry, student=parent.name) if is_nameless else entry
                )
        return entries

    def as_class(self, path: Path) -> list[Entry] | None:
        """The students in a folder or zip, or None if the path is one student's."""
        if path.is_dir():
            items = self.listing(path.resolve())
            is_student = platforms.MOODLE.fullmatch(path.name) or self.is_students_folder(items)
            if is_student or platforms.BRIGHTSPACE.fullmatch(path.name):
                return None
            return self.in_folder(items)
        if path.suffix.lower() != ".zip" or platforms.is_platform_name(path.name):
            return None
        with open_zip(path, str(path)) as zipped:
            if self.is_one_student(self.listing(zipfile.Path(zipped))):
                return None
            self.workspace.mkdir(parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(dir=self.workspace))
            faults = extract(zipped, folder, replace(CLASS_ZIP), path.name)
        return [_with_fault(entry, faults) for entry in self.in_folder(self.listing(folder))]

    def in_folder(self, items: list[Path]) -> list[Entry]:
        inner = _wrappers(items)
        wraps_class = len(inner) == 1 and not self.is_one_student(self.listing(inner[0]))
        wraps_downloads = inner and all(_is_download(self.listing(folder)) for folder in inner)
        if _is_download(items) or not (wraps_class or wraps_downloads):
            return self.as_students(items)
        beside = self.as_students([item for item in items if not item.is_dir()])
        return beside + [each for folder in inner for each in self.in_folder(self.listing(folder))]

    def as_students(self, items: list[Path]) -> list[Entry]:
        if _is_download(items):
            return platforms.download_entries(items)
        return folders.plain_entries(items, self.homework)

    def is_students_folder(self, items: list[Path]) -> bool:
        """Stricter than `is_one_student`: a folder of only `NAME.py` or `NAME/` is a class."""
        inner = _wrappers(items)
        if len(inner) == 1 and folders.is_named_after(inner[0].name, self.homework):
            return self.is_students_folder(self.listing(inner[0]))
        return not _is_download(items) and folders.is_handout(items, self.homework)

    def is_one_student(self, items: list[Item]) -> bool:
        if _is_download(items):
            return False
        if folders.is_handout(items, self.homework):
            return True
        if len(folders.distinct_work(items)) > 1 and len(_wrappers(items)) != 1:
            return False
        return all(self.is_one_student(self.listing(folder)) for folder in _wrappers(items))

    def listing(self, folder: Item) -> list[Item]:
        items = (item for item in folder.iterdir() if folders.is_visible(item.name))
        work = (item for item in items if item not in self.ignore and not _is_output(item))
        return sorted(work, key=lambda i: i.name)


def _absolute(path: Path) -> Path:
    """A link keeps its own name, which is the student's."""
    return path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name


def _is_output(item: Item) -> bool:
    return item.is_dir() and (item / ".classlab").is_dir()


def _is_download(items: list[Item]) -> bool:
    return platforms.is_download([item.name for item in items])


def _wrappers(items: list[Item]) -> list[Item]:
    """The folders here, unless work lies beside them."""
    if any(item.name.lower().endswith((*folders.CODE, ".zip")) for item in items):
        return []
    return [item for item in items if item.is_dir()]


def _with_fault(entry: Entry, faults: dict[Path, str]) -> Entry:
    found = [faults[path] for path in entry.files.values() if path in faults]
    return replace(entry, problem=" ".join(found)) if found else entry
