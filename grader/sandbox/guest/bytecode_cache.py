"""Compiles a program's script once for all the runs that share a scratch directory.

The first run reports an entry, which the supervisor passes to later runs without reading it. A
program could forge one, but could as well leave a file in that directory.
"""

import marshal
import warnings
from collections.abc import Callable
from contextlib import suppress
from types import CodeType


def compile_script(
    source: bytes, path: str, optimization: int, entry: bytes, store_entry: Callable[[bytes], None]
) -> CodeType:
    """Return the code in `entry` if the other arguments match it. Otherwise compile `source`."""
    key = source, path, optimization
    if entry:
        cached_key, cached_code = marshal.loads(entry)
        if cached_key == key and type(cached_code) is CodeType:
            return cached_code
    # After an error or a warning, the last line repeats it for the program's stderr.
    with suppress(Exception), warnings.catch_warnings(record=True) as caught_warnings:
        code = compile(source, path, "exec", dont_inherit=True, optimize=optimization)
        if not caught_warnings:
            if not _has_set_constant(code):
                store_entry(marshal.dumps((key, code)))
            return code
    return compile(source, path, "exec", dont_inherit=True, optimize=optimization)


def _has_set_constant(code: CodeType) -> bool:
    """`marshal` sorts a set's items, which can change the order of iteration."""
    return any(
        type(value) is frozenset or (type(value) is CodeType and _has_set_constant(value))
        for value in code.co_consts
    )
