"""Takes a folder that 0.1.0 graded into the ledger. Its sheets are then read as any others are."""

import html
import json
import re
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Any

from classcheck.key import Key
from classcheck.result import Outcome, Result
from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.ledger.attempts import Attempt, parse_result, save_attempt, save_result
from classlab.ledger.editions import Edition, keep_edition
from classlab.ledger.facts import Kind, Ledger
from classlab.names import valid_text

REGISTER = ".classlab/register.json"
_AUTHOR = "classlab 0.1.0"
_TAG = "$record"
_QUESTION = re.compile(
    r"^## (\w+) \(out of ([\d.]+)\)\s+(.*?)\s*^\*\*Model answer\.\*\* (.*?)\s*^\*\*Rubric\.\*\*"
    r"(.*?)(?=^## \w+ \(out of |\Z)",
    re.DOTALL | re.MULTILINE,
)


def migrate(folder: Path, ledger: Ledger) -> None:
    path = folder / REGISTER
    with ledger.transaction():
        if not ledger.setting("homework"):  # or a run was killed just before the last step
            try:
                _take_in(folder, ledger, json.loads(path.read_bytes()))
            except (ValueError, LookupError, TypeError, AttributeError):
                raise ClasslabError(f"{path} is damaged. Restore it from a backup.") from None
    path.unlink()  # 0.1.0 then refuses the folder, and cannot overwrite what follows


def _take_in(folder: Path, ledger: Ledger, register: dict[str, Any]) -> None:
    if register.get("format", 1) > 1:
        raise ClasslabError(f"A later release wrote {folder}. Upgrade classlab.")
    for path in sorted(folder.iterdir()):
        if re.fullmatch(r"(?i)marks.+\.csv", path.name):
            raise ClasslabError(
                f"0.1.0 did not read {path}, but it would now count as a marker's sheet. "
                "Move it out and run this again. If it is one, put it back afterwards."
            )
    for name, value in (register["settings"] | {"homework": register["homework"]}).items():
        ledger.set_setting(name, value)
    results = [
        _student(folder, ledger, valid_text(student), record)
        for student, record in register["students"].items()
    ]
    graded = [result for result in results if result and result.status == Outcome.GRADED]
    if graded and (key := _outline(folder, register["homework"], graded[0])):
        keep_edition(ledger, Edition(key, {}, _AUTHOR, can_grade=False))


def _student(folder: Path, ledger: Ledger, student: str, record: dict[str, Any]) -> Result | None:
    known = {field: record[field] for field in ("stem", "name", "ids")}
    ledger.add(Kind.STUDENT, student, "", known, _AUTHOR)
    ledger.update(Kind.GRADE, student, "", record["grade"], _AUTHOR)
    path = folder / "results" / f"{record['stem']}.json"
    result = parse_result(_text(path))
    if path.exists() and not result:
        raise ClasslabError(
            f"{path} is damaged, or is from a later classlab. Restore it, or delete it and "
            "give that student's work again."
        )
    if (result.status if result else record["grade"]) == Outcome.MISSING:
        return None
    submitted = record["submitted"] and datetime.fromisoformat(record["submitted"])
    entry = Entry(student, {}, record["name"], record["ids"], submitted, record["late"])
    # `unreadable` is an original that staff mended, which must not come back.
    digests = [record["unreadable"]] if record["unreadable"] else []
    digests.append(result.submission_digest if result else "")
    for number, digest in enumerate(dict.fromkeys(digests), start=1):
        attempt = Attempt(number, entry, digest, entry.order, migrated=True, has_files=False)
        save_attempt(ledger, attempt)
    if result:
        save_result(ledger, attempt, replace(result, student=student))
    return result


def _outline(folder: Path, homework: str, result: Result) -> Key | None:
    """The tasks and their points as they were, since the homework may have changed by now."""
    untested = {"hints": [], "groups": [], "mistakes": [], "allowed": [], "seconds": 1}
    tasks = [
        {_TAG: "Exercise", "name": name, "points": verdict.possible, "tolerance": [0, 0]} | untested
        for name, verdict in result.exercises.items()
    ]
    questions = _QUESTION.findall(_text(folder / "marking-guide.md"))
    if {question[0] for question in questions} != result.written.keys():
        return None
    tasks += [
        {_TAG: "Written", "name": name, "points": float(points), "hints": [], "prompt": prompt}
        | {"model_answer": answer, "rubric": re.split(r"\n- ", rubric.rstrip())[1:]}
        for name, points, prompt, answer, rubric in questions
    ]
    heading = re.search("<h1>(.*?)</h1>", _text(folder / "report.html"))
    title = html.unescape(heading[1]) if heading else homework
    # Written in 0.1.0's format, which every release reads.
    key = {_TAG: "Key", "homework": homework, "title": title, "tasks": tasks, "format": 1}
    return Key.from_json(json.dumps(key | {"lesson": [], "data": [], "prose": []}))


def _text(path: Path) -> str:
    return path.read_text("utf-8", errors="replace") if path.exists() else ""
