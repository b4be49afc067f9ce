"""Translates one cell from IPython's syntax to Python, and keeps its line numbers."""

import ast
import re
import warnings
from typing import Any

from grader.util.notebooks.errors import NotebookError
from grader.util.source import parse_source

# IPython tokenizes a cell again for each magic in it, so its time is quadratic.
_MAX_TOKENIZED_CHARACTERS = 5_000_000

_CELL_MAGIC_PATTERN = re.compile(r"(\s*)%%(\w+).*")
_PYTHON_CELL_MAGICS = ("time", "timeit", "capture", "prun", "writefile", "file")
# IPython accepts these without "%", but resolves them when it runs the cell.
_AUTOMAGIC_NAMES = "pip|conda|cd|ls|pwd|cat|mkdir|who|whos"
_AUTOMAGIC_PATTERN = re.compile(rf"(?m)^(?=(?:{_AUTOMAGIC_NAMES}) +[\w./~'\"-])")
_LINE_MAGIC_PATTERN = re.compile(
    r"""(?m)^([^#'"\n]*?)get_ipython\(\)\.run_line_magic\('(time|run)', (['"].*['"])\)$"""
)


class CellTranslator:
    """Translates the cells of one notebook, within one limit on the work for all of them."""

    def __init__(self) -> None:
        self._remaining_characters = _MAX_TOKENIZED_CHARACTERS

    def translate_cell(self, cell: str) -> str:
        """Return Python code, which is empty for a cell in another language. Raises SyntaxError."""
        while match := _CELL_MAGIC_PATTERN.match(cell):
            if match[2] not in _PYTHON_CELL_MAGICS:
                return ""
            self._count_characters(len(cell))
            cell = match[1] + cell[match.end() :]
        if re.fullmatch(_AUTOMAGIC_NAMES, cell.strip()):
            return ""
        try:
            parse_source(cell)
        except SyntaxError:
            cell = self._transform_cell(_AUTOMAGIC_PATTERN.sub("%", cell))
        code = _LINE_MAGIC_PATTERN.sub(_inline_magic, cell)
        parse_source(code)
        return code

    def _transform_cell(self, cell: str) -> str:
        # Imported here, because the import is slow and most cells are plain Python.
        from IPython.core.inputtransformer2 import TransformerManager

        manager: Any = TransformerManager()  # type: ignore[no-untyped-call]
        transform_once = manager.do_one_token_transform

        def transform_and_pad(lines: list[str]) -> tuple[bool, list[str]]:
            """Replace the continuation lines that IPython joins with blank lines."""
            self._count_characters(sum(map(len, lines)))
            has_changed, new_lines = transform_once(lines)
            if removed_count := len(lines) - len(new_lines):
                index = next(i for i, line in enumerate(new_lines) if line != lines[i]) + 1
                new_lines[index:index] = ["\n"] * removed_count
            return has_changed, new_lines

        manager.do_one_token_transform = transform_and_pad
        blank_line_count = cell[: len(cell) - len(cell.lstrip())].count("\n")
        try:
            with warnings.catch_warnings(action="ignore"):
                return "\n" * blank_line_count + str(manager.transform_cell(cell))
        except NotebookError:
            raise
        except Exception:  # Its tokenizer raises several types. The caller's parse locates it.
            return cell

    def _count_characters(self, character_count: int) -> None:
        self._remaining_characters -= character_count
        if self._remaining_characters < 0:
            raise NotebookError("holds too many magics and shell commands to read")


def _inline_magic(match: re.Match[str]) -> str:
    """Replace `%time CODE` and `%run MODULE.py` with Python, which static checks can read."""
    prefix, name, literal = match.groups()
    match parse_source(literal).body:
        case [ast.Expr(ast.Constant(str(argument)))] if name == "time" and argument.strip():
            return prefix + argument.strip()
        case [ast.Expr(ast.Constant(str(argument)))] if name == "run" and not prefix:
            if path := re.fullmatch(r"(?:-i +)?(?:\./)?([^\W\d]\w*)\.py *", argument):
                return f"from {path[1]} import *"
    return match[0]
