"""Finds code that may be a general mistake. A match is only a suspect until its repair works."""

import ast
import random
import re
from collections.abc import Callable, Iterator
from copy import copy
from typing import NamedTuple

from grader.feedback.diagnoses.repair import Replacements, Suspect
from grader.feedback.signatures import has_return_value, is_print_call, iter_own_statements
from grader.results.messages import PRINT_IS_NOT_RETURN
from grader.util.source import FunctionNode, find_functions, iter_imports

_MUTABLE_CONSTRUCTORS = {"list", "dict", "set", "Counter", "defaultdict", "deque", "zeros"}
_GENERATOR_PARAMETER_PATTERN = re.compile(r"(.*_)?(rng|rnd|rand|random|gen|generator)(_state)?")
_GENERATOR_CONSTRUCTORS = {"random.Random", "numpy.random.default_rng", "numpy.random.RandomState"}
_LIBRARY_METHODS = {
    *(name for cls in (str, list, dict, set, random.Random) for name in dir(cls) if name[0] != "_"),
    *("all", "any", "argmax", "argmin", "dropna", "flatten", "is_integer", "max", "mean", "median"),
    *("min", "most_common", "popleft", "read", "readlines", "std", "sum", "tolist", "unique"),
}


class Pattern(NamedTuple):
    mistake: str  # stored in results.json, so it never changes
    advice: str
    find_suspects: Callable[[FunctionNode, ast.Module], Iterator[Suspect]]
    required_exception: str = ""  # for code so common that only this exception makes it suspect


def iter_last_statements(block: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield the statement that ends each branch of `block`. An `if` with no `else` ends one."""
    last = block[-1]
    if not (isinstance(last, ast.If) and last.orelse):
        yield last
    if isinstance(last, ast.If):
        for branch in filter(None, (last.body, last.orelse)):
            yield from iter_last_statements(branch)


def _find_printed_results(function: FunctionNode, tree: ast.Module) -> Iterator[Suspect]:
    if not has_return_value(function):  # The static checks report that.
        return
    for node in [function, *iter_own_statements(function)]:
        for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
            for statement, following in zip(block, [*block[1:], None], strict=False):
                match statement, following:
                    case (
                        ast.Expr(ast.Call(args=[*_, value]) as call)
                        | ast.Return(ast.Call(args=[*_, value]) as call),
                        None | ast.Break() | ast.Return(None | ast.Constant(None)),
                    ) if is_print_call(call):
                        yield Suspect(statement.lineno, {statement: ast.Return(value)})


def _find_returns_inside_loops(function: FunctionNode, tree: ast.Module) -> Iterator[Suspect]:
    loops = [s for s in iter_own_statements(function) if isinstance(s, ast.For | ast.While)]
    for loop in loops:
        endings = [*iter_last_statements(loop.body)]
        returns = [s for s in endings if isinstance(s, ast.Return) and s.value]
        for outer in reversed([other for other in loops if loop in ast.walk(other)]):
            # A conditional return with code after its loop is an ordinary search.
            if len(returns) == len(endings) or outer in iter_last_statements(function.body):
                for statement in reversed(returns):
                    moved: list[ast.stmt] = [outer, copy(statement)]
                    yield Suspect(statement.lineno, {statement: ast.Pass(), outer: moved})


def _is_mutable(node: ast.AST | None) -> bool:
    match node:
        case ast.BinOp(left, ast.Mult() | ast.Add(), right):
            return _is_mutable(left) or _is_mutable(right)
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name)):
            return name in _MUTABLE_CONSTRUCTORS
    return isinstance(node, ast.List | ast.Dict | ast.Set | ast.ListComp | ast.DictComp)


def _parse_expression(template: str, *nodes: ast.AST) -> ast.expr:
    return ast.parse(template.format(*(f"({ast.unparse(n)})" for n in nodes)), mode="eval").body


def _find_aliased_rows(function: FunctionNode, tree: ast.Module) -> Iterator[Suspect]:
    assignments = {
        target.id: node
        for node in ast.walk(function)
        if isinstance(node, ast.Assign) and _is_mutable(node.value)
        for target in node.targets
        if isinstance(target, ast.Name)
    }

    def is_shared(row: ast.expr, loop: ast.AST) -> bool:
        assignment = assignments.get(row.id) if isinstance(row, ast.Name) else None
        return assignment is not None and assignment not in ast.walk(loop)

    for node in ast.walk(function):
        match node:
            case ast.BinOp(ast.List([row]), ast.Mult(), count) | ast.BinOp(
                count, ast.Mult(), ast.List([row])
            ) if _is_mutable(row) or is_shared(row, node):
                rows = _parse_expression("[{}.copy() for _ in range({})]", row, count)
                yield Suspect(node.lineno, {node: rows})
            case ast.Call(ast.Attribute(attr="fromkeys"), [keys, row]) if _is_mutable(row):
                rows = _parse_expression("{{_: {} for _ in {}}}", row, keys)
                yield Suspect(node.lineno, {node: rows})
            case ast.ListComp(row) | ast.DictComp(_, row) if is_shared(row, node):
                yield Suspect(row.lineno, {row: _parse_expression("{}.copy()", row)})
            case ast.For(body=body) | ast.While(body=body):
                for statement in body:
                    match statement:
                        case ast.Expr(ast.Call(ast.Attribute(attr="append"), [row])) if is_shared(
                            row, node
                        ):
                            yield Suspect(row.lineno, {row: _parse_expression("{}.copy()", row)})


def _find_shared_defaults(function: FunctionNode, tree: ast.Module) -> Iterator[Suspect]:
    for node in ast.walk(function):
        if not isinstance(node, FunctionNode):
            continue
        arguments, replacements, checks = node.args, Replacements(), []
        positional = reversed([*arguments.posonlyargs, *arguments.args])
        for parameter, default in (
            *zip(positional, reversed(arguments.defaults), strict=False),
            *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True),
        ):
            if default and _is_mutable(default):
                replacements[default] = ast.Constant(None)
                name = parameter.arg
                checks += ast.parse(f"if {name} is None: {name} = {ast.unparse(default)}").body
        if checks:
            yield Suspect(node.lineno, replacements | {node.body[0]: [*checks, node.body[0]]})


def _find_global_random(function: FunctionNode, tree: ast.Module) -> Iterator[Suspect]:
    parameters = [p.arg for p in (*function.args.args, *function.args.kwonlyargs)]
    generator = next(filter(_GENERATOR_PARAMETER_PATTERN.fullmatch, parameters), None)
    if not generator:
        return
    imports = {i.alias: i.dotted_name for i in iter_imports(ast.walk(tree))}
    replacements, lines = Replacements(), []
    for node in ast.walk(function):
        if not isinstance(node, ast.Call):
            continue
        first, dot, rest = ast.unparse(node.func).partition(".")
        name = "" if first in parameters else imports.get(first, "") + dot + rest
        module, _, method = name.rpartition(".")
        if name in _GENERATOR_CONSTRUCTORS:
            replacements[node] = ast.Name(generator)
        elif module in ("random", "numpy.random"):
            replacements[node.func] = ast.Attribute(ast.Name(generator), method)
        else:
            continue
        lines.append(node.lineno)
    if lines:
        yield Suspect(min(lines), replacements)


def _find_operator(
    function: FunctionNode, actual: type[ast.operator], expected: type[ast.operator]
) -> Iterator[Suspect]:
    for node in ast.walk(function):
        if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, actual):
            repaired = copy(node)
            repaired.op = expected()
            yield Suspect(node.lineno, {node: repaired})


def _find_missing_parentheses(function: FunctionNode, tree: ast.Module) -> Iterator[Suspect]:
    own_names = {
        definition.name
        for name, definition in find_functions(tree).items()
        if len(definition.args.args) - len(definition.args.defaults) <= ("." in name)
        and not definition.decorator_list
    }
    nodes = [*ast.walk(function)]
    # These are called already, or passed on purpose, as in `key=counts.get`.
    excluded = {node.func for node in nodes if isinstance(node, ast.Call)}
    excluded |= {node.value for node in nodes if isinstance(node, ast.keyword)}
    for node in nodes:
        match node:
            case ast.Name(name, ast.Load()) if name in own_names and node not in excluded:
                yield Suspect(node.lineno, {node: ast.Call(node, [], [])})
            case ast.Attribute(_, name, ast.Load()) if node not in excluded and (
                name in own_names or name in _LIBRARY_METHODS
            ):
                yield Suspect(node.lineno, {node: ast.Call(node, [], [])})


PRINTED_RESULT = Pattern(
    "print_instead_of_return",
    f"This branch prints its answer, so the function returns None. {PRINT_IS_NOT_RETURN}",
    _find_printed_results,
)
# In the order of testing: the patterns that correct code has least often come first.
PATTERNS = (
    Pattern(
        "shared_default",
        "A default value is made once, when the `def` runs, so every call shares it and sees what "
        "earlier calls put in it. Make the default `None`, and create the value in the function.",
        _find_shared_defaults,
    ),
    Pattern(
        "aliased_rows",
        "This repeats one object and does not copy it, so a change to one row shows in all of "
        "them. Create each row separately, as in `[[] for _ in range(n)]`.",
        _find_aliased_rows,
    ),
    Pattern(
        "global_random",
        "Draw from the generator that the function is given, as in `rng.random()`. The `random` "
        "module and any new generator ignore its seed, so the caller cannot repeat the result.",
        _find_global_random,
    ),
    Pattern(
        "return_inside_loop",
        "This `return` is inside the loop, so it ends the function before the loop has seen every "
        "item. Move it to after the loop.",
        _find_returns_inside_loops,
    ),
    PRINTED_RESULT,
    Pattern(
        "missing_call_parentheses",
        "A function or method is named here, but not called. Without `()` after its name, you get "
        "the function itself and its code does not run.",
        _find_missing_parentheses,
    ),
    Pattern(
        "integer_division",
        "`//` rounds down to a whole number: `7 // 2` is 3. Use `/` to keep the fraction.",
        lambda function, _: _find_operator(function, ast.FloorDiv, ast.Div),
    ),
    Pattern(
        "float_division",
        "`/` always gives a float, even for `4 / 2`, and an index or a count must be an integer. "
        "Use `//` here.",
        lambda function, _: _find_operator(function, ast.Div, ast.FloorDiv),
        required_exception="TypeError",
    ),
)
