"""Which suites can be collected once for all students. It depends on reference counts."""

import pytest
from helpers import create_exercise_files, write_files

from grader.course.files import CourseFiles
from grader.course.model import load_course
from grader.runner.suite import Suite


@pytest.mark.parametrize(
    ("statement", "is_shared"),
    [
        ("pass", True),
        ("alias = one", True),
        ("functions = [one]", False),
        ("def call(function=one): return function()", False),
        ("EXPECTED = one()", False),
    ],
)
def test_a_collection_is_shared_only_if_globals_alone_hold_the_imports(
    tmp_path, monkeypatch, statement, is_shared
):
    source = f"from sums import one\n{statement}\ndef test_it(): assert one() == 1"
    files = create_exercise_files("sums", "def one(): return 1", source)
    course = load_course(write_files(tmp_path, files))
    monkeypatch.chdir(tmp_path)
    suite = Suite(course.exercises["sums"], CourseFiles(course), is_public=False)
    suite.collect_shared()
    assert (suite.shared_collection is not None) == is_shared
