"""Starts an author's own homework, from a small example or a copy of another."""

import re
import secrets
from pathlib import Path

from classlab.course.homework import Source
from classlab.course.lesson import Lesson
from classlab.errors import ClasslabError
from classlab.templating import render


def scaffold(name: str, root: Path, original: Source | None) -> Source:
    if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
        raise ClasslabError(
            f"{name!r} cannot be a name. Use letters, digits and _, as in hw9_mine."
        )
    new = Source(name, root)
    for path in (new.lesson, new.hidden):
        if path.exists():
            raise ClasslabError(f"{path} already exists. Choose another name; nothing was changed.")

    files: dict[Path, bytes] = {}
    if original:
        lesson, hidden = (p.read_text("utf-8-sig") for p in (original.lesson, original.hidden))
        shared = (p for p in original.hidden.parent.glob("_[!_]*.py") if p.stem in hidden)
        files = {new.hidden.with_name(path.name): path.read_bytes() for path in shared}
        used = Lesson(original).data
        for path in original.data.rglob("*.*"):
            relative = path.relative_to(original.data).as_posix()
            if relative in (*used, "SOURCES.md") or path.name in hidden:
                files[new.data / relative] = path.read_bytes()
    else:
        lesson, hidden = (render("course", f, homework=name) for f in ("lesson.txt", "hidden.txt"))
    # The bundled seeds are public, so each copy gets its own.
    hidden = re.sub(r"(Homework\(\s*seed=)[\d_]+", rf"\g<1>{secrets.randbits(48)}", hidden)
    for path, content in (
        files | {new.lesson: lesson.encode(), new.hidden: hidden.encode()}
    ).items():
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
    return new
