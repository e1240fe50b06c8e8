"""Settling what needs a person: overrides, extensions, mended files and weights."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from flask import Blueprint, abort, request, send_file
from werkzeug import Response

from classlab.errors import ClasslabError
from classlab.ledger.facts import Kind, Ledger
from classlab.marking.forms import About, Values, read_decisions
from classlab.marking.lateness import Extension
from classlab.marking.overrides import EVERYONE, TOTAL, Override, read_overrides
from classlab.marking.policy import set_points
from classlab.names import file_stems, valid_text
from classlab.reports.attention import concerns
from classlab.reports.history import history_text
from classlab.reports.pages import feedback_values
from classlab.review.context import back, line, number, page, review, seat

views = Blueprint("settle", __name__)


@views.get("/settle")
def index() -> str:
    desk = review().desk
    with desk.open() as folder:
        graded = desk.graded(folder)
        return page(
            "settle.html",
            graded=graded,
            concerns=concerns(graded),
            queues=desk.queues,
            extensions=read_decisions(folder.ledger, Kind.EXTENSION),
            for_everyone=read_overrides(folder.ledger).get(EVERYONE, {}),
        )


@views.get("/student")
def student() -> str:
    desk = review().desk
    with desk.open() as folder:
        graded, asked = desk.graded(folder), _known(request.args.get("id", ""))
        return page(
            "student.html",
            graded=graded,
            queues=desk.queues,
            extensions=read_decisions(folder.ledger, Kind.EXTENSION),
            own_overrides=read_overrides(folder.ledger).get(asked, {}),
            history=history_text(folder.ledger, asked).split("\n"),
            **feedback_values(graded.key, graded.standings[asked]),
        )


@views.get("/file")
def file() -> Response:
    """As it was handed in, to read or to mend. It is only ever a download, never a page."""
    desk, name = review().desk, request.args.get("name", "")
    with desk.open():
        attempt = desk.members.attempts.get(request.args.get("id", ""))
        files = {valid_text(n): path for n, path in attempt.entry.files.items()} if attempt else {}
        if name not in files:
            abort(404, "There is no such file.")
        content = io.BytesIO(files[name].read_bytes())
    [safe] = file_stems([name.rpartition("/")[2]], ()).values()
    return send_file(content, "application/octet-stream", as_attachment=True, download_name=safe)


@views.post("/override")
def override() -> Response:
    desk, who, exercise = review().desk, request.form["student"], request.form["exercise"]
    with desk.open() as folder:
        about, values = (who if who == EVERYONE else _known(who), exercise), None
        if "withdraw" not in request.form:
            policy = desk.graded(folder).policy
            # Out of what the page shows, which is the points after any reweighting.
            out_of = (policy.points | {TOTAL: policy.possible}).get(exercise, 0)
            score, reason = number("score"), line("reason")
            if score is None or not reason:
                raise ClasslabError("Give both a score and a reason. The student sees the reason.")
            if score > out_of or not out_of:
                raise ClasslabError(f"The score is {score:g}, but it is out of {out_of:g}.")
            values = vars(Override(score, out_of, reason))
        _decide(folder.ledger, Kind.OVERRIDE, about, values)
    return back("Saved." if values else "Withdrawn.")


@views.post("/extension")
def extension() -> Response:
    days = number("extra_days"), number("days_late")
    values = None if days == (None, None) else vars(Extension(*days, line("reason")))
    with review().desk.open() as folder:
        _decide(folder.ledger, Kind.EXTENSION, (_known(request.form["student"]), ""), values)
    return back("Saved." if values else "They have no extension, and no days are given.")


@views.post("/points")
def points() -> Response:
    desk, exercise = review().desk, request.form["exercise"]
    with desk.open() as folder:
        if (worth := 0 if "drop" in request.form else number("points")) is None:
            raise ClasslabError("Give the points. 0 drops the exercise.")
        if desk.graded(folder).policy.points.get(exercise) != request.form.get("was", type=float):
            raise ClasslabError(f"Not saved: somebody has just changed {exercise}. Reload.")
        set_points(folder.path, folder.ledger, desk.key, exercise, worth, seat().name)
    return back(f"{exercise} is {f'worth {worth:g}' if worth else 'dropped'}.")


@views.post("/work")
def work() -> Response:
    """Grades a mended or late file as one student's."""
    state, who = review(), _known(request.form["student"])
    uploads = {file.filename: file for file in request.files.getlist("work") if file.filename}
    if not uploads:
        raise ClasslabError("Choose the file first.")
    with TemporaryDirectory(prefix="classlab-") as folder:
        paths = {name: Path(folder, safe) for name, safe in file_stems(uploads, ()).items()}
        for name, path in paths.items():
            uploads[name].save(path)
        state.runs.grade(list(paths.values()), who)
    with state.desk.open() as opened:
        grade = state.desk.graded(opened).standings[who]
    so_far = " so far" if grade.awaiting else ""
    outcome = grade.reason or f"{grade.total:g} out of {grade.possible:g}{so_far}."
    return back(f"{grade.name}: {outcome}")


@views.post("/retry")
def retry() -> Response:
    review().runs.grade()
    return back("Whatever was held has been graded again.")


def _known(student: str) -> str:
    return student if student in review().desk.names else abort(404, "There is no such student.")


def _decide(ledger: Ledger, kind: Kind, about: About, values: Values | None) -> None:
    """Refuses to replace a decision that was made after the page was drawn."""
    with ledger.transaction():
        earlier = ledger.facts(kind, *about)
        if earlier and earlier[-1].id > request.form.get("seen", 0, type=int):
            raise ClasslabError(f"Not saved: {earlier[-1].author} has just decided this. Reload.")
        ledger.update(kind, *about, values, seat().name)
