"""The implementations of the operations that a peer can request on an exported object."""

import types
from collections.abc import Callable
from typing import Any

from grader.sandbox.protocol.messages import Operation

KeywordPairs = tuple[tuple[str, Any], ...] | None


def call_function(function: Callable[..., Any], keywords: KeywordPairs, *args: Any) -> Any:
    return function(*args, **dict(keywords)) if keywords else function(*args)


def apply_operator(target: Any, name: str, args: tuple[Any, ...]) -> Any:
    """Call the special method `name`, looking it up on the class as the interpreter does."""
    if name == "__hash__":
        return hash(target)
    if (method := getattr(type(target), name, None)) is not None:
        return method(target, *args)
    if name == "__getitem__":  # A class may support it through __class_getitem__.
        return target[args[0]]
    raise TypeError(f"{type(target).__name__!r} object does not support {name}")


def _get_attribute(target: Any, name: str) -> Any:
    """Like `getattr`, but computes `__signature__` and omits dunders from a module's `__dict__`."""
    if name == "__signature__" and callable(target):
        import inspect

        try:
            return inspect.signature(target)
        except ValueError:  # Some built-in functions have no signature.
            return None
    if name == "__dict__" and isinstance(target, types.ModuleType):
        return {key: value for key, value in vars(target).items() if not key.startswith("__")}
    return getattr(target, name)


def _call_method(
    target: Any, name: str, args: tuple[Any, ...], keywords: KeywordPairs, owner: type
) -> Any:
    """Call the method `name` as the class `owner` defines it, ignoring any override."""
    member = vars(owner)[name]
    bind = getattr(type(member), "__get__", None)
    return call_function(bind(member, target, type(target)) if bind else member, keywords, *args)


def _copy_object(target: object, is_deep: bool) -> Any:
    import copy

    return copy.deepcopy(target) if is_deep else copy.copy(target)


def _create_subclass(
    name: str, bases: tuple[type, ...], namespace: tuple[tuple[str, Any], ...]
) -> type:
    return types.new_class(name, bases, exec_body=lambda body: body.update(namespace))


OPERATION_HANDLERS: dict[str, Callable[..., Any]] = {
    Operation.CALL: call_function,
    Operation.GET_ATTRIBUTE: _get_attribute,
    Operation.SET_ATTRIBUTE: setattr,
    Operation.DELETE_ATTRIBUTE: delattr,
    Operation.LIST_ATTRIBUTES: lambda target: tuple(dir(target)),
    Operation.APPLY_OPERATOR: apply_operator,
    Operation.CALL_METHOD: _call_method,
    Operation.COPY: _copy_object,
    Operation.CREATE_SUBCLASS: _create_subclass,
}
