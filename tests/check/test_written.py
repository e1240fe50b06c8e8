"""A written answer reaches the marker however it was typed."""

import json

from classlab.course.handout import notebook
from classlab.course.lesson import script
from support.course import lesson
from support.work import HW, grade

QUESTION = "note_to_manager"
BLANK = f'{QUESTION} = r"""\n\n"""'


def test_written_answers(tmp_path):
    typed = {"latex": r"$\beta \underline{x}$", "quote": 'It says "No"', "unclosed": "Use 0.2."}
    endings = {"latex": '\n"""', "quote": '"""', "unclosed": ""}
    stub = script(lesson(HW).cells())
    students = {
        name: {"a.py": stub.replace(BLANK, BLANK[:-4] + text + endings[name])}
        for name, text in typed.items()
    }
    for name, offset in (("below", 1), ("below the check", 2), ("above", 0)):
        book = json.loads(notebook(lesson(HW).cells()))
        at = next(n for n, cell in enumerate(book["cells"]) if BLANK in "".join(cell["source"]))
        typed[name] = f"I typed this {name}."
        book["cells"].insert(at + offset, {"cell_type": "markdown", "source": typed[name]})
        students[name] = {"a.ipynb": json.dumps(book)}
    for name, result in grade(tmp_path, students).items():
        assert typed[name] in result.written.pop(QUESTION), name
        assert not any(result.written.values()), name
        assert {verdict.status for verdict in result.exercises.values()} == {"not_started"}, name
