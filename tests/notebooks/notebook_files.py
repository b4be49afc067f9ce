"""Builds .ipynb files."""

import json


def make_notebook(*cells, **fields):
    """Return nbformat 4 bytes. A cell is its code, or a dict of its fields."""
    cells = [
        {"cell_type": "code", "source": cell.splitlines(keepends=True), "outputs": []}
        if isinstance(cell, str)
        else cell
        for cell in cells
    ]
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells} | fields).encode()


def make_markdown_cell(text):
    return {"cell_type": "markdown", "source": text}
