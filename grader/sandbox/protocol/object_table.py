"""The objects that both sides of a connection refer to by ID.

The supervisor allocates positive IDs and the guest negative ones. An entry is one of:
- a synchronized container, of which each side has a copy and sends its changes;
- an exported object, which stays on this side while the peer uses a proxy;
- a proxy for an object that the peer exported.
"""

from itertools import count
from sys import getrefcount
from typing import Any

from grader.sandbox.protocol.adapters.base import ContainerType
from grader.sandbox.protocol.adapters.stdlib_containers import LIST_TYPE
from grader.sandbox.protocol.errors import ProtocolError, format_untrusted

_MIN_SWEEP_THRESHOLD = 64


def is_unreferenced(holder: Any, key: int, other_holder_count: int = 0) -> bool:
    """Return whether only `holder`, and `other_holder_count` others, refer to `holder[key]`.

    The object is not passed directly, since Python versions differ on what a variable adds to
    its reference count.
    """
    return getrefcount(holder[key]) <= 2 + other_holder_count


class ObjectTable:
    """One side's mapping between object IDs and objects."""

    def __init__(self, is_supervisor: bool) -> None:
        self.is_supervisor = is_supervisor
        self.objects: dict[int, Any] = {}
        self.ids_by_address: dict[int, int] = {}  # keyed by id(object)
        self.exported_ids: set[int] = set()
        # For each synchronized container, its type and its items as the peer last knew them.
        self.snapshots: dict[int, tuple[ContainerType, list[Any]]] = {}
        self._new_ids = count(1, 1) if is_supervisor else count(-1, -1)
        self._sweep_threshold = _MIN_SWEEP_THRESHOLD

    def register(self, value: object) -> int:
        """Add `value` under a new ID, and return the ID."""
        object_id = next(self._new_ids)
        self.objects[object_id] = value
        self.ids_by_address[id(value)] = object_id
        return object_id

    def export(self, value: object) -> int:
        """Register `value` and keep it alive until the peer releases it. Return its ID."""
        object_id = self.register(value)
        self.exported_ids.add(object_id)
        return object_id

    def register_peer_object(self, object_id: int, value: Any) -> Any:
        """Add `value` under an ID that the peer allocated, and return `value`."""
        if (
            type(object_id) is not int
            or (object_id > 0) is self.is_supervisor
            or object_id in self.objects
        ):
            raise ProtocolError(
                f"object_id {format_untrusted(object_id)} is already registered or is not a peer ID"
            )
        self.objects[object_id] = value
        self.ids_by_address[id(value)] = object_id
        return value

    def register_lists(self, lists: list[list[Any]], snapshots: list[list[Any]]) -> list[int]:
        """Start synchronizing lists that arrived as copies. Return IDs for the peer to register."""
        object_ids = [*map(self.register, lists)]
        for object_id, items in zip(object_ids, snapshots, strict=True):
            self.snapshots[object_id] = LIST_TYPE, items
        return object_ids

    def register_peer_lists(self, object_ids: list[int], lists: list[list[Any]]) -> None:
        """Start synchronizing `lists` under the IDs that the peer's `register_lists` returned."""
        for object_id, value in zip(object_ids, lists, strict=True):
            self.register_peer_object(object_id, value)
            self.snapshots[object_id] = LIST_TYPE, value.copy()

    def release(self, object_id: int) -> int:
        """Remove `object_id` from the table, and return it."""
        self.ids_by_address.pop(id(self.objects.pop(object_id)), None)
        self.snapshots.pop(object_id, None)
        self.exported_ids.discard(object_id)
        return object_id

    def schedule_sweep(self) -> None:
        """Make the next `sweep_proxies` scan the table, whatever its size."""
        self._sweep_threshold = 0

    def sweep_proxies(self) -> list[int]:
        """Release unreferenced proxies and return their IDs. Scans only if the table has grown."""
        if len(self.objects) <= self._sweep_threshold:
            return []
        unreferenced_ids = [
            object_id
            for object_id in self.objects
            if object_id not in self.exported_ids
            and object_id not in self.snapshots
            and is_unreferenced(self.objects, object_id)
        ]
        live_count = len(self.objects) - len(unreferenced_ids)
        self._sweep_threshold = _MIN_SWEEP_THRESHOLD + 2 * live_count
        return [self.release(object_id) for object_id in unreferenced_ids]
