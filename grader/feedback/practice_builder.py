"""Builds practice data by running the reference and each known mistake on small inputs."""

import ast

from grader.course.exercise import Mistake
from grader.course.layout import to_filename
from grader.feedback.case_pool import draw_case_pool, format_case, select_smallest
from grader.feedback.derived.builder import derive_practice
from grader.feedback.practice import (
    Advice,
    Comparisons,
    FunctionCases,
    MistakeOutputs,
    Practice,
    PracticeCase,
    create_derived_comparisons,
    prepare_practice_calls,
)
from grader.feedback.signatures import parse_or_empty
from grader.runner.baseline import REFERENCE_CPU_SECONDS, REFERENCE_TIME_FACTOR
from grader.runner.context import WorkerContext
from grader.runner.function_caller import FunctionCaller
from grader.runner.suite import Suite
from grader.runner.watchdog import start_watchdog, stop_watchdog
from grader.sandbox.protocol.api import (
    BatchCall,
    CallResult,
    NotPlainDataError,
    prepare_calls,
    to_plain_data,
)
from grader.sandbox.supervisor.api import LoadFailure, SandboxFailure, SandboxSession, TimeLimits
from grader.util.errors import UserError
from grader.util.log import log_and_suppress, log_exception

_MIN_MISTAKE_CPU_SECONDS = 0.25
_WATCHDOG_SECONDS = 3  # A generator or a judge may never return on an input that is new to it.


def build_practice(
    context: WorkerContext, comparisons: Comparisons, function_order: list[str], suite: Suite
) -> Practice:
    """Return practice data, sorted by `function_order`.

    The cases of a function that is not in `comparisons` derive from the plain tests of `suite`.
    """
    # A generator or a test may modify its module's data, so no run may use this collection.
    context.hidden_suite.take_shared_collection()
    compared = dict.fromkeys(comparison.function for comparison in comparisons.values())
    derived: dict[str, FunctionCases] = {}
    with log_and_suppress(Exception, action="derive practice cases"):  # The others remain useful.
        derived = {cases.function: cases for cases in derive_practice(context, suite, compared)}
    if not (names := [*compared, *derived]):
        return Practice([], {})
    comparisons = comparisons | create_derived_comparisons(
        context.exercise.name, [*derived.values()]
    )
    mistakes, redefined_names = _load_mistakes(context)
    files = dict(context.read_reference_files())
    reference = files[context.exercise.filename]
    # One guest runs all the mistakes, each as a module of its own.
    modules = {mistake.name: f"mistake_{index}" for index, mistake in enumerate(mistakes)}
    files |= {to_filename(modules[m.name]): m.apply_to(reference) for m in mistakes}
    functions = []
    with context.create_session(files) as session:
        builder = _FunctionCasesBuilder(context, session, comparisons)
        for function in sorted(names, key=[*function_order, *names].index):
            used_names = _find_reachable_names(function, reference)
            relevant = {
                n: module for n, module in modules.items() if redefined_names[n] & used_names
            }
            with log_and_suppress(SandboxFailure, action=f"build practice data for {function}"):
                cases = derived.get(function) or builder.draw_cases(function)
                functions.append(builder.add_mistake_outputs(cases, relevant))
                # A later function is searched only if this one is correct, which excludes these.
                for name in functions[-1].mistake_outputs:
                    del modules[name]
        stop_watchdog()
    advice = {mistake.name: Advice(mistake.advice, mistake.cards) for mistake in mistakes}
    return Practice([function for function in functions if function.cases], advice)


def _load_mistakes(context: WorkerContext) -> tuple[list[Mistake], dict[str, set[str]]]:
    """Return the mistakes that have advice, and a superset of the names that each one binds."""
    try:
        mistakes = [mistake for mistake in context.exercise.load_mistakes() if mistake.advice]
        if any(mistake.is_student_written for mistake in mistakes) and not context.is_confined():
            mistakes = [mistake for mistake in mistakes if not mistake.is_student_written]
        trees = {mistake.name: parse_or_empty(mistake.path.read_bytes()) for mistake in mistakes}
        return mistakes, {
            name: set(compile(tree, "", "exec", dont_inherit=True).co_names)
            for name, tree in trees.items()
        }
    except (UserError, SyntaxError):  # `verify` reports this, and examples need no mistakes.
        log_exception("load the known mistakes")
        return [], {}


def _find_reachable_names(function: str, source: bytes) -> set[str]:
    """Return a superset of the top-level names in `source` that a call of `function` can use."""
    statements = [
        (
            getattr(statement, "name", None),
            {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)},
        )
        for statement in parse_or_empty(source).body
    ]
    reachable = {function}
    for _ in statements:
        for defined_name, used_names in statements:
            if defined_name is None or defined_name in reachable:
                reachable |= used_names
    return reachable


class _FunctionCasesBuilder:
    def __init__(
        self, context: WorkerContext, session: SandboxSession, comparisons: Comparisons
    ) -> None:
        self._exercise_name = context.exercise.name
        self._session = session
        self._comparisons = comparisons
        load_limits = TimeLimits(REFERENCE_CPU_SECONDS, REFERENCE_CPU_SECONDS)
        self._caller = FunctionCaller(session, context.hidden_suite, load_limits)
        self._graded_texts = {
            format_case(case)
            for test in context.baseline.tests.values()
            if test.reference_outputs
            for case in test.reference_outputs.cases
        }

    def draw_cases(self, function: str) -> FunctionCases:
        start_watchdog(self._session, _WATCHDOG_SECONDS)
        drawn = {
            text: (arguments, test_name)
            for test_name, comparison in self._comparisons.items()
            if comparison.function == function
            for text, arguments in draw_case_pool(comparison, self._graded_texts).items()
        }
        texts = select_smallest([*drawn])
        calls = prepare_calls([drawn[text][0] for text in texts])
        results = self._call(self._exercise_name, function, calls, REFERENCE_CPU_SECONDS)
        cpu_seconds = self._session.stop_timer()
        cases = [
            PracticeCase(text, arguments, test_name, result)
            for text, result in zip(texts, results, strict=False)
            for arguments, test_name in [drawn[text]]
            if self._comparisons[test_name].is_correct(arguments, result, result)
        ]
        return FunctionCases(function, cases, {}, cpu_seconds, prepare_practice_calls(cases))

    def add_mistake_outputs(
        self, function: FunctionCases, mistake_modules: dict[str, str]
    ) -> FunctionCases:
        """`mistake_modules` maps each mistake's name to its module in the guest."""
        start_watchdog(self._session, _WATCHDOG_SECONDS)
        limit = max(_MIN_MISTAKE_CPU_SECONDS, REFERENCE_TIME_FACTOR * function.cpu_seconds)
        mistake_outputs = {}
        for name, module in mistake_modules.items():
            results = self._call(module, function.called_name, function.calls, limit)
            if outputs := self._select_wrong(function.cases, results):
                mistake_outputs[name] = outputs
        return function._replace(mistake_outputs=mistake_outputs)

    def _call(
        self, module: str, function: str, calls: list[BatchCall], cpu_seconds: float
    ) -> list[CallResult]:
        """Return no results if the code exceeds a limit or returns anything but plain data."""
        try:
            limits = TimeLimits.from_cpu_seconds(cpu_seconds)
            return [
                CallResult(to_plain_data(r.value), r.exception_names, r.changed_arguments)
                for r in self._caller.call_batch(module, function, calls, limits)
            ]
        except (SandboxFailure, LoadFailure, NotPlainDataError):
            log_exception(f"run {module}.{function} on practice inputs")
            return []

    def _select_wrong(self, cases: list[PracticeCase], results: list[CallResult]) -> MistakeOutputs:
        start_watchdog(self._session, _WATCHDOG_SECONDS)
        try:
            return {
                index: result
                for index, (case, result) in enumerate(zip(cases, results, strict=False))
                if not case.is_correct(result, self._comparisons)
            }
        except SandboxFailure:
            log_exception("judge a known mistake's results")
            return {}
