"""Reads the cells of an .ipynb file, in nbformat 3 or 4, and writes a copy without outputs."""

import json
from typing import Any

from msgspec import DecodeError, Struct
from msgspec.json import decode

from grader.util.log import log_exception
from grader.util.notebooks.errors import NotebookError

_PUBLIC_METADATA_KEYS = ("kernelspec", "language_info")
_PUBLIC_CELL_METADATA_KEYS = ("tags", "editable", "deletable")


class Cell(Struct):
    cell_type: str
    source: str | list[str] = ""
    input: str | list[str] = ""  # nbformat 3: the source of a code cell
    level: int = 1  # nbformat 3: the level of a heading cell
    metadata: dict[str, Any] = {}
    attachments: dict[str, Any] | None = None

    @property
    def text(self) -> str:
        return "".join(self.source or self.input)


class _Worksheet(Struct):
    cells: list[Cell]


class _Notebook(Struct):
    cells: list[Cell] | None = None
    worksheets: list[_Worksheet] | None = None  # nbformat 3
    metadata: dict[str, Any] = {}


def read_cells(content: bytes) -> list[Cell]:
    """Return the cells of every type, in order. Raises NotebookError."""
    return _decode_notebook(content)[0]


def remove_outputs(content: bytes) -> bytes:
    """Return the notebook in nbformat 4, with only its sources and the metadata that is public.

    Other metadata can hold results too, such as the state of widgets. Raises NotebookError.
    """
    cells, metadata = _decode_notebook(content)
    notebook = {
        "cells": [_to_public_cell(cell) for cell in cells],
        "metadata": _select_keys(metadata, _PUBLIC_METADATA_KEYS),
        "nbformat": 4,
        "nbformat_minor": 4,  # the last version in which a cell needs no ID
    }
    return f"{json.dumps(notebook, indent=1, ensure_ascii=False)}\n".encode()


def _decode_notebook(content: bytes) -> tuple[list[Cell], dict[str, Any]]:
    """Return the cells and the metadata. Outputs are skipped without being decoded."""
    try:
        notebook = decode(content.decode("utf-8-sig"), type=_Notebook)
    except (DecodeError, UnicodeDecodeError, RecursionError):
        log_exception("decode a notebook")
        notebook = _Notebook()
    if notebook.cells is None and notebook.worksheets is None:
        raise NotebookError("is corrupt, or is not a Jupyter notebook")
    match notebook.metadata:
        case {"kernelspec": {"language": str(name)}} | {"language_info": {"name": str(name)}}:
            if name and "python" not in name.lower():
                raise NotebookError(f"has a kernel for {name[:30]!r}, and not for Python")
    worksheet_cells = [cell for sheet in notebook.worksheets or () for cell in sheet.cells]
    return notebook.cells or worksheet_cells, notebook.metadata


def _to_public_cell(cell: Cell) -> dict[str, Any]:
    cell_type, text = cell.cell_type, cell.text
    if cell_type == "heading":
        cell_type, text = "markdown", f"{'#' * min(cell.level, 6)} {text}"
    fields: dict[str, Any] = {
        "cell_type": cell_type,
        "metadata": _select_keys(cell.metadata, _PUBLIC_CELL_METADATA_KEYS),
        "source": text.splitlines(keepends=True),
    }
    if cell_type == "code":
        fields |= {"execution_count": None, "outputs": []}
    elif cell.attachments:
        fields["attachments"] = cell.attachments
    return fields


def _select_keys(metadata: dict[str, Any], keys: tuple[str, ...]) -> dict[str, Any]:
    return {key: metadata[key] for key in keys if key in metadata}
