"""Recognises a leftover `input()` or `raise NotImplementedError` from where a test raised."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from grader.util.source import find_functions, is_unimplemented


class Leftover(NamedTuple):
    mistake: str  # stored in results.json, so it never changes
    advice: str
    exception_names: tuple[str, ...]
    is_match: Callable[[ast.AST], bool]
    legitimate_names: frozenset[str]  # If the reference uses one, the exercise may need this code.
    is_common: bool = False  # whether many exercises need it

    def is_used_by(self, reference: ast.Module) -> bool:
        fields = ("id", "attr", "name")
        names = (getattr(node, field, None) for node in ast.walk(reference) for field in fields)
        return not self.legitimate_names.isdisjoint(names)

    def find_lines(self, tree: ast.Module) -> set[int]:
        """Return the matching lines in those functions of `tree` that have other code too."""
        return {
            node.lineno
            for function in find_functions(tree).values()
            if not is_unimplemented(function)
            for node in ast.walk(function)
            if isinstance(node, ast.expr) and self.is_match(node)
        }


LEFTOVERS = (
    Leftover(
        "leftover_input",
        "`input()` waits for someone to type, and nobody does during a test. Remove it: the "
        "function gets its data from its parameters.",
        ("EOFError", "OSError"),
        lambda node: isinstance(node, ast.Call) and getattr(node.func, "id", "") == "input",
        frozenset({"input", "stdin", "fileinput"}),
        is_common=True,
    ),
    Leftover(
        "leftover_not_implemented",
        "`raise NotImplementedError` marks code that is not written yet, and your function still "
        "reaches it. Delete it, and make sure that every path ends with its own result.",
        ("NotImplementedError",),
        lambda node: isinstance(node, ast.Name) and node.id == "NotImplementedError",
        frozenset({"NotImplementedError"}),
    ),
)
