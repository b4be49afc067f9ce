"""Runs the reference through its suite, to compute the baseline or say why there can be none."""

import os
import sys
import traceback
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from time import process_time
from types import ModuleType
from typing import Any

from grader.course.layout import SOLUTIONS_DIRECTORY
from grader.results.messages import format_location
from grader.runner.audit import get_opened_path, is_caused_by_suite, listen_to_audit_events
from grader.runner.baseline import Baseline, TestBaseline
from grader.runner.context import WorkerContext
from grader.runner.outcome import TestOutcome
from grader.runner.pytest_driver import CollectedTest
from grader.runner.same_process import SameProcessRun, get_run_class
from grader.runner.suite_run import SuiteObserver, SuiteRun
from grader.runner.test_id import TestId, format_test_names
from grader.runner.unsupported_command import UnsupportedCommandError
from grader.runner.workspace import get_workspace, is_guest_writable
from grader.util.log import log_and_suppress
from grader.util.text import truncate_text

_REFUSED_EQUALITY_ADVICE = (
    " The test compares an object of the reference's own class with plain data, and such an "
    "object's __eq__ is never asked. Compare its attributes, or two such objects."
)
_SYS_CAPTURE_ADVICE = (
    " For sys.stdout.getvalue(), as with `unittest --buffer`, put `addopts = --capture=sys` in "
    "pytest.ini."
)
_SAME_PROCESS_ADVICE = (
    "The reference passes when the suite runs in its process. To grade that way, set `isolation: "
    "same_process` in {directory}/exercise.yaml; a solution could then read or forge the tests."
)


class _Bypass(Enum):
    """A way for a test to avoid the import hook, and so grade the reference for everyone."""

    WROTE_SHARED_FILE = auto()
    READ_REFERENCE = auto()
    EXECUTED_SOURCE = auto()


def compute_baseline(context: WorkerContext) -> Baseline:
    exercise = context.exercise
    directory = f"{SOLUTIONS_DIRECTORY}/{exercise.name}"
    if not exercise.reference_path.is_file():
        problem = f"the reference, {directory}/{exercise.filename}, is missing."
        return Baseline({}, problems=(problem,))
    if not exercise.find_hidden_tests():
        return Baseline({}, problems=(f"{directory} has no test_*.py file.",))
    with context.create_session(context.read_reference_files()) as session:
        suite, private_directory = context.hidden_suite, context.private_directory
        run = get_run_class(exercise.isolation)(
            suite, session, private_directory, is_reference=True
        )
        baseline = record_baseline(run)
        if baseline.problems and not isinstance(run, SameProcessRun):
            run = SameProcessRun(suite, session, private_directory, is_reference=True)
            if baseline.invalid_tests and not record_baseline(run).problems:
                advice = _SAME_PROCESS_ADVICE.format(directory=directory)
                return baseline._replace(problems=(*baseline.problems, advice))
        return baseline


def record_baseline(run: SuiteRun, observers: Sequence[SuiteObserver] = ()) -> Baseline:
    """Run the tests of `run`, whose solution is the reference, and return their measurements."""
    recorder = BaselineRecorder(run)
    with listen_to_audit_events(recorder.on_audit_event):
        run.run_tests([*observers, recorder])
    return recorder.build_baseline()


class BaselineRecorder(SuiteObserver):
    def __init__(self, run: SuiteRun) -> None:
        self._run = run
        self._exercise = run.suite.exercise
        self._tests: dict[TestId, TestBaseline] = {}
        self._loading = TestBaseline()
        self._test_problems: dict[TestId, str] = {}
        self._has_used_solution = False
        self._has_read_solution = False
        self._imports_reference_by_path = False
        self._bypasses: set[_Bypass] = set()  # in the current test
        self._collection_bypasses: set[_Bypass] = set()
        self._shared_data_names: set[str] = set()
        self._test_start_time = 0.0

    def on_collected(self, suite_modules: Mapping[str, ModuleType]) -> None:
        session = self._run.session
        self._collection_bypasses |= self._bypasses - {_Bypass.WROTE_SHARED_FILE}
        self._loading = TestBaseline(
            cpu_seconds=session.stop_timer(), sleep_seconds=session.record.sleep_seconds
        )
        self._imports_reference_by_path = any(
            vars(module).get("__file__") == str(self._exercise.reference_path)
            for name, module in suite_modules.items()
            if name not in self._run.importer.exports
        )

    def on_test_start(self, test: CollectedTest) -> None:
        self._bypasses = {*self._collection_bypasses}
        if test.item is not None:  # Otherwise the test runs in the guest.
            self._shared_data_names = get_workspace().record_shared_data_names()
        self._test_start_time = process_time()

    def on_test_end(self, test: CollectedTest, outcome: TestOutcome) -> None:
        run, record = self._run, self._run.session.record
        self._has_used_solution |= bool(
            record.request_count or run.session.program_runs or run.importer.imported_modules
        )
        if problem := self._find_test_problem(outcome):
            self._test_problems[test.id] = problem
        self._tests[test.id] = TestBaseline(
            weight=test.weight,
            timeout_seconds=test.timeout_seconds,
            is_scored=outcome.status != "skipped",
            cpu_seconds=run.last_test_cpu_seconds,
            sleep_seconds=record.sleep_seconds,
            worker_cpu_seconds=process_time() - self._test_start_time,
            used_operators=frozenset(record.used_operators),
            reference_outputs=None if problem else run.reference_outputs.get(test.id),
            shared_data_names=frozenset(self._shared_data_names),
        )

    def on_audit_event(self, event: str, arguments: tuple[Any, ...]) -> None:
        top_directory = self._run.suite.top_directory
        if path := get_opened_path(event, arguments):
            is_write = arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if is_write and top_directory in path.parents:
                self._bypasses.add(_Bypass.WROTE_SHARED_FILE)
            elif path.name == self._exercise.filename and is_caused_by_suite(top_directory):
                if path == self._exercise.reference_path:
                    self._bypasses.add(_Bypass.READ_REFERENCE)
                elif is_guest_writable(str(path)):
                    self._has_read_solution = True
        elif event == "exec" and self._has_read_solution:
            source = self._run.session.files[self._exercise.filename]
            reference_code = compile(source, "", "exec", dont_inherit=True)
            if getattr(arguments[0], "co_names", None) == reference_code.co_names:
                self._bypasses.add(_Bypass.EXECUTED_SOURCE)

    def build_baseline(self) -> Baseline:
        names = format_test_names(self._tests)
        tests = {key: test._replace(name=names[key]) for key, test in self._tests.items()}
        problems = tuple(self._find_problems(names))
        return Baseline(tests, self._loading, problems, frozenset(self._test_problems))

    def _find_problems(self, test_names: dict[TestId, str]) -> list[str]:
        run, filename = self._run, self._exercise.filename
        if failure := run.load_failure:
            reason = _format_exception(failure.error) if failure.error else failure.message
            location = format_location(filename, failure.location.line)
            return [f"the reference does not load: {location}: {reason}"]
        if (meter := run.suite.features.resource_meter) and not isinstance(run, SameProcessRun):
            return [
                f"{meter} measures the tests' process, and not the student's. "
                "Set `limits` in exercise.yaml instead."
            ]
        problems = [f"{test_names[key]}: {text}" for key, text in self._test_problems.items()]
        problems += [
            f"{test_file} cannot be collected: {self._explain_failure(outcome)}"
            for test_file, outcome in run.collection_errors.items()
        ]
        if problems:
            return problems
        if not sum(test.weight for test in self._tests.values() if test.is_scored):
            return ["the suite has no test that counts."]
        if not self._has_used_solution and not isinstance(run, SameProcessRun):
            return [f"no test uses {filename}. Import it as `import {self._exercise.name}`."]
        return []

    def _find_test_problem(self, outcome: TestOutcome) -> str | None:
        filename = self._exercise.filename
        advice = "so it cannot reach a student's file. Import it, or use subprocess or runpy."
        if outcome.status == "skipped":
            return None
        if _Bypass.WROTE_SHARED_FILE in self._bypasses:
            return "the test writes in solutions/, which all students' runs share. Use tmp_path."
        session = self._run.session
        if isinstance(session.record.failure, UnsupportedCommandError):
            return f"{session.record.failure}."
        if _Bypass.EXECUTED_SOURCE in self._bypasses:
            return f"the test runs {filename} in its own process, {advice}"
        has_read_reference = self._bypasses or self._imports_reference_by_path
        if has_read_reference and (session.program_runs or not session.record.request_count):
            return f"the test reads the reference's {filename} by its path, {advice}"
        if outcome.status != "passed":
            return f"the reference fails it: {self._explain_failure(outcome)}"
        return None

    def _explain_failure(self, outcome: TestOutcome) -> str:
        record = self._run.session.record
        if isinstance(outcome.error, UnsupportedCommandError):
            return f"{outcome.error}."
        if record.failure or outcome.error is None:
            return f"its code {outcome.detail or 'gave different answers to the same inputs'}."
        suite_frames = [
            frame
            for frame in traceback.extract_tb(outcome.error.__traceback__)
            if Path(frame.filename).is_relative_to(self._run.suite.top_directory)
        ]
        text = _format_exception(outcome.error)
        if suite_frames:
            frame = suite_frames[-1]
            if type(outcome.error) is AssertionError and not outcome.error.args:
                text = truncate_text(frame.line or text)
            text += f" ({format_location(os.path.basename(frame.filename), frame.lineno or 0)})"
        if outcome.detail and self._run.session.record.last_exception is not outcome.error:
            text += f"; its program {outcome.detail}"
            text += format_location(*outcome.location, prefix=" at ")
        if _is_missing_capture_error(outcome.error):
            return f"{text}.{_SYS_CAPTURE_ADVICE}"
        return f"{text}.{_REFUSED_EQUALITY_ADVICE if record.refused_equality else ''}"


def _is_missing_capture_error(error: BaseException) -> bool:
    return (
        type(error) is AttributeError
        and error.name == "getvalue"
        and (error.obj is sys.stdout or error.obj is sys.stderr)
    )


def _format_exception(error: BaseException) -> str:
    message = ""
    with log_and_suppress(BaseException, action="read an exception whose guest may have exited"):
        message = " ".join(str(error).split())
    return truncate_text(f"{type(error).__name__}: {message}".removesuffix(": "), 300)
