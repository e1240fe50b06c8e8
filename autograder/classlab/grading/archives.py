"""Unpacking zips from strangers: within limits, and only into the folder given."""

import lzma
import re
import stat
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

from classlab.errors import ClasslabError

MB = 1024 * 1024
CLUTTER = {"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"}
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, OSError, EOFError, ValueError)


@dataclass
class Allowance:
    """What may still be unpacked. Nested zips draw on the same allowance."""

    size: int
    entries: int

    def spend(self, size: int, entries: int, name: str) -> None:
        if size > self.size:
            raise ClasslabError(f"{name} is past the size limit ({size // MB:,} MB unpacked).")
        if entries > self.entries:
            raise ClasslabError(f"{name} is past the limit on files (it holds {entries:,}).")
        self.size -= size
        self.entries -= entries


def is_clutter(name: str) -> bool:
    """True of what tools leave in a folder: checkpoints, caches, `.git`, environments."""
    return name.startswith(".") or name in CLUTTER


def unpack(archive: Path, folder: Path, allowance: Allowance, name: str) -> None:
    """Extract the archive's ordinary files. `name` is what messages call it."""
    try:
        with zipfile.ZipFile(archive) as zipped:
            members = [member for member in zipped.infolist() if _is_wanted(member)]
            # zipfile stops reading at the declared size, so that figure can be trusted.
            allowance.spend(sum(member.file_size for member in members), len(members), name)
            for member in members:
                member.filename = member.filename.replace("\\", "/")
                zipped.extract(member, folder)  # drops drives, leading slashes and ".."
    except (*DAMAGE, RuntimeError) as error:
        raise ClasslabError(f"{name} is damaged or has a password: ask for it again.") from error


def _is_wanted(member: zipfile.ZipInfo) -> bool:
    parts = re.split(r"[/\\]", member.filename)
    is_link = stat.S_ISLNK(member.external_attr >> 16)
    has_clutter = any(is_clutter(part) for part in parts if part not in (".", ".."))
    return bool(parts[-1]) and not is_link and not has_clutter
