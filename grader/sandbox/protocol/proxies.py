"""Proxies for the classes, objects and functions that stay in the peer's process."""

import enum
import types
from collections.abc import Callable, Mapping, Set
from typing import Any, NamedTuple, Protocol

from grader.sandbox.protocol.library_classes import create_shield
from grader.sandbox.protocol.messages import Operation


def _expand_dunders(names: str, prefixes: tuple[str, ...] = ("",)) -> frozenset[str]:
    """Return "__<prefix><name>__" for each of the space-separated `names` and each prefix."""
    return frozenset(f"__{prefix}{name}__" for name in names.split() for prefix in prefixes)


_ARITHMETIC = "add sub mul matmul truediv floordiv mod divmod pow lshift rshift and or xor"
# These pass the other operand to the proxied object, which could then decide an assertion.
BINARY_OPERATORS = _expand_dunders(_ARITHMETIC, ("", "r", "i")) | _expand_dunders(
    "lt le gt ge contains"
)
# A proxy class has each of these only if the real class defines it.
OPTIONAL_OPERATORS = BINARY_OPERATORS | _expand_dunders(
    "call len iter next reversed getitem setitem delitem missing bool int float complex index "
    "round trunc floor ceil neg pos abs invert bytes enter exit fspath await aiter anext aenter "
    "aexit get set delete"
)
UNIVERSAL_OPERATORS = _expand_dunders("repr str format hash eq ne")
PROXY_OPERATORS = OPTIONAL_OPERATORS | UNIVERSAL_OPERATORS
# Ordinary methods that could decide an assertion in the same way as BINARY_OPERATORS.
_PREDICATE_METHODS = frozenset({"startswith", "endswith", "issubset", "issuperset", "isdisjoint"})

# With these, pickle would run what the object returns, and NumPy would read memory at an address
# that the object supplies, and NumPy or PyTorch would let the object decide a comparison.
_BLOCKED_ATTRIBUTES = _expand_dunders("reduce reduce_ex torch_function") | _expand_dunders(
    "interface struct ufunc function wrap", ("array_",)
)
# A proxy resolves these attributes itself, with no request.
_LOCAL_INSTANCE_ATTRIBUTES = _expand_dunders("copy deepcopy")
_LOCAL_EXCEPTION_ATTRIBUTES = _expand_dunders("traceback cause context suppress_context notes") | {
    "args",
    "with_traceback",
    "add_note",
}
_LOCAL_CLASS_ATTRIBUTES = _expand_dunders(
    "class base name qualname module flags subclasses subclasshook copy deepcopy abstractmethods"
) | {"mro"}


class RequestSender(Protocol):
    """The part of a connection that proxies use."""

    is_supervisor: bool

    def request(self, operation: str, *arguments: Any) -> Any:
        """Have the peer perform `operation`, and return its result or raise its exception."""

    def call(self, function: object, args: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
        """Call the peer's `function`, and return its result or raise its exception."""

    def is_operator_allowed(self, operator_name: str) -> bool:
        """Return whether a proxy may forward `operator_name` ("__lt__") with a local operand."""

    def find_library_class(self, module: str, qualified_name: str) -> type | None:
        """Return the imported library class for which a proxy class with that name may pass."""

    def refuse_equality(self, proxy_class: type) -> None:
        """Record that a proxy declined to compare itself with a local value."""


class ProxyInfo(NamedTuple):
    """What a proxy class knows about the real class."""

    sender: RequestSender
    builtin_base: type  # holds an instance's value locally, unless it is `object`
    abstract_bases: list[type]  # such as Sequence
    member_names: set[str]  # including inherited ones
    own_member_names: tuple[str, ...]
    extends_value_library: bool  # whether it inherits from a class of NumPy, pandas or SciPy
    apparent_class: type | None  # what `instance.__class__` returns, and so `isinstance` accepts
    library_class: type | None  # the local class with the same name; see `library_classes.py`
    has_library_layout: bool  # whether `library_class` can be in the MRO


PROXY_INFO_ATTRIBUTE = "__proxy_info__"
_get_class_namespace = vars(type)["__dict__"].__get__  # works even during class creation


def get_proxy_info(cls: type) -> ProxyInfo:
    """Return the `ProxyInfo` of the proxy class `cls`, with no request."""
    info: ProxyInfo = _get_class_namespace(cls)[PROXY_INFO_ATTRIBUTE]
    return info


def is_proxy(value: object) -> bool:
    """Return whether `value` is a proxy for an object, a function or a class."""
    return issubclass(type(value), (ObjectProxy, ProxyMetaclass))


def overrides_numpy(cls: type) -> bool:
    """Return whether the real class of `cls` itself takes over NumPy's functions, as no proxy may.

    A subclass of a pandas class only inherits these methods.
    """
    own_names = get_proxy_info(cls).own_member_names
    return "__array_function__" in own_names or "__array_ufunc__" in own_names


def is_abstract_base(cls: type) -> bool:
    """Return whether `cls` is a local class from `abc` or `collections.abc`."""
    return not isinstance(cls, ProxyMetaclass) and cls.__module__ in ("abc", "collections.abc")


def _create_class_operator(name: str) -> Callable[..., Any]:
    def forward_operator(cls: type, *args: Any) -> Any:
        return get_proxy_info(cls).sender.request(Operation.APPLY_OPERATOR, cls, name, args)

    return forward_operator


def _list_hidden_classes(mro: list[type]) -> dict[int, type]:
    """Return by ID the library class of each proxy class in `mro`, preceded by its shield."""
    infos = [get_proxy_info(cls) for cls in mro if issubclass(type(cls), ProxyMetaclass)]
    return {
        id(cls): cls
        for info in infos
        if info.library_class and info.has_library_layout
        for cls in (create_shield(info.library_class), info.library_class)
    }


class ProxyMetaclass(type):
    """The type of proxy classes. Calling, reading or modifying one acts on the real class."""

    def __new__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> Any:
        """Handle a `class` statement with a proxy base, by having the peer create the subclass."""
        proxy_base = next(base for base in bases if isinstance(base, ProxyMetaclass))
        sender = get_proxy_info(proxy_base).sender
        class_cell = namespace.pop("__classcell__", None)
        namespace.pop("__classdictcell__", None)
        subclass = sender.request(Operation.CREATE_SUBCLASS, name, bases, tuple(namespace.items()))
        if class_cell is not None:
            class_cell.cell_contents = subclass
        return subclass

    def mro(cls) -> list[type]:
        # An abstract base cannot be in __bases__, because ABCMeta would conflict with this class.
        merged = type.mro(cls)[:-1]
        hidden = _list_hidden_classes(merged)
        inherited = [base for base in merged if not is_abstract_base(base)]
        visible = [base for base in inherited if id(base) not in hidden]
        return [*visible, *get_proxy_info(cls).abstract_bases, *hidden.values(), object]

    def __eq__(cls, other: object) -> bool:
        return cls is other or (other is not None and get_proxy_info(cls).library_class is other)

    __hash__ = type.__hash__

    def __call__(cls, /, *args: Any, **keywords: Any) -> Any:
        return get_proxy_info(cls).sender.call(cls, args, keywords)

    def __getattribute__(cls, name: str) -> Any:
        sender = get_proxy_info(cls).sender
        if name in ("__mro__", "__bases__"):
            classes = type.__getattribute__(cls, name)
            hidden = {id(ObjectProxy), *_list_hidden_classes(classes)}
            return tuple(base for base in classes if id(base) not in hidden) or (object,)
        if name in _LOCAL_CLASS_ATTRIBUTES or (name == "__dict__" and not sender.is_supervisor):
            return type.__getattribute__(cls, name)
        return _request_attribute(sender, cls, name)

    def __setattr__(cls, name: str, value: object) -> None:
        get_proxy_info(cls).sender.request(Operation.SET_ATTRIBUTE, cls, name, value)

    def __delattr__(cls, name: str) -> None:
        get_proxy_info(cls).sender.request(Operation.DELETE_ATTRIBUTE, cls, name)

    def __dir__(cls) -> list[str]:
        return list(get_proxy_info(cls).sender.request(Operation.LIST_ATTRIBUTES, cls))

    def __bool__(cls) -> bool:
        return True

    __iter__ = _create_class_operator("__iter__")
    __len__ = _create_class_operator("__len__")
    __reversed__ = _create_class_operator("__reversed__")
    __getitem__ = _create_class_operator("__getitem__")
    __contains__ = _create_class_operator("__contains__")


class EnumProxyMetaclass(ProxyMetaclass, enum.EnumType):  # type: ignore[misc]
    """The type of proxy classes that have a local enum class as a base."""


class ObjectProxy:
    """The base class of every proxy for an instance or a function."""

    __slots__ = ()

    def __getattribute__(self, name: str) -> Any:
        info = get_proxy_info(type(self))
        if name == "__class__":
            return info.apparent_class or type(self)
        if name in _LOCAL_INSTANCE_ATTRIBUTES:
            return object.__getattribute__(self, name)
        if issubclass(info.builtin_base, BaseException):
            if name in _LOCAL_EXCEPTION_ATTRIBUTES:
                return object.__getattribute__(self, name)
        elif not name.startswith("__") and hasattr(info.builtin_base, name):
            if name not in info.member_names or not info.sender.is_operator_allowed(name):
                return getattr(info.builtin_base, name).__get__(self)
        elif name in _PREDICATE_METHODS and not info.sender.is_operator_allowed(name):
            raise AttributeError(name)
        return _request_attribute(info.sender, self, name)

    def __setattr__(self, name: str, value: object) -> None:
        if name in _LOCAL_EXCEPTION_ATTRIBUTES and issubclass(type(self), BaseException):
            getattr(BaseException, "__setattr__")(self, name, value)  # noqa: B009
        else:
            _get_sender(self).request(Operation.SET_ATTRIBUTE, self, name, value)

    def __delattr__(self, name: str) -> None:
        _get_sender(self).request(Operation.DELETE_ATTRIBUTE, self, name)

    def __dir__(self) -> list[str]:
        return list(_get_sender(self).request(Operation.LIST_ATTRIBUTES, self))

    def __copy__(self) -> Any:
        return _get_sender(self).request(Operation.COPY, self, False)

    def __deepcopy__(self, memo: object) -> Any:
        return _get_sender(self).request(Operation.COPY, self, True)

    def __repr__(self) -> Any:
        return _get_sender(self).request(Operation.APPLY_OPERATOR, self, "__repr__", ())

    def __str__(self) -> Any:
        return _get_sender(self).request(Operation.APPLY_OPERATOR, self, "__str__", ())

    def __format__(self, spec: str) -> Any:
        return _get_sender(self).request(Operation.APPLY_OPERATOR, self, "__format__", (spec,))

    def __hash__(self) -> Any:
        return _get_sender(self).request(Operation.APPLY_OPERATOR, self, "__hash__", ())

    def __eq__(self, other: object) -> Any:
        return _compare_equality(self, "__eq__", other)

    def __ne__(self, other: object) -> Any:
        return _compare_equality(self, "__ne__", other)


class FunctionProxy(ObjectProxy):
    """A proxy for a function. These are by far the most common, so they share one class."""

    __slots__ = ("__weakref__", "sender")

    def __init__(self, sender: RequestSender) -> None:
        object.__setattr__(self, "sender", sender)

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return _get_sender(self).call(self, args, keywords)

    def __getattribute__(self, name: str) -> Any:
        if name == "__class__":
            return types.FunctionType
        if name == "__get__":
            return object.__getattribute__(self, name)
        return _request_attribute(_get_sender(self), self, name)

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        return self if instance is None else types.MethodType(self, instance)

    __hash__ = object.__hash__
    __eq__ = object.__eq__
    __ne__ = object.__ne__


def _get_sender(proxy: object) -> RequestSender:
    if type(proxy) is FunctionProxy:
        sender: RequestSender = object.__getattribute__(proxy, "sender")
        return sender
    return get_proxy_info(type(proxy)).sender


def _request_attribute(sender: RequestSender, proxy: object, name: str) -> Any:
    if name in _BLOCKED_ATTRIBUTES:
        raise AttributeError(name)
    return sender.request(Operation.GET_ATTRIBUTE, proxy, name)


def _compare_equality(proxy: ObjectProxy, operator_name: str, other: object) -> Any:
    """Apply == or !=. The supervisor never lets a guest's object compare itself with test data."""
    sender = _get_sender(proxy)
    if sender.is_supervisor and not is_proxy(other):
        # A collection of the student's own class is copied, and compared in this process.
        if isinstance(other, dict) and isinstance(proxy, Mapping):
            return getattr({key: proxy[key] for key in proxy}, operator_name)(other)
        if isinstance(other, set | frozenset) and isinstance(proxy, Set):
            return getattr({*proxy}, operator_name)(other)
        if isinstance(other, list) and any(c.__name__ == "UserList" for c in type(proxy).__mro__):
            return getattr([*proxy], operator_name)(other)
        sender.refuse_equality(type(proxy))
        return NotImplemented
    return sender.request(Operation.APPLY_OPERATOR, proxy, operator_name, (other,))
