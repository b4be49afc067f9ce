"""Random variations of a suite's inputs, for functions that have no input generator."""

import ast
import sys
from collections.abc import Iterator
from random import Random
from typing import Any

from grader.comparison.expressions import format_expression
from grader.comparison.tables import get_table_kind
from grader.sandbox.protocol.api import Case

_ATTEMPT_COUNT = 1500
_MAX_CASE_LENGTH = 2000  # characters of its repr; larger inputs are performance tests


def generate_variations(
    recorded_cases: list[Case], reference: ast.Module, rng: Random
) -> list[Case]:
    """Return `recorded_cases` and copies of them with one to three edits, without duplicates."""
    seed_cases = [
        case for case in recorded_cases if len(format_expression(case)) <= _MAX_CASE_LENGTH
    ]
    editable_cases = [case for case in seed_cases if case]
    editor = _ValueEditor(seed_cases, reference, rng)
    cases_by_repr = {format_expression(case): case for case in seed_cases}
    for _ in range(_ATTEMPT_COUNT if editable_cases else 0):
        arguments = [*rng.choice(editable_cases)]
        for _ in range(rng.randint(1, 3)):
            index = rng.randrange(len(arguments))
            arguments[index] = editor.edit_value(arguments[index])
        cases_by_repr.setdefault(format_expression(tuple(arguments)), tuple(arguments))
    return [*cases_by_repr.values()]


class _ValueEditor:
    """Makes small random edits, with values taken from the seed cases and from the reference.

    A number becomes negative only if those suggest that negative numbers are valid inputs.
    """

    def __init__(self, seed_cases: list[Case], reference: ast.Module, rng: Random) -> None:
        self._rng = rng
        constants = [node.value for node in ast.walk(reference) if isinstance(node, ast.Constant)]
        values: list[Any] = [0, *_iter_scalars(seed_cases), *constants]
        self._numbers = [
            value for value in values if type(value) in (int, float) and abs(value) < 1e6
        ]
        short_strings = [value for value in values if type(value) is str and len(value) < 40]
        self._characters = sorted({*"".join(short_strings), "a", " "})
        self._strings = short_strings or [""]
        self._allows_negatives = min(self._numbers) < 0 or " < 0" in ast.unparse(reference)

    def edit_value(self, value: Any) -> Any:
        """Return a similar value of the same type, or `value` if its type is not supported."""
        rng, value_type = self._rng, type(value)
        if value_type is bool:
            return not value
        if value_type in (int, float):
            return self._edit_number(value)
        if value_type is str:
            other = rng.choice(self._strings)
            edited = "".join(self._edit_items([*value], rng.choice(self._characters)))
            return rng.choice([edited, edited, edited, value.swapcase(), other, value + other])
        if value_type is list:
            return self._edit_items(value)
        if value_type in (set, frozenset):
            return value_type(self._edit_items(sorted(value, key=repr)))
        if value_type is dict and value:
            key = rng.choice([*value])
            without_key = {other: item for other, item in value.items() if other != key}
            return rng.choice([without_key, value | {key: self.edit_value(value[key])}])
        if value_type is tuple and value:  # Its length is usually fixed.
            index = rng.randrange(len(value))
            return (*value[:index], self.edit_value(value[index]), *value[index + 1 :])
        if get_table_kind(value) in ("DataFrame", "Series") and len(value):
            return self._select_rows(value)
        numpy = sys.modules.get("numpy")
        if numpy and value_type is numpy.ndarray and value.size and value.ndim:
            return rng.choice([value[::-1], value[1:], numpy.repeat(value, 2, 0)])
        return value

    def _select_rows(self, table: Any) -> Any:
        """Return some rows of `table`, in their order, with a default index if it had one."""
        row_count = len(table)
        positions = self._rng.sample(range(row_count), self._rng.randint(1, row_count))
        rows = table.iloc[sorted(positions)]
        return rows.reset_index(drop=True) if [*table.index] == [*range(row_count)] else rows

    def _edit_number(self, number: float) -> float:
        rng = self._rng
        base = rng.choice([number, number, rng.choice(self._numbers)])
        candidates = [base, base + 1, base - 1, base * 2, base + rng.randint(2, 9), -base]
        if type(number) is float:
            candidates += [base + 0.5, base - 0.25]
        edited = rng.choice(candidates)
        if abs(edited) < 1e15:  # also false for NaN
            return type(number)(edited if self._allows_negatives else abs(edited))
        return number

    def _edit_items(self, items: list[Any], new_item: Any = None) -> list[Any]:
        """Return `items` with one item replaced, inserted or removed, or truncated or shuffled.

        The default for `new_item` is an edited copy of an existing item.
        """
        rng = self._rng
        if not items:
            return [] if new_item is None else [new_item]
        index = rng.randrange(len(items))
        if new_item is None:
            new_item = self.edit_value(items[index])
        return rng.choice(
            [
                [*items[:index], new_item, *items[index + 1 :]],
                [*items[:index], new_item, *items[index:]],
                [*items, new_item],
                [*items, items[index]],
                [*items[:index], *items[index + 1 :]],
                items[:index],
                rng.sample(items, len(items)),
            ]
        )


def _iter_scalars(value: Any) -> Iterator[Any]:
    """Yield the leaves of nested lists, tuples and dicts, including dict keys."""
    if type(value) in (list, tuple, dict):
        for item in value.items() if type(value) is dict else value:
            yield from _iter_scalars(item)
    else:
        yield value
