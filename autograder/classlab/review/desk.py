"""The class in memory. It follows the ledger's newest facts, and never reads the rest again."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from classcheck.result import Result
from classlab.classroom import REMOVALS, stored_class
from classlab.ledger.attempts import read_results
from classlab.ledger.editions import TESTS
from classlab.ledger.facts import Fact, Kind
from classlab.marking.graded_class import GradedClass, read_class
from classlab.marking.marks import answer_of, read_mark, read_marks
from classlab.marking.overrides import EVERYONE, TOTAL, read_overrides
from classlab.marking.policy import POLICY
from classlab.outfolder import OutFolder, open_folder
from classlab.review.queues import Queue


class Desk:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.Lock()
        self._graded: tuple[object, GradedClass] | None = None
        with open_folder(path) as folder:
            self.seen = folder.ledger.last_id()
            """The newest fact that has been taken in."""
            self._read_work(folder)
            self._read_queues(folder)

    @contextmanager
    def open(self) -> Iterator[OutFolder]:
        """One request at a time has the desk, and finds it up to date."""
        with self._lock, open_folder(self.path) as folder:
            facts = folder.ledger.after(self.seen)
            if stamps([folder.export]) != self._export or any(map(_changes_work, facts)):
                self._read_work(folder)
                self._read_queues(folder)
            elif any(fact.kind == Kind.OVERRIDE for fact in facts):
                self._read_queues(folder)
            for answer in dict.fromkeys(answer_of(f) for f in facts if f.kind == Kind.MARK):
                if queue := self.queues.get(answer.question):
                    queue.note(answer, read_mark(folder.ledger, answer))
            self.seen = facts[-1].id if facts else self.seen
            yield folder

    def graded(self, folder: OutFolder) -> GradedClass:
        """Everyone's totals. It takes time in a large class, so marking does without it."""
        stamp = self.seen, self._export, stamps([self.path / POLICY])
        if not self._graded or self._graded[0] != stamp:
            graded = read_class(self.path, folder.ledger, self.key, self.members, self._results)
            self._graded = stamp, graded
        return self._graded[1]

    def _read_work(self, folder: OutFolder) -> None:
        export, self.notice = stamps([folder.export]), folder.settings.notice
        self.key, self.members = stored_class(folder)
        self._results = read_results(folder.ledger, self.members.attempts.values())
        self.names = {entry.student: entry.name or entry.student for entry in self.members.everyone}
        self._export = export

    def _read_queues(self, folder: OutFolder) -> None:
        """An answer needs no mark if its score, or its student's total, is set by hand."""
        marks, overrides = read_marks(folder.ledger), read_overrides(folder.ledger)

        def to_mark(question: str) -> Iterator[Result]:
            for student, result in self._results.items():
                decided = overrides.get(EVERYONE, {}) | overrides.get(student, {})
                if question not in decided and TOTAL not in decided:
                    yield result

        self.queues = {q.name: Queue(q, to_mark(q.name), marks) for q in self.key.written}


def stamps(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    """Changes when any of the files does."""
    found = []
    for path in paths:
        try:
            status = path.stat()
        except FileNotFoundError:
            continue
        found.append((path.name, status.st_size, status.st_mtime_ns))
    return found


def _changes_work(fact: Fact) -> bool:
    if fact.kind == Kind.SETTING:
        return fact.subject in (TESTS, "column", "notice", REMOVALS)
    return fact.kind in (Kind.STUDENT, Kind.ATTEMPT, Kind.RESULT)
