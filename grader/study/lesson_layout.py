"""Lays out a lesson's Markdown as terminal lines.

Only block structure is interpreted, so `2*p*q` and `x[i]` appear as they were typed.
"""

import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from grader.study.text_layout import wrap_line
from grader.util.text import escape_unprintable

_CODE_INDENT = "    "
_MIN_WIDTH = 10


class LessonLine(NamedTuple):
    text: str
    is_heading: bool = False


_BLANK_LINE = LessonLine("")


def find_title(markdown: str) -> str:
    """Return the text of the first heading, or "" if there is none."""
    # A heading on the first line, as is usual, does not depend on the lines below it.
    blocks, _ = _parse_blocks(markdown.partition("\n")[0] if markdown[:2] == "# " else markdown)
    return next((_join_inline_text(block) for block in blocks if block.type == "heading"), "")


def layout_lesson(markdown: str, width: int) -> list[LessonLine]:
    """Return the lines of `markdown`, escaped, with prose wrapped to `width`."""
    blocks, source_lines = _parse_blocks(markdown)
    return [*_layout_blocks(blocks, source_lines, width)]


def layout_document(markdown: str, width: int) -> list[LessonLine]:
    """Like `layout_lesson`, for generated Markdown: its escapes and emphasis are interpreted."""
    blocks, source_lines = _parse_blocks(markdown, has_inline_markup=True)
    return [*_layout_blocks(blocks, source_lines, width)]


def _parse_blocks(
    markdown: str, has_inline_markup: bool = False
) -> tuple[list[SyntaxTreeNode], list[str]]:
    """Return the top-level blocks, and the source lines to which their `map` refers."""
    source = escape_unprintable(markdown).expandtabs(4)
    # The disabled rules would drop a line such as `[i]: index`, or interpret inline markup.
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.disable(["reference"] if has_inline_markup else ["reference", "inline"]).parse(
        source
    )
    return SyntaxTreeNode(tokens).children, source.split("\n")


def _join_inline_text(block: SyntaxTreeNode) -> str:
    inline = block.children[0]
    text = "".join(map(_format_inline_node, inline.walk(include_self=False))) or inline.content
    return escape_unprintable(" ".join(text.split()))  # An entity may stand for a control code.


def _format_inline_node(node: SyntaxTreeNode) -> str:
    if node.type == "code_inline":
        return f"`{node.content}`"
    return " " if node.type.endswith("break") else node.content


def _layout_blocks(
    blocks: list[SyntaxTreeNode], source_lines: list[str], width: int
) -> Iterator[LessonLine]:
    for index, block in enumerate(blocks):
        if index and _is_followed_by_blank_line(blocks[index - 1]):
            yield _BLANK_LINE
        yield from _layout_block(block, source_lines, max(width, _MIN_WIDTH))


def _is_followed_by_blank_line(block: SyntaxTreeNode) -> bool:
    # The pager breaks at blank lines, so a heading without one stays with its text.
    return block.type not in ("heading", "list_item") and not block.hidden


def _layout_block(block: SyntaxTreeNode, source_lines: list[str], width: int) -> list[LessonLine]:
    match block.type:
        case "heading" | "paragraph":
            rows = wrap_line(_join_inline_text(block), width)
            return [LessonLine(row, is_heading=block.type == "heading") for row in rows]
        case "bullet_list" | "ordered_list":
            return [*_layout_blocks(block.children, source_lines, width)]
        case "list_item" | "blockquote":
            marker = f"{block.info}{block.markup} "
            indent = marker if block.type == "blockquote" else " " * len(marker)
            lines = [*_layout_blocks(block.children, source_lines, width - len(marker))]
            return [
                line._replace(text=f"{indent if index else marker}{line.text}".rstrip())
                for index, line in enumerate(lines or [_BLANK_LINE])
            ]
        case "fence" | "code_block":
            return _layout_verbatim(block.content, width)
        case "table" if any(node.type == "text" for node in block.walk()):
            return _layout_table(block, width)
    start, end = block.map or (0, 0)  # a table or a horizontal rule
    return _layout_verbatim(textwrap.dedent("\n".join(source_lines[start:end])), width)


def _layout_table(table: SyntaxTreeNode, width: int) -> list[LessonLine]:
    """Return a table of labels and values, whose labels wrap."""
    rows = [
        [*map(_join_inline_text, row.children)]
        for section in table.children
        for row in section.children
    ]
    values = ["  ".join(cells[1:]) for cells in rows]
    value_width = max(map(len, values))
    label_width = min(
        max(len(cells[0]) for cells in rows), max(width - value_width - 2, _MIN_WIDTH)
    )
    lines = []
    for cells, value in zip(rows, values, strict=True):
        *first_rows, last_row = wrap_line(cells[0], label_width)
        lines += [*first_rows, f"{last_row:{label_width}}  {value:>{value_width}}"]
    return [LessonLine(line, is_heading=not index) for index, line in enumerate(lines)]


def _layout_verbatim(text: str, width: int) -> list[LessonLine]:
    """Return the lines of `text` unwrapped, and indented as far as `width` allows."""
    rows = [row.rstrip() for row in text.rstrip().split("\n")]
    indent = _CODE_INDENT[: max(0, width - max(map(len, rows)))]
    return [LessonLine(f"{indent}{row}".rstrip()) for row in rows]
