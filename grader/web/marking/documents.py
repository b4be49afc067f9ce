"""The files of an answer as cells and lines, each of which can take a comment."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import NamedTuple

from markupsafe import Markup, escape

from grader.course.layout import to_filename
from grader.reporting.graded_files import GradedFiles
from grader.reporting.markup import decode_code, highlight_lines
from grader.reviews.digests import list_answer_files
from grader.reviews.editing import Anchor
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX
from grader.util.notebooks.source_map import HEADER, is_converted
from grader.util.text import escape_unprintable, truncate_text
from grader.web.marking.anonymity import Mask
from grader.web.marking.notebooks import Notebook, NotebookCell, Output, render_markdown

_DIRECTIVE = re.compile(r"#line (\d{1,7}) (.+?)(?:, cell (\d+))?")
# Text past this much of a page is shown plain, since highlighting it would be slow.
_MAX_FORMATTED_LENGTH = 25_000
_MAX_QUOTED_LENGTH = 200


class Line(NamedTuple):
    text: str
    number: int  # as its author sees it: within the cell, in a notebook
    source_line: int  # in the graded file; 0 if that does not have the line


@dataclass
class Block:
    """A cell of a notebook, or all of another file."""

    name: str  # such as "knn.py" or "lab.ipynb, cell 2"
    cell_number: int = 0
    lines: list[Line] = field(default_factory=list)
    cell: NotebookCell | None = None


class Document(NamedTuple):
    filename: str  # as graded
    title: str
    blocks: list[Block]

    def iter_anchors(self) -> Iterator[tuple[str, Anchor]]:
        """Yield each anchor with its ID, which `format_anchor_id` also gives."""
        for block in self.blocks:
            if block.cell_number:
                anchor = Anchor(self.filename, 0, block.cell_number, block.name)
                yield format_anchor_id(anchor.cell, 0), anchor
            for line in (line for line in block.lines if line.source_line):
                location = f"{block.name}, line {line.number}"
                code = truncate_text(line.text.strip(), _MAX_QUOTED_LENGTH)
                anchor = Anchor(self.filename, line.source_line, block.cell_number, location, code)
                yield format_anchor_id(anchor.cell, anchor.line), anchor


def format_anchor_id(cell_number: int, source_line: int) -> str:
    return f"line-{source_line}" if source_line else f"cell-{cell_number}"


def read_documents(exercise_name: str, graded: GradedFiles) -> list[Document]:
    """Return the solution, and then the files that it imports."""
    return [_read_document(name, graded) for name in list_answer_files(exercise_name, graded.files)]


def _read_document(filename: str, graded: GradedFiles) -> Document:
    title, source = escape_unprintable(filename), graded.files[filename]
    lines = decode_code(source).removesuffix("\n").split("\n")
    if filename in graded.notebooks:
        title = str(PurePosixPath(title).with_suffix(NOTEBOOK_SUFFIX))
        blocks = _split_notebook(title, Notebook(graded.notebooks[filename]), lines)
    elif is_converted(source):  # a notebook that was saved as .py
        blocks = _split_converted_source(lines)
    else:
        blocks = [Block(title, lines=[Line(text, n, n) for n, text in enumerate(lines, 1)])]
    return Document(filename, title, blocks)


def _split_converted_source(lines: list[str]) -> list[Block]:
    blocks: list[Block] = []
    number = 1
    for source_line, text in enumerate(lines[HEADER.count(b"\n") :], HEADER.count(b"\n") + 1):
        if directive := _DIRECTIVE.fullmatch(text):
            number = int(directive[1])
            blocks.append(Block(text.split(" ", 2)[2], int(directive[3] or 0)))
        elif blocks:
            blocks[-1].lines.append(Line(text, number, source_line))
            number += 1
    return blocks


def _split_notebook(title: str, notebook: Notebook, converted_lines: list[str]) -> list[Block]:
    source_lines = {
        (block.cell_number, line.number): line.source_line
        for block in _split_converted_source(converted_lines)
        for line in block.lines
    }
    blocks = []
    for cell_number, cell in enumerate(notebook.cells, 1):
        texts = re.split(r"\r\n?|\n", cell.text.rstrip()) if cell.cell_type == "code" else []
        lines = [
            Line(escape_unprintable(text), number, source_lines.get((cell_number, number), 0))
            for number, text in enumerate(texts, 1)
        ]
        blocks.append(Block(f"{title}, cell {cell_number}", cell_number, lines, cell))
    return blocks


def relocate_anchor(anchor: Anchor, exercise_name: str, graded: GradedFiles) -> Anchor:
    """Return the anchor in another answer that has the same code, or else the whole answer."""
    # Listing the imports parses the solution, which is slow for a large group.
    is_solution = anchor.file == to_filename(exercise_name)
    if anchor.file not in (
        graded.files if is_solution else list_answer_files(exercise_name, graded.files)
    ):
        return Anchor()
    matches = [
        candidate
        for _, candidate in _read_document(anchor.file, graded).iter_anchors()
        if candidate == anchor or (anchor.code and candidate.code == anchor.code)
    ]
    if anchor in matches:
        return anchor
    return matches[0] if len(matches) == 1 else Anchor()


class BlockFormatter:
    """Converts the blocks of one page to HTML, with `mask` applied."""

    def __init__(self, mask: Mask) -> None:
        self._mask = mask
        self._remaining_length = _MAX_FORMATTED_LENGTH

    def format_lines(self, block: Block) -> list[tuple[Line, Markup]]:
        text = self._mask("".join(f"{line.text}\n" for line in block.lines))
        html_lines = highlight_lines(text) if self._reserve(text) else escape(text).split("\n")
        return [(line, Markup(html)) for line, html in zip(block.lines, html_lines, strict=False)]

    def format_text(self, cell: NotebookCell, get_image_url: Callable[[int], str]) -> Markup:
        text = self._mask(escape_unprintable(cell.text.replace("\r\n", "\n")))
        if cell.cell_type == "raw" or not self._reserve(text):
            return Markup("<pre>{}</pre>").format(text)
        urls = {self._mask(name): get_image_url(index) for name, index in cell.attachments.items()}
        return render_markdown(text, urls.get)

    def format_output(self, output: Output) -> str:
        return self._mask(output.text)

    def _reserve(self, text: str) -> bool:
        if len(text) > self._remaining_length:
            return False
        self._remaining_length -= len(text)
        return True
