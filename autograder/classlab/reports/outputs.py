"""Writes every file that is drawn from the ledger."""

from functools import partial

from classcheck import __version__
from classlab.copying.pairs import Pair
from classlab.ledger.attempts import read_students
from classlab.ledger.facts import Kind
from classlab.marking.graded_class import GradedClass
from classlab.marking.rubrics import read_rubric
from classlab.marking.totals import StudentGrade, fractions
from classlab.outfolder import (
    GRADES,
    GUIDE,
    REPORT,
    RETURN,
    SIMILAR,
    SIMILAR_PAGE,
    UPLOAD,
    Draw,
    OutFolder,
)
from classlab.reports.attention import concerns
from classlab.reports.grades import grades_table
from classlab.reports.pages import feedback_page, marking_guide, report_page, similar_page
from classlab.reports.returns import return_name, return_zip
from classlab.reports.similar import MEMO, similar_table, updated_pairs
from classlab.sheets import to_csv


def student_files(stem: str) -> tuple[str, str]:
    return f"results/{stem}.json", f"feedback/{stem}.html"


def delete_student_files(folder: OutFolder, stem: str) -> None:
    for name in student_files(stem):
        (folder.path / name).unlink(missing_ok=True)


def write_outputs(folder: OutFolder, graded: GradedClass, provisional: bool) -> list[Pair]:
    """Returns the pairs in similar.csv."""
    key, grades, notice = graded.key, list(graded.standings.values()), folder.settings.notice
    stems = {student: known.stem for student, known in read_students(folder.ledger).items()}
    pairs = updated_pairs(folder.ledger, graded)
    with folder.drawing() as draw:
        _write_students_files(folder, draw, graded, stems, notice)
        if pairs:
            inputs = (notice, key.title, [g.name for g in grades], folder.ledger.memo(MEMO))
            draw(SIMILAR_PAGE, repr(inputs), partial(similar_page, graded, pairs, notice))
        else:
            (folder.path / SIMILAR_PAGE).unlink(missing_ok=True)
    folder.write(SIMILAR, similar_table(pairs))
    folder.write(REPORT, report_page(key, grades, stems, concerns(graded), notice, pairs))
    folder.write(GRADES, to_csv(grades_table(key, grades)))
    if key.written:
        rubrics = {question.name: read_rubric(folder.ledger, question) for question in key.written}
        folder.write(GUIDE, marking_guide(key, rubrics))
    if book := graded.members.gradebook:
        marks = fractions(grades, provisional)
        folder.write(UPLOAD, book.filled(graded.members.roster, marks, graded.policy.possible))

    def page(grade: StudentGrade) -> bytes:
        _, feedback = student_files(stems[grade.student])
        return (folder.path / feedback).read_bytes()

    if any(map(return_name, grades)):
        folder.write(RETURN, return_zip(grades, f"{key.title}\n{notice}".strip(), page))
    return pairs


def _write_students_files(
    folder: OutFolder, draw: Draw, graded: GradedClass, stems: dict[str, str], notice: str
) -> None:
    """Only those that are out of date are made again, which is what keeps a rerun quick."""
    key = graded.key
    common = repr((__version__, notice, key.title, [task.prompt for task in key.tasks]))
    result_ids = folder.ledger.last_ids(Kind.RESULT)
    for name in ("results", "feedback"):
        (folder.path / name).mkdir(exist_ok=True)
    for student, grade in graded.standings.items():
        record, page = student_files(stems[student])
        attempt = graded.members.attempts.get(student)
        result = repr((result_ids.get(student), attempt and attempt.number, grade.result.reason))
        decided = (grade.name, grade.scores, grade.overrides, grade.lateness, grade.total)
        inputs = f"{common}{result}{decided}{grade.clash}"
        draw(record, result, grade.result.to_json)
        draw(page, inputs, partial(feedback_page, key, grade, notice))
    for student in stems.keys() - graded.standings.keys():  # who left the roster, with no work
        delete_student_files(folder, stems[student])
