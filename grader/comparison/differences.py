"""Finds the first part of a large value that `same` rejects."""

from collections.abc import Callable, Iterator
from typing import Any

from grader.comparison.equality import find_table_difference, same
from grader.comparison.model import Comparison
from grader.comparison.tables import Difference, get_table_kind
from grader.sandbox.protocol.api import to_builtin_value

_MAX_DEPTH = 20
_EXCERPT_RADIUS = 20


class _Absent:
    def __repr__(self) -> str:
        return "nothing"


_ABSENT = _Absent()


def find_first_difference(
    actual: Any, expected: Any, comparison: Comparison, is_readable: Callable[[Any, Any], bool]
) -> Difference | None:
    """Descend into the first wrong item until `is_readable(actual_item, expected_item)`.

    Return None if the whole values are readable, or have no comparable parts.
    """
    options = comparison.tolerance, comparison.integers
    keys: list[Any] = []
    difference = None
    while len(keys) < _MAX_DEPTH and not is_readable(actual, expected):
        if difference := _compare_wholes(actual, expected, *options):
            break
        items = _iter_item_pairs(actual, expected)
        if not (item := next((i for i in items if not same(i[1], i[2], *options)), None)):
            break
        key, actual, expected = item
        keys.append(key)
    if not keys:
        return difference
    preposition = "in" if difference else "at"
    description, actual, expected, labels = difference or Difference("{0}", actual, expected)
    path = "".join(f"[{{{index}}}]" for index, _ in enumerate(keys, len(labels) + 1))
    return Difference(f"{description} {preposition} {path}", actual, expected, (*labels, *keys))


def has_rounding_difference(actual: Any, expected: Any, tolerance: float, depth: int = 0) -> bool:
    """Return whether any two corresponding items are unequal floats within `tolerance`."""
    return depth < _MAX_DEPTH and any(
        first != second and same(first, second, tolerance)
        if isinstance(first, float) and isinstance(second, float) and first == first
        else has_rounding_difference(first, second, tolerance, depth + 1)
        for _, first, second in _iter_item_pairs(actual, expected)
    )


def _iter_item_pairs(actual: Any, expected: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Yield (key, actual item, expected item) for two sequences or two dictionaries."""
    actual, expected = to_builtin_value(actual), to_builtin_value(expected)
    if type(actual) in (list, tuple) and type(expected) in (list, tuple):
        yield from zip(range(len(expected)), actual, expected, strict=False)
    elif isinstance(actual, dict) and isinstance(expected, dict):
        for key in [*expected, *(key for key in dict.keys(actual) if key not in expected)]:
            yield key, dict.get(actual, key, _ABSENT), expected.get(key, _ABSENT)


def _compare_wholes(
    actual: Any, expected: Any, tolerance: float, integers: bool
) -> Difference | None:
    """Return a difference that is not in one item of a sequence or a dictionary."""
    if (kind := get_table_kind(expected)) and kind == get_table_kind(actual):
        return find_table_difference(actual, expected, tolerance, integers)
    actual, expected = to_builtin_value(actual), to_builtin_value(expected)
    types = {type(actual), type(expected)}
    if types <= {list, tuple} and len(actual) != len(expected):
        return Difference("a length of {0}", len(actual), len(expected))
    if types <= {set, frozenset} and actual != expected:
        return Difference("{0} besides the common items", actual - expected, expected - actual)
    if types == {str} and actual != expected:
        pairs = enumerate(zip(actual, expected, strict=False))
        index = next((i for i, (a, b) in pairs if a != b), min(len(actual), len(expected)))
        start, stop = max(index - _EXCERPT_RADIUS, 0), index + _EXCERPT_RADIUS
        return Difference(
            "{0} at [{1}:{2}]", actual[start:stop], expected[start:stop], (start, stop)
        )
    return None
