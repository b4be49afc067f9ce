"""Adds an example, advice and diagnostics to a result that is already scored."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

from grader.feedback.behavior import run_sample
from grader.feedback.case_runner import CaseRunner
from grader.feedback.counterexample import FIRST_BATCH_SIZE, find_counterexample
from grader.feedback.diagnoses.diagnoser import add_diagnoses
from grader.feedback.mistake_matching import match_known_mistake
from grader.feedback.practice import Comparisons, FunctionCases, PracticeSource
from grader.feedback.practice_cache import load_practice_source, load_signatures
from grader.feedback.static_checks import Diagnostic, explain_syntax_error, find_diagnostics
from grader.results.failures import ProblemKind
from grader.results.models import ExerciseResult
from grader.runner.context import WorkerContext
from grader.runner.watchdog import start_watchdog, stop_watchdog
from grader.sandbox.supervisor.api import Files
from grader.util.log import log_exception

_WATCHDOG_SECONDS = 5  # A returned value can keep a judge busy.
_UNLIMITED = sys.maxsize
_MAX_EXTRA_DIAGNOSTICS = 2
_SHARED_STATE_MESSAGE = (
    "{} remembers something from one call to the next: the second call below is right by itself. "
    "Look for a list or dictionary that is made once, outside the function or as a default value."
)


class FeedbackGenerator:
    """It never changes the result's status or score, whatever goes wrong."""

    def __init__(
        self,
        context: WorkerContext,
        files: Files,
        result: ExerciseResult,
        handout_practice: PracticeSource | None = None,
    ) -> None:
        """`handout_practice` replaces solutions/, which a handout lacks."""
        self._context = context
        self._session = context.create_session(files)
        self._result = result
        self._handout_practice = handout_practice
        self._function_order: list[str] = []
        self._runners: dict[bool, CaseRunner] = {}  # by whether their cases are derived
        self.sample: list[object] = []  # for the group ID

    def add_feedback(self, runs_sample: bool = False) -> None:
        """The guest that ran the tests must have exited. `runs_sample` also sets `sample`."""
        result, filename = self._result, self._context.exercise.filename
        source, handout = self._session.files[filename], self._handout_practice
        with self._session, self._contain_errors("add feedback"):
            if result.status == "error":
                result.problem = f"{result.problem} {explain_syntax_error(source)}".rstrip()
                return
            signatures = handout.signatures if handout else load_signatures(self._context)
            self._function_order = [signature.name for signature in signatures]
            diagnostics = find_diagnostics(
                filename, source, signatures, result.tests, bool(handout)
            )
            wrong_function = None
            with self._contain_errors("find an example"):
                wrong_function = self._add_example(diagnostics[0] if diagnostics else None)
            self._add_diagnostics(diagnostics, wrong_function)
            if runs_sample:
                self._run_sample()
        add_diagnoses(self._context, self._session.files, result, handout)

    @contextmanager
    def _contain_errors(self, action: str) -> Iterator[None]:
        self._start_watchdog()
        try:
            yield
        except BaseException:  # A student's code can raise anything, and the score must survive.
            log_exception(action)
            self._session.close()
        finally:
            stop_watchdog()

    def _start_watchdog(self) -> None:
        scale = max(1, self._context.exercise.cpu_seconds)
        start_watchdog(self._session, _WATCHDOG_SECONDS * scale)

    def _get_position(self, function: str) -> int:
        order = self._function_order
        return order.index(function) if function in order else len(order)

    @cached_property
    def _practice_source(self) -> PracticeSource:
        return self._handout_practice or load_practice_source(self._context)

    def _get_runner(self, cases: FunctionCases) -> CaseRunner:
        """Return a runner for `cases`, which continues in its last guest if that still runs."""
        context, is_derived = self._context, bool(cases.derivation)
        if is_derived not in self._runners:
            # Derived cases get no hidden data file, which the solution could return as its result.
            suite = context.public_suite if is_derived else context.hidden_suite
            has_timeout = any(test.status == "timeout" for test in self._result.tests)
            comparisons = self._practice_source.comparisons
            self._runners[is_derived] = CaseRunner(self._session, suite, comparisons, has_timeout)
        runner = self._runners[is_derived]
        runner.function_cases = cases
        return runner

    def _is_relevant(self, cases: FunctionCases) -> bool:
        """A derived input may be illegal, so it counts only if a test of its function failed."""
        failed_tests = {test.name for test in self._result.tests if test.has_failed}
        return not cases.derivation or not failed_tests.isdisjoint(cases.derivation.test_names)

    def _run_sample(self) -> None:
        functions = self._practice_source.practice.functions
        self._start_watchdog()  # Building the practice data stops the watchdog.
        self.sample = run_sample(map(self._get_runner, filter(self._is_relevant, functions)))

    def _add_example(self, diagnostic: Diagnostic | None) -> str | None:
        """Add an example and any known mistake. Return the function that the example calls.

        Functions after the one with `diagnostic` are not tried, as they may fail because of it.
        """
        last_position = _UNLIMITED
        if diagnostic:
            last_position = self._get_position(diagnostic.function) - (not diagnostic.is_callable)
        if last_position < 0:
            return None
        _, practice, comparisons = self._practice_source
        self._start_watchdog()  # Building the practice data stops the watchdog.
        functions = [
            f for f in practice.functions if self._get_position(f.function) <= last_position
        ]
        functions.sort(key=lambda cases: self._get_position(cases.function))
        result = self._result
        for cases, start, stop in self._plan_search(functions, comparisons):
            runner = self._get_runner(cases)
            if not (counterexample := find_counterexample(runner, start, stop)):
                continue
            function = runner.function_cases.function
            result.example = counterexample.example
            if len(counterexample.indices) > 1:
                result.problem = _SHARED_STATE_MESSAGE.format(function)
            if not (diagnostic and diagnostic.function == function):
                with self._contain_errors("match a known mistake"):
                    if mistake := match_known_mistake(runner, counterexample):
                        result.mistake = mistake
                        result.advice = practice.advice[mistake].text
                        result.cards = list(practice.advice[mistake].cards)
            if len(counterexample.indices) > 1:
                self._session.close()  # The state that these calls left must not reach the sample.
            return function
        return None

    def _plan_search(
        self, functions: list[FunctionCases], comparisons: Comparisons
    ) -> Iterator[tuple[FunctionCases, int, int]]:
        """Yield each function with a range of case indices, in the order to search them.

        A function that passed its graded comparisons gets one batch until the others are done.
        """
        passed_tests = {test.name for test in self._result.tests if test.status == "passed"}
        # No test is named like a derived comparison, so its function is always in `failed`.
        failed = {c.function for name, c in comparisons.items() if name not in passed_tests}
        for cases in filter(self._is_relevant, functions):
            yield cases, 0, _UNLIMITED if cases.function in failed else FIRST_BATCH_SIZE
        for cases in functions:
            if cases.function not in failed:
                yield cases, FIRST_BATCH_SIZE, _UNLIMITED

    def _add_diagnostics(self, diagnostics: list[Diagnostic], wrong_function: str | None) -> None:
        result = self._result
        result.unimplemented_functions = [d.function for d in diagnostics if d.is_unimplemented]
        if diagnostics and wrong_function in (None, diagnostics[0].function):
            first, *diagnostics = diagnostics
            result.problem = first.message
            if first.is_unimplemented:
                result.problem_kind = ProblemKind.UNIMPLEMENTED
        notes = [d.message for d in diagnostics if not d.is_unimplemented][:_MAX_EXTRA_DIAGNOSTICS]
        if unimplemented := [d.function for d in diagnostics if d.is_unimplemented]:
            notes.append(f"Also not written yet: {', '.join(unimplemented)}.")
        result.notes[:0] = notes
