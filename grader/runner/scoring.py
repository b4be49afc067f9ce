"""Computes an exercise's score from its test outcomes."""

from functools import cache

from grader.course.author_messages import read_docstring
from grader.course.exercise import Exercise
from grader.results.author_messages import sanitize_message
from grader.results.models import ExerciseResult, TestResult
from grader.runner.baseline import Baseline
from grader.runner.outcome import TestOutcome
from grader.runner.test_id import TestId
from grader.util.text import round_score

_NOT_RUN = TestOutcome("failed")


def compute_score(
    max_score: float,
    baseline: Baseline,
    outcomes: dict[TestId, TestOutcome],
    collection_errors: dict[str, TestOutcome],
) -> ExerciseResult:
    """Return the result for `outcomes`, using the tests and weights of `baseline`."""
    outcomes = _fold_extra_cases(baseline, outcomes)
    results, earned_weight, total_weight = [], 0.0, 0.0
    for test_id, test in baseline.tests.items():
        # A test that is expected to fail earns nothing, but counts if pytest would fail it.
        if not test.is_scored and not (test_id in outcomes and outcomes[test_id].has_failed):
            results.append(TestResult(test.name, "skipped"))
            continue
        outcome = outcomes.get(test_id) or collection_errors.get(test_id.file, _NOT_RUN)
        results.append(outcome.to_result(test.name))
        total_weight += test.weight
        earned_weight += test.weight * outcome.credit
    score = round_score(max_score * earned_weight / total_weight)
    if earned_weight < total_weight:  # Rounding never turns a failure into the full score.
        score = min(score, round_score(max(max_score - 0.01, 0)))
    all_outcomes = (*outcomes.values(), *collection_errors.values())
    return ExerciseResult(
        "failed" if any(result.has_failed for result in results) else "passed",
        score,
        max_score,
        results,
        repeatable=not any(outcome.is_wall_clock_timeout for outcome in all_outcomes),
    )


def add_test_descriptions(result: ExerciseResult, exercise: Exercise, baseline: Baseline) -> None:
    """Under `show_test_messages`, give each failed test the docstring in its file."""
    if not exercise.show_test_messages or result.status != "failed":
        return
    paths = {path.name: path for path in exercise.find_hidden_tests()}
    test_ids = {test.name: test_id for test_id, test in baseline.tests.items()}
    read_cached_docstring = cache(read_docstring)
    for test in result.tests:
        filename, function, _ = test_ids[test.name]
        if test.has_failed and filename in paths:
            test.description = sanitize_message(read_cached_docstring(paths[filename], function))


def _fold_extra_cases(
    baseline: Baseline, outcomes: dict[TestId, TestOutcome]
) -> dict[TestId, TestOutcome]:
    """Count a failure in a case that the baseline lacks against that test's last baseline case.

    Such cases arise when a test is parametrized by the solution's own data.
    """
    failed_extra_ids = [
        test_id
        for test_id, outcome in outcomes.items()
        if test_id not in baseline.tests and outcome.status != "passed"
    ]
    if not failed_extra_ids:
        return outcomes
    last_case_ids = {(key.file, key.function): key for key in baseline.tests}
    return outcomes | {
        last_case_id: outcomes[test_id]
        for test_id in failed_extra_ids
        if (last_case_id := last_case_ids.get((test_id.file, test_id.function)))
    }
