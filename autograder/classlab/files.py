"""Reading text as people save it, and writing files that are never left half done."""

from pathlib import Path
from types import ModuleType

MB = 1024 * 1024


def decode(data: bytes) -> str:
    """UTF-8, or whatever a byte-order mark announces, or else Windows' Western encoding."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""


def write_atomically(path: Path, content: str | bytes) -> None:
    # The draft's name is fixed, so that the next run replaces one left behind by a kill.
    draft = path.with_name(f".{path.name}.partial")
    draft.write_bytes(content.encode() if isinstance(content, str) else content)
    draft.replace(path)


def package_files(package: ModuleType) -> dict[str, bytes]:
    """A package's source, by path from the folder above it, for shipping a copy."""
    folder = Path(package.__path__[0])
    paths = sorted(folder.rglob("*.py"))
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in paths}
