from classcheck.key import Key, WrittenKey
from classcheck.load.cells import Cell
from classcheck.load.program import Program
from classcheck.load.recovery import statements

LESSON = [
    "import pandas as pd",
    "table = pd.read_csv('x')",
    "table['y'] = 1",
    "print(table)",
    "n = 1",
]


def run_order(*cells):
    key = Key("hw", "", [WrittenKey("f", 1, [], "")], LESSON, [])
    program = Program(key, "a.ipynb", [Cell(f"cell {n}", text) for n, text in enumerate(cells)])
    return [statement.text for statement in program.to_run()]


def test_the_lesson_is_not_run_where_the_student_does_not_need_it():
    answer = "def f(table):\n    return table"
    assert run_order(*LESSON, answer, "with picture('p') as ax:\n    f(1)") == [answer]


def test_a_local_named_like_an_attribute_is_not_taken_for_the_lessons_global():
    answer = "def f(x):\n    table = x.table\n    return table"
    assert run_order(*LESSON, answer) == [answer]
    for answer in ("f = [n.n for n in range(n)]", "def f():\n    return [n.n for n in range(n)]"):
        assert run_order(*LESSON, answer) == ["n = 1", answer]


def test_the_lesson_is_run_as_far_as_the_student_needs_it():
    for answer in ("def f():\n    return len(table)", "f = eval('table')"):
        assert run_order(*LESSON, answer) == [*LESSON[:3], answer]


def test_deleted_lesson_cells_are_put_back_where_they_are_needed():
    answer = "def f():\n    return len(table)"
    assert run_order(answer) == [*LESSON[:3], answer]


def test_a_magic_keeps_the_line_numbers_below_it():
    text = "!pip install a \\\n    b\n%time --no-raise-error x = 1\ny = (7\n  % 2)\nz = !ls"
    found = statements(Cell("cell 1", text))
    assert [(s.line, s.text) for s in found] == [(3, "x = 1"), (4, "y = (7\n  % 2)"), (6, "z = []")]
