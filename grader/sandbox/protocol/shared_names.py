"""Classes and singletons that exist in both processes, and so are sent by name."""

import os
import sys
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from grader.sandbox.protocol.adapters.registry import ADAPTERS, is_library_module

_VALUE_CLASSES = {
    "builtins": "object bool int float complex str bytes bytearray list tuple dict set frozenset",
    "collections": "Counter OrderedDict defaultdict deque",
    "datetime": "date datetime time timedelta",
    "decimal": "Decimal",
    "fractions": "Fraction",
    "inspect": "_empty",
}
_STATELESS_BASE_CLASSES = {
    "abc": "ABC",
    "enum": "Enum ReprEnum IntEnum StrEnum Flag IntFlag",
    "collections.abc": "Sequence MutableSequence Mapping MutableMapping Set MutableSet",
}
_SINGLETONS = {"dataclasses": "_FIELD _FIELD_CLASSVAR _FIELD_INITVAR MISSING"}
_SHARED_NAMES = {
    (module, name)
    for table in (_VALUE_CLASSES, _STATELESS_BASE_CLASSES, _SINGLETONS)
    for module, names in table.items()
    for name in names.split()
} | {(adapter.package, name) for adapter in ADAPTERS for name in adapter.shared_class_names}
# Their exceptions, such as SkipTest, control a test run, so a guest must not raise the real ones.
_TEST_CONTROL_PACKAGES = ("unittest", "bdb", "doctest")
_STDLIB_PREFIX = os.path.dirname(os.__file__) + os.sep
MISSING = object()
# What a test's patches have replaced in a guest, by (id(owner), attribute name).
_original_attributes: dict[tuple[int, str], object] = {}


def is_installed_file(path: str) -> bool:
    """Return whether `path` belongs to the standard library or to an installed package."""
    return path.startswith(_STDLIB_PREFIX) or "-packages" in path


def is_in_package(module: str, packages: tuple[str, ...]) -> bool:
    """Return whether `module` is one of `packages`, or a submodule of one."""
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


def get_shared_name(value: object) -> tuple[str, str] | None:
    """Return (module, name) if `value` is allowlisted or a library's exception class, else None."""
    if isinstance(value, type):
        module, name = str(value.__module__), value.__qualname__
        is_shared = (module, name) in _SHARED_NAMES or _is_library_exception(module, value)
        return (module, name) if is_shared and get_imported_value(module, name) is value else None
    module = str(type(value).__module__)
    for name in _SINGLETONS.get(module, "").split():
        if get_imported_value(module, name) is value:
            return module, name
    return None


def resolve_untrusted_name(module: str, name: str) -> Any:
    """Return the value for a name that a guest sent. Only allowlisted modules are imported.

    Any other name resolves to `Exception`, unless it is an exception class of an imported
    library: no test can expect an exception from a module that it never imported.
    """
    if (module, name) in _SHARED_NAMES:
        return getattr(import_module(module), name)
    value = get_imported_value(module, name)
    return value if _is_library_exception(module, value) else Exception


def resolve_trusted_name(module: str, qualified_name: str) -> Any:
    """Import `module`, and return the unpatched value for a name that the supervisor sent."""
    value: Any = import_module(module)
    for attribute in qualified_name.split("."):
        original = _original_attributes.get((id(value), attribute), MISSING)
        value = getattr(value, attribute) if original is MISSING else original
    return value


def remember_original(owner: object, name: str) -> None:
    """Keep an attribute of a library's module or class available by name while it is patched."""
    if issubclass(type(owner), ModuleType | type) and name in vars(owner):
        _original_attributes.setdefault((id(owner), name), getattr(owner, name, MISSING))


def get_imported_value(module: str, qualified_name: str) -> object:
    """Return the value with that name, or None. This imports nothing and runs no `__getattr__`."""
    value: object = sys.modules.get(module)
    for name in qualified_name.split("."):
        value = vars(value).get(name) if issubclass(type(value), ModuleType | type) else None
    return value


def get_exception_names(cls: type) -> tuple[str, ...]:
    """Return the names of the library classes in the MRO of `cls`, most specific first.

    A student's own class names are omitted, because they could be made to spell hidden inputs.
    """
    # Caching a student's class would keep it alive, and could run their code to hash it.
    is_builtin = type(cls) is type and cls.__module__ == "builtins"
    return (_list_shared_bases if is_builtin else _list_shared_bases.__wrapped__)(cls)


@cache
def _list_shared_bases(cls: type) -> tuple[str, ...]:
    return tuple(base.__name__ for base in cls.__mro__[:-1] if get_shared_name(base))


def _is_library_exception(module: str, value: object) -> bool:
    return (
        isinstance(value, type)
        and issubclass(value, BaseException)
        and is_library_module(module)
        and not is_in_package(module, _TEST_CONTROL_PACKAGES)
        and not is_in_package(value.__module__, _TEST_CONTROL_PACKAGES)
    )
