"""A bundled homework's key is kept between runs, but never once anything behind it has changed."""

import pytest

from classlab.course import cache
from classlab.course.scaffold import scaffold


@pytest.fixture
def kept(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return lambda: sorted((tmp_path / "cache").glob("classlab/*"))


@pytest.fixture
def bundled(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "BUNDLED", tmp_path)
    return scaffold("hw", tmp_path, None)


def test_a_kept_key_is_used_and_a_damaged_one_is_built_again(bundled, kept):
    built = cache.build_key(bundled)
    [path] = kept()
    assert cache.build_key(bundled).digest == built.digest
    path.write_text(path.read_text().replace(built.title, "From the cache"))
    assert cache.build_key(bundled).title == "From the cache"
    path.write_text(path.read_text()[:100])
    assert cache.build_key(bundled).to_json() == built.to_json()


def test_an_edit_to_either_file_shows_at_once(bundled, kept):
    title, before = cache.build_key(bundled).title, cache.points(bundled)
    bundled.lesson.write_text(bundled.lesson.read_text().replace(title, "Edited"))
    assert cache.build_key(bundled).title == "Edited"
    bundled.hidden.write_text(bundled.hidden.read_text().replace("points=", "points=10 + "))
    after = {name: points + 10 for name, points in before.items()}
    assert cache.points(bundled) == after
    assert {task.name: task.points for task in cache.build_key(bundled).tasks} == after
    assert len(kept()) == 2


def test_neither_a_private_seeds_key_nor_an_authors_own_is_left_on_disk(bundled, kept, tmp_path):
    cache.build_key(bundled, seed=7)
    cache.build_key(scaffold("mine", tmp_path / "course", None))
    assert kept() == []
