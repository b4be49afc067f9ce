"""A test that refers to a function that the solution lacks fails, even if it never calls it."""

import dis
from collections.abc import Collection, Iterator
from types import CodeType
from typing import Any


def find_loaded_global(function: Any, names: Collection[str]) -> str | None:
    """Return the first of the globals `names` that the code of `function` loads."""
    function = getattr(function, "__wrapped__", function)
    if not names or not hasattr(function, "__code__"):
        return None
    for instruction in _iter_instructions(function.__code__):
        if instruction.opname == "LOAD_GLOBAL" and instruction.argval in names:
            return str(instruction.argval)
    return None


def _iter_instructions(code: CodeType) -> Iterator[dis.Instruction]:
    """Yield the instructions of `code` and of every function nested in it."""
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _iter_instructions(constant)
