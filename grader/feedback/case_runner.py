"""Calls a student's function on practice inputs, in a guest that has seen no graded input."""

from copy import deepcopy

from grader.comparison.model import Comparison
from grader.feedback.practice import Comparisons, FunctionCases, PracticeCase
from grader.feedback.traces import create_trace, fetch_exception
from grader.results.failures import Failure, FailureReason
from grader.results.messages import format_failure, format_source_location
from grader.results.models import Example
from grader.runner.baseline import REFERENCE_TIME_FACTOR
from grader.runner.function_caller import FunctionCaller
from grader.runner.outcome import classify_sandbox_failure
from grader.runner.suite import Suite
from grader.runner.value_formatting import (
    format_arguments,
    format_error_message,
    format_results,
    format_value,
)
from grader.sandbox.protocol.api import CallResult, Code
from grader.sandbox.supervisor.api import SandboxFailure, SandboxSession, SourceLocation, TimeLimits
from grader.util.log import log_exception

REDUCED_TIMEOUT_FACTOR = 0.1


class CaseRunner:
    """Runs the cases of one function at a time, which are identified by their index."""

    function_cases: FunctionCases  # set by the caller

    def __init__(
        self,
        session: SandboxSession,
        suite: Suite,
        comparisons: Comparisons,
        use_reduced_timeout: bool,
    ) -> None:
        """`use_reduced_timeout` shortens the search in code that has timed out in a test."""
        exercise = suite.exercise
        self.source = session.files[exercise.filename]
        self._session = session
        self._comparisons = comparisons
        self._module_name = exercise.name
        timeout_factor = REDUCED_TIMEOUT_FACTOR if use_reduced_timeout else 1
        self._cpu_seconds = exercise.cpu_seconds * timeout_factor
        load_limits = TimeLimits.from_cpu_seconds(exercise.cpu_seconds)
        self._caller = FunctionCaller(session, suite, load_limits)

    def load_function(self) -> object:
        """Return a proxy of the current function, or None if the solution lacks it."""
        return self._caller.load_function(self._module_name, self.function_cases.function)

    def restart(self) -> None:
        """Import the solution in a new guest, which discards the state of earlier calls."""
        self._caller.restart()
        self.load_function()

    def run_cases(self, indices: list[int]) -> list[CallResult]:
        """Raises SandboxFailure if the code exceeds a limit."""
        function = self.function_cases
        cpu_seconds = max(self._cpu_seconds, REFERENCE_TIME_FACTOR * function.cpu_seconds)
        calls = [function.calls[index] for index in indices]
        limits = TimeLimits.from_cpu_seconds(cpu_seconds)
        return self._caller.call_batch(self._module_name, function.called_name, calls, limits)

    def get_comparison(self, case: PracticeCase) -> Comparison:
        return self._comparisons[case.test_name]

    def is_wrong(self, index: int, actual: CallResult) -> bool:
        case = self.function_cases.cases[index]
        if case.is_correct(actual, self._comparisons):
            return False
        # A judge that cannot work in this process rejects everything, the reference included.
        comparison = self.get_comparison(case)
        return not comparison.judge or comparison.is_correct(
            case.arguments, case.expected, case.expected
        )

    def format_calls(self, indices: list[int]) -> str:
        return "; ".join(map(self.function_cases.format_call, indices))

    def create_example(self, indices: list[int], actual: CallResult | SandboxFailure) -> Example:
        """Call this directly after the run of `indices` whose last result was `actual`."""
        case = self.function_cases.cases[indices[-1]]
        comparison = self.get_comparison(case)
        exception = next((n for n in case.expected.exception_names if n in comparison.raises), "")
        session, output = self._session, self._session.record.output
        example = Example(
            self.format_calls(indices),
            "",
            f"raises {exception}" if exception else format_value(case.expected.value),
            one_of_several=bool(comparison.judge and not exception)
            and case.expected.value is not None
            and not self.function_cases.derivation,
            expected_exception=exception,
            function=self.function_cases.function,
        )
        stack: list[SourceLocation] = []
        if isinstance(actual, SandboxFailure):
            location = format_source_location(session.files, *actual.location, prefix=" at ")
            example.reason = classify_sandbox_failure(actual).reason
            example.actual = actual.message + location
        elif actual.exception_names:
            stack = self._describe_exception(example, actual)
        elif comparison.has_illegal_change(actual):
            example.reason = FailureReason.CHANGED_ARGUMENTS
            example.actual = format_failure(Failure(example.reason)) + self._describe_change(case)
        elif exception:
            example.actual = format_value(actual.value)
        else:
            example.returned_none = actual.value is None
            example.actual, example.expected = format_results(
                actual.value, case.expected.value, comparison
            )
        example.trace = create_trace(session.files, output, stack)
        return example

    def _describe_exception(self, example: Example, actual: CallResult) -> list[SourceLocation]:
        """Record in `example` the exception of `actual`, and return its stack."""
        session, location = self._session, SourceLocation(actual.file, actual.line)
        example.reason, example.exception_name = FailureReason.EXCEPTION, actual.exception_names[0]
        example.file, example.line = location
        error, stack = fetch_exception(session, location)
        message = "" if error is None else format_error_message(error, session)
        example.actual = (
            format_failure(Failure(example.reason, example.exception_name))
            + format_source_location(session.files, *location, prefix=" at ")
            + (message and f": {message}")
        )
        return stack

    def _describe_change(self, case: PracticeCase) -> str:
        """Repeat the call to get what a batch does not return: the arguments after it."""
        if self.function_cases.runs_statements or Code in map(type, case.arguments):
            return ""
        arguments = deepcopy(case.arguments)
        try:
            self._session.call_function(self.load_function(), arguments)
        except SandboxFailure:
            log_exception("repeat a call")
        except BaseException as error:
            if self._session.record.last_exception is not error:
                raise
        text = format_arguments(arguments)
        return "" if text in ("", format_arguments(case.arguments)) else f" to ({text})"
