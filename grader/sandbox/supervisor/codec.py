"""The supervisor's codec. It limits what a guest learns about a test's objects and classes."""

import os
import sys
from types import BuiltinFunctionType, MethodDescriptorType, MethodType, ModuleType, TracebackType
from typing import Any

from grader.sandbox.protocol.adapters.registry import (
    IMMUTABLE_TYPES,
    find_adapter,
    get_type_tag,
    is_library_module,
)
from grader.sandbox.protocol.adapters.stdlib_containers import CONTAINER_TYPES, get_builtin_base
from grader.sandbox.protocol.awaitables import wrap_coroutine
from grader.sandbox.protocol.batch import CallResult
from grader.sandbox.protocol.codec import Codec
from grader.sandbox.protocol.errors import ProtocolError, format_untrusted
from grader.sandbox.protocol.messages import Tag
from grader.sandbox.protocol.object_table import ObjectTable
from grader.sandbox.protocol.proxies import (
    OPTIONAL_OPERATORS,
    RequestSender,
    get_proxy_info,
    is_proxy,
    overrides_numpy,
)
from grader.sandbox.protocol.shared_names import (
    get_imported_value,
    get_shared_name,
    is_installed_file,
)
from grader.sandbox.supervisor.access_policy import exposes_test_internals
from grader.sandbox.supervisor.failures import validate_location
from grader.sandbox.supervisor.library_patches import is_test_double
from grader.sandbox.supervisor.sqlite_guard import restrict_sqlite_connection
from grader.sandbox.supervisor.state import BoundaryUse, SessionState

# A guest gets no ID for a function of these, with which it could pass `eval` to a test's object.
_BUILTIN_FUNCTION_MODULES = ("builtins", "io", "_io", "math", "_operator")
_LANGUAGE_MODULES = ("builtins", "abc", "collections.abc", "dataclasses", "enum", "typing")
_VALUE_MODULES = (*_LANGUAGE_MODULES, "numbers")


class SupervisorCodec(Codec):
    """Encodes a test's values for a guest, and decodes the results of a batch."""

    def __init__(self, sender: RequestSender, state: SessionState) -> None:
        super().__init__(ObjectTable(is_supervisor=True), sender)
        self._state = state
        # Classes that were sent only as the type or base of something else. A guest cannot use one.
        self._description_only_ids: set[int] = set()
        self._batch_size = 0
        self._batch_results: list[CallResult] | None = None

    def was_passed_by_test(self, value: object) -> bool:
        """Return whether a test passed `value` itself, so that the guest may operate on it."""
        object_id = self.table.ids_by_address.get(id(value))
        return object_id in self.table.exported_ids and object_id not in self._description_only_ids

    def expect_batch(self, call_count: int) -> None:
        """Prepare to decode the results of `call_count` calls."""
        self._batch_size, self._batch_results = call_count, None

    def pop_batch_results(self) -> list[CallResult] | None:
        """Return the results decoded since `expect_batch`, or None if the guest sent none."""
        results, self._batch_results = self._batch_results, None
        return results

    def can_send_view(self, base: object) -> bool:
        """Return False. The copy of a view has other strides and overlaps no other array."""
        self._state.record_boundary_use(BoundaryUse.OBJECTS)
        return False

    def _record_uncopyable_change(self) -> None:
        self._state.record_boundary_use(BoundaryUse.LIBRARY)

    def find_library_name(self, value: Any) -> tuple[str, str] | None:
        """Return (module, qualified name) for a class or function that the guest has a copy of."""
        value_type: Any = type(value)
        if value_type is MethodDescriptorType and value.__objclass__.__module__ == "builtins":
            return "builtins", value.__qualname__
        is_library, libraries = self._state.is_library_module, self._state.libraries
        if not callable(value) or is_proxy(value) or is_test_double(value, libraries):
            return None
        # Reading an attribute of an arbitrary callable object could run the suite's code.
        if not (issubclass(value_type, type) or is_library(str(value_type.__module__))):
            return None
        module = getattr(value, "__module__", None) or value_type.__module__
        name = getattr(value, "__qualname__", None) or getattr(value, "__name__", None)
        if type(module) is not str or type(name) is not str or not is_library(module):
            return None
        if value_type is BuiltinFunctionType and type(value.__self__) is not ModuleType:
            return None
        current = get_imported_value(module, name)
        is_patched = value_type is not MethodType and is_test_double(current, libraries)
        return (module, name) if current is value or is_patched else None

    def _encode_name(self, value: object, module: str, name: str) -> list[Any]:
        if issubclass(type(value), type) or module in _BUILTIN_FUNCTION_MODULES:
            return [Tag.NAME, module, name]
        # With an ID, the function keeps its identity if it is sent back. It is not exported.
        self._state.record_boundary_use(BoundaryUse.OBJECTS)
        return [Tag.NAME, module, name, self.table.register(value)]

    def find_library_class(self, module: str, qualified_name: str) -> type | None:
        """Return the imported class with a name that the guest sent. It must never be called."""
        if module in _VALUE_MODULES or not self._state.is_library_module(module):
            return None
        cls = get_imported_value(module, qualified_name)
        if not isinstance(cls, type) or self.find_library_name(cls) != (module, qualified_name):
            return None
        # Library code trusts such an instance to hold a value, which a proxy does not.
        is_value = (
            cls in CONTAINER_TYPES
            or get_type_tag(cls) in IMMUTABLE_TYPES
            or find_adapter(cls)
            or get_shared_name(cls)
        )
        return None if is_value else cls

    def _encode_reference(self, object_id: int, value: object) -> list[Any]:
        if object_id in self._description_only_ids:
            if name := self.find_library_name(value):
                return [Tag.NAME, *name]
            self._description_only_ids.discard(object_id)
        return [Tag.REFERENCE, object_id]

    def _encode_object(self, value: Any, depth: int) -> Any:
        value_type = type(value)
        if value_type is TracebackType:
            return None
        if not is_proxy(value):
            if name := self.find_library_name(value):
                return self._encode_name(value, *name)
            if issubclass(value_type, os.DirEntry) or value_type.__name__ == "LocalPath":
                return [Tag.PATH, os.fspath(value)]
            if exposes_test_internals(value):
                raise ProtocolError(
                    f"the access policy forbids sending {format_untrusted(value)}",
                    f"a {value_type.__name__} object, which would open the tests to it",
                )
            restrict_sqlite_connection(value)
        node = super()._encode_object(value, depth)
        if issubclass(value_type, type) and node[0] == Tag.CLASS:
            self._description_only_ids.discard(node[1])
        if type(node) is list and node[0] in (Tag.FUNCTION, Tag.INSTANCE, Tag.CLASS):
            is_library = node[0] == Tag.INSTANCE and _is_library_instance(value)
            self._state.record_boundary_use(
                BoundaryUse.LIBRARY if is_library else BoundaryUse.OBJECTS
            )
        return node

    def _encode_class(self, cls: type, depth: int) -> Any:
        node = super()._encode_class(cls, depth)
        if node[0] == Tag.CLASS:
            self._description_only_ids.add(node[1])
        return node

    def _list_members(self, cls: type) -> tuple[str, ...]:
        """Reveal only operators, and overrides of the built-in base's public methods."""
        base = get_builtin_base(cls)
        return tuple(
            name
            for name in super()._list_members(cls)
            if name in OPTIONAL_OPERATORS or (name[0] != "_" and hasattr(base, name))
        )

    def _decode_object(self, tag: str, node: list[Any], depth: int) -> Any:
        if tag != Tag.BATCH_RESULTS or depth > 1:
            value = super()._decode_object(tag, node, depth)
            if tag == Tag.CLASS:
                module_name, name = str(value.__module__), value.__qualname__
                if self._state.is_solution_module(module_name) and overrides_numpy(value):
                    self._state.has_guarded_class = True
                    self._state.record.add_guard_use()
                is_own = self._state.is_solution_module(module_name) or _is_language_type(
                    module_name, name
                )
                is_own &= not get_proxy_info(value).extends_value_library
                self._state.record_boundary_use(
                    BoundaryUse.OBJECTS if is_own else BoundaryUse.LIBRARY
                )
            return wrap_coroutine(value) if tag == Tag.INSTANCE else value
        nodes = node[1]
        if type(nodes) is not list or len(nodes) != self._batch_size:
            raise ProtocolError(f"the batch results are not a list of {self._batch_size} nodes")
        self._batch_results = [self._decode_call_result(item, depth + 1) for item in nodes]
        return None

    def _decode_call_result(self, node: Any, depth: int) -> CallResult:
        if type(node) is not list:
            return CallResult(node)
        if node[0] != Tag.CALL_DETAILS:
            return CallResult(self.decode(node, depth))
        _, value_node, names, changed_arguments, file, line = node
        return CallResult(
            self.decode(value_node, depth),
            tuple(map(str.__str__, names)),  # raises TypeError for a name that is not a string
            changed_arguments is True,
            *validate_location(self._state.files, file, line),
        )


def _is_language_type(module_name: str, name: str) -> bool:
    """Return whether the class is part of the language itself, such as a generator or a method."""
    return module_name in _LANGUAGE_MODULES and name not in (
        "coroutine",
        "async_generator",
        "module",
    )


def _is_library_instance(value: object) -> bool:
    """Return whether the class of `value` comes from the standard library or from a package."""
    module_name = str(type(value).__module__)
    path = getattr(sys.modules.get(module_name), "__file__", None) or ""
    is_installed = is_library_module(module_name) or is_installed_file(path)
    return is_installed and not _is_language_type(module_name, type(value).__qualname__)
