"""Static analysis of Python source: parsing, definitions and imports. Nothing is executed."""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeGuard

from grader.util.text import describe_encoding_error

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef
DefinitionNode = FunctionNode | ast.ClassDef

_IMPORT_PATTERN = (
    r"(?m)(?:^|[;:])[ \t]*(?:from +(\w+)|import +([\w., ]+))|import(?:_module|__)\(['\"](\w+)"
)


class Import(NamedTuple):
    line: int
    dotted_name: str  # "os.path" for both `import os.path` and `from os import path`
    alias: str  # the name that it binds; empty for `import_module("...")`


def parse_source(source: str | bytes) -> ast.Module:
    """Parse `source` without printing warnings. Every kind of failure raises SyntaxError."""
    if isinstance(source, bytes) and (message := describe_encoding_error(source)):
        raise SyntaxError(message, (None, 1, None, None))
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source)
        except (ValueError, RecursionError, MemoryError) as error:
            raise SyntaxError(str(error)) from None


@lru_cache(maxsize=32)
def try_parse_source(source: str | bytes) -> ast.Module | None:
    """Return the tree of `source`, or None for a syntax error. It is cached: do not modify it."""
    try:
        return parse_source(source)
    except SyntaxError:
        return None


def is_main_guard(statement: ast.stmt) -> TypeGuard[ast.If]:
    match statement:
        case ast.If(test=ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return True
    return False


def find_functions(tree: ast.Module | ast.ClassDef) -> dict[str, FunctionNode]:
    """Return top-level functions and methods by qualified name, such as `gini` or `Stack.push`."""
    functions: dict[str, FunctionNode] = {}
    for node in tree.body:
        if isinstance(node, FunctionNode):
            functions[node.name] = node
        elif isinstance(node, ast.ClassDef):
            methods = find_functions(node)
            functions |= {f"{node.name}.{name}": method for name, method in methods.items()}
    return functions


def get_body_statements(function: FunctionNode) -> list[ast.stmt]:
    """Return the body of `function` without its docstring."""
    return function.body[ast.get_docstring(function, clean=False) is not None :]


def is_unimplemented(function: FunctionNode) -> bool:
    """Return whether the body has only placeholders such as `pass` or NotImplementedError."""
    return all(map(_is_placeholder_statement, get_body_statements(function)))


def _is_placeholder_statement(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant(None)):
            return True
        case ast.Raise(ast.Name(name) | ast.Call(ast.Name(name))):
            return name == "NotImplementedError"
    return False


def is_called_in(suite_source: str, function_name: str) -> bool:
    """Return whether `suite_source` calls or compares `function_name`, and does not define it."""
    word = function_name.removesuffix(".__init__").rpartition(".")[2]
    usage = re.search(rf"""\b{word}\(|compare\(\s*["']{word}["']""", suite_source)
    return usage is not None and not re.search(rf"\bdef {word}\(", suite_source)


def get_top_level_module(filename: str) -> str:
    """Return the name that imports `filename` or its package: "a" for "a.py" and "a/b.py"."""
    return filename.partition("/")[0].removesuffix(".py")


def iter_imports(nodes: Iterable[ast.AST]) -> Iterator[Import]:
    """Yield the import statements among `nodes`, and dynamic imports of a literal name."""
    for node in nodes:
        match node:
            case ast.Import():
                for alias in node.names:
                    yield Import(node.lineno, alias.name, alias.asname or alias.name)
            case ast.ImportFrom(module=str(module), level=0):
                for alias in node.names:
                    yield Import(node.lineno, f"{module}.{alias.name}", alias.asname or alias.name)
            case ast.Call(
                func=ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module"),
                args=[ast.Constant(str(module)), *_],
            ):
                yield Import(node.lineno, module, "")


@lru_cache(maxsize=256)
def find_imports(source: bytes) -> tuple[str, ...]:
    """Return the top-level modules that `source` imports.

    Source with a syntax error is searched as text, so that its helper files are still collected.
    """
    if b"import" not in source:
        return ()
    if tree := try_parse_source(source):
        names = [found.dotted_name for found in iter_imports(ast.walk(tree))]
    else:
        text = b"\n".join(source.splitlines()).decode("utf-8-sig", "replace")
        clauses = ("".join(groups) for groups in re.findall(_IMPORT_PATTERN, text))
        names = [name.strip().partition(" ")[0] for c in clauses for name in c.split(",")]
    return tuple(dict.fromkeys(name.partition(".")[0] for name in names))


def find_dependencies(files: Mapping[str, bytes], filename: str) -> list[str]:
    """Return the other Python files in `files` that `filename` imports, directly or not.

    The most indirect dependency comes first.
    """
    reached = [filename]
    for name in reached:
        modules = find_imports(files.get(name, b""))
        reached += [
            other
            for other in files
            if other.endswith(".py") and get_top_level_module(other) in modules
            if other not in reached
        ]
    return reached[:0:-1]
