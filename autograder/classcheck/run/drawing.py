"""A matplotlib figure as its data and labels. A line, a scatter and a bar's top are all points."""

import base64
import io
import math
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import Any

from classcheck.judge.tables import plain_label
from classcheck.judge.values import MOST_ITEMS, Drawing, Opaque, Value

IMAGE_WIDTH, IMAGE_MARGIN, IMAGE_BORDER = 640, 280, 10  # pixels
figures: list[Any] = []
"""The latest that was begun, for an answer that draws and returns nothing."""


def describe_figure(figure: Any) -> Value:
    figures[:] = [figure]
    panels = [_panel(ax) for ax in figure.axes if ax.get_label() != "<colorbar>"]
    if sum(len(marks) for panel in panels for marks in panel["marks"]) > MOST_ITEMS / 4:
        return Opaque("a plot of too many points")
    return Drawing([panel for panel in panels if panel["marks"]])


def image() -> str:
    """The latest figure as a PNG in base 64, or "" if it cannot be rendered."""
    picture = io.BytesIO()
    with suppress(Exception):
        _rendered(figures[0]).save(picture, "png", compress_level=3)
    return base64.b64encode(picture.getvalue()).decode()


def _rendered(figure: Any) -> Any:
    """With room for labels that stick out, then cropped: a tight box would take a second pass."""
    from matplotlib.backends.backend_agg import FigureCanvasAgg
    from matplotlib.colors import to_hex
    from PIL import Image

    canvas, dpi = FigureCanvasAgg(figure), IMAGE_WIDTH / max(figure.get_size_inches())
    area = figure.bbox_inches.padded(IMAGE_MARGIN / dpi)
    canvas.print_figure(os.devnull, dpi, "none", "none", format="raw", bbox_inches=area)
    pixels = canvas.buffer_rgba()  # type: ignore[no-untyped-call]
    drawn = Image.frombuffer("RGBA", (pixels.shape[1], pixels.shape[0]), pixels)
    drawn = drawn.crop(drawn.getbbox())
    size = drawn.width + 2 * IMAGE_BORDER, drawn.height + 2 * IMAGE_BORDER
    page = Image.new("RGB", size, to_hex(figure.get_facecolor()))
    page.paste(drawn, (IMAGE_BORDER, IMAGE_BORDER), drawn)
    return page.quantize(method=Image.Quantize.FASTOCTREE)


def _panel(ax: Any) -> dict[str, Value]:
    is_sideways = any(getattr(c, "orientation", "") == "horizontal" for c in ax.containers)
    name_of = _namer(ax, ax.yaxis if is_sideways else ax.xaxis)

    def points(pairs: Any) -> list[Value]:
        finite = [(float(x), float(y)) for x, y in pairs if math.isfinite(x) and math.isfinite(y)]
        return [[name_of(x), y] for x, y in finite]

    lines = [line for line in ax.lines if line.get_transform() == ax.transData]
    guides = [line for line in lines if len(line.get_xydata()) == 2 and line.get_marker() == "None"]
    curves = [line for line in lines if line not in guides]
    scatters = [c.get_offsets() for c in ax.collections if type(c).__name__ == "PathCollection"]
    joined = [line.get_xydata() for line in curves or guides if line.get_linestyle() != "None"]
    bars = list(_bars(ax, is_sideways))
    grids = [*ax.images, *(c for c in ax.collections if type(c).__name__ == "QuadMesh")]
    marks = [points(pairs) for pairs in [*(line.get_xydata() for line in curves), *scatters, bars]]
    marks += [[[f"cell {n}", float(x)] for n, x in enumerate(g.get_array().ravel())] for g in grids]
    straight = [points(line.get_xydata()) for line in guides]
    labels = (
        ax.get_xlabel() or ax.figure.get_supxlabel(),
        ax.get_ylabel() or ax.figure.get_supylabel(),
    )
    has_points = scatters or any(line.get_marker() != "None" for line in curves)
    kinds = {
        "bars": bars,
        "a line": joined and (curves or not (bars or scatters)),
        "points": has_points,
    }
    legend = ax.get_legend() or next(iter(ax.figure.legends), None)
    return {
        "marks": [found for found in marks if found] or straight,
        "guides": straight,
        "kinds": [kind for kind, drawn in kinds.items() if drawn],
        "zigzags": any(len({b > a for a, b in pairwise(xy[:, 0]) if a != b}) > 1 for xy in joined),
        "xlabel": labels[is_sideways].strip(),
        "ylabel": labels[not is_sideways].strip(),
        "title": "".join(map(ax.get_title, ("left", "center", "right")))
        or ax.figure.get_suptitle(),
        "legend": [text.get_text() for text in legend.get_texts()] if legend else [],
    }


def _bars(ax: Any, is_sideways: bool) -> Iterator[tuple[float, float]]:
    for patch in (patch for patch in ax.patches if patch.get_data_transform() == ax.transData):
        if hasattr(patch, "get_width") and hasattr(patch, "get_x"):
            across = patch.get_x() + patch.get_width() / 2, patch.get_height()
            tops = [
                (patch.get_y() + patch.get_height() / 2, patch.get_width())
                if is_sideways
                else across
            ]
        else:  # a histogram drawn as steps has a level stretch for each bar
            stretches = pairwise(patch.get_path().vertices.tolist())
            tops = [((a[0] + b[0]) / 2, a[1]) for a, b in stretches if a[1] == b[1] and a[0] < b[0]]
        yield from (top for top in tops if top[1])


def _namer(ax: Any, axis: Any) -> Callable[[float], str | float]:
    """What a position stands for, on an axis of dates or of named ticks."""
    formatter = axis.get_major_formatter()
    home = f"{type(formatter).__module__} {type(axis.get_major_locator()).__module__}"
    if frequency := getattr(formatter, "freq", None) or getattr(ax, "freq", None):
        period = sys.modules["pandas"].Period
        return lambda x: _plain(str(period(ordinal=round(x), freq=frequency).start_time))
    if "dates" in home or "pandas" in home:
        to_date = sys.modules["matplotlib.dates"].num2date
        return lambda x: _plain(f"{to_date(x + 1e-6):%Y-%m-%d %H:%M:%S}")
    is_named = type(formatter).__name__.startswith(("StrCategory", "Fixed", "Func"))
    ticks = list(axis.get_majorticklocs()) if is_named else []
    named = zip(ticks, formatter.format_ticks(ticks), strict=True)
    names = {round(tick): _plain(str(text)) for tick, text in named if text and tick == round(tick)}
    # Text such as "20%" is only a number's format.
    is_scale = any(
        re.fullmatch(r"[^A-Za-z]*[%$,\u2212][^A-Za-z]*", str(text)) for text in names.values()
    )
    is_scale |= all(name == tick for tick, name in names.items())
    return lambda x: x if is_scale else names.get(round(x), x)


def _plain(text: str) -> str | float:
    return float(text) if text.replace(".", "", 1).isdecimal() else plain_label(text)
