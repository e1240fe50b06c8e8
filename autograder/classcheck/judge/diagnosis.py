"""Names a mistake from how an answer behaves. When in doubt it names none."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain

from classcheck.judge import patterns, traits
from classcheck.judge.attempt import FEWEST_THROUGH_NOISE, Attempt, Trial, is_unguarded
from classcheck.judge.compare import alike, complaint
from classcheck.judge.errors import meaning
from classcheck.judge.patterns import Pattern
from classcheck.judge.values import Raised, Value, flat
from classcheck.key import KnownMistake

# For a trait, or an edge case's name: the words that the docstring's rule for it would have.
RULE_WORDS = {
    "undefined": r"\bnan\b",
    "answer_infinite": r"\binf",
    "invalid": r"\braise",
    "tied|tied_vote|equal|equal_distances": r"\btie|\bequal|\bsame distance",
    "constant_column": r"\bconstant",
    "absent": r"\babsent|\bmissing from|\bnever (appear|occur)",
}


@dataclass
class Diagnosis:
    id: str
    advice: str
    explains: list[Trial]
    is_exact: bool = False
    """It is a known mistake, with nothing else wrong on ordinary input."""


def diagnose(attempt: Attempt) -> Diagnosis | None:
    named = {getattr(trial.complaint, "mistake", None) for trial in attempt.failures}
    if len(named) == 1 and (name := named.pop()):  # by the author's judge
        return Diagnosis(name, str(attempt.failures[0].complaint), attempt.failures)
    ways = [_authors_mistake, _presentation, _derived_mistake, _slip, _through_noise]
    # Where nearly every case raises, the error says more than the few that get through.
    raising = sum(type(trial.got) is Raised for trial in attempt.ordinary)
    ways += [_error, _condition] if raising > 0.8 * len(attempt.ordinary) else [_condition, _error]
    for way in [*ways, _edge_case]:
        if found := way(attempt):
            return found
    return None


def right_but_for_presentation(attempt: Attempt) -> list[Trial]:
    """The failures that are the right answer, rounded, as a percentage or in brackets."""
    found = _presentation(attempt)
    return found.explains if found else []


def _authors_mistake(attempt: Attempt) -> Diagnosis | None:
    known = (known for known in attempt.exercise.mistakes if not known.derived)
    return _leader(_match(attempt, mistake) for mistake in known)


def _derived_mistake(attempt: Attempt) -> Diagnosis | None:
    """Each is true if it fits, so the first will do."""
    known = (known for known in attempt.exercise.mistakes if known.derived)
    matches = (_match(attempt, mistake) for mistake in known)
    return next((m for m in matches if m and len(m.explains) >= FEWEST_THROUGH_NOISE), None)


def _leader(candidates: Iterable[Diagnosis | None]) -> Diagnosis | None:
    ranked = sorted(filter(None, candidates), key=lambda found: -len(found.explains))
    is_tied = len(ranked) > 1 and len(ranked[0].explains) == len(ranked[1].explains)
    return ranked[0] if ranked and not is_tied else None


def _output(known: KnownMistake, trial: Trial) -> Value:
    return known.outputs[trial.position[0]][trial.position[1]]


def _shows(attempt: Attempt, known: KnownMistake, trial: Trial) -> bool:
    output = _output(known, trial)
    return complaint(attempt.exercise, output, trial.expected, trial.inputs) is not None


def _match(attempt: Attempt, known: KnownMistake) -> Diagnosis | None:
    def agrees(trial: Trial) -> bool:
        return alike(attempt.exercise, trial.got, _output(known, trial), trial.inputs)

    wrong = [trial for trial in attempt.ordinary if trial.failed]
    evidence = attempt.ordinary
    if not wrong:
        groups = {t.position[0] for t in attempt.trials if _shows(attempt, known, t)}
        evidence = [trial for trial in attempt.trials if trial.position[0] in groups]
    if not all(map(agrees, [*wrong, *evidence])):
        return None
    explains = [t for t in attempt.failures if agrees(t) and _shows(attempt, known, t)]
    return Diagnosis(known.id, known.advice, explains, is_exact=True) if explains else None


def _fitting(attempt: Attempt, options: Callable[[Trial], Iterable[Pattern]]) -> Diagnosis | None:
    (trials, wrong), tolerance = attempt.clean, attempt.exercise.tolerance
    for pattern in options(wrong[0]) if wrong else ():
        is_guessed = pattern.id in ("scaled", "shifted") and _variety(wrong) < FEWEST_THROUGH_NOISE
        if not is_guessed and all(
            pattern.fits(t.got, t.expected, tolerance) for t in wrong + trials
        ):
            explains = [t for t in attempt.failures if pattern.fits(t.got, t.expected, tolerance)]
            return Diagnosis(pattern.id, pattern.advice, explains)
    return None


def _variety(trials: list[Trial]) -> int:
    return len({repr(trial.got) for trial in trials[:40]})


def _presentation(attempt: Attempt) -> Diagnosis | None:
    found = _fitting(attempt, lambda trial: patterns.presentations(trial.got))
    # Where every right answer is tiny, `return 0` would look like rounding.
    return found if found and any(any(flat(t.got)) for t in found.explains) else None


def _slip(attempt: Attempt) -> Diagnosis | None:
    trials, wrong = attempt.clean
    if found := _fitting(attempt, patterns.slips):
        return found
    likeness = wrong and patterns.resemblance(trials, wrong, attempt.exercise.tolerance)
    return Diagnosis(*likeness, wrong) if likeness else None


def _through_noise(attempt: Attempt) -> Diagnosis | None:
    """A known mistake, together with a missing guard, a percentage or rounding."""
    (trials, wrong), exercise = attempt.clean, attempt.exercise
    if _variety(wrong) < FEWEST_THROUGH_NOISE or exercise.judge:
        return None
    for dress in [Pattern("", "", lambda value: value), *patterns.presentations(wrong[0].got)]:
        found = (
            (known, _explained(attempt, known, dress, wrong, trials)) for known in exercise.mistakes
        )
        matches = [match for match in found if match[1]]
        authors = [match for match in matches if not match[0].derived]
        if matches and len(authors) < 2:
            known, explains = (authors or matches)[0]
            edges = (t for t in attempt.failures if t.group.edge)
            explains += [
                t for t in edges if dress.fits(t.got, _output(known, t), exercise.tolerance)
            ]
            also = f" Also: {dress.advice[0].lower()}{dress.advice[1:]}" if dress.advice else ""
            return Diagnosis(known.id, known.advice + also, explains)
    return None


def _explained(
    attempt: Attempt, known: KnownMistake, dress: Pattern, wrong: list[Trial], trials: list[Trial]
) -> list[Trial]:
    """The failures that a mistake accounts for, if it fits wherever it gives an answer itself."""
    fitting = []
    for trial in chain(wrong, (trial for trial in trials if not trial.failed)):
        output = _output(known, trial)
        if dress.fits(trial.got, output, attempt.exercise.tolerance):
            fitting.append(trial)
        elif not is_unguarded(output):  # the wrong version may lack a guard that the student has
            return []
    explains = [trial for trial in fitting if trial.failed and _shows(attempt, known, trial)]
    is_enough = len(fitting) > len(trials) / 2 and _variety(explains) >= FEWEST_THROUGH_NOISE
    return explains if is_enough else []


def _condition(attempt: Attempt) -> Diagnosis | None:
    """The trait of the input that separates failures from passes, on the spare cases too."""
    trials = attempt.trials + attempt.spare
    if not any(not trial.failed for trial in trials) and len({type(t.got) for t in trials}) == 1:
        return None
    names = attempt.exercise.parameters
    kinds: dict[str, Callable[[Trial], bool]] = {
        "is wrong": lambda trial: trial.failed,
        "raises an error": lambda trial: trial.failed and type(trial.got) is Raised,
        "gives NaN or infinity": lambda trial: trial.lacks_a_guard,
    }
    profiles = [traits.profile_of(t.group, t.position[1], names) for t in trials]
    found, failures = [], sum(trial.failed for trial in trials)
    for verb, shows in kinds.items():
        failing = [trial for trial in trials if shows(trial)]
        if not any(map(shows, attempt.trials)) or 2 * len(failing) < failures:
            continue  # it is not the main fault
        shown = [case for case, trial in zip(profiles, trials, strict=True) if shows(trial)]
        others = [case for case, trial in zip(profiles, trials, strict=True) if not shows(trial)]
        if rule := traits.condition(shown, others, verb):
            advice = rule.advice + " It passes the other cases." * (verb == "is wrong")
            advice += _rule(attempt, rule.id)
            found.append((rule.is_exact, Diagnosis(f"fails_when_{rule.id}", advice, failing)))
    return max(found, key=lambda pair: pair[0], default=(0, None))[1]


def _error(attempt: Attempt) -> Diagnosis | None:
    errors = [trial for trial in attempt.ordinary if trial.failed and type(trial.got) is Raised]
    meanings = {meaning(trial.got) for trial in errors}
    if len(meanings) == 1 and (found := meanings.pop()):
        raised = (trial for trial in attempt.failures if type(trial.got) is Raised)
        return Diagnosis(*found, [trial for trial in raised if meaning(trial.got) == found])
    return None


def _edge_case(attempt: Attempt) -> Diagnosis | None:
    if any(trial.failed for trial in attempt.ordinary):
        return None
    names = list(dict.fromkeys(f'"{trial.group.name}"' for trial in attempt.failures))
    advice = f"It is right on ordinary input, and wrong on {' and '.join(names[:2])}."
    first = attempt.failures[0]
    case = traits.profile_of(first.group, first.position[1], attempt.exercise.parameters)
    about = next((trait.id for trait in case.traits if trait.id in traits.SPECIAL_ANSWERS), "")
    about = about or ("tied" if re.search(r"\btie|\bequal", names[0]) else "")
    return Diagnosis("edge_case", advice + _rule(attempt, about), attempt.failures)


def _rule(attempt: Attempt, trait: str) -> str:
    """The docstring's own sentence on the matter, if it plainly has one."""
    words = next((words for ids, words in RULE_WORDS.items() if trait in ids.split("|")), None)
    rules = [rule for rule in attempt.exercise.rules if words and re.search(words, rule, re.I)]
    return f" The docstring says: {' '.join(rules)}" if 0 < len(rules) <= 2 else ""
