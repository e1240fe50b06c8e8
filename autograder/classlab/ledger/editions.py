"""The tests that a class is graded with, which its folder keeps a copy of."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from classcheck import __version__
from classcheck.key import KEY_FILE, Key
from classlab.course.cache import build_key
from classlab.course.homework import BUNDLED, Source, find_homework, known_homeworks
from classlab.errors import ClasslabError
from classlab.files import write_atomically
from classlab.grading.archives import DAMAGE, open_zip
from classlab.ledger.facts import Kind, Ledger

OWN_COURSE = "your course"
TESTS = "tests"
"""The setting that names the stored copies of the key and the data."""


@dataclass(frozen=True)
class Edition:
    key: Key
    """Before any time factor."""
    data: dict[str, bytes]
    origin: str
    """`OWN_COURSE`, the version of classlab that bundled it, or the name of a released zip."""
    can_grade: bool = True
    """False of an outline with no tests in it, as is made from a folder that 0.1.0 graded."""

    @property
    def is_release(self) -> bool:
        return is_release(self.origin)

    def unpacked(self, folder: Path) -> Source:
        """Writes the data where a grader expects it."""
        source = Source(self.key.homework, folder)
        for name, content in self.data.items():
            (source.data / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(source.data / name, content)
        return source


def is_release(homework: str) -> bool:
    return homework.lower().endswith(".zip")


def choose_edition(homework: str, kept: Edition | None, seed: int | None) -> Edition:
    """An instructor's own change replaces the kept tests. An upgrade of classlab does not."""
    if is_release(homework):
        return _released(Path(homework))
    if not kept or homework != kept.key.homework:
        return current_edition(homework, seed)
    if kept.is_release or not kept.can_grade or homework not in known_homeworks():
        return kept
    current = current_edition(homework, seed)
    is_same = (current.key.digest, current.data) == (kept.key.digest, kept.data)
    return current if is_same or current.origin in (OWN_COURSE, kept.origin) else kept


def current_edition(homework: str, seed: int | None) -> Edition:
    source = find_homework(homework)
    key = build_key(source, seed)
    data = {name: (source.data / name).read_bytes() for name in key.data}
    return Edition(key, data, f"classlab {__version__}" if source.root == BUNDLED else OWN_COURSE)


def keep_edition(ledger: Ledger, edition: Edition) -> None:
    key = ledger.files.put(edition.key.to_json().encode())
    data = {name: ledger.files.put(content) for name, content in edition.data.items()}
    ledger.set_setting(TESTS, vars(edition) | {"key": key, "data": data})


def kept_edition(ledger: Ledger) -> Edition | None:
    if not (kept := ledger.setting(TESTS)):
        return None
    key = ledger.files.path(kept["key"])
    data = {name: ledger.files.path(copy) for name, copy in kept["data"].items()}
    if not all(map(ledger.files.is_intact, [key, *data.values()])):
        raise ClasslabError(
            f"The tests kept in {key.parent} are damaged. Grade with the released zip, "
            "or with --update-tests."
        )
    kept["data"] = {name: path.read_bytes() for name, path in data.items()}
    return Edition(**kept | {"key": Key.from_json(key.read_text("utf-8"))})


def edition_files(ledger: Ledger) -> set[str]:
    """The stored copies that any edition, past or present, is made of."""
    editions = (fact.value for fact in ledger.facts(Kind.SETTING, "", TESTS))
    return {name for edition in editions for name in (edition["key"], *edition["data"].values())}


def _released(path: Path) -> Edition:
    if not path.is_file():
        raise ClasslabError(f"{path} does not exist: check the path.")
    wanted = "Give the homework's name, or the HW-autograder.zip that `classlab release` made."
    with open_zip(path, str(path)) as zipped:
        by_name = {member.filename: member for member in zipped.infolist()}
        paths = (PurePosixPath(member.filename) for member in zipped.infolist())
        keys = [each for each in paths if each.name == KEY_FILE]
        if len(keys) != 1:
            raise ClasslabError(f"{path} does not hold one homework's tests. {wanted}")
        try:
            key = Key.from_json(zipped.read(by_name[str(keys[0])]).decode())
            beside = keys[0].parent / "data"
            data = {name: zipped.read(by_name[str(beside / name)]) for name in key.data}
        except (*DAMAGE, LookupError, TypeError, AttributeError):
            raise ClasslabError(
                f"{path} is damaged, or is from a later classlab. Get it again, or upgrade."
            ) from None
    if all(group.public for exercise in key.exercises for group in exercise.groups):
        raise ClasslabError(f"{path} holds only the public examples. {wanted}")
    return Edition(key, data, path.name)
