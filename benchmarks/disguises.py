"""Disguises a solution as a student who copied it might. Each disguise changes a tree in place."""

import ast
import builtins
import random
from collections.abc import Callable, Iterator
from itertools import pairwise

Disguise = Callable[[ast.Module, random.Random], None]

_REWRITE_PROBABILITY = 0.7
_MIRRORED_OPERATORS = {
    ast.Lt: ast.Gt,
    ast.Gt: ast.Lt,
    ast.LtE: ast.GtE,
    ast.GtE: ast.LtE,
    ast.Eq: ast.Eq,
    ast.NotEq: ast.NotEq,
}
# {new} is an unused name, and {old} is a parameter of the function.
_UNUSED_STATEMENTS = ("{new} = 0", "{new} = []", "{new} = {old}", "{new} = len(str({old}))", "pass")
_EXECUTED_STATEMENTS = (
    "print('checking', {old})",
    "assert {old} is not None",
    "if {old} is None:\n    raise ValueError('no input')",
    "{new} = repr({old}).strip()",
)


def _iter_blocks(tree: ast.AST) -> Iterator[list[ast.stmt]]:
    for node in [*ast.walk(tree)]:
        for name in ("body", "orelse"):
            if isinstance(block := getattr(node, name, None), list) and block:
                yield block


def _iter_sample(tree: ast.AST, node_type: type, rng: random.Random) -> Iterator[ast.AST]:
    for node in [*ast.walk(tree)]:
        if isinstance(node, node_type) and rng.random() < _REWRITE_PROBABILITY:
            yield node


def _replace_statements(
    tree: ast.AST, rng: random.Random, rewrite: Callable[[ast.stmt], str | None]
) -> None:
    """Replace a sample of the statements for which `rewrite` returns source."""
    for block in reversed([*_iter_blocks(tree)]):
        for index in reversed(range(len(block))):
            if rng.random() < _REWRITE_PROBABILITY and (source := rewrite(block[index])):
                block[index : index + 1] = ast.parse(source).body


def _create_name(rng: random.Random) -> str:
    return f"{rng.choice(('value', 'item', 'total', 'data'))}_{rng.randrange(10_000)}"


def _indent_block(statements: list[ast.stmt]) -> str:
    lines = ast.unparse(ast.Module(statements, [])).splitlines()
    return "".join(f"\n    {line}" for line in lines)


def rename_variables(tree: ast.Module, rng: random.Random) -> None:
    for function in [node for node in tree.body if isinstance(node, ast.FunctionDef)]:
        nodes = [*ast.walk(function)]
        names = [node.arg for node in nodes if isinstance(node, ast.arg)]
        names += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        new_names = {name: _create_name(rng) for name in names if not hasattr(builtins, name)}
        for node in nodes:
            if isinstance(node, ast.Name):
                node.id = new_names.get(node.id, node.id)
            elif isinstance(node, ast.arg):
                node.arg = new_names.get(node.arg, node.arg)


def reorder_statements(tree: ast.Module, rng: random.Random) -> None:
    """Shuffle the functions, and swap adjacent assignments that share no name."""
    if all(isinstance(statement, ast.FunctionDef) for statement in tree.body):
        rng.shuffle(tree.body)
    for block in _iter_blocks(tree):
        for first, second in pairwise(range(len(block))):
            pair = block[first], block[second]
            names = [{n.id for n in ast.walk(s) if isinstance(n, ast.Name)} for s in pair]
            if all(isinstance(s, ast.Assign) for s in pair) and names[0].isdisjoint(names[1]):
                block[second], block[first] = pair


def _insert_statements(tree: ast.Module, rng: random.Random, templates: tuple[str, ...]) -> None:
    for function in [node for node in tree.body if isinstance(node, ast.FunctionDef)]:
        parameter = function.args.args[0].arg if function.args.args else "None"
        for _ in range(rng.randint(1, 3)):
            block = rng.choice([*_iter_blocks(function)])
            source = rng.choice(templates).format(new=_create_name(rng), old=parameter)
            block.insert(rng.randrange(len(block)), ast.parse(source).body[0])


def insert_unused_statements(tree: ast.Module, rng: random.Random) -> None:
    _insert_statements(tree, rng, _UNUSED_STATEMENTS)


def insert_executed_statements(tree: ast.Module, rng: random.Random) -> None:
    _insert_statements(tree, rng, _EXECUTED_STATEMENTS)


def apply_small_rewrites(tree: ast.Module, rng: random.Random) -> None:
    """Expand `+=`, reverse comparisons, and return results through variables."""
    for node in _iter_sample(tree, ast.Compare, rng):
        if len(node.ops) == 1 and (mirrored := _MIRRORED_OPERATORS.get(type(node.ops[0]))):
            node.left, node.ops, node.comparators = node.comparators[0], [mirrored()], [node.left]

    def rewrite_statement(statement: ast.stmt) -> str | None:
        match statement:
            case ast.AugAssign(target, operator, value):
                return f"{ast.unparse(target)} = {ast.unparse(ast.BinOp(target, operator, value))}"
            case ast.Return(ast.expr() as value):
                name = _create_name(rng)
                return f"{name} = {ast.unparse(value)}\nreturn {name}"
        return None

    _replace_statements(tree, rng, rewrite_statement)


def convert_loops_to_while(tree: ast.Module, rng: random.Random) -> None:
    def rewrite_statement(statement: ast.stmt) -> str | None:
        if not isinstance(statement, ast.For) or statement.orelse:
            return None
        items, index = _create_name(rng), _create_name(rng)
        return (
            f"{items} = list({ast.unparse(statement.iter)})\n{index} = 0\n"
            f"while {index} < len({items}):\n"
            f"    {ast.unparse(statement.target)} = {items}[{index}]\n"
            f"    {index} += 1{_indent_block(statement.body)}"
        )

    _replace_statements(tree, rng, rewrite_statement)


def substitute_idioms(tree: ast.Module, rng: random.Random) -> None:
    """Replace `append` with `+=`, `while x` with a test of its length, and `and` with two `if`s."""

    def rewrite_statement(statement: ast.stmt) -> str | None:
        match statement:
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [value])):
                return f"{name} += [{ast.unparse(value)}]"
            case ast.While(ast.Name(name), body, []):
                return f"while len({name}) > 0:{_indent_block(body)}"
            case ast.If(ast.BoolOp(ast.And(), [first, second]), body, []):
                return ast.unparse(ast.If(first, [ast.If(second, body, [])], []))
        return None

    _replace_statements(tree, rng, rewrite_statement)


def move_bodies_to_helpers(tree: ast.Module, rng: random.Random) -> None:
    """Make each function call a new one that has its body, with the parameters reversed."""
    for function in [node for node in tree.body if isinstance(node, ast.FunctionDef)]:
        parameters = ", ".join(parameter.arg for parameter in reversed(function.args.args))
        call = f"{_create_name(rng)}({parameters})"
        tree.body[:0] = ast.parse(f"def {call}:{_indent_block(function.body)}").body
        function.body = ast.parse(f"return {call}").body


STANDARD_DISGUISES = (
    reorder_statements,
    apply_small_rewrites,
    insert_unused_statements,
    rename_variables,
)
EXTRA_DISGUISES = {
    "prints, assertions and guards inserted": insert_executed_statements,
    "`for` loops turned into `while`": convert_loops_to_while,
    "other idioms": substitute_idioms,
    "bodies moved to helpers": move_bodies_to_helpers,  # The normalizer has no rule for it.
}


def disguise_source(source: str, disguises: tuple[Disguise, ...], rng: random.Random) -> str:
    """Return `source` after `disguises`, without its comments, docstrings and layout."""
    tree = ast.parse(source)
    for block in _iter_blocks(tree):
        if len(block) > 1 and isinstance(getattr(block[0], "value", None), ast.Constant):
            del block[: isinstance(block[0], ast.Expr)]
    for disguise in disguises:
        disguise(tree, rng)
    return ast.unparse(tree) + "\n"
