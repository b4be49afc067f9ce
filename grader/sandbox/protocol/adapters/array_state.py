"""The state of a NumPy array or dtype that is a part of another value."""

from itertools import compress, count, repeat
from math import prod
from operator import is_
from typing import Any

from grader.sandbox.protocol.adapters.state_adapter import LazyModule, State, check_type

np = LazyModule("numpy")

_MAX_ARRAY_BYTES = 2**27  # more than any message can fill


def get_dtype_descriptor(dtype: Any) -> Any:
    return tuple(dtype.descr) if dtype.names else dtype.str


def build_dtype(descriptor: Any) -> Any:
    is_structured = type(check_type(descriptor, str, tuple)) is tuple
    dtype = np.dtype(list(descriptor) if is_structured else descriptor)
    if dtype.hasobject and dtype.kind != "O":
        raise ValueError(f"a dtype of kind {dtype.kind!r} that holds references cannot be copied")
    return dtype


def is_dtype_copyable(dtype: Any) -> bool:
    """Return whether the descriptor of `dtype` describes all of it."""
    if dtype.kind != "V":
        return dtype.kind in "biufcmMOSU" and not dtype.metadata
    try:
        return bool(build_dtype(get_dtype_descriptor(dtype)) == dtype)
    except (TypeError, ValueError):
        return False


def get_dtype_state(dtype: Any) -> Any:
    if not is_dtype_copyable(dtype):
        raise ValueError(f"the dtype {dtype} cannot be copied")
    return get_dtype_descriptor(dtype)


def check_array_size(shape: tuple[int, ...], dtype: Any) -> None:
    """An empty axis counts as 1, since iterating over the other axes still takes time."""
    if prod(max(float(length), 1) for length in shape) * max(dtype.itemsize, 1) > _MAX_ARRAY_BYTES:
        raise ValueError(f"the array's shape needs more than {_MAX_ARRAY_BYTES} bytes")


def get_array_state(array: Any) -> State:
    order = "F" if check_type(array, np.ndarray).flags.fnc else "C"
    header = get_dtype_state(array.dtype), array.shape, order
    if not array.dtype.hasobject:
        return *header, array.tobytes(order), ()
    cells = tuple(array.ravel(order).tolist())
    # Code finds missing cells with `is np.nan`, which is false for any other NaN.
    return *header, cells, tuple(compress(count(), map(is_, cells, repeat(np.nan))))


def build_array(state: State, kinds: str = "biufcmMOSUV", ndim: int | None = None) -> Any:
    """Return the array of an untrusted `state`. Its dtype must be of one of `kinds`."""
    descriptor, shape, order, content, nan_indices = check_type(state, tuple)
    dtype = build_dtype(descriptor)
    check_array_size(check_type(shape, tuple), dtype)
    if dtype.hasobject:
        items = np.fromiter(check_type(content, tuple), object, len(content))
        for index in check_type(nan_indices, tuple):
            items[check_type(index, int)] = np.nan
    else:
        items = np.frombuffer(check_type(content, bytes), dtype).copy()
    array = items.reshape(shape, order=check_type(order, str))
    if array.dtype.kind not in kinds or ndim not in (None, array.ndim):
        raise TypeError(f"the array is {array.ndim}-D {array.dtype}, not {ndim}-D of {kinds!r}")
    return array


def build_indices(state: State, start: int, stop: int) -> Any:
    """Return a 1-D integer array whose items are in range(start, stop). C code trusts that."""
    indices = build_array(state, "i", ndim=1)
    if not indices.dtype.isnative:
        raise TypeError(f"the index dtype {indices.dtype} is not in native byte order")
    if indices.size and not start <= int(indices.min()) <= int(indices.max()) < stop:
        raise ValueError(f"an index is outside range({start}, {stop})")
    return indices
