"""The functions and methods that an exercise requires, read from the reference's source."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from grader.course.exercise import Exercise
from grader.util.source import (
    DefinitionNode,
    FunctionNode,
    find_functions,
    is_called_in,
    is_unimplemented,
    try_parse_source,
)

_MAX_SOURCE_BYTES = 200_000  # Feedback is not worth the memory of a larger tree.


class Signature(NamedTuple):
    """Practice files store these fields by position."""

    name: str  # such as "gini" or "Stack.push"
    parameters: tuple[str, ...]  # the positional ones
    required_count: int
    parameter_text: str  # the text between the parentheses
    returns_value: bool


def find_required_signatures(exercise: Exercise, suite_source: str) -> list[Signature]:
    """Return the functions that the reference defines and the suite calls, in the stub's order.

    The stub cannot supply the signatures, since under `check` it holds the student's solution.
    """
    stub_functions = find_stub_functions(exercise)
    reference = parse_or_empty(exercise.read_reference())
    signatures = [
        get_signature(name, function)
        for name, function in find_functions(reference).items()
        if not is_unimplemented(function) and is_called_in(suite_source, name)
    ]
    if all(signature.name in stub_functions for signature in signatures):
        signatures.sort(key=lambda signature: stub_functions.index(signature.name))
    return signatures


def find_stub_functions(exercise: Exercise) -> list[str]:
    return [*find_functions(parse_or_empty(exercise.read_stub()))]


def parse_or_empty(source: bytes) -> ast.Module:
    """Return the cached tree of `source`, or an empty module if it is invalid or too large."""
    tree = try_parse_source(source) if len(source) <= _MAX_SOURCE_BYTES else None
    return tree or ast.Module([], [])


def get_signature(name: str, function: FunctionNode) -> Signature:
    arguments = function.args
    names = tuple(argument.arg for argument in (*arguments.posonlyargs, *arguments.args))
    required_count = len(names) - len(arguments.defaults)
    defaults = zip(names[required_count:], arguments.defaults, strict=True)
    parts = [
        *names[:required_count],
        *(f"{parameter}={ast.unparse(default)}" for parameter, default in defaults),
        *([f"*{arguments.vararg.arg}"] if arguments.vararg else []),
        *(["..."] if arguments.kwonlyargs or arguments.kwarg else []),
    ]
    return Signature(name, names, required_count, ", ".join(parts), has_return_value(function))


def iter_own_statements(node: ast.AST) -> Iterator[ast.stmt]:
    """Yield the statements of a function, without those of nested functions and classes."""
    for field in ("body", "handlers", "cases", "orelse", "finalbody"):
        for child in getattr(node, field, ()):
            if isinstance(child, ast.stmt):
                yield child
            if not isinstance(child, DefinitionNode):
                yield from iter_own_statements(child)


def is_print_call(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "print"


def has_return_value(function: FunctionNode) -> bool:
    for statement in iter_own_statements(function):
        match statement:
            case ast.Return(value=None | ast.Constant(value=None)):
                pass
            case ast.Return(value=value) if not is_print_call(value):
                return True
    return any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(function))
