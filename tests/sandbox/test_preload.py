"""A submission gets a server that has loaded what it needs, and no library that it does not."""

import pytest

from classcheck.load.cells import Cell
from classcheck.load.program import Program
from classlab.sandbox.preload import SERVERS, server_for
from support.course import key


@pytest.mark.parametrize(
    ("code", "wanted", "unwanted"),
    [
        ("def auc(x, y):\n    return 1", set(), {"pandas", "matplotlib"}),
        ("def auc_by_group(table):\n    return table", {"pandas"}, {"scipy", "matplotlib"}),
        ("def plot_roc(y, scores):\n    return y.plot()", {"matplotlib"}, {"scipy"}),
        ("def auc(x, y):\n    import sklearn.metrics", {"sklearn", "scipy"}, {"matplotlib"}),
        ("import seaborn", {"matplotlib", "scipy", "pandas"}, set()),
    ],
)
def test_the_server_fits_the_code_and_its_cases(code, wanted, unwanted):
    program = Program(key("hw6_roc"), "a.py", [Cell("a.py", code)])
    loaded = set(SERVERS[server_for(program.packages(program.to_run()))])
    assert wanted <= loaded
    assert not unwanted & loaded
