"""Calls one of the student's functions on a group of cases, and records what happened."""

import io
import sys
from dataclasses import dataclass, field
from typing import Any

from classcheck.child.borrowing import watch
from classcheck.values import Raised, Value, plain, unpack

LONGEST_TEXT = 300


@dataclass
class Reply:
    outputs: list[Value] = field(default_factory=list)
    changed: int = -1
    """The first case whose arguments the function altered."""
    borrowed: str = ""
    printed: str = ""
    stopped: str = ""
    """Why there are no outputs: a `Stop`."""


class Interrupted(BaseException):
    """Ends a call made in the caller's own process: time is up, or the user pressed stop."""

    def __init__(self, timed_out: bool) -> None:
        self.timed_out = timed_out


class Printed(io.TextIOBase):
    """Stands in for standard output, and keeps only the start of it."""

    encoding = "utf-8"
    text = ""

    def write(self, text: str) -> int:
        if len(self.text) < LONGEST_TEXT:
            self.text += text[:LONGEST_TEXT]
        return len(text)


def call_group(
    function: Any, inputs: list[list[Any]], allowed: list[str], as_mapping: bool
) -> Reply:
    reply = Reply()
    answers = []
    cases = [unpack(packed) for packed in inputs]
    before = [_fingerprint(arguments) for arguments in cases]
    stdout = sys.stdout
    sys.stdout = printed = Printed()
    try:
        with watch.allowing(allowed):
            for arguments in cases:
                answers.append(_answer(function, arguments, as_mapping))
    finally:
        sys.stdout = stdout
    reply.outputs, reply.borrowed, reply.printed = answers, watch.borrowed, printed.text
    altered = (n for n, arguments in enumerate(cases) if _fingerprint(arguments) != before[n])
    reply.changed = next(altered, -1)
    return reply


def describe(error: BaseException) -> Raised:
    """The exception, placed at the deepest line that the student wrote."""
    kinds = [kind.__name__[:60] for kind in type(error).__mro__[:8]]
    try:
        raised = Raised(kinds, str(error)[:LONGEST_TEXT])
    except Exception:
        raised = Raised(kinds)
    step = error.__traceback__
    while step:
        code = step.tb_frame.f_code
        if label := _label(code.co_filename):
            raised.function = code.co_name
            if label != "lesson":
                raised.file, raised.line = label, step.tb_lineno or 0
        step = step.tb_next
    return raised


def _answer(function: Any, arguments: list[Any], as_mapping: bool) -> Value:
    try:
        return plain(function(*arguments), as_mapping)
    except (MemoryError, Interrupted):
        raise
    except BaseException as error:
        return describe(error)


def _label(filename: str) -> str:
    """What messages call this file, or "" if it is a library's."""
    if filename.startswith("<"):
        return "" if filename.startswith(("<frozen", "<string")) else filename[1:-1]
    folder = sys.path[0] + "/"
    relative = filename.replace("\\", "/").removeprefix(folder.replace("\\", "/"))
    return relative if "/" not in relative or "ipykernel_" in filename else ""


def _fingerprint(argument: Any) -> object:
    if type(argument) is list:
        return [_fingerprint(item) for item in argument]
    if not hasattr(argument, "shape"):
        return argument
    if hasattr(argument, "tobytes"):
        return argument.shape, argument.tobytes()
    columns = argument.items() if argument.ndim == 2 else [("", argument)]
    return argument.index.tolist(), [(name, repr(column.tolist())) for name, column in columns]
