"""The standard library's mutable containers. Each side holds a copy, and changes are sent.

The functions here call the built-in class's methods explicitly, so that a subclass cannot
override how its instances are copied. Practice data stores the tags, so they must not change.
"""

from array import array
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from operator import eq
from types import SimpleNamespace
from typing import Any

from grader.sandbox.protocol.adapters.base import ContainerType
from grader.sandbox.protocol.messages import Tag

IMMUTABLE_BASES = (int, float, complex, str, bytes, tuple, frozenset)


def get_builtin_base(cls: type) -> type:
    """Return the built-in value, container or exception class that `cls` extends, or `object`."""
    for base in cls.__mro__:
        if base in IMMUTABLE_BASES or base in CONTAINER_TYPES:
            return base
        if type(base) is type and base.__module__ == "builtins" and issubclass(base, BaseException):
            return base
    return object


def _get_empty_header(_: object) -> tuple[()]:
    return ()


def _create_empty(cls: Any) -> Any:
    if cls in CONTAINER_TYPES:
        return cls.__new__(cls)
    return next(base for base in cls.__mro__ if base in CONTAINER_TYPES).__new__(cls)


def _describe_collection(tag: str, base: Any, add_items: Any) -> ContainerType:
    def get_items(value: Any) -> list[Any]:
        return [*base.__iter__(value)]

    def set_items(value: Any, items: list[Any]) -> None:
        base.clear(value)
        add_items(value, items)

    return ContainerType(tag, _get_empty_header, _create_empty, get_items, set_items)


def _describe_mapping(tag: str, base: Any) -> ContainerType:
    """The items of a mapping are all of its keys followed by all of its values."""

    def get_items(value: Any) -> list[Any]:
        return [*base.keys(value), *base.values(value)]

    def set_items(value: Any, items: list[Any]) -> None:
        base.clear(value)
        key_count = len(items) // 2
        for key, item in zip(items[:key_count], items[key_count:], strict=True):
            base.__setitem__(value, key, item)

    return ContainerType(tag, _get_empty_header, _create_empty, get_items, set_items)


def _create_factory(base: Any, *leading_arguments: object) -> Callable[..., Any]:
    """Return a `create_empty` that passes a one-item header to `base.__init__`."""

    def create_empty(cls: type, header_item: object) -> Any:
        value = base.__new__(cls)
        base.__init__(value, *leading_arguments, header_item)
        return value

    return create_empty


def _set_array_items(value: Any, items: list[Any]) -> None:
    array.__delitem__(value, slice(None))
    array.frombytes(value, *items)


LIST_TYPE = ContainerType(Tag.LIST, _get_empty_header, _create_empty, list.copy, list.__init__)
_DICT_TYPE = _describe_mapping(Tag.DICT, dict)
_get_namespace_dict = vars(SimpleNamespace)["__dict__"].__get__

CONTAINER_TYPES: dict[type, ContainerType] = {
    list: LIST_TYPE,
    set: _describe_collection(Tag.SET, set, set.update),
    dict: _DICT_TYPE,
    Counter: _describe_mapping(Tag.COUNTER, dict),
    OrderedDict: _describe_mapping(Tag.ORDERED_DICT, OrderedDict),
    defaultdict: _describe_mapping(Tag.DEFAULT_DICT, dict)._replace(
        get_header=lambda value: (value.default_factory,), create_empty=_create_factory(defaultdict)
    ),
    deque: _describe_collection(Tag.DEQUE, deque, deque.extend)._replace(
        get_header=lambda value: (value.maxlen,), create_empty=_create_factory(deque, ())
    ),
    bytearray: _describe_collection(
        Tag.BYTEARRAY, bytearray, lambda value, items: bytearray.extend(value, *items)
    )._replace(get_items=lambda value: [bytes(memoryview(value))], is_same_item=eq),
    array: ContainerType(
        Tag.TYPED_ARRAY,
        get_header=lambda value: (value.typecode,),
        create_empty=array.__new__,
        get_items=lambda value: [array.tobytes(value)],
        set_items=_set_array_items,
        is_same_item=eq,
    ),
    SimpleNamespace: ContainerType(
        Tag.NAMESPACE,
        _get_empty_header,
        _create_empty,
        get_items=lambda value: _DICT_TYPE.get_items(_get_namespace_dict(value)),
        set_items=lambda value, items: _DICT_TYPE.set_items(_get_namespace_dict(value), items),
    ),
}
