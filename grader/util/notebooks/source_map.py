"""The format of a converted notebook, and the mapping from its lines back to cells.

It is valid Python. Each cell follows a directive, and keeps its line count:

    HEADER
    #line 1 lab.ipynb, cell 2
    import math
    #line 1 lab.ipynb, cell 5
    raise SyntaxError("expected ':'")  #| def area(radius)
    #|     return math.pi * radius**2
"""

import re

from grader.util.text import escape_unprintable, truncate_text

# A docstring, so that `ast.unparse` keeps it. The guest's notebook_runner.py tests for it.
HEADER = b'"""The code cells of a notebook."""\n'

_MAX_TEXT_LENGTH = 200
_DIRECTIVE_PATTERN = re.compile(rb"#line (\d{1,7}) (.+)")
_INVALID_LINE_PATTERN = re.compile(rb"#\| (.*)")
_ERROR_PATTERN = re.compile(rb"""raise SyntaxError\(["'](.*?)["']\)  #\| """)


def is_converted(source: bytes) -> bool:
    return source.startswith(HEADER)


def format_cell(origin: str, first_line: int, code: str) -> str:
    """Return `code` below a directive that maps its first line to `first_line` of `origin`."""
    return f"#line {first_line} {escape_unprintable(' '.join(origin.split()))}\n{code.rstrip()}\n"


def disable_cell(code: str, error: SyntaxError) -> str:
    """Return `code` as comments, with a statement that raises `error` on the line that has it."""
    lines = [f"#| {line}" for line in code.replace("\0", "").rstrip().split("\n")]
    index = min(max(error.lineno or 1, 1), len(lines)) - 1
    lines[index] = f"raise SyntaxError({error.msg!r})  {lines[index]}"
    return "\n".join(lines)


def find_invalid_cells(source: bytes) -> dict[int, str]:
    """Return the error message of each cell that does not compile, by its line in `source`."""
    lines = source.splitlines() if is_converted(source) else []
    return {
        line: _decode_text(match[1])
        for line, text in enumerate(lines, 1)
        if (match := _ERROR_PATTERN.match(text))
    }


def find_invalid_lines(source: bytes) -> list[bytes]:
    """Return the original lines of the cells that do not compile."""
    return _INVALID_LINE_PATTERN.findall(source) if is_converted(source) else []


def find_origin(source: bytes, line: int) -> str:
    """Return text such as "lab.ipynb, cell 2, line 1", or "" if `source` is not converted."""
    preceding_lines = source.splitlines()[: max(line - 1, 0)] if is_converted(source) else []
    for offset, text in enumerate(reversed(preceding_lines)):
        if match := _DIRECTIVE_PATTERN.fullmatch(text):
            return f"{_decode_text(match[2])}, line {int(match[1]) + offset}"
    return ""


def _decode_text(text: bytes) -> str:
    return escape_unprintable(truncate_text(text.decode(errors="replace"), _MAX_TEXT_LENGTH))
