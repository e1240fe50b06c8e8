"""A homework's tests as plain data. A handout's key holds only the public part."""

import ast
import hashlib
import json
import pickle
import re
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import zip_longest
from typing import Any

from classcheck.judge.values import RECORDS, TAG, Value, form_of

KEY_FILE = "checks.json"
FORMAT = 2
STUDENT_ID = "student_id"


@dataclass
class GroupKey:
    """Cases that pass or fail together."""

    name: str
    public: bool
    edge: bool
    inputs: list[list[Any]]
    expected: list[Value]
    share: float = 0
    """Its fraction of the exercise's points."""
    form: str = ""
    """All that a child is told of the answers: enough to read a Series or a figure rightly."""

    @cached_property
    def sizes(self) -> list[int]:
        """About how long each case is to write down."""
        return [len(repr(inputs)) for inputs in self.inputs]

    @cached_property
    def profiles(self) -> dict[int, Any]:
        """The cases' traits, filled in as they are needed."""
        return {}

    @cached_property
    def pickled_inputs(self) -> bytes:
        return pickle.dumps(self.inputs)


@dataclass
class KnownMistake:
    id: str
    advice: str
    outputs: list[list[Value]]
    """What the wrong version gives, group by group."""
    credit: float | None = None
    """The share of the points that it earns, where the author has said."""
    derived: bool = False
    """The kit made it from the solution, so the author's own mistakes come first."""


@dataclass
class ExerciseKey:
    name: str
    points: float
    hints: list[str]
    groups: list[GroupKey]
    """Public groups come first, and within each half the ordinary before the edge cases."""
    mistakes: list[KnownMistake]
    allowed: list[str]
    seconds: float
    tolerance: list[float]
    """Relative, then absolute."""
    judge: str = ""
    """The source of a function that replaces the comparison."""
    reference: str = ""
    """The solution's source, to stand in for a student's faulty version."""
    builds_on: list[str] = field(default_factory=list)
    """The other exercises whose solutions are part of `reference`."""
    parameters: list[str] = field(default_factory=list)
    probe: str = ""
    """The source of a function that is given the answer and a case, in place of a plain call."""
    variants: GroupKey | None = None
    """Where the answer is a variable's value: its one case, or a case for each of many ids."""
    prompt: str = ""
    """Where the answer is a variable, the text above it."""
    tests: str = ""
    """Where the answer is a test, the exercise that it tests."""
    probe_text: str = ""
    """What the probe does, for a message."""
    rules: list[str] = field(default_factory=list)
    """The sentences of its docstring."""
    spare: GroupKey | None = None
    """Small cases that earn nothing. They confirm when an answer fails, and show it."""

    @property
    def is_personal(self) -> bool:
        return bool(self.variants and self.parameters)

    @cached_property
    def packages(self) -> set[str]:
        """What its cases need besides NumPy, whatever the answer imports."""
        arguments = (x for group in self.groups for x in group.inputs[0])
        tables = {"pandas" for x in arguments if type(x) is dict and "index" in x}
        return tables | {"matplotlib" for group in self.groups if group.form == "drawing"}

    @cached_property
    def signature(self) -> list[tuple[str, bool]]:
        """Each parameter, and whether it is an array. Cases may leave out those with defaults."""
        fullest = max((case for group in self.groups for case in group.inputs), key=len)
        arrays = [type(packed) is dict and "array" in packed for packed in fullest]
        return list(zip_longest(self.parameters, arrays[: len(self.parameters)], fillvalue=False))  # type: ignore[arg-type]


@dataclass
class ChoiceKey:
    name: str
    points: float
    hints: list[str]
    letters: list[str]
    answer: str = ""
    explanations: dict[str, str] = field(default_factory=dict)
    prompt: str = ""


@dataclass
class WrittenKey:
    name: str
    points: float
    hints: list[str]
    prompt: str
    model_answer: str = ""
    rubric: list[str] = field(default_factory=list)


Task = ExerciseKey | ChoiceKey | WrittenKey


@dataclass
class Key:
    homework: str
    title: str
    tasks: list[Task]
    lesson: list[str]
    """The handout's code cells, to tell them from the student's own."""
    data: list[str]
    """The files that the handout has under data/."""
    prose: list[int] = field(default_factory=list)
    """The fingerprints of the handout's text."""
    edition: str = ""
    """Changes whenever what the handout asks does. Format 1 has none."""
    format: int = FORMAT

    def __hash__(self) -> int:
        return id(self)

    def with_time_factor(self, factor: float) -> "Key":
        tasks = [
            replace(task, seconds=task.seconds * factor) if isinstance(task, ExerciseKey) else task
            for task in self.tasks
        ]
        return replace(self, tasks=tasks)

    def stub(self, name: str) -> str:
        """The handout's cell for this task."""
        opening = re.compile(rf"^(?:(?:def|class) {name}\b|{name} =)", re.MULTILINE)
        return next((cell for cell in self.lesson if opening.search(cell)), "")

    @cached_property
    def exercises(self) -> list[ExerciseKey]:
        return [task for task in self.tasks if isinstance(task, ExerciseKey)]

    @cached_property
    def questions(self) -> list[str]:
        """The variables that are read as each statement sets them."""
        names = [task.name for task in self.tasks if not isinstance(task, ExerciseKey)]
        return names + [STUDENT_ID] * any(exercise.is_personal for exercise in self.exercises)

    @cached_property
    def written(self) -> list[WrittenKey]:
        return [task for task in self.tasks if isinstance(task, WrittenKey)]

    @cached_property
    def by_name(self) -> dict[str, Task]:
        return {task.name: task for task in self.tasks}

    @cached_property
    def digest(self) -> str:
        """Changes with whatever may change a result, and so not with hints, prose or a rubric."""
        unused = {"hints", "prose", "prompt", "rubric", "model_answer", "outputs", "format"}

        def used(record: Any) -> dict[str, Any]:
            return {name: part for name, part in _tagged(record).items() if name not in unused}

        return hashlib.sha256(json.dumps(self, default=used, sort_keys=True).encode()).hexdigest()[
            :16
        ]

    def to_json(self) -> str:
        return json.dumps(self, default=_tagged, separators=(",", ":"))

    @staticmethod
    def from_json(text: str) -> "Key":
        key: Key = json.loads(text, object_hook=_untagged)
        if key.format == 1:
            for exercise in key.exercises:
                for group in exercise.groups:
                    group.form = form_of(group.expected)
                exercise.parameters = _parameters(key.stub(exercise.name), exercise.name)
        return key


_RECORDS = {
    "Key": Key,
    "Exercise": ExerciseKey,
    "Choice": ChoiceKey,
    "Written": WrittenKey,
    "Group": GroupKey,
    "KnownMistake": KnownMistake,
} | RECORDS
_TAGS = {record: tag for tag, record in _RECORDS.items()}


def _parameters(stub: str, name: str) -> list[str]:
    functions = (node for node in ast.parse(stub).body if isinstance(node, ast.FunctionDef))
    return [p.arg for node in functions if node.name == name for p in node.args.args]


def _tagged(record: Any) -> dict[str, Any]:
    return {TAG: _TAGS[type(record)]} | {f.name: getattr(record, f.name) for f in fields(record)}


def _untagged(record: dict[str, Any]) -> Any:
    return _RECORDS[record.pop(TAG)](**record) if TAG in record else record
