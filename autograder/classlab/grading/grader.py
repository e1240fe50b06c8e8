"""One student, from files to result. Whatever goes wrong, there is a result."""

import contextlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from classcheck import __version__
from classcheck.examine import examine
from classcheck.judge.wording import printable, shorten
from classcheck.key import Key
from classcheck.load.cells import Unreadable
from classcheck.load.work import find_work
from classcheck.result import Outcome, Result
from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.grading.same_questions import require_same_questions
from classlab.grading.uploads import digest, opened
from classlab.sandbox.canary import prove_confinement, prove_working
from classlab.sandbox.launcher import Launcher


@contextlib.contextmanager
def proven_launcher(
    key: Key, data: Path, private: Sequence[Path], confined: bool, in_container: bool = False
) -> Iterator[Launcher]:
    files = {f"data/{name}": data / name for name in key.data}
    with contextlib.closing(Launcher(files, private, confined, in_container)) as launcher:
        prove_working(launcher)
        if confined:
            prove_confinement(launcher, [path for path in private if path.is_file()][:5])
        yield launcher


def grade_entry(key: Key, entry: Entry, launcher: Launcher) -> Result:
    try:
        result = _graded(key, entry, launcher)
    except (ClasslabError, Unreadable) as error:
        result = _for_review(str(error))
    except Exception as error:
        result = _for_review(f"The grader failed on it, through no fault of the student: {error!r}")
    result.student, result.submission_digest = entry.student, digest(entry)
    result.kit_version, result.key_digest = __version__, key.digest
    return result


def _graded(key: Key, entry: Entry, launcher: Launcher) -> Result:
    if entry.problem:
        raise ClasslabError(entry.problem)
    with opened(entry, launcher.folder) as files:
        program, unreadable = find_work(key, files)
    result = examine(program, launcher.start)
    require_same_questions(program, result)
    result.skipped += map(printable, unreadable)
    return result


def _for_review(reason: str) -> Result:
    return Result("", Outcome.NEEDS_REVIEW, printable(shorten(reason, 400)))
