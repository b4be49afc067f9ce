"""Comparison by value of typed numbers, quantities such as `2 bits`, and tuples of numbers."""

import re
from collections.abc import Callable

from grader.study.answer_parsing import is_number, normalize_phrase, normalize_text
from grader.study.brackets import strip_enclosing_brackets
from grader.study.precision import is_equal_number, is_numeric_key

_QUANTITY = re.compile(r"([-+0-9., /]*[0-9](?:e[+-]?[0-9]+)?) ?([^\W\d].*)")


def is_equal_value(
    actual: str, expected: str, compare_numbers: Callable[[str, str], bool] = is_equal_number
) -> bool:
    """Return whether both are numbers, quantities or tuples, with equal numbers and units."""
    actual_numbers, actual_unit = _split_value(actual)
    expected_numbers, expected_unit = _split_value(expected)
    return (
        actual_unit == expected_unit
        and len(actual_numbers) == len(expected_numbers)
        and all(
            is_number(number) and is_numeric_key(key) and compare_numbers(number, key)
            for number, key in zip(actual_numbers, expected_numbers, strict=True)
        )
    )


def _split_value(text: str) -> tuple[list[str], str]:
    """Return the parts of `text` that should be numbers, and its normalized unit."""
    text = normalize_text(text)
    if is_number(text):
        return [text], ""
    if quantity := _QUANTITY.fullmatch(text):
        return [quantity[1]], normalize_phrase(quantity[2])
    content = strip_enclosing_brackets(text, "()")
    # Without parentheses, a comma with no space after it may be a thousands separator.
    separator = ";" if ";" in content else ", " if content == text or ", " in content else ","
    return [part.strip() for part in content.split(separator)], ""
