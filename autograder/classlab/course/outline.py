"""A homework's exercises and points, read without running it where they are written out plainly."""

import ast
from typing import Any

from classlab.course.homework import Source


def outline(source: Source) -> dict[str, float]:
    try:
        call = next(
            node.value
            for node in ast.parse(source.hidden.read_bytes()).body
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "homework"
        )
        tasks = _keyword(call, "exercises").elts
        return {task.args[0].value: float(_keyword(task, "points").value) for task in tasks}
    except (SyntaxError, StopIteration, AttributeError, IndexError, TypeError):
        from classlab.course.plan import load_plan

        return {task.name: task.points for task in load_plan(source).exercises}


def _keyword(call: Any, name: str) -> Any:
    return next(keyword.value for keyword in call.keywords if keyword.arg == name)
