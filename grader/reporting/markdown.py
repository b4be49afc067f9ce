"""Escapes users' text for Markdown, minimally, so that the unrendered file stays readable."""

import re
from textwrap import dedent

from grader.reporting.student_view import collapse_whitespace
from grader.util.text import escape_unprintable

_MARKUP_PATTERN = re.compile(
    r"""(?P<code>(?<!`)`(?:[^`<|]|<[ =])+`(?!`))   # a simple code span, left as it is
    | [\\`*~|$] | <(?![ =]) | &(?=\#?\w+;) | \[(?=.*\][(:]) | (?<![^\W_])_ | _(?![^\W_])
    | ^[-+=\#>] | (?<=\ )\#(?=\#*$)      # block markers, and the closing hashes of a heading
    | (?P<list_number>^\d+)(?=[.)](\ |$))""",
    re.VERBOSE,
)


def escape_markdown(text: str) -> str:
    """Return `text` on one line, with everything escaped that could be parsed as markup."""
    return _MARKUP_PATTERN.sub(_escape_match, collapse_whitespace(text))


def _escape_match(match: re.Match[str]) -> str:
    if match["list_number"]:
        return match[0] + "\\"
    if match[0] == "<":
        return "&lt;"  # Some renderers do not accept a backslash before "<".
    return match["code"] or "\\" + match[0]


def format_paragraphs(lines: list[str], example_index: int | None = None, call: str = "") -> str:
    """Return each of `lines` as a paragraph, or as a code block if it has a line break.

    The line at `example_index` starts with `call`. It is fenced, with what the call gave on the
    next line, so that a student can paste from either the raw file or the rendered page.
    """
    blocks = []
    for index, line in enumerate(lines):
        if "\n" in line.strip():
            blocks.append(format_code_block([line]))
        elif index == example_index:
            blocks.append(format_code_block([call, f"  {line.removeprefix(call).lstrip()}"]))
        else:
            blocks.append(escape_markdown(line))
    return "\n\n".join(filter(None, blocks))


def format_quotation(text: str) -> str:
    """Return `text` as a block quote that keeps its line breaks, and any indentation."""
    lines = text.strip().splitlines()
    if any(line[:1].isspace() and line.strip() for line in lines):
        body = format_code_block(lines)
    else:
        body = format_paragraphs(lines)
    return "\n".join(f"> {line}".rstrip() for line in body.split("\n"))


def format_code_block(lines: list[str]) -> str:
    text = escape_unprintable(dedent("\n".join(lines)))
    longest_backtick_run = max(map(len, re.findall("`+", text)), default=0)
    fence = "`" * max(3, longest_backtick_run + 1)
    return f"{fence}text\n{text}\n{fence}"
