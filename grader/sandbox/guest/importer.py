"""Imports a student's files from memory, and skips top-level demo code that raises."""

import ast
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from importlib.util import decode_source, module_from_spec
from types import CodeType, ModuleType

from grader.sandbox.guest.event_queue import EventQueue
from grader.sandbox.guest.notebook_runner import NOTEBOOK_HEADER, NotebookRunner
from grader.sandbox.protocol.messages import GuestEvent

_DEFINITION_NODES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORT_NODES = (ast.Import, ast.ImportFrom)


class SubmissionImporter:
    """A meta path finder and loader for `sources`, which appear to be in the scratch directory."""

    def __init__(self, scratch_directory: str, events: EventQueue) -> None:
        self.sources: dict[str, bytes] = {}  # by relative path
        self.definitions_only = False  # whether to remove demo code before running a module
        self.skips_failed_statements = True  # A program's errors propagate instead.
        # Called with the (file, line) of each notebook statement. It returns whether to run it.
        self.start_statement: Callable[[str, int], bool] | None = None
        self.exception_stack: list[tuple[str, int]] = []  # of the last `locate_exception`
        self._modules: dict[str, ModuleType] = {}
        self._code_cache: dict[tuple[bytes, str, bool], CodeType] = {}
        self._path_prefix = scratch_directory + os.sep
        self._events = events

    def get_module(self, name: str, reload: bool = False) -> ModuleType:
        """Return the student's module `name`, executing it on first use or if `reload`."""
        if reload or name not in self._modules:
            if (spec := self.find_spec(name)) is None:
                raise ModuleNotFoundError(f"No module named {name!r}", name=name)
            module = module_from_spec(spec)
            # A student's file must not replace an imported library module of the same name.
            if name in self._modules or name not in sys.modules:
                sys.modules[name] = module
            self.exec_module(module)
        return self._modules[name]

    def locate_exception(self, error: BaseException) -> tuple[str, int]:
        """Return the innermost (file, line) of `error` in the student's files, or ("", 0)."""
        prefix, stack = self._path_prefix, []
        traceback = error.__traceback__
        while traceback:
            if (path := traceback.tb_frame.f_code.co_filename).startswith(prefix):
                stack.append((path[len(prefix) :], traceback.tb_lineno or 0))
            traceback = traceback.tb_next
        if isinstance(error, SyntaxError) and str(error.filename).startswith(prefix):
            stack.append((str(error.filename)[len(prefix) :], error.lineno or 0))
        self.exception_stack = stack
        return stack[-1] if stack else ("", 0)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if (file := self._find_file(name)) is None:
            return None
        spec = ModuleSpec(
            name,
            self,  # type: ignore[arg-type]
            origin=self._path_prefix + file,
            is_package=file.endswith("/__init__.py"),
        )
        spec.has_location = True
        spec.cached = ""
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def get_source(self, name: str) -> str:
        return decode_source(self._get_source_bytes(name))

    def get_code(self, name: str) -> CodeType:
        """`runpy.run_module` calls this instead of `exec_module`."""
        source, path = self._get_source_bytes(name), self._get_path(name)
        return compile(source, path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        source, path = self._get_source_bytes(name), self._get_path(name)
        self._modules[name] = module
        try:
            if source.startswith(NOTEBOOK_HEADER):
                self._execute_notebook(module, source, path)
                return
            if (key := (source, path, self.definitions_only)) not in self._code_cache:
                is_filtered = self.definitions_only
                program = _remove_demo_code(ast.parse(source, path)) if is_filtered else source
                self._code_cache[key] = compile(program, path, "exec", dont_inherit=True)
            code: CodeType | None = self._code_cache[key]
            while code:
                code = self._execute_until_error(code, module, name)
        except BaseException:
            if sys.modules.get(name) is self._modules.pop(name):
                del sys.modules[name]
            raise

    def _find_file(self, module_name: str) -> str | None:
        """Return the module's relative path. A package's __init__.py need not exist."""
        stem = module_name.replace(".", "/")
        if f"{stem}.py" in self.sources:
            return f"{stem}.py"
        is_package = any(file.startswith(f"{stem}/") for file in self.sources)
        return f"{stem}/__init__.py" if is_package else None

    def _get_path(self, module_name: str) -> str:
        return f"{self._path_prefix}{self._find_file(module_name)}"

    def _get_source_bytes(self, module_name: str) -> bytes:
        return self.sources.get(self._find_file(module_name) or "", b"")

    def _execute_notebook(self, module: ModuleType, source: bytes, path: str) -> None:
        """Execute each statement, and report those that raise.

        The rest of their cell runs too: an import or a download that fails here works in Jupyter.
        """
        file, tree = path.removeprefix(self._path_prefix), ast.parse(source, path)
        del tree.body[0]  # the header
        runner = NotebookRunner(module, path)
        for statement in (_remove_demo_code(tree) if self.definitions_only else tree).body:
            if self.start_statement and not self.start_statement(file, statement.lineno):
                continue
            try:
                runner.run_statement(statement)
            except BaseException as error:
                if not self.skips_failed_statements:
                    raise
                self._events.add_event(GuestEvent.STATEMENT_SKIPPED, file, statement.lineno, error)
        if self.start_statement:
            self.start_statement("", 0)

    def _execute_until_error(
        self, code: CodeType, module: ModuleType, name: str
    ) -> CodeType | None:
        """Execute `code`. If a statement raises, report it and return the code that follows it.

        The exception propagates if the statement precedes every definition, or is an import that
        a later definition may need.
        """
        try:
            exec(code, vars(module))
        except BaseException as error:
            if not self.skips_failed_statements:
                raise
            traceback = error.__traceback__ and error.__traceback__.tb_next
            line = traceback.tb_lineno if traceback else 0
            tree = ast.parse(self._get_source_bytes(name))
            body = (_remove_demo_code(tree) if self.definitions_only else tree).body
            index = next((i for i, node in enumerate(body) if (node.end_lineno or 0) >= line), 0)
            is_definition = [isinstance(node, _DEFINITION_NODES) for node in body]
            if not any(is_definition[:index]) or (
                isinstance(body[index], _IMPORT_NODES) and any(is_definition[index:])
            ):
                raise
            self._events.add_event(GuestEvent.STATEMENT_SKIPPED, self._find_file(name), line, error)
            # The file's __future__ imports also apply to the remaining statements.
            futures = [node for node in body if getattr(node, "module", "") == "__future__"]
            remainder = ast.Module([*futures, *body[index + 1 :]], [])
            return compile(remainder, code.co_filename, "exec", dont_inherit=True)
        return None


def _remove_demo_code(tree: ast.Module) -> ast.Module:
    """Return `tree` without the statements after its first definition that define nothing.

    An assignment is kept unless it calls `input` or one of the module's own definitions.
    """
    definitions = [node for node in tree.body if isinstance(node, _DEFINITION_NODES)]
    if not definitions:
        return tree
    demo_functions = {"input", *(node.name for node in definitions)}

    def is_demo_call(node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and getattr(node.func, "id", "") in demo_functions

    def is_needed(node: ast.stmt) -> bool:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            return not any(map(is_demo_call, ast.walk(node)))
        return isinstance(node, _DEFINITION_NODES + _IMPORT_NODES)

    first_index = tree.body.index(definitions[0])
    return ast.Module([*tree.body[:first_index], *filter(is_needed, tree.body[first_index:])], [])
