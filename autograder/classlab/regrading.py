"""Which stored work needs grading, with which tests, and the grading of it."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from classcheck import __version__
from classcheck.key import Key, WrittenKey
from classcheck.result import Outcome, Result, Status
from classlab.course.homework import known_homeworks
from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.grading.pool import grade_entries
from classlab.ledger.attempts import Attempt, save_result
from classlab.ledger.editions import Edition, current_edition
from classlab.ledger.facts import Ledger
from classlab.outfolder import OutFolder

Progress = Callable[[Iterator[Result], int], Iterable[Result]]
REGRADE_MIGRATED = "regrade_migrated"
"""A setting, made once the instructor has said which tests replace those that 0.1.0 used."""


def kept_results(
    ledger: Ledger, attempts: Mapping[str, Attempt], results: Mapping[str, Result]
) -> dict[str, Result]:
    """By student, 0.1.0's results that stand as they are: it kept neither work nor tests."""
    may_regrade = ledger.setting(REGRADE_MIGRATED)
    return {
        student: result
        for student, result in results.items()
        if attempts[student].migrated
        and result.status == Outcome.GRADED
        and result.kit_version == "0.1.0"
        and not (may_regrade and attempts[student].has_files)
    }


def edition_for_migrated(
    folder: OutFolder, edition: Edition, kept: Mapping[str, Result], has_new_work: bool
) -> Edition:
    """New work may be graded beside kept results only if it is scored on the same tasks."""
    outline = None if edition.can_grade else edition.key
    if outline and has_new_work:
        edition = current_edition(outline.homework, folder.settings.seed)
    is_same = not outline or _points(outline) == _points(edition.key)
    if kept and not (is_same and all(_fits(result, edition.key) for result in kept.values())):
        raise ClasslabError(
            f"{edition.key.homework} has other tasks or points than when 0.1.0 graded "
            f"{list(kept)[0]!r}. Grade with the HW-autograder.zip that you released then. "
            "If the work also fits today's handout, give everyone's with --update-tests."
        )
    return edition


def needs_grading(attempt: Attempt, result: Result | None, key: Key) -> bool:
    if not attempt.has_files:
        return False
    if not result or result.status != Outcome.GRADED:
        return True
    # What could not be judged is tried again: a missing library may have been installed.
    is_held = any(verdict.status is Status.NEEDS_REVIEW for verdict in result.exercises.values())
    return is_held or (result.kit_version, result.key_digest) != (__version__, key.digest)


def grade_attempts(
    folder: OutFolder,
    edition: Edition,
    key: Key,
    attempts: Mapping[str, Attempt],
    private: Sequence[Path],
    jobs: int | None,
    confined: bool,
    progress: Progress,
) -> Iterator[Result]:
    """Each result is saved as it arrives, so that a stopped run can resume."""
    if not attempts:
        return
    sources = known_homeworks().values()
    private = [*private, folder.path, folder.ledger.path]
    private += {path.parent for source in sources for path in (source.lesson, source.hidden)}
    entries = [_flagged_if_damaged(folder.ledger, attempt.entry) for attempt in attempts.values()]
    source = edition.unpacked(folder.scratch / "tests")
    results = grade_entries(source, key, entries, jobs=jobs, confined=confined, private=private)
    with closing(results):
        for result in progress(results, len(entries)):
            save_result(folder.ledger, attempts[result.student], result)
            yield result


def _flagged_if_damaged(ledger: Ledger, entry: Entry) -> Entry:
    if all(map(ledger.files.is_intact, entry.files.values())):
        return entry
    return replace(entry, problem="The stored copy of this work is damaged. Give it again.")


def _points(key: Key) -> dict[str, float]:
    return {task.name: task.points for task in key.tasks}


def _fits(result: Result, key: Key) -> bool:
    automatic = {task.name: task.points for task in key.tasks if not isinstance(task, WrittenKey)}
    possible = {name: verdict.possible for name, verdict in result.exercises.items()}
    return possible == automatic and result.written.keys() == {q.name for q in key.written}
