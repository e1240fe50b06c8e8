"""A run: work and decisions go into the ledger, what is new is graded, and the outputs follow."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from classcheck.key import Key
from classcheck.result import Result
from classlab import regrading
from classlab.copying.pairs import Pair
from classlab.course.homework import known_homeworks
from classlab.errors import ClasslabError
from classlab.files import write_if_changed
from classlab.ledger import editions
from classlab.ledger.attempts import enrol, read_results, read_students, stored_files
from classlab.ledger.facts import Kind, Ledger
from classlab.lms.gradebook import Gradebook
from classlab.marking.graded_class import GradedClass, read_class
from classlab.marking.lateness import read_lateness
from classlab.marking.members import Members, read_members
from classlab.marking.policy import read_policy
from classlab.marking.staff_sheets import StaffSheets
from classlab.outfolder import RETURN, UPLOAD, OutFolder, Settings, locked_folder
from classlab.receiving import receive_paths
from classlab.reports.grades import grades_table
from classlab.reports.outputs import delete_student_files, write_outputs

if TYPE_CHECKING:
    import pandas

REMOVALS = "removals"
"""A setting that counts removed students, so that an open review app notices a removal."""
AnyPath = str | PathLike[str]
Total = float | str
"""Points, or the status of a student who has none."""


@dataclass(frozen=True, repr=False)
class Classroom(GradedClass):
    """A class after a run. Every list and mapping is by the `student` column of grades.csv."""

    settings: Settings
    moved: dict[str, tuple[Total, Total]]
    """Before this run, and after it."""
    notes: list[str]
    """What staff should know of how this run read their files, and which tests it used."""
    similar: list[Pair]
    """The pairs in similar.csv."""
    given: list[str] = field(default_factory=list)
    """Whose work among the paths is the attempt that counts."""
    outdated: list[str] = field(default_factory=list)
    """Whose work among the paths is older than that."""
    checked: list[str] = field(default_factory=list)
    """Whose work was graded this time, being new or in need of review, or on changed tests."""
    kept: list[str] = field(default_factory=list)
    """Whose result from 0.1.0 stands."""

    def to_frame(self) -> "pandas.DataFrame":
        """The table in grades.csv, indexed by student."""
        import pandas

        header, *rows = grades_table(self.key, self.standings.values())
        return pandas.DataFrame(rows, columns=header).set_index("student")


def grade(
    homework: AnyPath | None,
    paths: AnyPath | Iterable[AnyPath] = (),
    out: AnyPath | None = None,
    *,
    gradebook: AnyPath | None = None,
    column: str | None = None,
    layout: str | None = None,
    student: str | None = None,
    update_tests: bool = False,
    jobs: int | None = None,
    seed: int | None = None,
    time_factor: float | None = None,
    confined: bool = True,
    provisional: bool = False,
    notice: str | None = None,
    progress: regrading.Progress = lambda results, count: results,
) -> Classroom:
    """Does what `classlab grade` does, and returns the class.

    `homework` may be None, for the tests that `out` keeps.
    `out` may be left out for one submission. It remembers `gradebook`, `column`, `layout`, `seed`,
    `time_factor` and `notice`, a line shown at the top of every page. `progress` is given the
    results as they arrive, and how many there will be, and must pass them on.
    """
    inputs = [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]
    if not inputs and not out:
        raise ClasslabError("Give the submissions' path, or --out with a folder graded before.")
    options = {"seed": seed, "time_factor": time_factor, "column": column, "notice": notice}
    with ExitStack() as stack:
        path = Path(out or stack.enter_context(TemporaryDirectory(prefix="classlab-")))
        folder = stack.enter_context(locked_folder(path, create=bool(inputs)))
        ledger = folder.ledger

        # One transaction, so that a slip anywhere stops the run with nothing recorded.
        with ledger.transaction():
            edition, notes = _choose_edition(folder, homework, seed, update_tests)
            for name, value in options.items():
                if value is not None:
                    ledger.set_setting(name, value)
            book = _gradebook(folder, edition.key, gradebook)
            received = receive_paths(folder, inputs, edition.key.homework, book, layout, student)
            members = _enrol_class(folder, book)
            attempts = members.attempts
            if len(attempts) > 1 and not out:
                raise ClasslabError(
                    f"There are {len(attempts)} submissions: give --out for the results."
                )
            results = read_results(ledger, attempts.values())
            kept = regrading.kept_results(ledger, attempts, results)
            has_new_work = any(a.has_files and s not in results for s, a in attempts.items())
            edition = regrading.edition_for_migrated(folder, edition, kept, has_new_work)
            editions.keep_edition(ledger, edition)
            key = edition.key.with_time_factor(folder.settings.time_factor)
            sheets = _take_in_sheets(folder, key, members)
            read_lateness(ledger, read_policy(path, key), members)  # may find a slip in the policy
            if gradebook:
                write_if_changed(folder.export, Path(gradebook).read_bytes())

        pending = {
            student: attempt
            for student, attempt in attempts.items()
            if edition.can_grade
            and student not in kept
            and regrading.needs_grading(attempt, results.get(student), key)
        }
        private = [*inputs, *(Path(each) for each in (gradebook, homework) if each)]
        for result in regrading.grade_attempts(
            folder, edition, key, pending, private, jobs, confined, progress
        ):
            results[result.student] = result
        notes += sheets.notes
        if pending:  # a marker may have saved a sheet meanwhile
            sheets = _take_in_sheets(folder, key, members)
        classroom = _publish(folder, sheets, key, members, results, provisional)
    return replace(
        classroom,
        settings=replace(classroom.settings, seed=None)
        if edition.is_release
        else classroom.settings,
        notes=list(dict.fromkeys(notes + classroom.notes)),
        given=received.given,
        outdated=received.outdated,
        checked=list(pending),
        kept=list(kept),
    )


def refresh(folder: OutFolder, provisional: bool = False) -> Classroom:
    """Takes in the sheets and rewrites the outputs, grading nothing. The folder must be locked."""
    key, members = stored_class(folder)
    enrol(folder.ledger, members.everyone)
    results = read_results(folder.ledger, members.attempts.values())
    return _publish(
        folder, _take_in_sheets(folder, key, members), key, members, results, provisional
    )


def stored_class(folder: OutFolder) -> tuple[Key, Members]:
    """The tests and the students, as the last run left them."""
    key = _kept_edition(folder).key
    return key, read_members(folder.ledger, _gradebook(folder, key, None))


def remove_student(out: AnyPath, name: str) -> str:
    """Erases their work, results, marks and decisions. Returns their name in grades.csv."""
    with locked_folder(Path(out)) as folder:
        ledger = folder.ledger
        with ledger.transaction():
            key, members = stored_class(folder)
            student = members.names.find(name, str(out))
            sheets = _take_in_sheets(folder, key, members)
            stem = enrol(ledger, members.everyone)[student].stem
            ledger.erase(student)
            ledger.set_setting(REMOVALS, (ledger.setting(REMOVALS) or 0) + 1)
            sheets.drop(student)
        delete_student_files(folder, stem)
        if student in members.attempts and members.attempts[student].entry.return_to:
            (folder.path / RETURN).unlink(missing_ok=True)
        ledger.files.keep_only(stored_files(ledger) | editions.edition_files(ledger))
        refresh(folder)
    return student


def _kept_edition(folder: OutFolder) -> editions.Edition:
    if not (edition := editions.kept_edition(folder.ledger)):
        raise ClasslabError(f"Run `classlab grade HW --out {folder.path}` first.")
    return edition


def _choose_edition(
    folder: OutFolder, given: AnyPath | None, seed: int | None, update: bool
) -> tuple[editions.Edition, list[str]]:
    """The tests to grade with, and a note if they may not be today's."""
    if given is None:
        return _kept_edition(folder), []
    homework, ledger, old_seed = str(given), folder.ledger, folder.settings.seed
    kept = None
    if update or editions.is_release(homework):
        ledger.set_setting(regrading.REGRADE_MIGRATED, True)
    else:
        kept = editions.kept_edition(ledger)
    edition = editions.choose_edition(homework, kept, old_seed if seed is None else seed)
    name = edition.key.homework
    if (held := ledger.setting("homework")) not in (None, name):
        raise ClasslabError(f"{folder.path} holds results for {held}. Choose another --out.")
    ledger.set_setting("homework", name)
    if edition is not kept and not edition.is_release:
        return edition, []
    remedy = f"To regrade with today's {name}, give its name and --update-tests."
    if edition.origin == editions.OWN_COURSE and name not in known_homeworks():
        remedy = f"To use your changes to {name}, run this from that course's folder."
    if seed not in (None, old_seed):
        raise ClasslabError(f"--seed cannot change the tests from {edition.origin}. {remedy}")
    note = f"The tests are those from {edition.origin}. {remedy}"
    return edition, [note] if edition.can_grade else []


def _gradebook(folder: OutFolder, key: Key, given: AnyPath | None) -> Gradebook | None:
    export, column = Path(given) if given else folder.export, folder.settings.column
    if export.resolve() == (folder.path / UPLOAD).resolve():
        raise ClasslabError(f"{export} is the file to upload. Give the platform's own export.")
    if given or export.exists():
        return Gradebook(export, key.homework, key.title, column)
    if column:
        raise ClasslabError("--column names a column of the gradebook: give --gradebook too.")
    return None


def _enrol_class(folder: OutFolder, book: Gradebook | None) -> Members:
    ledger = folder.ledger
    members = read_members(ledger, book)
    for earlier, student in members.roster.arrived.items():
        delete_student_files(folder, read_students(ledger)[earlier].stem)
        ledger.rename(earlier, student)
    enrol(ledger, members.everyone)
    return members


def _take_in_sheets(folder: OutFolder, key: Key, members: Members) -> StaffSheets:
    with folder.ledger.transaction():
        sheets = StaffSheets(folder.path, folder.ledger, key, members.names)
        sheets.take_in()
    return sheets


def _publish(
    folder: OutFolder,
    sheets: StaffSheets,
    key: Key,
    members: Members,
    results: Mapping[str, Result],
    provisional: bool,
) -> Classroom:
    ledger = folder.ledger
    with ledger.transaction():
        sheets.show(results.values())
    graded = read_class(folder.path, ledger, key, members, results)
    pairs = write_outputs(folder, graded, provisional)
    moved = _record_totals(ledger, graded)
    return Classroom(
        key, members, graded.policy, graded.standings, folder.settings, moved, sheets.notes, pairs
    )


def _record_totals(ledger: Ledger, graded: GradedClass) -> dict[str, tuple[Total, Total]]:
    """Returns those that moved."""
    before = {student: fact.value for (student, _), fact in ledger.latest(Kind.GRADE).items()}
    moved = {}
    with ledger.transaction():
        for student, own in graded.standings.items():
            total: Total = own.status if own.total is None else own.total
            if before.get(student) != total:
                ledger.add(Kind.GRADE, student, "", total)
                if student in before:
                    moved[student] = (before[student], total)
    return moved
