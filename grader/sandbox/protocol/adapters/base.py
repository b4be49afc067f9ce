"""The descriptions of copyable types, and the `ValueAdapter` that groups them for a library."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from importlib import import_module
from operator import is_
from typing import Any, NamedTuple, Protocol


class ImmutableType(NamedTuple):
    """How to copy an immutable value: `build(*get_parts(value))` equals `value`.

    In the supervisor, `build` receives untrusted parts. It may raise any Exception to reject them.
    """

    get_parts: Callable[[Any], tuple[Any, ...]]
    build: Callable[..., Any]


class ContainerType(NamedTuple):
    """How to copy a mutable value, and how to keep the two copies synchronized."""

    tag: str
    get_header: Callable[[Any], tuple[Any, ...]]  # fixed properties, such as a deque's maxlen
    create_empty: Any  # called as create_empty(cls, *header); None if `build` is set
    get_items: Callable[[Any], list[Any]]
    set_items: Callable[[Any, list[Any]], None]
    is_same_item: Callable[[Any, Any], bool] = is_
    build: Callable[..., Any] | None = None  # build(*items), for a value that cannot start empty

    def can_build(self, items: list[Any]) -> bool:
        """Return whether the peer will accept `items`."""
        try:
            if self.build:
                self.build(*items)
        except Exception:
            return False
        return True

    def has_same_items(self, current: list[Any], previous: list[Any]) -> bool:
        """Return whether two results of `get_items` show that the container is unchanged."""
        return len(current) == len(previous) and all(map(self.is_same_item, current, previous))


class GlobalGenerator(NamedTuple):
    """Access to the global random generator of a module. Each function takes that module."""

    get_state: Callable[[Any], object]  # must be encodable, and comparable with ==
    set_state: Callable[[Any, Any], None]
    advance: Callable[[Any], object]  # draws one number


class ValueEncoder(Protocol):
    """The part of the codec that an adapter uses."""

    def encode_items(self, items: Any, depth: int) -> Any: ...

    def can_send_view(self, base: object) -> bool: ...

    def encode_container(
        self, value: Any, container_type: ContainerType, depth: int, synchronize: bool = True
    ) -> list[Any]: ...


class ValueAdapter(ABC):
    """Everything that the protocol knows about one third-party library.

    Defining an adapter must not import the library, because most guests never use it.
    """

    package: str  # the library's top-level module
    module: str  # the module that defines the copied classes
    shared_class_names: tuple[str, ...] = ()  # classes in `package` that are sent by name
    # These two decode nodes by their tag. A value whose `get_type_tag` is a key of
    # `immutable_types` is also encoded by that entry, without a call to `encode`.
    immutable_types: Mapping[str, ImmutableType] = {}
    container_types: tuple[ContainerType, ...] = ()
    global_generators: Mapping[str, GlobalGenerator] = {}  # by module name

    @abstractmethod
    def can_encode(self, value_type: type) -> bool:
        """Return whether `encode` copies values of `value_type`. The library is imported."""

    @abstractmethod
    def encode(self, value: Any, encoder: ValueEncoder, depth: int) -> list[Any] | None:
        """Return a node for `value`, tagged as one of `immutable_types` or `container_types`.

        Return None if a copy would differ from `value`. The peer then gets a proxy.
        """

    def to_builtin(self, value: Any) -> Any:
        """Return the built-in number, string or list that corresponds to `value`, or `value`."""
        return value

    def reset(self, seed: int) -> None:  # noqa: B027
        """Seed the library's global random generators, if they are imported."""


def create_lazy_constructor(module: str, name: str) -> Callable[..., Any]:
    """Return a function that calls `module.name`, and imports `module` only when called."""
    return lambda *parts: getattr(sys.modules.get(module) or import_module(module), name)(*parts)
