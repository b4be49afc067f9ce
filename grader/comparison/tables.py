"""Finds the first difference between two frames, two series or two sparse matrices."""

import math
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple

from grader.sandbox.protocol.api import is_proxy

Equality = Callable[[Any, Any], bool]


class Difference(NamedTuple):
    description: str  # a format string: {0} is `actual` or `expected`, and {1}... are `labels`
    actual: Any
    expected: Any
    labels: tuple[Any, ...] = ()


def get_table_kind(value: object) -> str | None:
    """Return "DataFrame", "Series" or "sparse matrix", or None for any other value."""
    cls, pandas, sparse = type(value), sys.modules.get("pandas"), sys.modules.get("scipy.sparse")
    if is_proxy(value):
        return None
    if pandas and issubclass(cls, (pandas.DataFrame, pandas.Series)):
        return "Series" if issubclass(cls, pandas.Series) else "DataFrame"
    is_sparse = sparse and issubclass(cls, (sparse.sparray, sparse.spmatrix))
    return "sparse matrix" if is_sparse else None


def is_missing(value: Any) -> bool:
    """Return whether `value` is one of the values that pandas uses for a missing cell."""
    pandas = sys.modules.get("pandas")
    if value is None or (pandas and (value is pandas.NA or value is pandas.NaT)):
        return True
    return issubclass(type(value), float) and math.isnan(value)


def find_difference(actual: Any, expected: Any, is_same: Equality) -> Difference | None:
    """Compare the shapes, labels and cells of two tables of one kind, but no dtypes or names."""
    kind = get_table_kind(expected)
    iter_pairs = _iter_sparse_pairs if kind == "sparse matrix" else _iter_pandas_pairs
    for description, actual_part, expected_part, labels in iter_pairs(actual, expected):
        if not is_same(actual_part, expected_part) and not (
            is_missing(actual_part) and is_missing(expected_part)
        ):
            return Difference(description, actual_part, expected_part, labels)
    return None


def _iter_pandas_pairs(actual: Any, expected: Any) -> Iterator[tuple[Any, ...]]:
    """Each pair is yielded only after the caller has accepted the earlier ones."""
    is_frame = expected.ndim == 2
    if is_frame:
        yield "the columns {0}", actual.columns.tolist(), expected.columns.tolist(), ()
    yield "a row count of {0}", len(actual), len(expected), ()
    rows = expected.index.tolist()
    for position, labels in enumerate(zip(actual.index.tolist(), rows, strict=True)):
        yield "the index label {0} at position {1}", *labels, (position,)
    description = "{0} at row {1}, column {2}" if is_frame else "{0} at index {1}"
    for (_, actual_cells), (column, expected_cells) in zip(
        iter_columns(actual), iter_columns(expected), strict=True
    ):
        for row, *cells in zip(rows, actual_cells.tolist(), expected_cells.tolist(), strict=True):
            yield description, *cells, (row, column)


def iter_columns(table: Any) -> Iterable[tuple[Any, Any]]:
    """Return the (label, series) pairs of a frame, or the only pair of a series."""
    return [*table.items()] if table.ndim == 2 else [(table.name, table)]


def _iter_sparse_pairs(actual: Any, expected: Any) -> Iterator[tuple[Any, ...]]:
    yield "the shape {0}", actual.shape, expected.shape, ()
    actual_cells, expected_cells = get_sparse_cells(actual), get_sparse_cells(expected)
    for position in sorted({*chain(actual_cells, expected_cells)}):
        cells = actual_cells.get(position, 0), expected_cells.get(position, 0)
        yield "{0} at {1}", *cells, (position,)


def get_sparse_cells(matrix: Any) -> dict[tuple[int, ...], Any]:
    """Return the stored values of `matrix` by their coordinates."""
    canonical = matrix.tocoo(copy=True)
    canonical.sum_duplicates()
    positions = zip(*(axis.tolist() for axis in canonical.coords), strict=True)
    return dict(zip(positions, canonical.data.tolist(), strict=True))
