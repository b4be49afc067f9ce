"""The ten exercises outside the core: correct solutions pass, independently of one another."""

import doctest
import runpy
import sys
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from course.direct_calls import call_function
from helpers import ROOT, grade_class

from grader.course.model import load_course

COURSE = load_course(ROOT)
CORE_NAMES = COURSE.get_assignment("core").exercises
EXERCISE_NAMES = [name for name in COURSE.exercises if name not in CORE_NAMES]
EXERCISES = COURSE.select_exercises(EXERCISE_NAMES)
SOLUTIONS_DIRECTORY = Path(__file__).with_name("method_answers")
STYLES = ["loops", "arrays"]
SPLIT_SEARCH_PATH = COURSE.get_exercise("split_search").reference_path
BROKEN_CORE_SUBMISSIONS = {
    "missing": {},
    "unwritten": {
        exercise.filename: exercise.stub_path.read_bytes()
        for exercise in COURSE.select_exercises(CORE_NAMES)
    },
    "unparsable": {f"{name}.py": b"def (" for name in CORE_NAMES},
    "wrong": {"split_search.py": b"def best_split(rows, labels):\n    return None\n"},
}
parametrize_exercises = pytest.mark.parametrize("exercise", EXERCISES, ids=EXERCISE_NAMES)


def read_solutions(style):
    return {
        exercise.filename: (SOLUTIONS_DIRECTORY / style / exercise.filename).read_bytes()
        for exercise in EXERCISES
    }


def load_module(path):
    return SimpleNamespace(**runpy.run_path(str(path)))


def get_failed_tests(result):
    return [test.name for test in result.tests if test.status != "passed"]


@pytest.fixture(scope="module")
def results():
    core = {
        exercise.filename: exercise.reference_path.read_bytes()
        for exercise in COURSE.select_exercises(CORE_NAMES)
    }
    submissions = {style: core | read_solutions(style) for style in STYLES}
    submissions |= {
        defect: files | read_solutions("loops") for defect, files in BROKEN_CORE_SUBMISSIONS.items()
    }
    submissions["stubs"] = {
        exercise.filename: exercise.stub_path.read_bytes() for exercise in EXERCISES
    }
    submissions["library"] = {
        exercise.filename: b"from sklearn import metrics" for exercise in EXERCISES
    }
    submissions["wrong entropy"] = core | read_solutions("loops") | {"entropy.py": b"def ("}
    return grade_class(ROOT, submissions, EXERCISE_NAMES, with_feedback=False)


@pytest.mark.parametrize("style", STYLES)
def test_correct_solution_gets_full_score(results, style):
    outcomes = {
        name: (result.score, get_failed_tests(result)) for name, result in results[style].items()
    }
    assert outcomes == {name: (10, []) for name in EXERCISE_NAMES}


def test_unmodified_stub_scores_zero(results):
    assert {(result.status, result.score) for result in results["stubs"].values()} == {
        ("failed", 0)
    }


def test_library_that_solves_the_exercise_is_forbidden(results):
    assert {result.status for result in results["library"].values()} == {"forbidden"}


@pytest.mark.parametrize("defect", BROKEN_CORE_SUBMISSIONS)
def test_broken_core_exercises_fail_only_cart_tree_tests(results, defect):
    assert [name for name, result in results[defect].items() if result.score < 10] == [
        "decision_tree"
    ]
    tree = results[defect]["decision_tree"]
    assert all("cart" in name for name in get_failed_tests(tree))
    assert tree.score >= 8.5


def test_broken_entropy_does_not_affect_other_exercises(results):
    affected_exercises = [
        name for name, result in results["wrong entropy"].items() if result.score < 10
    ]
    assert affected_exercises == ["entropy"]


@parametrize_exercises
def test_correct_solutions_pass_on_ungraded_inputs(exercise, monkeypatch):
    """Feedback and practice draw other inputs, where a rounding tie must not matter either."""
    reference = load_module(exercise.reference_path)
    monkeypatch.setitem(sys.modules, exercise.name, reference)
    monkeypatch.setitem(sys.modules, "split_search", load_module(SPLIT_SEARCH_PATH))
    suite = runpy.run_path(str(exercise.find_hidden_tests()[0]))
    tests = [test for name, test in suite.items() if name.startswith("test_")]
    comparisons = [
        test.levelcheck_comparison for test in tests if hasattr(test, "levelcheck_comparison")
    ]
    stub_functions = {
        name for name in vars(load_module(exercise.stub_path)) if not name.startswith("_")
    }
    assert {comparison.function for comparison in comparisons} == stub_functions

    modules = [
        reference,
        *(load_module(SOLUTIONS_DIRECTORY / style / exercise.filename) for style in STYLES),
    ]
    for comparison in comparisons:
        drawn = (comparison.draw_case(Random(seed)) for seed in range(60))
        cases = list({repr(case): case for case in drawn}.values())
        expected, *solution_results = (
            call_function(module, comparison.function, cases) for module in modules
        )
        for actual in solution_results:
            calls = zip(cases, actual, expected, strict=True)
            assert [call for call in calls if not comparison.is_correct(*call)] == []


@parametrize_exercises
@pytest.mark.parametrize("style", STYLES)
def test_correct_solution_passes_public_checks(exercise, style, monkeypatch):
    monkeypatch.setitem(
        sys.modules, exercise.name, load_module(SOLUTIONS_DIRECTORY / style / exercise.filename)
    )
    monkeypatch.setitem(sys.modules, "split_search", load_module(SPLIT_SEARCH_PATH))
    namespace = runpy.run_path(str(exercise.checks_path))
    checks = [check for name, check in namespace.items() if name.startswith("test_")]
    assert len(checks) >= 4
    for check in checks:
        check()


@parametrize_exercises
def test_every_stub_function_has_a_doctest_that_the_reference_passes(exercise):
    reference = vars(load_module(exercise.reference_path))
    for name, function in vars(load_module(exercise.stub_path)).items():
        if not name.startswith("_"):
            examples = doctest.DocTestParser().get_doctest(
                function.__doc__, dict(reference), name, None, 0
            )
            failed, attempted = doctest.DocTestRunner().run(examples)
            assert attempted and not failed, name


@parametrize_exercises
def test_exercise_has_hints_cards_mistakes_and_a_quiz(exercise):
    (assignment,) = (
        assignment
        for assignment in COURSE.assignments.values()
        if exercise.name in assignment.exercises
    )
    assert exercise.quiz in assignment.quizzes
    assert exercise.goal and exercise.cards and len(exercise.hints) == 3
    assert len(exercise.load_mistakes()) >= 8
    assert all(mistake.advice and mistake.cards for mistake in exercise.load_mistakes())


def test_exercise_order_follows_assignment_order():
    assigned_names = [
        name for assignment in COURSE.assignments.values() for name in assignment.exercises
    ]
    assert assigned_names == list(COURSE.exercises)
    assert len(assigned_names) == 15
