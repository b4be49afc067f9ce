"""The cache of parsed settings never changes what a course loads as."""

import subprocess
import sys

import pytest
from helpers import write_files

from grader.course.model import load_course
from grader.course.settings_cache import FILENAME, SettingsCache
from grader.util.errors import UserError


@pytest.fixture
def root(tmp_path):
    files = {
        "course.yaml": "title: Café\nassignments:\n  one: {exercises: [sums]}\n".encode(),
        "exercises/sums.py": "",
        "exercises/about/sums.yaml": "points: 3\nhints: [Add them.]\n",
        ".levelcheck/.gitignore": "*\n",
    }
    write_files(tmp_path, files)
    return tmp_path


def load_with_cache(root):
    cache = SettingsCache(root / ".levelcheck")
    course = load_course(root, cache.read_yaml)
    cache.save()
    return course


def test_cached_course_equals_the_parsed_one_after_an_edit_of_the_same_size(root):
    assert load_with_cache(root) == load_with_cache(root) == load_course(root)
    write_files(root, {"exercises/about/sums.yaml": "points: 4\nhints: [Add them.]\n"})
    assert load_with_cache(root).exercises["sums"].points == 4


def test_error_in_a_cached_file_names_its_line(root):
    load_with_cache(root)
    (root / "exercises/about/sums.yaml").unlink()
    with pytest.raises(UserError) as expected:
        load_course(root)
    with pytest.raises(UserError) as actual:
        load_with_cache(root)
    assert str(actual.value) == str(expected.value)


@pytest.mark.parametrize(("old", "new"), [("{", "["), ('"trees"', '"other"'), (", false]", "]")])
def test_damaged_cache_is_replaced(root, old, new):
    load_with_cache(root)
    path = root / ".levelcheck" / FILENAME
    text = path.read_text("utf-8")
    path.write_text(text.replace(old, new), "utf-8")
    assert load_with_cache(root) == load_course(root)
    assert path.read_text("utf-8") == text


def test_hint_imports_no_parser_once_the_settings_are_cached(root):
    load_with_cache(root)
    command = [sys.executable, "-X", "importtime", "-m", "grader", "hint", "sums"]
    result = subprocess.run(command, cwd=root, capture_output=True, text=True, check=True)
    modules = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "grader.course.model" in modules
    assert modules.isdisjoint({"yaml", "argparse", "configparser", "tomllib", "msgspec", "rich"})
