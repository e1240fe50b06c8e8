from dataclasses import dataclass


@dataclass
class Figure:
    """A number as the lecture notes print it, and as our solutions compute it."""

    what: str
    published: object
    computed: object
    erratum: str = ""
