"""Tests for values that `marshal` can send with no encoding.

An atom is a string, bytes, an int, a float, a bool or None. A flat value is an atom, or a list or
tuple whose items are all atoms or all tuples of atoms.
"""

from itertools import chain
from typing import Any

ATOM_TYPES = frozenset({str, int, float, bool, type(None), bytes})
_TUPLE_TYPES = frozenset({tuple})
_flatten = chain.from_iterable


def has_only_constants(items: Any) -> bool:
    """Return whether `items` are all atoms, or all tuples of atoms."""
    return ATOM_TYPES.issuperset(map(type, items)) or (
        _TUPLE_TYPES.issuperset(map(type, items))
        and ATOM_TYPES.issuperset(map(type, _flatten(items)))
    )


def is_flat(value: Any) -> bool:
    """Return whether `value` is an atom, or a list or tuple of constants."""
    value_type = type(value)
    return value_type in ATOM_TYPES or (
        (value_type is list or value_type is tuple) and has_only_constants(value)
    )


def find_flat_lists(values: tuple[Any, ...]) -> list[list[Any]] | None:
    """Return the lists among `values`, or None if a value is not flat or a list occurs twice."""
    lists = []
    for value in values:
        value_type = type(value)
        if value_type is list:
            lists.append(value)
        elif value_type in ATOM_TYPES:
            continue
        elif value_type is not tuple:
            return None
        if not has_only_constants(value):
            return None
    return lists if len(lists) < 2 or len({*map(id, lists)}) == len(lists) else None
