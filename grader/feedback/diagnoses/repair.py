"""A suspect piece of code, and the source that results from repairing it."""

import ast
from collections.abc import Iterable
from copy import copy
from typing import Any, NamedTuple

Replacements = dict[ast.AST, ast.AST | list[ast.stmt]]


class Suspect(NamedTuple):
    line: int
    replacements: Replacements  # A replacement may contain the node that it replaces.


def apply_repairs(tree: ast.Module, suspects: Iterable[Suspect]) -> bytes:
    """Return the source of `tree` with `suspects` repaired. `tree` is not modified."""
    replacements = {old: new for suspect in suspects for old, new in suspect.replacements.items()}
    return ast.unparse(ast.fix_missing_locations(_copy_with(tree, replacements))).encode()


def _copy_with(node: Any, replacements: Replacements) -> Any:
    if isinstance(node, list):
        copies = (_copy_with(item, replacements) for item in node)
        return [item for each in copies for item in (each if isinstance(each, list) else [each])]
    if not isinstance(node, ast.AST):
        return node
    if node in replacements:
        return _copy_with(replacements.pop(node), replacements)
    node = copy(node)
    for field, value in ast.iter_fields(node):
        setattr(node, field, _copy_with(value, replacements))
    return node
