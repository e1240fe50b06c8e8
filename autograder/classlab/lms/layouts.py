"""Which layout a download has. One is taken only if every name in the download fits it."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from classlab.errors import ClasslabError
from classlab.names import words

LAYOUTS = ("canvas", "moodle", "gradescope", "brightspace", "blackboard", "nbgrader", "plain")
FOLDER_LAYOUTS = ("nbgrader", "plain")
GRADESCOPE_INDEX = "submission_metadata.yml"
BRIGHTSPACE_INDEX = "index.html"

_CANVAS_REST = (
    r"(?P<late>_LATE|_late)?_(?!20\d\d_\d\d?_)(?P<id>[1-9]\d*)"  # not 2026_11_03, which is a date
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
)
CANVAS = re.compile(r"(?P<name>.*?)" + _CANVAS_REST)
CANVAS_NUMBERED_GROUP = re.compile(r"(?P<name>.*?_(?P<number>\d+))" + _CANVAS_REST)
CANVAS_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{5})"
    r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?:text|link)\.html)"
)
MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_(?P<kind>[a-z]+)_?(?P<file>.*)"
)
BRIGHTSPACE = re.compile(
    r"(?P<id>\d+)-(?P<assignment>\d+) - (?:(?P<login>\S+) - )?(?P<name>\D.*?) ?- "
    r"(?P<date>(?:(?! - ).)*?\b20\d\d\b.*?)(?: - (?P<file>.+))?"
)
BLACKBOARD = re.compile(r"(?P<who>.+?)_attempt_(?P<date>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)")
# Canvas is last, as its names are the least distinctive.
_PATTERNS = {
    "moodle": [MOODLE],
    "brightspace": [BRIGHTSPACE],
    "blackboard": [BLACKBOARD],
    "canvas": [CANVAS_ANONYMOUS, CANVAS],
}


@dataclass
class Layout:
    """What is known of how a class's files are named. Reading a download adds to it."""

    name: str | None = None
    is_given: bool = False
    """By --layout in this run, and not only remembered."""
    title: str = ""
    """What Blackboard starts every name with."""
    known_ids: Collection[str] = ()
    """Of everyone on the roster or in the ledger."""

    def platform_of(self, names: Sequence[str]) -> str | None:
        """None for a plain folder. Stops where the names could be read in two ways."""
        names = [name for name in names if name != BRIGHTSPACE_INDEX]
        platform = likely_platform(names)
        is_plain = self.name in FOLDER_LAYOUTS
        if not platform or (
            is_plain and (self.is_given or not self._has_known_ids(platform, names))
        ):
            return None
        if self.name:
            if platform != self.name and not any(parse(self.name, name) for name in names):
                raise ClasslabError(
                    f"These files are named as {platform} names them, but this class's layout "
                    f"is {self.name}. Say which is right with --layout, or choose another --out."
                )
            if self.name == "canvas" and (clash := self.canvas_clash(names)):
                raise ClasslabError(
                    f"{clash} have the same Canvas number, so they are not from one download. "
                    "Give each with --student NAME."
                )
            return self.name
        if platform == "canvas" and self.canvas_clash(names):
            self.name = "plain"
            return None
        if platform != "gradescope" and (odd := [n for n in names if not parse(platform, n)]):
            fitting = next(name for name in names if name not in odd)
            raise ClasslabError(
                f"{fitting} is named as {platform} names its files, but {odd[0]} is not. "
                f"Give --layout {platform} or --layout plain."
            )
        self.name = platform
        return platform

    def parse(self, platform: str, name: str) -> re.Match[str] | None:
        """`team_1_4101_880231_hw.py` is user 4101's, and `ruiz_4101_880231_1_hw.py` is too."""
        match = parse(platform, name)
        if match and match.re is CANVAS and (group := CANVAS_NUMBERED_GROUP.fullmatch(name)):
            is_group = group["id"] in self.known_ids
            if is_group == (match["id"] in self.known_ids):  # the known ids do not settle it
                is_group = len(group["number"]) <= 2
            if is_group and group["name"] == f"{match['name']}_{match['id']}":
                return group
        return match

    def canvas_clash(self, names: Sequence[str]) -> str:
        """Two files that Canvas could not both have named: a user has one name, a file one id."""
        users: dict[str, re.Match[str]] = {}
        files: dict[tuple[str, str], re.Match[str]] = {}
        for match in filter(None, (self.parse("canvas", name) for name in names)):
            other = users.setdefault(match["id"], match)
            if other["name"] == match["name"]:
                other = files.setdefault((match["id"], match["attachment"]), match)
            if other is not match:
                return f"{other.string} and {match.string}"
        return ""

    def blackboard_title(self, names: Sequence[str], homework: str) -> str:
        """Titles and logins both hold underscores, so one name alone may not say which is which."""
        owners = {match["who"] for name in names if (match := BLACKBOARD.fullmatch(name))}
        if self.title and all(owner.startswith(self.title) for owner in owners):
            return self.title
        first = min(owners, default="")
        starts = (first[: cut.end()] for cut in re.finditer("_", first))
        titles = [start for start in starts if all(owner.startswith(start) for owner in owners)]
        titles = [title for title in titles if words(title) == words(homework)] or titles
        if len(owners) > 1 and titles:
            known = {t: sum(o.removeprefix(t) in self.known_ids for o in owners) for t in titles}
            most = max(known.values())
            titles = [title for title in titles if known[title] == most] if most else titles[-1:]
        # If the remembered title was too long, those on record lack the start of their logins.
        if len(titles) != 1 or self.title.startswith(titles[0]):
            raise ClasslabError(
                f"Cannot tell where the assignment's title ends and the login starts in "
                f"{min(owners)}. Give the whole download, or this work with --student NAME."
            )
        self.title = titles[0]
        return self.title

    def _has_known_ids(self, platform: str, names: Sequence[str]) -> bool:
        matches = filter(None, (self.parse(platform, name) for name in names))
        return any(match.groupdict().get("id") in self.known_ids for match in matches)


def parse(platform: str, name: str) -> re.Match[str] | None:
    for pattern in _PATTERNS.get(platform, ()):
        if match := pattern.fullmatch(name):
            return match
    return None


def likely_platform(names: Sequence[str]) -> str | None:
    """The one that most of these names fit, if any does."""
    if GRADESCOPE_INDEX in names:
        return "gradescope"
    fits = {platform: sum(bool(parse(platform, name)) for name in names) for platform in _PATTERNS}
    return max(fits, key=fits.__getitem__) if any(fits.values()) else None
