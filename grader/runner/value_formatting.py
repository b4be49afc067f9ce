"""Formats values and exceptions as short text. Formatting a value never runs a student's code."""

import os
import re
from functools import partial
from itertools import islice
from types import FunctionType
from typing import Any

from grader.comparison.differences import find_first_difference, has_rounding_difference
from grader.comparison.expressions import ExpressionWriter, is_library_value
from grader.comparison.model import Comparison
from grader.comparison.tables import get_table_kind
from grader.sandbox.protocol.api import get_builtin_base, is_proxy
from grader.sandbox.supervisor.api import SandboxSession
from grader.util.log import log_exception
from grader.util.text import escape_unprintable, truncate_text

MAX_CALL_LENGTH = 160
_BRACKETS = {list: ("[", "]"), tuple: ("(", ")"), set: ("{", "}"), dict: ("{", "}")}
_KIND_NAMES = {"ndarray": "array", "str": "string"} | {t.__name__: t.__name__ for t in _BRACKETS}
_MAX_ITEMS_PER_CONTAINER = 60
_MAX_DEPTH = 6
_MAX_WHOLE_LENGTH = 100  # In a longer expression, a difference is hard to see.


def format_value(value: object) -> str:
    try:
        text = _ValueFormatter().format(value, 0)
    except ValueError:  # Python refuses to convert an integer with too many digits.
        text = "<a huge number>"
    return escape_unprintable(truncate_text(text, MAX_CALL_LENGTH))


def format_results(actual: object, expected: object, comparison: Comparison) -> tuple[str, str]:
    """Format a wrong value and the expected one.

    If they are long, or also differ by rounding, give only their first real difference.
    """
    # A judge may accept the first difference, so values that fit are shown whole.
    max_length = MAX_CALL_LENGTH - 1 if comparison.judge else _MAX_WHOLE_LENGTH

    def is_readable(first: object, second: object) -> bool:
        is_short = max(len(format_value(first)), len(format_value(second))) <= max_length
        return is_short and not has_rounding_difference(first, second, comparison.tolerance)

    difference = find_first_difference(actual, expected, comparison, is_readable)
    if not difference:
        return format_value(actual), format_value(expected)
    labels = [*map(format_value, difference.labels)]
    return (
        f"{_format_kind(actual)} with "
        + difference.description.format(format_value(difference.actual), *labels),
        f"{_format_kind(expected)} with "
        + difference.description.format(format_value(difference.expected), *labels),
    )


def _format_kind(value: object) -> str:
    name = get_table_kind(value) or _KIND_NAMES.get(type(value).__name__, "value")
    return f"{'an' if name[0] == 'a' else 'a'} {name}"


def format_arguments(args: tuple[Any, ...], keywords: dict[str, Any] | None = None) -> str:
    named = (f"{name}={format_value(value)}" for name, value in (keywords or {}).items())
    return truncate_text(", ".join([*map(format_value, args), *named]), MAX_CALL_LENGTH)


def format_error_message(error: BaseException, session: SandboxSession) -> str:
    """Return the message of `error`. Use it only for a guest that has seen no graded input."""
    try:
        message = str(error.msg if isinstance(error, SyntaxError) else error)
        # Its message is only the key, unless it is a sentence such as "pop from an empty set".
        match error:
            case KeyError(args=[key]) if type(key) is not str or len(key.split()) < 3:
                message = f"the key {format_value(key)} was not found"
    except BaseException:  # Its __str__ is the student's code.
        log_exception("read an exception's message")
        return ""
    message = _remove_addresses(message[:1000].replace(session.scratch_directory + os.sep, ""))
    return escape_unprintable(truncate_text(" ".join(message.split()).rstrip(".: "), 200))


class _ValueFormatter:
    """Visits a bounded number of items, so that a huge value costs little."""

    def __init__(self) -> None:
        self._remaining_items = MAX_CALL_LENGTH

    def format(self, value: Any, depth: int) -> str:
        self._remaining_items -= 1
        if self._remaining_items < 0 or depth > _MAX_DEPTH:
            return "..."
        value_type: Any = get_builtin_base(type(value)) if is_proxy(value) else type(value)
        if value_type in _BRACKETS:
            return self._format_container(value, value_type, depth)
        if value_type in (str, bytes, int, float):
            return str(value_type.__repr__(value))
        if value_type.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            return repr(value.item())  # A scalar's NumPy type is never the fault.
        if is_proxy(value):
            is_function = value.__class__ is FunctionType  # A proxy answers this locally.
            return "<function>" if is_function else f"<{type(value).__name__} object>"
        if is_library_value(value):
            format_cell = partial(self.format, depth=depth + 1)
            return ExpressionWriter(format_cell, _MAX_ITEMS_PER_CONTAINER).format(value)
        return _remove_addresses(re.sub(r"\n\s*", " ", repr(value)))

    def _format_container(self, value: Any, builtin_base: Any, depth: int) -> str:
        if not builtin_base.__len__(value):
            return repr(builtin_base())
        if builtin_base is dict:
            parts = [
                f"{self.format(key, depth + 1)}: {self.format(item, depth + 1)}"
                for key, item in islice(dict.items(value), _MAX_ITEMS_PER_CONTAINER)
            ]
        else:
            items = islice(builtin_base.__iter__(value), _MAX_ITEMS_PER_CONTAINER)
            parts = [self.format(item, depth + 1) for item in items]
        opening, closing = _BRACKETS[builtin_base]
        comma = "," if builtin_base is tuple and len(parts) == 1 else ""
        return f"{opening}{', '.join(parts)}{comma}{closing}"


def _remove_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)
