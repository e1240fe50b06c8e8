"""Grading a class: from the submissions to everything in the output folder."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from classcheck.key import Key
from classcheck.result import Outcome, Result
from classlab.course.homework import find_homework
from classlab.course.keys import build_key
from classlab.errors import ClasslabError
from classlab.grading.pool import grade_entries
from classlab.lms.downloads import find_entries
from classlab.lms.gradebook import Gradebook
from classlab.lms.roster import Roster, join
from classlab.marking.decisions import read_decisions, write_forms
from classlab.marking.standing import Standing, fractions, standing_of
from classlab.outfolder import UPLOAD, Grade, OutFolder, Settings
from classlab.reports.grades import grades_table
from classlab.reports.pages import write_reports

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
        # Read and check everything, so that a slip stops the run before it changes a file.
        workspace = Path(temporary)
        folder = OutFolder(Path(out) if out else workspace / "graded", source.name)
        settings = folder.settings
        settings.update(seed=seed, time_factor=time_factor, column=column, notice=notice)
        if [path.resolve() for path in inputs] == [folder.path.resolve()]:
            raise ClasslabError(f"{folder.path} holds the submissions. Give --out another folder.")
        not_work = [folder.path, export] if export else [folder.path]
        found = find_entries(inputs, workspace, source.name, ignore=not_work)
        if len(found) > 1 and not out:
            raise ClasslabError(f"There are {len(found)} submissions: give --out for the results.")
        key = build_key(source, settings.seed, settings.time_factor)
        book = _read_gradebook(export, folder, key)

        given = [entry for entry in map(folder.recognise, found) if not folder.is_superseded(entry)]
        submitted = given + folder.kept(given, key)
        roster = join(book.export, submitted) if book else Roster(submitted)
        everyone = sorted(roster.submitted + roster.missing, key=lambda entry: entry.student)
        decisions = read_decisions(folder.path, key, everyone, roster.aliases)
        pending = [entry for entry in given if folder.needs_grading(entry, key)]

        with folder.claimed(everyone, export):
            # Grade. Each result is saved as it arrives, so that a stopped run can resume.
            private = [*inputs, *not_work, workspace]
            results = grade_entries(
                source, key, pending, jobs=jobs, confined=confined, private=private
            )
            with closing(results):
                for result in progress(results, len(pending)) if pending else ():
                    folder.save(result)
            for entry in roster.missing:
                folder.save(Result(entry.student, Outcome.MISSING, "No submission was found."))

            # Apply what staff have decided, and write it all up.
            standings = [
                standing_of(e, folder.results[e.student], key, decisions) for e in everyone
            ]
            write_forms(folder.path, key, decisions, [each.result for each in standings])
            write_reports(folder, key, standings, roster.unknown)
            if book:
                marks = fractions(standings, provisional)
                folder.write(UPLOAD, book.filled(roster, marks, decisions.policy.possible))
            moved, removed = folder.finish(standings)
    return Classroom(
        key,
        settings,
        book,
        {standing.student: standing for standing in standings},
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
        return Gradebook(export or folder.export, key.homework, key.title, folder.settings.column)
    if folder.settings.column:
        raise ClasslabError("--column names a column of the gradebook: give --gradebook too.")
    return None
