"""The README's commands work, and its sample of feedback is real. `.ci/run` runs its test line."""

import re
import shlex

from click.testing import CliRunner

from classlab.cli import main
from classlab.demo import DOWNLOAD, EXPORT
from support.course import HOMEWORKS, ROOT, key
from support.work import answers, grade, script

README = (ROOT / "README.md").read_text(encoding="utf-8")


def test_every_classlab_command_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "submissions.zip").symlink_to(f"classlab-demo/{DOWNLOAD}")
    (tmp_path / "export.csv").symlink_to(f"classlab-demo/{EXPORT}")
    blocks = "".join(re.findall(r"```sh\n(.*?)```", README, re.DOTALL))
    commands = re.findall(r"(?m)(?:^|bin/)classlab (.*)", blocks)
    assert len(commands) == 7
    for command in commands:
        done = CliRunner().invoke(main, shlex.split(command, comments=True), catch_exceptions=False)
        assert done.exit_code == 0, done.output
    assert (tmp_path / "graded" / "gradebook.csv").exists()


def test_the_failure_shown_is_what_a_student_gets(tmp_path):
    wrong = "def specificity(tp, fp, fn, tn):\n    return tn / (tn + fn) if tn + fn else math.nan"
    result = grade(tmp_path, {"a": {"a.py": script(answers(specificity=wrong))}})["a"]
    assert " ".join(result.exercises["specificity"].message.split()) in " ".join(README.split())


def test_links_lead_somewhere():
    for page in [*ROOT.glob("*.md"), *(ROOT / "docs").glob("*.md")]:
        links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))
        for target, anchor in links:
            path = page.parent / target if target else page
            assert path.exists(), (page.name, target)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.+)", path.read_text(encoding="utf-8"))
                anchors = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in anchors, (page.name, target, anchor)


def test_the_course_map_names_only_real_exercises():
    rows = (ROOT / "docs" / "course.md").read_text(encoding="utf-8").split("\n")
    named = {
        name for row in rows if "|" in row for name in re.findall(r"`(\w+)`", row.split("|")[-2])
    }
    assert len(named) > 80
    assert named <= {task.name for homework in HOMEWORKS for task in key(homework).tasks}
