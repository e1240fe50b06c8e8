"""The student's globals: runs their statements, and undoes the accidents that would cost marks."""

import builtins
import marshal
import os
import random
import sys
from types import ModuleType
from typing import Any

from classcheck.child.calling import describe
from classcheck.values import Raised

RECURSION_LIMIT = 3000  # as in a notebook


class Inert:
    """Accepts any call, in place of what makes sense only in a live notebook."""

    def __call__(self, *arguments: object, **options: object) -> "Inert":
        return self

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


class Namespace:
    def __init__(self, is_notebook: bool, exercises: list[str], stand_ins: dict[str, str]) -> None:
        module = ModuleType("__main__" if is_notebook else "submission")
        self.names = vars(module)
        self.functions: dict[str, Any] = {}
        """The last function bound to each exercise's name."""
        self._passed_over: list[Any] = []
        self._exercises = exercises
        self._stand_ins = {name: _define(name, source) for name, source in stand_ins.items()}
        self._folder = os.getcwd()  # noqa: PTH109
        self._builtins = dict(vars(builtins), get_ipython=Inert(), display=Inert())
        self._builtins |= {"breakpoint": Inert(), "exit": sys.exit, "quit": sys.exit}
        self.names["__file__"] = f"{self._folder}/submission.py"
        sys.modules[module.__name__] = module
        sys.modules["otter"] = sys.modules["classcheck.notebook"] = Inert()  # type: ignore[assignment]
        sys.path.insert(0, self._folder)
        _seed_randomness()
        self.tidy()

    def run(self, code: bytes, kind: str) -> Raised | None:
        try:
            exec(marshal.loads(code), self.names)
        except MemoryError:
            raise
        except BaseException as error:
            self.tidy()  # `describe` needs the builtins too
            return describe(error)
        finally:
            self.tidy()
            self._note_functions(kind)
        return None

    def finish(self, shadowed_builtins: list[str]) -> None:
        for name in shadowed_builtins:
            if not callable(self.names.get(name, print)):
                del self.names[name]
        for function in self.functions.values():  # some may live in the student's helper modules
            home = getattr(function, "__globals__", {})
            home.update({name: new for name, new in self._stand_ins.items() if name in home})
        self.functions |= self._stand_ins

    def function(self, name: str) -> Any:
        self.tidy()
        self.names.update(self.functions)
        os.chdir(self._folder)
        return self.functions[name]

    def tidy(self) -> None:
        builtins.__dict__.update(self._builtins)
        if sys.getrecursionlimit() < RECURSION_LIMIT:
            sys.setrecursionlimit(RECURSION_LIMIT)

    def _note_functions(self, kind: str) -> None:
        for name in self._exercises:
            bound = self.names.get(name)
            if not callable(bound) or bound is self.functions.get(name):
                continue
            # Neither a leftover stub, nor a library's namesake imported to compare, is the answer.
            gives_way = kind == "STUB" or (kind == "IMPORT" and not self._is_own(bound))
            if gives_way and name in self.functions:
                self._passed_over.append(bound)
            elif not any(bound is other for other in self._passed_over):
                self.names[name] = self.functions[name] = self._stand_ins.get(name, bound)

    def _is_own(self, function: Any) -> bool:
        home = getattr(function, "__globals__", {}).get("__file__", "")
        return bool(home.startswith(self._folder) and "site-packages" not in home)


def _define(name: str, source: str) -> Any:
    names: dict[str, Any] = {"__name__": "reference"}
    exec(source, names)
    return names[name]


def _seed_randomness() -> None:
    random.seed(0)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(0)
        numpy_random.bit_generator.randbits = random.getrandbits  # what default_rng() draws on
