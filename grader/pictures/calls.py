"""Calls a student's functions from a picture file, and validates their return values."""

import math
import operator
import reprlib
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any


class UnusableFunctionError(Exception):
    """A student's function is missing or returned an invalid value. The message is for them."""

    def __init__(self, module_name: str, message: str) -> None:
        super().__init__(message)
        self.module_name = module_name


def yours(module: str, name: str, shape: Any) -> Callable[..., Any]:
    """Return a wrapper for the student's function `name`, which imports `module` on first call.

    The wrapper converts each return value to built-in types that match `shape`, which is one of:
    `float`, `int`, `str` or another class; a set of the allowed labels; `[shape]` for a sequence
    of any length; a tuple of shapes for a sequence of that length; `object` for anything but None.
    """

    @cache
    def import_function() -> Any:
        function = getattr(import_module(module), name, None)
        if not callable(function):
            raise UnusableFunctionError(module, f"{module}.py has no function called {name}.")
        return function

    def call_function(*arguments: Any) -> Any:
        # Lists are copied, so that the function cannot modify the picture's data.
        copies = [list(argument) if type(argument) is list else argument for argument in arguments]
        result = import_function()(*copies)
        try:
            return _convert_to_shape(result, shape)
        except (TypeError, ValueError, OverflowError):
            problem = f"{name} returned {reprlib.repr(result)}, which this picture cannot use."
            advice = " Is a `return` missing?" if result is None else ""
            raise UnusableFunctionError(module, problem + advice) from None

    return call_function


def _convert_to_shape(value: Any, shape: Any) -> Any:
    """Return `value` converted to `shape`, or raise TypeError, ValueError or OverflowError."""
    if isinstance(shape, list | tuple):
        if isinstance(value, str | dict | set):
            raise TypeError(f"expected a sequence, not {type(value).__name__}")
        length = len(value)  # Rejects an iterator, which might be infinite.
        item_shapes = shape * length if isinstance(shape, list) else shape
        return type(shape)(
            _convert_to_shape(item, item_shape)
            for item, item_shape in zip(value, item_shapes, strict=True)
        )
    if isinstance(shape, set):
        labels = [*shape]
        return labels[labels.index(value)]  # the picture's own label, not an equal NumPy value
    if shape is int:
        return operator.index(value)
    if shape is float and math.isfinite(value):
        return float(value)
    if shape is not float and value is not None and isinstance(value, shape):
        return value
    raise ValueError(f"a value of type {type(value).__name__} does not match shape {shape!r}")
