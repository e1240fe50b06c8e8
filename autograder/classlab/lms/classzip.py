"""Unpacking a whole class's zip so that a bad member costs only its own student."""

import re
import shutil
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from classlab.errors import ClasslabError
from classlab.grading.archives import DAMAGE, MB, Allowance, is_clutter

FILE_SIZE_LIMIT = 200 * MB
CLASS_SIZE_LIMIT = 20_000 * MB
CLASS_FILE_LIMIT = 500_000
LONGEST_NAME = 240  # bytes; file systems stop at 255


def open_zip(archive: Path) -> ZipFile:
    """Open the archive, with every member renamed to a safe relative path."""
    try:
        try:
            zipped = ZipFile(archive, metadata_encoding="utf-8")  # macOS does not declare it
        except UnicodeDecodeError:
            zipped = ZipFile(archive)
    except (*DAMAGE, RuntimeError) as error:
        raise ClasslabError(f"{archive} is not a readable zip: download it again.") from error
    for member in zipped.infolist():
        member.filename = _safe_name(member.filename)
    return zipped


def unpack_class(zipped: ZipFile, folder: Path, name: str) -> dict[Path, str]:
    """Extract into `folder`. Returns what went wrong, by file and by each folder above it."""
    members = zipped.infolist()
    size = sum(member.file_size for member in members if member.file_size <= FILE_SIZE_LIMIT)
    Allowance(CLASS_SIZE_LIMIT, CLASS_FILE_LIMIT).spend(size, len(members), name)
    if size > shutil.disk_usage(folder).free:
        raise ClasslabError(f"{name} needs {size // MB:,} MB to unpack: free some disk space.")
    faults: dict[Path, str] = {}
    for member in members:
        target = folder / member.filename
        if fault := _extract(zipped, member, target):
            faults |= dict.fromkeys([target, *target.parents], f"{target.name} {fault}.")
    return faults


def _extract(zipped: ZipFile, member: ZipInfo, target: Path) -> str:
    """A member that fails still leaves its file, so that its student is found."""
    try:
        if member.is_dir():
            target.mkdir(parents=True, exist_ok=True)
            return ""
        target.parent.mkdir(parents=True, exist_ok=True)
        with target.open("xb") as copy:
            if member.file_size > FILE_SIZE_LIMIT:
                return f"is past the size limit of {FILE_SIZE_LIMIT // MB} MB"
            with zipped.open(member) as original:
                shutil.copyfileobj(original, copy)
    except FileExistsError:
        return "is in the download twice"
    except (*DAMAGE, RuntimeError):
        return "is damaged or has a password"
    return ""


def _safe_name(name: str) -> str:
    """Clutter is cut back to the folder that holds it, which may be all that a student sent."""
    *folders, file = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:", "", name))
    safe = ""
    for folder in (folder for folder in folders if folder.strip(".")):
        if is_clutter(folder):
            return safe or "./"
        safe += _shorten(folder) + "/"
    return safe + ("" if is_clutter(file) else _shorten(file)) or "./"


def _shorten(name: str) -> str:
    if len(name.encode()) <= LONGEST_NAME:
        return name
    ending = name[-10:]
    return name.encode()[: LONGEST_NAME - len(ending.encode())].decode(errors="ignore") + ending
