"""What is read from the names in each platform's download."""

from datetime import UTC, datetime

import pytest

from classlab.errors import ClasslabError
from classlab.lms.downloads import find_entries
from support import platforms as made
from support.platforms import MIRA, TOMAS, ZOE

OLD, NEW = {MIRA: {"old.py": ""}}, {MIRA: {"new.py": ""}}


@pytest.fixture
def find(tmp_path):
    def find(names):
        files = names if isinstance(names, dict) else dict.fromkeys(names, "")
        return find_entries([made.write_zip(tmp_path / "in.zip", files)], tmp_path / "w", "hw")

    return find


def test_canvas_names(find):
    entries = find(
        [
            "de_la_cruz_LATE_7_880_hw_1_2_final.py",
            "LATE_anon_a8Kq2_881_hw.py",
            "ruizpia_9_text.html",
            "notes.txt",
        ]
    )
    assert [
        (each.student, list(each.files), each.late, bool(each.problem)) for each in entries
    ] == [
        ("anon_a8Kq2", ["hw.py"], True, False),
        ("delacruz_7", ["hw_1_2_final.py"], True, False),
        ("notes", ["notes.txt"], False, True),
        ("ruizpia_9", [], False, True),
    ]


def test_a_download_for_each_section(find):
    entries = find(["A/ruiz_7_880_hw.py", "B/okafor_8_881_hw.py"])
    assert [entry.ids for entry in entries] == [{"canvas": "8"}, {"canvas": "7"}]


@pytest.mark.parametrize("separator", ["/", "_/", "_"])
def test_moodle_text_is_a_problem_only_without_a_file(find, separator):
    texts = [f"{p.name}_{p.number}_assignsubmission_onlinetext/text.html" for p in (MIRA, ZOE)]
    mira, zoe = find([*made.moodle_download(NEW, separator), *texts])
    assert (list(mira.files), mira.problem) == (["new.py"], "")
    assert "text entry" in zoe.problem


@pytest.mark.parametrize("separator", [" - ", "/"])
@pytest.mark.parametrize("date", ["Feb 10, 2027 114 PM", "10 February 2027 13_14"])
def test_brightspace_latest_attempt_counts(find, separator, date):
    old = made.brightspace_download(OLD, "Feb 10, 2027 1159 AM", separator)
    [entry] = find(made.brightspace_download(NEW, date, separator) | old)
    assert (list(entry.files), entry.submitted) == (["new.py"], datetime(2027, 2, 10, 13, 14))


def test_brightspace_attempts_with_unreadable_dates_are_not_guessed(find):
    new = made.brightspace_download(NEW | {ZOE: {"hw.py": ""}}, "3 févr. 2027 2114")
    mira, zoe = find(new | made.brightspace_download(OLD, "2 févr. 2027 2114"))
    assert "which attempt" in mira.problem
    assert not zoe.problem


def test_blackboard_latest_attempt_counts_and_logins_keep_underscores(find):
    new = made.blackboard_download(NEW | {ZOE._replace(login="z_mokafor"): {}})
    mira, zoe = find(new | made.blackboard_download(OLD, "2027-01-30-23-00-00"))
    assert (mira.student, list(mira.files)) == ("mokafor", ["new.py"])
    assert zoe.student == "z_mokafor"
    assert "no file" in zoe.problem


def test_each_member_of_a_gradescope_group_has_an_entry(find):
    mira, tomas = find(made.gradescope_download(NEW, {MIRA: [TOMAS]}))
    assert mira.files == tomas.files != {}
    assert (mira.ids["sis"], tomas.ids["sis"]) == ("0041", "0044")
    assert mira.submitted == datetime(2027, 2, 3, 21, 14, 5, tzinfo=UTC)


@pytest.mark.parametrize("index", ["", "a: [", "- a"])
def test_a_damaged_gradescope_index_is_an_error(find, index):
    with pytest.raises(ClasslabError, match="damaged"):
        find({"submission_metadata.yml": index, "submission_1/hw.py": ""})
