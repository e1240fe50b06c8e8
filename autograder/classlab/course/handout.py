"""Everything that a student gets, and writing it without harming anyone's work."""

import hashlib
import io
import json
import sys
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

import classcheck
from classcheck.judge.compare import same
from classcheck.key import KEY_FILE, Key, WrittenKey
from classcheck.load.cells import Cell
from classlab.course.homework import Source
from classlab.course.keys import key_for, public_part
from classlab.course.lesson import Lesson, script
from classlab.errors import ClasslabError
from classlab.files import package_files, write_atomically
from classlab.templating import render

FINGERPRINTS = ".untouched"
ON_PYPI = {"sklearn": "scikit-learn"}
# The same as in pyproject.toml.
OLDEST_PYTHON = "3.11"
VERSIONS = {
    "matplotlib": ">=3.8",
    "numpy": ">=2.0",
    "pandas": ">=2.2.2",
    "pytest": ">=8.0",
    "scikit-learn": ">=1.5,<1.14",
    "scipy": ">=1.13",
}
UNIX = 3
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}


def handout(source: Source, for_otter: bool = True) -> dict[str, bytes]:
    """It builds the whole key, so that an author hears of a slip in the hidden cases too."""
    lesson = Lesson(source)
    return files_for(lesson, key_for(lesson), for_otter)


def files_for(lesson: Lesson, full: Key, for_otter: bool = True) -> dict[str, bytes]:
    source, key = lesson.source, public_part(full)
    name, cells = source.name, lesson.cells()

    filled = partial(render, "course", homework=name, title=key.title, python=OLDEST_PYTHON)
    needed = {package: VERSIONS.get(package, "") for package in ["pytest", *libraries(lesson)]}
    floors = {p: needed[p].split(",")[0].removeprefix(">=") for p in needed if needed[p]}
    work = {f"{name}.py": script(cells), f"{name}.ipynb": notebook(cells)}
    texts = work | {
        FINGERPRINTS: "".join(f"{_fingerprint(text.encode())}\n" for text in work.values()),
        KEY_FILE: key.to_json() + "\n",
        "README.md": filled("README.md", first=key.tasks[0].name),
        "classcheck/__init__.py": filled("classcheck.txt", floors=json.dumps(floors)),
        "conftest.py": filled("conftest.txt"),
        "pytest.ini": filled("pytest.ini"),
        "requirements.txt": "".join(f"{package}{allowed}\n" for package, allowed in needed.items()),
    }
    for task in key.tasks if for_otter else ():
        if not isinstance(task, WrittenKey):
            texts[f"tests/{task.name}.py"] = filled("otter_test.txt", name=task.name)
    files = {path: text.encode() for path, text in texts.items()}
    files |= {f"data/{path}": (source.data / path).read_bytes() for path in key.data}
    if key.data and (credits := source.data / "SOURCES.md").is_file():
        files["data/SOURCES.md"] = credits.read_bytes()
    # Uncompressed, since two versions of zlib may compress differently.
    return files | {"classcheck/classcheck.zip": zipped(package_files(classcheck), ZIP_STORED)}


def libraries(lesson: Lesson) -> list[str]:
    """What the lesson imports, by the names that pip knows."""
    names = {"numpy", *lesson.packages} - {"classcheck", *sys.stdlib_module_names}
    names |= {"matplotlib"} if "picture(" in lesson.text else set()
    return sorted(ON_PYPI.get(name, name) for name in names)


def zipped(files: dict[str, bytes], compression: int = ZIP_DEFLATED) -> bytes:
    """The same bytes on any day and any system."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            member = ZipInfo(name)
            member.create_system = UNIX
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, compression)
    return buffer.getvalue()


def notebook(cells: list[Cell]) -> str:
    def entry(number: int, cell: Cell) -> dict[str, object]:
        code: dict[str, object] = {"cell_type": "code", "execution_count": None, "outputs": []}
        common = {"id": f"cell-{number}", "metadata": {}, "source": cell.text.splitlines(True)}
        return {**(code if cell.is_code else {"cell_type": "markdown"}), **common}

    entries = [entry(number, cell) for number, cell in enumerate(cells, start=1)]
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    book = {"cells": entries, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(book, indent=1, sort_keys=True, ensure_ascii=False) + "\n"


def start(source: Source, folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise ClasslabError(
            f"{folder} is not an empty folder. Name a new one; nothing was changed."
        )
    lesson = Lesson(source)
    write_files(files_for(lesson, key_for(lesson, for_handout=True)), folder)


def stale_files(files: dict[str, bytes], folder: Path) -> list[str]:
    return sorted(name for name in files if not _is_current(folder / name, files[name]))


def refresh(source: Source, folder: Path) -> list[str]:
    """Bring a built handout up to date. Returns the files kept because someone typed in them."""
    files = handout(source, for_otter=False)
    record = folder / FINGERPRINTS
    untouched = record.read_text(encoding="utf-8").split() if record.exists() else []
    stale = stale_files(files, folder)
    work = (folder / name for name in stale if Path(name).stem == source.name)
    kept = [p.name for p in work if p.exists() and _fingerprint(p.read_bytes()) not in untouched]
    write_files({name: files[name] for name in stale if name not in kept}, folder)
    return kept


def _is_current(path: Path, content: bytes) -> bool:
    if not path.is_file():
        return False
    if path.name == KEY_FILE:  # last digits differ between processors and library versions
        return same(json.loads(path.read_bytes()), json.loads(content), (1e-7, 1e-10))
    return path.read_bytes() == content


def _fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def write_files(files: dict[str, bytes], folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_atomically(folder / name, content)
