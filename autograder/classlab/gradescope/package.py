"""Makes the autograder's files with otter, and adds a copy of the kit for them to run."""

import json
import sys
import tempfile
import zipfile
from importlib import metadata
from pathlib import Path

import classcheck
import classlab
from classcheck.key import KEY_FILE, Key
from classlab.files import package_files

TEMPLATES = Path(__file__).parent / "templates"
KIT = "kit"  # not under files/, which otter copies to where the student's code runs
GRADER_NEEDS = ["beautifulsoup4", "psutil", "py-landlock<0.2", "pyseccomp"]
OTTER_CONFIG = {
    "plugins": ["classlab.gradescope.plugin.Classlab"],
    "show_hidden": True,  # which otter takes to mean "after grades are published"
    "force_public_test_summary": True,
}
EXTRA_SETUP = b"""
# Where the kernel has no Landlock, student code runs as an unprivileged user, who needs Python.
apt-get install -y libseccomp2
chmod o+x /root
"""


def autograder_files(key: Key, data: Path, libraries: list[str]) -> dict[str, bytes]:
    files = _generated_by_otter(
        [*GRADER_NEEDS, *map(_pinned, sorted({*libraries, "scikit-learn"}))]
    )
    files["setup.sh"] += EXTRA_SETUP
    files["run_otter.py"] = (TEMPLATES / "run_otter.txt").read_bytes()
    kit = package_files(classcheck) | package_files(classlab)
    kit = {name: content for name, content in kit.items() if "/bundled/" not in name}
    kit |= {f"data/{name}": (data / name).read_bytes() for name in key.data}
    kit[KEY_FILE] = key.to_json().encode()
    return files | {f"{KIT}/{name}": content for name, content in kit.items()}


def _generated_by_otter(requirements: list[str]) -> dict[str, bytes]:
    from otter.generate import main as generate

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "config.json").write_text(json.dumps(OTTER_CONFIG))
        (folder / "requirements.txt").write_text("\n".join(requirements))
        # Otter insists on a tests folder. The plugin supplies the real results.
        (folder / "tests").mkdir()
        (folder / "tests" / "graded_by_plugin.py").write_text('OK_FORMAT = False\nname = "none"\n')
        generate(
            tests_dir=str(folder / "tests"),
            output_path=str(folder / "autograder.zip"),
            config=str(folder / "config.json"),
            requirements=str(folder / "requirements.txt"),
            no_environment=True,
            python_version=f"{sys.version_info.major}.{sys.version_info.minor}",
        )
        with zipfile.ZipFile(folder / "autograder.zip") as zipped:
            return {member: zipped.read(member) for member in zipped.namelist()}


def _pinned(library: str) -> str:
    """The version that made the key, so that Gradescope grades as this machine does."""
    try:
        return f"{library}=={metadata.version(library)}"
    except metadata.PackageNotFoundError:
        return library
