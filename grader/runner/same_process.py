"""Runs a suite and a solution together in one confined guest, as plain pytest would.

The solution could forge the outcomes. They count only under `isolation: same_process`; otherwise
`confirmation.py` uses them, and they can never add to a score.
"""

import builtins
from collections.abc import Sequence, Set
from typing import Annotated, Any, Literal

import msgspec

from grader.course.exercise import Isolation
from grader.course.layout import to_filename
from grader.results.failures import Failure, FailureReason
from grader.results.models import TestStatus
from grader.runner.baseline import REFERENCE_TIME_FACTOR, TestBaseline
from grader.runner.outcome import TestOutcome
from grader.runner.pytest_driver import CollectedTest
from grader.runner.script_detection import needs_source_files
from grader.runner.suite import PARENT_CONFTEST_MODULE
from grader.runner.suite_run import SuiteObserver, SuiteRun
from grader.runner.test_id import TestId
from grader.runner.workspace import read_guest_data
from grader.sandbox.supervisor.api import (
    GuestExtras,
    LoadFailure,
    SandboxFailure,
    TimeLimits,
    validate_location,
)
from grader.util.log import log_exception

_GUEST_MODULE = "grader.runner.same_process_guest"
_OWN_MODULES = ("grader.plugin", _GUEST_MODULE)
_ENTRY_MODULE = "_levelcheck_suite"
# The suite is collected on import, so that demo code that hangs is skipped as in any other load.
_ENTRY_SOURCE = f"""\
from {_GUEST_MODULE} import GuestSuite
suite = GuestSuite({{settings!r}})
describe_collection = lambda: suite.describe_collection()
run_test = lambda index: suite.run_test(index)
"""
_MAX_EXTRA_TESTS = 1000  # beyond the baseline's, since a forged list could be endless
_COLLECTION_CPU_SECONDS = 5.0  # for pytest's own work, on top of the limit for loading


class _TestReport(msgspec.Struct):
    status: Literal["passed", "failed", "skipped"]
    exception_name: str = ""
    file: str = ""
    line: int = 0
    explanation: str = ""
    message: str = ""
    missing_name: str = ""
    starts_program: bool = False
    partial_credit: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.0


class _TestDescription(msgspec.Struct):
    id: TestId
    weight: Annotated[float, msgspec.Meta(ge=0)]
    timeout_seconds: Annotated[float, msgspec.Meta(ge=0)]
    is_strict_xfail: bool
    is_comparison: bool


class _CollectionReport(msgspec.Struct):
    tests: list[_TestDescription]
    errors: dict[str, _TestReport]


class SameProcessRun(SuiteRun):
    """Two kinds of test still cross the boundary: `compare()` tests, since only the worker has
    their results, and tests that start a program, which a guest cannot do.
    """

    deferred_ids: Set[TestId] = frozenset()  # those that the last `run_in_guest` came across

    @property
    def shows_messages(self) -> bool:
        """A solution could forge one from the suite's text, so a confirmation run has none."""
        return super().shows_messages and self.suite.exercise.isolation == Isolation.SAME_PROCESS

    def run_in_guest(
        self,
        outcomes: dict[TestId, TestOutcome],
        observers: Sequence[SuiteObserver] = (),
        stop_at: frozenset[TestStatus] = frozenset(),
    ) -> bool:
        """Add the tests that `outcomes` lacks. Return whether any are left for the worker."""
        deferred_ids: set[TestId] = set()
        self.deferred_ids = deferred_ids
        while collected := self._collect_in_guest(observers):
            tests, run_test = collected
            for index, description in enumerate(tests):
                if description.is_comparison:
                    deferred_ids.add(description.id)
                if description.id in deferred_ids or description.id in outcomes:
                    continue
                if not self.session.is_alive:
                    break
                # Only the reference and public checks may choose their own time limits.
                timeout_seconds = 0.0 if self.baseline.tests else description.timeout_seconds
                test = CollectedTest(
                    description.id, description.weight, timeout_seconds, description.is_strict_xfail
                )
                for observer in observers:
                    observer.on_test_start(test)
                if (outcome := self._run_test_in_guest(test, run_test, index)) is None:
                    deferred_ids.add(test.id)
                    continue
                outcomes[test.id] = outcome
                for observer in observers:
                    observer.on_test_end(test, outcome)
                if outcome.status in stop_at:
                    self.has_stopped_early = index < len(tests) - 1
                    return False
            else:
                return bool(deferred_ids)
        return False

    def _run_all_tests(
        self,
        outcomes: dict[TestId, TestOutcome],
        observers: Sequence[SuiteObserver],
        stop_at: frozenset[TestStatus],
    ) -> None:
        if self.run_in_guest(outcomes, observers, stop_at):
            super()._run_all_tests(outcomes, observers, stop_at)
        elif self.collection_errors:
            self.load_solution()  # to tell a solution that does not load from a broken suite

    def _collect_in_guest(
        self, observers: Sequence[SuiteObserver]
    ) -> tuple[list[_TestDescription], Any] | None:
        """Start a guest. Return its tests and a proxy that runs one, or None if it has failed."""
        session, suite = self.session, self.suite
        suite_files = suite.read_files_for_guest()
        options = suite.pytest_options
        if to_filename(PARENT_CONFTEST_MODULE) in suite_files:
            options = options._replace(plugins=[*options.plugins, PARENT_CONFTEST_MODULE])
        settings = {
            "test_filenames": [path.name for path in suite.test_paths],
            "solution_filenames": [name for name in session.files if name.endswith(".py")],
            "options": options._asdict(),
            "seed": self._seed,
            "defers_programs": needs_source_files(suite.source),
            # Text from a guest that has seen hidden tests must never reach a student.
            "explains_failures": self._is_reference or suite.is_public,
            "shows_messages": self.shows_messages,
        }
        extras = GuestExtras(
            data_files=read_guest_data(session, suite) | suite_files,
            sources={to_filename(_ENTRY_MODULE): _ENTRY_SOURCE.format(settings=settings).encode()},
            preload=(*sorted({*suite.find_guest_libraries(), *session.preload}), *_OWN_MODULES),
        )
        session.start_process(suite.exercise.memory_mb, None, extras)
        if needs_source_files(suite.source) or "__file__" in suite.source:
            session.write_sources()
        session.start_timer(self._get_limits(self.baseline.loading, _COLLECTION_CPU_SECONDS))
        try:
            functions = session.load_module(_ENTRY_MODULE, ("describe_collection", "run_test"))
            reply = session.call_function(functions["describe_collection"], ())
            report = msgspec.json.decode(reply, type=_CollectionReport)
            run_test = functions["run_test"]
            session.propagate_errors(suite.is_script(suite.exercise.name))
        except BaseException as error:  # The solution can make these calls raise anything.
            log_exception("collect the suite in a guest")
            cause = (error.error or error) if isinstance(error, LoadFailure) else error
            failure = TestOutcome("failed", error=cause if self._is_reference else None)
            self.collection_errors = {path.name: failure for path in suite.test_paths}
            return None
        filenames = {path.name for path in suite.test_paths}
        for filename in filenames & report.errors.keys():
            self.collection_errors[filename] = self._to_outcome(report.errors[filename])
        for observer in observers:
            observer.on_collected({})
        known_tests = self.baseline.tests
        if known_tests and len(report.tests) > len(known_tests) + _MAX_EXTRA_TESTS:
            return None
        return report.tests, run_test

    def _get_limits(self, measurements: TestBaseline, extra_cpu_seconds: float) -> TimeLimits:
        limits = measurements.get_time_limits(self.cpu_seconds)
        return limits._replace(cpu_seconds=limits.cpu_seconds + extra_cpu_seconds)

    def _run_test_in_guest(
        self, test: CollectedTest, run_test: Any, index: int
    ) -> TestOutcome | None:
        """Return None if the test starts a program."""
        session = self.session
        measurements = self._get_measurements(test)
        if not (measurements.is_scored or test.is_strict_xfail):
            return TestOutcome("skipped")
        # The guest now also does the work that the worker did for the reference.
        factor = 1 if measurements.timeout_seconds else REFERENCE_TIME_FACTOR
        suite_seconds = factor * measurements.worker_cpu_seconds
        session.start_timer(self._get_limits(measurements, suite_seconds))
        try:
            report = msgspec.json.decode(
                session.call_function(run_test, (index,)), type=_TestReport
            )
            if report.starts_program:
                session.stop_timer()
                return None
            outcome = self._to_outcome(report)._replace(partial_credit=report.partial_credit)
            if self.shows_messages:
                outcome = outcome._replace(message=report.message)
            if report.status == "skipped" and not measurements.is_scored:
                outcome = TestOutcome("passed")  # It failed as expected.
        except BaseException as error:
            log_exception(f"run {test.id.function} in a guest")
            if issubclass(type(error), MemoryError):
                session.abort(session.create_memory_failure())
            failure = session.abort(SandboxFailure("crashed", "interfered with the tests"))
            outcome = TestOutcome.from_sandbox_failure(failure, failure)
        self.last_test_cpu_seconds = session.stop_timer()
        if failure_in_record := session.record.failure:
            return TestOutcome.from_sandbox_failure(failure_in_record, failure_in_record)
        return outcome

    def _to_outcome(self, report: _TestReport) -> TestOutcome:
        if report.status == "passed" or (report.status == "skipped" and not self.baseline.tests):
            return TestOutcome(report.status)
        is_explained = self._is_reference or self.suite.is_public
        error = AssertionError(report.explanation) if is_explained else None
        find_exported_names = self.importer.exports[self.suite.exercise.name]
        if report.missing_name and report.missing_name in find_exported_names():
            return TestOutcome("failed", Failure(FailureReason.MISSING_NAME, report.missing_name))
        exception_type = vars(builtins).get(report.exception_name)
        if not (isinstance(exception_type, type) and issubclass(exception_type, BaseException)):
            return TestOutcome("failed", error=error)
        location = validate_location(self.session.files, report.file, report.line)
        failure = Failure(FailureReason.EXCEPTION, report.exception_name)
        return TestOutcome("failed", failure, location, error)


def get_run_class(isolation: Isolation) -> type[SuiteRun]:
    """Return the kind of run whose outcomes count under the setting `isolation`."""
    return SameProcessRun if isolation == Isolation.SAME_PROCESS else SuiteRun
