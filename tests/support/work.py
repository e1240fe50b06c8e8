"""Makes submissions out of the bundled homeworks, and grades them."""

import io
import json
import zipfile

from classcheck.load.readings import needed_for
from classlab.course.homework import find_homework
from classlab.course.lesson import SAMPLE_ID
from classlab.demo import id_line, personal_answers
from classlab.grading.entry import Entry
from classlab.grading.pool import grade_entries
from support.course import key, lesson

HW = "hw2_confusion"
IMPORTS = ("import math", "import numpy as np")


def answers(homework=HW, student=SAMPLE_ID, **changed):
    """A cell for each solution, with some replaced. None leaves one out.

    The lesson's statements that the rest need come too, and so does the id for personal numbers.
    """
    read = lesson(homework)
    texts = {name: home.text for name, home in read.definitions.items()}
    texts |= personal_answers(read, student) | changed
    kept = [name for name in read.definitions if texts[name] and name not in read.personal]
    needed, names = needed_for(kept, read.statements), {s: n for n, s in read.definitions.items()}
    cells = [
        texts.pop(names[statement]) if statement in names else statement.text
        for statement in read.statements
        if statement in names or (statement in needed and statement.text not in IMPORTS)
    ]
    opening = ["\n".join(IMPORTS), *([id_line(student)] if read.personal else [])]
    return [text for text in [*opening, *cells, *texts.values()] if text]


def script(cells):
    return "\n\n\n".join(cells) + "\n"


def notebook(cells, **fields):
    code = [
        {"cell_type": "code", "metadata": {}, "source": text, "outputs": [], "execution_count": 1}
        for text in cells
    ]
    book = {"cells": code, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    return json.dumps(book | fields, ensure_ascii=False)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def grade(folder, students, homework=HW, with_key=None, **options):
    """Grade {student: {file name: content}}, and give {student: result}."""
    entries = [
        Entry(name, {path.name: path for path in write(folder / name, files).glob("*")})
        for name, files in students.items()
    ]
    results = grade_entries(find_homework(homework), with_key or key(homework), entries, **options)
    return {result.student: result for result in results}


def not_passed(result):
    return {name: v.status for name, v in result.exercises.items() if v.status != "passed"}
