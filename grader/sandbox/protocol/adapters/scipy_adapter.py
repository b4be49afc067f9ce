"""Copies SciPy's sparse matrices and arrays, in every format.

SciPy's C++ code trusts the indices, and `check_format` misses cases, so they are checked here.
"""

from collections.abc import Callable
from typing import Any

from grader.sandbox.protocol.adapters.array_state import (
    build_array,
    build_dtype,
    build_indices,
    get_array_state,
    get_dtype_state,
    np,
)
from grader.sandbox.protocol.adapters.state_adapter import (
    MAX_AXIS_LENGTH,
    State,
    StateAdapter,
    StateType,
    StateTypes,
    check_length,
    check_type,
    replace_attributes,
)

_NUMBER_KINDS = "biufc"


def _get_compressed_parts(matrix: Any) -> State:
    return tuple(map(get_array_state, (matrix.data, matrix.indices, matrix.indptr)))


def _build_compressed(cls: Any, shape: State, data: Any, indices: Any, indptr: Any) -> Any:
    data = build_array(data, _NUMBER_KINDS)
    minor_length = shape[0 if cls._format == "csc" else -1]
    if cls._format == "bsr":
        minor_length //= data.shape[2]
        if shape[0] % data.shape[1] or shape[1] % data.shape[2]:
            raise ValueError(f"the block size {data.shape[1:]} does not divide the shape {shape}")
    indices = build_indices(indices, 0, minor_length)
    indptr = build_indices(indptr, 0, len(indices) + 1)
    if (indptr[1:] < indptr[:-1]).any():
        raise ValueError("indptr decreases")
    return cls((data, indices, indptr), shape=shape)  # This checks the arrays' lengths.


def _get_coordinate_parts(matrix: Any) -> State:
    coordinates = tuple(map(get_array_state, matrix.coords))
    return get_array_state(matrix.data), coordinates, bool(matrix.has_canonical_format)


def _build_coordinate(cls: Any, shape: State, data: Any, axes: Any, is_canonical: bool) -> Any:
    coordinates = tuple(
        build_indices(axis, 0, length)
        for axis, length in zip(check_type(axes, tuple), shape, strict=True)
    )
    matrix = cls((build_array(data, _NUMBER_KINDS, ndim=1), coordinates), shape=shape)
    matrix.has_canonical_format = check_type(is_canonical, bool)
    return matrix


def _build_diagonal(cls: Any, shape: State, data: Any, offsets: Any) -> Any:
    offsets = build_indices(offsets, -MAX_AXIS_LENGTH, MAX_AXIS_LENGTH)
    return cls((build_array(data, _NUMBER_KINDS, ndim=2), offsets), shape=shape)


def _get_row_list_parts(matrix: Any) -> State:
    row_lengths = [*map(len, matrix.rows)]
    if row_lengths != [*map(len, matrix.data)]:
        raise ValueError("the lists in rows and data differ in length")
    arrays = (
        np.array([item for row in matrix.data for item in row], matrix.dtype),
        np.array([column for row in matrix.rows for column in row], np.int64),
        np.cumsum([0, *row_lengths]),
    )
    return tuple(map(get_array_state, arrays))


def _build_row_list(cls: Any, shape: State, *arrays: Any) -> Any:
    from scipy.sparse import csr_array

    return cls(_build_compressed(csr_array, shape, *arrays).tolil())


def _get_dictionary_parts(matrix: Any) -> State:
    keys = np.array([*matrix.keys()], np.int64).reshape(-1, matrix.ndim)
    values = np.array([*matrix.values()], matrix.dtype)
    return get_dtype_state(matrix.dtype), get_array_state(values), *map(get_array_state, keys.T)


def _build_dictionary(cls: Any, shape: State, dtype: Any, values: Any, *axes: Any) -> Any:
    matrix = cls(shape, dtype=build_dtype(dtype))
    coordinates = [
        build_indices(axis, 0, length).tolist() for axis, length in zip(axes, shape, strict=True)
    ]
    keys = zip(*coordinates, strict=True) if len(shape) > 1 else coordinates[0]
    matrix._dict.update(zip(keys, build_array(values, _NUMBER_KINDS, ndim=1), strict=True))
    return matrix


def _describe_format(get_parts: Callable[[Any], State], build: Callable[..., Any]) -> StateType:
    def build_with_shape(cls: type, shape: State, *parts: Any) -> Any:
        return build(cls, tuple(map(check_length, check_type(shape, tuple))), *parts)

    return StateType(
        lambda matrix: (tuple(map(int, matrix.shape)), *get_parts(matrix)),
        build_with_shape,
        replace_attributes,
    )


_COMPRESSED = _describe_format(_get_compressed_parts, _build_compressed)
_FORMATS = {
    **dict.fromkeys(("csr", "csc", "bsr"), _COMPRESSED),
    "coo": _describe_format(_get_coordinate_parts, _build_coordinate),
    "dia": _describe_format(
        lambda matrix: (get_array_state(matrix.data), get_array_state(matrix.offsets)),
        _build_diagonal,
    ),
    "lil": _describe_format(_get_row_list_parts, _build_row_list),
    "dok": _describe_format(_get_dictionary_parts, _build_dictionary),
}
_TYPES = {
    f"{name}_{suffix}": state_type
    for name, state_type in _FORMATS.items()
    for suffix in ("matrix", "array")
}


class ScipyAdapter(StateAdapter):
    def __init__(self) -> None:
        super().__init__(StateTypes("scipy.sparse", _TYPES))

    def get_content(self, value: Any) -> object:
        """Many operations sort a matrix's indices and merge its duplicates in place."""
        canonical = value.tocoo(copy=True)
        canonical.sum_duplicates()
        return value.shape, canonical.data, [axis.tolist() for axis in canonical.coords]
