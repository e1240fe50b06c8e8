"""From the paths that an instructor gives to an entry for each submission."""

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
from classlab.grading.uploads import LARGEST_FILE, digest
from classlab.lms import folders, platforms
from classlab.lms.layouts import FOLDER_LAYOUTS, Layout, likely_platform, parse
from classlab.names import valid_text

CLASS_ZIP = Allowance(size=20_000 * MB, entries=500_000, largest_file=LARGEST_FILE)
Item = TypeVar("Item", Path, zipfile.Path)


def find_entries(
    paths: Sequence[Path],
    workspace: Path,
    homework: str,
    ignore: Sequence[Path] = (),
    layout: Layout | None = None,
) -> list[Entry]:
    """Every submission, sorted by student. A class's zip is unpacked into `workspace`."""
    ignored = {path.resolve() for path in [*ignore, workspace]}
    finder = _Finder(workspace, homework, ignored, layout or Layout())
    found: dict[str, list[tuple[Path, Entry]]] = defaultdict(list)
    for source, entries in finder.by_source(_existing(paths)).items():
        for entry in entries:
            entry = replace(entry, student=valid_text(entry.student), name=valid_text(entry.name))
            found[entry.student].append((source, entry))
    if not found:
        raise ClasslabError(f"No submissions were found in {', '.join(map(str, paths))}.")
    return [entry for student in sorted(found) for entry in _as_attempts(found[student])]


def entry_for_student(paths: Sequence[Path], student: str, layout: Layout) -> Entry:
    """All of these as one attempt, with whatever a platform's names for them say."""
    items = _existing(paths)
    platform = likely_platform([item.name for item in items]) or ""
    matches = {item: match for item in items if (match := layout.parse(platform, item.name))}
    if len(matches) < len(items):
        files = {item.name: item for item in items}
        if len(files) < len(items):
            raise ClasslabError("Two of these paths have the same name. Give the one that counts.")
        return Entry(student, files)
    uploads = [platforms.READERS[platform](match, item) for item, match in matches.items()]
    return replace(platforms.latest(uploads), student=student)


def _as_attempts(copies: list[tuple[Path, Entry]]) -> list[Entry]:
    """Several of one student's are several attempts, if it is known which came first."""
    entries = [entry for _, entry in copies]
    if len(entries) == 1:
        return entries
    works = {(entry.order, digest(entry)) for entry in entries}
    orders = {order for order, _ in works}
    if len(works) == 1 or (None not in orders and len(orders) == len(works)):
        return entries
    sources = " and ".join(dict.fromkeys(str(source) for source, _ in copies))
    files = {
        f"{number}/{name}": path
        for number, entry in enumerate(entries, start=1)
        for name, path in entry.files.items()
    }
    problem = f"Found more than once, in {sources}: give the one that counts with --student."
    return [replace(entries[0], files=files, problem=problem)]


@dataclass
class _Finder:
    workspace: Path
    homework: str
    ignore: set[Path]
    layout: Layout

    def by_source(self, paths: Sequence[Path]) -> dict[Path, list[Entry]]:
        entries: dict[Path, list[Entry]] = defaultdict(list)
        loose = defaultdict(list)
        for path in paths:
            if len(paths) > 1 and path in self.ignore:  # swept up by a shell's `*`
                continue
            # Among several paths, a bad zip is likelier one student's, which grading will report.
            is_bad_zip = len(paths) > 1 and path.is_file() and not zipfile.is_zipfile(path)
            whole_class = None if is_bad_zip else self.as_class(path)
            if whole_class is None:
                loose[path.parent].append(path)
            else:
                entries[path] += whole_class
        for parent, items in loose.items():
            for entry in self.as_students(items):
                # From `class/*/HW.py`: it is the folder that says whose each file is.
                if len(loose) > 1 and folders.is_named_after(entry.student, self.homework):
                    entry = replace(entry, student=parent.name)
                entries[parent].append(entry)
        return entries

    def as_class(self, path: Path) -> list[Entry] | None:
        """The students in a folder or zip, or None if the path is one student's."""
        if path.is_dir():
            items = self.listing(path.resolve())
            if _is_platform_folder(path) or self.is_students_folder(items):
                return None
            return self.in_folder(items)
        if path.suffix.lower() != ".zip" or likely_platform([path.name]):
            return None
        with open_zip(path, str(path)) as zipped:
            if self.is_one_student(self.listing(zipfile.Path(zipped))):
                return None
            self.workspace.mkdir(parents=True, exist_ok=True)
            folder = Path(tempfile.mkdtemp(dir=self.workspace))
            allowance = replace(CLASS_ZIP)  # a copy, since extracting uses it up
            faults = extract(zipped, folder, allowance, path.name)
        return [_with_fault(entry, faults) for entry in self.in_folder(self.listing(folder))]

    def in_folder(self, items: list[Path]) -> list[Entry]:
        inner = _wrappers(items)
        wraps_class = len(inner) == 1 and not self.is_one_student(self.listing(inner[0]))
        if self.is_download(items) or not (wraps_class or self.are_downloads(inner)):
            return self.as_students(items)
        beside = self.as_students([item for item in items if not item.is_dir()])
        return beside + [each for folder in inner for each in self.in_folder(self.listing(folder))]

    def as_students(self, items: list[Path]) -> list[Entry]:
        if platform := self.layout.platform_of([item.name for item in items]):
            return platforms.download_entries(platform, items, self.layout, self.homework)
        return folders.plain_entries(items, self.homework)

    def is_students_folder(self, items: list[Path]) -> bool:
        """Stricter than `is_one_student`: a folder of only `NAME.py` or `NAME/` is a class."""
        inner = _wrappers(items)
        if len(inner) == 1 and folders.is_named_after(inner[0].name, self.homework):
            return self.is_students_folder(self.listing(inner[0]))
        return not self.is_download(items) and self.is_handout(items)

    def is_one_student(self, items: list[Item]) -> bool:
        if self.is_download(items):
            return False
        if self.is_handout(items):
            return True
        if len(folders.distinct_work(items)) > 1 and len(_wrappers(items)) != 1:
            return False
        return all(self.is_one_student(self.listing(folder)) for folder in _wrappers(items))

    def is_handout(self, items: list[Item]) -> bool:
        """Code beside the homework's file may be its helper, or may be a classmate's work."""
        others = folders.beside_the_homework(items, self.homework)
        if not others:
            return others is not None
        is_said_to_be_a_class = self.layout.is_given and self.layout.name in FOLDER_LAYOUTS
        if is_said_to_be_a_class or any(name in self.layout.known_ids for name in others):
            return False
        raise ClasslabError(
            f"The work called {self.homework!r} has {others[0]!r} beside it. Give --student NAME "
            "if they are one student's work, or --layout plain if each is a student's."
        )

    def is_download(self, items: list[Item]) -> bool:
        is_plain = self.layout.name in FOLDER_LAYOUTS
        work = [item.name for item in items if not folders.SUPPORTING.fullmatch(item.name)]
        return not is_plain and likely_platform(work) is not None

    def are_downloads(self, sections: list[Path]) -> bool:
        """They are students' folders after all if Canvas could not have named all their files."""
        if not sections or not all(self.is_download(self.listing(each)) for each in sections):
            return False
        names = [item.name for each in sections for item in self.listing(each)]
        if self.layout.name or likely_platform(names) != "canvas":
            return True
        return not self.layout.canvas_clash(names)

    def listing(self, folder: Item) -> list[Item]:
        items = (item for item in folder.iterdir() if folders.is_visible(item.name))
        work = (item for item in items if item not in self.ignore and not _is_output(item))
        return sorted(work, key=lambda i: i.name)


def _existing(paths: Sequence[Path]) -> list[Path]:
    """A link keeps its own name. A file in a Moodle or Brightspace folder stands for the folder."""
    found = []
    for path in paths:
        if not path.exists():
            raise ClasslabError(f"{path} does not exist: check the path.")
        path = path.resolve() if path.name in ("", "..") else path.parent.resolve() / path.name
        found.append(next(filter(_is_platform_folder, path.parents), path))
    return list(dict.fromkeys(found))


def _is_platform_folder(folder: Path) -> bool:
    return bool(parse("moodle", folder.name) or parse("brightspace", folder.name))


def _is_output(item: Item) -> bool:
    return item.is_dir() and (item / ".classlab").is_dir()


def _wrappers(items: list[Item]) -> list[Item]:
    """The folders here, unless work lies beside them."""
    if any(item.name.lower().endswith(folders.WORK) for item in items):
        return []
    return [item for item in items if item.is_dir()]


def _with_fault(entry: Entry, faults: dict[Path, str]) -> Entry:
    found = [faults[path] for path in entry.files.values() if path in faults]
    return replace(entry, problem=" ".join(found)) if found else entry
