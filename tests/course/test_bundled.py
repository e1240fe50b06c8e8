"""What must hold of every bundled homework."""

import json
import marshal
import os
import re
import sys
from dataclasses import replace

import pytest

from classcheck.judge.verdicts import judge_exercise
from classcheck.key import KEY_FILE, ChoiceKey, Key
from classcheck.load.cells import Cell
from classcheck.load.recovery import statements
from classcheck.run.live import run_live
from classlab.course.handout import handout, notebook
from classlab.course.homework import find_homework
from classlab.course.keys import key_for, public_part
from classlab.course.lesson import script
from classlab.course.release import executed
from support import work
from support.course import HOMEWORKS, ROOT, key, lesson
from support.machines import run

STYLES = ("loops", "vectorised", "unusual")
each_homework = pytest.mark.parametrize(
    "name", [pytest.param(name, marks=pytest.mark.xdist_group(name)) for name in HOMEWORKS]
)


def style(name, which):
    return (ROOT / "tests" / "answers" / name / f"{which}.py").read_text(encoding="utf-8")


def functions_of(text):
    """The last function bound to each name, as the grader takes it."""
    names = {"__name__": "__main__"}
    for statement in statements(Cell("answers", text)):
        functions = {name: bound for name, bound in names.items() if callable(bound)}
        if not statement.text.startswith("if __name__"):
            exec(marshal.loads(statement.code), names)
        names |= {name: bound for name, bound in functions.items() if not callable(names[name])}
    return names


@each_homework
def test_solutions_and_other_styles_get_full_marks_and_stubs_none(name, tmp_path):
    students = {}
    for who, cells in (("solved", lesson(name).cells(True)), ("stub", lesson(name).cells())):
        students |= {f"{who} script": {"a.py": script(cells)}}
        students |= {f"{who} notebook": {"a.ipynb": notebook(cells)}}
    for which in STYLES:
        students |= {f"{which} script": {"a.py": style(name, which)}}
        students |= {f"{which} notebook": {"a.ipynb": work.notebook([style(name, which)])}}
    # A style answers every function, class and plot, and may leave the rest.
    optional = {t.name for t in key(name).tasks if t.prompt or getattr(t, "tests", "")}
    for who, result in work.grade(tmp_path, students, name).items():
        assert result.status == "graded", (who, result.reason)
        if who.startswith("stub"):
            assert {(v.status, v.score) for v in result.exercises.values()} == {("not_started", 0)}
            assert not any(result.written.values())
        else:
            left = work.not_passed(result)
            assert left.keys() <= (set() if who.startswith("solved") else optional), who
            assert set(left.values()) <= {"not_started"}, (who, left)
        if who.startswith(("stub", "solved")):
            assert result.skipped == []


@each_homework
def test_other_styles_pass_on_many_seeds(name, seeds):
    modules = {which: functions_of(style(name, which)) for which in STYLES}
    for seed in range(seeds):
        for exercise in key_for(lesson(name), seed).exercises:
            # The spare cases too, since one may be shown as a case that an answer gets wrong.
            groups = [*exercise.groups, *filter(None, [exercise.spare])]
            whole = replace(exercise, groups=groups, mistakes=[])
            for which, names in modules.items() if not exercise.prompt + exercise.tests else ():
                verdict = judge_exercise(whole, list(run_live(whole, names[exercise.name], 60)))
                assert verdict.status == "passed", (seed, which, verdict.message)


@each_homework
def test_a_handout_holds_no_solution_and_nothing_hidden(name):
    files = handout(find_homework(name))
    public = Key.from_json(files[KEY_FILE].decode())
    texts = [
        content.decode(errors="replace")
        for path, content in files.items()
        if not path.startswith("data/")
    ]
    book = json.loads(files[f"{name}.ipynb"])
    everything = "\n".join([*texts, *public.lesson, *("".join(c["source"]) for c in book["cells"])])
    blocks = re.findall(r"# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION", lesson(name).text, re.DOTALL)
    assert len(blocks) >= sum(not e.prompt for e in public.exercises) + len(public.written)
    assert [block for block in blocks if block.strip() in everything] == []
    assert "SOLUTION" not in everything

    for task in key(name).tasks:
        if isinstance(task, ChoiceKey):
            assert public.by_name[task.name].answer == ""
            assert not any(text in everything for text in task.explanations.values())
    for exercise in key(name).exercises:
        variants = public.by_name[exercise.name].variants
        assert not variants or variants.expected == []
        shown = [
            inputs for group in public.by_name[exercise.name].groups for inputs in group.inputs
        ]
        hidden = [i for group in exercise.groups if not group.public for i in group.inputs]
        assert not {*map(repr, hidden)} & {*map(repr, shown)}
    # Nothing in it can tell of the hidden cases if it is the same whatever they are.
    assert public.to_json() == public_part(key(name, seed=1)).to_json()
    assert public.to_json() == public_part(key_for(lesson(name), for_handout=True)).to_json()


@each_homework
@pytest.mark.parametrize("solved", [False, True])
def test_the_notebook_runs_in_a_real_kernel(name, solved):
    book = json.loads(executed(find_homework(name), solved))
    outputs = [output for cell in book["cells"] for output in cell.get("outputs", [])]
    printed = "".join("".join(output.get("text", "")) for output in outputs)
    tasks = len(key(name).tasks)
    assert f"{tasks if solved else 0} of {tasks} done." in printed
    assert "stopped early" not in printed
    assert [output["text"] for output in outputs if output.get("name") == "stderr"] == []
    if solved:
        pictures = sum("image/png" in output.get("data", {}) for output in outputs)
        assert pictures >= lesson(name).text.count("with picture(") > 0


@each_homework
def test_every_exercise_has_hints_and_known_mistakes(name):
    for exercise in key(name).exercises:
        assert 2 <= len(exercise.hints) <= 3, exercise.name
        assert exercise.mistakes or exercise.tests, exercise.name
    assert 1 <= len(key(name).written) <= 2


def test_a_key_is_the_same_in_every_process():
    """Byte for byte. Otherwise every regrade would start from nothing."""
    code = "from support.course import *; import zlib; "
    code += "print(*(zlib.crc32(key(name).to_json().encode()) for name in HOMEWORKS))"
    runs = [
        run(
            [sys.executable, "-c", code], cwd=ROOT / "tests", env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    ]
    assert runs[0].stdout.split() == runs[1].stdout.split() != []
