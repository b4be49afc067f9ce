"""Copies NumPy arrays and scalars. Arrays are synchronized like lists."""

import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from grader.sandbox.protocol.adapters.array_state import (
    build_dtype,
    check_array_size,
    get_dtype_descriptor,
    is_dtype_copyable,
)
from grader.sandbox.protocol.adapters.base import (
    ContainerType,
    GlobalGenerator,
    ImmutableType,
    ValueAdapter,
    ValueEncoder,
    create_lazy_constructor,
)

# Practice data stores these tags, so their values must not change.
_ARRAY_TAG = "array"
_SCALAR_TAG = "scalar"  # a scalar, sent as a zero-dimensional array
_VIEW_TAG = "array view"  # an array that shares memory with a synchronized one


def _get_array_header(array: Any) -> tuple[Any, ...]:
    header = get_dtype_descriptor(array.dtype), array.shape, array.flags.writeable
    return (*header, "F") if array.flags.fnc else header


def _create_empty_array(
    _: type, descriptor: Any, shape: tuple[int, ...], writeable: bool, order: Any = "C"
) -> Any:
    import numpy as np

    dtype = build_dtype(descriptor)
    check_array_size(shape, dtype)
    array = np.zeros(shape, dtype, order)
    array.flags.writeable = bool(writeable)
    return array


def _get_array_items(array: Any) -> list[Any]:
    return [*array.flat] if array.dtype.hasobject else [array.tobytes()]


def _set_array_items(array: Any, items: list[Any]) -> None:
    import numpy as np

    writeable, array.flags.writeable = array.flags.writeable, True
    if array.dtype.hasobject:
        for index, item in zip(np.ndindex(array.shape), items, strict=True):
            array[index] = item
    elif array.nbytes:
        array[...] = np.frombuffer(items[0], array.dtype).reshape(array.shape)
    array.flags.writeable = writeable


def _is_same_array_item(current: object, previous: object) -> bool:
    return current is previous or (type(current) is type(previous) is bytes and current == previous)


def _describe_scalar_type(name: str, validate: Callable[[Any], Any]) -> ImmutableType:
    """`validate` rejects a part of any other type, which NumPy would convert or make an array."""
    construct = create_lazy_constructor("numpy", name)
    return ImmutableType(lambda value: (value.item(),), lambda part: construct(validate(part)))


def _extract_scalar(array: Any) -> Any:
    return import_module("numpy").ndarray.__getitem__(array, ())


def _get_view_parts(view: Any) -> tuple[Any, ...]:
    return view.base, view.ctypes.data - view.base.ctypes.data, view.strides


def _build_view(copy: Any, base: Any, offset: int, strides: tuple[int, ...]) -> Any:
    """Return the view of `base` that has the contents of `copy`, or `copy` if there is none."""
    import numpy as np

    if not (type(copy) is type(base) is np.ndarray and copy.dtype == base.dtype):
        return copy
    if base.dtype.hasobject or not (base.size and base.flags.forc):
        return copy
    # The constructor checks bounds, but its arithmetic on larger numbers could overflow.
    if not 0 <= offset < base.nbytes or any(abs(stride) > base.nbytes for stride in strides):
        return copy
    view: Any = np.ndarray(copy.shape, base.dtype, base, offset, strides)
    view.flags.writeable &= copy.flags.writeable
    return view if view.tobytes() == copy.tobytes() else copy


def _get_random_state(numpy_random: Any) -> object:
    algorithm, key, *remainder = numpy_random.get_state()
    return algorithm, tuple(key.tolist()), *remainder


_ARRAY_TYPE = ContainerType(
    _ARRAY_TAG,
    _get_array_header,
    _create_empty_array,
    _get_array_items,
    _set_array_items,
    _is_same_array_item,
)
_IMMUTABLE_TYPES = {
    # The two common scalar types avoid the array encoding, which is several times slower.
    "numpy.float64": _describe_scalar_type("float64", float.__float__),
    "numpy.int64": _describe_scalar_type("int64", int.__int__),
    _SCALAR_TAG: ImmutableType(lambda value: (value.__array__(),), _extract_scalar),
    _VIEW_TAG: ImmutableType(_get_view_parts, _build_view),
}
_GLOBAL_GENERATORS = {
    "numpy.random": GlobalGenerator(
        _get_random_state,
        set_state=lambda module, state: module.set_state(state),
        advance=lambda module: module.random_sample(),
    )
}


class NumpyAdapter(ValueAdapter):
    package = module = "numpy"
    shared_class_names = ("ndarray", "float64", "float32", "int64", "int32")
    immutable_types = _IMMUTABLE_TYPES
    container_types = (_ARRAY_TYPE,)
    global_generators = _GLOBAL_GENERATORS

    def can_encode(self, value_type: type) -> bool:
        numpy = sys.modules["numpy"]
        return issubclass(value_type, (numpy.ndarray, numpy.generic))

    def encode(self, value: Any, encoder: ValueEncoder, depth: int) -> list[Any] | None:
        array = sys.modules["numpy"].asarray(value)  # a temporary, for a scalar
        is_scalar = type(value) is array.dtype.type
        if not (array is value or is_scalar) or not is_dtype_copyable(array.dtype):
            return None
        node = encoder.encode_container(array, _ARRAY_TYPE, depth, synchronize=array is value)
        if type(array.base) is type(value) and encoder.can_send_view(array.base):
            return [_VIEW_TAG, node, *encoder.encode_items(_get_view_parts(array), depth)]
        return [_SCALAR_TAG, node] if is_scalar else node

    def to_builtin(self, value: Any) -> Any:
        # `tolist` returns a longdouble unchanged.
        return float(value) if type(value) is sys.modules["numpy"].longdouble else value.tolist()

    def reset(self, seed: int) -> None:
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed(seed)
