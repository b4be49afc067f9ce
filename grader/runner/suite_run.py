"""`SuiteRun`: one run of one suite against one solution."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from types import ModuleType

from grader.comparison.model import Comparison, ReferenceOutputs
from grader.results.failures import Failure, FailureReason
from grader.results.models import TestStatus
from grader.runner.assertion_message import find_assertion_message
from grader.runner.baseline import (
    REFERENCE_CPU_SECONDS,
    REFERENCE_TIME_FACTOR,
    Baseline,
    TestBaseline,
)
from grader.runner.missing_names import find_loaded_global
from grader.runner.outcome import TestOutcome
from grader.runner.programs.failure_cause import add_program_cause
from grader.runner.programs.interception import install_interception
from grader.runner.pytest_driver import CollectedTest, PytestSession, is_skip
from grader.runner.seeding import SEED, seed_generators
from grader.runner.suite import CollectedSuite, Suite
from grader.runner.test_id import TestId
from grader.runner.value_formatting import format_value
from grader.runner.watchdog import start_watchdog, stop_watchdog
from grader.runner.workspace import enter_workspace, get_workspace, start_guest
from grader.sandbox.protocol.api import get_exception_names, prepare_calls
from grader.sandbox.supervisor.api import (
    UNKNOWN_LOCATION,
    LoadFailure,
    SandboxSession,
    SourceLocation,
)

TIMEOUT_STATUSES: frozenset[TestStatus] = frozenset({"timeout"})

_PASSED = TestOutcome("passed")
_SKIPPED = TestOutcome("skipped")
_WORKER_TIME_FACTOR = 5  # The worker may use this many times the guest's CPU limit.

install_interception()


class SuiteObserver:
    """Receives the events of a SuiteRun. Subclasses override what they need."""

    def on_collected(self, suite_modules: Mapping[str, ModuleType]) -> None:
        """Handle the end of the imports, which are repeated for each new guest."""

    def on_test_start(self, test: CollectedTest) -> None:
        pass

    def on_test_end(self, test: CollectedTest, outcome: TestOutcome) -> None:
        pass


class SuiteRun:
    """Runs each test in turn. After a SandboxFailure, the remaining tests get a new guest."""

    def __init__(
        self,
        suite: Suite,
        session: SandboxSession,
        private_directory: str,
        baseline: Baseline | None = None,
        *,
        is_reference: bool = False,
        cpu_seconds: float | None = None,
        seed: str = SEED,
    ) -> None:
        """Without a `baseline`, as for public checks, a test may be skipped.

        With `is_reference`, the solution defines the expected outputs of `compare()` tests.
        `cpu_seconds` replaces the exercise's limit for each test.
        """
        self.suite = suite
        self.session = session
        self.baseline = baseline or Baseline({})
        self.cpu_seconds = cpu_seconds or suite.exercise.cpu_seconds
        if is_reference:
            self.cpu_seconds = max(REFERENCE_CPU_SECONDS, self.cpu_seconds)
        self._is_reference = is_reference
        self._seed = seed
        self.private_directory = private_directory
        self._shared_collection = shared = suite.take_shared_collection()
        self.importer = shared.importer if shared else suite.create_importer()

        self.collection_errors: dict[str, TestOutcome] = {}  # by filename
        self.reference_outputs: dict[TestId, ReferenceOutputs] = {}  # filled if `is_reference`
        self.imported_values: dict[str, dict[str, object]] = {}  # by module name, then by name
        self.last_test_cpu_seconds = 0.0
        self.has_stopped_early = False
        self._missing_globals: dict[str, Failure] = {}

    @property
    def load_failure(self) -> LoadFailure | None:
        """Why the exercise's own module did not load, if it did not."""
        return self.importer.load_failures.get(self.suite.exercise.name)

    @property
    def shows_messages(self) -> bool:
        """Whether failed outcomes get the author's assertion message."""
        return bool(self.suite.exercise.show_test_messages) and not self.suite.is_public

    def run_tests(
        self, observers: Sequence[SuiteObserver] = (), stop_at: frozenset[TestStatus] = frozenset()
    ) -> dict[TestId, TestOutcome]:
        """Return the outcome of each collected test, up to the first with a status in `stop_at`."""
        outcomes: dict[TestId, TestOutcome] = {}
        self.session.reset_load_state()
        try:
            self._run_all_tests(outcomes, observers, stop_at)
        finally:
            stop_watchdog()
        return outcomes

    def collect_tests(self) -> list[CollectedTest]:
        """Return the suite's tests without running any."""
        try:
            collection = self._start_and_collect(())
        finally:
            stop_watchdog()
        return collection.tests if collection else []

    def load_solution(self) -> None:
        """Import the exercise's module without any suite, which sets `load_failure`."""
        start_guest(self.session, self.suite)
        self.session.start_timer(self.baseline.loading.get_time_limits(self.cpu_seconds))
        self.importer.attach(self.session, self.private_directory)
        self.importer.load_names(self.suite.exercise.name)

    def _run_all_tests(
        self,
        outcomes: dict[TestId, TestOutcome],
        observers: Sequence[SuiteObserver],
        stop_at: frozenset[TestStatus],
    ) -> None:
        while not self._run_in_new_guest(outcomes, observers, stop_at):
            pass

    def _run_in_new_guest(
        self,
        outcomes: dict[TestId, TestOutcome],
        observers: Sequence[SuiteObserver],
        stop_at: frozenset[TestStatus],
    ) -> bool:
        """Add to `outcomes` until the guest dies. Return whether the run is complete."""
        collection = self._start_and_collect(observers)
        if collection is None or collection.pytest_session is None or self.load_failure:
            return True
        generation = self.session.process_generation
        with collection.install_modules():
            try:
                for test in collection.tests:
                    if test.id in outcomes:
                        continue
                    if self.session.process_generation != generation:
                        return False
                    for observer in observers:
                        observer.on_test_start(test)
                    outcome = outcomes[test.id] = self._run_test(collection.pytest_session, test)
                    for observer in observers:
                        observer.on_test_end(test, outcome)
                    if outcome.status in stop_at:
                        self.has_stopped_early = test is not collection.tests[-1]
                        break
            finally:
                collection.pytest_session.tear_down()
        return True

    def _start_and_collect(self, observers: Sequence[SuiteObserver]) -> CollectedSuite | None:
        """Start a guest, and import the solution and the suite.

        If the guest dies meanwhile, retry without the module or test file that killed it.
        """
        session, suite = self.session, self.suite
        while paths := [p for p in suite.test_paths if p.name not in self.collection_errors]:
            start_guest(session, suite)
            enter_workspace(session, suite, self.private_directory)
            self.importer.attach(session, self.private_directory)
            generation = session.process_generation
            self._start_timers(self.baseline.loading)
            seed_generators(self._seed)
            if not (collection := self._shared_collection):
                collection = CollectedSuite(suite, self.importer, paths)
                seed_generators(self._seed)  # Tests then draw as with a shared collection.
            if session.process_generation == generation:
                self._bind_imports(collection)
            for filename, error in collection.errors.items():
                self.collection_errors[filename] = self._classify_error(error)
            for observer in observers:
                observer.on_collected(collection.modules)
            if session.process_generation == generation or self.load_failure:
                return collection
        return None

    def _bind_imports(self, collection: CollectedSuite) -> None:
        """Replace each placeholder in the suite's globals with the solution's value."""
        importer, generation = self.importer, self.session.process_generation
        requested_names: dict[str, list[str]] = {name: [] for name in importer.imported_modules}
        for _, _, placeholder in collection.bindings:
            requested_names[placeholder._module_name].append(placeholder._name)
        for test in collection.tests:
            if comparison := test.comparison:
                requested_names.setdefault(comparison.module, []).append(comparison.function)
        self.imported_values = {}
        importer.is_collecting = True
        for module_name, names in requested_names.items():
            if self.session.process_generation == generation:
                self.imported_values[module_name] = importer.load_names(module_name, tuple(names))
        importer.is_collecting = False
        self._missing_globals = {}
        for namespace, alias, placeholder in collection.bindings:
            module_name, name = placeholder._module_name, placeholder._name
            namespace[alias] = self.imported_values.get(module_name, {}).get(name, placeholder)
            if namespace[alias] is placeholder:
                self._missing_globals[alias] = importer.explain_missing_name(module_name, name)

    def _start_timers(self, measurements: TestBaseline) -> None:
        limits = measurements.get_time_limits(self.cpu_seconds)
        self.session.start_timer(limits, measurements.used_operators)
        suite_seconds = int(REFERENCE_TIME_FACTOR * measurements.worker_cpu_seconds)
        start_watchdog(self.session, _WORKER_TIME_FACTOR * limits.cpu_seconds + suite_seconds)

    def _get_measurements(self, test: CollectedTest) -> TestBaseline:
        if test.id in self.baseline.tests:
            return self.baseline.tests[test.id]
        timeout_seconds = test.timeout_seconds
        if self._is_reference and timeout_seconds:
            timeout_seconds = max(timeout_seconds, self.cpu_seconds)
        return TestBaseline(timeout_seconds=timeout_seconds)

    def _run_test(self, pytest_session: PytestSession, test: CollectedTest) -> TestOutcome:
        measurements = self._get_measurements(test)
        if not (measurements.is_scored or test.is_strict_xfail):
            return _SKIPPED
        self._start_timers(measurements)
        get_workspace().start_test(measurements.shared_data_names)
        outcome = self._call_test(pytest_session, test)
        self.last_test_cpu_seconds = self.session.stop_timer()
        record = self.session.record
        if record.failure:
            outcome = self._classify_error(record.failure)
        elif name := find_loaded_global(test.function, self._missing_globals):
            outcome = TestOutcome("failed", self._missing_globals[name])
        elif not measurements.is_scored and is_skip(outcome.error):
            outcome = _PASSED  # It failed as expected.
        return add_program_cause(outcome, get_workspace())._replace(
            is_comparison=test.comparison is not None,
            boundary_use=self.session.boundary_use,
            used_guard=record.used_guard,
            ended_at_guard=record.used_guard and not record.has_call_after_guard,
        )

    def _call_test(self, pytest_session: PytestSession, test: CollectedTest) -> TestOutcome:
        comparison = test.comparison
        outcome = TestOutcome("failed") if comparison else _PASSED

        def run_comparison() -> None:
            nonlocal outcome
            assert comparison
            outcome = self._run_comparison(comparison, test.id)

        error, credit = pytest_session.run_test(test, run_comparison if comparison else None)
        if error is None:
            return outcome
        return self._classify_error(error)._replace(partial_credit=credit)

    def _run_comparison(self, comparison: Comparison, test_id: TestId) -> TestOutcome:
        module_name, function_name = comparison.module, comparison.function
        if function_name not in self.imported_values.get(module_name, ()):
            missing = self.importer.explain_missing_name(module_name, function_name)
            return TestOutcome("failed", missing)
        try:
            reference = self._get_reference_outputs(comparison, test_id)
            results = self.session.call_batch(module_name, function_name, reference.calls)
            wrong = comparison.find_wrong_result(reference, results)
        except BaseException as error:
            return self._classify_error(error)
        if wrong is None:
            return _PASSED
        location = SourceLocation(wrong.file, wrong.line)
        if "MemoryError" in wrong.exception_names:
            failure = self.session.abort(self.session.create_memory_failure(location))
            return self._classify_error(failure)
        if wrong.exception_names:
            exception = Failure(FailureReason.EXCEPTION, wrong.exception_names[0])
            return TestOutcome("failed", exception, location)
        if wrong.changed_arguments:
            return TestOutcome("failed", Failure(FailureReason.CHANGED_ARGUMENTS))
        return TestOutcome("failed")

    def _get_reference_outputs(self, comparison: Comparison, test_id: TestId) -> ReferenceOutputs:
        if not self._is_reference:
            outputs = self.baseline.tests[test_id].reference_outputs
            assert outputs
            return outputs
        cases = comparison.draw_graded_cases()
        calls = prepare_calls(cases)
        results = self.session.call_batch(comparison.module, comparison.function, calls)
        comparison.validate_reference(ReferenceOutputs(cases, results))
        outputs = ReferenceOutputs(cases, results, calls)
        self.reference_outputs[test_id] = outputs
        return outputs

    def _classify_error(self, error: BaseException) -> TestOutcome:
        session, record = self.session, self.session.record
        is_from_guest = record.last_exception is error
        location = record.last_exception_location if is_from_guest else UNKNOWN_LOCATION
        if issubclass(type(error), MemoryError):
            session.abort(session.create_memory_failure(location))
        if record.failure:
            return TestOutcome.from_sandbox_failure(record.failure, error)
        if is_from_guest:
            return TestOutcome("failed", self._describe_exception(error, location), location, error)
        # With a baseline, only tests that the reference skipped are skipped.
        is_skipped = is_skip(error) and not self.baseline.tests
        outcome = TestOutcome("skipped" if is_skipped else "failed", error=error)
        if not self.shows_messages:
            return outcome
        return outcome._replace(
            message=find_assertion_message(error, self._is_suite_file, format_value)
        )

    def _is_suite_file(self, path: Path) -> bool:
        directories = self.suite.top_directory, *self.suite.import_directories
        is_installed = "site-packages" in path.parent.parts[len(self.suite.exercise.root.parts) :]
        return not is_installed and any(map(path.is_relative_to, directories))

    def _describe_exception(self, error: BaseException, location: SourceLocation) -> Failure:
        # For `module.function`, a missing function is an AttributeError from no line of the file.
        if type(error) is AttributeError and location == UNKNOWN_LOCATION:
            exported_names = self.importer.exports[self.suite.exercise.name]()
            if type(name := error.name) is str and name in exported_names:
                return Failure(FailureReason.MISSING_NAME, name)
        return Failure(FailureReason.EXCEPTION, get_exception_names(type(error))[0])
