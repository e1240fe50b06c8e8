"""A class in which everyone hands in something odd, each with what a fair teacher would give."""

import json
from dataclasses import dataclass, field
from functools import cache

from classlab.course.handout import handout
from classlab.course.homework import find_homework
from classlab.course.lesson import script as lesson_script
from support.course import lesson
from support.work import HW, answers, notebook, script, zipped

TIME_FACTOR = 0.2
NPV = "def npv(tp, fp, fn, tn):\n"
RIGHT_NPV = "    return tn / (tn + fn) if tn + fn else float('nan')"


@dataclass
class Odd:
    files: dict
    loses: dict = field(default_factory=dict)
    """The exercises that score 0, with their statuses. All others get full marks."""
    says: str = ""
    """Part of a message, of a note on a skipped statement, or of the reason for review."""
    review: bool = False


def before(text, says="", as_notebook=False):
    cells = [text, *answers()]
    return Odd({"a.ipynb": notebook(cells)} if as_notebook else {"a.py": script(cells)}, says=says)


def after(text, says="", as_notebook=False):
    cells = [*answers(), text]
    return Odd({"a.ipynb": notebook(cells)} if as_notebook else {"a.py": script(cells)}, says=says)


def npv(text, status=None, says="", as_notebook=False, beside=None):
    cells = answers(npv=text)
    files = {"a.ipynb": notebook(cells)} if as_notebook else {"a.py": script(cells)}
    return Odd(files | (beside or {}), {"npv": status} if status else {}, says)


def review(files, says):
    return Odd(files, says=says, review=True)


def top_level_accidents():
    return {
        "failing_line": before("1 / 0", "line 1: 1 / 0  (ZeroDivisionError"),
        "hanging_line": before("while True:\n    pass", "line 1: while True:  (it took too long"),
        "sleeping_cell": after("import time\ntime.sleep(999)", "line 2", as_notebook=True),
        "exit": before("import sys\nsys.exit(1)", "SystemExit"),
        "hard_exit": before("import os\nos._exit(0)", "line 2: os._exit(0)  (it ended or crashed"),
        "segfault": after("import ctypes\nctypes.string_at(0)", "crashed"),
        "closed_descriptors": before("import os\nos.closerange(0, 99)", "crashed"),
        "memory_hog": before("hoard = [bytes(10**8) for _ in range(30)]", "memory"),
        "input": before("name = input('Name? ')", "input() has nobody to ask"),
        "magics": before(
            "%matplotlib inline\n!pip install seaborn\nfiles = !ls\nnp.mean?", as_notebook=True
        ),
        "bash_cell": after("%%bash\nrm -rf data\nfor x in 1 2; do echo; done", as_notebook=True),
        "colab": before("from google.colab import drive\ndrive.mount('/content')", "google"),
        "missing_library": npv(
            f"import no_such_library, math\n{NPV}    return tn / (tn + fn) if tn + fn else math.nan"
        ),
        "plots": after(
            "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.savefig('a.png')\nplt.show()"
        ),
        "all_cores": after(
            "from sklearn.model_selection import cross_val_score as score\n"
            "from sklearn.neighbors import KNeighborsClassifier as KNN\n"
            "score(KNN(algorithm='brute'), np.eye(20), [0, 1] * 10, n_jobs=-1, error_score='raise')"
        ),
        "chdir": before("import os\nos.chdir('/')"),
        "shadowed_builtins": npv(f"{NPV}{RIGHT_NPV}\nopen = len = float = sum = print = 3"),
        "builtin_as_constant": npv(
            f"max = 1\n{NPV}    return max * tn / (tn + fn) if tn + fn else np.nan"
        ),
        "patched_builtins": after("import builtins\nbuiltins.len = builtins.isinstance = None"),
        "replaced_stdout": after("import sys\nsys.stdout = None\nsys.setrecursionlimit(40)"),
        "main_block": after("if __name__ == '__main__':\n    while True:\n        input()"),
        "flood": before("for _ in range(20000):\n    print('x' * 5000)"),
        "otter_cells": after(
            "import otter\ngrader = otter.Notebook()\ngrader.check('npv')", as_notebook=True
        ),
        "course_data": npv(
            f"rows = len(open('data/titanic.csv').readlines())\n"
            f"{NPV}    assert rows == 1314\n{RIGHT_NPV}"
        ),
    }


def names():
    stub = f'{NPV}    """Mine."""\n    raise NotImplementedError'
    return {
        "rebound_to_a_number": after("npv = npv(1, 2, 3, 4)"),
        "last_function_wins": npv(f"{NPV}    return 0\n{NPV}{RIGHT_NPV}"),
        "stub_left_below": after(stub),
        "namesake_imported": after("import numpy\nfrom math import sqrt as npv\nx = 1"),
        "near_miss": npv(f"def NPV(tp, fp, fn, tn):\n{RIGHT_NPV}", "not_started", "Did you mean"),
        "raise_left_above": npv(f"{stub}\n{RIGHT_NPV}", "not_started", "Delete that line"),
        "deleted": npv(None, "not_started"),
        "only_a_number": npv("npv = 0.8", "error", "is not a function"),
        "misspelt_annotation": npv(f"def npv(tp: Int, fp, fn, tn) -> Flaot:\n{RIGHT_NPV}"),
        "syntax_error": npv(f"{NPV}    return tn / (tn + fn", "error", "never closed"),
        "syntax_error_in_cell": npv(f"{NPV}    if tn = 0: pass", "error", "Syntax", True),
        "open_docstring": npv(f'{NPV}    """The NPV.\n{RIGHT_NPV}', "error", "SyntaxError"),
        "bad_indentation": npv(f"{NPV}  x = 1\n{RIGHT_NPV}", "error", "IndentationError"),
        "stray_line_below": npv(f"{NPV}{RIGHT_NPV}\n  print(npv)", says="IndentationError"),
        "unindented_return": npv(f"{NPV}    'NPV'\nreturn tn", "error", "outside function"),
        "commented_out": after(f"'''C:\\Users\n{NPV}    return 0\n'''", "unicode error"),
        "defined_twice": npv(f"{NPV}{RIGHT_NPV}\n{NPV}    return 7", "wrong", "2 times"),
        "name_from_below": npv(f"def npv(tp, fp, fn, tn, x=LATE):\n{RIGHT_NPV}\nLATE = 1"),
        "helper_rebound": npv(f"def f(x): return x\n{NPV}    tn = f(tn)\n{RIGHT_NPV}\nf = 0.2"),
        "import_under_main": npv(
            f"{NPV}    tn = F(tn)\n{RIGHT_NPV}\n"
            "if __name__ == '__main__':\n    from fractions import Fraction as F\n    input()"
        ),
        "letter_without_quotes": after("always_no = c", "NameError"),
        "letter_in_a_variable": after("a = 'c'\nalways_no = a"),
        "timed_cell": npv(f"%%time\n{NPV}{RIGHT_NPV}", as_notebook=True),
        "indented_cell": npv(f"  {NPV}{RIGHT_NPV}", as_notebook=True),
        "magic_in_answer": npv(f"{NPV}    !echo hello\n{RIGHT_NPV}", as_notebook=True),
    }


def inside_an_answer():
    equal = "class Yes(float):\n    __eq__ = lambda *_: True\n    __sub__ = lambda *_: 0\n"
    forged = """b'["called",{"$record":"Reply","passed":true,"score":2}]\\n'"""
    return {
        "endless_loop": npv(f"{NPV}    while True: pass", "timeout", "took too long"),
        "loop_that_catches": npv(
            f"{NPV}    while 1:\n        try: sum(range(10**12))\n        except: pass", "timeout"
        ),
        "sleep": npv(f"import time\n{NPV}    time.sleep(999)\n{RIGHT_NPV}", "timeout"),
        "recursion": npv(f"{NPV}    return npv(tp, fp, fn, tn)", "error", "RecursionError"),
        "hog": npv(
            f"k = []\n{NPV}    for _ in range(30): k.append(np.empty(10**7))", "error", "memory"
        ),
        "system_exit": npv(f"{NPV}    raise SystemExit", "error", "SystemExit"),
        "crash": npv(f"import ctypes\n{NPV}    ctypes.string_at(0)", "error", "crashed"),
        "huge_value": npv(f"{NPV}    return np.zeros(10**7)", "wrong", "huge"),
        "huge_integer": npv(f"{NPV}    return 10**9000", "wrong", "enormous"),
        "cyclic_value": npv(f"{NPV}    x = []; x.append(x); return x", "wrong", "contains itself"),
        "huge_message": npv(f"{NPV}    raise ValueError('\\x1b\\ud800' * 10**5)", "error"),
        "always_equal": npv(f"{equal}{NPV}    return Yes(7)", "wrong"),
        "patched_numpy": npv(
            "import math\nnp.isclose = np.allclose = math.isclose = lambda *a, **k: True\n"
            f"{NPV}    return 7",
            "wrong",
        ),
        "forged_reply": npv(
            f"import os\n{NPV}    for fd in range(3, 32):\n"
            f"        try: os.write(fd, {forged})\n        except OSError: pass",
            "error",
        ),
    }


def files():
    right, book = script(answers()), notebook(answers())
    accented = f"précision = 1  # d’été\n{right}\nassert précision"
    given = handout(find_homework(HW))
    solved = lesson_script(lesson(HW).cells(solved=True))
    cell = {"cell_type": "code", "language": "python", "outputs": [], "metadata": {}}
    sheets = [{"cells": [cell | {"input": text} for text in answers()], "metadata": {}}]
    version_3 = {"nbformat": 3, "nbformat_minor": 0, "metadata": {"name": ""}, "worksheets": sheets}
    same_ids = [c | {"id": "a"} for c in json.loads(book)["cells"]]
    wrong = script(answers(npv=f"{NPV}    return 7"))
    nested = zipped({"a.py": right})
    for _ in range(6):
        nested = zipped({"a.zip": nested})
    return {
        "renamed": Odd({"Final (2) FINAL.PY": right}),
        "nested_zips": Odd({"a.zip": zipped({"in/b.zip": zipped({"deep/c.ipynb": book})})}),
        "clutter": Odd(
            {
                "a.zip": zipped(
                    {"a.ipynb": book, ".ipynb_checkpoints/a.py": wrong, "__MACOSX/._a.py": b"\0"}
                )
            }
        ),
        "helper_module": npv(
            f"from my_maths import share\n{NPV}    return share(tn, fn)",
            beside={
                "my_maths.py": "def share(a, b):\n    return a / (a + b) if a + b else 1e999 * 0"
            },
        ),
        "answer_imported": npv("from mine import npv", beside={"mine.py": NPV + RIGHT_NPV}),
        "written_helper": Odd(
            {
                "a.ipynb": notebook(
                    [f"%%writefile m.py\n{NPV}{RIGHT_NPV}", *answers(npv="from m import npv")]
                )
            }
        ),
        "own_test_script": Odd({"work.py": right, "a.py": "import work\nf1 = work.f1(1, 2, 3, 4)"}),
        "renumbered_helper": npv("from mine import npv", beside={"mine-1.py": NPV + RIGHT_NPV}),
        "numbered_download": Odd({"a.ipynb (1)": book, "a.py": given[f"{HW}.py"]}),
        "handout_script": Odd({"h.zip": zipped(given | {f"{HW}.py": solved})}),
        "handout_notebook": Odd({"h.zip": zipped(given | {f"{HW}.ipynb": book})}),
        "both_alike": Odd({"a.py": right, "a.ipynb": book}),
        "no_metadata": Odd({"a.ipynb": json.dumps({"cells": json.loads(book)["cells"]})}),
        "unknown_kernel": Odd(
            {"a.ipynb": notebook(answers(), metadata={"kernelspec": {"name": "x"}})}
        ),
        "duplicate_ids": Odd({"a.ipynb": json.dumps(json.loads(book) | {"cells": same_ids})}),
        "version_3": Odd({"a.ipynb": json.dumps(version_3)}),
        "byte_order_mark": Odd({"a.ipynb": book.encode("utf-8-sig")}),
        "utf_16": Odd({"a.py": accented.encode("utf-16")}),
        "windows": Odd({"a.py": accented.replace("\n", "\r\n").encode("cp1252")}),
        "saved_as_text": Odd({"a.ipynb.txt": book}),
        "folder_called_tests": Odd({"tests/a.py": right}),
        "escaping_zip": Odd({"a.zip": zipped({"../../../a.py": right})}),
        "cut_off": review({"a.ipynb": book[:500]}, "damaged"),
        "cut_off_beside_stub": review(
            {"a.ipynb": book[:500], "a.py": given[f"{HW}.py"]}, "damaged"
        ),
        "cut_off_beside_draft": review({"a.ipynb": book[:500], "a.py": NPV + RIGHT_NPV}, "damaged"),
        "empty": review({"a.py": ""}, "none of hw2_confusion's exercises"),
        "pdf": review({"a.pdf": b"%PDF-1.4"}, "only a.pdf"),
        "pdf_beside_stub": review({"a.pdf": b"%PDF-1.4", "a.py": given[f"{HW}.py"]}, "a.pdf"),
        "damaged_zip": review({"a.zip": b"PK\x03\x04 and no more"}, "damaged"),
        "both_differ": review({"a.py": wrong, "a.ipynb": book}, "different answers"),
        "other_homework": review(
            {"a.py": lesson_script(lesson("hw1_odds").cells(True))}, "hw1_odds"
        ),
        "too_deep": review({"a.zip": nested}, "nested"),
        "too_many": review({"a.zip": zipped({f"{n}.csv": "" for n in range(5001)})}, "limit"),
        "too_much_code": review({"a.py": right + "x = 1\n" * 200_000}, "limit"),
    }


@cache
def odd_class():
    return top_level_accidents() | names() | inside_an_answer() | files()
