"""The output folder, and what it remembers from one run to the next."""

import hashlib
import json
import re
import sys
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path

from classcheck.result import Outcome, Result
from classlab.errors import ClasslabError
from classlab.files import write_atomically
from classlab.grading.entry import Entry
from classlab.grading.uploads import digest
from classlab.marking.standing import Standing

GRADES, REPORT, UPLOAD, GUIDE = "grades.csv", "report.html", "gradebook.csv", "marking-guide.md"
_UNSAFE = re.compile(
    r'[\x00-\x1f\x7f-\x9f\u202a-\u202e\ud800-\udfff/\\:*?"<>|]|^[. ]|[. ]$'
    r"|^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)",  # Windows keeps these names for devices.
    re.IGNORECASE,
)
_LONGEST_STEM = 200  # bytes

Grade = float | str
"""A total, or the status of a student who has none."""


@dataclass
class Settings:
    """Options that hold for every later run, until they are given again."""

    seed: int | None = None
    time_factor: float = 1
    column: str | None = None
    notice: str = ""

    def update(self, **options: object) -> None:
        vars(self).update({name: value for name, value in options.items() if value is not None})


@dataclass
class Record:
    """What is known of a student once their download is out of sight."""

    stem: str
    name: str = ""
    ids: dict[str, str] = field(default_factory=dict)
    submitted: str | None = None
    late: bool = False
    grade: Grade | None = None
    """As it stood when a run last finished."""
    unreadable: str = ""
    """The digest of their last submission that needed review."""


class OutFolder:
    def __init__(self, path: Path, homework: str) -> None:
        self.path, self.homework = path, homework
        self.settings = Settings()
        self.records: dict[str, Record] = {}
        self.export = path / ".classlab" / "export.csv"
        self._register = path / ".classlab" / "register.json"

        ours = []
        if self._register.exists():
            self._recall()
            ours = [GRADES, REPORT, GUIDE, "results", "feedback"] + [UPLOAD] * self.export.exists()
        for name in (GRADES, REPORT, UPLOAD, GUIDE, "results", "feedback"):
            if name not in ours and (path / name).exists():
                raise ClasslabError(
                    f"{path / name} was not written by classlab. Move it, or choose another --out."
                )

    def entry(self, student: str) -> Entry:
        record = self.records[student]
        submitted = datetime.fromisoformat(record.submitted) if record.submitted else None
        return Entry(student, {}, record.name, record.ids, submitted, record.late)

    def recognise(self, entry: Entry) -> Entry:
        """A plain file named after a known student, perhaps mended by staff, is still theirs."""
        if entry.ids or entry.student not in self.records:
            return entry
        known = self.entry(entry.student)
        submitted = entry.submitted or known.submitted
        return replace(entry, name=known.name, ids=known.ids, submitted=submitted, late=known.late)

    def is_superseded(self, entry: Entry, graded: Result | None) -> bool:
        """Whether an old download would undo a later attempt, or a file that staff mended."""
        if not graded or graded.status != Outcome.GRADED:
            return False
        latest = self.entry(entry.student).submitted
        if entry.submitted and latest and entry.submitted != latest:
            return entry.submitted.timestamp() < latest.timestamp()
        unreadable = self.records[entry.student].unreadable
        return unreadable not in ("", graded.submission_digest) and unreadable == digest(entry)

    def earlier_results(self) -> dict[str, Result]:
        results = {}
        for student in self.records:
            try:
                result = Result.from_json(self.result_file(student).read_text("utf-8"))
            except (FileNotFoundError, ValueError, LookupError, TypeError):
                continue  # Absent or damaged, so it is graded again.
            if result.status != Outcome.MISSING:
                results[student] = result
        return results

    @contextmanager
    def claimed(self, entries: Collection[Entry], export: Path | None) -> Iterator[None]:
        """Locks the folder and registers the class, so that a run can be resumed from here on."""
        self._register.parent.mkdir(parents=True, exist_ok=True)
        with (self._register.parent / "lock").open("w") as lock:
            self._lock(lock.fileno())
            self._enrol(entries)
            self._remember()
            if export:
                self.write(self.export, export.read_bytes())
            for name in ("results", "feedback"):
                (self.path / name).mkdir(exist_ok=True)
            yield

    def save(self, result: Result) -> Result:
        self.write(self.result_file(result.student), result.to_json())
        return result

    def finish(
        self, standings: Mapping[str, Standing]
    ) -> tuple[dict[str, tuple[Grade, Grade]], list[str]]:
        """Records the grades. Returns those that moved, and who is no longer in the class."""
        removed = sorted(self.records.keys() - standings.keys())
        for student in removed:
            self.result_file(student).unlink(missing_ok=True)
            self.feedback_file(student).unlink(missing_ok=True)
            del self.records[student]
        moved: dict[str, tuple[Grade, Grade]] = {}
        for student, standing in standings.items():
            record = self.records[student]
            grade: Grade = standing.status if standing.total is None else standing.total
            if record.grade is not None and record.grade != grade:
                moved[student] = (record.grade, grade)
            record.grade = grade
            if standing.result.status == Outcome.NEEDS_REVIEW:
                record.unreadable = standing.result.submission_digest
        self._remember()
        return moved, removed

    def result_file(self, student: str) -> Path:
        return self.path / "results" / f"{self.records[student].stem}.json"

    def feedback_file(self, student: str) -> Path:
        return self.path / "feedback" / f"{self.records[student].stem}.html"

    @staticmethod
    def write(path: Path, content: str | bytes) -> None:
        """Leaves an unchanged file alone, so that its date says when it last changed."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        if not path.exists() or path.read_bytes() != data:
            write_atomically(path, data)

    def _lock(self, descriptor: int) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                # Unlike flock, this lock is not inherited by forked workers.
                fcntl.lockf(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except (BlockingIOError, PermissionError):
                raise ClasslabError(f"Another run is writing to {self.path}. Wait.") from None

    def _enrol(self, entries: Collection[Entry]) -> None:
        taken = {_folded(record.stem) for record in self.records.values()}
        for entry in entries:
            earlier = self.records.get(entry.student) or Record(_stem(entry.student, taken))
            taken.add(_folded(earlier.stem))
            submitted = entry.submitted.isoformat() if entry.submitted else None
            self.records[entry.student] = replace(
                earlier, name=entry.name, ids=entry.ids, submitted=submitted, late=entry.late
            )

    def _remember(self) -> None:
        register = {"homework": self.homework, "settings": self.settings, "students": self.records}
        self.write(self._register, json.dumps(register, default=vars, sort_keys=True))

    def _recall(self) -> None:
        try:
            register = json.loads(self._register.read_bytes())
            homework, self.settings = register["homework"], Settings(**register["settings"])
            self.records = {s: Record(**record) for s, record in register["students"].items()}
        except (ValueError, LookupError, TypeError):
            raise ClasslabError(f"{self._register} is damaged. Choose another --out.") from None
        if homework != self.homework:
            raise ClasslabError(f"{self.path} holds results for {homework}. Choose another --out.")


def _stem(student: str, taken: set[str]) -> str:
    """The student's own name, unless it is unsafe or some disk would confuse it with another."""
    safe = _UNSAFE.sub("_", student)
    if safe == student and 0 < len(safe.encode()) <= _LONGEST_STEM and _folded(safe) not in taken:
        return student
    suffix = hashlib.sha256(student.encode(errors="backslashreplace")).hexdigest()
    stem = f"{safe[:40]}-{suffix[:10]}"
    while _folded(stem) in taken:
        stem += "_"
    return stem


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFD", stem).casefold()
