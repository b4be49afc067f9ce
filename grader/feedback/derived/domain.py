"""Infers which inputs are legal: those with no trait that every recorded input lacks.

A trait is a fact such as "argument 0 has an item that is smaller than its predecessor". If no
recorded input has that one, then only sorted inputs are legal.
"""

import math
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations, pairwise, permutations
from typing import Any

from grader.sandbox.protocol.api import Case

# An argument's index, followed by one element for each level of nesting. Items that play the same
# role, such as all those of a list, have the same path.
Path = tuple[Hashable, ...]
Trait = tuple[Hashable, ...]

NUMBER_TYPES = (int, float)
COLLECTION_TYPES = (list, tuple, set, frozenset, dict)
_SIZED_TYPES = (str, *COLLECTION_TYPES)
_MAX_RECORD_LENGTH = 6
_MAX_RELATED_PATHS = 8
_SAFE_LENGTH = 2  # A shorter value is legal only if the suite has one as short.
_MAX_ENUM_SIZE = 12
_DIGITS_PATTERN = re.compile(r"[0-9]{1,18}")
_CHARACTER_CLASSES = str.maketrans(
    "bcdefghijklmnopqrstuvwxyzBCDEFGHIJKLMNOPQRSTUVWXYZ123456789", "a" * 25 + "A" * 25 + "0" * 9
)


def is_supported(value: Any) -> bool:
    """Return whether `value` is built-in data whose repr is an expression."""
    if type(value) in COLLECTION_TYPES:
        return all(map(is_supported, value.items() if type(value) is dict else value))
    if type(value) is float:
        return math.isfinite(value)
    return type(value) in (int, bool, str, type(None))


def list_items(collection: Any) -> list[Any]:
    """Return the items, or a dict's pairs, in an order that does not depend on hashes."""
    if type(collection) in (set, frozenset):
        return sorted(collection, key=repr)
    return [*(collection.items() if type(collection) is dict else collection)]


class InputDomain:
    """The legal inputs of one function. All `cases` have the same length and are supported."""

    def __init__(self, cases: list[Case]) -> None:
        self.cases = cases
        self.values: dict[Path, list[Any]] = {}  # all recorded values
        self._record_paths: set[Path] = set()  # whose values have fields, each with its own role
        self._enums: dict[Path, set[str]] = {}
        for index, values in enumerate(zip(*cases, strict=True)):
            self._learn_structure((index,), [*values])
        self._traits: set[Trait] = set()
        self._ranges: dict[Path, tuple[float, float]] = {}
        for case in cases:
            values_by_path = self.group_values(case)
            self._traits.update(self._iter_traits(values_by_path))
            for key, number in _iter_quantities(values_by_path):
                low, high = self._ranges.get(key, (number, number))
                self._ranges[key] = min(low, number), max(high, number)
        for key, (low, high) in self._ranges.items():
            if key[-1] == "length" and (low < high or len(self.values[key[:-1]]) == 1):
                self._ranges[key] = min(low, _SAFE_LENGTH), high

    def __contains__(self, case: Case) -> bool:
        values_by_path = self.group_values(case)
        for key, number in _iter_quantities(values_by_path):
            low, high = self._ranges.get(key, (1, 0))
            if not low <= number <= high:
                return False
        return self._traits.issuperset(self._iter_traits(values_by_path))

    def get_range(self, path: Path) -> tuple[float, float]:
        return self._ranges[(*path, "number")]

    def is_atomic(self, path: Path) -> bool:
        """Return whether the values at `path` can only be replaced, and not resized."""
        return path in self._record_paths or path in self._enums

    def _learn_structure(self, path: Path, values: list[Any]) -> None:
        self.values[path] = values
        collections = [value for value in values if type(value) in COLLECTION_TYPES]
        if _are_records(collections):
            self._record_paths.add(path)
        strings = [value for value in values if type(value) is str]
        if strings and len({*strings}) <= min(_MAX_ENUM_SIZE, len(strings) // 2):
            self._enums[path] = {*strings}
        children = defaultdict(list)
        for collection in collections:
            for child_path, child in self.iter_children(path, collection):
                children[child_path].append(child)
        for child_path, child_values in children.items():
            self._learn_structure(child_path, child_values)

    def iter_children(self, path: Path, collection: Any) -> Iterator[tuple[Path, Any]]:
        """Yield each item with its path. A dict yields its keys and values alternately."""
        is_record = path in self._record_paths
        for index, item in enumerate(list_items(collection)):
            if type(collection) is dict:
                yield (*path, ("key", item[0]) if is_record else "key"), item[0]
                yield (*path, ("value", item[0]) if is_record else "value"), item[1]
            else:
                yield (*path, index if is_record else "item"), item

    def group_values(self, case: Case) -> dict[Path, list[Any]]:
        """Return all values in `case`, at any depth, by path."""
        values_by_path = defaultdict(list)
        pending: list[tuple[Path, Any]] = [((index,), value) for index, value in enumerate(case)]
        for path, value in pending:
            values_by_path[path].append(value)
            if type(value) in COLLECTION_TYPES:
                pending += self.iter_children(path, value)
        return values_by_path

    def _iter_traits(self, values_by_path: dict[Path, list[Any]]) -> Iterator[Trait]:
        for path, values in values_by_path.items():
            for value in values:
                yield path, type(value).__name__
                if path in self._enums and type(value) is str:
                    yield path, "equals", value
                else:
                    for trait in _iter_value_traits(value):
                        yield path, trait
        yield from _iter_relations(values_by_path)


def _are_records(collections: list[Any]) -> bool:
    if len({*map(len, collections)}) != 1 or len(first := collections[0]) > _MAX_RECORD_LENGTH:
        return False
    if len({*map(type, collections)}) > 1 or type(first) in (set, frozenset):
        return False
    if type(first) is dict:
        return all(other.keys() == first.keys() for other in collections)
    return type(first) is tuple or len({*map(type, first)} - {float}) > 1


def _iter_quantities(values_by_path: dict[Path, list[Any]]) -> Iterator[tuple[Path, float]]:
    """Yield the numbers that must stay within their recorded range."""
    for path, values in values_by_path.items():
        for value in values:
            if type(value) in NUMBER_TYPES:
                yield (*path, "number"), value
            elif type(value) in _SIZED_TYPES:
                yield (*path, "length"), len(value)
            if type(value) is str:  # such as the month in a date
                for index, digits in enumerate(_DIGITS_PATTERN.findall(value)):
                    yield (*path, index, "digits"), int(digits)
                    yield (*path, index, "digit count"), len(digits)


def _iter_value_traits(value: Any) -> Iterator[Hashable]:
    if type(value) in NUMBER_TYPES:
        yield "zero" if value == 0 else "fraction" if value % 1 else "whole"
    elif type(value) is str:
        classes = value.translate(_CHARACTER_CLASSES)
        yield from pairwise(["start", *classes, "end"])
        yield "number count", min(len(_DIGITS_PATTERN.findall(value)), 3)
        for opening, closing in ("()", "[]", "{}"):
            if value.count(opening) != value.count(closing):
                yield "unbalanced"
        yield from _iter_order_traits([*value])
    elif type(value) in (list, tuple, dict):
        items = [*value.values()] if type(value) is dict else value
        yield from _iter_order_traits(items)
        if items and all(type(item) in NUMBER_TYPES for item in items):
            if not math.isclose(sum(items), 1):
                yield "not normalized"
        elif all(type(item) in _SIZED_TYPES for item in items):
            yield from _iter_table_traits(items)


def _iter_table_traits(rows: list[Any]) -> Iterator[Hashable]:
    if len({*map(len, rows)}) > 1:
        yield "ragged"
    elif rows and all(type(row) in (list, tuple, dict) for row in rows):
        cells = [
            [row[key] for key in sorted(row, key=repr)] if type(row) is dict else [*row]
            for row in rows
        ]
        columns = [[*column] for column in zip(*cells, strict=True)]
        if columns != cells:
            yield "asymmetric"
        if any(row[index] != 0 for index, row in enumerate(cells[: len(columns)])):
            yield "nonzero diagonal"
        for index, column in enumerate(columns):
            yield from ((index, trait) for trait in _iter_order_traits(column))


def _iter_order_traits(items: list[Any]) -> Iterator[str]:
    if len({*map(repr, items)}) < len(items):
        yield "duplicate"
    for left, right in pairwise(items):
        types = {type(left), type(right)}
        if (types <= {int, float} or types == {str}) and left != right:
            yield "ascends" if left < right else "descends"


def _iter_relations(values_by_path: dict[Path, list[Any]]) -> Iterator[Trait]:
    """Yield how sizes and numbers compare, and which values occur among which others."""
    measures: dict[Path, float] = {}
    members: dict[Path, set[Any]] = {}
    for path in sorted(values_by_path, key=lambda path: (len(path), repr(path)))[
        :_MAX_RELATED_PATHS
    ]:
        values = values_by_path[path]
        types = {*map(type, values)}
        if types <= {int, float, str}:
            members[path] = {*values}
        if types <= {int, float}:
            measures[path] = max(values)
        elif types <= {*COLLECTION_TYPES} or (types == {str} and len(path) == 1):
            measures[(*path, "length")] = max(map(len, values))
    for (left_path, left), (right_path, right) in combinations(measures.items(), 2):
        yield left_path, right_path, (left > right) - (left < right)
    for (left_path, left_set), (right_path, right_set) in permutations(members.items(), 2):
        if not left_set <= right_set:
            yield left_path, right_path, "absent"
        if len(left_path) == len(right_path) == 1 and _has_missing_substring(left_set, right_set):
            yield left_path, right_path, "not a substring"


def _has_missing_substring(parts: Iterable[Any], texts: Iterable[Any]) -> bool:
    return any(type(p) is type(text) is str and p not in text for p in parts for text in texts)
