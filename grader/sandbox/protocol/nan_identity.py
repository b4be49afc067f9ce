"""Preserves the identity of NaNs, which `is`, `in` and the equality of containers depend on.

A message that contains NaNs is sent as `[NANS, labels, message]`, with one label for each NaN. A
label is the name of a module whose `nan` it is, or a number that its sender allocated.
"""

import sys
from collections.abc import Callable
from itertools import count
from typing import Any

NANS = "nans"
_CONSTANT_MODULES = ("numpy", "math")
_MAX_REMEMBERED_NANS = 1000

_nans_by_label: dict[int, float] = {}
_labels_by_address: dict[int, int] = {}
_label_numbers = count(1)


def label_nans(message: list[Any], is_supervisor: bool) -> list[Any]:
    """Return `message` with the labels of its NaNs. The two sides' numbers differ in sign."""
    labels: list[str | int] = []

    def add_label(nan: float) -> float:
        label = next((name for name in _CONSTANT_MODULES if _get_constant(name) is nan), None)
        if not label and id(nan) not in _labels_by_address:
            _remember_nan(next(_label_numbers) * (1 if is_supervisor else -1), nan)
        labels.append(label or _labels_by_address[id(nan)])
        return nan

    _map_nans(message, add_label)
    return [NANS, labels, message] if labels else message


def restore_nans(labelled_message: list[Any]) -> Any:
    """Undo `label_nans`. A malformed argument raises ValueError, TypeError or IndexError."""
    _, labels, message = labelled_message
    remaining_labels = [*labels][::-1]

    def restore_nan(nan: float) -> float:
        label = remaining_labels.pop()
        if label in _CONSTANT_MODULES:
            return _get_constant(label) or nan
        if type(label) is not int:
            raise TypeError(f"a NaN's label is a {type(label).__name__}")
        if label not in _nans_by_label:
            _remember_nan(label, nan * 1)  # a new object, since JSON has one for every NaN
        return _nans_by_label[label]

    return _map_nans(message, restore_nan)


def _get_constant(module_name: str) -> float | None:
    nan: float | None = getattr(sys.modules.get(module_name), "nan", None)
    return nan


def _remember_nan(label: int, nan: float) -> None:
    if len(_nans_by_label) >= _MAX_REMEMBERED_NANS:
        _nans_by_label.clear()
        _labels_by_address.clear()
    _nans_by_label[label], _labels_by_address[id(nan)] = nan, label


def _map_nans(node: Any, replace: Callable[[float], float]) -> Any:
    """Return a copy of `node` with `replace(nan)` in place of each NaN."""
    node_type = type(node)
    if node_type is float and node != node:
        return replace(node)
    if node_type is list or node_type is tuple:
        items = []
        for item in node:  # A comprehension would halve the nesting that fits on the stack.
            items.append(_map_nans(item, replace))
        return node_type(items)
    if node_type is dict:
        return {key: _map_nans(item, replace) for key, item in node.items()}
    return node
