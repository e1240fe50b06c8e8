"""Made-up classes for the benchmark. Each notebook differs, and one answer in seven is wrong."""

import ast
import json
import random
from functools import cache

from classcheck.load.readings import needed_for
from classlab.course.mutants import mutants
from classlab.demo import Handout

WRONG = 0.15
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
handout_of = cache(Handout)


@cache
def versions(homework):
    """For each function: the solution, then its mutants."""
    lesson = handout_of(homework).lesson
    texts = {
        name: home.text
        for name, home in lesson.definitions.items()
        if home.text.startswith("def ") and not lesson.is_variable(name)
    }
    return {
        name: [ast.unparse(tree) for tree in [ast.parse(text), *dict(mutants(text)).values()]]
        for name, text in texts.items()
    }


def answers(homework, student, hangs=False):
    rng = random.Random(student)
    chosen = {
        name: f"{rng.choice(texts) if rng.random() < WRONG else texts[0]}\n    'by {student}'"
        for name, texts in versions(homework).items()
    }
    if hangs:
        name = rng.choice(list(chosen))
        chosen[name] = f"def {name}(*arguments):\n    while True:\n        pass"
    return chosen


def cell(source, **nbgrader):
    metadata = {"nbgrader": {"schema_version": 3, "task": False} | nbgrader} if nbgrader else {}
    fields = {"execution_count": None, "outputs": [], "metadata": metadata}
    return {"cell_type": "code", "source": source} | fields


def bare(homework, chosen, tests=None):
    """Imports and the functions alone, with the cell marks that nbgrader needs."""
    lesson = handout_of(homework).lesson
    given = [s.text for s in needed_for(chosen, lesson.statements) if not s.binds & chosen.keys()]
    cells = [cell("\n".join(given))]
    for name, text in chosen.items():
        cells += [cell(text, grade_id=name, solution=True, grade=False, locked=False)]
    for name in chosen:
        test = f"### BEGIN HIDDEN TESTS\n{tests[name]}\n### END HIDDEN TESTS" if tests else ""
        marks = {"solution": False, "grade": True, "locked": True, "points": 1}
        cells += [cell(test, grade_id=f"test_{name}", **marks)]
    return json.dumps({"cells": cells, "metadata": KERNEL, "nbformat": 4, "nbformat_minor": 4})


def filled_in(homework, chosen):
    """The real handout, with its lesson cells and pictures, and an id that no other has."""
    return handout_of(homework).filled_in(chosen)


def write_class(folder, homework, size, form=filled_in, hanging=0):
    folder.mkdir(parents=True)
    for student in range(size):
        hangs = bool(hanging) and student % round(1 / hanging) == 0
        text = form(homework, answers(homework, student, hangs))
        (folder / f"s{student:04}.ipynb").write_text(text, encoding="utf-8")
    return folder
