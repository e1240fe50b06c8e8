"""Commands that show homeworks and hand them out."""

from pathlib import Path

import click


@click.command()
def list_homeworks() -> None:
    """Show the homeworks, with their exercises and points."""
    from classlab.course import cache
    from classlab.course.homework import known_homeworks

    for source in known_homeworks().values():
        points = cache.points(source)
        click.secho(f"{source.name} ({sum(points.values()):g} points)", bold=True)
        listed = ", ".join(f"{name}\N{NO-BREAK SPACE}{value:g}" for name, value in points.items())
        wrapped = click.wrap_text(listed, 96, initial_indent="  ", subsequent_indent="  ")
        click.echo(wrapped.replace("\N{NO-BREAK SPACE}", " "))


@click.command()
@click.argument("homework", metavar="HW")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def start(homework: str, folder: Path) -> None:
    """Write a homework into a new folder, to work on it."""
    from classlab.course import handout
    from classlab.course.homework import find_homework

    handout.start(find_homework(homework), folder)
    click.echo(f"Open {folder / homework}.ipynb or .py. Run pytest in {folder} to check your work.")


@click.command()
@click.argument("homework", metavar="HW")
@click.option("--out", required=True, metavar="DIR", type=click.Path(path_type=Path))
@click.option("--seed", type=int, help="Seed for the hidden cases, in place of the homework's.")
@click.option(
    "--time-factor",
    type=click.FloatRange(0, min_open=True),
    default=1.0,
    help="Multiply every time limit.",
)
@click.option("--solved", is_flag=True, help="Write the solved, executed notebook instead.")
def release(homework: str, out: Path, seed: int | None, time_factor: float, solved: bool) -> None:
    """Write the handout's zip and the Gradescope autograder."""
    from classlab.course.homework import find_homework
    from classlab.course.release import release_solved
    from classlab.gradescope.package import release_zips

    source = find_homework(homework)
    for path in (
        release_solved(source, out) if solved else release_zips(source, out, seed, time_factor)
    ):
        click.echo(f"Wrote {path}")
