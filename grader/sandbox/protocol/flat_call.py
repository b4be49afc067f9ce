"""The fast path for the most common call: flat arguments, and a flat result or a simple error.

The arguments are marshalled without encoding. Their lists are synchronized only after the call,
and only if the student's code changed one or kept a reference to one. `messages.Flat` lists the
messages, and tests/sandbox/test_flat_call.py compares the results with those of the general path.
"""

from typing import Any

from grader.sandbox.protocol.adapters.stdlib_containers import LIST_TYPE
from grader.sandbox.protocol.atoms import has_only_constants
from grader.sandbox.protocol.object_table import is_unreferenced

# Exception classes whose instances are fully described by their `args`.
SIMPLE_EXCEPTIONS: dict[str, type[Exception]] = {
    cls.__name__: cls
    for cls in (
        *(ValueError, TypeError, KeyError, IndexError, ZeroDivisionError),
        *(RuntimeError, NotImplementedError, AssertionError),
    )
}


def flatten_arguments(args: tuple[Any, ...], keywords: dict[str, Any]) -> tuple[Any, ...]:
    """Return a call's arguments in the order in which both sides index them."""
    return (*args, *keywords, *keywords.values()) if keywords else args


def can_discard_lists(lists: list[list[Any]], copies: list[list[Any]], holder_count: int) -> bool:
    """Return whether each list equals its copy and has only `holder_count` other references."""
    for index, copy in enumerate(copies):
        if not is_unreferenced(lists, index, holder_count):
            return False
        if not LIST_TYPE.has_same_items(lists[index], copy):
            return False
    return True


def is_simple_exception(error: BaseException) -> bool:
    """Return whether `error` can be rebuilt from its class name and constant `args`."""
    return (
        SIMPLE_EXCEPTIONS.get(type(error).__name__) is type(error)
        and error.__context__ is None
        and error.__cause__ is None
        and not vars(error)
        and has_only_constants(error.args)
    )
