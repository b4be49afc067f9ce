"""Runs a mutant through the suite, and searches for an input that exposes it."""

import pickle
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

from grader.comparison.expressions import format_expression
from grader.comparison.model import Comparison, format_call
from grader.results.models import FAILING_TEST_STATUSES, Example
from grader.runner.call_recorder import ReferenceTrace, is_plain_data, trace_reference
from grader.runner.case_batches import run_in_batches
from grader.runner.context import WorkerContext
from grader.runner.function_caller import FunctionCaller
from grader.runner.pytest_driver import CollectedTest
from grader.runner.same_process import get_run_class
from grader.runner.suite_run import SuiteObserver
from grader.runner.test_id import TestId
from grader.sandbox.protocol.api import CallResult, Case, prepare_calls
from grader.sandbox.supervisor.api import SandboxFailure, SandboxSession, TimeLimits
from grader.util.source import find_functions, parse_source
from grader.util.text import truncate_text
from grader.verification.handlers import substitute_reference
from grader.verification.input_variations import generate_variations
from grader.verification.mutants import insert_exit_before_line
from grader.verification.tasks import AnalyzeSurvivorTask, DrawProbesTask, RunMutantTask, Survivor

MUTANT_CPU_SECONDS = 0.1  # or a multiple of the reference's time, as for any solution
PROBE_FACTOR = 25  # how many times more inputs are drawn than are graded
_MAX_SANDBOX_FAILURES = 5


class Probe(NamedTuple):
    """Inputs to one function, smallest first, and the reference's results."""

    rules: TestId | Comparison  # The suite's own comparisons cannot be pickled, so they go by ID.
    limits: TimeLimits
    cases: list[Case]
    expected: list[CallResult]


class _ComparisonCollector(SuiteObserver):
    def __init__(self) -> None:
        self.comparisons: dict[TestId, Comparison] = {}

    def on_test_start(self, test: CollectedTest) -> None:
        if test.comparison:
            self.comparisons[test.id] = test.comparison


def run_mutant(task: RunMutantTask, context: WorkerContext) -> bool:
    return _passes_suite(context, task.source)


def _passes_suite(context: WorkerContext, source: bytes, *observers: SuiteObserver) -> bool:
    with context.create_session(substitute_reference(context, source)) as session:
        run = get_run_class(context.exercise.isolation)(
            context.hidden_suite,
            session,
            context.private_directory,
            context.baseline,
            cpu_seconds=min(context.exercise.cpu_seconds, MUTANT_CPU_SECONDS),
        )
        outcomes = run.run_tests(observers, stop_at=FAILING_TEST_STATUSES)
    has_failed = any(outcome.has_failed for outcome in outcomes.values())
    return not (has_failed or run.collection_errors or run.load_failure)


def draw_probes(_: DrawProbesTask, context: WorkerContext) -> bytes:
    trace = trace_reference(context)
    with context.create_session(context.read_reference_files()) as session:
        runner = _ProbeRunner(context, session)
        probes = [*_draw_generated_probes(context, trace, runner)]
        probes += _draw_varied_probes(context, trace, runner)
        return pickle.dumps(probes)


def analyze_survivor(task: AnalyzeSurvivorTask, context: WorkerContext) -> Survivor:
    mutant, collector = task.mutant, _ComparisonCollector()
    _passes_suite(context, mutant.source, collector)
    with context.create_session(substitute_reference(context, mutant.source)) as session:
        runner = _ProbeRunner(context, session)
        for probe in pickle.loads(task.pickled_probes):
            rules = probe.rules
            comparison = (
                rules if isinstance(rules, Comparison) else collector.comparisons.get(rules)
            )
            if comparison and (example := _find_difference(probe, comparison, runner)):
                return Survivor(mutant, example)
    # Generators define the valid inputs, so a line that they never reach need not be tested.
    if collector.comparisons:
        return Survivor(mutant)
    raising_source = insert_exit_before_line(context.exercise.read_reference(), mutant.line)
    return Survivor(mutant, is_unreached=_passes_suite(context, raising_source))


class _ProbeRunner:
    def __init__(self, context: WorkerContext, session: SandboxSession) -> None:
        load_limits = context.baseline.loading.get_time_limits(context.exercise.cpu_seconds)
        self._caller = FunctionCaller(session, context.hidden_suite, load_limits)

    def run_cases(
        self, comparison: Comparison, cases: list[Case], limits: TimeLimits
    ) -> Iterator[CallResult | SandboxFailure]:
        """Yield one result for each case, until too many have exceeded a limit."""
        module, function = comparison.module, comparison.function
        call_batch = partial(self._caller.call_batch, module, function, limits=limits)
        return run_in_batches(call_batch, prepare_calls(cases), _MAX_SANDBOX_FAILURES)


def _draw_generated_probes(
    context: WorkerContext, trace: ReferenceTrace, runner: _ProbeRunner
) -> Iterator[Probe]:
    """Yield a probe for each `compare()` test, with more inputs from its generator."""
    for test_id, comparison in trace.comparisons.items():
        rng = Random(comparison.get_seed("mutants"))
        case_count = PROBE_FACTOR * comparison.case_count
        cases = _sort_by_size([comparison.draw_case(rng) for _ in range(case_count)])
        limits = trace.baseline.tests[test_id].get_time_limits(context.exercise.cpu_seconds)
        valid = [
            (case, result)
            for case, result in zip(
                cases, runner.run_cases(comparison, cases, limits), strict=False
            )
            if isinstance(result, CallResult) and comparison.is_correct(case, result, result)
        ]
        yield Probe(test_id, limits, [case for case, _ in valid], [result for _, result in valid])


def _draw_varied_probes(
    context: WorkerContext, trace: ReferenceTrace, runner: _ProbeRunner
) -> Iterator[Probe]:
    """Yield a probe for each function without a generator, by varying the suite's own inputs."""
    exercise = context.exercise
    source = exercise.read_reference()
    tree, lines = parse_source(source), source.splitlines()
    calls = [call for test_calls in trace.calls.values() for call in test_calls]
    compared_functions = {comparison.function for comparison in trace.comparisons.values()}
    limits = TimeLimits(2 * MUTANT_CPU_SECONDS, 1)

    def is_intended(result: CallResult) -> bool:
        """An exception that does not come from a `raise` statement means an invalid input."""
        if not result.exception_names:
            return is_plain_data(result.value)
        return result.file == exercise.filename and b"raise " in lines[result.line - 1]

    for function in find_functions(tree):
        inputs = [c.arguments for c in calls if c.function == function and c.arguments is not None]
        if not inputs or "." in function or function in compared_functions:
            continue
        cases = _sort_by_size(generate_variations(inputs, tree, Random(function)))
        rules = Comparison(exercise.name, function)
        # Two runs, to discard the cases on which the reference is not deterministic.
        runs = ([*runner.run_cases(rules, cases, limits)] for _ in range(2))
        valid = [
            (case, first)
            for case, first, second in zip(cases, *runs, strict=False)
            if isinstance(first, CallResult) and is_intended(first) and repr(first) == repr(second)
        ]
        results = [result for _, result in valid]
        rules = rules._replace(
            raises=tuple({r.exception_names[0] for r in results if r.exception_names}),
            may_change_arguments=any(result.changed_arguments for result in results),
        )
        yield Probe(rules, limits, [case for case, _ in valid], results)


def _sort_by_size(cases: list[Case]) -> list[Case]:
    by_text = {format_expression(case): case for case in cases}
    return [by_text[text] for text in sorted(by_text, key=len)]


def _find_difference(probe: Probe, comparison: Comparison, runner: _ProbeRunner) -> Example | None:
    results = runner.run_cases(comparison, probe.cases, probe.limits)
    for case, expected, actual in zip(probe.cases, probe.expected, results, strict=False):
        if isinstance(actual, SandboxFailure) or not comparison.is_correct(case, actual, expected):
            call = format_call(comparison.function, case)
            return Example(call, _describe_result(actual), _describe_result(expected))
    return None


def _describe_result(result: CallResult | SandboxFailure) -> str:
    if isinstance(result, SandboxFailure):
        return result.message
    if result.exception_names:
        return f"raised {result.exception_names[0]}"
    change = " and changed its arguments" if result.changed_arguments else ""
    return f"gave {truncate_text(format_expression(result.value), 300)}{change}"
