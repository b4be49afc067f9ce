"""Text layout for the terminal and HTML. Prose is wrapped; tables, code and formulas are not.

There is no inline markup, so `x[i]` and `2*p*q` appear as they were typed.
"""

import re
import shutil
import textwrap
from typing import NamedTuple

from grader.util.text import escape_unprintable

_MAX_WIDTH = 100  # longer lines are hard to read, however wide the terminal is
_MIN_WRAPPED_LINE_LENGTH = 50  # a shorter source line ends with an intentional break

_BULLET = re.compile(r"(?:[-*\u2022]|\d{1,2}[.)]) +")
# Indented, a displayed formula, a Python session, a table's row or rule, or a drawing.
_VERBATIM = r"^\s|^\$\$|^>>>|^\|.*\|$|^[-+=|: ]{3,}$|[\u2500-\u259f]"
# Prose may contain a bar or a double space, so a table needs a match in two consecutive lines.
_COLUMNS = r"\S \| \S|-\|-|[^\s.?!]  +\S|\S {3,}\S"
# Code in backticks, a point such as (6, 2), and a sum such as 1 - 1/c.
_UNBREAKABLE = re.compile(r"`[^`]+`|\([-\d.]+(?:, [-\d.]+)+\)|(?<!\S)\S+(?: [-+*/=<>]=? \S+)+")


class _LayoutLine(NamedTuple):
    text: str
    is_verbatim: bool


def get_text_width() -> int:
    """Return the number of terminal columns to use for text."""
    # One column is left free, since some consoles break a line that fills the last.
    return max(20, min(shutil.get_terminal_size().columns - 1, _MAX_WIDTH))


def format_for_terminal(text: str, prefix: str = "", width: int | None = None) -> str:
    """Return `text` escaped and wrapped, with `prefix` as a hanging indent."""
    available_width = max(10, (width or get_text_width()) - len(prefix))
    rows = [
        row
        for line in _parse_lines(text)
        for row in ([line.text] if line.is_verbatim else wrap_line(line.text, available_width))
    ]
    separator = "\n" + " " * len(prefix)
    return re.sub(r"(?m)(?<! ) +$", "", prefix + separator.join(rows))


def format_html(text: str) -> str:
    """Return `text` as escaped HTML, with verbatim blocks in `<pre>` elements."""
    from html import escape
    from itertools import groupby

    parts = []
    for is_verbatim, lines in groupby(_parse_lines(text), lambda line: line.is_verbatim):
        joined = escape("\n".join(line.text for line in lines).strip("\n"), quote=False)
        if joined:
            parts.append(f"<pre>{joined}</pre>" if is_verbatim else joined.replace("\n", "<br>"))
    return "".join(parts)


def _parse_lines(text: str) -> list[_LayoutLine]:
    """Split `text` into lines, dropping code fences and joining hard-wrapped prose."""
    lines: list[_LayoutLine] = []
    is_fenced = False
    is_continued = False
    source_lines = (
        escape_unprintable(text.replace("\r\n", "\n")).expandtabs(4).strip("\n").split("\n")
    )
    has_columns = [False, *(bool(re.search(_COLUMNS, line)) for line in source_lines), False]
    for line_number, line in enumerate(map(str.rstrip, source_lines), 1):
        if line.lstrip().startswith("```") and line.count("```") == 1:
            is_fenced, is_continued = not is_fenced, False
            continue
        is_under_bullet = is_continued and _BULLET.match(lines[-1].text)
        is_in_table = has_columns[line_number] and (
            has_columns[line_number - 1] or has_columns[line_number + 1]
        )
        unindented = line.lstrip() if is_under_bullet else line
        is_verbatim = is_fenced or is_in_table or bool(re.search(_VERBATIM, unindented))
        if is_continued and line and not is_verbatim and not _BULLET.match(line.lstrip()):
            lines[-1] = lines[-1]._replace(text=f"{lines[-1].text} {line.lstrip()}")
        else:
            # A blank line belongs to the preceding block, so that it does not split a listing.
            is_blank_in_block = not line and bool(lines) and lines[-1].is_verbatim
            lines.append(_LayoutLine(line, is_verbatim or is_blank_in_block))
        is_continued = (
            not is_verbatim and len(line) >= _MIN_WRAPPED_LINE_LENGTH and line[-1] not in ".?!:"
        )
    return lines


def wrap_line(line: str, width: int) -> list[str]:
    """Wrap `line` to `width` without breaking code in backticks or short formulas."""
    bullet = _BULLET.match(line)

    def protect_spaces(match: re.Match[str]) -> str:
        is_protected = match[0][0] == "`" or len(match[0]) < width * 0.8
        return match[0].replace(" ", "\0") if is_protected else match[0]

    rows = textwrap.wrap(
        _UNBREAKABLE.sub(protect_spaces, line),
        width,
        subsequent_indent=" " * bullet.end() if bullet else "",
        break_long_words=False,
        break_on_hyphens=False,
    )
    return [row.replace("\0", " ") for row in rows] or [""]
