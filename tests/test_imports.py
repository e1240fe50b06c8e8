"""Imports point one way, so that each package can be read without those above it."""

import ast

from support.course import ROOT

# From the top. A module may import from its own layer and from those below.
LAYERS = [
    "__init__ __main__ cli commands",
    "classroom regrading receiving review demo progress gradescope",
    "reports",
    "copying",
    "marking lms",
    "outfolder ledger grading course sandbox authoring probes",
    "sheets names files templating errors",
    "classcheck",
]
DEPTH = {name: depth for depth, layer in enumerate(LAYERS) for name in layer.split()}


def depth_of(parts):
    """Of a dotted name's parts, or a path's."""
    return DEPTH[parts[1] if parts[0] == "classlab" else parts[0]]


def imports_in(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_no_module_imports_from_a_layer_above_it():
    source, upward = ROOT / "autograder", []
    for path in source.glob("class*/**/*.py"):
        own = depth_of(path.relative_to(source).with_suffix("").parts)
        for name in imports_in(path):
            if name.startswith("classlab.") and depth_of(name.split(".")) < own:
                upward.append(f"{path.relative_to(source)} imports {name}")
    assert upward == []
