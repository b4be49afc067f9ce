"""Generating mutants of a reference. Each edits the source text, so that its diff is minimal."""

import ast
import difflib
from collections.abc import Iterator
from copy import copy
from importlib.util import decode_source
from io import BytesIO
from itertools import accumulate
from tokenize import detect_encoding
from typing import Any, NamedTuple

from grader.util.source import parse_source

_NO_MUTATE_PRAGMA = "pragma: no mutate"

_OPERATOR_REPLACEMENTS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div,),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.BitXor: (ast.BitOr,),
    ast.LShift: (ast.RShift,),
    ast.RShift: (ast.LShift,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
_OPPOSITE_NAMES = {
    "min": "max",
    "any": "all",
    "argmin": "argmax",
    "floor": "ceil",
    "lower": "upper",
    "startswith": "endswith",
    "find": "rfind",
}
_OPPOSITE_NAMES |= {opposite: name for name, opposite in _OPPOSITE_NAMES.items()}
# Calls whose removal leaves a value of a similar type.
_REMOVABLE_FUNCTIONS = ("abs", "sorted", "reversed", "round", "set", "list", "sqrt")
_REMOVABLE_METHODS = ("copy", "strip", "lower", "upper", "casefold")


class Mutant(NamedTuple):
    """The `source` of a reference with one change, which starts on `line`."""

    line: int
    source: bytes

    def format_diff(self, reference: bytes) -> list[str]:
        """Return the removed and added lines of a unified diff, without its headers."""
        old_lines = decode_source(reference).split("\n")
        new_lines = decode_source(self.source).split("\n")
        return [*difflib.unified_diff(old_lines, new_lines, n=0, lineterm="")][3:]


def generate_mutants(reference: bytes) -> list[Mutant]:
    """Return the distinct mutants of `reference`, in its encoding, sorted by line."""
    encoding, _ = detect_encoding(BytesIO(reference).readline)
    text = decode_source(reference)
    lines, tree = text.split("\n"), parse_source(text)
    source = text.encode()  # AST column offsets count UTF-8 bytes.
    line_offsets = [0, *accumulate(len(line.encode()) + 1 for line in lines)]
    seen_dumps = {ast.dump(tree)}
    mutants = []
    for node in _iter_mutable_nodes(tree):
        if _NO_MUTATE_PRAGMA in lines[node.lineno - 1]:
            continue
        prefix = source[: line_offsets[node.lineno - 1] + node.col_offset]
        suffix = source[line_offsets[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0) :]
        for replacement in _generate_replacements(node):
            code = ast.unparse(replacement).encode()
            bare = prefix + code + suffix
            parenthesized = prefix + b"(%b)" % code + suffix if isinstance(node, ast.expr) else bare
            dump = _dump_ast(parenthesized)
            if dump and dump not in seen_dumps:
                seen_dumps.add(dump)
                # Keep the parentheses only where operator precedence needs them.
                mutated = bare if _dump_ast(bare) == dump else parenthesized
                mutants.append(Mutant(node.lineno, mutated.decode().encode(encoding, "replace")))
    return sorted(mutants, key=lambda mutant: mutant.line)


def insert_exit_before_line(reference: bytes, line: int) -> bytes:
    """Return `reference` with a process exit before the innermost statement that spans `line`."""
    tree = parse_source(reference)
    enclosing = [
        (statement, block)
        for node in ast.walk(tree)
        for _, block in ast.iter_fields(node)
        if isinstance(block, list)
        for statement in block
        if isinstance(statement, ast.stmt)
        and statement.lineno <= line <= (statement.end_lineno or 0)
    ]
    statement, block = enclosing[-1] if enclosing else (tree.body[-1], tree.body)
    block.insert(block.index(statement), parse_source("__import__('os')._exit(1)").body[0])
    return ast.unparse(tree).encode()


def _dump_ast(source: bytes) -> str | None:
    """Return a form of `source` that ignores formatting, or None for a syntax error."""
    try:
        return ast.dump(parse_source(source.decode()))
    except SyntaxError:
        return None


def _iter_mutable_nodes(node: ast.AST) -> Iterator[ast.expr | ast.stmt]:
    """Yield the nodes to mutate: all but docstrings, annotations, messages and demo code."""
    match node:
        case ast.Expr(ast.Constant()) | ast.JoinedStr() | ast.Assert() | ast.arg():
            return
        case ast.If(ast.Compare(ast.Name("__name__"))) | ast.Assign([ast.Name("__all__")]):
            return
    if isinstance(node, ast.expr | ast.stmt):
        yield node
    annotations = getattr(node, "returns", None), getattr(node, "annotation", None)
    for child in () if isinstance(node, ast.Raise) else ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _iter_mutable_nodes(child)


def _generate_replacements(node: ast.expr | ast.stmt) -> Iterator[ast.AST]:
    """Yield each mutated node that can replace `node`."""
    match node:
        case ast.BinOp(op=op) | ast.BoolOp(op=op) | ast.AugAssign(op=op):
            yield from (
                _copy_node(node, op=other()) for other in _OPERATOR_REPLACEMENTS.get(type(op), ())
            )
        case ast.Compare(ops=ops):
            for index, comparison in enumerate(ops):
                for other in _OPERATOR_REPLACEMENTS[type(comparison)]:
                    yield _copy_node(node, ops=[*ops[:index], other(), *ops[index + 1 :]])
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(bool(boolean)):
            yield ast.Constant(not boolean)
        case ast.Constant(int(number) | float(number)):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Constant(str(text)):
            yield ast.Constant(text[:-1] if text else "x")
        case ast.Call():
            yield from _generate_call_replacements(node)
        case ast.IfExp(body=body, orelse=orelse):
            yield from (body, orelse)
        case ast.Break():
            yield ast.Continue()
        case ast.Continue():
            yield ast.Break()
    match node:
        case ast.BoolOp(values=values):
            yield from values
        case ast.Expr() | ast.AugAssign() | ast.Raise() | ast.Return() | ast.Continue():
            yield ast.Pass()
        case ast.Assign([ast.Subscript() | ast.Attribute()]):
            yield ast.Pass()


def _generate_call_replacements(call: ast.Call) -> Iterator[ast.AST]:
    match call.func:
        case ast.Name(name) if name in _OPPOSITE_NAMES:
            yield _copy_node(call, func=ast.Name(_OPPOSITE_NAMES[name]))
        case ast.Attribute(receiver, name) if name in _OPPOSITE_NAMES:
            yield _copy_node(call, func=ast.Attribute(receiver, _OPPOSITE_NAMES[name]))
    match call:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [first_argument, *_]):
            if name in _REMOVABLE_FUNCTIONS:
                yield first_argument
        case ast.Call(ast.Attribute(receiver, name)) if name in _REMOVABLE_METHODS:
            yield receiver
    # Without zip's `strict`, only invalid inputs behave differently.
    for keyword in (keyword for keyword in call.keywords if keyword.arg != "strict"):
        yield _copy_node(call, keywords=[other for other in call.keywords if other is not keyword])


def _copy_node(node: ast.AST, **fields: Any) -> ast.AST:
    node_copy = copy(node)
    vars(node_copy).update(fields)
    return node_copy
