"""Prints text wrapped to the terminal's width."""

from grader.cli.common import print_text
from grader.study.text_layout import get_text_width, wrap_line

_MIN_WIDTH = 20


def print_wrapped(text: str, indent: str = "  ") -> None:
    """Print `text` wrapped, with `indent` before each line. Empty lines are omitted."""
    width = max(get_text_width() - len(indent), _MIN_WIDTH)
    for line in wrap_line(text, width):
        if line:
            print_text(indent + line)
