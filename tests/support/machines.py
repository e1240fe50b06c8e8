"""Copies of the kit installed outside the checkout, and other machines to run them as."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

from support.course import ROOT


def copy_of_checkout(folder):
    left_out = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "assignments")
    return shutil.copytree(ROOT, folder, ignore=left_out)


def environment(folder, only=None):
    """A Python with this one's libraries (or `only` some), and no classlab. Gives its path."""
    venv.create(folder, symlinks=True)
    packages = Path(sysconfig.get_path("purelib"))
    theirs = folder / packages.relative_to(sys.prefix)
    for path in packages.iterdir():
        is_wanted = only is None or path.name.lower().startswith(only)
        if is_wanted and "classlab" not in path.name and path.name != "__pycache__":
            (theirs / path.name).symlink_to(path)
    return folder / "bin" / "python"


def install(python, what):
    command = [sys.executable, "-m", "pip", "--python", python, "install", "-q", "--no-deps", what]
    subprocess.run(command, check=True)


def as_ordinary_user(command):
    """Run as the owner of the files, with none of root's powers."""
    return (
        ["unshare", "--map-user=1000", "--map-group=1000", *command]
        if not os.geteuid()
        else command
    )


def as_root(command):
    return ["unshare", "--map-root-user", *command] if os.geteuid() else command


def without_landlock(command):
    """Run as on a kernel that lacks it."""
    hide = (
        "import errno, os, sys, pyseccomp as s; f = s.SyscallFilter(s.ALLOW); "
        "f.add_rule(s.ERRNO(errno.ENOSYS), 'landlock_create_ruleset'); f.load(); "
        "os.execvp(sys.argv[1], sys.argv[1:])"
    )
    return [sys.executable, "-c", hide, *command]


def run(command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=300, **options)
