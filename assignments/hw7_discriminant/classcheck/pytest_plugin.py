"""A handout's conftest.py takes its hooks from here: one test for each exercise, and a summary."""

import contextlib
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from classcheck.key import KEY_FILE, Key
from classcheck.progress import hints, progress, wants_hint
from classcheck.result import Status
from classcheck.selfcheck import CannotCheck, SelfCheck, self_check

__all__ = [
    "pytest_addoption",
    "pytest_collect_file",
    "pytest_collection_modifyitems",
    "pytest_terminal_summary",
]
HANDOUTS = pytest.StashKey[dict[Path, "Handout"]]()


class Handout(pytest.File):
    @cached_property
    def key(self) -> Key:
        return Key.from_json(self.path.read_text(encoding="utf-8"))

    @cached_property
    def checked(self) -> SelfCheck:
        names = {item.name for item in self.session.items if item.parent is self}
        try:
            checked = self_check(self.key, self.path.parent, names)
        except CannotCheck as error:
            pytest.exit(str(error), returncode=pytest.ExitCode.USAGE_ERROR)
        self.config.stash.setdefault(HANDOUTS, {})[self.path] = self
        return checked

    def collect(self) -> Iterator["Check"]:
        for name in self.key.by_name:
            yield Check.from_parent(self, name=name)


class Check(pytest.Item):
    parent: Handout

    def runtest(self) -> None:
        found = self.parent.checked.verdicts[self.name]
        if found.status is Status.PASSED:
            return
        task, lines = self.parent.key.by_name[self.name], [found.message]
        if wanted := self.config.getoption("hint", 0):
            lines += hints(task, wanted, "Add another --hint")
        elif wants_hint(task, found):
            lines.append(f"For a hint, add: -k {self.name} --hint")
        pytest.fail("\n  ".join(lines), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        is_verdict = isinstance(excinfo.value, pytest.fail.Exception)
        return str(excinfo.value) if is_verdict else super().repr_failure(excinfo)

    def reportinfo(self) -> tuple[Path, None, str]:
        return self.path, None, self.name


def pytest_addoption(parser: pytest.Parser) -> None:
    with contextlib.suppress(ValueError):  # another handout in the same run has added it
        parser.addoption("--hint", action="count", default=0, help="show a hint; repeat for more")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Handout | None:
    return Handout.from_parent(parent, path=file_path) if file_path.name == KEY_FILE else None


def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """`-k kappa` means that exercise, not everything in a folder called hw3_kappa."""
    exact = [item for item in items if item.name == config.getoption("keyword")]
    items[:] = exact or items


def pytest_terminal_summary(terminalreporter: Any, config: pytest.Config) -> None:
    handouts = config.stash.get(HANDOUTS, {})
    while handouts:
        handout = handouts.pop(next(iter(handouts)))
        terminalreporter.write_sep("=", handout.key.title)
        for line in [*handout.checked.notes, *progress(handout.checked.verdicts)]:
            terminalreporter.write_line(line)
