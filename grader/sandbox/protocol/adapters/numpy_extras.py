"""Copies NumPy's dtype objects, masked arrays, matrices and record arrays."""

from typing import Any

from grader.sandbox.protocol.adapters.array_state import (
    build_array,
    build_dtype,
    get_array_state,
    get_dtype_state,
    np,
)
from grader.sandbox.protocol.adapters.state_adapter import (
    State,
    StateAdapter,
    StateType,
    StateTypes,
    check_type,
)

_DTYPE_NAMES = (
    "Bool Byte UByte Short UShort Int UInt Long ULong LongLong ULongLong Float16 Float32 Float64 "
    "LongDouble Complex64 Complex128 CLongDouble Object Bytes Str Void DateTime64 TimeDelta64"
)


def _build_dtype(cls: Any, descriptor: Any) -> Any:
    dtype = build_dtype(descriptor)
    return dtype if type(dtype) is cls else cls()  # C's long and long long share a descriptor.


def _update_array(target: Any, source: Any) -> None:
    """Write into the memory of `target`, which its views share."""
    if (target.shape, target.dtype) != (source.shape, source.dtype):
        raise ValueError(f"the shape {target.shape} or the dtype of an array changed in place")
    np.asarray(target)[...] = np.asarray(source)


def _get_masked_parts(array: Any) -> State:
    mask, fill_value = np.ma.getmask(array), array._fill_value  # `fill_value` stores a default.
    return (
        get_array_state(array.data),
        None if mask is np.ma.nomask else get_array_state(mask),
        None if fill_value is None else get_array_state(np.asarray(fill_value)),
        bool(array.hardmask),
    )


def _build_masked(cls: Any, data: State, mask: Any, fill_value: Any, is_hard: bool) -> Any:
    return cls(
        build_array(data),
        np.ma.nomask if mask is None else build_array(mask, "bV"),
        fill_value=None if fill_value is None else build_array(fill_value, ndim=0),
        hard_mask=check_type(is_hard, bool),
        shrink=mask is None,
    )


def _update_masked(target: Any, source: Any) -> None:
    _update_array(target, source)
    for name in ("_mask", "_fill_value", "_hardmask"):
        setattr(target, name, getattr(source, name))


_ARRAY_VIEW = StateType(
    lambda array: (get_array_state(np.asarray(array)),),
    lambda cls, state: build_array(state).view(cls),
    _update_array,
)
_DTYPE = StateType(lambda dtype: (get_dtype_state(dtype),), _build_dtype)
_TYPES = {
    "matrix": _ARRAY_VIEW,
    "recarray": _ARRAY_VIEW,
    "ma.MaskedArray": StateType(_get_masked_parts, _build_masked, _update_masked),
    "ma.masked": StateType(lambda _: (), lambda _: np.ma.masked),
    **{f"dtypes.{name}DType": _DTYPE for name in _DTYPE_NAMES.split()},
}


class NumpyExtrasAdapter(StateAdapter):
    def __init__(self) -> None:
        super().__init__(StateTypes("numpy", _TYPES))

    def can_encode(self, value_type: type) -> bool:
        """Resolving the class names imports `numpy.ma`, so rule out other types first."""
        is_candidate = value_type is not np.ndarray and issubclass(
            value_type, (np.ndarray, np.dtype)
        )
        return is_candidate and super().can_encode(value_type)

    def get_content(self, value: Any) -> object:
        """Printing a masked array stores its default fill value."""
        state = self._state_types.get_state(value)
        return state[:3] if type(value) is np.ma.MaskedArray else state

    def to_builtin(self, value: Any) -> Any:
        return value.tolist() if isinstance(value, np.ndarray) else value
