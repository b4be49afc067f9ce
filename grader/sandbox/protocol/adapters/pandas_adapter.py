"""Copies pandas' values. Frames, series, indexes and extension arrays are synchronized."""

from typing import Any

from grader.sandbox.protocol.adapters.array_state import build_indices, get_array_state, np
from grader.sandbox.protocol.adapters.pandas_arrays import (
    PART_TYPES,
    build_index,
    build_values,
    get_values_state,
)
from grader.sandbox.protocol.adapters.pandas_scalars import SCALAR_TYPES, pd
from grader.sandbox.protocol.adapters.state_adapter import (
    LazyModule,
    State,
    StateAdapter,
    StateType,
    StateTypes,
    check_type,
    replace_attributes,
)

_blocks = LazyModule("pandas.core.internals.blocks")
_managers = LazyModule("pandas.core.internals.managers")

_OWN_ATTRIBUTES = ("_attrs", "_metadata", "_typ")  # Unpickling a table assigns the last two.


def _get_metadata(table: Any) -> State:
    """Return the `attrs`, the flags, and the attributes that user code assigned to `table`."""
    attributes = tuple(
        (name, value)
        for name, value in vars(table).items()
        if name not in table._internal_names_set
        and name not in (*_OWN_ATTRIBUTES, *table._accessors)
    )
    return tuple(table.attrs.items()), table.flags.allows_duplicate_labels, attributes


def _create_table(cls: Any, manager: Any, metadata: State) -> Any:
    attrs, allows_duplicate_labels, attributes = check_type(metadata, tuple)
    table = cls._from_mgr(manager, manager.axes)
    table.attrs = dict(check_type(attrs, tuple))
    table.flags.allows_duplicate_labels = check_type(allows_duplicate_labels, bool)
    for name, value in check_type(attributes, tuple):
        # One could replace a method that a test calls, or give NumPy an address to read.
        if check_type(name, str).startswith("_") or hasattr(cls, name):
            raise ValueError(f"the attribute {name[:40]!r} is private or overrides one of pandas'")
        vars(table)[name] = value
    return table


def _get_frame_parts(frame: Any) -> State:
    """The blocks are kept, since they decide whether `to_numpy` returns a copy or a view."""
    blocks = tuple(
        (get_values_state(block.values), get_array_state(block.mgr_locs.as_array))
        for block in frame._mgr.blocks
    )
    axes = get_values_state(frame.columns), get_values_state(frame.index)
    return *axes, blocks, _get_metadata(frame)


def _build_column_values(state: State, row_count: int, column_count: int | None) -> Any:
    """Return the values of a block of a frame, or of a series if `column_count` is None."""
    values = _blocks.maybe_coerce_values(build_values(state))
    is_2d = column_count is not None and getattr(values.dtype, "_supports_2d", True)
    is_valid = values.shape == ((column_count, row_count) if is_2d else (row_count,))
    if not is_valid or (not is_2d and column_count not in (None, 1)):
        raise ValueError(f"the shape {values.shape} does not fit {row_count} x {column_count}")
    if type(values) is pd.arrays.NumpyExtensionArray:
        raise TypeError("a block holds a NumpyExtensionArray")
    return values


def _build_frame(cls: Any, columns: Any, index: Any, block_states: State, metadata: State) -> Any:
    columns, index = build_index(columns), build_index(index)
    blocks, all_positions = [], []
    for values_state, positions_state in check_type(block_states, tuple):
        positions = build_indices(positions_state, 0, len(columns)).astype(np.intp)
        values = _build_column_values(values_state, len(index), len(positions))
        blocks.append(_blocks.new_block(values, _blocks.BlockPlacement(positions), ndim=2))
        all_positions += positions.tolist()
    if not len(all_positions) == len({*all_positions}) == len(columns):
        raise ValueError(f"the blocks do not hold each of the {len(columns)} columns once")
    return _create_table(cls, _managers.BlockManager(tuple(blocks), [columns, index]), metadata)


def _get_series_parts(series: Any) -> State:
    values, index = get_values_state(series._values), get_values_state(series.index)
    return values, index, series.name, _get_metadata(series)


def _build_series(cls: Any, values: Any, index: Any, name: Any, metadata: State) -> Any:
    index = build_index(index)
    values = _build_column_values(values, len(index), None)
    series = _create_table(cls, _managers.SingleBlockManager.from_array(values, index), metadata)
    series.name = name
    return series


def _update_table(target: Any, source: Any) -> None:
    flags = target.flags  # They refer to their table.
    replace_attributes(target, source)
    vars(target)["_flags"] = flags
    flags.allows_duplicate_labels = source.flags.allows_duplicate_labels


_TYPES = {
    "DataFrame": StateType(_get_frame_parts, _build_frame, _update_table),
    "Series": StateType(_get_series_parts, _build_series, _update_table),
    **PART_TYPES,
    **SCALAR_TYPES,
}


class PandasAdapter(StateAdapter):
    def __init__(self) -> None:
        super().__init__(StateTypes("pandas", _TYPES))

    def to_builtin(self, value: Any) -> Any:
        """Indexes and extension arrays become lists. A table has no built-in equivalent."""
        is_array = isinstance(value, (pd.Index, pd.api.extensions.ExtensionArray))
        return value.tolist() if is_array else value

    def get_content(self, value: Any) -> object:
        """Reading a frame may merge its blocks."""
        if type(value) is not pd.DataFrame:
            return super().get_content(value)
        arrays = value.columns, value.index, *value._iter_column_arrays()
        return [*map(get_values_state, arrays)], _get_metadata(value)
