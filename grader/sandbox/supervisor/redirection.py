"""Runs in the guest the library calls of a test that concern the student's process.

These are pyplot's functions, which act on the current figure, and the student's doctest examples.
"""

import copy
import sys
from collections.abc import Callable
from functools import cache, wraps
from importlib import import_module
from types import FunctionType, ModuleType
from typing import Any, Protocol

from grader.sandbox.protocol.messages import Operation
from grader.sandbox.protocol.proxies import is_proxy
from grader.sandbox.supervisor.library_patches import is_suite_namespace


class GuestCaller(Protocol):
    """The part of a connection that redirected calls use."""

    @property
    def is_open(self) -> bool: ...

    def request(self, operation: str, *arguments: Any) -> Any: ...

    def call_library_function(self, function: object, /, *args: Any, **keywords: Any) -> Any: ...


_connection: GuestCaller | None = None


def set_redirection_target(connection: GuestCaller) -> None:
    """Send redirected calls through `connection` from now on."""
    global _connection
    _connection = connection


@cache
def redirect_pyplot() -> None:
    """Make a suite's calls of pyplot's functions act on the guest's figures."""
    pyplot = import_module("matplotlib.pyplot")
    for name, function in [*vars(pyplot).items()]:
        is_own_function = type(function) is FunctionType and function.__module__ == pyplot.__name__
        if is_own_function and not name.startswith("_"):
            setattr(pyplot, name, _redirect_function(function))


def _redirect_function(function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def redirected(*args: Any, **keywords: Any) -> Any:
        # A library that calls pyplot needs real figures, not proxies.
        is_from_suite = is_suite_namespace(sys._getframe(1).f_globals, ("matplotlib",))
        if is_from_suite and _connection and _connection.is_open:
            return _connection.call_library_function(redirected, *args, **keywords)
        return function(*args, **keywords)

    return redirected


@cache
def redirect_doctest() -> None:
    """Make doctest execute in the guest every example that it finds in a student's docstring.

    Parsing, and comparing the output with the expected text, stay in this process.
    """
    doctest: Any = import_module("doctest")
    get_test, run_test = doctest.DocTestFinder._get_test, doctest.DocTestRunner.run

    def get_marked_test(finder: Any, owner: Any, name: str, module: Any, *args: Any) -> Any:
        test = get_test(finder, owner, name, module, *args)
        if test is not None:
            test.is_untrusted = _is_remote(owner) or _is_remote(module)
        return test

    def run_marked_test(runner: Any, test: Any, *args: Any, **keywords: Any) -> Any:
        is_untrusted = getattr(test, "is_untrusted", False)
        return run_test(runner, _redirect_test(test) if is_untrusted else test, *args, **keywords)

    doctest.DocTestFinder._get_test, doctest.DocTestRunner.run = get_marked_test, run_marked_test


def _is_remote(value: object) -> bool:
    """Return whether `value` is a proxy. That of a student's module subclasses ModuleType."""
    cls = type(value)
    return is_proxy(value) or (cls is not ModuleType and issubclass(cls, ModuleType))


def _redirect_test(test: Any) -> Any:
    """Return a copy of the DocTest `test`, each of whose examples only makes a request."""
    # A suite's own globals may hold expected values, and an example could read them.
    is_suite = "__file__" in test.globs
    names = tuple(
        (name, value)
        for name, value in test.globs.items()
        if name == "__name__" or not name.startswith("__")
        if is_proxy(value) or not (is_suite or type(value) is ModuleType)
    )
    has_started = False

    def run_example(index: int) -> None:
        nonlocal has_started
        assert _connection
        initial_names, has_started = None if has_started else names, True
        _connection.request(Operation.RUN_EXAMPLE, test.examples[index].source, initial_names)

    redirected = copy.copy(test)
    redirected.globs = {"run_example": run_example}
    redirected.examples = [*map(copy.copy, test.examples)]
    for index, example in enumerate(redirected.examples):
        example.source = f"run_example({index})\n"
    return redirected
