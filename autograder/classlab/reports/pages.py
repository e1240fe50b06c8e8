"""The feedback pages, the class report and the marking guide."""

import base64
import hashlib
import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape
from markdown_it import MarkdownIt
from markupsafe import Markup

from classcheck.key import Key
from classlab.marking.standing import Standing
from classlab.outfolder import GRADES, GUIDE, REPORT, OutFolder
from classlab.reports import insights
from classlab.reports.grades import grades_table
from classlab.sheets import to_csv


def write_reports(
    folder: OutFolder, key: Key, standings: Sequence[Standing], not_on_roster: Sequence[str]
) -> None:
    notice = folder.settings.notice
    for standing in standings:
        folder.write(folder.feedback_file(standing.student), feedback_page(key, standing, notice))
    stems = {student: record.stem for student, record in folder.records.items()}
    strangers = [standing for standing in standings if standing.student in not_on_roster]
    folder.write(REPORT, report_page(key, standings, stems, strangers, notice))
    folder.write(GRADES, to_csv(grades_table(key, standings)))
    if key.written:
        folder.write(GUIDE, marking_guide(key))


def feedback_page(key: Key, standing: Standing, notice: str) -> str:
    # The template is given no key, so that it cannot show a model answer.
    return _templates.get_template("feedback.html").render(
        title=key.title,
        notice=notice,
        standing=standing,
        prompts={question.name: question.prompt for question in key.written},
        code=insights.code_by_exercise(standing.result),
    )


def report_page(
    key: Key,
    standings: Sequence[Standing],
    stems: Mapping[str, str],
    not_on_roster: Sequence[Standing],
    notice: str,
) -> str:
    percents = [percent for standing in standings if (percent := standing.percent) is not None]
    patterns = dict(enumerate(insights.patterns(standings)))
    memberships = defaultdict(list)
    for number, pattern in patterns.items():
        for standing in pattern.students:
            memberships[standing.student].append(number)
    return _templates.get_template("report.html").render(
        title=key.title,
        notice=notice,
        standings=standings,
        stems=stems,
        not_on_roster=not_on_roster,
        graded=len(percents),
        median=statistics.median(percents) if percents else None,
        histogram=insights.histogram(percents),
        statuses=insights.statuses_by_exercise(standings),
        mistakes={number: p for number, p in patterns.items() if p.verdict.mistake},
        lookalikes={number: p for number, p in patterns.items() if not p.verdict.mistake},
        memberships=memberships,
    )


def marking_guide(key: Key) -> str:
    return _templates.get_template("marking-guide.md").render(key=key)


@cache
def _asset(name: str) -> Markup:
    return Markup((files("classlab.reports") / "templates" / name).read_text("utf-8"))


@cache
def _fingerprint(name: str) -> str:
    """How a content security policy names the one style sheet or script that it allows."""
    return "sha256-" + base64.b64encode(hashlib.sha256(_asset(name).encode()).digest()).decode()


@cache
def _markdown(text: str) -> Markup:
    return Markup(MarkdownIt("js-default").render(text))


_templates = Environment(
    loader=PackageLoader("classlab.reports"),
    autoescape=select_autoescape(),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(asset=_asset, fingerprint=_fingerprint)
_templates.filters.update(markdown=_markdown, points="{:g}".format)
