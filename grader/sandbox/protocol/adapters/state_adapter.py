"""Copies a library's values by way of their state: nested tuples of atoms, bytes and cells.

A state is (class name, *parts). A cell is a user's object inside the value, such as an item of an
object column, and the codec encodes it like any other value.
"""

import sys
import warnings
from collections.abc import Callable, Mapping
from functools import cached_property, reduce
from importlib import import_module
from operator import is_
from typing import Any, NamedTuple

from grader.sandbox.protocol.adapters.allowed_libraries import is_library_allowed
from grader.sandbox.protocol.adapters.base import (
    ContainerType,
    ImmutableType,
    ValueAdapter,
    ValueEncoder,
)

State = tuple[Any, ...]
MAX_AXIS_LENGTH = 2**24  # bounds a length that takes no space in a message, such as a range's


class LazyModule:
    """Stands for the module `name`, and imports it when an attribute is first read."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        return getattr(sys.modules.get(self._name) or import_module(self._name), attribute)


class StateType(NamedTuple):
    """How to copy the instances of exactly one class. A function raises to refuse a value."""

    get_parts: Callable[[Any], State]
    build: Callable[..., Any]  # called as build(cls, *parts), with untrusted parts
    update: Callable[[Any, Any], None] | None = None  # update(target, source); None if immutable


class StateTypes:
    """The copyable classes of `module`, by their dotted names in it, which practice data stores."""

    def __init__(self, module: str, types_by_name: Mapping[str, StateType]) -> None:
        self.module = module
        self._types_by_name = types_by_name

    @cached_property
    def _classes_by_name(self) -> dict[str, type]:
        """A name may also be that of a singleton, or be missing from the installed version."""
        module: Any = import_module(self.module)
        values = {
            name: reduce(lambda owner, part: getattr(owner, part, None), name.split("."), module)
            for name in self._types_by_name
        }
        return {
            name: value if isinstance(value, type) else type(value)
            for name, value in values.items()
            if value is not None
        }

    @cached_property
    def _names_by_class_id(self) -> dict[int, str]:
        return {id(cls): name for name, cls in self._classes_by_name.items()}

    def find_type(self, cls: type) -> StateType | None:
        return self._types_by_name.get(self._names_by_class_id.get(id(cls), ""))

    def get_state(self, value: Any) -> State:
        name = self._names_by_class_id[id(type(value))]
        return name, *self._types_by_name[name].get_parts(value)

    def build(self, state: State, expected_class: Any = object) -> Any:
        """Return the value of an untrusted `state`, which must be an `expected_class`."""
        name, *parts = check_type(state, tuple)
        cls = self._classes_by_name[check_type(name, str)]
        if not issubclass(cls, expected_class):
            raise TypeError(f"the state describes a {name}, not a {expected_class}")
        return check_type(self._types_by_name[name].build(cls, *parts), cls)


class StateAdapter(ValueAdapter):
    """An adapter for `state_types`. A value that it cannot rebuild is left to a proxy."""

    def __init__(self, state_types: StateTypes) -> None:
        self.module = state_types.module
        self.package = self.module.partition(".")[0]
        self._state_types = state_types
        self._immutable_tag = f"{self.package}:immutable"
        self._mutable_type = ContainerType(
            f"{self.package}:mutable",
            get_header=lambda _: (),
            create_empty=None,
            get_items=self._get_items,
            set_items=self._set_items,
            is_same_item=_is_same_part,
            build=self._build,
        )
        self.immutable_types = {
            self._immutable_tag: ImmutableType(state_types.get_state, self._build)
        }
        self.container_types = (self._mutable_type,)

    def can_encode(self, value_type: type) -> bool:
        return self._state_types.find_type(value_type) is not None

    def encode(self, value: Any, encoder: ValueEncoder, depth: int) -> list[Any] | None:
        state = self._get_items(value)
        if not self._mutable_type.can_build(state):
            return None
        if self._find_update(value):
            return encoder.encode_container(value, self._mutable_type, depth)
        return [self._immutable_tag, *encoder.encode_items(state, depth)]

    def get_content(self, value: Any) -> object:
        """Return the state of `value`, without the details that reading it may change."""
        return self._state_types.get_state(value)

    def _find_update(self, value: Any) -> Callable[[Any, Any], None] | None:
        state_type = self._state_types.find_type(type(value))
        return state_type.update if state_type else None

    def _get_items(self, value: Any) -> list[Any]:
        """Return the state of `value`, or no items if a part of it cannot be copied."""
        try:
            with warnings.catch_warnings(action="ignore"):
                return [*self._state_types.get_state(value)]
        except Exception:
            return []

    def _set_items(self, value: Any, items: list[Any]) -> None:
        if not (update := self._find_update(value)):
            raise TypeError(f"a {type(value).__name__} is immutable")
        update(value, check_type(self._build(*items), type(value)))

    def _build(self, *state: Any) -> Any:
        if not is_library_allowed(self.package):
            raise ImportError(f"the course's libraries do not include {self.package}")
        with warnings.catch_warnings(action="ignore"):  # A test may be recording warnings.
            return self._state_types.build(state)


def check_type(value: Any, *expected_types: type) -> Any:
    """Return `value` if its class is exactly one of `expected_types`, or raise TypeError."""
    if type(value) not in expected_types:
        raise TypeError(f"a part is a {type(value).__name__}, not one of {expected_types}")
    return value


def check_length(length: Any) -> int:
    """Return `length` if it is valid for an axis, or raise an exception."""
    if not 0 <= check_type(length, int) <= MAX_AXIS_LENGTH:
        raise ValueError(f"an axis length is not between 0 and {MAX_AXIS_LENGTH}")
    return int(length)


def replace_attributes(target: Any, source: Any) -> None:
    vars(target).clear()
    vars(target).update(vars(source))


def _is_same_part(current: Any, previous: Any) -> bool:
    """Compare tuples and atoms by value, and cells by identity, so that no user's code runs."""
    part_type = type(current)
    if current is previous or part_type is not type(previous):
        return current is previous
    if part_type is tuple:
        return len(current) == len(previous) and (
            all(map(is_, current, previous)) or all(map(_is_same_part, current, previous))
        )
    return part_type in (bytes, str, int) and bool(current == previous)
