"""Fills in the text files that handouts, new homeworks and autograder zips are made from."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined


def render(package: str, template: str, **values: str) -> str:
    """`template` is in the `templates` folder of that package of classlab. Nothing is escaped."""
    return _environment(package).get_template(template).render(values)


@cache
def _environment(package: str) -> Environment:
    loader = PackageLoader(f"classlab.{package}")
    return Environment(loader=loader, undefined=StrictUndefined, keep_trailing_newline=True)
