"""Sharing a library's classes and functions lets a guest run nothing in the supervisor."""

import argparse
import asyncio
import doctest
import gc
import io
import os
import sqlite3
import sys
import types
from contextlib import contextmanager
from numbers import Rational
from textwrap import dedent
from unittest.mock import Mock, create_autospec

import pytest

from grader.sandbox.supervisor.api import (
    BoundaryUse,
    PatchTargets,
    SandboxFailure,
    SandboxSession,
    TimeLimits,
)

FORGE = "def run(module, name): return type(name, (), {'__module__': module})()"


@contextmanager
def load_function(backend, source, suite_source=""):
    """Yield the session, and the function `run` that `source` defines."""
    with SandboxSession(backend, {"task.py": dedent(source).encode()}) as session:
        session.start_process(patch_targets=PatchTargets(suite_source))
        session.start_timer(TimeLimits(5, 5))
        yield session, session.load_module("task", ("run",))["run"]


def test_a_forged_class_name_runs_no_code_of_the_local_class(backend, monkeypatch):
    calls = []
    methods = ("__init__", "__init_subclass__", "__getattr__", "__len__", "__del__", "method")
    namespace = dict.fromkeys(methods, lambda *args, **_: calls.append(args) or 0)
    probe = type("Probe", (), namespace | {"__module__": "argparse"})
    monkeypatch.setattr(argparse, "Probe", probe, raising=False)
    with load_function(backend, FORGE) as (session, run):
        forged = run("argparse", "Probe")
        assert isinstance(forged, probe)
        assert session.boundary_use == BoundaryUse.LIBRARY
        assert not any(cls is probe for cls in (forged.__class__, *type(forged).__mro__))
        forged.__class__()
        assert not hasattr(forged, "method")
        with pytest.raises((AttributeError, TypeError)):
            len(forged)
    del forged, run, session
    gc.collect()
    assert calls == []


def test_the_class_of_a_compiled_instance_is_called_in_the_guest(backend, tmp_path):
    with load_function(backend, "import sqlite3\nrun = sqlite3.connect") as (_, run):
        connection = run(":memory:")
        assert isinstance(connection, sqlite3.Connection)
        with pytest.raises(sqlite3.OperationalError):
            connection.__class__(str(tmp_path / "outside.db"))
    assert not list(tmp_path.iterdir())


def test_a_forged_name_imports_nothing_and_passes_for_no_value(backend):
    with load_function(backend, FORGE) as (_, run):
        run("this", "Zen")
        assert "this" not in sys.modules
        assert not isinstance(run("numbers", "Rational"), Rational)
        assert not isinstance(run("unittest.mock", "Mock"), Mock)


@pytest.mark.parametrize(
    "function",
    [os.getpid, Mock(wraps=os.getpid), create_autospec(lambda: 0, side_effect=os.getpid)],
)
def test_a_library_function_runs_in_the_guest(backend, function):
    with load_function(backend, "import os\ndef run(f): return f() == os.getpid()") as (_, run):
        assert run(function) is True


def test_an_object_cannot_take_over_pytorch_functions(backend):
    source = "class run:\n    def __torch_function__(*_): return True"
    with load_function(backend, source) as (_, run):
        assert not hasattr(run, "__torch_function__")
        assert not hasattr(run(), "__torch_function__")


def test_a_students_doctest_example_runs_in_the_guest(backend):
    source = f'''
        def run():
            """
            >>> import os; os.getpid() == {os.getpid()}, "EXPECTED" in globals()
            (False, False)
            """
    '''
    with load_function(backend, source, "import doctest") as (_, run):
        suite = types.ModuleType("suite")
        vars(suite).update(run=run, EXPECTED=1, __file__=__file__)
        (test,) = doctest.DocTestFinder().find(run, module=False, globs=vars(suite))
        assert tuple(doctest.DocTestRunner().run(test, out=io.StringIO().write)) == (0, 1)


def test_a_coroutine_that_never_ends_reaches_the_sleep_limit(backend):
    source = "import asyncio\nasync def run(): await asyncio.Event().wait()"
    with load_function(backend, source) as (session, run):
        coroutine = run()
        session.start_timer(TimeLimits(5, 0.1))
        with pytest.raises(SandboxFailure) as failure:
            asyncio.run(coroutine)
        assert failure.value.status == "timeout"


@pytest.mark.parametrize(
    ("get_argument", "expression"),
    [
        (lambda connection: connection, "value.execute"),
        (lambda connection: connection.cursor(), "value.executescript"),
        (lambda connection: connection.execute, "value"),
    ],
)
def test_a_tests_sqlite_connection_opens_no_other_file(backend, tmp_path, get_argument, expression):
    path = tmp_path / "outside.db"
    with load_function(backend, f"def run(value, sql): {expression}(sql)") as (_, run):
        argument = get_argument(sqlite3.connect(":memory:"))
        for sql in ("CREATE TABLE t (x)", "VACUUM", "ATTACH ':memory:' AS other"):
            run(argument, sql)
        for sql in (
            f"ATTACH '{path}' AS a",
            f"ATTACH '{path}' || '' AS a",
            f"VACUUM INTO '{path}'",
        ):
            with pytest.raises(sqlite3.DatabaseError, match="authoriz"):
                run(argument, sql)
    assert not path.exists()


def test_a_guest_cannot_remove_the_sqlite_restriction(backend):
    source = "def run(connection): connection.set_authorizer(None)"
    with load_function(backend, source) as (_, run), pytest.raises(AttributeError):
        run(sqlite3.connect(":memory:"))
