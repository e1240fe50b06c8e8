"""A made-up class for hw2_confusion, as Canvas would hand it over. Everyone in it is invented."""

import io
import itertools
import json
import random
import re
import textwrap
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from classcheck.judge.arguments import pack, source, unpack
from classcheck.judge.questions import plain_id
from classcheck.judge.variables import variant_number
from classcheck.key import STUDENT_ID
from classlab.authoring import Choice
from classlab.course.handout import notebook
from classlab.course.homework import find_homework
from classlab.course.lesson import Lesson
from classlab.course.stubs import without_markers
from classlab.errors import ClasslabError
from classlab.files import write_atomically
from classlab.marking.lateness import EXTENSIONS
from classlab.marking.mark_sheets import COLUMNS, MARKS
from classlab.marking.marks import version_of
from classlab.marking.policy import POLICY
from classlab.names import comparable, student_id
from classlab.sheets import to_csv

HOMEWORK = "hw2_confusion"
NOTICE = "A made-up class: every name and answer is invented, and was graded for real."
COLUMN = "Homework 2"
DOWNLOAD, EXPORT = "made-up-class/submissions.zip", "made-up-class/canvas-export.csv"

NAMES = """\
Abara, Chidi; Alvarez, Lucía; Bergström, Elin; Brennan, Niall; Castellanos, Rafa; Chaudhry, Zara
Dang, Linh; Delacroix, Maëlle; Eze, Nkem; Farouk, Samir; Fitzgerald, Orla; Gallo, Matteo
Haddad, Rima; Hoang, Minh; Ibsen, Tove; Iyer, Kavya; Jansen, Pieter; Kamara, Isatu
Kowalczyk, Ania; Lindqvist, Tomas; Mbeki, Thandi; Moreau, Luc; Nakamura, Ren; Novak, Petra
O'Dwyer, Cian; Okafor, Mira; Park, Jiwoo; Petrov, Ilya; Quispe, Nayra; Rahman, Tariq; Ruiz, Pia
Sato, Hana; Schäfer, Jonas; Tan, Wei; Thompson, Jade; Uddin, Nabil; Varga, Eszter
Whitfield, Sam; Yilmaz, Defne; Zhou, Yan"""
# The students with something odd about their work, by their place in NAMES.
CUT_SHORT, LATE, EXTENDED, MISSING, HANGS, SYNTAX_ERROR, GIVES_UP = 8, 19, 30, 21, 11, 3, 27
MARKED_SO_FAR = 34

# For each exercise: how often a typical student writes each wrong body.
SLIPS = {
    "accuracy": [(0.05, "return 100 * np.mean(y_true == y_pred)")],
    "error_rate": [(0.1, "return np.mean(np.abs(y_true - y_pred))")],
    "confusion_counts": [
        (
            0.2,
            "true, said = y_true == positive, y_pred == positive\n"
            'return {"tp": sum(true & said), "fp": sum(true & ~said),\n'
            '        "fn": sum(~true & said), "tn": sum(~true & ~said)}',
        )
    ],
    "sensitivity": [(0.12, "return tp / (tp + fn)"), (0.04, "print(tp / (tp + fn))")],
    "specificity": [(0.3, "if tn + fn == 0:\n    return math.nan\nreturn tn / (tn + fn)")],
    "ppv": [(0.15, "return tp / (tp + fp) if tp + fp else 0")],
    "npv": [(0.12, "return (tn - fn) / (tn + fn) if tn + fn else math.nan")],
    "balanced_accuracy": [
        (0.15, "return (tp / (tp + fn) + tn / (tn + fp)) / 2"),
        (0.12, "return (sensitivity(tp, fp, fn, tn) * specificity(tp, fp, fn, tn)) / 2"),
    ],
    "f1": [
        (0.15, "return (ppv(tp, fp, fn, tn) + sensitivity(tp, fp, fn, tn)) / 2"),
        (0.12, "return 2 * tp / (2 * tp + fp + fn + tn)"),
    ],
    "f_beta": [
        (
            0.4,
            "top = (1 + beta) * tp\nbottom = top + beta * fn + fp\n"
            "return top / bottom if bottom else math.nan",
        )
    ],
    "counts_from_sklearn": [
        (
            0.3,
            "tp = matrix[position, position]\n"
            'return {"tp": tp, "fp": matrix[:, position].sum() - tp,\n'
            '        "fn": matrix[position].sum() - tp, "tn": matrix.trace() - tp}',
        )
    ],
    "sensitivity_by_group": [(0.25, "raise NotImplementedError")],
}
WITHOUT_UNKNOWN_AGES = (
    'titanic_table[titanic_table["Sex"] == "female"].groupby("PClass")["Survived"].mean()'
)
ENDLESS = "right, i = 0, 0\nwhile i < len(y_true):\n    right += y_true[i] == y_pred[i]"
NO_COLON = "if tn + fn == 0\n    return math.nan\nreturn tn / (tn + fn)"
# Best first: an answer, its mark and the marker's comment.
ESSAYS = {
    "note_to_manager": [
        (
            "Saying No to everyone is 96.7% accurate. Use 0.2: it costs 1,615, not 2,543. "
            "That holds unless a miss costs under 1.9 false alarms.",
            2,
            "",
        ),
        ("Use 0.2: it costs 1,615, not 2,543.", 1, "Right. Why is 97% a poor reason to sign?"),
        ("Keep 0.5, because it is more accurate.", 0, "What does a missed defaulter cost?"),
    ],
    "hidden_by_the_average": [
        ("The Titanic's: 0.95 for women, 0.17 for men. Most surviving men are missed.", 2, ""),
        ("The Titanic's, because the groups differ more.", 1, "Quote your results."),
        ("The bank's, because it is lower.", 0, "Compare the groups within each data set."),
    ],
}


class Handout:
    """Fills in a homework's real notebook, quickly enough to make thousands."""

    def __init__(self, homework: str) -> None:
        source = find_homework(homework)
        self.lesson = Lesson(source)
        self._notebook = json.loads(notebook(self.lesson.cells(solved=True)))
        self._unused_ids = (f"made-up-{number}" for number in itertools.count(1))

    def function(self, name: str, body: str) -> str:
        """An exercise's definition and docstring, with this body."""
        heading = re.split(r"(?i) *# *BEGIN SOLUTION", self.lesson.definitions[name].text)[0]
        return heading + textwrap.indent(body, "    ")

    def filled_in(self, answers: Mapping[str, str], student: str = "") -> str:
        """The solved notebook, with these statements in place of their tasks' solutions.

        It has this student id, or else a new one, and the right answers for that id's numbers.
        """
        student = student or next(self._unused_ids)
        answers = {**personal_answers(self.lesson, student), **answers}
        cells = []
        for cell in self._notebook["cells"]:
            text = "".join(cell["source"])
            if cell["cell_type"] == "code":
                text = id_line(student) if text.startswith(f"{STUDENT_ID} = ") else text
                for name in self.lesson.personal:  # a solved cell ends with the sample id's call
                    text = text.partition(f"\n{name} = {name}(")[0]
                for name, statement in answers.items():
                    text = text.replace(self.lesson.definitions[name].text, statement)
            cells.append(cell | {"source": without_markers(text).splitlines(keepends=True)})
        return json.dumps(self._notebook | {"cells": cells}, indent=1)


def id_line(student: str) -> str:
    return f'{STUDENT_ID} = "{student}"'


def numbers_for(lesson: Lesson, name: str, student: str) -> list[Any]:
    """The personal numbers that an exercise shows to the student with this id."""
    variants = lesson.personal[name]
    return list(unpack(variants[variant_number(name, plain_id(student), len(variants))]))


def personal_answers(lesson: Lesson, student: str) -> dict[str, str]:
    """For each exercise with personal numbers, a statement that gives this student's answer."""
    answers = {}
    for name in lesson.personal:
        right = lesson.solutions[name](*numbers_for(lesson, name, student))
        answers[name] = f"{name} = {source(pack(right))}"
    return answers


def make_class(folder: Path) -> None:
    """Writes the download, the gradebook and some marks. Files already there are left alone."""
    if folder.exists() and any(folder.iterdir()) and not (folder / DOWNLOAD).parent.exists():
        raise ClasslabError(f"{folder} holds other files. Give --out a new folder for the demo.")
    (folder / DOWNLOAD).parent.mkdir(parents=True, exist_ok=True)
    for name, content in _files(Handout(HOMEWORK)).items():
        if not (folder / name).exists():
            write_atomically(folder / name, content)


def _files(handout: Handout) -> dict[str, str | bytes]:
    gradebook = [
        ["Student", "ID", "SIS User ID", "Section", "Homework 1 (5520)", f"{COLUMN} (5521)"],
        ["    Points Possible", "", "", "", "20.00", "20.00"],
    ]
    marks: list[list[object]] = [list(COLUMNS)]
    students, download = [], io.BytesIO()
    with zipfile.ZipFile(download, "w", zipfile.ZIP_DEFLATED) as archive:
        for number, name in enumerate(re.split("; |\n", NAMES)):
            rng, canvas_id = random.Random(name), str(4101 + number)
            students.append(student_id(name, canvas_id))
            college_id = f"{41 + number:04}"
            first_homework = f"{rng.randint(12, 20)}.00"
            gradebook.append([name, canvas_id, college_id, "A", first_homework, ""])
            if number == MISSING:
                continue
            shakiness = rng.choice([0, 0.4, 0.7, 1, 1.3, 2.2])
            answers = _answers(handout, number, shakiness, rng)
            answers |= _wrong_values(handout, college_id, shakiness, rng)
            for question, essays in ESSAYS.items():
                essay, mark, comment = rng.choices(essays, [1.5, shakiness, shakiness / 2])[0]
                answers[question] = f'{question} = """\n{essay}\n"""'
                if number < MARKED_SO_FAR and number != CUT_SHORT:
                    marks.append(
                        [students[-1], question, essay, mark, 2, comment, version_of(essay)]
                    )
            text = handout.filled_in(answers, college_id)
            owner = comparable(name) + ("_LATE" if number in (LATE, EXTENDED) else "")
            upload = f"{owner}_{canvas_id}_{880200 + number}_{HOMEWORK}.ipynb"
            archive.writestr(upload, text[:8000] if number == CUT_SHORT else text)
    return {
        DOWNLOAD: download.getvalue(),
        EXPORT: to_csv(gradebook),
        MARKS: to_csv(marks).encode("utf-8-sig"),
        POLICY: "[late]\npercent_per_day = 10\n\n[points]\n# f_beta = 0\n",
        EXTENSIONS.name: to_csv([EXTENSIONS.columns, [students[EXTENDED], 2, 3, "Illness"]]),
    }


def _answers(handout: Handout, number: int, shakiness: float, rng: random.Random) -> dict[str, str]:
    bodies = {
        name: body
        for name, slips in SLIPS.items()
        for chance, body in slips
        if rng.random() < chance * shakiness
    }
    bodies |= {
        HANGS: {"accuracy": ENDLESS},
        SYNTAX_ERROR: {"npv": NO_COLON},
        GIVES_UP: dict.fromkeys(list(SLIPS)[3:], "raise NotImplementedError"),
    }.get(number, {})
    answers = {name: handout.function(name, body) for name, body in bodies.items()}
    for name, task in handout.lesson.tasks.items():
        if isinstance(task, Choice) and rng.random() < 0.3 * shakiness:
            answers[name] = f'{name} = "{rng.choice(list(task.explanations))}"'
    return answers


def _wrong_values(
    handout: Handout, student: str, shakiness: float, rng: random.Random
) -> dict[str, str]:
    _, sensitivity, _ = numbers_for(handout.lesson, "chance_of_fraud", student)
    slips = {"chance_of_fraud": sensitivity, "precision_by_ticket": WITHOUT_UNKNOWN_AGES}
    made = (name for name in slips if rng.random() < 0.2 * shakiness)
    return {name: f"{name} = {slips[name]}" for name in made}
