"""The ledger itself: one SQLite table of facts, in which a change is a newer fact."""

import getpass
import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from classlab.errors import ClasslabError
from classlab.ledger.store import FileStore
from classlab.names import valid_text

FORMAT = 1
"""Raise it when the tables or a fact's value change, and migrate the older ledgers."""
WAIT_SECONDS = 60
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS facts (
        id INTEGER PRIMARY KEY AUTOINCREMENT, kind TEXT NOT NULL, student TEXT NOT NULL,
        subject TEXT NOT NULL, author TEXT NOT NULL, time TEXT NOT NULL, body TEXT NOT NULL)""",
    "CREATE INDEX IF NOT EXISTS by_subject ON facts (kind, student, subject)",
    "CREATE TABLE IF NOT EXISTS memos (name TEXT PRIMARY KEY, body TEXT NOT NULL)",
    f"PRAGMA user_version = {FORMAT}",
)
_COLUMNS = "id, kind, student, subject, author, time, body"


class Kind(StrEnum):
    SETTING = "setting"
    STUDENT = "student"
    ATTEMPT = "attempt"
    RESULT = "result"
    MARK = "mark"
    OVERRIDE = "override"
    EXTENSION = "extension"
    GRADE = "grade"


class Fact(NamedTuple):
    id: int
    kind: str
    student: str
    """Blank in a setting."""
    subject: str
    """Which setting, attempt, answer or exercise. A later fact on it updates an earlier one."""
    author: str
    time: str
    body: str

    @property
    def value(self) -> Any:
        return json.loads(self.body)


class Ledger:
    """Several processes or threads may each have one open on the same folder."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "ledger.sqlite"
        self.files = FileStore(folder / "files")
        # Not in WAL mode, which fails on network drives.
        self._database = sqlite3.connect(self.path, timeout=WAIT_SECONDS, isolation_level=None)
        try:
            self._prepare()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, with no other writer in between. An inner one joins the outer."""
        if self._database.in_transaction:
            yield
            return
        self._run("BEGIN IMMEDIATE")
        try:
            yield
            self._run("COMMIT")
        finally:
            self._database.rollback()

    def add(self, kind: Kind, student: str, subject: str, value: Any, author: str = "") -> None:
        """`author` defaults to whoever is logged in."""
        time = datetime.now(UTC).isoformat(timespec="seconds")
        row = (kind, student, subject, valid_text(author or _user()), time, json.dumps(value))
        self._run(f"INSERT INTO facts ({_COLUMNS}) VALUES (NULL, ?, ?, ?, ?, ?, ?)", *row)

    def update(self, kind: Kind, student: str, subject: str, value: Any, author: str = "") -> None:
        """Adds the fact, unless the latest one on that subject already says the same."""
        earlier = self.facts(kind, student, subject)
        if (earlier[-1].body if earlier else "null") != json.dumps(value):
            self.add(kind, student, subject, value, author)

    def facts(
        self, kind: Kind, student: str | None = None, subject: str | None = None
    ) -> list[Fact]:
        """Oldest first."""
        where, values = _where(kind=kind, student=student, subject=subject)
        rows = self._run(f"SELECT {_COLUMNS} FROM facts WHERE {where} ORDER BY id", *values)
        return list(map(Fact._make, rows))

    def latest(self, kind: Kind, student: str | None = None) -> dict[tuple[str, str], Fact]:
        """By student and subject."""
        where, values = _where(kind=kind, student=student)
        newest = f"SELECT max(id) FROM facts WHERE {where} GROUP BY student, subject"
        rows = self._run(f"SELECT {_COLUMNS} FROM facts WHERE id IN ({newest})", *values)
        return {(fact.student, fact.subject): fact for fact in map(Fact._make, rows)}

    def last_ids(self, kind: Kind) -> dict[str, int]:
        """By student. It changes whenever a fact of this kind is added about them."""
        return dict(self._run("SELECT student, max(id) FROM facts WHERE kind = ? GROUP BY 1", kind))

    def last_id(self) -> int:
        [(last,)] = self._run("SELECT coalesce(max(id), 0) FROM facts")
        return int(last)

    def after(self, last_id: int) -> list[Fact]:
        """All that have been added since, oldest first."""
        rows = self._run(f"SELECT {_COLUMNS} FROM facts WHERE id > ? ORDER BY id", last_id)
        return list(map(Fact._make, rows))

    def setting(self, name: str) -> Any:
        facts = self.facts(Kind.SETTING, "", name)
        return facts[-1].value if facts else None

    def set_setting(self, name: str, value: Any) -> None:
        self.update(Kind.SETTING, "", name, value)

    def memo(self, name: str) -> dict[str, Any]:
        """Bookkeeping with no history, such as what a file in the folder last held."""
        rows = self._run("SELECT body FROM memos WHERE name = ?", name)
        return dict(json.loads(rows[0][0])) if rows else {}

    def set_memo(self, name: str, value: dict[str, Any]) -> None:
        body = json.dumps(value)
        if not self._run("SELECT 1 FROM memos WHERE name = ? AND body = ?", name, body):
            self._run("REPLACE INTO memos VALUES (?, ?)", name, body)

    def memo_names(self) -> list[str]:
        return [name for (name,) in self._run("SELECT name FROM memos")]

    def rename(self, student: str, new_name: str) -> None:
        self._run("DELETE FROM facts WHERE student = ? AND kind = ?", student, Kind.STUDENT)
        self._run("UPDATE facts SET student = ? WHERE student = ?", new_name, student)

    def erase(self, student: str) -> None:
        """The one way in which facts are lost."""
        self._run("DELETE FROM facts WHERE student = ?", student)

    def _prepare(self) -> None:
        self._run("PRAGMA secure_delete = ON")  # or a removed student stays in the file
        [(found,)] = self._run("PRAGMA user_version")
        if found > FORMAT:
            raise ClasslabError(f"A later release wrote {self.path}. Upgrade classlab.")
        if not found:
            with self.transaction():
                for statement in _SCHEMA:
                    self._run(statement)

    def _run(self, statement: str, *values: object) -> list[Any]:
        with _explained(self.path):
            return self._database.execute(statement, values).fetchall()


@contextmanager
def exclusive(lock: Path, refusal: str) -> Iterator[None]:
    """SQLite's own lock: it works on Windows too, and ends with the process that holds it."""
    with (
        _explained(lock),
        closing(sqlite3.connect(lock, timeout=0, isolation_level=None)) as database,
    ):
        try:
            database.execute("PRAGMA journal_mode = OFF")
            database.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise ClasslabError(refusal) from None
        yield


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.OperationalError as error:
        remedy = "Check that the disk has room, and that the folder can be written to."
        raise ClasslabError(f"{path}: {error}. {remedy}") from None
    except sqlite3.DatabaseError as error:
        raise ClasslabError(f"{path} is damaged ({error}). Restore it from a backup.") from None


def _where(**columns: str | None) -> tuple[str, list[str]]:
    given = {column: value for column, value in columns.items() if value is not None}
    return " AND ".join(f"{column} = ?" for column in given), list(given.values())


@cache
def _user() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError, ImportError):  # an account with no name, as in some containers
        return "unknown"
