"""One student's history, for appeals: every attempt, result, mark and decision."""

from classcheck.result import Outcome
from classlab.ledger.attempts import attempt_from, counted_attempt, parse_result, read_attempts
from classlab.ledger.facts import Fact, Kind, Ledger
from classlab.marking.lateness import Extension
from classlab.marking.marks import edit_from
from classlab.marking.overrides import EVERYONE, Override
from classlab.marking.policy import POLICY
from classlab.reports.terminal import escaped


def history_text(ledger: Ledger, student: str) -> str:
    kinds = set(Kind) - {Kind.SETTING, Kind.STUDENT}
    facts = [fact for kind in kinds for fact in ledger.facts(kind, student)]
    facts += ledger.facts(Kind.OVERRIDE, EVERYONE) + ledger.facts(Kind.SETTING, "", POLICY)
    lines = [
        f"{fact.time.replace('T', ' ').removesuffix('+00:00')} UTC  {fact.author}  "
        + _described(ledger, fact)
        for fact in sorted(facts)
    ]
    attempts = read_attempts(ledger, student).get(student)
    now = (
        f"attempt {counted_attempt(attempts).number} counts"
        if attempts
        else "nothing was handed in"
    )
    return "\n".join(
        escaped(" ".join(line.splitlines())) for line in [f"{student}: {now}.", *lines]
    )


def _described(ledger: Ledger, fact: Fact) -> str:
    value = fact.value
    if fact.kind == Kind.ATTEMPT:
        attempt = attempt_from(ledger, fact)
        entry = attempt.entry
        files = ", ".join(entry.files) if attempt.has_files else "its files were not kept"
        parts = [files or "no files"]
        if entry.submitted:
            parts.append(f"handed in {entry.submitted}")
        if entry.late:
            parts.append("flagged late")
        if attempt.digest:
            parts.append(f"submission {attempt.digest}")
        return f"Attempt {attempt.number}: {'; '.join(parts)}"
    if fact.kind == Kind.RESULT:
        return f"Result of attempt {fact.subject}: {_result(fact)}"
    if fact.kind == Kind.MARK:
        edit = edit_from(fact)
        what = f"Comment on {fact.subject}" if edit.is_comment else f"Mark for {fact.subject}"
        items = "; ".join(f"{worth:g}: {text}" for text, worth in edit.items.items())
        return f"{what}: {edit.value or 'withdrawn'}{f' ({items})' if items else ''}"
    if fact.kind == Kind.OVERRIDE:
        whose = " for everyone" if fact.student == EVERYONE else ""
        return f"Override of {fact.subject}{whose}: {Override(**value) if value else 'withdrawn'}"
    if fact.kind == Kind.EXTENSION:
        return f"Extension: {Extension(**value) if value else 'withdrawn'}"
    if fact.kind == Kind.GRADE:
        return f"Total: {value.replace('_', ' ') if isinstance(value, str) else format(value, 'g')}"
    rules = (line.split("#")[0].strip() for line in value.splitlines())
    return f"Policy: {', '.join(rule for rule in rules if '=' in rule) or 'none'}"


def _result(fact: Fact) -> str:
    if not (result := parse_result(fact.body)):
        return "cannot be read"
    if result.status != Outcome.GRADED:
        return f"needs review. {result.reason}"
    lost = [
        f"{n} {v.score:g}/{v.possible:g}"
        for n, v in result.exercises.items()
        if v.score < v.possible
    ]
    tests = f"classlab {result.kit_version}, tests {result.key_digest}"
    return f"{result.score:g} points{' (' + ', '.join(lost) + ')' if lost else ''}; {tests}"
