"""A course file that loading would skip because of its name or location is an error."""

import re

import pytest
from helpers import create_exercise_files, write_files

from grader.course.model import find_course, load_course
from grader.util.errors import UserError

TEST_SOURCE = "def test_sum():\n    assert False\n"


def load_course_with(root, files):
    return load_course(write_files(root, create_exercise_files("sums", "", "") | files))


@pytest.mark.parametrize(
    ("path", "expected_advice"),
    [
        ("Course.yaml", "to course.yaml"),
        ("course.yml.txt", "to course.yaml"),
        ("solutions/sums/Exercise.yaml", "to exercise.yaml"),
        ("solutions/sums/exercise.yaml.txt", "to exercise.yaml"),
        ("solutions/sums/exercise.yaml.yaml", "to exercise.yaml"),
        ("solutions/sums/Test_more.py", "to test_more.py"),
        ("solutions/sums/test_more.py.txt", "to test_more.py"),
        ("solutions/sums/test-more.PY", "to test_more.py"),
        ("solutions/sums/more_tests.py", "to test_more.py"),
        ("solutions/sums/tests.py", "Merge it into test_sums.py"),
        ("solutions/sums/tests/test_more.py", "Move it"),
        ("solutions/sums/Conftest.py", "to conftest.py"),
        ("solutions/sums/Mistakes/off_by_one.py", "to mistakes"),
        ("solutions/sums/mistakes/off_by_one.py.txt", "to off_by_one.py"),
        ("exercises/checks/Test_sums.py", "to test_sums.py"),
        ("quizzes/Week1.YAML", "to Week1.yaml"),
        ("quizzes/week1.yaml.txt", "to week1.yaml"),
        ("Quizzes/week1.yaml", "to quizzes"),
    ],
)
def test_misnamed_file_is_rejected(tmp_path, path, expected_advice):
    with pytest.raises(UserError, match=re.escape(expected_advice)):
        load_course_with(tmp_path, {path: TEST_SOURCE})


@pytest.mark.parametrize(
    ("filename", "source", "expected_advice"),
    [
        ("test_more.py", TEST_SOURCE, "Move it to solutions/NAME/, where NAME is the exercise"),
        ("test_more.py", f"import sums\n{TEST_SOURCE}", "Move it to solutions/sums/."),
        ("sums_test.py", TEST_SOURCE, "Move it to solutions/sums/."),
        ("Test_Sums.py.txt", TEST_SOURCE, "Move it to solutions/sums/."),
        ("sums_test.py", "test_all = compare('total', draw)", "Move it to solutions/sums/."),
        ("test_sums.py", TEST_SOURCE, "Merge it into solutions/sums/test_sums.py."),
    ],
)
def test_suite_outside_an_exercise_directory_is_rejected(
    tmp_path, filename, source, expected_advice
):
    with pytest.raises(UserError, match=re.escape(expected_advice)) as error:
        load_course_with(tmp_path, {f"solutions/{filename}": source})
    assert f"{filename}: is outside every exercise's directory" in str(error.value)


@pytest.mark.parametrize(
    "files",
    [
        {"solutions/test_shared.py": "test_cases = [1, 2]"},
        {"solutions/sums/test_sums.py": "from test_shared import test_sum"},
        {"solutions/sums/more_test.py": "from test_shared import *"},
        {"solutions/sums/helper.py": "import test_shared"},
        {"solutions/conftest.py": "pytest_plugins = ['test_shared']"},
        {"solutions/sums/test_sums.py": "run_path(HERE / '../test_shared.py')"},
    ],
)
def test_shared_helper_outside_an_exercise_directory_is_accepted(tmp_path, files):
    course = load_course_with(tmp_path, {"solutions/test_shared.py": TEST_SOURCE} | files)
    assert [*course.exercises] == ["sums"]


@pytest.mark.parametrize("stem", ["course", "solutions/sums/exercise"])
def test_two_settings_files_are_rejected(tmp_path, stem):
    with pytest.raises(UserError, match="only one is read"):
        load_course_with(tmp_path, {f"{stem}.yaml": "", f"{stem}.yml": ""})


def test_yml_extension_helpers_and_data_are_accepted(tmp_path):
    files = {
        "course.yml": "title: Sums",
        "quizzes/week1.yml": "questions: []",
        "quizzes/notes.txt": "",
        "solutions/sums/exercise.yml": "points: 3",
        "solutions/sums/testing.py": "CASES = []",
        "solutions/sums/tests/case_1.txt": "1 2",
        "solutions/sums/shared_tests.py": TEST_SOURCE,
        "solutions/sums/test_sums.py": "from shared_tests import test_sum",
    }
    course = load_course_with(tmp_path, files)
    assert (course.title, course.get_exercise("sums").points) == ("Sums", 3)
    assert course.get_assignment(None).quizzes == ("week1",)


def test_course_yml_alone_identifies_a_course(tmp_path):
    assert find_course(write_files(tmp_path, {"course.yml": "title: Sums"})).title == "Sums"
