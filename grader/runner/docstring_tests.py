"""`--doctest-modules`: the examples in a model solution's docstrings, run against a solution.

A student's own docstrings are not used, since deleting an example would then remove its test.
"""

import ast
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import Any, TypedDict

import pytest

from grader.util.source import DefinitionNode, try_parse_source


class ModuleDocstrings(TypedDict):
    """All that the examples need from a module. It holds no function body, so a guest gets it."""

    module: str
    imports: str  # the module's import statements
    names: list[str]  # what the module defines
    docstrings: dict[str, str]  # those with examples, by qualified name


def extract_docstrings(module_name: str, source: bytes) -> ModuleDocstrings:
    tree = try_parse_source(source) or ast.Module([], [])
    imports = [
        ast.unparse(node)
        for node in tree.body
        if isinstance(node, ast.Import) or (isinstance(node, ast.ImportFrom) and not node.level)
    ]
    names = [node.name for node in tree.body if isinstance(node, DefinitionNode)]
    names += [
        target.id
        for node in tree.body
        if isinstance(node, ast.Assign | ast.AnnAssign)
        for target in ast.walk(node)
        if isinstance(target, ast.Name) and isinstance(target.ctx, ast.Store)
    ]
    docstrings = dict(sorted(_iter_docstrings(module_name, tree)))
    return {
        "module": module_name,
        "imports": "\n".join(imports),
        "names": names,
        "docstrings": docstrings,
    }


def _iter_docstrings(name: str, node: ast.Module | DefinitionNode) -> Iterator[tuple[str, str]]:
    if ">>>" in (docstring := ast.get_docstring(node, clean=False) or ""):
        yield name, docstring
    if isinstance(node, ast.Module | ast.ClassDef):
        for child in node.body:
            if isinstance(child, DefinitionNode):
                yield from _iter_docstrings(f"{name}.{child.name}", child)


def create_doctest_items(session: pytest.Session, module: ModuleDocstrings) -> Iterator[Any]:
    import doctest

    from _pytest.doctest import (
        DoctestItem,
        DoctestTextfile,
        _get_checker,
        _get_runner,
        get_optionflags,
    )

    class DocstringItem(DoctestItem):
        def setup(self) -> None:
            exec(module["imports"], self.dtest.globs)
            solution = import_module(module["module"])
            for name in module["names"]:
                with suppress(AttributeError):  # An example that uses it then raises NameError.
                    self.dtest.globs[name] = getattr(solution, name)
            super().setup()

    path = session.config.rootpath / f"{module['module']}.py"
    # Fixtures from conftest.py are visible only below the collector of its directory.
    directories = [node for item in session.items[:1] for node in item.listchain()]
    directory = next((node for node in reversed(directories) if node.path == path.parent), session)
    parent = DoctestTextfile.from_parent(directory, path=path)
    runner = _get_runner(_get_checker(), False, get_optionflags(session.config), False)
    for name, docstring in module["docstrings"].items():
        namespace = {"__name__": module["module"]}
        test = doctest.DocTestParser().get_doctest(docstring, namespace, name, None, 0)
        yield DocstringItem.from_parent(parent, name=name, runner=runner, dtest=test)
