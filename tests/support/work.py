"""Makes submissions out of the bundled homeworks, and grades them."""

import io
import json
import zipfile

from classlab.course.homework import find_homework
from classlab.grading.entry import Entry
from classlab.grading.pool import grade_entries
from support.course import key, lesson

HW = "hw2_confusion"


def answers(homework=HW, **changed):
    """A cell for each solution, with some replaced. None leaves one out."""
    right = {name: home.text for name, home in lesson(homework).homes.items()}
    return [
        "import math\nimport numpy as np",
        *(text for text in (right | changed).values() if text),
    ]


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
