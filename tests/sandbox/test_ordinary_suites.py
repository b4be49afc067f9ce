"""Suites that use many pytest features have the same outcomes in the sandbox as in pytest."""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from helpers import grade_class, write_files

SUITES = Path(__file__).parent / "suites"
EXERCISE_NAMES = sorted(directory.name for directory in SUITES.iterdir())
SOLUTION_FILES = {
    f"{name}.py": (SUITES / name / "answer.py").read_bytes() for name in EXERCISE_NAMES
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("course") / "é [2026] $HOME"
    for name in EXERCISE_NAMES:
        directory = shutil.copytree(SUITES / name, root / "solutions" / name)
        (directory / "answer.py").rename(directory / f"{name}.py")
        (directory / "suite.py").rename(directory / f"test_{name}.py")
        for conftest in directory.glob("conftest.py.txt"):
            conftest.rename(directory / "conftest.py")
    return write_files(root, {f"exercises/{name}.py": "" for name in EXERCISE_NAMES})


@pytest.fixture(scope="module", params=["forked", "spawned"])
def results(request, course):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "spawned":
            patch.setenv("LEVELCHECK_SPAWN", "1")
        confinement = "landlock" if request.param == "forked" else "none"
        students = {
            "first": SOLUTION_FILES,
            "second": SOLUTION_FILES,
            "blank": dict.fromkeys(SOLUTION_FILES, b""),
        }
        return grade_class(course, students, confinement=confinement, with_feedback=False)


@cache
def count_plain_pytest_passes(directory):
    command = [sys.executable, "-B", "-m", "pytest", "-q", "--disable-plugin-autoload", "."]
    run = subprocess.run(command, cwd=directory, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stdout
    return int(re.search(r"(\d+) passed", run.stdout)[1])


@pytest.mark.parametrize("name", EXERCISE_NAMES)
def test_a_correct_solution_passes_for_each_student(results, name):
    for student in ("first", "second"):
        result = results[student][name]
        assert (result.status, result.score) == ("passed", 10), result.grader_problem or result


@pytest.mark.parametrize("name", EXERCISE_NAMES)
def test_an_empty_file_scores_zero(results, name):
    assert (results["blank"][name].status, results["blank"][name].score) == ("failed", 0)


def test_the_same_tests_pass_as_under_plain_pytest(results, course):
    for name in EXERCISE_NAMES:
        passed = sum(test.status == "passed" for test in results["first"][name].tests)
        assert passed == count_plain_pytest_passes(course / "solutions" / name), name


def test_cases_are_numbered_and_not_named(results):
    names = [test.name for test in results["first"]["fixtures"].tests]
    assert names[:2] == ["test_parameters[1]", "test_parameters[2]"]
