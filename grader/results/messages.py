"""Formats results as plain text, the same for the terminal, Markdown, the report and Gradescope."""

import re
from collections import Counter
from collections.abc import Mapping

from grader.results.author_messages import format_author_messages
from grader.results.failures import Failure, FailureReason, ProblemKind, SandboxRule
from grader.results.models import Example, ExerciseResult, TestResult
from grader.results.program_example import format_program_example
from grader.util.notebooks.source_map import find_origin
from grader.util.text import format_count

PRINT_IS_NOT_RETURN = "Printing only shows a value on the screen: hand it back with `return`."

_MAX_TEST_NAMES = 4
_MAX_FAILURE_LINES = 3
_FAILURE_TEMPLATES = {
    FailureReason.WRONG_VALUE: "",
    FailureReason.EXCEPTION: "raised {}",
    FailureReason.CHANGED_ARGUMENTS: "changed its arguments",
    FailureReason.MISSING_NAME: "does not define {}",
    FailureReason.MISSING_FILE: "needs {}, which is missing",
    FailureReason.UNLOADABLE_FILE: "needs {}, which does not load",
    FailureReason.TIMEOUT: "{}",
    FailureReason.SANDBOX: "{}",
}
# What the code did, and the rule that it violated.
_RULE_DESCRIPTIONS = {
    SandboxRule.NETWORK: ("tried to use the network", "Graded code has no network access"),
    SandboxRule.PROCESSES: (
        "tried to start or signal a process",
        "Graded code runs in one process, though it may use threads and pools",
    ),
    SandboxRule.FILES: (
        "tried to use a file outside its working directory, or to create a link",
        "Graded code may use only ordinary files in that directory",
    ),
    SandboxRule.LIBRARIES: (
        "tried to import a module that is not available",
        "Graded code may import only the submitted files, the standard library and the course's "
        "`libraries`",
    ),
}


def format_rule_violation(rule: SandboxRule, subject: str) -> str:
    """Return sentences that say what `subject`, such as "Your code", did against `rule`."""
    action, explanation = _RULE_DESCRIPTIONS[rule]
    return f"{subject} {action}. {explanation}."


def format_failure(failure: Failure) -> str:
    """Return a phrase that completes "Your code ...". It is empty for a wrong value."""
    return _FAILURE_TEMPLATES[failure.reason].format(failure.subject)


def format_location(file: str, line: int, prefix: str = "") -> str:
    """Return `prefix` and "FILE, line N", or an empty string if `file` is unknown."""
    return f"{prefix}{file}, line {line}" if file else ""


def format_source_location(
    files: Mapping[str, bytes], file: str, line: int, prefix: str = ""
) -> str:
    """Like `format_location`, but a line of a notebook in `files` is given by its cell."""
    origin = find_origin(files.get(file, b""), line)
    return prefix + origin if origin else format_location(file, line, prefix)


def format_test_location(test: TestResult, prefix: str = "") -> str:
    return prefix + test.origin if test.origin else format_location(test.file, test.line, prefix)


def format_failing_import(filename: str, imported_filename: str) -> str:
    return (
        f"{filename} imports {imported_filename}, which does not pass its own checks. "
        f"Mend {imported_filename} first: what goes wrong here may follow from it."
    )


def format_summary_lines(result: ExerciseResult) -> list[str]:
    """Return all feedback, the most useful line first. A correct solution has only its notes."""
    return [*format_explanation_lines(result), *_format_test_lines(result), *result.notes]


def format_explanation_lines(result: ExerciseResult) -> list[str]:
    """Return the main lines, and any messages from the tests' author."""
    return [*format_main_lines(result), *format_author_messages(result.tests)]


def format_main_lines(result: ExerciseResult) -> list[str]:
    """Return the first thing to fix, with its example, advice and cards."""
    example = format_example(result.example) if result.example else ""
    lines = [result.problem, example, result.advice]
    if result.cards:
        options = " ".join(f"--card {card}" for card in result.cards)
        lines.append(f"To go over this, run `grader cards {options}`.")
    return [line for line in lines if line]


def has_diagnosis(result: ExerciseResult) -> bool:
    """Return whether the main lines identify a fault in this exercise's own file."""
    is_own_problem = result.problem and result.problem_kind != ProblemKind.FAILING_IMPORT
    return bool(result.example or is_own_problem)


def is_not_started(result: ExerciseResult) -> bool:
    """Return whether the first function is unimplemented and no test passed."""
    return (
        result.status == "failed"
        and result.problem_kind == ProblemKind.UNIMPLEMENTED
        and not any(test.status == "passed" for test in result.tests)
    )


def format_example(example: Example) -> str:
    if example.diff:
        return format_program_example(example)
    if example.reason == FailureReason.CHANGED_ARGUMENTS:
        return f"{example.call} {example.actual}. It should leave them as they were."
    expected = example.expected + (" (or an answer as good)" if example.one_of_several else "")
    has_value = example.reason == FailureReason.WRONG_VALUE
    actual = f"gave {example.actual}" if has_value else example.actual
    if example.expected_exception:
        return f"{example.call} {actual}. It should raise {example.expected_exception}."
    if has_value:
        return f"{example.call} {actual}, expected {expected}."
    return f"{example.call} {actual}. It should give {expected}."


def _format_test_lines(result: ExerciseResult) -> list[str]:
    failed_tests = [test for test in result.tests if test.has_failed]
    if result.status != "failed" or not failed_tests:
        return []
    failure_counts = Counter(
        (test.detail, format_test_location(test, prefix=" at "))
        for test in failed_tests
        if test.detail and not is_reported(test, result)
    )
    lines = [
        f"Your code {detail}{location and f'{location},'} in {format_count(test_count, 'test')}."
        for (detail, location), test_count in failure_counts.most_common(_MAX_FAILURE_LINES)
    ]
    lines += [
        f"{test.name} earned {test.partial_credit:.0%} of its points."
        for test in failed_tests
        if test.partial_credit
    ][:_MAX_TEST_NAMES]
    if not has_diagnosis(result):
        names = [*dict.fromkeys(test.name.partition("[")[0] for test in failed_tests)]
        omitted_count = len(names) - _MAX_TEST_NAMES
        suffix = f" and {omitted_count} more" if omitted_count > 0 else ""
        lines.append(f"Not passed: {', '.join(names[:_MAX_TEST_NAMES])}{suffix}.")
    return lines


def is_reported(test: TestResult, result: ExerciseResult) -> bool:
    """Return whether other feedback in `result` already reports the failure of `test`."""
    if test.exception_name == "NotImplementedError" and result.unimplemented_functions:
        return True
    if result.example and test.reason == result.example.reason == FailureReason.TIMEOUT:
        return True
    # The same exception from another line is another fault.
    phrase = test.detail + (format_test_location(test, " at ") if test.exception_name else "")
    pattern = re.compile(re.escape(phrase) + r"(?!\d)")
    return any(map(pattern.search, [*format_main_lines(result), *result.notes]))
