"""Handlers of the tasks that run an exercise's own files through its suites."""

import random
import re
from collections import Counter
from collections.abc import Iterator

from grader.results.messages import format_location
from grader.runner.call_recorder import ReferenceTrace, trace_reference
from grader.runner.context import WorkerContext
from grader.runner.forbidden import find_forbidden_use
from grader.runner.grade_exercise import grade_exercise
from grader.runner.same_process import get_run_class
from grader.runner.seeding import SEED
from grader.runner.test_id import TestId, format_test_names
from grader.sandbox.supervisor.api import Files
from grader.verification.tasks import (
    CallShape,
    CheckReferenceTask,
    GradeSolutionTask,
    ListCalledFunctionsTask,
    RerunReferenceTask,
    RerunReport,
    SolutionResult,
)

RANDOM_RERUN_COUNT = 20
_NONDETERMINISM_PATTERN = re.compile(
    r"\b(import|from) (time|datetime|secrets|uuid|threading)\b|urandom|getpid|SystemRandom"
    r"|\b(Random|seed|default_rng|RandomState)\(\)|\b(np|numpy)\.random\.(?!default_rng|RandomS)"
)
_GLOBAL_RANDOM_PATTERN = re.compile(r"\brandom\.[a-z]|\bfrom random import [a-z]")


def substitute_reference(context: WorkerContext, source: bytes) -> Files:
    """Return `source` in place of the reference, with the model solutions that it may import."""
    exercise = context.exercise
    code = context.hidden_suite.source + source.decode("latin-1")
    return {**context.course_files.read_reference_files(exercise, code), exercise.filename: source}


def grade_solution(task: GradeSolutionTask, context: WorkerContext) -> SolutionResult:
    result = grade_exercise(context, substitute_reference(context, task.source))
    invalid_reason = result.problem if result.status in ("error", "forbidden") else ""
    if any(test.exception_name == "NameError" for test in result.tests):
        invalid_reason = "it raises NameError. Import or define every name that it uses."
    score = result.score or 0.0
    return SolutionResult(
        passed_tests=frozenset(test.name for test in result.tests if test.status == "passed"),
        failed_tests=frozenset(test.name for test in result.tests if test.has_failed),
        score=score,
        has_full_score=result.status == "passed" or 0 < context.exercise.points <= score,
        invalid_reason=invalid_reason,
    )


def check_reference(_: CheckReferenceTask, context: WorkerContext) -> list[str]:
    problems = []
    files, support_modules = context.read_reference_files(), context.course_files.support_modules
    if use := find_forbidden_use(context.exercise, files, support_modules):
        location = format_location(use.file, use.line)
        problems.append(f"the reference {use.description} ({location}): it is forbidden.")
    if context.exercise.checks_path.is_file():
        problems += _find_public_check_problems(context)
    return problems


def _find_public_check_problems(context: WorkerContext) -> list[str]:
    exercise, suite = context.exercise, context.public_suite
    path = exercise.checks_path.relative_to(exercise.root).as_posix()
    files = context.course_files.read_reference_files(exercise, suite.source)
    with context.create_session(files) as session:
        run = get_run_class(exercise.isolation)(suite, session, context.private_directory)
        outcomes = run.run_tests()
        errors = run.collection_errors.values()
        problems = [f"{path} cannot be collected: {outcome.error!r}." for outcome in errors]
    if not outcomes and not problems:
        problems.append(f"{path} has no test. Start a function's name with test_.")
    for test_id, name in format_test_names(outcomes).items():
        if (outcome := outcomes[test_id]).has_failed:
            detail = outcome.detail and f": it {outcome.detail}"
            problems.append(f"the reference fails the public check {name} in {path}{detail}.")
    return problems


def list_called_functions(_: ListCalledFunctionsTask, context: WorkerContext) -> set[str]:
    trace = trace_reference(context)
    return {name for test_id in trace.calls for name in trace.get_called_functions(test_id)}


def rerun_reference(_: RerunReferenceTask, context: WorkerContext) -> RerunReport:
    suite = context.hidden_suite
    suite.take_shared_collection()  # Draws at module level must be repeated too.
    first, second = trace_reference(context), trace_reference(context)
    has_used_random = random.getstate() != random.Random(SEED).getstate()
    reference = context.exercise.read_reference().decode("latin-1")
    # A suite may pass such a reference's results back to it, which varies its inputs harmlessly.
    is_random_reference = any(
        pattern.search(reference) for pattern in (_NONDETERMINISM_PATTERN, _GLOBAL_RANDOM_PATTERN)
    )
    tests = first.baseline.tests
    unseeded_tests = [
        test.name
        for test_id, test in tests.items()
        if not is_random_reference
        and _format_inputs(first, test_id) != _format_inputs(second, test_id)
    ]
    baselines = [context.baseline, first.baseline, second.baseline]
    is_random_suite = has_used_random or _NONDETERMINISM_PATTERN.search(suite.source)
    if is_random_suite or unseeded_tests or is_random_reference:
        seeds = (f"{SEED} {index}" for index in range(RANDOM_RERUN_COUNT))
        baselines += [trace_reference(context, seed).baseline for seed in seeds]
    pass_counts = Counter(
        test.name
        for baseline in baselines
        for test_id, test in baseline.tests.items()
        if test.is_scored and test_id not in baseline.invalid_tests
    )
    return RerunReport(
        scored_tests=[test.name for test in tests.values() if test.is_scored and test.weight],
        flaky_tests=[name for name, count in pass_counts.items() if count < len(baselines)],
        unseeded_tests=unseeded_tests,
        called_functions={
            tests[test_id].name: first.get_called_functions(test_id) for test_id in first.calls
        },
        reads_source=suite.features.uses_getsource or suite.features.uses_module_file,
        call_shapes=frozenset(_iter_call_shapes(first)),
    )


def _iter_call_shapes(trace: ReferenceTrace) -> Iterator[CallShape]:
    for test_id, calls in trace.calls.items():
        for call in calls:
            yield CallShape(call.function, call.positional_count, frozenset(call.keywords))
        if outputs := trace.baseline.tests[test_id].reference_outputs:
            for case in outputs.cases:
                yield CallShape(trace.comparisons[test_id].function, len(case), frozenset())


def _format_inputs(trace: ReferenceTrace, test_id: TestId) -> str:
    test = trace.baseline.tests.get(test_id)
    outputs = test and test.reference_outputs
    calls = [(call.function, call.arguments) for call in trace.calls.get(test_id, ())]
    return repr(outputs.cases if outputs else calls)
