"""Finds where a suite reads an instance without calling a method, which leaves no record."""

import ast
from collections import defaultdict

from grader.feedback.derived.assertions import SuiteAssertions, get_last_name
from grader.util.source import FunctionNode

_QUERY_FUNCTIONS = ("len", "str", "repr", "list")


def find_queries(assertions: SuiteAssertions, class_name: str) -> dict[str, list[ast.expr]]:
    """Return the expressions that read an instance, by a template such as "{}.balance"."""
    constructions = assertions.find_calls(class_name)
    variables = set()
    for node in assertions.nodes:
        match node:
            case ast.Assign([target], value) if value in constructions:
                variables.add(get_last_name(target))
            case _ if isinstance(node, FunctionNode) and node.decorator_list:
                is_fixture = "fixture" in map(get_last_name, node.decorator_list)
                if is_fixture and any(child in constructions for child in ast.walk(node)):
                    variables.add(node.name)

    def is_instance(node: ast.expr) -> bool:
        is_call = isinstance(node, ast.Call)
        return node in constructions if is_call else get_last_name(node) in variables - {""}

    queries: dict[str, list[ast.expr]] = defaultdict(list)
    for node in assertions.nodes:
        match node:
            case ast.Attribute(value, name, ast.Load()) if is_instance(value):
                if not assertions.get_call(node):
                    queries[f"{{}}.{name}"].append(node)
            case ast.Call(ast.Name(name), [value]) if name in _QUERY_FUNCTIONS:
                if is_instance(value):
                    queries[f"{name}({{}})"].append(node)
    return queries
