"""A folder and a release that 0.1.0 really wrote."""

import shutil
import zipfile
from pathlib import Path

import pytest

from classlab.classroom import grade
from support.course import ROOT
from support.marked import enter_marks, rows
from support.small_course import OUT, classlab, contents, edit, totals

HW = "hw1_odds"
FIXTURES = Path(__file__).parent / "from_0_1_0"
RELEASE = FIXTURES / f"{HW}-autograder.zip"


@pytest.fixture(autouse=True)
def before(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.unpack_archive(FIXTURES / "class.zip")
    return totals()


@pytest.fixture
def unchanged(monkeypatch):
    """The bundled homework's two files, as 0.1.0 had them."""
    shutil.unpack_archive(FIXTURES / "course.zip")
    shutil.copytree(ROOT / "data", "data")
    monkeypatch.setattr("classlab.ledger.editions.BUNDLED", Path.cwd())


@pytest.fixture
def changed(unchanged):
    """As a later release might ship it: with another written question."""
    for file in (f"solutions/{HW}.py", f"autograder/hidden/{HW}.py"):
        edit(file, "model_misses", "what_it_misses")


def late_file():
    with zipfile.ZipFile("submissions.zip") as download:
        Path("gilflo_16_906_hw.py").write_bytes(download.read("leeann_11_901_hw.py"))
    return "gilflo_16_906_hw.py"


@pytest.mark.parametrize("paths", [[], ["submissions.zip"]])
def test_it_opens_with_the_same_grades_after_the_homework_has_changed(changed, paths):
    old = contents(OUT)
    for _ in range(2):
        assert grade(HW, paths, OUT).moved == {}
        new = contents(OUT)
        for name in ("grades.csv", "marking-guide.md", "overrides.csv", "extensions.csv"):
            assert new[Path(name)] == old[Path(name)]
    assert "Très bien" in (OUT / "feedback/leeann_11.html").read_text("utf-8")
    assert rows(OUT / "gradebook.csv")[-1]["hw1_odds (7)"] == "10.00"


def test_marking_carries_on(before):
    grade(HW, out=OUT)
    enter_marks(OUT, {"foxcy_13": "2"})
    assert list(grade(HW, out=OUT).moved) == ["foxcy_13"]


def test_a_homework_written_for_it_still_builds_and_verifies(unchanged):
    assert "built" in classlab("build")
    assert "FAILED" not in classlab("verify")


def test_late_work_is_graded_beside_the_kept_results(before, unchanged):
    classroom = grade(HW, late_file(), OUT)
    assert (classroom.checked, len(classroom.kept)) == (["gilflo_16"], 4)
    assert totals() == before


def test_late_work_on_a_changed_homework_needs_the_release(before, changed):
    refusal = classlab("grade", HW, late_file(), "--out", OUT, exit_code=1)
    assert "the HW-autograder.zip that you released" in refusal
    assert grade(RELEASE, late_file(), OUT).results["gilflo_16"].score == 36
    assert totals() == before


def test_the_release_regrades_the_work_to_the_same_totals(before, changed):
    classroom = grade(RELEASE, "submissions.zip", OUT)
    assert classroom.checked == ["ekoed_15", "foxcy_13", "leeann_11", "raybob_12"]
    assert classroom.outdated == classroom.kept == ["dengdi_14"]  # whose file was mended
    assert totals() == before
    with zipfile.ZipFile(OUT / "return.zip") as returned:
        assert len(returned.namelist()) == 5


@pytest.mark.parametrize("damage", [('"exercises"', ""), ('"format": 1', '"format": 99')])
def test_a_damaged_or_later_result_stops_the_run_and_changes_nothing(before, damage):
    edit(OUT / "results/leeann_11.json", *damage)
    old = contents(OUT)
    assert "leeann_11.json is damaged" in classlab("grade", HW, "--out", OUT, exit_code=1)
    assert contents(OUT) == old
    (OUT / "results/leeann_11.json").unlink()
    assert grade(HW, out=OUT).standings["leeann_11"].status == "needs_review"
    grade(RELEASE, "submissions.zip", OUT)
    assert totals() == before


def test_a_backup_of_the_marks_is_neither_counted_nor_rewritten(before):
    shutil.copy(OUT / "marks.csv", OUT / "marks (old).csv")
    old = contents(OUT)
    assert "marks (old).csv" in classlab("grade", HW, "--out", OUT, exit_code=1)
    assert contents(OUT) == old
    (OUT / "marks (old).csv").unlink()
    grade(HW, out=OUT)
    assert totals() == before


def test_a_remembered_seed_is_not_claimed_for_a_releases_tests():
    grade(HW, late_file(), "other", seed=5)
    assert "Seed" not in classlab("grade", str(RELEASE), "--out", "other")


def test_a_history_needs_no_run_first():
    assert "its files were not kept" in classlab("history", OUT, "Lee, Ann")
