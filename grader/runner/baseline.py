"""`Baseline`: the tests, weights and time limits that the reference's run fixes for everyone."""

from typing import NamedTuple

from grader.comparison.model import ReferenceOutputs
from grader.runner.test_id import TestId
from grader.sandbox.supervisor.api import TimeLimits

REFERENCE_TIME_FACTOR = 20  # A solution may use this many times the reference's CPU time.
REFERENCE_CPU_SECONDS = 30.0  # the limit on the reference itself
# The minimum ratio of a test's own timeout to the reference's time, which includes IPC overhead.
_MIN_REFERENCE_TIME_FACTOR = 2


class TestBaseline(NamedTuple):
    """The measurements of one test with the reference."""

    name: str = ""
    weight: float = 1.0
    is_scored: bool = True  # false if the suite skips the test or expects it to fail
    cpu_seconds: float = 0.0
    sleep_seconds: float = 0.0
    worker_cpu_seconds: float = 0.0
    used_operators: frozenset[str] | None = None  # None allows every operator
    reference_outputs: ReferenceOutputs | None = None  # for a `compare()` test
    shared_data_names: frozenset[str] = frozenset()  # the hidden files that the test hands over
    timeout_seconds: float = 0.0  # from a mark or a setting; it replaces the exercise's limit

    def get_time_limits(self, min_cpu_seconds: float) -> TimeLimits:
        if self.timeout_seconds:
            return TimeLimits(
                max(self.timeout_seconds, _MIN_REFERENCE_TIME_FACTOR * self.cpu_seconds),
                max(self.timeout_seconds, _MIN_REFERENCE_TIME_FACTOR * self.sleep_seconds),
            )
        cpu_seconds = max(min_cpu_seconds, REFERENCE_TIME_FACTOR * self.cpu_seconds)
        return TimeLimits.from_cpu_seconds(cpu_seconds, self.sleep_seconds)


class Baseline(NamedTuple):
    tests: dict[TestId, TestBaseline]
    loading: TestBaseline = TestBaseline()  # the measurements of importing the reference
    problems: tuple[str, ...] = ()  # any problem makes every result a grader error
    invalid_tests: frozenset[TestId] = frozenset()  # the tests that have a problem
