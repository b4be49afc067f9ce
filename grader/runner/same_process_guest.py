"""Runs a suite with pytest inside a guest, beside the solution. This code is untrusted.

The solution can replace any of it, so `same_process.py` validates all that it returns.
"""

import builtins
import json
import os
import subprocess
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NoReturn

from grader.runner.assertion_message import find_assertion_message
from grader.runner.missing_names import find_loaded_global
from grader.runner.pytest_driver import PytestOptions, PytestSession, import_pytest_plugins, is_skip
from grader.runner.seeding import seed_generators
from grader.sandbox.protocol.api import get_exception_names

import_pytest_plugins(include_rare=True)


class _MissingName:
    """Stands in for a name that the solution lacks, so that the other tests are still collected."""

    last_called = ""  # A test that catches the NameError must still fail.

    def __init__(self, name: str) -> None:
        self._name = name

    def __call__(self, *_: object, **__: object) -> NoReturn:
        _MissingName.last_called = self._name
        raise NameError(f"the solution does not define {self._name}", name=self._name)


class _ProgramStartError(Exception):
    """A guest cannot start a program, so the worker must run this test itself."""

    was_raised = False  # A test may catch it.


def _refuse_program(*_: object, **__: object) -> NoReturn:
    _ProgramStartError.was_raised = True
    raise _ProgramStartError


class GuestSuite:
    """Its methods return JSON text, which needs no proxy."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._directory = os.getcwd()
        self._solution_filenames = settings["solution_filenames"]
        self._explains_failures = settings["explains_failures"]
        self._shows_messages = settings["shows_messages"]
        if settings["defers_programs"]:
            subprocess.Popen._execute_child = os.system = _refuse_program  # type: ignore[attr-defined]
        sys.path.insert(0, self._directory)
        seed_generators(settings["seed"])
        test_paths = [Path(self._directory, name) for name in settings["test_filenames"]]
        with _allow_missing_names(self._solution_filenames):
            options = PytestOptions(**settings["options"])
            self._session = PytestSession(test_paths, test_paths[0].parent, options)
        seed_generators(settings["seed"])

    def describe_collection(self) -> str:
        errors = self._session.collection_errors
        tests = [
            {
                "id": test.id,
                "weight": test.weight,
                "timeout_seconds": test.timeout_seconds,
                "is_strict_xfail": test.is_strict_xfail,
                "is_comparison": test.comparison is not None,
            }
            for test in self._session.tests
        ]
        reports = {filename: self._create_report(error) for filename, error in errors.items()}
        return json.dumps({"tests": tests, "errors": reports})

    def run_test(self, index: int) -> str:
        test = self._session.tests[index]
        _MissingName.last_called, _ProgramStartError.was_raised = "", False
        error, partial_credit = self._session.run_test(test)
        if isinstance(error, MemoryError):
            raise error
        # pytest raises a shared fixture's exception again for each later test.
        if _ProgramStartError.was_raised or isinstance(error, _ProgramStartError):
            return json.dumps({"status": "failed", "starts_program": True})
        if missing_name := _MissingName.last_called or _find_missing_global(test.function):
            return json.dumps({"status": "failed", "missing_name": missing_name})
        return json.dumps(self._create_report(error) | {"partial_credit": partial_credit})

    def _create_report(self, error: BaseException | None) -> dict[str, object]:
        if error is None:
            return {"status": "passed"}
        report: dict[str, object] = {"status": "skipped" if is_skip(error) else "failed"}
        suite_line = ""
        for frame in traceback.extract_tb(error.__traceback__):
            filename = frame.filename.removeprefix(self._directory + os.sep)
            if filename in self._solution_filenames:
                report |= {"file": filename, "line": frame.lineno}
                report["exception_name"] = get_exception_names(type(error))[0]
            elif filename != frame.filename:
                suite_line = frame.line or ""
        if self._explains_failures:
            summary = traceback.format_exception_only(error)[-1].strip()
            report["explanation"] = f"{summary} ({suite_line})" if suite_line else summary
        if self._shows_messages and "file" not in report:  # Otherwise the solution raised it.
            report["message"] = find_assertion_message(
                error, lambda path: path.is_relative_to(self._directory), repr
            )
        return report


def _find_missing_global(function: Any) -> str:
    namespace = getattr(function, "__globals__", {})
    missing = {key: value._name for key, value in namespace.items() if type(value) is _MissingName}
    return missing.get(find_loaded_global(function, missing) or "", "")


@contextmanager
def _allow_missing_names(solution_filenames: list[str]) -> Iterator[None]:
    """Make `from solution import name` succeed for any name."""
    original_import = builtins.__import__
    solution_modules = {
        name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        for name in solution_filenames
    }

    def import_with_placeholders(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        module = original_import(name, globals, locals, fromlist, level)
        is_suite = globals and globals.get("__name__") not in solution_modules
        if is_suite and name in solution_modules:
            for attribute in [n for n in fromlist or () if n != "*" and not hasattr(module, n)]:
                setattr(module, attribute, _MissingName(attribute))
                placeholders.append((module, attribute))
        return module

    placeholders: list[tuple[object, str]] = []
    builtins.__import__ = import_with_placeholders
    try:
        yield
    finally:
        builtins.__import__ = original_import
        for module, attribute in placeholders:
            delattr(module, attribute)
