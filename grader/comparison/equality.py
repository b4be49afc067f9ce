"""`same`: equality that ignores differences of type and rounding."""

import math
from functools import partial
from itertools import repeat
from numbers import Integral, Number
from typing import Any

from grader.comparison.tables import Difference, find_difference, get_table_kind, is_missing
from grader.sandbox.protocol.api import get_builtin_base, is_proxy, to_builtin_value

_SCALAR_TYPES = frozenset({int, float, str, bool, type(None)})
_SEQUENCE_TYPES = (list, tuple)


def same(got: Any, expected: Any, tolerance: float = 1e-9, integers: bool = False) -> bool:
    """Return whether `got` is an acceptable form of `expected`.

    Lists, tuples and arrays are interchangeable. Numbers of any type are equal within
    `tolerance`, relative or absolute. With `integers`, a float never equals an expected int.
    Frames, series and sparse matrices need the same shape and labels, and the same cells by these
    rules. All kinds of missing cell are equal.
    """
    actual_type, expected_type = type(got), type(expected)
    if actual_type in _SCALAR_TYPES and expected_type in _SCALAR_TYPES:
        if actual_type is float and expected_type is not float and integers:
            return False
        has_float = float in (actual_type, expected_type)
        return got == expected or (has_float and _is_close(got, expected, tolerance))
    if actual_type in _SEQUENCE_TYPES and expected_type in _SEQUENCE_TYPES:
        options = repeat(tolerance), repeat(integers)
        return len(got) == len(expected) and all(map(same, got, expected, *options))
    builtin_actual, builtin_expected = to_builtin_value(got), to_builtin_value(expected)
    if builtin_actual is not got or builtin_expected is not expected:
        return same(builtin_actual, builtin_expected, tolerance, integers)
    if is_proxy(got) and get_builtin_base(actual_type) is object:
        return False
    if (kind := get_table_kind(expected)) or get_table_kind(got):
        return kind == get_table_kind(got) and not find_table_difference(
            got, expected, tolerance, integers
        )
    if isinstance(expected, dict):
        return (
            isinstance(got, dict)
            and dict.keys(got) == expected.keys()
            and all(same(v, expected[key], tolerance, integers) for key, v in dict.items(got))
        )
    if isinstance(expected, Number) and isinstance(got, Number):
        if integers and isinstance(expected, Integral) and not isinstance(got, Integral):
            return False
        return _is_close(got, expected, tolerance)
    # pandas' NA and NaT do not equal themselves.
    return (got == expected) is True or (got is expected and is_missing(got))


def find_table_difference(
    actual: Any, expected: Any, tolerance: float, integers: bool
) -> Difference | None:
    """Return the first part of two tables of one kind that `same` rejects."""
    return find_difference(actual, expected, partial(same, tolerance=tolerance, integers=integers))


def _is_close(actual: Any, expected: Any, tolerance: float) -> bool:
    try:
        if actual == expected or (actual != actual and expected != expected):
            return True
        # isinstance on an abstract class is slow, and nearly all values here are floats.
        is_integer = type(actual) is not float and isinstance(actual, Integral)
        if is_integer and isinstance(expected, Integral):
            return False
        return math.isclose(actual, expected, rel_tol=tolerance, abs_tol=tolerance)
    except (ArithmeticError, TypeError, ValueError):  # One of them is not a real number.
        return False
