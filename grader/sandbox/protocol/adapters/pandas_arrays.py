"""The states of pandas' dtypes, extension arrays and indexes, which contain one another."""

from typing import Any

from grader.sandbox.protocol.adapters.array_state import (
    build_array,
    build_dtype,
    build_indices,
    get_array_state,
    get_dtype_state,
    np,
)
from grader.sandbox.protocol.adapters.pandas_scalars import (
    build_frequency,
    check_time_unit,
    check_time_zone,
    get_frequency_state,
    pd,
)
from grader.sandbox.protocol.adapters.state_adapter import (
    LazyModule,
    State,
    StateType,
    StateTypes,
    check_length,
    check_type,
    replace_attributes,
)

_sparse = LazyModule("pandas._libs.sparse")

_NUMPY = "numpy"  # in place of a class name, for a NumPy array or dtype
_MASKED_DTYPE_NAMES = "Boolean Float32 Float64 Int8 Int16 Int32 Int64 UInt8 UInt16 UInt32 UInt64"


def get_values_state(values: Any) -> State:
    """Return the state of a NumPy array, an extension array or an index."""
    is_numpy = type(values) is np.ndarray
    return (_NUMPY, get_array_state(values)) if is_numpy else _PARTS.get_state(values)


def build_values(state: State) -> Any:
    """Return a NumPy array or an extension array, as a column or an index may hold it."""
    if check_type(state, tuple)[0] == _NUMPY:
        return build_array(state[1], "biufcOS")
    return _PARTS.build(state, pd.api.extensions.ExtensionArray)


def build_index(state: State) -> Any:
    return _PARTS.build(state, pd.Index)


def _get_subtype_state(dtype: Any) -> State:
    is_numpy = isinstance(dtype, np.dtype)
    return (_NUMPY, get_dtype_state(dtype)) if is_numpy else _PARTS.get_state(dtype)


def _build_subtype(state: State) -> Any:
    if check_type(state, tuple)[0] == _NUMPY:
        return build_dtype(state[1])
    return _PARTS.build(state, pd.api.extensions.ExtensionDtype)


def _get_categorical_dtype_parts(dtype: Any) -> State:
    return None if dtype.categories is None else get_values_state(dtype.categories), dtype.ordered


def _build_categorical_dtype(cls: Any, categories: State | None, ordered: bool | None) -> Any:
    index = None if categories is None else build_index(categories)
    return cls(index, check_type(ordered, bool, type(None)))


def _build_string_dtype(cls: Any, storage: str, uses_na: bool) -> Any:
    if check_type(storage, str) not in ("python", "pyarrow"):
        raise ValueError("the string storage is neither python nor pyarrow")
    return cls(storage) if check_type(uses_na, bool) else cls(storage, np.nan)


def _build_sparse_dtype(cls: Any, subtype: Any, fill_value: Any) -> Any:
    if not issubclass(type(fill_value), np.generic):
        missing_types = type(None), type(pd.NA), type(pd.NaT)
        check_type(fill_value, bool, int, float, complex, str, *missing_types)
    return cls(build_dtype(subtype), fill_value)


_DTYPE_TYPES = {
    **{
        f"{name}Dtype": StateType(lambda _: (), lambda cls: cls())
        for name in _MASKED_DTYPE_NAMES.split()
    },
    "CategoricalDtype": StateType(_get_categorical_dtype_parts, _build_categorical_dtype),
    "StringDtype": StateType(
        lambda dtype: (dtype.storage, dtype.na_value is pd.NA), _build_string_dtype
    ),
    "DatetimeTZDtype": StateType(
        lambda dtype: (dtype.unit, dtype.tz),
        lambda cls, unit, zone: cls(check_time_unit(unit), check_time_zone(zone)),
    ),
    "PeriodDtype": StateType(
        lambda dtype: (get_frequency_state(dtype.freq),),
        lambda cls, freq: cls(build_frequency(freq)),
    ),
    "IntervalDtype": StateType(
        lambda dtype: (_get_subtype_state(dtype.subtype), dtype.closed),
        lambda cls, subtype, closed: cls(
            _build_subtype(subtype), check_type(closed, str, type(None))
        ),
    ),
    "SparseDtype": StateType(
        lambda dtype: (get_dtype_state(dtype.subtype), dtype.fill_value), _build_sparse_dtype
    ),
}


def _get_backed_parts(array: Any) -> State:
    """For an extension array that consists of one NumPy array and a dtype."""
    return get_array_state(array._ndarray), _get_subtype_state(array.dtype)


def _build_backing_array(state: State, kinds: str) -> Any:
    values = build_array(state, kinds)
    if values.ndim not in (1, 2):  # `len` of a 0-D extension array dereferences a null pointer.
        raise ValueError(f"an extension array has {values.ndim} dimensions, not 1 or 2")
    return values


def _update_backed(target: Any, source: Any) -> None:
    target.__setstate__((source.dtype, source._ndarray, vars(source)))


def _build_categorical(cls: Any, codes: State, dtype_state: State) -> Any:
    dtype = _PARTS.build(dtype_state, pd.CategoricalDtype)
    return cls.from_codes(build_indices(codes, -1, len(dtype.categories)), dtype=dtype)


def _build_strings(cls: Any, cells: State, dtype_state: State) -> Any:
    dtype, values = _PARTS.build(dtype_state, pd.StringDtype), build_array(cells, "O", ndim=1)
    if not {*map(type, values.tolist())} <= {str, np.str_, float, type(pd.NA)}:
        raise TypeError("a string array has an item that is neither a string nor missing")
    return check_type(pd.array(values, dtype=dtype), cls)


def _get_time_array_parts(array: Any) -> State:
    return *_get_backed_parts(array), get_frequency_state(getattr(array, "_freq", None))


def _build_time_array(cls: Any, ticks: State, dtype_state: State, freq: State | None) -> Any:
    values = _build_backing_array(ticks, "M" if cls is pd.arrays.DatetimeArray else "m")
    dtype, unit = _build_subtype(dtype_state), check_time_unit(np.datetime_data(values.dtype)[0])
    base = dtype.base if type(dtype) is pd.DatetimeTZDtype else dtype
    if not base == values.dtype == np.dtype(f"{values.dtype.kind}8[{unit}]"):
        raise TypeError(f"the dtype {dtype} does not match the values' {values.dtype}")
    array = cls._simple_new(values, dtype=dtype)
    if freq is not None:
        array._freq = build_frequency(freq)
    return array


def _build_intervals(cls: Any, left: State, right: State, closed: str) -> Any:
    return cls.from_arrays(build_index(left), build_index(right), check_type(closed, str))


def _get_sparse_parts(array: Any) -> State:
    arrays = array.sp_values, array.sp_index.to_int_index().indices
    return len(array), array.kind, _PARTS.get_state(array.dtype), *map(get_array_state, arrays)


def _build_sparse(cls: Any, length: int, kind: str, dtype: Any, values: Any, indices: Any) -> Any:
    index = _sparse.IntIndex(check_length(length), build_indices(indices, 0, length))
    dtype, values = _PARTS.build(dtype, pd.SparseDtype), build_array(values, ndim=1)
    if (len(values), values.dtype) != (index.npoints, dtype.subtype):
        raise ValueError(f"the values are not {index.npoints} of dtype {dtype.subtype}")
    return cls._simple_new(values, index.to_block_index() if kind == "block" else index, dtype)


_MASKED_ARRAY = StateType(
    lambda array: (get_array_state(array._data), get_array_state(array._mask)),
    lambda cls, data, mask: cls(build_array(data, "biuf", ndim=1), build_array(mask, "b", ndim=1)),
    replace_attributes,
)
_TIME_ARRAY = StateType(_get_time_array_parts, _build_time_array, _update_backed)
_ARRAY_TYPES = {
    **{f"arrays.{name}Array": _MASKED_ARRAY for name in ("Boolean", "Integer", "Floating")},
    **{f"arrays.{name}Array": _TIME_ARRAY for name in ("Datetime", "Timedelta")},
    "Categorical": StateType(_get_backed_parts, _build_categorical, _update_backed),
    "arrays.StringArray": StateType(_get_backed_parts, _build_strings, _update_backed),
    "arrays.ArrowStringArray": StateType(  # the default for strings, if pyarrow is installed
        lambda array: (get_array_state(array.to_numpy(object)), _PARTS.get_state(array.dtype)),
        _build_strings,
        replace_attributes,
    ),
    "arrays.PeriodArray": StateType(
        _get_backed_parts,
        lambda cls, ordinals, dtype: cls(
            _build_backing_array(ordinals, "i"), dtype=_PARTS.build(dtype, pd.PeriodDtype)
        ),
        _update_backed,
    ),
    "arrays.NumpyExtensionArray": StateType(
        lambda array: (get_array_state(array._ndarray),),
        lambda cls, values: cls(_build_backing_array(values, "biufcmMOSU")),
        _update_backed,
    ),
    "arrays.IntervalArray": StateType(
        lambda array: (get_values_state(array.left), get_values_state(array.right), array.closed),
        _build_intervals,
        replace_attributes,
    ),
    "arrays.SparseArray": StateType(_get_sparse_parts, _build_sparse, replace_attributes),
}


def _get_index_parts(index: Any) -> State:
    has_frequency = type(index) in (pd.DatetimeIndex, pd.TimedeltaIndex)
    freq = get_frequency_state(index.freq if has_frequency else None)
    return get_values_state(index._data), index.name, freq


def _build_flat_index(_: type, values_state: State, name: Any, freq: State | None) -> Any:
    values = build_values(values_state)
    index = pd.Index(values, dtype=values.dtype, name=name, copy=False, tupleize_cols=False)
    if freq is not None:
        # The public setter generates the whole range again, to validate it.
        check_type(index, pd.DatetimeIndex, pd.TimedeltaIndex)
        owner = index if hasattr(index, "_freq") else index._data  # It depends on the version.
        owner._freq = build_frequency(freq)
    return index


def _build_range_index(cls: Any, start: int, stop: int, step: int, name: Any) -> Any:
    bounds = [np.int64(check_type(bound, int)) for bound in (start, stop, step)]
    check_length(len(range(*bounds)))
    return cls(start, stop, step, name=name)


def _get_multi_index_parts(index: Any) -> State:
    levels, codes = map(get_values_state, index.levels), map(get_array_state, index.codes)
    return tuple(levels), tuple(codes), tuple(index.names), index.sortorder


def _build_multi_index(cls: Any, levels: Any, codes: Any, names: State, sortorder: Any) -> Any:
    levels = [*map(build_index, check_type(levels, tuple))]
    codes = [
        build_indices(level_codes, -1, len(level))
        for level_codes, level in zip(check_type(codes, tuple), levels, strict=True)
    ]
    return cls(levels, codes, check_type(sortorder, int, type(None)), check_type(names, tuple))


def _update_index(target: Any, source: Any) -> None:
    """Only the names and the frequency of an index can be assigned."""
    target.names = source.names
    if type(target) in (pd.DatetimeIndex, pd.TimedeltaIndex) and target.freq != source.freq:
        target.freq = source.freq


_FLAT_INDEX = StateType(_get_index_parts, _build_flat_index, _update_index)
_INDEX_TYPES = {
    **{
        f"{prefix}Index": _FLAT_INDEX
        for prefix in ("", "Categorical", "Datetime", "Timedelta", "Period", "Interval")
    },
    "RangeIndex": StateType(
        lambda index: (index.start, index.stop, index.step, index.name),
        _build_range_index,
        _update_index,
    ),
    "MultiIndex": StateType(_get_multi_index_parts, _build_multi_index, _update_index),
}
PART_TYPES = _DTYPE_TYPES | _ARRAY_TYPES | _INDEX_TYPES
_PARTS: StateTypes = StateTypes("pandas", PART_TYPES)
