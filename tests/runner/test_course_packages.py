"""Suites for code in a package, with a helper package of their own, get pytest's verdicts."""

import pytest
from helpers import create_exercise_files, grade_class, write_files

from grader.course.model import load_course
from grader.submissions.download import read_student_directory

STUB = "def get_area(side): pass"
RIGHT = "def get_area(side):\n    print('side', side)\n    return side * side"
WRONG = "def get_area(side):\n    print('side', side, '!')\n    return 2 * side"
ENTRY = "import math"
LOADER = """
    import importlib
    def load_function(module_name, name):
        try:
            return getattr(importlib.import_module(module_name), name)
        except Exception:
            return None
"""
SUITE = """
    import sys
    from unittest.mock import patch
    from toolkit.loader import load_function
    get_area = load_function("shapes.square", "get_area")
    def test_value():
        assert get_area(3) == 9
    def test_output():
        get_area(2)
        assert sys.stdout.getvalue() == "side 2\\n"
    def test_capsys(capsys):
        get_area(2)
        assert capsys.readouterr().out.startswith("side 2")
    def test_patch():
        with patch("builtins.print") as spy:
            assert get_area(0) == 0
        spy.assert_called_once()
"""
UNBUFFERED_SUITE = """
    import sys
    from unbuffered import get_area
    def test_output():
        get_area(2)
        assert sys.stdout.getvalue()
"""
# By student: the source of shapes/square.py, and the score that pytest's verdicts give.
STUDENTS = {
    "right": (RIGHT.replace("side * side", "side**2"), 10),
    "wrong": (WRONG, 5),
    "stub": (STUB, 0),
    "unparsable": ("def get_area(", 0),
}


@pytest.fixture(scope="module")
def course_root(tmp_path_factory):
    files = create_exercise_files("square", ENTRY, SUITE, stub=ENTRY) | {
        "exercises/shapes/square.py": STUB,
        "solutions/square/shapes/square.py": RIGHT,
        "solutions/square/toolkit/__init__.py": "",
        "solutions/square/toolkit/loader.py": LOADER,
        "solutions/square/pytest.ini": "[pytest]\naddopts = --capture sys",
    }
    files |= create_exercise_files("unbuffered", RIGHT, UNBUFFERED_SUITE, stub=STUB)
    return write_files(tmp_path_factory.mktemp("course"), files)


def select_files(course_root, directory, files):
    course = load_course(course_root)
    return read_student_directory(
        write_files(directory, files), course, course.get_assignment(None)
    )


@pytest.fixture(scope="module")
def results(course_root, tmp_path_factory):
    students = {}
    for key, (source, _) in STUDENTS.items():
        files = {"square.py": ENTRY, "shapes/square.py": source, "unbuffered.py": RIGHT}
        students[key] = select_files(course_root, tmp_path_factory.mktemp(key), files).files
    return grade_class(course_root, students, with_feedback=False)


@pytest.mark.parametrize("student", STUDENTS)
def test_scores_are_pytests(results, student):
    result = results[student]["square"]
    assert result.score == STUDENTS[student][1], result.grader_problem


def test_suite_that_reads_an_uncaptured_stdout_is_told_the_setting(results):
    assert "`addopts = --capture=sys`" in results["right"]["unbuffered"].grader_problem


@pytest.mark.parametrize("prefix", ["", "lab/exercises/"])
def test_package_module_is_never_selected_as_a_solution(course_root, tmp_path, prefix):
    # It has the name of one exercise, and the definitions of the other.
    files = {"square.py": ENTRY, "shapes/square.py": RIGHT, "unbuffered.py": STUB}
    selection = select_files(course_root, tmp_path, {prefix + n: s for n, s in files.items()})
    assert selection.source_paths == {name: prefix + name for name in files}


def test_two_versions_of_a_package_withhold_only_its_suites_score(course_root, tmp_path):
    files = {"a/shapes/square.py": RIGHT, "b/shapes/square.py": WRONG}
    selection = select_files(
        course_root, tmp_path, files | {"square.py": ENTRY, "unbuffered.py": RIGHT}
    )
    assert [*selection.problems] == ["square"]


def test_package_module_uploaded_without_its_directory_is_selected(tmp_path):
    files = create_exercise_files("square", ENTRY, "import shapes.area", stub=ENTRY)
    files |= {"exercises/shapes/area.py": STUB, "solutions/square/shapes/area.py": RIGHT}
    root = write_files(tmp_path / "course", files)
    upload = {"square.py": "import cmath", "area.py": RIGHT}
    selection = select_files(root, tmp_path / "upload", upload)
    assert selection.source_paths == {"square.py": "square.py", "shapes/area.py": "area.py"}
