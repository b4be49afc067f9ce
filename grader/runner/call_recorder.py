"""Records the calls that a suite makes to the reference."""

import inspect
import pickle
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from grader.comparison.expressions import is_library_value
from grader.comparison.model import Comparison
from grader.runner.baseline import Baseline
from grader.runner.baseline_recorder import record_baseline
from grader.runner.context import WorkerContext
from grader.runner.pytest_driver import CollectedTest
from grader.runner.same_process import get_run_class
from grader.runner.seeding import SEED
from grader.runner.suite import Suite
from grader.runner.suite_run import SuiteObserver
from grader.runner.test_id import TestId
from grader.sandbox.protocol.api import (
    CallResult,
    Case,
    NotPlainDataError,
    get_exception_names,
    to_plain_data,
)
from grader.sandbox.supervisor.api import SandboxSession
from grader.util.log import log_and_suppress, log_exception

_MAX_CALLS_PER_TEST = 200
_SCALAR_TYPES = (int, float, complex, bool, str, bytes, type(None))


class RecordedCall(NamedTuple):
    function: str  # a qualified name, such as "Stack.push"
    positional_count: int
    keywords: tuple[str, ...]
    # The next three are None unless they are plain data.
    values: Case | None  # the positional arguments, followed by the values of `keywords`
    arguments: Case | None  # the same arguments, if all can be passed by position
    result: CallResult | None = None
    instance_id: int | None = None  # of the object that the call constructs or is bound to


class ReferenceTrace(NamedTuple):
    baseline: Baseline
    calls: dict[TestId, list[RecordedCall]]  # without the calls of `compare()`
    comparisons: dict[TestId, Comparison]

    def get_called_functions(self, test_id: TestId) -> frozenset[str]:
        names = {call.function for call in self.calls[test_id]}
        comparison = self.comparisons.get(test_id)
        return frozenset({*names, comparison.function} if comparison else names)


def trace_reference(
    context: WorkerContext, seed: str = SEED, suite: Suite | None = None
) -> ReferenceTrace:
    """Run the reference through `suite` or the hidden suite, with `random` seeded from `seed`."""
    suite = suite or context.hidden_suite
    files = context.course_files.read_reference_files(context.exercise, suite.source)
    with context.create_session(files) as session:
        run = get_run_class(context.exercise.isolation)(
            suite, session, context.private_directory, is_reference=True, seed=seed
        )
        recorder = CallRecorder(session)
        baseline = record_baseline(run, [recorder])
    return ReferenceTrace(baseline, recorder.calls, recorder.comparisons)


class CallRecorder(SuiteObserver):
    def __init__(self, session: SandboxSession) -> None:
        self.calls: dict[TestId, list[RecordedCall]] = {}
        self.comparisons: dict[TestId, Comparison] = {}
        self._session = session
        self._current_calls: list[RecordedCall] = []
        self._instances: list[object] = []  # kept alive, so that their IDs stay unique
        session.set_call_interceptor(self._record_call)

    def on_test_start(self, test: CollectedTest) -> None:
        self._current_calls = self.calls[test.id] = []
        if test.comparison:
            self.comparisons[test.id] = test.comparison

    def _record_call(
        self, function: Any, args: Case, keywords: dict[str, Any], call: Callable[..., Any]
    ) -> Any:
        calls = self._current_calls
        if (index := len(calls)) >= _MAX_CALLS_PER_TEST:
            return call(function, args, keywords)
        self._session.set_call_interceptor(None)  # Inspecting the function may make calls.
        try:
            calls.append(self._describe_call(function, args, keywords or {}))
        finally:
            self._session.set_call_interceptor(self._record_call)
        try:
            value = call(function, args, keywords)
        except Exception as error:
            result = CallResult(None, get_exception_names(type(error)))
            calls[index] = calls[index]._replace(result=result)
            raise
        if issubclass(type(function), type):
            calls[index] = calls[index]._replace(instance_id=self._register_instance(value))
        else:
            with log_and_suppress(NotPlainDataError, RecursionError, action="record a result"):
                calls[index] = calls[index]._replace(result=CallResult(to_plain_data(value)))
        return value

    def _register_instance(self, instance: object) -> int | None:
        self._instances.append(instance)
        return None if instance is None else id(instance)

    def _describe_call(self, function: Any, args: Case, keywords: dict[str, Any]) -> RecordedCall:
        name = str(getattr(function, "__qualname__", ""))
        arguments = values = self._copy_values((*args, *keywords.values()))
        if keywords and values:
            arguments = None
            with log_and_suppress(TypeError, ValueError, action=f"bind the arguments of {name}"):
                bound = inspect.signature(function).bind(*args, **keywords)
                arguments = None if bound.kwargs else self._copy_values(bound.args)
        instance = getattr(function, "__self__", None) if "." in name else None
        instance_id = self._register_instance(instance)
        return RecordedCall(name, len(args), (*keywords,), values, arguments, None, instance_id)

    def _copy_values(self, values: Case) -> Case | None:
        try:
            if not is_plain_data(values):
                return None
        except (TypeError, ValueError, RecursionError):
            log_exception("record a call's values")
            return None
        pickled = pickle.dumps(values)
        # A path in the scratch directory is invalid once its test has ended.
        has_temporary_path = self._session.scratch_directory.encode() in pickled
        return None if has_temporary_path else tuple(pickle.loads(pickled))


def is_plain_data(value: Any) -> bool:
    value_type = type(value)
    if value_type in (list, tuple, set, frozenset):
        return all(map(is_plain_data, value))
    if value_type is dict:
        return is_plain_data([*value.items()])
    if (numpy := sys.modules.get("numpy")) and issubclass(
        value_type, numpy.ndarray | numpy.generic
    ):
        return not value.dtype.hasobject
    if is_library_value(value):
        try:
            to_plain_data(value)
        except NotPlainDataError:  # A cell is a proxy or a test's own object.
            return False
        return True
    return value_type in _SCALAR_TYPES
