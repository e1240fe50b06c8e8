"""The kit works wherever it is installed from, far from the checkout."""

import sys

import pytest

from support.course import HOMEWORKS
from support.machines import copy_of_checkout, environment, install, run

pytestmark = pytest.mark.xdist_group("wheel")


def test_the_wheel_claims_only_its_own_names(wheel_python):
    packages = next(wheel_python.parents[1].glob("lib/*/site-packages"))
    installed = {path.name.split("-")[0] for path in packages.iterdir() if not path.is_symlink()}
    assert installed - {"__pycache__"} == {"classlab", "classcheck"}


def test_every_command_from_a_git_url(tmp_path):
    checkout = copy_of_checkout(tmp_path / "checkout")
    git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
        assert run([*git, *step]).returncode == 0
    python = environment(tmp_path / "venv")
    install(python, f"git+{checkout.as_uri()}")
    (home := tmp_path / "home").mkdir()

    def classlab(line):
        done = run([python.with_name("classlab"), *line.split()], cwd=home)
        assert done.returncode == 0, done.stderr
        return done.stdout

    assert [word for word in classlab("list").split() if word.startswith("hw")] == HOMEWORKS
    classlab("start hw1_odds work")
    assert "not started" in run([sys.executable, "-m", "pytest"], cwd=home / "work").stdout
    assert "not started" in classlab("grade hw1_odds work")
    classlab("demo")
    assert (home / "classlab-demo").is_dir()
    classlab("new hw9_mine")
    for command in ("verify", "build", "release hw9_mine --out release"):
        classlab(command)
    assert len(list((home / "release").glob("hw9_mine-*.zip"))) == 2
