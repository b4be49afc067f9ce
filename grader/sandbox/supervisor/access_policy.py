"""Decides what a student's code may do with an object that a test passed to it."""

import io
import random
import sys
import types
from typing import Any

from grader.sandbox.protocol.adapters.registry import (
    IMMUTABLE_TYPES,
    find_adapter,
    get_type_tag,
    is_library_module,
)
from grader.sandbox.protocol.adapters.stdlib_containers import CONTAINER_TYPES, IMMUTABLE_BASES
from grader.sandbox.protocol.messages import Operation
from grader.sandbox.protocol.operations import OPERATION_HANDLERS, apply_operator, call_function
from grader.sandbox.protocol.proxies import (
    OPTIONAL_OPERATORS,
    PROXY_OPERATORS,
    UNIVERSAL_OPERATORS,
    ProxyMetaclass,
    get_proxy_info,
    is_proxy,
)
from grader.sandbox.protocol.shared_names import get_shared_name, is_in_package
from grader.sandbox.supervisor.sqlite_guard import SQLITE_ADMINISTRATION_METHODS

_ALLOWED_PRIVATE_NAMES = frozenset(
    {"__name__", "__qualname__", "__module__", "__doc__", "_fields", "_asdict", "_replace"}
)
# Library methods that traverse attributes or frames for their caller, bypassing these checks.
_INTROSPECTING_METHODS = frozenset({"format", "format_map", "configure_mock", "findCaller", "mro"})
_MOCK_API_PREFIXES = (
    "assert_",
    "attach_mock",
    "call_",
    "called",
    "method_calls",
    "mock_",
    "reset_mock",
)
_MOCK_SETTINGS = ("side_effect", "return_value")
_INTERPRETER_TYPES = (types.ModuleType, types.FrameType, types.CodeType, types.TracebackType)
_READABLE_BASES = (
    *IMMUTABLE_BASES,
    *CONTAINER_TYPES,
    *(types.FunctionType, types.MethodType, types.BuiltinFunctionType),
    *(io.IOBase, BaseException),
)
_TEST_RUNNER_PACKAGES = ("_pytest", "pluggy", "grader", "unittest.case")
_ATTRIBUTE_OPERATIONS = (
    Operation.GET_ATTRIBUTE,
    Operation.SET_ATTRIBUTE,
    Operation.DELETE_ATTRIBUTE,
)


def exposes_test_internals(value: object) -> bool:
    """Return whether `value` gives access to the tests or their runner, and so is never sent."""
    value_type = type(value)
    if issubclass(value_type, BaseException) or "approx" in value_type.__name__.lower():
        return False
    return issubclass(value_type, _INTERPRETER_TYPES) or is_in_package(
        str(value_type.__module__), _TEST_RUNNER_PACKAGES
    )


def perform_guest_operation(operation: str, arguments: tuple[Any, ...]) -> Any:
    """Perform a guest's request, or raise TypeError or AttributeError if it is not allowed.

    The caller has verified that `arguments[0]` is an object that a test exported.
    """
    target = arguments[0]
    if operation in (Operation.CALL, Operation.COPY):
        return OPERATION_HANDLERS[operation](*arguments)
    is_method_call = operation == Operation.CALL_METHOD
    if (is_method_call or operation == Operation.APPLY_OPERATOR) and (
        arguments[1] in PROXY_OPERATORS
    ):
        name, args = arguments[1:3]
        if isinstance(target, type) or name in UNIVERSAL_OPERATORS:
            return apply_operator(target, name, args)
        keywords = arguments[3] if is_method_call else None
        return call_function(getattr(target, name), keywords, *args)
    if operation not in _ATTRIBUTE_OPERATIONS:
        raise TypeError(f"an object from the test does not support {operation}")
    name = arguments[1]
    if operation == Operation.SET_ATTRIBUTE and name == "__signature__":
        return None  # pyplot sets it on a patched `show`, and only documentation reads it.
    if type(name) is not str or not _is_name_allowed(target, name):
        raise AttributeError(f"an object from the test has no attribute {name!r}")
    if operation == Operation.SET_ATTRIBUTE and name == "row_factory":
        arguments = target, name, _localize_row_factory(arguments[2])
    if operation != Operation.GET_ATTRIBUTE:
        return OPERATION_HANDLERS[operation](*arguments)
    value = getattr(target, name)
    if not (_is_value_allowed(value, target) or _is_column_selection(target, name, value)):
        raise AttributeError(f"{name!r} of an object from the test is out of reach")
    return value


def _localize_row_factory(factory: object) -> object:
    """Return this process's `sqlite3.Row` for the guest's, which accepts only a real cursor."""
    row_class = getattr(sys.modules.get("sqlite3"), "Row", None)
    is_row = type(factory) is ProxyMetaclass and get_proxy_info(factory).library_class is row_class
    return row_class if row_class and is_row else factory


def is_mock(value: object) -> bool:
    """Return whether `value` is a mock, or a function that `create_autospec` made."""
    if type(value) is types.FunctionType:
        value = vars(value).get("mock")
    mock = sys.modules.get("unittest.mock")
    return mock is not None and issubclass(type(value), mock.NonCallableMock)


def _is_name_allowed(target: object, name: str) -> bool:
    """Return whether a guest may get, set or delete the attribute `name` of `target`."""
    if name == "_randbelow":  # for an unbound call such as `random.Random.sample(rng, ...)`
        return issubclass(type(target), random.Random)
    if name.startswith("_"):
        return name in _ALLOWED_PRIVATE_NAMES or name in OPTIONAL_OPERATORS
    if is_mock(target) and (name.startswith(_MOCK_API_PREFIXES) or name in _MOCK_SETTINGS):
        return False
    target_class = target if isinstance(target, type) else type(target)
    defining_class = next((cls for cls in target_class.__mro__ if name in vars(cls)), None)
    if defining_class is None:
        return name not in _INTROSPECTING_METHODS or not isinstance(target, type)
    if is_in_package(defining_class.__module__, _TEST_RUNNER_PACKAGES):
        return False
    if defining_class.__module__ == "sqlite3" and name in SQLITE_ADMINISTRATION_METHODS:
        return False
    return not (name in _INTROSPECTING_METHODS and is_library_module(defining_class.__module__))


def _is_column_selection(target: object, name: str, value: object) -> bool:
    """Return whether `value` is pandas' `groups.name`, which equals the allowed `groups[name]`."""
    return (
        all(is_in_package(str(type(item).__module__), ("pandas",)) for item in (target, value))
        and name not in object.__dir__(target)  # so it came from `__getattr__`
    )


def _is_value_allowed(value: object, owner: object) -> bool:
    """Return whether a guest may receive `value`, an attribute of `owner`.

    Data, methods and test doubles are allowed. The internals of library objects, such as a
    generator's frame or a logger's manager, are not.
    """
    value_type = type(value)
    if exposes_test_internals(value):
        return False
    owner_class = owner if isinstance(owner, type) else type(owner)
    return (
        value is None
        or is_proxy(value)
        or is_mock(value)
        or not is_library_module(owner_class.__module__)
        or not is_library_module(value_type.__module__)
        or issubclass(value_type, _READABLE_BASES)
        or get_type_tag(value_type) in IMMUTABLE_TYPES
        or bool(find_adapter(value_type) or get_shared_name(value))
    )
