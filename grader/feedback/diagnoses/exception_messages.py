"""Finds the message of an exception that a hidden test reports only by name.

The test's own message may hold a graded input, so the exception is reproduced on practice data.
"""

import ast
import builtins

from grader.feedback.call_graph import find_reachable_statements
from grader.feedback.case_pool import sample_evenly
from grader.feedback.diagnoses.trials import open_runner
from grader.feedback.practice import PracticeSource
from grader.feedback.signatures import parse_or_empty
from grader.results.messages import format_test_location
from grader.results.models import TestResult
from grader.runner.context import WorkerContext
from grader.sandbox.supervisor.api import Files
from grader.util.text import truncate_text

_MAX_CASES = 60


def explain_exception(
    context: WorkerContext, files: Files, source: PracticeSource, test: TestResult
) -> str:
    """Return a sentence with the message of the exception that failed `test`, or ""."""
    filename = context.exercise.filename
    tree = parse_or_empty(files[filename])
    for cases in source.practice.functions:
        if cases.derivation and test.name not in cases.derivation.test_names:
            continue
        reachable = find_reachable_statements(tree, cases.function)
        if test.file == filename and not any(
            statement.lineno <= test.line <= (statement.end_lineno or 0) for statement in reachable
        ):
            continue
        # With the public suite, the guest has no hidden data file to quote.
        with open_runner(context, context.public_suite, files, source, cases) as runner:
            indices = sample_evenly(range(len(cases.cases)), _MAX_CASES)
            results = runner.run_cases(indices) if runner.load_function() is not None else []
            for index, actual in zip(indices, results, strict=False):
                key = *actual.exception_names[:1], actual.file, actual.line
                if key == (test.exception_name, test.file, test.line) and runner.is_wrong(
                    index, actual
                ):
                    example = runner.create_example([index], runner.run_cases([index])[0])
                    return f"`{example.call}` {example.actual}."
    if test.exception_name == "NameError" and (name := _find_undefined_name(files, test)):
        location = format_test_location(test, prefix=" at ")
        return f"Your code {test.detail}{location}: name '{truncate_text(name)}' is not defined."
    return ""


def _find_undefined_name(files: Files, test: TestResult) -> str:
    """Return a name on the line of `test` that nothing in its file binds, or ""."""
    nodes = [*ast.walk(parse_or_empty(files.get(test.file, b"")))]
    loads = [n for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)]
    bound_names = {
        str(getattr(node, field, "")).partition(".")[0]
        for node in {*nodes} - {*loads}
        for field in ("id", "name", "asname", "arg", "rest")
    }
    unbound = (n.id for n in loads if n.lineno == test.line and n.id not in bound_names)
    names = (name for name in unbound if not hasattr(builtins, name) and name[:2] != "__")
    return "" if "*" in bound_names else next(names, "")
