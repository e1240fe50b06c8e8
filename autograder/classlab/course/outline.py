"""A homework's exercises and points, read without running it where they are written out plainly."""

import ast
from typing import Any

from classlab.course.homework import Source


def outline(source: Source) -> dict[str, float]:
    try:
        assigned: dict[str, Any] = {
            getattr(node.targets[0], "id", ""): node.value
            for node in ast.parse(source.hidden.read_bytes()).body
            if isinstance(node, ast.Assign)
        }
        listed = _keyword(assigned["homework"], "exercises").elts
        tasks = (assigned[task.id] if isinstance(task, ast.Name) else task for task in listed)
        return {task.args[0].value: float(_keyword(task, "points").value) for task in tasks}
    except (SyntaxError, AttributeError, LookupError, TypeError):
        from classlab.course.plan import load_plan

        return {task.name: task.points for task in load_plan(source).exercises}


def _keyword(call: Any, name: str) -> Any:
    return {keyword.arg: keyword.value for keyword in call.keywords}[name]
