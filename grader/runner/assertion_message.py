"""Finds the message that a suite's author wrote for a failed assertion. A guest imports it too."""

import unittest
from collections.abc import Callable
from pathlib import Path
from traceback import walk_tb
from typing import Any

import pytest

_FAIL_MODULES = ("_pytest.outcomes", "unittest.case")


class _UnittestMessage(str):
    """unittest's text, which quotes both values, with the `msg` argument kept apart."""

    author_message: object = None


def _format_unittest_message(test_case: unittest.TestCase, msg: object, standard_text: str) -> str:
    text = _format_original_message(test_case, msg, standard_text)
    message = _UnittestMessage(text if isinstance(text, str) else standard_text)
    message.author_message = msg
    return message


_format_original_message: Any = vars(unittest.TestCase)["_formatMessage"]
setattr(unittest.TestCase, "_formatMessage", _format_unittest_message)  # noqa: B010


def find_assertion_message(
    error: BaseException | None,
    is_suite_file: Callable[[Path], bool],
    format_value: Callable[[object], str],
) -> str:
    """Return the author's message in `error`, or "" if a library or a solution wrote the text."""
    if error is None or type(error) not in (AssertionError, pytest.fail.Exception):
        return ""
    message = error.args[0] if error.args else None
    frames = [frame for frame, _ in walk_tb(error.__traceback__)]
    if type(message) is _UnittestMessage:
        message = message.author_message
        while frames and frames[-1].f_globals.get("__name__") in _FAIL_MODULES:
            frames.pop()
    elif frames and frames[-1].f_globals.get("__name__") in _FAIL_MODULES:
        frames.pop()  # The caller of `fail` wrote the message.
    if message is None or not (frames and is_suite_file(Path(frames[-1].f_code.co_filename))):
        return ""
    return message if type(message) is str else format_value(message)
