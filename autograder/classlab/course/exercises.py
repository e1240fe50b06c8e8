"""Builds one exercise's key, by running its solution and its known mistakes on every case."""

import inspect
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from classcheck.judge.arguments import pack, unpack
from classcheck.judge.compare import compiled, complaint, same
from classcheck.judge.values import Drawing, Opaque, Raised, Table, Value, form_of, parts, plain
from classcheck.judge.variables import kind_of
from classcheck.judge.wording import shorten, show, show_call, show_error
from classcheck.key import ExerciseKey, GroupKey, KnownMistake
from classcheck.run.calling import call_group, probed
from classcheck.run.forbidden_libraries import LIBRARIES
from classcheck.run.libraries import seed_randomness
from classlab import probes
from classlab.authoring import Case, Change, Example, Exercise, Mistake
from classlab.course.cases import cases_of, docstring_examples, personal_cases
from classlab.course.evidence import LARGEST, neighbours, smaller_cases, spare_group
from classlab.course.expected import as_mistake, mark_what_matters, rounds_to
from classlab.course.homework import AuthorError
from classlab.course.lesson import Lesson
from classlab.course.plan import slip
from classlab.course.portable import source_of, summary_of

# By (public, edge). A lookup table earns 20% at most, and a formula without its edge cases 75%.
SHARES = {(True, False): 0.15, (True, True): 0.05, (False, False): 0.60, (False, True): 0.20}
PRACTICE = "a practice case"
UNREPAIRED = "It still has the fault that it came with."


class ExerciseBuilder:
    def __init__(self, lesson: Lesson, task: Exercise) -> None:
        self.lesson, self.task, self.solution = lesson, task, lesson.solutions[task.name]
        self._is_steady, is_variable = False, lesson.is_variable(task.name)
        self.is_value = is_variable and not (task.probe or task.hidden)
        if unknown := set(task.allow) - LIBRARIES.keys():
            raise self._slip(f"allows {unknown}. Choose from {list(LIBRARIES)}.")
        if not (self.is_value or task.probe) and (
            inspect.isclass(self.solution) or not callable(self.solution)
        ):
            raise self._slip(
                "is not a function, so say what to do with it: probe=fit_and_predict, say."
            )
        with self._blaming("has a judge or a probe that cannot go into the key"):
            judge, probe = (source_of(f) if f else "" for f in (task.judge, task.probe))
        is_function = inspect.isfunction(self.solution) and not task.probe
        parameters = inspect.signature(self.solution).parameters.values() if is_function else ()
        self.key = ExerciseKey(
            *(task.name, task.points, list(task.hints), [], [], list(task.allow)),
            *(task.seconds, list(task.tolerance), judge, lesson.reference(task.name)),
            rules=_sentences(self.solution.__doc__ or "")
            if is_function and not is_variable
            else [],
            probe_text=summary_of(task.probe),
            builds_on=lesson.builds_on(task.name),
            parameters=[p.name for p in parameters if p.kind is not p.VAR_POSITIONAL],
            probe=source_of(probes.value) if self.is_value and not task.personal else probe,
            prompt=lesson.prompt(task.name) or task.name if is_variable else "",
        )

    def build(self, seed: int, only_public: bool = False) -> ExerciseKey:
        task, key = self.task, self.key
        if self.is_value:
            with self._blaming("has bad personal numbers"):
                cases = personal_cases(task) if task.personal else [Case()]
            key.groups = [self._solved("", cases, public=False)]
        else:
            groups = sorted(self._groups(seed, only_public), key=lambda g: (not g.public, g.edge))
            wanted = {True} if only_public else {True, False}
            if wanted - {group.public for group in groups if not group.edge}:
                raise self._slip("needs a public case, and a different one in `hidden`.")
            key.groups = _with_shares(groups)
        given = [Mistake("unrepaired", task.faulty, UNREPAIRED, credit=0)] if task.faulty else []
        for m in [*task.mistakes, *given]:
            outputs = self._wrong_outputs(self.version(m.function))
            key.mistakes.append(KnownMistake(m.id, m.advice, outputs, m.credit))
        if not (self.is_value or key.probe or key.judge or "sklearn" in key.allowed):
            self._add_evidence(seed)
        if self.is_value:  # the variable is read once, and the handout knows only its kind
            key.variants, key.probe = key.groups[0], source_of(probes.value)
            kind = kind_of(key.variants.expected[0])
            key.groups = [GroupKey("", True, False, [[]], [kind], form=key.variants.form)]
        return key

    def version(self, wrong: Any) -> Any:
        """What a mistake's `function` stands for."""
        if isinstance(wrong, Change):
            return self.lesson.defined_by(
                self.task.name, self.lesson.changed(self.task.name, wrong)
            )
        return wrong() if self.is_value and not self.task.personal and callable(wrong) else wrong

    def source(self, version: Any) -> str:
        """Of a version of the function, or with None of the solution."""
        name = self.task.name
        if version is None or isinstance(version, Change):
            text = self.lesson.changed(name, version) if version else ""
            return f"{self.key.reference}\n{text}\n_version = {name}"
        with self._blaming("has a version that a student's test cannot be given"):
            return source_of(version)

    def outputs(self, version: Any, group: GroupKey, seed: int = 0) -> list[Value]:
        form = group.form if group.expected else "" if self.task.judge else "table"
        call = probed(version, self.key.probe)
        outputs = call_group(call, group.inputs, list(LIBRARIES), form, seed).outputs
        if form != "drawing" and Drawing in map(type, outputs):  # each needs a clean canvas
            return call_group(call, group.inputs, list(LIBRARIES), "drawing", seed).outputs
        return outputs

    def _wrong_outputs(self, version: Any) -> list[list[Value]]:
        groups = self.key.groups
        return [[*map(as_mistake, self.outputs(version, g), g.expected)] for g in groups]

    def _add_evidence(self, seed: int) -> None:
        key, public = self.key, [group for group in self.key.groups if group.public]
        if public[0].form == "drawing" or sum(sum(g.sizes) for g in public) > 20 * LARGEST:
            return
        # Only public cases decide, so that a handout is the same whatever the seed.
        seen = {repr(m.outputs[: len(public)]) for m in key.mistakes}
        seen.add(repr(self._wrong_outputs(self.solution)[: len(public)]))
        for name, advice, version in neighbours(key, self.lesson):
            outputs = self._wrong_outputs(version)
            shown = repr(outputs[: len(public)])
            if shown not in seen and type(outputs[0][0]) not in (Raised, Opaque):
                seen.add(shown)
                key.mistakes.append(KnownMistake(name, advice, outputs, derived=True))
        small = GroupKey("", False, False, smaller_cases(key, seed), [])
        key.spare = spare_group(key, small.inputs, self.outputs(self.solution, small))

    def _groups(self, seed: int, only_public: bool) -> list[GroupKey]:
        task, seen = self.task, set[str]()
        groups: list[GroupKey] = []

        def add(name: str, cases: list[Case], public: bool, *more: Any) -> None:
            # A worked example always stays, and any other case only if it is new.
            texts = [repr(pack(case.arguments)) for case in cases]
            pairs = zip(cases, texts, strict=True)
            new = [case for case, text in pairs if isinstance(case, Example) or text not in seen]
            seen.update(texts if public else ())
            if new:
                groups.append(self._solved(name, new, public, *more))

        worked = task.worked
        if not worked and not task.probe:
            with self._blaming("has a bad docstring"):
                worked = list(docstring_examples(task.name, self.lesson.all_imports))
        for example in worked:
            with self._blaming(f"has a bad case in {example.label!r}"):
                add(example.label, [example], True, example.edge, example.raises)
        drawn = (g for g in task.groups if callable(g.cases) and not g.edge and not g.raises)
        with self._blaming("has a bad random case"):
            add(PRACTICE, [case for group in drawn for case in cases_of(task, group, None)], True)
        for g in () if only_public else task.groups:
            with self._blaming(f"has a bad case in {g.name!r}"):
                add(g.name, cases_of(task, g, seed), False, g.edge, g.raises)
        return groups

    def _solved(
        self, name: str, cases: list[Case], public: bool, edge: bool = False, raises: Any = None
    ) -> GroupKey:
        group = GroupKey(name, public, edge or bool(raises), [pack(c.arguments) for c in cases], [])
        answers = self.outputs(self.solution, group)
        outputs = zip(group.inputs, cases, answers, strict=True)
        expected = [self._expected(*output, raises) for output in outputs]
        group = replace(group, expected=expected, form=form_of(answers))
        if name == PRACTICE or not (self._is_steady or edge):
            self._require_steady(group)
        return group

    def _require_steady(self, group: GroupKey) -> None:
        seed_randomness(1)
        is_variable = self.lesson.is_variable(self.task.name) and not self.task.personal
        again = compiled.__wrapped__(self.source(None)) if is_variable else self.solution
        first = replace(group, inputs=group.inputs[:1], expected=group.expected[:1])
        got = self.outputs(again, first, seed=1)[0]
        if complaint(self.key, got, first.expected[0], first.inputs[0]) is not None:
            remedy = "Fix its seed and state that, or allow for chance with judge=within(...)."
            raise self._fault(first.inputs[0], f"changes from run to run. {remedy}")
        self._is_steady = True

    def _expected(self, inputs: list[Any], case: Case, got: Value, raises: type | None) -> Value:
        key = self.key
        form = "table" if type(got) is Table else ""
        expected = got if case.expect is None else plain(case.expect, form)
        mark_what_matters(expected, inputs, self.task, self.lesson.definitions[key.name].text)
        if isinstance(got, Raised) and not (raises and raises.__name__ in got.kinds):
            raise self._fault(
                inputs, f"raised {show_error(got)}. Mend that, or the case.", got.line
            )
        if raises and isinstance(got, Raised):
            return Raised([raises.__name__])
        if raises:
            problem = f"did not raise {raises.__name__}"
        elif got is None or (odd := [p for p in parts([got, expected]) if type(p) is Opaque]):
            what = "nothing" if got is None else odd[0].description
            raise self._fault(
                inputs,
                f"gives {what}, which cannot be compared. Return data or axes, or add a probe.",
            )
        elif key.judge and (said := self._judged(got, expected, inputs)):
            problem = f"fails its own test ({said})"
        elif not key.judge and not same(got, expected, key.tolerance):
            problem = f"gives {show(got)}, but the case expects {show(expected)}"
        elif (figure := getattr(case, "published", None)) and not rounds_to(got, figure):
            problem = f"gives {show(got)}, but the published figure is {figure}"
        else:
            return expected
        raise self._fault(inputs, f"{problem}. Mend the solution or the case.")

    def _judged(self, got: Value, expected: Value, inputs: list[Any]) -> Any:
        try:
            return compiled(self.key.judge)(got, expected, *unpack(inputs))
        except Exception as error:
            raise self._slip(f"has a judge that fails ({error!r}).") from error

    def _fault(self, inputs: list[Any], problem: str, line: int = 0) -> AuthorError:
        name = self.task.name
        call = shorten(show_call(name, inputs), 120) if inputs else name
        line = line or self.lesson.definitions[name].line
        return AuthorError(self.lesson.source.lesson, line, f"{call} {problem}")

    def _slip(self, problem: str) -> AuthorError:
        return slip(self.lesson.source, self.task.name, problem)

    @contextmanager
    def _blaming(self, problem: str) -> Iterator[None]:
        try:
            yield
        except TypeError as error:
            raise self._slip(f"{problem}: {error}.") from None


def _sentences(docstring: str) -> list[str]:
    return re.split(r"(?<=\.) (?=[A-Z`])", " ".join(docstring.partition(">>>")[0].split()))


def _with_shares(groups: list[GroupKey]) -> list[GroupKey]:
    kinds = Counter((group.public, group.edge) for group in groups)
    for group in groups:
        spare = 0 if group.edge or kinds[group.public, True] else SHARES[group.public, True]
        group.share = (SHARES[group.public, group.edge] + spare) / kinds[group.public, group.edge]
    return groups
