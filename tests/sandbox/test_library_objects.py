"""A library's objects and state mean the same across the boundary, and give a guest no rights."""

import pytest
from helpers import create_exercise_files, grade_solutions, write_files
from sandbox.library_exercises import EXERCISES


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    files = {"course.yaml": "libraries: [sklearn, matplotlib]"}
    solutions = {}
    for name, (suite, correct, wrong) in EXERCISES.items():
        files |= create_exercise_files(name, correct, suite)
        solutions |= {("correct", name): (name, correct), ("wrong", name): (name, wrong)}
    root = write_files(tmp_path_factory.mktemp("course"), files)
    return grade_solutions(root, solutions, with_feedback=False)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_correct_solution_passes_and_a_wrong_one_fails(results, name):
    correct, wrong = results["correct", name], results["wrong", name]
    assert (correct.score, wrong.score) == (10, 0), correct.grader_problem or wrong.grader_problem
