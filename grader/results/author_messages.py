"""Formats the docstrings and assertion messages of failed tests, under `show_test_messages`."""

from grader.results.models import TestResult
from grader.util.text import escape_unprintable, format_count, truncate_text

_MAX_MESSAGE_LENGTH = 300
_MAX_LINES = 10


def sanitize_message(text: str) -> str:
    """Return `text` as one bounded, printable line."""
    line = escape_unprintable(" ".join(text[: 20 * _MAX_MESSAGE_LENGTH].split()))
    return truncate_text(line, _MAX_MESSAGE_LENGTH)


def format_author_messages(tests: list[TestResult]) -> list[str]:
    """Return a line for each distinct message. Each test function's first has priority."""
    lines_by_function: dict[str, dict[str, None]] = {}
    for test in tests:
        function = test.name.partition("[")[0]
        if text := " - ".join(filter(None, (test.description, test.message))):
            lines_by_function.setdefault(function, {})[f"{function}: {text}"] = None
    ranks = {line: n for lines in lines_by_function.values() for n, line in enumerate(lines)}
    selected = set(sorted(ranks, key=ranks.__getitem__)[:_MAX_LINES])
    shown = [line for line in ranks if line in selected]
    if omitted_count := len(ranks) - len(shown):
        shown.append(f"Not shown: {format_count(omitted_count, 'more test message')}.")
    return shown
