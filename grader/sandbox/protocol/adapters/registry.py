"""The list of value adapters, and lookup tables that merge them with the standard library's."""

import sys

from grader.sandbox.protocol.adapters.allowed_libraries import is_library_allowed
from grader.sandbox.protocol.adapters.base import ContainerType, GlobalGenerator, ValueAdapter
from grader.sandbox.protocol.adapters.numpy_adapter import NumpyAdapter
from grader.sandbox.protocol.adapters.numpy_extras import NumpyExtrasAdapter
from grader.sandbox.protocol.adapters.pandas_adapter import PandasAdapter
from grader.sandbox.protocol.adapters.scipy_adapter import ScipyAdapter
from grader.sandbox.protocol.adapters.stdlib_containers import CONTAINER_TYPES
from grader.sandbox.protocol.adapters.stdlib_immutables import STDLIB_IMMUTABLE_TYPES

# The first that can encode a type is used.
ADAPTERS: tuple[ValueAdapter, ...] = (
    NumpyExtrasAdapter(),
    NumpyAdapter(),
    PandasAdapter(),
    ScipyAdapter(),
)

IMMUTABLE_TYPES = STDLIB_IMMUTABLE_TYPES | {
    tag: immutable for adapter in ADAPTERS for tag, immutable in adapter.immutable_types.items()
}
# Each value holds the class to pass to `create_empty`. An adapter's own function ignores it.
CONTAINER_TYPES_BY_TAG: dict[str, tuple[type, ContainerType]] = {
    **{entry.tag: (object, entry) for adapter in ADAPTERS for entry in adapter.container_types},
    **{entry.tag: (cls, entry) for cls, entry in CONTAINER_TYPES.items()},
}
GLOBAL_GENERATORS = {
    "random": GlobalGenerator(
        get_state=lambda module: module.getstate(),
        set_state=lambda module, state: module.setstate(state),
        advance=lambda module: module._inst.random(),  # A test may have patched `module.random`.
    ),
    **{name: entry for adapter in ADAPTERS for name, entry in adapter.global_generators.items()},
}
VALUE_MODULES = {adapter.package: adapter.module for adapter in ADAPTERS}


def find_adapter(value_type: type) -> ValueAdapter | None:
    """Return the adapter that copies values of `value_type`, without importing any library."""
    for adapter in ADAPTERS:
        if sys.modules.get(adapter.module) and adapter.can_encode(value_type):
            return adapter
    return None


def get_type_tag(value_type: type) -> str:
    """Return the key of `value_type` in IMMUTABLE_TYPES, such as "decimal.Decimal"."""
    return f"{str(value_type.__module__).partition('.')[0]}.{value_type.__qualname__}"


def is_library_module(module: str) -> bool:
    """Return whether `module` is in the standard library or an allowed one with an adapter."""
    package = module.partition(".")[0]
    return package in sys.stdlib_module_names or (
        package in VALUE_MODULES and is_library_allowed(package)
    )


def seed_library_generators(seed: int) -> None:
    """Seed the global random generators of each imported library that has an adapter."""
    for adapter in ADAPTERS:
        adapter.reset(seed)
