"""Builds a proxy class from the peer's description of a real class."""

import enum
import io
import types
from collections.abc import Callable
from typing import Any

from grader.sandbox.protocol.adapters.registry import VALUE_MODULES
from grader.sandbox.protocol.adapters.stdlib_containers import get_builtin_base
from grader.sandbox.protocol.awaitables import get_running_loop, poll_peer_task
from grader.sandbox.protocol.library_classes import create_facade
from grader.sandbox.protocol.messages import Operation
from grader.sandbox.protocol.proxies import (
    BINARY_OPERATORS,
    OPTIONAL_OPERATORS,
    PROXY_INFO_ATTRIBUTE,
    EnumProxyMetaclass,
    ObjectProxy,
    ProxyInfo,
    ProxyMetaclass,
    RequestSender,
    get_proxy_info,
    is_abstract_base,
    is_proxy,
)

# In the supervisor, a proxy can pass `isinstance` for these built-in classes.
_APPARENT_CLASSES = {
    cls.__name__: cls
    for cls in (
        *(types.MethodType, types.BuiltinFunctionType, types.GeneratorType, types.CoroutineType),
        *(types.AsyncGeneratorType, types.ModuleType, types.CodeType),
        *(property, staticmethod, classmethod),
        *(map, filter, zip, enumerate, reversed),
    )
}


def create_proxy_class(
    sender: RequestSender,
    names: tuple[str, str],
    bases: tuple[type, ...],
    members: tuple[str, ...],
    abstract_names: tuple[str, ...],
) -> type:
    """Return a proxy for the class `names` (module, qualified name) with the given `bases`.

    The proxy inherits from any real built-in base, so an instance of a student's `list` subclass
    is a list in this process too.
    """
    module, qualname = names
    proxy_bases: list[type] = [base for base in bases if isinstance(base, ProxyMetaclass)]
    local_bases = [
        base if issubclass(base, BaseException | enum.Enum) else get_builtin_base(base)
        for base in bases
        if not isinstance(base, ProxyMetaclass)
        and (get_builtin_base(base) is not object or issubclass(base, enum.Enum))
    ]
    candidates = map(get_builtin_base, [*proxy_bases, *local_bases])
    builtin_base = next((base for base in candidates if base is not object), object)
    abstract_bases = [cls for base in bases for cls in base.__mro__ if is_abstract_base(cls)]
    inherited_names = {name for base in proxy_bases for name in get_proxy_info(base).member_names}
    library_class = sender.find_library_class(module, qualname)
    info = ProxyInfo(
        sender,
        builtin_base,
        [*dict.fromkeys(abstract_bases)],
        inherited_names | set(members),
        members,
        any(map(_is_from_value_library, bases)),
        _find_apparent_class(sender, names, library_class, proxy_bases),
        library_class,
        # In a guest, only an `except` clause ignores the apparent class.
        has_library_layout=sender.is_supervisor or issubclass(builtin_base, BaseException),
    )

    class_cell: list[type] = []  # gives the methods their class, once it exists
    namespace: dict[str, Any] = {
        name: _create_method(sender, class_cell, name, builtin_base)
        for name in members
        if name in OPTIONAL_OPERATORS or name == "__init__" or not name.startswith("__")
    }
    if builtin_base is not object:
        # Tracebacks and pytest compare and hash an exception after its process may have exited.
        source = object if issubclass(builtin_base, BaseException) else builtin_base
        namespace |= {name: getattr(source, name) for name in ("__eq__", "__ne__", "__hash__")}
    namespace |= {"__module__": module, "__qualname__": qualname, PROXY_INFO_ATTRIBUTE: info}
    new_local_bases = [
        base
        for base in dict.fromkeys(local_bases)
        if not any(base in proxy_base.__mro__ for proxy_base in proxy_bases)
    ]
    all_bases = (*(proxy_bases or [ObjectProxy]), *new_local_bases)
    is_enum = any(isinstance(base, enum.EnumType) for base in all_bases)
    metaclass = EnumProxyMetaclass if is_enum else ProxyMetaclass
    proxy_class = _create_class(metaclass, qualname.rpartition(".")[2], all_bases, namespace)
    class_cell.append(proxy_class)
    if library_class and not sender.is_supervisor:  # pandas tells text from bytes by `type(file)`.
        for stream_class in (io.TextIOBase, io.BufferedIOBase, io.RawIOBase):
            if issubclass(library_class, stream_class):
                stream_class.register(proxy_class)
    if abstract_names:
        type.__setattr__(proxy_class, "__abstractmethods__", frozenset(abstract_names))
    return proxy_class


def _create_class(
    metaclass: type[type], name: str, bases: tuple[type, ...], namespace: dict[str, Any]
) -> type:
    """Create the proxy class, with its library class in its MRO or else behind a facade."""
    info: ProxyInfo = namespace[PROXY_INFO_ATTRIBUTE]
    try:
        return type.__new__(metaclass, name, bases, namespace)
    except TypeError:  # Only the interpreter can tell whether two layouts are compatible.
        if info.library_class is None:
            raise
    info = info._replace(has_library_layout=False)
    cls = type.__new__(metaclass, name, bases, namespace | {PROXY_INFO_ATTRIBUTE: info})
    if info.sender.is_supervisor and info.library_class:
        facade = create_facade(cls, info.library_class)
        type.__setattr__(cls, PROXY_INFO_ATTRIBUTE, info._replace(apparent_class=facade))
    return cls


def _is_from_value_library(cls: type) -> bool:
    return str(cls.__module__).partition(".")[0] in VALUE_MODULES or (
        isinstance(cls, ProxyMetaclass) and get_proxy_info(cls).extends_value_library
    )


def _find_apparent_class(
    sender: RequestSender,
    names: tuple[str, str],
    library_class: type | None,
    proxy_bases: list[type],
) -> type | None:
    """Return the local class that the proxy's instances report as their `__class__`, if any."""
    if sender.is_supervisor:
        return _APPARENT_CLASSES.get(names[1]) if names[0] == "builtins" else None
    # In a guest any library class qualifies, so that a solution can check that it got a file.
    inherited = (get_proxy_info(base).apparent_class for base in proxy_bases)
    return library_class or next(inherited, None)


def _create_method(
    sender: RequestSender, class_cell: list[type], name: str, builtin_base: type
) -> Callable[..., Any]:
    """Return a method that calls the real class's `name`. Operators and `super()` need one."""

    def method(self: Any, /, *args: Any, **keywords: Any) -> Any:
        has_local_operand = name in BINARY_OPERATORS and args and not is_proxy(args[0])
        if has_local_operand and not sender.is_operator_allowed(name):
            if hasattr(builtin_base, name):
                return getattr(builtin_base, name)(self, *args)
            return args[0] in iter(self) if name == "__contains__" else NotImplemented
        if name == "__await__" and (loop := get_running_loop()):
            return poll_peer_task(sender, self, loop)
        owner = class_cell[0]
        if name == "__call__" and type(self) is owner:
            return sender.call(self, args, keywords)
        keyword_pairs = tuple(keywords.items())
        return sender.request(Operation.CALL_METHOD, self, name, args, keyword_pairs, owner)

    return method
