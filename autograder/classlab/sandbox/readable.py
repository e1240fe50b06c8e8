"""Which files student code may read: Python and its libraries, less anything private among them."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import classcheck

PYTHON_LIBS = (f"{sys.prefix}/lib", f"{sys.base_prefix}/lib")
SYSTEM = [
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache"),
    *("/usr/share/fonts", "/usr/share/zoneinfo", "/etc/localtime", "/etc/mime.types"),
    *("/dev/urandom", "/sys/devices/system/cpu", "/sys/fs/cgroup"),
    *("/System/Library", "/Library/Fonts", "/opt/homebrew/Cellar", "/usr/local/Cellar"),
]


@dataclass
class Readable:
    whole: list[str] = field(default_factory=list)
    """Files, and folders with all that is in them."""
    listed: list[str] = field(default_factory=list)
    """Folders that hold something private. Importing needs their list of names."""


def library_path() -> list[str]:
    """`sys.path` without the instructor's own folders."""
    return [e for e in sys.path if e.startswith(PYTHON_LIBS) or e.endswith("-packages")]


def readable(private: Iterable[Path]) -> Readable:
    roots = {p.resolve() for p in map(Path, [*SYSTEM, *library_path(), *PYTHON_LIBS]) if p.exists()}
    # From a wheel the solutions sit beside NumPy, and another Python here may have them too.
    patterns = ("classlab", "python3*/*-packages/classlab")
    installs = [path for root in roots for pattern in patterns for path in root.glob(pattern)]
    secrets = {path.resolve() for path in [*private, *installs]}
    above_secrets = {parent for secret in secrets for parent in secret.parents}
    found = Readable(whole=[classcheck.__path__[0]])

    def is_public(path: Path) -> bool:
        return secrets.isdisjoint([path, *path.parents])

    def allow(path: Path) -> None:
        if path in secrets or not path.exists():
            return
        if path not in above_secrets:
            found.whole.append(str(path))
            return
        found.listed.append(str(path))
        for child in path.iterdir():
            if not child.is_symlink():
                allow(child)
            elif (target := child.resolve()) not in above_secrets and is_public(target):
                allow(target)

    for root in roots:
        if roots.isdisjoint(root.parents):
            allow(root)
    return found
