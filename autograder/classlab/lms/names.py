"""Comparing the names of people, files and columns, and making a student's id from one."""

import re
import unicodedata


def words(text: str) -> list[str]:
    """The words of a name, without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", unicodedata.normalize("NFC", plain))


def student_id(name: str, number: str) -> str:
    """`okaformira_4101`: the same from a download as from the gradebook, however each spells it."""
    return "_".join(filter(None, ["".join(words(name))[:40], number]))
