"""Formats a wrong run of a program as a command and a diff of its output."""

import difflib
import shlex

from msgspec.structs import replace

from grader.feedback.programs.execution import decode_stdout
from grader.feedback.programs.model import ProgramCase, ProgramInput
from grader.feedback.programs.output_rules import is_accepted_output, is_accepted_status
from grader.results.failures import Failure, FailureReason
from grader.results.messages import format_failure, format_source_location
from grader.results.models import Example
from grader.runner.outcome import classify_sandbox_failure
from grader.sandbox.supervisor.api import Files, ProgramRun
from grader.util.text import escape_unprintable, truncate_text

_MAX_DIFF_LINES = 12
_MAX_DIFFED_LINES = 200
_MAX_LINE_LENGTH = 100


def create_example(case: ProgramCase, run: ProgramRun, filename: str, files: Files) -> Example:
    # How much a program prints before it exceeds a limit varies between runs.
    stdout = "" if run.failure else decode_stdout(run)
    failure, location = Failure(), ""
    if run.failure:
        failure = classify_sandbox_failure(run.failure)
    elif run.exception_name:
        failure = Failure(FailureReason.EXCEPTION, run.exception_name)
        location = format_source_location(files, *run.exception_location, prefix=" at ")
    expected_lines, actual_lines = (
        _format_lines(case.stdout, stdout),
        _format_lines(stdout, case.stdout),
    )
    if case.rules.required_tokens is None:
        _align_accepted_lines(case, expected_lines, actual_lines)
    if not (run.failure or is_accepted_status(case, run.exit_status)):
        expected_lines.append(f"(exit status {case.exit_status})")
        actual_lines.append(f"(exit status {run.exit_status})")
    return Example(
        format_command(filename, case.input),
        format_failure(failure) + location or "\n".join(actual_lines[:_MAX_DIFF_LINES]),
        "\n".join(expected_lines[:_MAX_DIFF_LINES]),
        reason=failure.reason,
        diff=[*_format_diff(expected_lines, actual_lines), *_describe_rules(case)],
    )


def _align_accepted_lines(case: ProgramCase, expected: list[str], actual: list[str]) -> None:
    """Give `expected` the student's order and spelling of lines, where the tests accept them."""
    if "line_order" in case.rules.tolerated:
        expected.sort(key=lambda line: actual.index(line) if line in actual else len(actual))
    for index, (expected_line, actual_line) in enumerate(zip(expected, actual, strict=False)):
        if is_accepted_output(replace(case, stdout=expected_line), actual_line):
            expected[index] = actual_line


def _describe_rules(case: ProgramCase) -> list[str]:
    if not (tokens := case.rules.required_tokens):
        return []
    text = truncate_text(" ".join(tokens), _MAX_LINE_LENGTH)
    return [f"Your wording may differ, but the output must contain: {text}"]


def format_command(filename: str, program_input: ProgramInput) -> str:
    """Return a command for a POSIX shell, on one line."""
    command = shlex.join(["python", filename, *program_input.arguments])
    if not (stdin := program_input.stdin):
        return command
    for character, escape in {"\\": "\\\\", "%": "%%", "\n": "\\n", "\t": "\\t"}.items():
        stdin = stdin.replace(character, escape)
    return f"printf {'-- ' * stdin.startswith('-')}{shlex.quote(stdin)} | {command}"


def _format_lines(output: str, other_output: str) -> list[str]:
    """Return the lines of `output`, with invisible differences from `other_output` made visible."""
    lines = output.removesuffix("\n").split("\n")[:_MAX_DIFFED_LINES] if output else []
    lines = [line if line and line == line.rstrip() else repr(line) for line in lines]
    if other_output == f"{output}\n" and output:
        lines.append("(no newline at the end)")
    return [escape_unprintable(truncate_text(line, _MAX_LINE_LENGTH)) for line in lines]


def _format_diff(expected_lines: list[str], actual_lines: list[str]) -> list[str]:
    rows = [*difflib.unified_diff(expected_lines, actual_lines, n=2, lineterm="")][3:]
    lines = ["  ..." if row[0] == "@" else f"{row[0]} {row[1:]}" for row in rows]
    if len(lines) > _MAX_DIFF_LINES:
        lines[_MAX_DIFF_LINES:] = ["  ..."]
    return lines or ["  (the difference is not in the part that can be shown)"]
