"""`TestOutcome`: how one test ended, as the worker sees it."""

from typing import NamedTuple, Self

from grader.results.author_messages import sanitize_message
from grader.results.failures import Failure, FailureReason
from grader.results.messages import format_failure
from grader.results.models import FAILING_TEST_STATUSES, TestResult, TestStatus
from grader.runner.import_hook import MissingNameFailure
from grader.sandbox.supervisor.api import (
    UNKNOWN_LOCATION,
    BoundaryUse,
    SandboxFailure,
    SourceLocation,
)


def classify_sandbox_failure(failure: SandboxFailure) -> Failure:
    if isinstance(failure, MissingNameFailure):
        return failure.cause
    reason = FailureReason.TIMEOUT if failure.status == "timeout" else FailureReason.SANDBOX
    return Failure(reason, failure.message)


class TestOutcome(NamedTuple):
    status: TestStatus
    failure: Failure = Failure()
    location: SourceLocation = UNKNOWN_LOCATION
    error: BaseException | None = None  # may hold graded inputs, so it stays in the worker
    is_wall_clock_timeout: bool = False
    # These decide whether the outcome needs a confirmation run.
    is_comparison: bool = False
    boundary_use: BoundaryUse = BoundaryUse.DATA
    used_guard: bool = False
    ended_at_guard: bool = False  # whether the guard came after the test's last call
    started_program: bool = False
    partial_credit: float = 0.0  # the fraction of its weight that a failed test earned
    message: str = ""  # the author's, only under `show_test_messages`

    @classmethod
    def from_sandbox_failure(cls, failure: SandboxFailure, error: BaseException) -> Self:
        cause = classify_sandbox_failure(failure)
        return cls(failure.status, cause, failure.location, error, failure.is_wall_clock_timeout)

    @property
    def has_failed(self) -> bool:
        return self.status in FAILING_TEST_STATUSES

    @property
    def credit(self) -> float:
        """The fraction of the test's weight that it earned."""
        return 1.0 if self.status == "passed" else self.partial_credit

    @property
    def detail(self) -> str:
        return format_failure(self.failure)

    def to_result(self, test_name: str) -> TestResult:
        reason, subject = self.failure
        return TestResult(
            test_name,
            self.status,
            self.detail,
            *self.location,
            reason=reason,
            exception_name=subject if reason == FailureReason.EXCEPTION else "",
            partial_credit=round(self.partial_credit, 4) or 0,
            missing_name=subject if reason == FailureReason.MISSING_NAME else "",
            message=sanitize_message(self.message) if self.has_failed else "",
        )
