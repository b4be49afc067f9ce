"""Converts users' text and code to HTML. Every function escapes its input."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.util import decode_source

from markupsafe import Markup, escape

from grader.reporting.locations import LOCATION_PATTERN, parse_location
from grader.util.log import log_exception
from grader.util.notebooks.source_map import HEADER
from grader.util.text import escape_unprintable

_CODE_SPAN_PATTERN = re.compile(r"`([^`\n]+)`")
_CELL_DIRECTIVE_PATTERN = re.compile(r"#line (\d{1,7}) (.+)")
_MAX_HIGHLIGHTED_LENGTH = 50_000
_PRINTABLE_ASCII = bytes([9, 10, *range(32, 127)])


@dataclass
class LineAnnotation:
    """What a listing adds to one line."""

    is_marked: bool = False
    anchors: Sequence[str] = ()  # element IDs
    comments: Sequence[str] = ()


def format_text(text: str, exercise_name: str = "") -> Markup:
    """Return `text` with `backticks` as code. With `exercise_name`, locations become links."""
    if "`" not in text:
        return link_locations(text, exercise_name)
    parts = _CODE_SPAN_PATTERN.split(escape_unprintable(text))
    parts[::2] = [link_locations(part, exercise_name) for part in parts[::2]]
    parts[1::2] = [f"<code>{escape(part)}</code>" for part in parts[1::2]]
    return Markup("".join(parts))


def link_locations(text: str, exercise_name: str) -> Markup:
    """Return `text` with each location as a link to its line in the listing of `exercise_name`."""

    def format_link(match: re.Match[str]) -> str:
        anchor = escape(parse_location(match).format_anchor(exercise_name))
        return f'<a class="line-link" href="#{anchor}">{match[0]}</a>'

    html = str(escape(escape_unprintable(text)))
    has_locations = exercise_name and "ine " in html
    return Markup(LOCATION_PATTERN.sub(format_link, html) if has_locations else html)


def decode_code(source: bytes) -> str:
    """Return `source` as printable text whose line numbers are Python's."""
    if not source.translate(None, _PRINTABLE_ASCII):  # The usual case needs no decoding rules.
        return source.decode()
    try:
        text = decode_source(source)
    except (SyntaxError, UnicodeError, LookupError):  # The teacher still needs to see it.
        log_exception("decode a source file for a listing")
        text = source.decode("utf-8", "replace")
    return _normalize_code(text)


def _normalize_code(text: str) -> str:
    return escape_unprintable(text.replace("\r\n", "\n").replace("\r", "\n"))


def highlight_lines(text: str) -> list[str]:
    """Return the HTML of each line of the Python code `text`, with Pygments' class names."""
    from pygments import highlight
    from pygments.formatters.html import HtmlFormatter
    from pygments.lexers.python import PythonLexer

    if len(text) > _MAX_HIGHLIGHTED_LENGTH:
        return _escape_lines(text)
    html: str = highlight(text, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return html.removesuffix("\n").split("\n")


def _escape_lines(text: str) -> list[str]:
    return text.removesuffix("\n").replace("&", "&amp;").replace("<", "&lt;").split("\n")


def format_code(
    source: bytes | str,
    annotations: Mapping[int, LineAnnotation] | None = None,
    *,
    is_highlighted: bool = True,
) -> Markup:
    """Return an `<ol class="code">` whose Nth child is line N of `source`.

    A converted notebook is numbered by cell. Unless `is_highlighted`, Pygments does not run, and
    the list has the class `plain`.
    """
    text = decode_code(source) if isinstance(source, bytes) else _normalize_code(source)
    lines = highlight_lines(text) if is_highlighted else _escape_lines(text)
    attributes = _number_cells(text, lines) if text.startswith(HEADER.decode()) else {}
    for number, annotation in (annotations or {}).items():
        # Python reports an unexpected end of file on the line after the last.
        index = max(min(number, len(lines)), 1) - 1
        if annotation.is_marked:
            attributes[index] = attributes.get(index, "") + ' class="marked"'
        lines[index] = "".join(
            [
                *(f'<a id="{escape(anchor)}" tabindex="-1"></a>' for anchor in annotation.anchors),
                lines[index],
                *(f"<aside>{format_text(comment)}</aside>" for comment in annotation.comments),
            ]
        )
    # `</li>` is optional, and report.html has one item for every line that the class wrote.
    tags = ["<li>"] * len(lines)
    for index, attribute_text in attributes.items():
        tags[index] = f"<li{attribute_text}>"
    items = "".join(map(str.__add__, tags, lines))
    return Markup(f'<ol class="code{"" if is_highlighted else " plain"}" tabindex="0">{items}</ol>')


def _number_cells(text: str, html_lines: list[str]) -> dict[int, str]:
    """Replace each directive in `html_lines` by a heading, and return attributes by line index."""
    attributes = {0: " hidden"}
    for index, line in enumerate(text.split("\n")[: len(html_lines)]):
        if match := _CELL_DIRECTIVE_PATTERN.fullmatch(line):
            html_lines[index] = escape(match[2])
            attributes[index] = f' class="cell" value="{int(match[1]) - 1}"'
    return attributes
