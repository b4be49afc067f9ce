"""Writes pandas and SciPy values as expressions that a student can paste.

The expressions assume `import pandas as pd` and `from scipy import sparse`.
"""

import math
import sys
from collections.abc import Callable, Iterable
from typing import Any

from grader.comparison.tables import get_sparse_cells, get_table_kind, is_missing, iter_columns
from grader.sandbox.protocol.api import find_adapter

_MAX_DENSE_CELLS = 36
_CONTAINER_FORMATS: dict[type, str] = {list: "[{}]", tuple: "({})", dict: "{{{}}}"}


def format_expression(value: Any) -> str:
    """Return `repr(value)`, with expressions for the pandas and SciPy values in it."""
    if not contains_library_value(value):
        return repr(value)
    if type(value) not in _CONTAINER_FORMATS:
        return ExpressionWriter(format_expression).format(value)
    parts = [*map(format_expression, value)]
    if type(value) is dict:
        items = zip(parts, value.values(), strict=True)
        parts = [f"{key}: {format_expression(item)}" for key, item in items]
    comma = "," if type(value) is tuple and len(parts) == 1 else ""
    return _CONTAINER_FORMATS[type(value)].format(", ".join(parts) + comma)


def is_library_value(value: object) -> bool:
    adapter = find_adapter(type(value))
    return adapter is not None and adapter.package in ("pandas", "scipy")


def contains_library_value(value: Any, max_depth: int = 4) -> bool:
    if "pandas" not in sys.modules and "scipy.sparse" not in sys.modules:
        return False
    if type(value) not in _CONTAINER_FORMATS:
        return is_library_value(value)
    items = [*value, *value.values()] if type(value) is dict else value
    return max_depth > 0 and any(contains_library_value(item, max_depth - 1) for item in items)


class ExpressionWriter:
    """`format_cell` formats a cell or a label. An axis is cut off after `max_length` items."""

    def __init__(self, format_cell: Callable[[Any], str], max_length: int | None = None) -> None:
        self._format_cell = format_cell
        self._head = slice(max_length)

    def format(self, value: Any) -> str:
        """`value` must satisfy `is_library_value`."""
        kind = get_table_kind(value)
        if kind == "sparse matrix":
            return self._format_sparse(value)
        pd = sys.modules["pandas"]
        if kind == "DataFrame":
            return self._format_frame(value.iloc[self._head, self._head])
        if kind == "Series":
            return self._format_series(value.iloc[self._head], value.name)
        if isinstance(value, pd.Index):
            return self._format_index(value[self._head])
        if isinstance(value, pd.api.extensions.ExtensionArray):
            return self._format_array(value[self._head])
        if isinstance(value, pd.Interval):
            bounds = self._format_items([value.left, value.right])[1:-1]
            return f"pd.Interval({bounds}, {value.closed!r})"
        if isinstance(value, (pd.Timestamp, pd.Timedelta, pd.Period)):
            return f"pd.{value!r}"
        if isinstance(value, pd.api.extensions.ExtensionDtype):
            return repr(str(value))
        return "pd.NA" if value is pd.NA else "pd.NaT" if value is pd.NaT else repr(value)

    def _format_items(self, items: Iterable[Any]) -> str:
        return f"[{', '.join(map(self._format_item, items))}]"

    def _format_item(self, item: Any) -> str:
        if issubclass(type(item), sys.modules["numpy"].generic) and item.dtype.kind in "biufcU":
            item = item.item()
        is_literal = type(item) is not float or math.isfinite(item)
        return self._format_cell(item) if is_literal else f"float('{item}')"

    def _format_values(self, values: Any) -> tuple[str, str]:
        """Return the data of a series or an index, and a dtype argument unless it is inferred."""
        pd, dtype = sys.modules["pandas"], values.dtype
        if isinstance(dtype, pd.CategoricalDtype):
            return self._format_array(values.array), ""
        items = values.tolist()
        if dtype.kind in "mM" or isinstance(dtype, pd.PeriodDtype):
            items = [None if is_missing(item) else str(item) for item in items]
        elif str(dtype) in ("int64", "float64", "bool", "str") and not all(map(is_missing, items)):
            items = [None if is_missing(item) else item for item in items]
            return self._format_items(items), ""
        return self._format_items(items), f", dtype={str(dtype)!r}"

    def _format_array(self, array: Any) -> str:
        pd = sys.modules["pandas"]
        if not isinstance(array, pd.Categorical):
            series = pd.Series(array, dtype=object if array.dtype.type is object else None)
            return f"pd.array({''.join(self._format_values(series))})"
        items, categories = array.tolist(), array.categories[self._head].tolist()
        ordered = ", ordered=True" if array.ordered else ""
        arguments = f"{self._format_items(items)}, {self._format_items(categories)}{ordered}"
        return f"pd.Categorical({arguments})"

    def _format_name(self, name: Any) -> str:
        return "" if name is None else f", name={self._format_cell(name)}"

    def _format_index(self, index: Any, allows_list: bool = False) -> str:
        if isinstance(index, sys.modules["pandas"].MultiIndex):
            levels = (index.get_level_values(n).rename(None) for n in range(index.nlevels))
            arrays = ", ".join(self._format_index(level, allows_list=True) for level in levels)
            return f"pd.MultiIndex.from_arrays([{arrays}], names={self._format_items(index.names)})"
        data, options = self._format_values(index)
        if index.dtype.kind in "mM" and index.freq:
            options += f", freq={index.freqstr!r}"
        if index.dtype == object and tuple in map(type, index):
            options += ", tupleize_cols=False"
        options += self._format_name(index.name)
        class_name = type(index).__name__ if index.dtype.kind in "mM" else "Index"
        return data if allows_list and not options else f"pd.{class_name}({data}{options})"

    def _format_index_argument(self, index: Any) -> str:
        is_default = index.dtype.kind == "i" and index.tolist() == [*range(len(index))]
        if is_default and index.name is None:
            return ""
        return f", index={self._format_index(index, allows_list=True)}"

    def _format_series(self, series: Any, name: Any) -> str:
        options = self._format_index_argument(series.index) + self._format_name(name)
        return f"pd.Series({''.join(self._format_values(series))}{options})"

    def _format_frame(self, frame: Any) -> str:
        columns = frame.columns
        has_simple_columns = columns.is_unique and columns.nlevels == 1 and columns.name is None
        entries = []
        if not len(columns):
            return f"pd.DataFrame(index={self._format_index(frame.index, allows_list=True)})"
        for position, (label, column) in enumerate(iter_columns(frame)):
            data, dtype = self._format_values(column)
            if dtype == ", dtype='object'":  # Only a series keeps pandas from inferring another.
                data = self._format_series(column, None)
            elif dtype:
                data = f"pd.array({data}{dtype})"
            entries.append(
                f"{self._format_cell(label if has_simple_columns else position)}: {data}"
            )
        text = f"pd.DataFrame({{{', '.join(entries)}}}{self._format_index_argument(frame.index)})"
        return (
            text
            if has_simple_columns
            else f"{text}.set_axis({self._format_index(columns)}, axis=1)"
        )

    def _format_sparse(self, matrix: Any) -> str:
        name = f"sparse.{type(matrix).__name__}"
        dtype = "" if matrix.dtype in ("int64", "float64") else f", dtype='{matrix.dtype}'"
        if 0 < math.prod(matrix.shape) <= _MAX_DENSE_CELLS:
            return f"{name}({matrix.toarray().tolist()}{dtype})"
        cells = [*get_sparse_cells(matrix).items()][self._head]
        axes = tuple([position[axis] for position, _ in cells] for axis in range(matrix.ndim))
        values = self._format_items(value for _, value in cells)
        arguments = f"({values}, {axes}), shape={matrix.shape}, dtype='{matrix.dtype}'"
        return f"{name}(sparse.coo_array({arguments}))"
