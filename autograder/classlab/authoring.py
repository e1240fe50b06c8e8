"""The vocabulary of a homework's hidden file. See docs/writing-homeworks.md."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from numpy.random import Generator

Arguments = tuple[Any, ...]


class Case:
    """Arguments whose answer is judged against `expect`, not against the solution's answer."""

    def __init__(self, *arguments: Any, expect: Any = None) -> None:
        self.arguments = arguments
        self.expect = expect


class Example(Case):
    """A public case. `published` is the answer as a source prints it, to check the solution by."""

    def __init__(
        self,
        *arguments: Any,
        label: str,
        published: str | Sequence[Any] | Mapping[str, str] | None = None,
        edge: bool = False,
        raises: type[Exception] | None = None,
        expect: Any = None,
    ) -> None:
        super().__init__(*arguments, expect=expect)
        self.label = label
        self.published = published
        self.edge = edge or raises is not None
        self.raises = raises


@dataclass
class Group:
    """Hidden cases that pass or fail together: a list, or a function that draws one at random."""

    name: str
    cases: Sequence[Arguments | Case] | Callable[["Generator"], Arguments | Case]
    _: KW_ONLY
    count: int = 12
    edge: bool = False
    raises: type[Exception] | None = None


@dataclass
class Mistake:
    id: str
    function: Callable[..., Any]
    advice: str


@dataclass
class Exercise:
    name: str
    _: KW_ONLY
    points: float
    worked: Sequence[Example]
    hidden: Sequence[Group]
    hints: Sequence[str] = ()
    mistakes: Sequence[Mistake] = ()
    allow: Sequence[str] = ()
    seconds: float = 2
    tolerance: tuple[float, float] = (1e-6, 1e-9)
    judge: Callable[..., str | None] | None = None
    equivalent: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Choice:
    name: str
    _: KW_ONLY
    points: float
    explanations: Mapping[str, str]
    hints: Sequence[str] = ()


@dataclass
class Written:
    name: str
    _: KW_ONLY
    points: float
    rubric: Sequence[str]
    hints: Sequence[str] = ()


@dataclass
class Homework:
    exercises: Sequence[Exercise | Choice | Written]
    seed: int = 0
