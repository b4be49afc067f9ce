"""Runs a solution, repaired or not, on practice data or on its suite, in new guests."""

from collections.abc import Iterator
from contextlib import contextmanager

from grader.feedback.case_runner import CaseRunner
from grader.feedback.counterexample import FIRST_BATCH_SIZE
from grader.feedback.practice import FunctionCases, PracticeSource
from grader.feedback.public_checks import run_public_checks
from grader.results.models import ExerciseResult
from grader.runner.context import WorkerContext
from grader.runner.grade_exercise import grade_exercise
from grader.runner.suite import Suite
from grader.runner.watchdog import start_watchdog, stop_watchdog
from grader.sandbox.supervisor.api import Files, LoadFailure, SandboxFailure
from grader.util.log import log_and_suppress


@contextmanager
def open_runner(
    context: WorkerContext, suite: Suite, files: Files, source: PracticeSource, cases: FunctionCases
) -> Iterator[CaseRunner]:
    """Guests get the data files of `suite`. A load failure or an exceeded limit ends the block."""
    with (
        context.create_session(files) as session,
        log_and_suppress(SandboxFailure, LoadFailure, action="run a trial"),
    ):
        start_watchdog(session, context.exercise.cpu_seconds)
        try:
            runner = CaseRunner(session, suite, source.comparisons, use_reduced_timeout=True)
            runner.function_cases = cases
            yield runner
        finally:
            stop_watchdog()


def passes_practice(
    context: WorkerContext, files: Files, source: PracticeSource, cases: FunctionCases
) -> bool:
    """Return whether the function in `files` is correct on every one of `cases`."""
    indices = [*range(len(cases.cases))]
    with open_runner(context, context.hidden_suite, files, source, cases) as runner:
        return runner.load_function() is not None and not any(
            any(map(runner.is_wrong, batch, runner.run_cases(batch)))
            for batch in (indices[:FIRST_BATCH_SIZE], indices[FIRST_BATCH_SIZE:])
            if batch
        )
    return False


def passes_suite(
    context: WorkerContext, files: Files, original: ExerciseResult, is_public: bool
) -> bool:
    """Return whether `files` pass more tests than `original`, and fail only for unwritten code."""
    if is_public:
        result = run_public_checks(context, files).result
    else:
        result = grade_exercise(context, files, stop_at_timeout=True)
    failed_before = {test.name for test in original.tests if test.has_failed}
    failed_tests = [test for test in result.tests if test.has_failed]
    return (
        result.status in ("passed", "failed")
        and {test.name for test in failed_tests} < failed_before
        and all(t.missing_name or t.exception_name == "NotImplementedError" for t in failed_tests)
    )
