"""Runs the public checks, and explains each failure with the call that caused it."""

import ast
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from grader.feedback.traces import create_trace, fetch_exception
from grader.results.failures import FailureReason
from grader.results.messages import PRINT_IS_NOT_RETURN, format_source_location
from grader.results.models import CheckResult, ExerciseResult, PublicCheck, Trace
from grader.runner.confirmation import confirm_outcomes
from grader.runner.context import WorkerContext
from grader.runner.grade_exercise import add_run_notes, reject_without_running
from grader.runner.outcome import TestOutcome
from grader.runner.pytest_driver import CollectedTest
from grader.runner.same_process import get_run_class
from grader.runner.suite_run import TIMEOUT_STATUSES, SuiteObserver, SuiteRun
from grader.runner.test_id import TestId, format_test_names
from grader.runner.value_formatting import format_arguments, format_error_message, format_value
from grader.sandbox.supervisor.api import Files, SandboxFailure
from grader.util.log import log_and_suppress
from grader.util.source import parse_source
from grader.util.text import escape_unprintable, truncate_text


class _LastCall(NamedTuple):
    function: Any
    arguments: str
    result: str | None = None  # None unless the call returned
    arguments_after: str = ""
    returned_none: bool = False
    has_output: bool = False


def run_public_checks(context: WorkerContext, files: Files) -> CheckResult:
    """They get a guest of their own, since they show whatever it returns or raises."""
    exercise = context.exercise
    with context.create_session(files) as session:
        if rejection := reject_without_running(context, session.files):
            rejection.score = None
            return CheckResult(rejection, [], ran_hidden_tests=False)
        run_class = get_run_class(exercise.isolation)
        run = run_class(context.public_suite, session, context.private_directory)
        outcomes: list[TestOutcome] = []
        checks: list[PublicCheck] = []
        if exercise.checks_path.is_file():
            outcomes, checks = _FailureExplainer(run).run_checks(context)
        else:
            run.load_solution()  # A file that does not load can be reported even so.
        tests = [o.to_result(check.name) for o, check in zip(outcomes, checks, strict=True)]
        has_failure = any(test.has_failed for test in tests)
        result = ExerciseResult("failed" if has_failure else "passed", None, exercise.points, tests)
        add_run_notes(result, run)
        return CheckResult(result, checks, ran_hidden_tests=False)


class _FailureExplainer(SuiteObserver):
    def __init__(self, run: SuiteRun) -> None:
        self._run = run
        self._last_call: _LastCall | None = None
        self._explanations: dict[TestId, tuple[str, str, Trace | None]] = {}

    def run_checks(self, context: WorkerContext) -> tuple[list[TestOutcome], list[PublicCheck]]:
        """Return the outcome and the explanation of each check and each uncollectable file."""
        run = self._run
        run.session.set_call_interceptor(self._record_call)
        outcomes = run.run_tests([self], stop_at=TIMEOUT_STATUSES)
        # A student has no reason to forge a public check, so the same-process run decides.
        for test_id in confirm_outcomes(context, run, outcomes):
            outcomes[test_id] = TestOutcome("passed")
            self._explanations.pop(test_id, None)
        checks = [
            PublicCheck(name, outcomes[key].status, *self._explanations.get(key, ("", "", None)))
            for key, name in format_test_names(outcomes).items()
        ]
        checks += [
            PublicCheck(filename, outcome.status, *self._explain_failure(outcome))
            for filename, outcome in run.collection_errors.items()
        ]
        run.session.set_call_interceptor(None)
        return [*outcomes.values(), *run.collection_errors.values()], checks

    def _record_call(
        self,
        function: Any,
        args: tuple[Any, ...],
        keywords: dict[str, Any],
        call: Callable[..., Any],
    ) -> Any:
        self._last_call = started = _LastCall(function, format_arguments(args, keywords))
        value = call(function, args, keywords)
        self._last_call = started._replace(
            result=format_value(value),
            arguments_after=format_arguments(args, keywords),
            returned_none=value is None,
            has_output=bool(self._run.session.record.output),
        )
        return value

    def on_test_start(self, test: CollectedTest) -> None:
        self._last_call = None

    def on_test_end(self, test: CollectedTest, outcome: TestOutcome) -> None:
        if outcome.has_failed:
            trace = self._create_trace(outcome)  # first, since explaining makes other requests
            self._explanations[test.id] = *self._explain_failure(outcome), trace

    def _create_trace(self, outcome: TestOutcome) -> Trace | None:
        session = self._run.session
        has_raised = outcome.failure.reason == FailureReason.EXCEPTION
        _, stack = fetch_exception(session, outcome.location) if has_raised else (None, [])
        return create_trace(session.files, session.record.output, stack)

    def _explain_failure(self, outcome: TestOutcome) -> tuple[str, str]:
        """Return the statement that failed, and sentences that say what happened."""
        error, call = outcome.error, self._last_call
        call_text = f"{self._get_function_name(call.function)}({call.arguments})" if call else ""
        has_message = error is not None and not isinstance(error, SandboxFailure)
        message = format_error_message(error, self._run.session) if error and has_message else ""
        if outcome.detail:
            subject = call_text if call and call.result is None else "Your code"
            location = format_source_location(
                self._run.session.files, *outcome.location, prefix=" at "
            )
            sentences = [f"{subject} {outcome.detail}{location}{message and f': {message}'}."]
        else:
            sentences = [_describe_return(call_text, call)] if call and call.result else []
            if error and (text := _describe_check_error(error, message)):
                sentences.append(f"{text}.")
            if call and call.returned_none and call.has_output:
                sentences.append(PRINT_IS_NOT_RETURN)
        statement = _find_failed_statement(error, self._run.suite.exercise.checks_path)
        return statement, escape_unprintable(" ".join(sentences))

    def _get_function_name(self, function: Any) -> str:
        with log_and_suppress(Exception, SandboxFailure, action="read a function's name"):
            if self._run.session.is_alive:
                return truncate_text(str(function.__name__), 60)
        for values in self._run.imported_values.values():
            for name, value in values.items():
                if value is function:
                    return name
        return "your_function"


def _describe_return(call_text: str, call: _LastCall) -> str:
    has_changed = call.arguments_after != call.arguments
    change = f", and changed its arguments to ({call.arguments_after})" if has_changed else ""
    return f"{call_text} gave {call.result}{change}."


def _describe_check_error(error: BaseException, message: str) -> str:
    """Name the exception, unless it is only the way in which pytest fails a test."""
    is_test_failure = isinstance(error, AssertionError) or type(error).__name__ == "Failed"
    return ": ".join(filter(None, ["" if is_test_failure else type(error).__name__, message]))


def _find_failed_statement(error: BaseException | None, checks_path: Path) -> str:
    frames = traceback.walk_tb(error.__traceback__) if error else ()
    lines = [line for frame, line in frames if Path(frame.f_code.co_filename) == checks_path]
    if not lines:
        return ""
    enclosing = [
        node
        for node in ast.walk(parse_source(checks_path.read_bytes()))
        if isinstance(node, ast.stmt) and node.lineno <= lines[-1] <= (node.end_lineno or 0)
    ]
    text = " ".join(ast.unparse(enclosing[-1]).split()) if enclosing else ""
    return escape_unprintable(truncate_text(text, 200))
