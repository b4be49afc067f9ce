"""Grades one solution with the hidden suite. The search for feedback is a separate, later step."""

from collections.abc import Sequence

from grader.course.exercise import Isolation
from grader.results.failures import SandboxRule
from grader.results.messages import format_location, format_rule_violation, format_source_location
from grader.results.models import ExerciseResult, create_grader_error
from grader.runner.confirmation import confirm_outcomes, describe_dispute
from grader.runner.context import WorkerContext
from grader.runner.forbidden import find_forbidden_use
from grader.runner.notebook_notes import add_notebook_details
from grader.runner.same_process import get_run_class
from grader.runner.scoring import add_test_descriptions, compute_score
from grader.runner.suite_run import TIMEOUT_STATUSES, SuiteObserver, SuiteRun
from grader.runner.unsupported_command import UnsupportedCommandError
from grader.runner.value_formatting import format_error_message
from grader.runner.workspace import start_guest
from grader.sandbox.supervisor.api import Files, LoadFailure, SandboxSession
from grader.util.notebooks.source_map import is_converted
from grader.util.source import find_dependencies
from grader.util.text import describe_encoding_error, escape_unprintable, truncate_text


def grade_exercise(
    context: WorkerContext,
    files: Files,
    stop_at_timeout: bool = False,
    observers: Sequence[SuiteObserver] = (),
) -> ExerciseResult:
    """Run the hidden suite on `files`. A run that `stop_at_timeout` ends early has no score."""
    exercise, baseline = context.exercise, context.baseline
    if baseline.problems:
        return create_grader_error(exercise.points, "\n".join(baseline.problems))
    with context.create_session(files) as session:
        if rejection := reject_without_running(context, session.files):
            return rejection
        run_class = get_run_class(exercise.isolation)
        run = run_class(context.hidden_suite, session, context.private_directory, baseline)
        outcomes = run.run_tests(observers, TIMEOUT_STATUSES if stop_at_timeout else frozenset())
        for test_id, outcome in outcomes.items():
            if isinstance(outcome.error, UnsupportedCommandError):
                problem = f"{test_id.function} {outcome.error.problem}."
                return create_grader_error(exercise.points, f"With this solution, {problem}")
        if disputed_tests := confirm_outcomes(context, run, outcomes):
            problem = describe_dispute(run, outcomes, disputed_tests)
            result = create_grader_error(exercise.points, problem)
            result.is_disputed = True
            return result
        result = compute_score(exercise.points, baseline, outcomes, run.collection_errors)
        if run.has_stopped_early:
            names = {test.name for test_id, test in baseline.tests.items() if test_id in outcomes}
            result.score, result.tests = None, [t for t in result.tests if t.name in names]
        add_run_notes(result, run)
        add_test_descriptions(result, exercise, baseline)
        if exercise.isolation == Isolation.SAME_PROCESS:
            result.isolation = exercise.isolation.value
        return result


def reject_without_running(context: WorkerContext, files: Files) -> ExerciseResult | None:
    """Return the result for a missing file or forbidden code, or None if the tests should run."""
    exercise = context.exercise
    if exercise.filename not in files:
        problem = f"There is no {exercise.filename}."
        return ExerciseResult("missing", 0.0, exercise.points, problem=problem)
    if use := find_forbidden_use(exercise, files, context.course_files.support_modules):
        location = format_source_location(files, use.file, use.line)
        problem = f"{location}, {use.description}, which this exercise forbids."
        return ExerciseResult("forbidden", 0.0, exercise.points, problem=problem)
    return None


def add_run_notes(result: ExerciseResult, run: SuiteRun) -> None:
    """Add to `result` what happened outside the tests: skipped statements and load failures."""
    session, filename = run.session, run.suite.exercise.filename
    add_notebook_details(result, session, filename)
    for location, reason in session.skipped_statements.items():
        if is_converted(session.files.get(location.file, b"")):
            continue
        result.notes.append(
            f"{format_location(*location) or filename}: code outside your functions {reason}, "
            'and was passed over. Put demo code under `if __name__ == "__main__":`.'
        )
    if run.has_stopped_early:
        result.notes.append("The check stopped at the first timeout: later tests did not run.")
    result.repeatable &= not session.has_load_timed_out
    if (failure := run.load_failure) and not any(t.status == "passed" for t in result.tests):
        result.status = "error"
        location_text, explanation = _find_encoding_error(run, failure) or (
            format_source_location(session.files, *failure.location) or filename,
            _explain_load_failure(run, failure),
        )
        result.problem = f"{location_text}: the file does not load: {explanation}."
    if result.status != "passed":
        for rule, location in session.violated_rules.items():
            result.violated_rules.append(SandboxRule(rule))
            subject = f"{format_location(*location)}: your code"
            result.notes.append(format_rule_violation(SandboxRule(rule), subject))


def _find_encoding_error(run: SuiteRun, failure: LoadFailure) -> tuple[str, str] | None:
    """Return the location and explanation if an imported file is not encoded as Python needs."""
    files, filename = run.session.files, run.suite.exercise.filename
    if isinstance(failure.error, SyntaxError | ValueError):
        for name in (filename, *find_dependencies(files, filename)):
            if message := describe_encoding_error(files[name]):
                return format_location(name, 1), f"SyntaxError: {message}"
    return None


def _explain_load_failure(run: SuiteRun, failure: LoadFailure) -> str:
    """Return the exception's message from a new guest, which has seen no graded input."""
    session, explanation = run.session, f"it {failure.message}"
    if failure.error is not None:
        start_guest(session, run.suite)
        session.start_timer(run.baseline.loading.get_time_limits(run.cpu_seconds))
        try:
            session.load_module(run.suite.exercise.name)
        except LoadFailure as repeated:
            if repeated.error is not None:
                explanation = _format_load_error(repeated.error, session)
        session.close()
    return explanation


def _format_load_error(error: BaseException, session: SandboxSession) -> str:
    text = f"{type(error).__name__}: {format_error_message(error, session)}".removesuffix(": ")
    if isinstance(error, ModuleNotFoundError):
        text += " (it is not among your files, or the libraries that this course allows)"
    return escape_unprintable(truncate_text(text, 400))
