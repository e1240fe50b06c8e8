"""The staff side of the kit: building homeworks, grading a class and reporting on it."""

__version__ = "0.1.0"
