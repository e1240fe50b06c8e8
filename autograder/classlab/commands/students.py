"""classlab history and classlab remove"""

from pathlib import Path

import click

folder_argument = click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))


@click.command(short_help="Show a student's attempts, results, marks and decisions.")
@folder_argument
@click.argument("student")
@click.option(
    "--save",
    type=click.Path(file_okay=False, path_type=Path),
    help="Also copy each attempt's files into this new folder.",
)
def history(folder: Path, student: str, save: Path | None) -> None:
    """Show all that a graded folder holds on one student, with who and when."""
    from classlab.classroom import stored_class
    from classlab.ledger.attempts import copy_attempts
    from classlab.outfolder import open_folder
    from classlab.reports.history import history_text

    with open_folder(folder) as graded:
        student = stored_class(graded)[1].names.find(student, str(folder))
        if save:
            copy_attempts(graded.ledger, student, save)
        click.echo(history_text(graded.ledger, student))


@click.command(short_help="Erase a student from a graded folder, work included.")
@folder_argument
@click.argument("student")
@click.confirmation_option(prompt="Their work, marks and history cannot be got back. Erase them?")
def remove(folder: Path, student: str) -> None:
    """Erase a student's work, results, marks and decisions, and their rows in your sheets."""
    from classlab.classroom import remove_student
    from classlab.reports.terminal import escaped

    removed = escaped(remove_student(folder, student))
    click.echo(f"Removed {removed}. Leave their work out of later runs, or they will be back.")
