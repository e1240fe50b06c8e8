"""Seeded property tests: whatever arrives, there is a result, and never a fault of our own."""

import json
import pickle
import random

import pytest

from classcheck.examine import examine
from classcheck.judge.values import TAG
from classcheck.load.cells import Cell, Unreadable
from classcheck.load.program import Program
from classcheck.run.link import Stop, Stopped
from classlab.course.cache import build_key
from classlab.course.homework import find_homework
from classlab.errors import ClasslabError
from classlab.files import MB
from classlab.grading.archives import Allowance, unpack
from support.course import key
from support.work import HW, answers, grade, notebook, script, zipped

ODD_VALUES = [
    None,
    True,
    -1,
    10**400,
    1e308,
    float("nan"),
    "",
    "\ud800\x1b",
    [],
    [[1], 2],
    {"a": {}},
]
ODD_VALUES += [{TAG: "Raised"}, {TAG: "Key"}, {TAG: []}, {TAG: "Opaque", "description": "x"}]


def mangled_bytes(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(data))
        data[at : at + rng.choice([0, 1, 1, 40, 10**6])] = rng.choice(
            [rng.randbytes(1), b'"', b"(", b"\n", b"\\", b"\t", b"%", b'"""', b"\x0c"]
        )
    return bytes(data)


def mangled_value(value, rng):
    if not isinstance(value, list | dict) or not value or rng.random() < 0.15:
        return rng.choice(ODD_VALUES)
    place = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    changed = value.copy()
    changed[place] = mangled_value(value[place], rng)
    return changed


def test_mangled_files(tmp_path):
    rng = random.Random(1)
    book, code = notebook(answers()), script(answers())
    students = {}
    for n in range(60):
        students |= {
            f"script{n}": {"a.py": mangled_bytes(code.encode(), rng)},
            f"notebook{n}": {"a.ipynb": mangled_bytes(book.encode(), rng)},
            f"structure{n}": {"a.ipynb": json.dumps(mangled_value(json.loads(book), rng))},
            f"zip{n}": {"a.zip": mangled_bytes(zipped({"x/a.py": code, "b.ipynb": book}), rng)},
        }
    results = grade(tmp_path, students, with_key=build_key(find_homework(HW)).with_time_factor(0.2))
    assert results.keys() == students.keys()
    assert {result.status for result in results.values()} == {"graded", "needs_review"}
    for result in results.values():
        assert "grader failed" not in result.reason, result.student
        assert bool(result.exercises) != bool(result.reason)


class LyingChild:
    """Answers every request in the right form, then mangles some of what it says."""

    def __init__(self, rng):
        self.rng, self.lines = rng, []

    def send(self, request):
        method, subjects = pickle.loads(request)
        if method == "begin":
            events = [["ready", None]]
        elif method == "run":
            odd = ODD_VALUES[:3] + ODD_VALUES[4:11]
            events = [["ran", [None, [self.rng.choice(odd) for _ in s[1]]]] for s in subjects]
        else:
            events = [["called", self.reply(len(pickle.loads(s[-2])))] for s in subjects]
        for event in events:
            chance = self.rng.random()
            line = json.dumps(mangled_value(event, self.rng) if chance < 0.03 else event).encode()
            self.lines.append(mangled_bytes(line, self.rng) if chance > 0.99 else line)

    def reply(self, cases):
        odd = self.rng.choice([*ODD_VALUES[:3], *ODD_VALUES[4:11]])
        fields = {
            "changed": -1,
            "borrowed": None,
            "printed": "\x1b[2J",
            "stopped": "",
            "image": "<b>",
        }
        return {TAG: "Reply", "outputs": [odd] * cases} | fields

    def receive(self, seconds):
        if not self.lines:
            raise Stopped(Stop.CRASH)
        return self.lines.pop(0)

    def close(self, idle):
        pass


def test_mangled_replies():
    program = Program(key(HW), "a.py", [Cell("a.py", script(answers()))])
    graded = 0
    for seed in range(60):
        rng = random.Random(seed)
        try:
            result = examine(program, lambda *_, rng=rng: LyingChild(rng))
        except Unreadable:
            continue
        graded += 1
        assert all(result.exercises[e.name].score <= e.points / 4 for e in key(HW).exercises)
        assert "\x1b" not in "".join(v.message for v in result.exercises.values())
    assert graded > 30


def test_no_zip_entry_lands_outside_its_folder(tmp_path):
    names = ["../up.py", f"{tmp_path}/absolute.py", "a\\..\\..\\back.py"]
    (tmp_path / "a.zip").write_bytes(zipped(dict.fromkeys(names, "x")))
    unpack(tmp_path / "a.zip", tmp_path / "in", Allowance(MB, 9), "a.zip")
    assert {path.name for path in tmp_path.iterdir()} == {"a.zip", "in"}
    assert len(list((tmp_path / "in").rglob("*.py"))) == 3


def test_a_zip_that_expands_too_far_is_refused_before_anything_is_written(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"a.py": bytes(3 * MB)}))
    with pytest.raises(ClasslabError, match="size limit"):
        unpack(tmp_path / "a.zip", tmp_path / "in", Allowance(MB, 9), "a.zip")
    assert not (tmp_path / "in").exists()


def test_a_link_to_the_solutions_is_not_followed(tmp_path):
    (tmp_path / "sly" / "work").mkdir(parents=True)
    (tmp_path / "sly" / "work" / "a.py").symlink_to(find_homework(HW).lesson)
    assert grade(tmp_path, {"sly": {}})["sly"].status == "needs_review"


def test_a_notebook_full_of_plots_is_graded(tmp_path):
    book = json.loads(notebook(answers()))
    book["cells"][0]["outputs"] = [{"data": {"image/png": "A" * 50 * MB}}]
    result = grade(tmp_path, {"a": {"a.ipynb": json.dumps(book)}})["a"]
    assert {verdict.status for verdict in result.exercises.values()} == {"passed"}
