"""Formats an example that runs the student's file as a program."""

from grader.results.failures import FailureReason
from grader.results.models import Example


def format_program_example(example: Example) -> str:
    """Return the command, a sentence and the diff, on lines that must not be wrapped."""
    has_output = example.reason == FailureReason.WRONG_VALUE
    summary = "prints the wrong output" if has_output else example.actual
    lines = [f"{summary} (- expected, + yours):", *example.diff]
    return "\n  ".join([example.call, *lines])
