"""The five core suites: a full score for every correct solution, and less for a wrong one."""

import doctest
from pathlib import Path

import pytest
import yaml
from helpers import ROOT, grade_class

from grader.course.model import load_course

EXERCISE_NAMES = ["gini", "knn", "kmeans_step", "precision_recall", "split_search"]
EXERCISES = load_course(ROOT).select_exercises(EXERCISE_NAMES)
SOLUTIONS_DIRECTORY = Path(__file__).with_name("core_answers")
BUGGY_SOURCES = yaml.safe_load((SOLUTIONS_DIRECTORY / "slips.yaml").read_text("utf-8"))


def read_references(extra_source=b""):
    return {
        exercise.filename: exercise.reference_path.read_bytes() + b"\n" + extra_source
        for exercise in EXERCISES
    }


CORRECT_SUBMISSIONS = {
    path.stem: {exercise.filename: path.read_bytes() for exercise in EXERCISES}
    for path in SOLUTIONS_DIRECTORY.glob("*.py")
}
CORRECT_SUBMISSIONS["builds on gini.py"] = read_references()
CORRECT_SUBMISSIONS["builds on gini.py"]["split_search.py"] += (
    b"from gini import weighted_gini\n_score = lambda *sides: weighted_gini(list(sides))\n"
)
BUGGY_SUBMISSIONS = {
    (exercise.name, name): {exercise.filename: read_references(source.encode())[exercise.filename]}
    for exercise in EXERCISES
    for name, source in BUGGY_SOURCES[exercise.name].items()
}
UNIMPLEMENTED_SECOND_FUNCTIONS = b"""
def weighted_gini(*args, **kwargs): raise NotImplementedError
knn_predict = kmeans_step = precision_recall = weighted_gini
"""


@pytest.fixture(scope="module")
def results():
    other_submissions = {
        "stubs": {exercise.filename: exercise.stub_path.read_bytes() for exercise in EXERCISES},
        "half done": read_references(UNIMPLEMENTED_SECOND_FUNCTIONS),
        "library": read_references(b"import scipy\n"),
    }
    submissions = CORRECT_SUBMISSIONS | BUGGY_SUBMISSIONS | other_submissions
    return grade_class(ROOT, submissions, EXERCISE_NAMES, with_feedback=False)


@pytest.mark.parametrize("style", sorted(CORRECT_SUBMISSIONS))
def test_correct_solution_gets_full_score_in_any_style(results, style):
    failed_tests = {
        name: [test.name for test in result.tests if test.status != "passed"]
        for name, result in results[style].items()
        if result.score != 10
    }
    assert failed_tests == {}


@pytest.mark.parametrize(("name", "bug"), BUGGY_SUBMISSIONS)
def test_buggy_solution_gets_partial_score(results, name, bug):
    result = results[name, bug][name]
    assert 0 < result.score < 10
    assert "raised NameError" not in {test.detail for test in result.tests}


def test_unmodified_stub_scores_zero(results):
    assert [result.score for result in results["stubs"].values()] == [0] * 5


def test_first_of_two_functions_scores_about_half(results):
    for name in EXERCISE_NAMES[:4]:
        assert 4 <= results["half done"][name].score <= 6


def test_library_that_solves_the_exercise_is_forbidden(results):
    assert {result.status for result in results["library"].values()} == {"forbidden"}


@pytest.mark.parametrize("exercise", EXERCISES, ids=EXERCISE_NAMES)
def test_reference_passes_stub_doctests(exercise):
    stub = exercise.stub_path.read_text("utf-8").replace('"""', "\n")
    namespace = {}
    exec(exercise.reference_path.read_bytes(), namespace)
    examples = doctest.DocTestParser().get_doctest(stub, namespace, exercise.name, None, 0)
    outcome = doctest.DocTestRunner().run(examples)
    assert outcome.attempted and not outcome.failed
