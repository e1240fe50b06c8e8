"""Each platform's download: what its file names say, and which attempt counts."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from os.path import commonprefix
from pathlib import Path

from classlab.errors import ClasslabError
from classlab.files import decode
from classlab.grading.entry import Entry
from classlab.lms.folders import is_visible, owner, parse_time
from classlab.names import student_id

GRADESCOPE_INDEX = "submission_metadata.yml"
BRIGHTSPACE_INDEX = "index.html"
CANVAS = re.compile(
    r"(?:(?:LATE_)?anon_(?P<anonymous>[A-Za-z0-9]{5})|(?P<name>.*?)(?:_LATE|_late)?_(?P<id>[1-9]\d*))"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
)
MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)")
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-(?P<assignment>\d+) - (?:(?P<login>\S+) - )?(?P<name>\D.*?) ?- "
    r"(?P<date>(?:(?! - ).)*?\b20\d\d\b.*?)(?: - (?P<file>.+))?"
)
BLACKBOARD = re.compile(r"(?P<who>.+?)_attempt_(?P<date>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
CLOCK = re.compile(r"(.+) (\d\d?)[:_.]?(\d\d)(?: ?([AP]M))?", re.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    """One file or folder of a download."""

    entry: Entry
    attempt: str = ""
    """The time as written, which tells attempts apart even where it cannot be read."""
    assignment: str = ""
    order: int = 0
    """Of two files with one name in one attempt, the higher is the newer."""


def is_platform_name(name: str) -> bool:
    return any(pattern.fullmatch(name) for pattern in READERS)


def is_download(names: Sequence[str]) -> bool:
    return GRADESCOPE_INDEX in names or _pattern_of(names) is not None


def download_entries(items: Sequence[Path]) -> list[Entry]:
    """Everyone in a download, and an entry for each file that belongs to nobody."""
    uploads, strays = [], []
    if pattern := _pattern_of([item.name for item in items]):
        title = _blackboard_title(items) if pattern is BLACKBOARD else ""
        for item in items:
            if match := pattern.fullmatch(item.name.removeprefix(title)):
                uploads.append(READERS[pattern](match, item))
            elif item.name != BRIGHTSPACE_INDEX:
                strays.append(item)
    else:
        uploads, strays = _gradescope(items)
    by_student = defaultdict(list)
    for upload in uploads:
        by_student[upload.entry.student].append(upload)
    return [*map(_latest, by_student.values()), *map(_stray, strays)]


def _pattern_of(names: Sequence[str]) -> re.Pattern[str] | None:
    """Half of the names must fit, so that one odd name does not make a plain folder a download."""
    names = [name for name in names if name != BRIGHTSPACE_INDEX]
    for pattern in READERS:
        if names and 2 * sum(bool(pattern.fullmatch(name)) for name in names) >= len(names):
            return pattern
    return None


def _latest(uploads: list[Upload]) -> Entry:
    times = {upload.attempt: upload.entry.submitted for upload in uploads}
    known = {attempt: time for attempt, time in times.items() if time}
    problem = ""
    if len({upload.assignment for upload in uploads}) > 1:
        problem = "The download holds their work for more than one assignment."
    elif len(known) == len(times):
        last = max(known, key=lambda attempt: known[attempt].timestamp())
        uploads = [upload for upload in uploads if upload.attempt == last]
    elif len(times) > 1:
        problem = f"Cannot tell which attempt is the latest: {'; '.join(times)}."
    entries = [upload.entry for upload in sorted(uploads, key=lambda upload: upload.order)]
    files = {name: path for entry in entries for name, path in entry.files.items()}
    if not files:
        problem = problem or "The submission is a text entry, a link or empty: it holds no file."
    return replace(entries[-1], files=files, problem=problem)


def _stray(item: Path) -> Entry:
    problem = f"{item.name} is not named like the rest of the download, so its owner is unknown."
    return Entry(owner(item), {item.name: item}, problem=problem)


def _files(item: Path, name: str | None) -> dict[str, Path]:
    if item.is_dir():
        return {path.name: path for path in sorted(item.iterdir()) if is_visible(path.name)}
    return {name: item} if name else {}


def _canvas(match: re.Match[str], item: Path) -> Upload:
    if match["anonymous"]:
        student, ids = f"anon_{match['anonymous']}", {"anonymous": match["anonymous"]}
    else:
        student, ids = student_id(match["name"], match["id"]), {"canvas": match["id"]}
    prefix = item.name[: match.start("anonymous" if match["anonymous"] else "id")]
    late = prefix == "LATE_anon_" or prefix.endswith(("_LATE_", "_late_"))
    entry = Entry(student, _files(item, match["file"]), match["name"] or "", ids, late=late)
    return Upload(entry, order=int(match["attachment"] or 0))


def _moodle(match: re.Match[str], item: Path) -> Upload:
    files = _files(item, match["file"]) if match["kind"] == "file" else {}
    student = student_id(match["name"], match["id"])
    return Upload(Entry(student, files, match["name"], {"moodle": match["id"]}))


def _brightspace(match: re.Match[str], item: Path) -> Upload:
    ids = {"brightspace": match["id"]} | ({"login": match["login"]} if match["login"] else {})
    student, files = student_id(match["name"], match["id"]), _files(item, match["file"])
    entry = Entry(student, files, match["name"], ids, _brightspace_time(match["date"]))
    return Upload(entry, match["date"], match["assignment"])


def _brightspace_time(text: str) -> datetime | None:
    """Only dates that cannot be misread: `03-02-2027` is February or March, by locale."""
    if match := CLOCK.fullmatch(" ".join(text.replace(",", " ").split())):
        day, hour, minute, half = match.groups()
        clock = "%I:%M%p" if half else "%H:%M"
        for form in ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d"):
            with suppress(ValueError):
                return datetime.strptime(f"{day} {hour}:{minute}{half or ''}", f"{form} {clock}")
    return None


def _blackboard(match: re.Match[str], item: Path) -> Upload:
    submitted = None
    with suppress(ValueError):
        submitted = datetime.strptime(match["date"], "%Y-%m-%d-%H-%M-%S")
    login = match["who"]
    entry = Entry(login, _files(item, match["file"]), ids={"login": login}, submitted=submitted)
    return Upload(entry, match["date"])


def _blackboard_title(items: Sequence[Path]) -> str:
    """Titles and logins both hold underscores, so the title is what every name starts with."""
    matches = (BLACKBOARD.fullmatch(item.name) for item in items)
    shared = commonprefix([match["who"] for match in matches if match])
    return shared[: shared.rfind("_") + 1]


def _gradescope(items: Sequence[Path]) -> tuple[list[Upload], list[Path]]:
    import yaml

    unclaimed = {item.name: item for item in items}
    index = unclaimed.pop(GRADESCOPE_INDEX)
    uploads = []
    try:
        # The base loaders keep every value as text, so that 0041 is not read as octal.
        loader = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
        for folder, record in yaml.load(decode(index.read_bytes()), loader).items():
            if people := record.get(":submitters"):
                files = _files(unclaimed.pop(folder), folder) if folder in unclaimed else {}
                submitted = parse_time(record.get(":created_at", ""))
                for person in people:
                    ids = {"sis": person.get(":sid"), "email": person.get(":email", "").lower()}
                    ids = {kind: value for kind, value in ids.items() if value}
                    name = person.get(":name", "")
                    student = ids.get("email") or student_id(name, ids.get("sis", folder))
                    uploads.append(Upload(Entry(student, files, name, ids, submitted), folder))
    except (yaml.YAMLError, AttributeError, TypeError) as error:
        raise ClasslabError(f"{GRADESCOPE_INDEX} is damaged: export it again.") from error
    return uploads, list(unclaimed.values())


# Canvas is last, as its names are the least distinctive.
READERS: dict[re.Pattern[str], Callable[[re.Match[str], Path], Upload]] = {
    MOODLE: _moodle,
    BRIGHTSPACE: _brightspace,
    BLACKBOARD: _blackboard,
    CANVAS: _canvas,
}
