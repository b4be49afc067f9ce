"""Runs a converted notebook one top-level statement at a time."""

import __future__

import ast
from types import CodeType, ModuleType
from typing import Any

from grader.sandbox.guest.ipython_shims import NOTEBOOK_GLOBALS, install_ipython_finder

NOTEBOOK_HEADER = b'"""The code cells of a notebook."""\n'  # see util/notebooks/source_map.py

_CO_COROUTINE = 0x80  # `inspect` has it, but is slow to import.


class NotebookRunner:
    """Keeps what a kernel keeps between cells: the globals, the flags and the event loop."""

    def __init__(self, module: ModuleType, path: str) -> None:
        self._namespace = vars(module)
        self._path = path
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._event_loop: Any = None
        self._namespace.update(NOTEBOOK_GLOBALS)
        install_ipython_finder()

    def run_statement(self, statement: ast.stmt) -> None:
        if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant):
            self._namespace["__doc__"] = self._namespace["__doc__"] or statement.value.value
            return
        tree = ast.Module([statement], [])
        code: CodeType = compile(tree, self._path, "exec", self._flags, dont_inherit=True)
        self._flags |= code.co_flags & __future__.annotations.compiler_flag
        coroutine = eval(code, self._namespace)
        if code.co_flags & _CO_COROUTINE:
            import asyncio

            self._event_loop = self._event_loop or asyncio.new_event_loop()
            self._event_loop.run_until_complete(coroutine)
