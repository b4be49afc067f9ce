"""`SuiteFacts`: what one suite reveals about the legal calls and the right results."""

from typing import NamedTuple

from grader.feedback.derived.assertions import ResultCheck, SuiteAssertions
from grader.feedback.derived.reference import ReferenceRunner, select_expected_exceptions
from grader.feedback.derived.secrecy import GradedInputs
from grader.feedback.practice import DerivedRules
from grader.runner.call_recorder import RecordedCall
from grader.sandbox.protocol.api import CallResult


class SuiteFacts(NamedTuple):
    assertions: SuiteAssertions
    calls: dict[str, list[RecordedCall]]  # by test name
    graded_inputs: GradedInputs
    reference: ReferenceRunner

    def list_calling_tests(self, name: str) -> tuple[str, ...]:
        """Return the tests that call the function or class `name`, or one of its methods."""
        return tuple(
            test_name
            for test_name, calls in self.calls.items()
            if any(call.function.partition(".")[0] == name for call in calls)
        )

    def create_rules(self, check: ResultCheck, results: list[CallResult]) -> DerivedRules | None:
        """Return the rules for a function with the recorded `results`, if they have one value."""
        values = [result.value for result in results if not result.exception_names]
        if check.equality == "truth" and any(type(value) is not bool for value in values):
            return None
        raises = select_expected_exceptions(results, self.assertions.find_expected_exceptions())
        return DerivedRules(check.equality, check.tolerance, raises)
