"""Names a general mistake if there is proof of it. A wrong diagnosis is worse than none."""

import ast
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from grader.feedback.call_graph import find_reachable_statements
from grader.feedback.diagnoses.exception_messages import explain_exception
from grader.feedback.diagnoses.leftovers import LEFTOVERS, Leftover
from grader.feedback.diagnoses.patterns import (
    PATTERNS,
    PRINTED_RESULT,
    Pattern,
    iter_last_statements,
)
from grader.feedback.diagnoses.repair import Suspect, apply_repairs
from grader.feedback.diagnoses.trials import passes_practice, passes_suite
from grader.feedback.practice import PracticeSource
from grader.feedback.practice_cache import load_practice_source
from grader.feedback.signatures import is_print_call, parse_or_empty
from grader.feedback.traces import read_source_line
from grader.results.failures import FailureReason
from grader.results.messages import format_source_location, is_not_started, is_reported
from grader.results.models import ExerciseResult
from grader.runner.context import WorkerContext
from grader.sandbox.supervisor.api import Files, SourceLocation
from grader.util.log import log_and_suppress
from grader.util.source import FunctionNode, find_functions

_MAX_PRACTICE_TRIALS = 8
_MAX_SUITE_TRIALS = 4
_MAX_EXPLAINED_EXCEPTIONS = 2
# Without its message, the name of one of these says little.
_EXPLAINED_EXCEPTIONS = ("NameError", "UnboundLocalError", "TypeError", "AttributeError")


def add_diagnoses(
    context: WorkerContext, files: Files, result: ExerciseResult, handout: PracticeSource | None
) -> None:
    """Add a general mistake and exceptions' messages to `result`. No guest may be running."""
    has_failure = result.example or any(test.has_failed for test in result.tests)
    if not has_failure or result.status == "error" or is_not_started(result):
        return
    diagnoser = _Diagnoser(context, files, result, handout)
    # A student's code can raise anything, and the score must survive.
    with log_and_suppress(BaseException, action="diagnose a general mistake"):
        if not result.mistake:
            diagnoser.add_mistake()
    with log_and_suppress(BaseException, action="find an exception's message"):
        diagnoser.add_exception_messages()


class _Diagnoser:
    def __init__(
        self,
        context: WorkerContext,
        files: Files,
        result: ExerciseResult,
        handout: PracticeSource | None,
    ) -> None:
        self._context = context
        self._files = files
        self._result = result
        self._handout = handout
        self._filename = context.exercise.filename
        self._tree = parse_or_empty(files[self._filename])

    @cached_property
    def _practice_source(self) -> PracticeSource:
        return self._handout or load_practice_source(self._context)

    @cached_property
    def _reference_tree(self) -> ast.Module:
        return parse_or_empty(b"" if self._handout else self._context.exercise.read_reference())

    @cached_property
    def _functions(self) -> dict[str, FunctionNode]:
        """The functions that the example may run, or all of them if there is none."""
        example = self._result.example
        if not (example and example.function):
            return find_functions(self._tree)
        statements = find_reachable_statements(self._tree, example.function)
        return find_functions(ast.Module(statements, []))

    def add_mistake(self) -> None:
        found = self._find_leftover() or self._find_by_repair() or self._find_printed_result()
        if not found:
            return
        (kind, line), result = found, self._result
        result.mistake, result.advice = kind.mistake, kind.advice
        # The advice has no location, since the report shows it for the whole class.
        location = SourceLocation(self._filename, line)
        introduction = f"{result.problem} Also look" if result.problem else "Look"
        result.problem = (
            f"{introduction} at {format_source_location(self._files, *location)}: "
            f"`{read_source_line(self._files, location)}`"
        )

    def add_exception_messages(self) -> None:
        result = self._result
        tests = {
            (test.exception_name, test.file, test.line): test
            for test in result.tests
            if test.exception_name in _EXPLAINED_EXCEPTIONS and test.file
            if not is_reported(test, result)
        }
        for test in islice(tests.values(), _MAX_EXPLAINED_EXCEPTIONS):
            if note := explain_exception(self._context, self._files, self._practice_source, test):
                result.notes.append(note)

    def _find_leftover(self) -> tuple[Leftover, int] | None:
        example = self._result.example
        if example and example.reason != FailureReason.EXCEPTION:
            return None  # The advice would seem to explain the example.
        tree = ast.Module([*self._functions.values()], [])
        raised = [example] if example else self._result.tests
        for leftover in LEFTOVERS:
            # In a handout, only an example shows that the reference does without it.
            if leftover.is_common and self._handout and not example:
                continue
            for source in raised:
                if (
                    source.exception_name in leftover.exception_names
                    and source.file == self._filename
                    and source.line in leftover.find_lines(tree)
                    and not leftover.is_used_by(self._reference_tree)
                ):
                    return leftover, source.line
        return None

    def _find_by_repair(self) -> tuple[Pattern, int] | None:
        """Return the first suspect whose repair makes the failing code correct."""
        context, result, example = self._context, self._result, self._result.example
        if not (candidates := [*islice(self._iter_candidates(), _MAX_PRACTICE_TRIALS)]):
            return None
        functions = self._practice_source.practice.functions if example else []
        cases = next((f for f in functions if example and f.function == example.function), None)
        if not cases:
            # A timeout is slow to repeat, and may pass on another run without any repair.
            has_timeout = any(test.status == "timeout" for test in result.tests)
            del candidates[0 if has_timeout else _MAX_SUITE_TRIALS :]
        for pattern, suspects in candidates:
            files = {**self._files, self._filename: apply_repairs(self._tree, suspects)}
            if (
                passes_practice(context, files, self._practice_source, cases)
                if cases
                else passes_suite(context, files, result, is_public=bool(self._handout))
            ):
                return pattern, min(suspect.line for suspect in suspects)
        return None

    def _iter_candidates(self) -> Iterator[tuple[Pattern, list[Suspect]]]:
        """Yield each suspect alone, and then all of one pattern, as a mistake is often repeated."""
        result = self._result
        exception_names = {test.exception_name for test in result.tests} | {""}
        if result.example:
            exception_names.add(result.example.exception_name)
        for pattern in PATTERNS:
            if pattern.required_exception in exception_names:
                suspects = self._find_suspects(pattern)
                yield from ((pattern, [suspect]) for suspect in suspects)
                if len(suspects) > 1:
                    yield pattern, suspects

    def _find_suspects(self, pattern: Pattern) -> list[Suspect]:
        """Omit a function whose counterpart in the reference matches `pattern` as often."""
        suspects, reference_tree = [], self._reference_tree
        for name, function in self._functions.items():
            if found := [*pattern.find_suspects(function, self._tree)]:
                reference = find_functions(reference_tree).get(name)
                allowed = pattern.find_suspects(reference, reference_tree) if reference else ()
                suspects += found if len(found) > len([*allowed]) else []
        return suspects

    def _find_printed_result(self) -> tuple[Pattern, int] | None:
        """Recognise a print that no repair proves, as the example printed and returned None."""
        example = self._result.example
        if not (example and example.returned_none and example.trace and example.trace.output):
            return None
        function = self._functions.get(example.function)
        suspects = [*PRINTED_RESULT.find_suspects(function, self._tree)] if function else []
        prints = [
            node
            for definition in self._functions.values()
            for node in ast.walk(definition)
            if is_print_call(node)
        ]
        # With one print, it is the one that ran. It must also be the last thing that ran.
        if function and len(suspects) == len(prints) == 1:
            endings = iter_last_statements(function.body)
            if suspects[0].line in (statement.lineno for statement in endings):
                return PRINTED_RESULT, suspects[0].line
        return None
