"""Grading a class: from the submissions to everything in the output folder."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from classcheck.key import Key
from classcheck.result import Outcome, Result
from classlab import __version__
from classlab.course.homework import find_homework
from classlab.course.keys import build_key
from classlab.errors import ClasslabError
from classlab.grading.entry import Entry
from classlab.grading.intake import digest
from classlab.grading.pool import grade_entries
from classlab.lms.downloads import find_entries
from classlab.lms.gradebook import Gradebook, Roster
from classlab.lms.roster import people_in
from classlab.marking.decisions import read_decisions, write_blank_forms
from classlab.marking.marks import add_new_answers
from classlab.marking.sheets import to_csv
from classlab.marking.standing import Standing, standing_of
from classlab.reports.folder import GRADES, GUIDE, REPORT, UPLOAD, Grade, OutFolder, Settings
from classlab.reports.grades import grades_table
from classlab.reports.pages import feedback_page, marking_guide, report_page

if TYPE_CHECKING:
    import pandas

AnyPath = str | PathLike[str]
Progress = Callable[[Iterator[Result], int], Iterable[Result]]


@dataclass(frozen=True, repr=False)
class Classroom:
    """A graded class. Every list and mapping is by the `student` column of grades.csv."""

    key: Key
    settings: Settings
    gradebook: Gradebook | None
    standings: dict[str, Standing]
    given: list[str]
    """Whose work was among the paths. Other submissions are kept from earlier runs."""
    checked: list[str]
    """Whose work was graded this time, being new, changed or in need of review."""
    removed: list[str]
    not_on_roster: list[str]
    moved: dict[str, tuple[Grade, Grade]]
    """Before this run, and after it."""

    @property
    def results(self) -> dict[str, Result]:
        """What the autograder found, before marks, weights, overrides and lateness."""
        return {student: standing.result for student, standing in self.standings.items()}

    def to_frame(self) -> "pandas.DataFrame":
        """The table in grades.csv, indexed by student."""
        import pandas

        header, *rows = grades_table(self.key, self.standings.values())
        return pandas.DataFrame(rows, columns=header).set_index("student")


def grade(
    homework: str,
    paths: AnyPath | Iterable[AnyPath],
    out: AnyPath | None = None,
    *,
    gradebook: AnyPath | None = None,
    column: str | None = None,
    jobs: int | None = None,
    seed: int | None = None,
    time_factor: float | None = None,
    confined: bool = True,
    provisional: bool = False,
    notice: str | None = None,
    progress: Progress = lambda results, count: results,
) -> Classroom:
    """Does what `classlab grade` does, and returns the class.

    `out` may be left out for one submission. It remembers `gradebook`, `column`, `seed`,
    `time_factor` and `notice`, a line shown at the top of every page. `progress` is given the
    results as they arrive, and how many there will be, and must pass them on.
    """
    source = find_homework(homework)
    inputs = [Path(paths)] if isinstance(paths, str | PathLike) else [Path(path) for path in paths]
    export = Path(gradebook) if gradebook else None
    with TemporaryDirectory(prefix="classlab-") as temporary:
        workspace = Path(temporary)
        folder = OutFolder(Path(out) if out else workspace / "graded", source.name)
        settings = folder.settings
        settings.update(seed=seed, time_factor=time_factor, column=column, notice=notice)
        key = build_key(source, settings.seed, settings.time_factor)
        book = _read_gradebook(export, folder, key)

        not_work = [folder.path, export] if export else [folder.path]
        given = find_entries(inputs, workspace, source.name, ignore=not_work)
        if not given:
            raise ClasslabError(f"No submissions were found in {', '.join(map(str, inputs))}.")
        if len(given) > 1 and not out:
            raise ClasslabError(f"There are {len(given)} submissions: give --out for the results.")
        results = folder.earlier_results()
        given = [e for e in given if not folder.is_superseded(e, results.get(e.student))]
        kept = _kept(results, given, key, folder)
        submitted = [*map(folder.recognise, given), *map(folder.entry, kept)]
        roster = book.match(submitted) if book else Roster({}, [], [])
        entries = _whole_class(submitted, book, roster)
        decisions = read_decisions(folder.path, key, entries)
        pending = [entry for entry in given if _has_changed(entry, results.get(entry.student), key)]

        with folder.claimed(entries, export):
            if pending:
                private = [*inputs, *not_work, workspace]
                arriving = grade_entries(
                    source, key, pending, jobs=jobs, confined=confined, private=private
                )
                with closing(arriving):
                    for result in progress(arriving, len(pending)):
                        results[result.student] = folder.save(result)
            for entry in roster.missing:
                absent = Result(entry.student, Outcome.MISSING, "No submission was found.")
                results[entry.student] = folder.save(absent)

            standings = {
                e.student: standing_of(e, results[e.student], key, decisions) for e in entries
            }
            add_new_answers(folder.path, key, decisions.students, [results[s] for s in standings])
            _write_reports(folder, key, standings, roster)
            if book:
                fractions = _fractions(standings, provisional)
                upload = book.filled(roster, fractions, decisions.policy.possible)
                folder.write(folder.path / UPLOAD, upload)
            moved, removed = folder.finish(standings)
    return Classroom(
        key,
        settings,
        book,
        standings,
        given=[entry.student for entry in given],
        checked=[entry.student for entry in pending],
        removed=removed,
        not_on_roster=roster.unknown,
        moved=moved,
    )


def _read_gradebook(export: Path | None, folder: OutFolder, key: Key) -> Gradebook | None:
    if export and export.resolve() == (folder.path / UPLOAD).resolve():
        raise ClasslabError(f"{export} is the file to upload. Give the platform's own export.")
    if export or folder.export.exists():
        column = folder.settings.column
        return Gradebook.read(export or folder.export, key.homework, key.title, column)
    if folder.settings.column:
        raise ClasslabError("--column names a column of the gradebook: give --gradebook too.")
    return None


def _kept(
    results: Mapping[str, Result], given: Sequence[Entry], key: Key, folder: OutFolder
) -> list[str]:
    """Earlier runs' students who stay as they are. A class never mixes two sets of tests."""
    kept = sorted(results.keys() - {entry.student for entry in given})
    graded = (student for student in kept if results[student].status == Outcome.GRADED)
    if outdated := [student for student in graded if results[student].key_digest != key.digest]:
        raise ClasslabError(
            f"The tests, seed or time limits have changed since {outdated[0]!r} was graded. Give "
            f"the work of all {len(outdated)} such students too, or delete their files in "
            f"{folder.path / 'results'} to remove them from the class."
        )
    return kept


def _whole_class(submitted: Sequence[Entry], book: Gradebook | None, roster: Roster) -> list[Entry]:
    people = people_in(book.export) if book else {}
    entries = list(roster.missing)
    for entry in submitted:
        # Canvas runs a name together in its downloads, and a plain folder has no names at all.
        if entry.student in roster.rows and ("canvas" in entry.ids or not entry.name):
            entry = replace(entry, name=people[roster.rows[entry.student]].get("name", entry.name))
        entries.append(entry)
    return sorted(entries, key=lambda entry: entry.student)


def _has_changed(entry: Entry, earlier: Result | None, key: Key) -> bool:
    if not earlier or earlier.status != Outcome.GRADED or entry.problem:
        return True
    graded_as = (earlier.kit_version, earlier.key_digest, earlier.submission_digest)
    return graded_as != (__version__, key.digest, digest(entry))


def _write_reports(
    folder: OutFolder, key: Key, standings: Mapping[str, Standing], roster: Roster
) -> None:
    notice, everyone = folder.settings.notice, list(standings.values())
    for student, standing in standings.items():
        folder.write(folder.feedback_file(student), feedback_page(key, standing, notice))
    stems = {student: record.stem for student, record in folder.records.items()}
    strangers = [standings[student] for student in roster.unknown]
    folder.write(folder.path / REPORT, report_page(key, everyone, stems, strangers, notice))
    folder.write(folder.path / GRADES, to_csv(grades_table(key, everyone)))
    if key.written:
        folder.write(folder.path / GUIDE, marking_guide(key))
    write_blank_forms(folder.path, key)


def _fractions(standings: Mapping[str, Standing], provisional: bool) -> dict[str, float]:
    return {
        student: standing.total / standing.possible
        for student, standing in standings.items()
        if standing.total is not None and (provisional or not standing.awaiting)
    }
