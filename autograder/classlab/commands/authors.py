"""Commands for people who write homeworks."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from classlab.errors import ClasslabError

if TYPE_CHECKING:
    from classlab.course.verify import Proof


@click.command()
@click.argument("homework", metavar="HW")
@click.option("--from", "original", metavar="HW", help="Copy this homework, to edit.")
def new(homework: str, original: str | None) -> None:
    """Start a homework of your own in the current folder."""
    from classlab.course.homework import find_homework
    from classlab.course.scaffold import scaffold

    source = scaffold(homework, Path(), find_homework(original) if original else None)
    click.echo(f"Edit {source.lesson} and {source.hidden}, then run: classlab verify {homework}")


@click.command()
@click.option("--check", is_flag=True, help="Write nothing, and fail if anything is out of date.")
def build(check: bool) -> None:
    """Regenerate assignments/ from the homeworks in the current folder."""
    from classlab.course.handout import handout, refresh, stale_files
    from classlab.course.homework import find_homework, homeworks

    sources = [find_homework(source.name) for source in homeworks(Path.cwd())]
    if not sources:
        raise ClasslabError("This folder has no homeworks. Start one with `classlab new hw1_mine`.")
    for source in sources:
        folder = Path("assignments", source.name)
        if not check:
            for name in refresh(source, folder):
                click.echo(
                    f"Kept {folder / name}, which has been edited. Move it to get a new one."
                )
        elif stale := stale_files(handout(source, for_otter=False), folder):
            raise ClasslabError(f"{folder / stale[0]} is out of date. Run `classlab build`.")
        click.echo(f"{folder} {'is up to date' if check else 'built'}")


@click.command()
@click.argument("homework", metavar="[HW]", required=False)
@click.option("--seeds", type=click.IntRange(1), default=1, help="How many seeds to try.")
@click.option("--strict", is_flag=True, help="Fail on weak spots too.")
def verify(homework: str | None, seeds: int, strict: bool) -> None:
    """Prove that the tests are fair and strong."""
    from classcheck.key import Key
    from classlab.course import verify as proving
    from classlab.course.cache import build_key
    from classlab.course.homework import current_course, find_homework
    from classlab.course.weak_spots import guessable_letters

    problems, has_survivors = 0, False
    earlier: list[Key] = []
    for name in [homework] if homework else [source.name for source in current_course()]:
        proofs = proving.verify(find_homework(name), seeds)
        click.echo(_table(name, proofs))
        key = build_key(find_homework(name))
        weak = [f"{proof.exercise}: {spot}" for proof in proofs for spot in proof.weak_spots]
        weak += guessable_letters(key, earlier)
        earlier.append(key)
        problems += len(weak) * strict
        for spot in weak:
            click.echo(f"Weak spot. {spot}")
        for proof in proofs:
            for problem, seed in proof.problems.items():
                click.echo(f"{proof.exercise} (seed {seed}): {problem}")
                problems, has_survivors = problems + 1, has_survivors or "mutant" in problem
    if problems:
        remedy = "Catch a surviving mutant with a new case, or list it under `equivalent`."
        raise ClasslabError(f"{problems} to mend, listed above. {remedy * has_survivors}".strip())


def _table(homework: str, proofs: "Sequence[Proof]") -> str:
    width = max(map(len, [homework, *(proof.exercise for proof in proofs)]))

    def line(name: str, *cells: object) -> str:
        return name.ljust(width) + "".join(f"{cell:>10}" for cell in cells)

    lines = ["", line(homework, "cases", "mistakes", "mutants", "exempt", "cheat", "time")]
    for proof in proofs:
        counts = proof.cases, proof.mistakes, proof.mutants, proof.equivalent
        shares = f"{proof.best_cheat:.0%}", f"{proof.time_used:.0%}"
        word, colour = ("FAILED", "red") if proof.problems else ("ok", "green")
        lines.append(f"{line(proof.exercise, *counts, *shares)}  {click.style(word, fg=colour)}")
    return "\n".join(lines)
