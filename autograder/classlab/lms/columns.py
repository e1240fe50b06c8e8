"""Which column of an export is this homework's, and what it is marked out of."""

import re
from typing import NamedTuple

from classlab.errors import ClasslabError
from classlab.lms.exports import CANVAS, HEADINGS, MOODLE, Export
from classlab.names import words

CANVAS_ID = re.compile(r"\s*\(\d+\)\s*$")
BRIGHTSPACE_ITEM = re.compile(
    r"(?P<title>.+?)\s+Points Grade(.*?Max ?Points:? *(?P<maximum>[^\s>]*))?.*", re.IGNORECASE
)


class Column(NamedTuple):
    position: int
    title: str
    maximum: str | None
    """As written. None in a Brightspace file that does not state it."""


def find_column(export: Export, homework: str, title: str, chosen: str | None) -> Column | None:
    """The column with exactly this name, or None if one is to be added. Likeness is not enough."""
    if export.platform == MOODLE:  # a worksheet is for one assignment
        return _moodle_column(export)
    columns, header = _grade_columns(export), export.sheet.header
    names = [words(name) for name in ([chosen] if chosen else [homework, title])]
    matches = [c for c in columns if words(c.title) in names or words(header[c.position]) in names]
    if len(matches) > 1 or (chosen and not matches):
        headings = "; ".join(repr(header[each.position]) for each in matches or columns)
        raise ClasslabError(
            f"{export.path} has {'more than one' if matches else 'no'} grade column called "
            f"{chosen or title!r}. Give --column one of: {headings or '(it has none)'}."
        )
    return matches[0] if matches else None


def maximum_of(export: Export, column: Column) -> float | None:
    if column.maximum is None:
        return None
    text, where = column.maximum.strip(), f"{export.path}: the maximum of {column.title!r}"
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        raise ClasslabError(f"{where}, {text}, can be read two ways: write it with two decimals.")
    number = re.fullmatch(r"(\d+(?:[ .,\xa0]\d{3})*?)(?:[.,](\d+))?", text)
    maximum = float(re.sub(r"\D", "", number[1]) + "." + (number[2] or "0")) if number else 0
    if not maximum:
        raise ClasslabError(
            f"{where} is {text or 'missing'}, so marks cannot be scaled: "
            f"give the assignment points in {export.platform} and export again."
        )
    return maximum


def _grade_columns(export: Export) -> list[Column]:
    header = export.sheet.header
    if export.platform != CANVAS:
        items = enumerate(map(BRIGHTSPACE_ITEM.fullmatch, header))
        return [Column(index, item["title"], item["maximum"]) for index, item in items if item]
    if export.points_row is None:
        raise ClasslabError(f"{export.path} has no Points Possible row: export it again.")
    maxima = export.sheet.rows[export.points_row].cells
    return [
        Column(index, CANVAS_ID.sub("", heading), maxima[index])
        for index, heading in enumerate(header)
        if heading not in HEADINGS[CANVAS] and words(maxima[index]) != ["read", "only"]
    ]


def _moodle_column(export: Export) -> Column:
    first = export.sheet.rows[min(export.people)]
    for heading in ("Maximum grade", "Last modified (grade)"):
        if heading not in first.header:
            raise ClasslabError(
                f"{export.path} has no {heading!r} column: download the whole grading worksheet "
                "of an assignment that is graded in points."
            )
    return Column(first.header.index("Grade"), "Grade", first["Maximum grade"])
