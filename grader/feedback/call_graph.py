"""Which definitions and imports a function may use. Names are matched, so it may overestimate."""

import ast

from grader.util.source import DefinitionNode


def find_reachable_statements(tree: ast.Module, name: str) -> list[ast.stmt]:
    """Return the top-level statements that define `name`, or anything that those mention."""
    names, reached = {name.partition(".")[0]}, []
    pending = [(statement, _find_bound_names(statement)) for statement in tree.body]
    while found := [statement for statement, bound in pending if bound & names or "*" in bound]:
        pending = [pair for pair in pending if pair[0] not in found]
        reached += found
        names |= {n.id for statement in found for n in ast.walk(statement) if type(n) is ast.Name}
    return reached


def _find_bound_names(node: ast.AST) -> set[str]:
    match node:
        case ast.alias(name, alias):
            return {alias or name.partition(".")[0]}
        case ast.Name(name, ast.Store()):
            return {name}
    if isinstance(node, DefinitionNode):
        return {node.name}
    return {name for child in ast.iter_child_nodes(node) for name in _find_bound_names(child)}
