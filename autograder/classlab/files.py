"""Writing files that are never left half done."""

import errno
from contextlib import suppress
from pathlib import Path
from types import ModuleType

MB = 1024 * 1024
DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def write_atomically(path: Path, content: str | bytes) -> None:
    # The draft's name is fixed, so that the next run replaces one left behind by a kill.
    draft = path.with_name(f".{path.name}.partial")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None


def write_if_changed(path: Path, content: bytes) -> None:
    """Leaves an unchanged file alone, so that its date says when it last changed."""
    if not path.exists() or path.read_bytes() != content:
        write_atomically(path, content)


def package_files(package: ModuleType) -> dict[str, bytes]:
    """A package's source, by path from the folder above it, for shipping a copy."""
    folder = Path(package.__path__[0])
    paths = sorted(folder.rglob("*.py"))
    return {path.relative_to(folder.parent).as_posix(): path.read_bytes() for path in paths}
