"""Times classlab beside otter and nbgrader, on the same submissions with one worker each.

pip install nbgrader
PYTHONPATH=tests python -m benchmarks.run [bulk] [bare] [scale] [ledger] [review] [similar]
    [checks] [headroom] [commands]
"""

import contextlib
import io
import json
import marshal
import os
import runpy
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import psutil
from matplotlib import pyplot
from threadpoolctl import threadpool_limits

from benchmarks import classes, peers
from benchmarks.review import review, similar
from classcheck.judge.arguments import unpack
from classcheck.load.readings import needed_for
from classcheck.notebook import Checker
from classcheck.run.calling import call_group, probed
from support.course import HOMEWORKS, ROOT, key, lesson
from support.marked import rows, save

CLASSLAB = Path(sys.executable).with_name("classlab")
HW = "hw2_confusion"
CLASS = 400


@dataclass
class Timing:
    seconds: float = 0
    megabytes: float = 0
    busy: list = field(default_factory=list)


def timed(*command, cwd=None, env=None, watch=False, statuses=(0,)):
    """With `watch`, also samples the process tree's memory (PSS) and the processors' load."""
    timing, began = Timing(), time.perf_counter()
    process = psutil.Popen(
        list(map(str, command)),
        cwd=cwd,
        env=env,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    psutil.cpu_percent()
    while watch and process.poll() is None:
        time.sleep(0.2)
        timing.busy.append(psutil.cpu_percent())
        with contextlib.suppress(psutil.Error):
            tree = [process, *process.children(recursive=True)]
            sizes = (p.memory_full_info().pss for p in tree if p.status() != "zombie")
            timing.megabytes = max(timing.megabytes, sum(sizes) / 2**20)
    assert process.wait() in statuses, command
    timing.seconds = time.perf_counter() - began
    return timing


def best(*command, repeats=5, **options):
    return min(timed(*command, **options).seconds for _ in range(repeats))


def grade(homework, folder, *options, out="out", watch=False):
    out = f"{folder}-{out}"
    return timed(CLASSLAB, "grade", homework, folder, "--out", out, *options, watch=watch)


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def called(homework):
    return [e for e in key(homework).exercises if not e.prompt and not e.tests]


def own_computing(homework, with_values):
    """Seconds that the solutions take on every case when called directly, already warm."""
    taught, times = lesson(homework), []
    values = [e.name for e in key(homework).exercises if e.prompt and with_values]
    code = [marshal.loads(s.code) for s in needed_for(values, taught.statements)]
    for _ in range(10):
        calls = [
            (probed(taught.solutions[exercise.name], exercise.probe), unpack(inputs))
            for exercise in called(homework)
            for group in exercise.groups
            for inputs in group.inputs
        ]
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"), contextlib.chdir(ROOT):
            began, names = time.perf_counter(), {}
            for statement in code:
                exec(statement, names)
            for function, arguments in calls:
                with contextlib.suppress(ValueError):
                    function(*arguments)
            times.append(time.perf_counter() - began)
        pyplot.close("all")
    return statistics.median(times[1:])


def side_by_side(home, homework, form):
    """Otter is timed before and after, since a shared machine's speed drifts."""
    folder = classes.write_class(home / "class", homework, CLASS, form)
    is_bare, sample = form is classes.bare, sorted(folder.iterdir())
    package = peers.otter_folder(home / "otter", homework, trivial=is_bare)
    before = peers.otter_warm_loop(package, sample[:2])
    ours = grade(homework, folder, "--jobs", 1).seconds / CLASS
    own = own_computing(homework, with_values=not is_bare)
    theirs = [(before + peers.otter_warm_loop(package, sample[2:4])) / 2]
    if is_bare and homework == HW:
        theirs.append(peers.nbgrader_batch(home / "nbgrader", homework, sample[:12]))
    ratios = (f"{seconds:.1f} s ({seconds / ours:.0f}×)" for seconds in theirs)
    row(homework, f"{1000 * ours:.0f} ms", f"{1000 * own:.0f} ms", *ratios)


def bulk(work):
    row(f"{CLASS} whole handouts", "classlab", "the answers' own", "otter, same cases")
    for homework in HOMEWORKS:
        side_by_side(work / homework, homework, classes.filled_in)


def bare(work):
    row(f"{CLASS} answers only", "classlab", "the answers' own", "otter, one test", "nbgrader")
    for homework in (HW, "hw3_kappa", "hw4_knn", "hw6_roc", "hw7_discriminant"):
        side_by_side(work / homework, homework, classes.bare)


def scale(work):
    runs = {}
    for size in (400, 4000):
        folder = classes.write_class(work / f"class-{size}", HW, size)
        runs[size] = full = grade(HW, folder, watch=True)
        (folder / "s0007.ipynb").write_text(classes.filled_in(HW, classes.answers(HW, -1)))
        again = grade(HW, folder).seconds
        busy = full.busy[5:-1]
        row(
            f"{size:,} submissions, default workers",
            f"{full.seconds:.1f} s ({full.seconds / runs[400].seconds:.1f}× the 400)",
            f"{sum(busy) / len(busy):.0f}% busy after the first second, {full.megabytes:.0f} MB",
            f"regrade after one change {again:.2f} s ({again / full.seconds:.0%})",
        )
    hung = grade(HW, classes.write_class(work / "hanging", HW, 400, hanging=0.05)).seconds
    row("400 with 20 endless loops", f"{hung:.1f} s")
    folder = classes.write_class(work / "large", HW, 20)
    for path in folder.iterdir():
        book = json.loads(path.read_text())
        book["cells"][2]["outputs"] = [{"data": {"image/png": "A" * 20 * 2**20}}]
        path.write_text(json.dumps(book))
    row("20 notebooks of 20 MB", f"{grade(HW, folder).seconds:.1f} s")


def ledger(work):
    """A Canvas class, so that return.zip is written too, with all its other marks already in."""
    folder, out = classes.write_class(work / "class", HW, 4000), work / "class-out"
    for number, path in enumerate(sorted(folder.iterdir()), start=10_000):
        path.rename(folder / f"{path.stem}_{number}_{number + 800_000}_{HW}.ipynb")
    first = grade(HW, folder).seconds

    def after_marking(marks):
        sheet = rows(out / "marks.csv")
        save(
            out / "marks.csv",
            [each | {"mark": marks.get(n, each["mark"])} for n, each in enumerate(sheet)],
        )
        return timed(CLASSLAB, "grade", HW, "--out", out).seconds

    runs = {"one mark, the first": after_marking({0: 1})}
    runs["7,998 marks"] = after_marking(dict.fromkeys(range(1, 7999), 2))
    runs["one mark, the last"] = after_marking({7999: 1})
    assert {each["awaiting_marks"] for each in rows(out / "grades.csv")} == {"0"}
    row("4,000 students, first run", f"{first:.1f} s")
    for name, seconds in runs.items():
        row(name, f"{seconds:.2f} s", f"1/{first / seconds:.0f} of the first run")


def empty_pytest(folder, libraries):
    folder.mkdir()
    (folder / "test_empty.py").write_text(f"import {libraries}\ndef test(): assert numpy")
    return best(sys.executable, "-m", "pytest", cwd=folder)


def checks(work):
    row("Self-check", "pytest, blank", "filled in", "check.all()", "otter check")
    for homework in HOMEWORKS[:4]:
        folder = peers.otter_folder(work / f"check-{homework}", homework)
        empty = empty_pytest(work / f"empty-{homework}", "numpy")
        blank = best(sys.executable, "-m", "pytest", cwd=folder, statuses=(1,))
        chosen = classes.answers(homework, 1)
        (folder / f"{homework}.ipynb").write_text(classes.filled_in(homework, chosen))
        filled = best(sys.executable, "-m", "pytest", cwd=folder, statuses=(0, 1))
        (folder / "answers.ipynb").write_text(classes.bare(homework, chosen))
        otter = best(sys.executable, "-m", "otter", "check", "answers.ipynb", cwd=folder, repeats=2)
        with contextlib.chdir(folder), contextlib.redirect_stdout(io.StringIO()):
            check = Checker(homework, {"__file__": folder / "answers.ipynb"})
            check.all()  # as an earlier check cell would have, this starts the other process
            began = time.perf_counter()
            check.all()
            cell = time.perf_counter() - began
        runs = (f"{seconds:.2f} s ({seconds / empty:.1f}×)" for seconds in (blank, filled))
        row(homework, *runs, f"{1000 * cell:.0f} ms", f"{otter:.1f} s")
    with_pandas = empty_pytest(work / "pandas", "numpy, pandas")
    row("An empty test", f"{empty:.2f} s with NumPy", f"{with_pandas:.2f} s with pandas")
    for homework in (HW, "hw8_tour"):
        home = work / f"gradescope-{homework}"
        submission = next(classes.write_class(home / "class", homework, 1).iterdir())
        timed(CLASSLAB, "release", homework, "--out", home)
        stock = peers.otter_folder(home / "otter", homework) / "autograder.zip"
        submission = peers.without_check_cells(submission, home)
        ours, otter = (
            timed(sys.executable, peers.gradescope_folder(home / a.stem, a, submission), watch=True)
            for a in (home / f"{homework}-autograder.zip", stock)
        )
        figures = (f"{run.seconds:.1f} s, {run.megabytes:.0f} MB" for run in (ours, otter))
        row(f"Gradescope entry, {homework}", next(figures), f"stock otter {next(figures)}")


def headroom(work):
    """How many times over the time limit covers the plain-loop answers' slowest group."""
    for homework in HOMEWORKS:
        with contextlib.redirect_stdout(io.StringIO()):
            answers = runpy.run_path(str(ROOT / "tests" / "answers" / homework / "loops.py"))
        margins = []
        for exercise in called(homework):
            for group in exercise.groups:
                began, answer = time.process_time(), probed(answers[exercise.name], exercise.probe)
                call_group(answer, group.inputs, exercise.allowed, group.form)
                margins += [(exercise.seconds / (time.process_time() - began), exercise.name)]
        row(homework, "{:.0f}× ({})".format(*min(margins)))


def commands(work):
    row("Command", "first use", "after that")
    cache, lines = work / "cache" / "classlab", ["--help", "list", "demo"]
    for homework in (HW, *HOMEWORKS[4:8]):
        submission = next(classes.write_class(work / homework, homework, 1).iterdir())
        lines += [f"grade {homework} {submission.relative_to(work)}", f"start {homework} out"]
    for homework in (HW, "hw8_tour"):
        release = f"release {homework} --out out"
        lines += [release, f"{release} --solved", f"verify {homework}"]
    own = os.environ | {"XDG_CACHE_HOME": str(cache.parent)}
    for line in lines:
        shutil.rmtree(cache, ignore_errors=True)
        times = []
        for _ in range(2 if line.startswith(("demo", "release", "verify")) else 4):
            shutil.rmtree(work / "out", ignore_errors=True)
            times.append(timed(CLASSLAB, *line.split(), cwd=work, env=own).seconds)
        row(f"classlab {line}", f"{times[0]:.1f} s", f"{min(times[1:]):.1f} s")


if __name__ == "__main__":
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed copy has its bytecode
    for part in (bulk, bare, scale, ledger, review, similar, checks, headroom, commands):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            with tempfile.TemporaryDirectory() as folder:
                part(Path(folder))
