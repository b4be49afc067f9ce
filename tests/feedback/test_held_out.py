"""The bundled course's feedback, on solutions written independently of its known mistakes."""

import runpy
from collections import Counter

import pytest
from helpers import ROOT

from grader.runner.value_formatting import format_value

BENCHMARK = runpy.run_path(str(ROOT / "benchmarks" / "feedback_quality.py"))
CORE_EXERCISE_NAMES = ("gini", "knn", "kmeans_step", "precision_recall", "split_search")


@pytest.fixture(scope="module")
def results():
    # The infinite loop would take three seconds, and test_examples.py covers timeouts.
    solutions = (
        solution for name in CORE_EXERCISE_NAMES for solution in BENCHMARK["iter_solutions"](name)
    )
    return BENCHMARK["grade_solutions"](
        [solution for solution in solutions if solution.bug_label != "endless loop"]
    )


def test_example_and_mistake_match_rates_meet_thresholds(results):
    counts = sum(BENCHMARK["count_outcomes"](results).values(), Counter())
    assert counts["failed"] == counts["solutions"] > 150
    assert counts["example"] >= 0.95 * counts["solutions"]
    assert counts["matched"] - counts["mismatched"] >= 0.5 * counts["solutions"]
    assert counts["mismatched"] <= 0.02 * counts["solutions"]


def test_correct_solutions_get_full_score_and_no_example(results):
    correct_results = [result for solution, result in results.items() if not solution.bug_label]
    assert {(result.score, result.example) for result in correct_results} == {(10, None)}


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_each_example_is_short_and_reproducible(results):
    examples = {solution: result.example for solution, result in results.items() if result.example}
    for solution, example in examples.items():
        assert len(example.call) <= 160
        *setup_calls, call = example.call.split("; ")
        namespace = {}
        exec("\n".join([solution.source, *setup_calls]), namespace)
        try:
            actual = format_value(eval(call, namespace))
        except Exception as error:
            actual = f"raised {type(error).__name__}"
        assert example.actual.startswith((actual, "changed its arguments")), solution.bug_label
