"""A plot is judged on its data and labels, however it was drawn."""

import base64
import io

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from PIL import Image

from classcheck.judge.compare import difference
from classcheck.judge.values import plain
from classcheck.run import drawing

matplotlib.use("Agg")
VALUES = np.random.default_rng(0).normal(size=60)
COUNTS, EDGES = np.histogram(VALUES, 6)
NAMED = pd.Series([9.0, 3, 5, 7, 9, 1, 4, 2, 8, 6, 2, 5], list("lkjihgfedcba"))
MONTHS = pd.Series([7.0, 3, 5, 4], pd.date_range("2024-01-01", periods=4, freq="MS"))
DAYS = pd.Series(
    [7.0, 3, 5, 4], pd.to_datetime(["2024-01-02", "2024-01-05", "2024-02-01", "2024-02-03"])
)
SHUFFLED = DAYS.iloc[[2, 0, 3, 1]]

ALIKE = {
    "histogram": [
        lambda: plt.hist(VALUES, 6),
        lambda: plt.hist(VALUES, 6, histtype="step"),
        lambda: plt.hist(VALUES, 6, rwidth=0.8),
        lambda: plt.stairs(COUNTS, EDGES),
        lambda: plt.bar(EDGES[:-1], COUNTS, np.diff(EDGES), align="edge"),
        lambda: pd.Series(VALUES).plot.hist(bins=6, ylabel=""),
    ],
    "named line": [lambda: plt.plot(NAMED.index, NAMED), NAMED.plot],
    "named bars": [
        lambda: plt.bar(NAMED.index, NAMED),
        NAMED.plot.bar,
        NAMED.sort_values().plot.barh,
    ],
    "monthly bars": [
        MONTHS.plot.bar,
        lambda: plt.bar(MONTHS.index, MONTHS, 20),
        MONTHS.to_period("M").plot.bar,
    ],
    "monthly line": [MONTHS.plot, lambda: plt.plot(MONTHS)],
    "daily line": [
        DAYS.plot,
        lambda: plt.plot(DAYS),
        lambda: plt.plot(DAYS.index.strftime("%Y-%m-%d"), DAYS),
    ],
    "scatter": [
        lambda: plt.scatter(VALUES, VALUES**2),
        lambda: (plt.plot(VALUES[::-1], VALUES[::-1] ** 2, "o"), plt.plot([0, 1], [0, 1], "--")),
    ],
}


def drawn(draw):
    plt.close("all")
    draw()
    return plain(plt.gcf())


@pytest.mark.parametrize("kind", ALIKE)
def test_every_way_of_drawing_it_matches_every_other_and_no_other_plot(kind):
    drawings = [drawn(draw) for draw in ALIKE[kind]]
    assert {difference(a, b, ()) for a in drawings for b in drawings} == {""}
    others = (drawn(ways[0]) for name, ways in ALIKE.items() if name != kind)
    assert all(difference(other, drawings[0], ()) for other in others)


@pytest.mark.parametrize(
    ("right", "wrong", "says"),
    [
        (DAYS.plot, lambda: plt.plot(SHUFFLED), "joins them out of order"),
        (
            lambda: plt.plot([0, 0.2, 0.5, 1], [0, 0.6, 0.9, 1]),
            lambda: plt.plot([0.2, 0.5, 1], [0.6, 0.9, 1], "-", [0, 1], [0, 1], "--"),
            "at [0.0, 0.0]",
        ),
        (DAYS.plot, DAYS.plot.bar, "should be drawn as a line"),
        (MONTHS.plot.bar, (MONTHS + 1).plot.bar, "at ['2024-01-01', 7.0]"),
        (NAMED.plot.bar, lambda: plt.bar(sorted(NAMED.index), NAMED), "at ['l', 9.0]"),
        (lambda: plt.hist(VALUES, 6), lambda: plt.hist(VALUES), "top of a bar"),
    ],
)
def test_a_wrong_plot_is_told_why(right, wrong, says):
    assert says in difference(drawn(wrong), drawn(right), ())


def image_of(ax):
    plain(ax)
    return Image.open(io.BytesIO(base64.b64decode(drawing.image()))).convert("L")


def test_the_image_keeps_a_label_that_sticks_out_of_the_figure():
    widths = []
    for name in ("a", "first class, female passengers of known age"):
        ax = plt.subplots()[1]
        ax.barh([name], [1])
        widths.append((image_of(ax).width, ax.get_tightbbox().width))
    for drawn, needed in widths:
        assert needed - 10 < drawn < needed + 30
    assert widths[1][0] > 640


def test_the_image_keeps_a_dark_background_for_its_light_text():
    with plt.style.context("dark_background"):
        ax = plt.subplots()[1]
        ax.plot([1, 2, 4])
    image = image_of(ax)
    assert image.getpixel((0, 0)) < 20
    assert image.getextrema()[1] > 235
