"""Converts a notebook to Python source. The rest of the engine sees only that source."""

import re
from collections.abc import Iterable
from importlib.util import decode_source
from pathlib import Path

from grader.util.log import log_exception
from grader.util.notebooks.errors import NotebookError
from grader.util.notebooks.exports import CodeCell, is_exported_notebook, split_exported_cells
from grader.util.notebooks.source_map import HEADER, disable_cell, format_cell, is_converted

NOTEBOOK_SUFFIX = ".ipynb"
MAX_CODE_CHARACTERS = 1_000_000


def read_source(path: Path) -> bytes:
    """Return the source of a module or notebook. That of an unreadable one raises when it runs."""
    try:
        return convert_file(path.name, path.read_bytes())
    except NotebookError as error:
        return f"raise ImportError({f'{path.name} {error}'!r})\n".encode()


def convert_file(filename: str, content: bytes) -> bytes:
    """Return the source of a module or notebook. Raises NotebookError."""
    convert = convert_notebook if filename.endswith(NOTEBOOK_SUFFIX) else convert_module
    return convert(filename, content)


def convert_notebook(filename: str, content: bytes) -> bytes:
    """Return the source of an .ipynb file. Raises NotebookError."""
    # Every command imports this module, and msgspec would slow the home screen.
    from grader.util.notebooks.document import read_cells

    cells = [
        CodeCell(f"{filename}, cell {number}", 1, cell.text)
        for number, cell in enumerate(read_cells(content), 1)
        if cell.cell_type == "code"
    ]
    if sum(len(cell.text) for cell in cells) > MAX_CODE_CHARACTERS:
        raise NotebookError(
            f"holds more than the limit of {MAX_CODE_CHARACTERS / 10**6:g} MB of code"
        )
    return _join_cells(cells)


def convert_module(filename: str, content: bytes) -> bytes:
    """Return `content`, converted if it is a notebook saved as .py. Raises NotebookError."""
    if is_converted(content) or not is_exported_notebook(content):
        return content
    try:
        text = decode_source(content)
    except (SyntaxError, UnicodeError, LookupError):  # Loading it reports the cause.
        log_exception(f"decode {filename!r}")
        return content
    return _join_cells(split_exported_cells(filename, text))


def _join_cells(cells: Iterable[CodeCell]) -> bytes:
    from grader.util.notebooks.ipython_syntax import CellTranslator

    translator = CellTranslator()
    sections = []
    for origin, first_line, text in cells:
        cell = re.sub(r"\r\n?", "\n", text)
        try:
            code = translator.translate_cell(cell)
        except SyntaxError as error:
            code = disable_cell(cell, error)
        if code.strip():
            sections.append(format_cell(origin, first_line, code))
    # The blank line keeps a `coding:` comment out of the two lines in which Python reads one.
    return HEADER + "".join(f"\n{section}" for section in sections).encode(errors="replace")
