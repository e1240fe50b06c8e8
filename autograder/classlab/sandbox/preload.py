"""What each fork server has loaded, and tried once, so that no child pays for a first use."""

import contextlib
import importlib
import io
from collections.abc import Iterable

from classcheck.run import drawing

SKLEARN = """compose datasets discriminant_analysis ensemble impute linear_model metrics
    model_selection naive_bayes neighbors neural_network pipeline preprocessing svm tree"""
MODULES = {
    "numpy": ["numpy.random", "numpy.typing", "numpy.ma", "classcheck.lesson", "statistics"],
    "pandas": ["pandas"],
    "scipy": ["scipy.stats"],
    "sklearn": [f"sklearn.{name}" for name in SKLEARN.split()],
    "matplotlib": ["matplotlib.pyplot"],
}
# A submission gets the first that suits it. A bigger one forks more slowly, and once SciPy is
# loaded, every call must be watched in case it is to a forbidden library.
SERVERS = [
    ["numpy"],
    ["numpy", "pandas"],
    ["numpy", "pandas", "matplotlib"],
    ["numpy", "pandas", "scipy"],
    ["numpy", "pandas", "scipy", "sklearn"],
    list(MODULES),
]
BUILT_ON = {"pylab": ["matplotlib"], "seaborn": ["matplotlib", "scipy"]}


def server_for(packages: Iterable[str]) -> int:
    """Its place in `SERVERS`."""
    wanted = {base for name in packages for base in BUILT_ON.get(name, [name])} & MODULES.keys()
    return next(number for number, loaded in enumerate(SERVERS) if wanted.issubset(loaded))


def preload(libraries: Iterable[str]) -> None:
    for library in libraries:
        with contextlib.suppress(ImportError):  # an answer that needs it is held for review
            for module in MODULES[library]:
                importlib.import_module(module)
            if try_out := FIRST_USES.get(library):
                try_out()


def _read_a_table() -> None:
    import pandas as pd

    table = pd.read_csv(io.StringIO("group,x\na,1\nb,\n")).dropna()
    table[table["group"] == "a"].groupby("group")["x"].mean()


def _fit_a_model() -> None:
    import pandas as pd
    from sklearn.linear_model import LogisticRegression

    X, y = pd.DataFrame({"x": [0, 1]}), [0, 1]
    LogisticRegression().fit(X, y).score(X, y)


def _draw_a_plot() -> None:
    import matplotlib.pyplot as plt

    figure, axes = plt.subplots()
    axes.plot([0, 1])
    drawing.describe_figure(figure)
    drawing.image()
    drawing.figures.clear()
    plt.close(figure)


FIRST_USES = {"pandas": _read_a_table, "sklearn": _fit_a_model, "matplotlib": _draw_a_plot}
