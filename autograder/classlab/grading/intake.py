"""Finds the work among a student's files, or says why a person has to."""

import json
import re
from pathlib import Path, PurePosixPath

from classcheck.cells import Cell, notebook_cells, script_cells
from classcheck.faults import near_miss
from classcheck.key import KEY_FILE, Key
from classcheck.program import Program
from classcheck.statements import Kind
from classlab.errors import ClasslabError
from classlab.files import decode
from classlab.grading.archives import MB
from classlab.grading.uploads import LARGEST_FILE, digest

__all__ = ["digest", "find_work"]

CODE_SUFFIXES = {".py", ".ipynb", ".txt", ".json", ""}
DOCUMENTS = (".pdf", ".html", ".docx", ".rar", ".7z", ".gz", ".tar")  # the answers may be in one
KIT_FILES = re.compile(
    rf"(^|/)(classcheck/|(tests/\w+\.py|conftest\.py|requirements\.txt|{KEY_FILE})$)"
)
HOMEWORK_NAMED = re.compile(r"Checker\([\"'](\w+)")
MOST_CODE = MB
MOST_CANDIDATES = 200
MOST_BESIDE = 20 * MB


def find_work(key: Key, files: dict[str, Path]) -> tuple[Program, list[str]]:
    """The program to grade, and a note on each file that could not be read."""
    files = {name: path for name, path in files.items() if not KIT_FILES.search(name)}
    names = [name for name in files if PurePosixPath(name).suffix.lower() in CODE_SUFFIXES]
    if len(names) > MOST_CANDIDATES:
        raise ClasslabError(f"It is past the limit of {MOST_CANDIDATES} code files.")
    programs, unreadable = [], []
    for name in names:
        try:
            cells = _cells(key, name, files[name])
        except ClasslabError as error:
            unreadable += (
                [str(error)] if name.lower().endswith((".py", ".ipynb")) or len(names) == 1 else []
            )
            continue
        if len(names) == 1 or any(
            "def " in c.text or "import " in c.text or "lambda" in c.text for c in cells
        ):
            programs.append(Program(key, name, cells, _beside(name, cells, files)))

    ours = [program for program in programs if _is_this_homework(key, program)]
    worked = [program for program in ours if program.answers]
    if worked:
        return _most_complete(key, worked), unreadable
    if unreadable:
        raise ClasslabError(unreadable[0])
    if others := {name for program in programs if program not in ours for name in _named(program)}:
        raise ClasslabError(f"It looks like {min(others)}, not {key.homework}.")
    if ours and not any(name.lower().endswith(DOCUMENTS) for name in files):
        return max(ours, key=lambda program: len(program.own)), []
    if programs and not ours:
        raise ClasslabError(f"{programs[0].name} has none of {key.homework}'s exercises in it.")
    found = ", ".join(sorted(files, key=lambda name: not name.endswith(DOCUMENTS))[:3]) or "nothing"
    raise ClasslabError(f"It has no notebook or script with answers, only {found}.")


def _cells(key: Key, name: str, path: Path) -> list[Cell]:
    if (size := path.stat().st_size) > LARGEST_FILE:
        raise ClasslabError(
            f"{name} is {size // MB:,} MB, past the limit of {LARGEST_FILE // MB} MB."
        )
    text = decode(path.read_bytes())
    # Go by the content: browsers and students both change suffixes.
    if re.match(r"\s*\{\s*(\"|$)", text):
        cells = _notebook_cells(name, text)
    elif len(text) <= MOST_CODE:
        cells = script_cells(name, text, key.lesson)
    else:
        cells = [Cell(name, text)]
    if sum(len(cell.text) for cell in cells) > MOST_CODE:
        raise ClasslabError(f"{name} is past the limit of {MOST_CODE // MB} MB of code.")
    return cells


def _notebook_cells(name: str, text: str) -> list[Cell]:
    try:
        notebook = json.loads(text, strict=False)
        if "worksheets" in notebook:
            import nbformat

            notebook = nbformat.reads(text, as_version=4)
        return notebook_cells(notebook)
    except Exception as error:  # nbformat has no single kind of error for a bad file
        raise ClasslabError(
            f"{name} is a damaged or cut-off notebook: ask for it again."
        ) from error


def _beside(name: str, cells: list[Cell], files: dict[str, Path]) -> dict[str, bytes]:
    """The neighbouring modules that the code imports, and the other files that it names."""
    folder = name[: name.rfind("/") + 1]
    others = {
        n.removeprefix(folder): p for n, p in files.items() if n.startswith(folder) and n != name
    }
    beside: dict[str, bytes] = {}
    texts, room = ["\n".join(cell.text for cell in cells)] if others else [], MOST_BESIDE
    while texts:
        text = texts.pop()
        lines = " ".join(re.findall(r"(?m)^\s*(?:import|from|%run) .*", text))
        imported = set(re.findall(r"\w+", lines))
        for relative, path in list(others.items()):
            is_module = relative.endswith(".py")
            is_used = re.split("[/.]", relative)[0] in imported if is_module else relative in text
            if is_used and path.stat().st_size <= (MOST_CODE if is_module else room):
                beside[relative] = others.pop(relative).read_bytes()
                room -= len(beside[relative])
                if is_module:
                    texts.append(decode(beside[relative]))
                    beside[relative] = texts[-1].encode(errors="replace")
    return beside


def _named(program: Program) -> set[str]:
    return {name for cell in program.cells for name in HOMEWORK_NAMED.findall(cell.text)}


def _is_this_homework(key: Key, program: Program) -> bool:
    named = _named(program)
    if key.homework in named:
        return True
    bound = {name for statement in program.statements for name in statement.binds}
    if named:  # another homework may share a name or two with this one
        return 2 * len(bound & key.by_name.keys()) > len(key.tasks)
    return any(name in bound or near_miss(name, bound) for name in key.by_name)


def _most_complete(key: Key, worked: list[Program]) -> Program:
    if len(worked) == 1:
        return worked[0]

    def stem(program: Program) -> str:
        return PurePosixPath(program.name).stem

    def only_imports(program: Program) -> bool:
        answers = (s for s in program.own if s.binds & key.by_name.keys())
        return stem(program) != key.homework and all(s.kind is Kind.IMPORT for s in answers)

    def squeezed(program: Program) -> set[tuple[str, str]]:
        return {(name, re.sub(r"\s", "", text)) for name, text in program.answers.items()}

    # Neither a script that merely tries the answers out, nor a module that the answers import.
    worked = [program for program in worked if not only_imports(program)] or worked
    helpers = {PurePosixPath(path).name for program in worked for path in program.files}
    worked = [p for p in worked if PurePosixPath(p.name).name not in helpers] or worked
    best = max(worked, key=lambda program: (len(program.answers), stem(program) == key.homework))
    for other in worked:
        if not squeezed(other) <= squeezed(best):
            raise ClasslabError(f"{best.name} and {other.name} hold different answers. Remove one.")
    return best
