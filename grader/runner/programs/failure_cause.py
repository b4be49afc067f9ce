"""Explains a failed assertion by what happened to the test's last program."""

from grader.results.failures import Failure, FailureReason
from grader.runner.outcome import TestOutcome
from grader.runner.workspace import Workspace


def add_program_cause(outcome: TestOutcome, workspace: Workspace) -> TestOutcome:
    """Return `outcome` with the program's exception and line, unless it has a cause already."""
    runs = workspace.session.program_runs
    outcome = outcome._replace(started_program=bool(runs or workspace.launch_failure))
    if outcome.status != "failed" or outcome.failure != Failure():
        return outcome
    if failure := workspace.launch_failure:
        cause = Failure(FailureReason.SANDBOX, failure.message)
        return outcome._replace(failure=cause, location=failure.location)
    if runs and runs[-1].exception_name:
        cause = Failure(FailureReason.EXCEPTION, runs[-1].exception_name)
        return outcome._replace(failure=cause, location=runs[-1].exception_location)
    return outcome
