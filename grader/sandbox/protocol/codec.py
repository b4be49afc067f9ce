"""Encodes values as nodes and decodes them, preserving type, identity and later changes.

A node is an atom, or a list that starts with a `Tag`. Immutable values are copied. Containers are
copied and then synchronized. Any other object stays in its process, and the peer gets a proxy.
"""

from itertools import chain
from types import FunctionType
from typing import Any

from grader.sandbox.protocol.adapters.base import ContainerType
from grader.sandbox.protocol.adapters.registry import (
    CONTAINER_TYPES_BY_TAG,
    IMMUTABLE_TYPES,
    find_adapter,
    get_type_tag,
)
from grader.sandbox.protocol.adapters.stdlib_containers import CONTAINER_TYPES, get_builtin_base
from grader.sandbox.protocol.atoms import ATOM_TYPES, has_only_constants
from grader.sandbox.protocol.errors import NestingError, ProtocolError, format_untrusted
from grader.sandbox.protocol.exception_copy import build_exception, get_exception_parts
from grader.sandbox.protocol.messages import Tag
from grader.sandbox.protocol.object_table import ObjectTable, is_unreferenced
from grader.sandbox.protocol.proxies import FunctionProxy, ProxyMetaclass, RequestSender, is_proxy
from grader.sandbox.protocol.proxy_factory import create_proxy_class
from grader.sandbox.protocol.shared_names import (
    get_shared_name,
    resolve_trusted_name,
    resolve_untrusted_name,
)

MAX_DEPTH = 400
_JSON_ATOM_TYPES = frozenset({str, float, bool, type(None)})  # and ints below _INT_LIMIT
_INT_LIMIT = 1 << 63
_NUMBER_TYPES = frozenset({int, float, bool})
_CONSTANT_TYPES = ATOM_TYPES | {tuple}
# Each message scans the synchronized containers for changes. Once one test has scanned this many
# items, containers from its earlier calls stop being synchronized.
_MAX_SCANNED_ITEMS = 2_000_000
_SCAN_COST_PER_CONTAINER = 20  # in items
_flatten = chain.from_iterable


class Codec:
    """One side's encoder and decoder. Proxies that it creates send requests through `sender`."""

    def __init__(self, table: ObjectTable, sender: RequestSender | None = None) -> None:
        self.table = table
        self.synchronizes_containers = True  # if False, containers are only copied
        self.uses_marshal = table.is_supervisor  # Marshal carries bytes, tuples and large ints.
        self.scanned_item_count = 0
        self._sender = sender

    def encode(self, value: Any, depth: int = 0) -> Any:
        """Return the node for `value`, which is nested `depth` levels inside the message."""
        value_type = type(value)
        if value_type in _JSON_ATOM_TYPES or (
            value_type is int and -_INT_LIMIT < value < _INT_LIMIT
        ):
            return value
        if depth > MAX_DEPTH:
            raise _create_depth_error(depth)
        if value_type is tuple:
            if self.uses_marshal and has_only_constants(value):
                return value
            return [Tag.TUPLE, *self.encode_items(value, depth)]
        if object_id := self.table.ids_by_address.get(id(value)):
            return self._encode_reference(object_id, value)
        if value_type is list and not self.synchronizes_containers:
            return [Tag.LIST, 0, (), *self.encode_items(value, depth)]
        if container_type := CONTAINER_TYPES.get(value_type):
            return self.encode_container(value, container_type, depth)
        return self._encode_object(value, depth)

    def encode_items(self, items: Any, depth: int) -> Any:
        """Return a sequence of nodes for `items`. It is `items` itself if none needs encoding."""
        if len(items) > 1 and type(items[0]) in _CONSTANT_TYPES:
            if self._needs_no_encoding(items):
                return items
            if {*map(type, items)} == {tuple} and self._needs_no_encoding([*_flatten(items)]):
                return [[Tag.TUPLE, *item] for item in items]
        nodes = []
        for item in items:
            item_type = type(item)
            if item_type in _JSON_ATOM_TYPES or (
                item_type is int and -_INT_LIMIT < item < _INT_LIMIT
            ):
                nodes.append(item)
            else:
                nodes.append(self.encode(item, depth + 1))
        return nodes

    def encode_container(
        self, value: Any, container_type: ContainerType, depth: int, synchronize: bool = True
    ) -> list[Any]:
        """Return the node for a mutable `value`. Unless `synchronize`, the peer gets a copy."""
        is_synchronized = synchronize and self.synchronizes_containers
        object_id = self.table.register(value) if is_synchronized else 0
        header, items = self._snapshot_container(object_id, value, container_type, depth)
        return [container_type.tag, object_id, header, *self.encode_items(items, depth)]

    def can_send_view(self, base: object) -> bool:
        """Return whether the peer is the supervisor, and has a synchronized copy of `base`."""
        table = self.table
        return not table.is_supervisor and table.ids_by_address.get(id(base)) in table.snapshots

    def _snapshot_container(
        self, object_id: int, value: Any, container_type: ContainerType, depth: int
    ) -> tuple[Any, list[Any]]:
        """Return the encoded header and the unencoded items, which become the new snapshot."""
        items = container_type.get_items(value)
        if object_id:
            self.table.snapshots[object_id] = container_type, items
        header = container_type.get_header(value)
        return header and self.encode_items(header, depth), items

    def _needs_no_encoding(self, items: Any) -> bool:
        if self.uses_marshal:
            return has_only_constants(items)
        item_types = {*map(type, items)}
        return item_types <= _JSON_ATOM_TYPES or (
            item_types <= _NUMBER_TYPES and min(items) > -_INT_LIMIT and max(items) < _INT_LIMIT
        )

    def _encode_reference(self, object_id: int, value: object) -> list[Any]:
        """Encode a `value` that is already in the table."""
        return [Tag.REFERENCE, object_id]

    def _encode_object(self, value: Any, depth: int) -> Any:
        """Encode any `value` but a JSON atom, a tuple, a standard container or a table entry."""
        value_type = type(value)
        if self.uses_marshal and value_type in ATOM_TYPES:
            return value
        if value_type is FunctionType:
            return [Tag.FUNCTION, self.table.export(value)]
        if is_proxy(value):
            raise ProtocolError(
                f"the proxy {format_untrusted(value)} belongs to another connection",
                "an object from a process that has ended",
            )
        if (tag := get_type_tag(value_type)) in IMMUTABLE_TYPES:
            return [tag, *self.encode_items(IMMUTABLE_TYPES[tag].get_parts(value), depth)]
        if (adapter := find_adapter(value_type)) and (node := adapter.encode(value, self, depth)):
            return node
        if name := get_shared_name(value):
            return [Tag.NAME, *name]
        if issubclass(value_type, type):
            return self._encode_class(value, depth)
        return self._encode_instance(value, depth)

    def _list_members(self, cls: type) -> tuple[str, ...]:
        """Return the names of the members of `cls` that the peer's proxy class gets."""
        return tuple(name for name, member in vars(cls).items() if member is not None)

    def _encode_class(self, cls: type, depth: int) -> Any:
        if object_id := self.table.ids_by_address.get(id(cls)):
            return [Tag.REFERENCE, object_id]
        if name := get_shared_name(cls):
            return [Tag.NAME, *name]
        members = self._list_members(cls)
        bases = [Tag.TUPLE, *(self._encode_class(base, depth + 1) for base in cls.__bases__)]
        abstract_names = tuple(vars(cls).get("__abstractmethods__", ())) if cls is not type else ()
        names = (str(cls.__module__), cls.__qualname__)
        description = self.encode_items((names, members, abstract_names), depth)
        return [Tag.CLASS, self.table.export(cls), bases, *description]

    def _encode_instance(self, value: Any, depth: int) -> list[Any]:
        """Export `value`. If its class extends a built-in one, send the built-in contents too."""
        class_node = self._encode_class(type(value), depth + 1)
        base: Any = get_builtin_base(type(value))
        object_id = self.table.export(value)
        node = [Tag.INSTANCE, object_id, class_node]
        if container_type := CONTAINER_TYPES.get(base):
            header, items = self._snapshot_container(object_id, value, container_type, depth)
            return [*node, header, *self.encode_items(items, depth)]
        if issubclass(base, BaseException):
            return [*node, *self.encode_items(get_exception_parts(value), depth)]
        if base is object:
            return node
        if base is frozenset:
            return [*node, self.encode(frozenset(base.__iter__(value)), depth + 1)]
        parts = base.__getnewargs__(value)
        return [*node, self.encode(complex(*parts) if base is complex else parts[0], depth + 1)]

    def decode(self, node: Any, depth: int = 0) -> Any:
        """Return the value of `node`, which may be modified in the process.

        A malformed node raises ProtocolError or any Exception.
        """
        if type(node) is not list:
            return node
        if depth > MAX_DEPTH:
            raise _create_depth_error(depth)
        tag = node[0]
        if tag == Tag.TUPLE:
            return tuple(self.decode_items(node[1:], depth))
        if tag == Tag.REFERENCE:
            return self.table.objects[node[1]]
        if tag == Tag.LIST and not node[1]:
            return self.decode_items(node[3:], depth)
        if tag in CONTAINER_TYPES_BY_TAG:
            cls, container_type = CONTAINER_TYPES_BY_TAG[tag]
            if container_type.build:
                return self._build_container(node[1], container_type, node[3:], depth)
            if cls is list:
                value = []
            else:
                value = container_type.create_empty(cls, *self.decode_items(node[2], depth))
            if object_id := node[1]:
                self.table.register_peer_object(object_id, value)
            self._set_items(object_id, value, container_type, self.decode_items(node[3:], depth))
            return value
        return self._decode_object(tag, node, depth)

    def _build_container(
        self, object_id: int, container_type: Any, nodes: list[Any], depth: int
    ) -> Any:
        value = container_type.build(*self.decode_items(nodes, depth))
        if object_id:
            self.table.register_peer_object(object_id, value)
            self.table.snapshots[object_id] = container_type, container_type.get_items(value)
        return value

    def decode_items(self, nodes: list[Any], depth: int) -> list[Any]:
        """Replace each of `nodes` with its value, and return the same list."""
        if list in map(type, nodes):
            for index, node in enumerate(nodes):
                if type(node) is not list:
                    continue
                if node[0] == Tag.TUPLE and list not in map(type, node):
                    nodes[index] = tuple(node[1:])
                else:
                    nodes[index] = self.decode(node, depth + 1)
        return nodes

    def _decode_object(self, tag: str, node: list[Any], depth: int) -> Any:
        """Decode any `node` but a tuple, a reference or a container."""
        if tag == Tag.FUNCTION:
            return self.table.register_peer_object(node[1], FunctionProxy(self._get_sender()))
        if tag == Tag.NAME:
            resolve = resolve_untrusted_name if self.table.is_supervisor else resolve_trusted_name
            return resolve(*node[1:])
        if tag == Tag.INSTANCE:
            return self._decode_instance(node[1], self.decode(node[2], depth + 1), node[3:], depth)
        parts = self.decode_items(node[1:], depth)
        if tag == Tag.CLASS:
            object_id, bases, names, members, abstract_names = parts
            cls = create_proxy_class(self._get_sender(), names, bases, members, abstract_names)
            return self.table.register_peer_object(object_id, cls)
        return IMMUTABLE_TYPES[tag].build(*parts)

    def _decode_instance(self, object_id: int, cls: Any, nodes: list[Any], depth: int) -> Any:
        register = self.table.register_peer_object
        is_proxy_class = isinstance(cls, ProxyMetaclass)
        base: Any = get_builtin_base(cls)
        if issubclass(base, BaseException):
            return register(object_id, build_exception(cls, *self.decode_items(nodes, depth)))
        if cls is object:
            return register(object_id, object())
        if not is_proxy_class:
            raise ProtocolError(
                f"object_id {format_untrusted(object_id)} claims to be an instance of the local "
                f"class {format_untrusted(cls.__qualname__)}"
            )
        if container_type := CONTAINER_TYPES.get(base):
            header = self.decode_items(nodes[0], depth)
            value = register(object_id, container_type.create_empty(cls, *header))
            self._set_items(object_id, value, container_type, self.decode_items(nodes[1:], depth))
            return value
        return register(object_id, base.__new__(cls, *self.decode_items(nodes, depth)))

    def _get_sender(self) -> RequestSender:
        if self._sender is None:
            raise ProtocolError("the node describes a proxy, but the codec has no connection")
        return self._sender

    def _set_items(
        self, object_id: int, value: Any, container_type: ContainerType, items: list[Any]
    ) -> None:
        container_type.set_items(value, items)
        if object_id:
            self.table.snapshots[object_id] = container_type, container_type.get_items(value)

    def collect_changes(self, is_between_calls: bool) -> tuple[list[Any], list[int]]:
        """Return [object ID, *item nodes] for each changed container, and the IDs now released."""
        changes, released_ids = [], []
        table = self.table
        objects, snapshots = table.objects, table.snapshots
        is_over_budget = is_between_calls and self.scanned_item_count > _MAX_SCANNED_ITEMS
        for object_id in [*snapshots]:
            container_type, previous = snapshots[object_id]
            current = container_type.get_items(objects[object_id])
            self.scanned_item_count += _SCAN_COST_PER_CONTAINER + len(current)
            if not container_type.has_same_items(current, previous):
                snapshots[object_id] = container_type, current
                if table.is_supervisor and not container_type.can_build(current):
                    self._record_uncopyable_change()
                changes.append([object_id, *self.encode_items(current, 0)])
            del previous, current  # They refer to inner containers, whose references count next.
            is_unused = is_unreferenced(objects, object_id) and object_id not in table.exported_ids
            if is_unused or (is_over_budget and type(objects[object_id]) in CONTAINER_TYPES):
                released_ids.append(table.release(object_id))
        return changes, released_ids + table.sweep_proxies()

    def apply_changes(self, changes: list[Any]) -> None:
        """Update synchronized containers from the peer's `collect_changes`."""
        for object_id, *nodes in changes:
            container_type = self.table.snapshots[object_id][0]
            value = self.table.objects[object_id]
            try:
                self._set_items(object_id, value, container_type, self.decode_items(nodes, 0))
            except Exception:
                if container_type.build:
                    self._record_uncopyable_change()
                raise

    def _record_uncopyable_change(self) -> None:
        """Called when a library's value was changed in a way that its copy cannot follow."""


def _create_depth_error(depth: int) -> NestingError:
    return NestingError(
        f"the value is nested to depth {depth}; the limit is {MAX_DEPTH}",
        f"a value nested more than {MAX_DEPTH} deep",
    )
