"""A release: the handout's zip, and the autograder that otter makes around a copy of the kit."""

import contextlib
import json
import re
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

import classcheck
import classlab
from classcheck.key import KEY_FILE, Key
from classlab.course import handout
from classlab.course.homework import Source
from classlab.course.keys import key_for
from classlab.course.lesson import Lesson
from classlab.files import package_files, write_atomically
from classlab.gradescope import KIT
from classlab.templating import render

GRADER_NEEDS = ["ipykernel", "psutil", "py-landlock<0.2", "pyseccomp"]  # the first for `otter run`
OTTER_CONFIG = {"plugins": ["classlab.gradescope.plugin.Classlab"]}


def release_zips(source: Source, out: Path, seed: int | None, time_factor: float) -> list[Path]:
    lesson = Lesson(source)
    key = key_for(lesson, seed)
    student = {
        f"{source.name}/{name}": data for name, data in handout.files_for(lesson, key).items()
    }
    staff = _autograder_files(key.with_time_factor(time_factor), lesson)
    out.mkdir(parents=True, exist_ok=True)
    paths = [out / f"{source.name}-{kind}.zip" for kind in ("handout", "autograder")]
    for path, files in zip(paths, (student, staff), strict=True):
        write_atomically(path, handout.zipped(files))
    return paths


def _autograder_files(key: Key, lesson: Lesson) -> dict[str, bytes]:
    from otter.generate import MINIFORGE_VERSION

    kit = package_files(classcheck) | package_files(classlab)
    kit = {name: content for name, content in kit.items() if "/bundled/" not in name}
    kit |= {f"data/{name}": (lesson.source.data / name).read_bytes() for name in key.data}
    kit[KEY_FILE] = key.to_json().encode()
    # An answer may use a library that its lesson does not, and `classlab grade` would have it.
    libraries = {*handout.libraries(lesson), *handout.VERSIONS} - {"pytest"}
    pinned = [_pinned(name) for name in ["otter-grader", *sorted(libraries)]]
    files = _generated_by_otter(kit, [*pinned, *GRADER_NEEDS])
    return files | {
        "environment.yml": re.sub(rb" *- jupyter_server\n", b"", files["environment.yml"]),
        "run_otter.py": render("gradescope", "run_otter.txt").encode(),
        "setup.sh": render("gradescope", "setup.sh", miniforge=MINIFORGE_VERSION).encode(),
    }


def _generated_by_otter(kit: dict[str, bytes], requirements: list[str]) -> dict[str, bytes]:
    from otter.generate import main as generate

    inputs = {f"{KIT}/{name}": content for name, content in kit.items()} | {
        "otter_config.json": json.dumps(OTTER_CONFIG).encode(),
        "requirements.txt": "\n".join(requirements).encode(),
        # Otter insists on a test. The kit supplies the real results.
        "tests/graded_by_classlab.py": b'OK_FORMAT = False\nname = "none"\n',
    }
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        handout.write_files(inputs, Path())
        python = f"{sys.version_info.major}.{sys.version_info.minor}"
        generate(files=[KIT], overwrite_requirements=True, python_version=python)
        with zipfile.ZipFile("autograder.zip") as zipped:
            return {member: zipped.read(member) for member in zipped.namelist()}


def _pinned(library: str) -> str:
    """The version that made the key, so that Gradescope grades as this machine does."""
    try:
        version = metadata.version(library)
    except metadata.PackageNotFoundError:
        return library
    return f"{library}=={version.partition('+')[0]}"  # a local build's suffix is not on PyPI
