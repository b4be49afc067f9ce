"""Splits an exception into encodable parts, and rebuilds it without running its class's code."""

from contextlib import suppress
from typing import Any

from grader.sandbox.protocol.adapters.stdlib_containers import get_builtin_base
from grader.sandbox.protocol.proxies import is_proxy
from grader.sandbox.protocol.shared_names import get_shared_name

_BUILTIN_FIELDS = ("errno", "strerror", "filename", "code", "value", "msg", "lineno", "name")
_CHAIN_FIELDS = ("__cause__", "__context__", "__notes__")
_MAX_CHAIN_LENGTH = 10


def get_exception_parts(error: BaseException) -> tuple[Any, ...]:
    """Return (args, attribute pairs) for `build_exception`.

    Only a library exception has its attributes copied. A proxy requests them when they are read.
    """
    names = [*_BUILTIN_FIELDS, *vars(error)] if get_shared_name(type(error)) else []
    names = [name for name in names if not name.startswith("_")]
    names += _CHAIN_FIELDS if _has_short_chain(error) else ()
    attributes = [(name, getattr(error, name, None)) for name in names]
    return error.args, tuple(pair for pair in attributes if pair[1] is not None)


def _has_short_chain(error: BaseException | None) -> bool:
    for _ in range(_MAX_CHAIN_LENGTH):
        if error is None:
            return True
        error = error.__context__ if error.__cause__ is None else error.__cause__
    return False


def build_exception(
    cls: Any, args: tuple[Any, ...], attributes: tuple[tuple[str, Any], ...]
) -> Any:
    """Return an instance of `cls`. Attributes that are private or shadow a method are ignored."""
    base: Any = get_builtin_base(cls)
    error = base.__new__(cls, *args)
    with suppress(TypeError):  # A subclass may take other arguments than its built-in base.
        base.__init__(error, *args)
    BaseException.__setattr__(error, "args", args)
    for name, value in attributes:
        if name in _CHAIN_FIELDS or not (
            is_proxy(error) or name.startswith("_") or callable(getattr(cls, name, None))
        ):
            BaseException.__setattr__(error, name, value)
    return error
