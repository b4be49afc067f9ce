"""Derives practice cases for each function and class whose results a suite compares exactly."""

import ast
from collections import defaultdict
from collections.abc import Collection, Iterator

from grader.feedback.derived.assertions import ResultCheck, SuiteAssertions
from grader.feedback.derived.call_form import CallForm
from grader.feedback.derived.classes import ClassDeriver
from grader.feedback.derived.functions import FunctionDeriver
from grader.feedback.derived.queries import find_queries
from grader.feedback.derived.reference import ReferenceRunner
from grader.feedback.derived.secrecy import GradedInputs
from grader.feedback.derived.suite_facts import SuiteFacts
from grader.feedback.practice import FunctionCases, prepare_practice_calls
from grader.feedback.signatures import parse_or_empty
from grader.runner.baseline import REFERENCE_CPU_SECONDS
from grader.runner.call_recorder import RecordedCall, trace_reference
from grader.runner.context import WorkerContext
from grader.runner.function_caller import FunctionCaller
from grader.runner.suite import Suite
from grader.runner.watchdog import start_watchdog, stop_watchdog
from grader.sandbox.protocol.api import Case
from grader.sandbox.supervisor.api import LoadFailure, SandboxFailure, TimeLimits
from grader.util.log import log_and_suppress
from grader.util.source import find_functions

_WATCHDOG_SECONDS = 5
_LOAD_LIMITS = TimeLimits(REFERENCE_CPU_SECONDS, REFERENCE_CPU_SECONDS)


def derive_practice(
    context: WorkerContext, suite: Suite, excluded_functions: Collection[str]
) -> list[FunctionCases]:
    """Return cases that derive from `suite`, without the outputs of any known mistake."""
    tree = parse_or_empty(context.read_reference_files()[context.exercise.filename])
    names = {name.rpartition(".")[2] for name in find_functions(tree)}
    top_level = [name for name in find_functions(tree) if "." not in name]
    assertions = SuiteAssertions(parse_or_empty(suite.source.encode()), top_level)
    checks = {
        name: check
        for name in sorted(names - {*excluded_functions})
        if (check := assertions.find_function_check(name))
    }
    if suite.is_public:  # The checks may avoid the inputs that have several right results.
        hidden = SuiteAssertions(parse_or_empty(context.hidden_suite.source.encode()), top_level)
        checks = {n: c for n, c in checks.items() if not hidden.accepts_several_results(n)}
    functions = [name for name in top_level if name in checks]
    classes = [
        node.name
        for node in tree.body
        if isinstance(node, ast.ClassDef) and assertions.find_calls(node.name)
    ]
    if not (functions or classes) or context.exercise.isolation == "same_process":
        return []
    try:
        return [*_derive_all(context, suite, assertions, [*functions, *classes], classes, checks)]
    finally:
        stop_watchdog()


def _derive_all(
    context: WorkerContext,
    suite: Suite,
    assertions: SuiteAssertions,
    names: list[str],
    classes: list[str],
    checks: dict[str, ResultCheck],
) -> Iterator[FunctionCases]:
    trace = trace_reference(context, suite=suite)
    calls = {
        test.name: trace.calls.get(test_id, [])
        for test_id, test in trace.baseline.tests.items()
        if test.is_scored and test_id not in trace.baseline.invalid_tests
    }
    graded_cases = () if suite.is_public else _iter_graded_inputs(context, calls)
    graded_inputs = GradedInputs(graded_cases, hides_records=bool(suite.data_files))
    with context.create_session(context.read_reference_files()) as session:
        # This guest gets no hidden data file, so no result can reveal one.
        caller = FunctionCaller(session, context.public_suite, _LOAD_LIMITS)
        reference = ReferenceRunner(caller, context.exercise.name)
        facts = SuiteFacts(assertions, calls, graded_inputs, reference)
        for name in names:
            start_watchdog(session, _WATCHDOG_SECONDS)
            with log_and_suppress(SandboxFailure, LoadFailure, action=f"derive cases for {name}"):
                if name in classes:
                    derived = ClassDeriver(
                        facts, name, find_queries(assertions, name)
                    ).derive_cases(checks)
                else:
                    derived = FunctionDeriver(facts, name).derive_cases(checks[name])
                if not derived or not (cases := derived[1]):
                    continue
                found = FunctionCases(name, cases, {}, 0, prepare_practice_calls(cases), derived[0])
                inputs, results = [c.arguments for c in cases], [c.expected for c in cases]
                if reference.is_repeatable(found.called_name, inputs, results):
                    yield found


def _iter_graded_inputs(
    context: WorkerContext, calls: dict[str, list[RecordedCall]]
) -> Iterator[Case]:
    """Yield the arguments of each call, and all those that one instance has received so far."""
    for test in context.baseline.tests.values():
        yield from test.reference_outputs.cases if test.reference_outputs else ()
    for test_calls in calls.values():
        received: dict[int | None, Case] = defaultdict(tuple)
        for call in test_calls:
            if split := CallForm.split_call(call):
                yield split[1]
                if call.instance_id is not None:
                    received[call.instance_id] += split[1]
                    yield received[call.instance_id]
