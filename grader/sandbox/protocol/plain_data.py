"""Converts decoded values to plain data, which outlives the guest and can be stored on disk."""

from typing import Any

from grader.sandbox.protocol.adapters.registry import find_adapter
from grader.sandbox.protocol.adapters.stdlib_containers import get_builtin_base
from grader.sandbox.protocol.batch import Code
from grader.sandbox.protocol.codec import Codec
from grader.sandbox.protocol.errors import ProtocolError, create_decoding_error, format_untrusted
from grader.sandbox.protocol.messages import Tag
from grader.sandbox.protocol.object_table import ObjectTable
from grader.sandbox.protocol.proxies import is_proxy

_SCALAR_TYPES = frozenset({int, float, str, bool, type(None)})
_SEQUENCE_TYPES: tuple[Any, ...] = (list, tuple)
_MAX_RANGE_LENGTH = 10**6


class NotPlainDataError(Exception):
    """The value is, or contains, an object that exists only in another process."""


def to_plain_data(value: Any) -> Any:
    """Return a copy of `value` with built-in types in place of proxies and arrays.

    Raise NotPlainDataError for a proxy that is not a list, a tuple or a dict.
    """
    value_type: Any = type(value)
    if value_type in _SCALAR_TYPES:
        return value
    if is_proxy(value):
        value_type = get_builtin_base(value_type)
        if value_type not in (list, tuple, dict):
            raise NotPlainDataError(f"{format_untrusted(value)} is a proxy")
    elif adapter := find_adapter(value_type):
        builtin = adapter.to_builtin(value)
        return _copy_library_value(value) if builtin is value else to_plain_data(builtin)
    if value_type in (list, tuple, set, frozenset):
        return value_type(map(to_plain_data, value_type.__iter__(value)))
    if value_type is dict:
        return {to_plain_data(key): to_plain_data(item) for key, item in dict.items(value)}
    return value


def _copy_library_value(value: Any) -> Any:
    try:
        return decode_value(encode_value(value))
    except ProtocolError as error:
        raise NotPlainDataError(f"{format_untrusted(value)} contains a proxy") from error


def to_builtin_value(value: Any) -> Any:
    """Convert a library value to its built-in equivalent, and a range or subclass to a list.

    Subclasses of list and tuple are converted, but not their items. Anything else is returned
    unchanged.
    """
    value_type = type(value)
    if value_type in _SCALAR_TYPES or value_type in _SEQUENCE_TYPES:
        return value
    if adapter := find_adapter(value_type):
        return adapter.to_builtin(value)
    if value_type is range and len(value[:_MAX_RANGE_LENGTH]) < _MAX_RANGE_LENGTH:
        return [*value]
    for base in _SEQUENCE_TYPES:
        if issubclass(value_type, base):
            return [*base.__iter__(value)]
    return value


class _StorageCodec(Codec):
    """Encodes by copy into JSON-compatible nodes, and also handles `Code`."""

    def __init__(self) -> None:
        super().__init__(ObjectTable(is_supervisor=True))
        self.synchronizes_containers = self.uses_marshal = False

    def _encode_object(self, value: Any, depth: int) -> Any:
        if type(value) is Code:
            return [Tag.CODE, value.text]
        return super()._encode_object(value, depth)

    def _decode_object(self, tag: str, node: list[Any], depth: int) -> Any:
        return Code(node[1]) if tag == Tag.CODE else super()._decode_object(tag, node, depth)


def encode_value(value: Any) -> Any:
    """Return a JSON-compatible node for `value`. Raise ProtocolError if it cannot be copied."""
    codec = _StorageCodec()
    node = codec.encode(value)
    if exported_ids := codec.table.exported_ids:
        instance = codec.table.objects[max(exported_ids)]
        raise ProtocolError(f"{format_untrusted(instance)} cannot be stored, as it is not data")
    return node


def decode_value(node: Any) -> Any:
    """Return the value of a `node` from `encode_value`. Raise ProtocolError if it is malformed.

    `node` may be modified.
    """
    try:
        return _StorageCodec().decode(node)
    except Exception as error:
        raise create_decoding_error(error) from error
