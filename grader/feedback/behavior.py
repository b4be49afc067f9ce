"""Computes a wrong solution's group ID: a digest of how it fails, and of nothing else.

The digest covers the test results that the student is shown, and the results on a fixed sample of
practice cases. No graded value, source text, line number or known mistake enters it.
"""

import sys
from collections.abc import Iterable
from hashlib import sha256
from itertools import islice
from numbers import Real
from typing import Any

from grader.feedback.case_pool import sample_evenly
from grader.feedback.case_runner import CaseRunner
from grader.results.models import ExerciseResult
from grader.runner.value_formatting import format_value
from grader.sandbox.protocol.api import CallResult, get_builtin_base, is_proxy, to_builtin_value
from grader.sandbox.supervisor.api import SandboxFailure

_ID_LENGTH = 10  # hexadecimal digits
_SMALLEST_CASE_COUNT = 12
_LARGER_CASE_COUNT = 28  # The smallest inputs rarely distinguish two faults.
_DECIMAL_PLACES = 9  # Anything smaller is a rounding error around 0.
_SIGNIFICANT_DIGITS = 6
_MAX_ITEMS_PER_VALUE = 500
_MAX_DEPTH = 8


def compute_group_id(exercise_name: str, result: ExerciseResult, sample: list[object]) -> str:
    """Return the ID of `result`. `sample` is what `run_sample` returned, or empty."""
    failures = [
        (t.name, t.status, t.reason.value, t.exception_name, t.missing_name, t.partial_credit)
        for t in result.tests
        if t.has_failed
    ]
    behavior = (exercise_name, result.status, failures, sample)
    return sha256(ascii(behavior).encode()).hexdigest()[:_ID_LENGTH]


def run_sample(runners: Iterable[CaseRunner]) -> list[object]:
    """Return each function's wrong results, up to the first function that exceeds a limit."""
    descriptions: list[object] = []
    try:
        for runner in runners:
            descriptions.append(_describe_wrong_results(runner))
    except SandboxFailure as failure:
        descriptions.append(failure.status)
    return descriptions


def _describe_wrong_results(runner: CaseRunner) -> dict[int, object] | None:
    """Return the current function's wrong results by case index, or None if it is undefined."""
    if runner.load_function() is None:
        return None
    all_indices = range(len(runner.function_cases.cases))
    larger_indices = sample_evenly(all_indices[_SMALLEST_CASE_COUNT:], _LARGER_CASE_COUNT)
    indices = [*all_indices[:_SMALLEST_CASE_COUNT], *larger_indices]
    return {
        index: _describe_wrong_result(runner, index, actual)
        for index, actual in zip(indices, runner.run_cases(indices), strict=True)
        if runner.is_wrong(index, actual)
    }


def _describe_wrong_result(runner: CaseRunner, index: int, actual: CallResult) -> object:
    comparison = runner.get_comparison(runner.function_cases.cases[index])
    if actual.exception_names:
        return "exception", actual.exception_names[0]
    if comparison.has_illegal_change(actual):
        return "changed arguments"
    return "value", normalize_value(actual.value)


def normalize_value(value: object) -> str:
    """Return a text that ignores rounding, the types of numbers and sequences, and key order."""
    return _ValueNormalizer().normalize(value, 0)


class _ValueNormalizer:
    """Visits a bounded number of items, and never runs a student's code."""

    def __init__(self) -> None:
        self._remaining_items = _MAX_ITEMS_PER_VALUE

    def normalize(self, value: Any, depth: int) -> str:
        self._remaining_items -= 1
        if self._remaining_items < 0 or depth > _MAX_DEPTH:
            return "..."
        value = to_builtin_value(value)
        base: Any = get_builtin_base(type(value)) if is_proxy(value) else type(value)
        if base in (list, tuple):
            return f"[{', '.join(self._normalize_items(base.__iter__(value), depth))}]"
        if base in (set, frozenset, dict):
            items = dict.items(value) if base is dict else base.__iter__(value)
            return f"{{{', '.join(sorted(self._normalize_items(items, depth)))}}}"
        if is_proxy(value):
            return "<object>"  # Its class has a name of the student's choice.
        if issubclass(base, Real) and not abs(value) > sys.float_info.max:
            number = round(float(value), _DECIMAL_PLACES)
            return str(int(number)) if number.is_integer() else f"{number:.{_SIGNIFICANT_DIGITS}g}"
        return format_value(value)

    def _normalize_items(self, items: Iterable[object], depth: int) -> list[str]:
        return [self.normalize(item, depth + 1) for item in islice(items, _MAX_ITEMS_PER_VALUE)]
