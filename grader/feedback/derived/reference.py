"""Runs the reference on derived inputs, and decides which of its results the suite specifies."""

from collections.abc import Iterable
from functools import partial

from grader.comparison.equality import same
from grader.feedback.derived.domain import NUMBER_TYPES
from grader.runner.case_batches import run_in_batches
from grader.runner.function_caller import FunctionCaller
from grader.sandbox.protocol.api import (
    CallResult,
    Case,
    NotPlainDataError,
    prepare_calls,
    to_plain_data,
)
from grader.sandbox.supervisor.api import SandboxFailure, TimeLimits
from grader.util.log import log_exception

_BATCH_LIMITS = TimeLimits.from_cpu_seconds(0.25)
_MAX_SANDBOX_FAILURES = 3


class ReferenceRunner:
    def __init__(self, caller: FunctionCaller, module_name: str) -> None:
        self._caller = caller
        self._module_name = module_name

    def run_cases(self, function: str, cases: list[Case]) -> list[CallResult | None]:
        """Return a result for each case. It is None past a limit, or if it is not plain data."""
        call_batch = partial(
            self._caller.call_batch, self._module_name, function, limits=_BATCH_LIMITS
        )
        results = run_in_batches(call_batch, prepare_calls(cases), _MAX_SANDBOX_FAILURES)
        plain_results = [*map(_to_plain_result, results)]
        return plain_results + [None] * (len(cases) - len(plain_results))

    def is_repeatable(self, function: str, cases: list[Case], results: list[CallResult]) -> bool:
        """Return whether a new guest gives `results` again, with `cases` in reverse order."""
        self._caller.restart()
        return all(map(is_same_result, self.run_cases(function, cases[::-1]), results[::-1]))


def _to_plain_result(result: CallResult | SandboxFailure) -> CallResult | None:
    if isinstance(result, SandboxFailure):
        return None
    try:
        return CallResult(to_plain_data(result.value), *result[1:3])
    except (NotPlainDataError, RecursionError):
        log_exception("copy a result of the reference")
        return None


def is_same_result(left: CallResult | None, right: CallResult | None) -> bool:
    if left is None or right is None:
        return False
    return left.exception_names[:1] == right.exception_names[:1] and same(left.value, right.value)


def classify_result(result: CallResult) -> str:
    """Return the kind of `result`. A kind that no test saw, such as None or -1, is unspecified."""
    if result.exception_names:
        return f"raises {result.exception_names[0]}"
    if type(result.value) in NUMBER_TYPES:
        return "negative number" if result.value < 0 else "number"
    return type(result.value).__name__


def select_expected_exceptions(
    results: Iterable[CallResult], suite_exceptions: set[str]
) -> tuple[str, ...]:
    """Return those of `suite_exceptions` of which one of `results` raised an instance."""
    return tuple(sorted(suite_exceptions & {n for r in results for n in r.exception_names}))
