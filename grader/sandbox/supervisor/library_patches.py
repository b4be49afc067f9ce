"""Finds the attributes of libraries' modules and classes that a test has replaced."""

import sys
from types import FunctionType, MethodType, ModuleType
from typing import Any

from grader.sandbox.protocol.proxies import is_proxy
from grader.sandbox.protocol.shared_names import is_in_package, is_installed_file
from grader.sandbox.supervisor.access_policy import is_mock
from grader.sandbox.supervisor.state import SessionState


class LibraryPatchFinder:
    """Searches the modules, classes and attributes whose names are all among `identifiers`.

    A patch is recognized by its value, since a test may import a library and patch it at once.
    """

    def __init__(self, identifiers: frozenset[str]) -> None:
        self._identifiers = identifiers
        self._module_count = 0
        self._owners: dict[int, tuple[str, str, Any]] = {}  # (module name, name prefix, owner)
        self._genuine_values: dict[int, object] = {}  # by ID: values that are no test doubles

    def find_patches(self, state: SessionState) -> dict[tuple[str, str], object]:
        """Return each test double by (module name, qualified name)."""
        if len(sys.modules) != self._module_count:
            self._module_count = len(sys.modules)
            self._add_owners(state)
        patches = {}
        for module_name, prefix, owner in self._owners.values():
            attributes = vars(owner)
            for name in sorted(self._identifiers & attributes.keys()):
                if id(value := attributes[name]) in self._genuine_values:
                    continue
                if is_test_double(value, state.libraries):
                    patches[module_name, prefix + name] = value
                else:
                    self._genuine_values[id(value)] = value
        return patches

    def _add_owners(self, state: SessionState) -> None:
        for module_name, module in [*sys.modules.items()]:
            is_named = module_name.rpartition(".")[2] in self._identifiers
            if not is_named or module_name == "sys":  # Its streams belong to each process.
                continue
            if not (state.is_library_module(module_name) and isinstance(module, ModuleType)):
                continue
            self._owners.setdefault(id(module), (module_name, "", module))
            for name in self._identifiers & vars(module).keys():
                cls = vars(module)[name]
                is_class = issubclass(type(cls), type) and not is_proxy(cls)
                if is_class and not is_test_double(cls, state.libraries):
                    self._owners.setdefault(id(cls), (module_name, f"{name}.", cls))


def is_test_double(value: Any, libraries: tuple[str, ...]) -> bool:
    """Return whether `value` is a mock, or a function, class or object that the suite defines."""
    if type(value) in (staticmethod, classmethod, MethodType):
        value = value.__func__
    elif type(value) is property:
        value = value.fget
    if is_proxy(value):
        return False
    if is_mock(value):
        return True
    if type(value) is FunctionType:
        namespace = value.__globals__
    else:
        cls = value if issubclass(type(value), type) else type(value)
        module = sys.modules.get(str(cls.__module__))
        namespace = vars(module) if type(module) is ModuleType else {}
    return is_suite_namespace(namespace, libraries)


def is_suite_namespace(namespace: dict[str, Any], libraries: tuple[str, ...]) -> bool:
    """Return whether `namespace` is the globals of one of the course's own modules.

    `libraries` are excluded by name, since an editable installation can be in any directory.
    """
    path, name = namespace.get("__file__"), str(namespace.get("__name__"))
    is_library = is_installed_file(str(path)) or is_in_package(name, ("grader", *libraries))
    return bool(path) and not is_library
