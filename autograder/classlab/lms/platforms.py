"""Each platform's download: what its file names say, and which attempt counts."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from classcheck.load.cells import decode
from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.lms.folders import is_visible, owner, parse_time
from classlab.lms.layouts import BRIGHTSPACE_INDEX, CANVAS_ANONYMOUS, GRADESCOPE_INDEX, Layout
from classlab.names import comparable, student_id

CLOCK = re.compile(r"(.+) (\d\d?)[:_.]?(\d\d)(?: ?([AP]M))?", re.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    """One file or folder of a download."""

    entry: Entry
    attempt: str = ""
    """The time as written, which tells attempts apart even where it cannot be read."""
    assignment: str = ""


def download_entries(
    platform: str, items: Sequence[Path], layout: Layout, homework: str
) -> list[Entry]:
    """Everyone in a download, and an entry for each file that belongs to nobody."""
    if platform == "gradescope":
        uploads, strays = _gradescope(items)
    else:
        uploads, strays = [], []
        names = [item.name for item in items]
        title = layout.blackboard_title(names, homework) if platform == "blackboard" else ""
        for item in items:
            if match := layout.parse(platform, item.name.removeprefix(title)):
                uploads.append(READERS[platform](match, item))
            elif item.name != BRIGHTSPACE_INDEX:
                strays.append(item)
    by_student = defaultdict(list)
    for upload in uploads:
        by_student[upload.entry.student].append(upload)
    return [*map(latest, by_student.values()), *map(_stray, strays)]


def latest(uploads: list[Upload]) -> Entry:
    """One student's last attempt."""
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
    entries = sorted((upload.entry for upload in uploads), key=lambda entry: entry.attachment)
    files = {name: path for entry in entries for name, path in entry.files.items()}
    return_to = {name: start for entry in entries for name, start in entry.return_to.items()}
    if not files:
        problem = problem or "The submission is a text entry, a link or empty: it holds no file."
    return replace(entries[-1], files=files, problem=problem, return_to=return_to)


def _stray(item: Path) -> Entry:
    problem = (
        f"{item.name} is not named like the rest of the download, so its owner is unknown. "
        "Give it with --student NAME, and `classlab remove` this entry."
    )
    return Entry(owner(item), {item.name: item}, problem=problem)


def _files(item: Path, name: str | None) -> dict[str, Path]:
    if item.is_dir():
        return {path.name: path for path in sorted(item.iterdir()) if is_visible(path.name)}
    return {name: item} if name else {}


def _canvas(match: re.Match[str], item: Path) -> Upload:
    name, number, attachment = match["name"], match["id"], int(match["attachment"] or 0)
    if match.re is CANVAS_ANONYMOUS:
        entry, start = Entry(f"anon_{number}", {}, ids={"anonymous": number}), "anon"
    else:
        # Canvas takes the first two numbers in a returned file's name, so a group's must go.
        entry = Entry(student_id(name, number), {}, name, {"canvas": number})
        start = f"feedback-{comparable(name)[:40]}"
    files = _files(item, match["file"])
    return_to = dict.fromkeys(files, f"{start}_{number}_{attachment}_")
    late = bool(match["late"])
    return Upload(
        replace(entry, files=files, late=late, attachment=attachment, return_to=return_to)
    )


def _moodle(match: re.Match[str], item: Path) -> Upload:
    name, number = match["name"], match["id"] or ""  # the default group has no number
    files = _files(item, match["file"]) if match["kind"] == "file" else {}
    folder = f"{name.replace('_', ' ')}_{number}_assignsubmission_file_/"
    entry = Entry(student_id(name, number), files, name, {"moodle": number})
    return Upload(replace(entry, return_to={"": folder} if number else {}))


def _brightspace(match: re.Match[str], item: Path) -> Upload:
    ids = {"brightspace": match["id"]} | ({"login": match["login"]} if match["login"] else {})
    student, files = student_id(match["name"], match["id"]), _files(item, match["file"])
    entry = Entry(student, files, match["name"], ids, _brightspace_time(match["date"]))
    folder = match.string[: match.end("date")] + "/"
    return Upload(replace(entry, return_to={"": folder}), match["date"], match["assignment"])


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


READERS: dict[str, Callable[[re.Match[str], Path], Upload]] = {
    "moodle": _moodle,
    "brightspace": _brightspace,
    "blackboard": _blackboard,
    "canvas": _canvas,
}
