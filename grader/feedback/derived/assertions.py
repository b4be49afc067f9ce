"""Reads from a suite's source how strictly it checks a result. Unrecognized code is inexact."""

import ast
from collections.abc import Collection, Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple

from grader.feedback.practice import Equality
from grader.util.source import FunctionNode

_MIN_TOLERANCE = 1e-9  # Even `==` passes a float that is rounded differently on other inputs.
_MAX_TOLERANCE = 0.1  # A larger one can accept another integer.
_MAX_DEPTH = 6
_EQUALITY_ASSERTIONS = {
    *("assertEqual", "assertIs", "assertIsNone", "assertListEqual", "assertTupleEqual"),
    *("assertDictEqual", "assertSetEqual", "assertMultiLineEqual"),
}
# The default tolerance of each function that ignores the type of a sequence.
_TOLERANCES = {
    **dict.fromkeys(("assertSequenceEqual", "assert_array_equal", "assert_equal"), 0.0),
    **dict.fromkeys(("assertAlmostEqual", "assert_allclose"), 1e-7),
    **dict.fromkeys(("approx", "array_equal", "same"), 1e-6),
    **dict.fromkeys(("isclose", "allclose"), 2e-5),
}
_TOLERANCE_KEYWORDS = {"rel", "abs", "rel_tol", "abs_tol", "rtol", "atol", "delta", "tolerance"}
# These say nothing about the value of an argument.
_IGNORED_FUNCTIONS = {
    *("isinstance", "type", "print", "callable", "signature", "getsource", "raises"),
    *("assertIsInstance", "assertIsNot", "assertIsNotNone", "assertRaises", "assertRaisesRegex"),
}


class _Use(Enum):
    OPERATOR = auto()  # compared by `==`
    VALUE = auto()  # compared in a way that ignores the type of a sequence
    TRUTH = auto()
    INEXACT = auto()


_Uses = Iterator[_Use | float]  # A float is a comparison by value within that tolerance.


class ResultCheck(NamedTuple):
    equality: Equality
    tolerance: float


def get_last_name(node: ast.AST) -> str:
    """Return "b" for `b`, `a.b` and a call of either, and "" for any other expression."""
    node = node.func if isinstance(node, ast.Call) else node
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


class SuiteAssertions:
    def __init__(self, tree: ast.Module, solution_functions: Collection[str]) -> None:
        self.nodes = [*ast.walk(tree)]
        self._solution_functions = solution_functions
        self._parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self._helpers = {node.name: node for node in self.nodes if isinstance(node, FunctionNode)}
        self._aliases = {n.asname: n.name for n in self.nodes if isinstance(n, ast.alias)}
        self._references: dict[str, list[ast.expr]] = {}
        for node in self.nodes:
            if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
                self._references.setdefault(self._resolve_name(node), []).append(node)
        # An expected value may be a matcher that was created anywhere, as in a parameter list.
        self._has_matcher = "ANY" in self._references or "__eq__" in self._helpers
        self._approx_uses = [
            _read_tolerance(call, 1)
            for call in self.find_calls("approx")
            if not isinstance(self._parents[call], ast.Compare)
        ]

    def find_calls(self, name: str) -> list[ast.Call]:
        return [call for node in self._references.get(name, ()) if (call := self.get_call(node))]

    def get_call(self, callee: ast.AST) -> ast.Call | None:
        parent = self._parents[callee]
        return parent if isinstance(parent, ast.Call) and parent.func is callee else None

    def find_function_check(self, name: str) -> ResultCheck | None:
        """Return how the results of the function or method `name` are compared, if exactly."""
        return self._summarize_uses(self._iter_function_uses(name))

    def find_value_check(self, expressions: Iterable[ast.expr]) -> ResultCheck | None:
        """Return how the values of `expressions` are compared, if exactly."""
        return self._summarize_uses(use for node in expressions for use in self._iter_uses(node))

    def accepts_several_results(self, name: str) -> bool:
        return self._has_matcher or _Use.INEXACT in self._iter_function_uses(name)

    def find_expected_exceptions(self) -> set[str]:
        """Return the names of the classes that tests expect, or none if one accepts several."""
        names = ("raises", "assertRaises", "assertRaisesRegex")
        calls = [call for name in names for call in self.find_calls(name) if call.args]
        classes = {get_last_name(call.args[0]) for call in calls}
        return set() if "" in classes else classes

    def checks_arguments(self, name: str) -> bool:
        """Return whether a test compares a variable after it has passed it to `name`."""
        return any(
            use is _Use.OPERATOR
            for call in self.find_calls(name)
            for argument in call.args
            if isinstance(argument, ast.Name)
            for load in self._find_loads(argument.id, call)
            if load.lineno > (call.end_lineno or 0) and self._is_left_operand(load)
            for use in self._iter_uses(load)
        )

    def _is_left_operand(self, node: ast.expr) -> bool:
        match self._parents[node]:
            case ast.Compare(left=left) | ast.Call(ast.Attribute(attr="assertEqual"), [left, *_]):
                return left is node
        return False

    def _resolve_name(self, node: ast.AST) -> str:
        return self._aliases.get(name := get_last_name(node), name)

    def _summarize_uses(self, all_uses: Iterable[_Use | float]) -> ResultCheck | None:
        uses = {*all_uses}
        if _Use.OPERATOR in uses:
            uses.update(self._approx_uses)
        tolerances = [use for use in uses if isinstance(use, float)]
        tolerance = max([_MIN_TOLERANCE, *tolerances])
        if not uses or _Use.INEXACT in uses or self._has_matcher or tolerance > _MAX_TOLERANCE:
            return None
        if _Use.TRUTH in uses:
            return ResultCheck("truth", tolerance)
        return ResultCheck("operator" if uses == {_Use.OPERATOR} else "value", tolerance)

    def _iter_function_uses(self, name: str, depth: int = 0) -> _Uses:
        for node in self._references.get(name, ()):
            parent = self._parents[node]
            if call := self.get_call(node):
                # In a round trip, the argument is the solution's own choice.
                is_round_trip = any(map(self._is_solution_result, call.args))
                uses = self._iter_uses(call, depth)
                yield from (use for use in uses if use is _Use.INEXACT or not is_round_trip)
            elif not isinstance(parent, ast.Attribute):
                callee = get_last_name(parent)
                if callee not in _IGNORED_FUNCTIONS and not callee.startswith("assertRaises"):
                    yield _Use.INEXACT

    def _is_solution_result(self, node: ast.AST) -> bool:
        sources = [node]
        if isinstance(node, ast.Name):
            sources = [
                assignment.value
                for assignment in ast.walk(self._get_scope(node))
                if isinstance(assignment, ast.Assign)
                and node.id in map(get_last_name, assignment.targets)
            ]
        return any(
            isinstance(source, ast.Call) and self._resolve_name(source) in self._solution_functions
            for source in sources
        )

    def _get_scope(self, node: ast.AST) -> ast.AST:
        while not isinstance(node, FunctionNode | ast.Module):
            node = self._parents[node]
        return node

    def _find_loads(self, name: str, node: ast.AST) -> list[ast.Name]:
        """Return the reads of the variable `name` in the function that contains `node`."""
        return [
            load
            for load in ast.walk(self._get_scope(node))
            if isinstance(load, ast.Name) and load.id == name and isinstance(load.ctx, ast.Load)
        ]

    def _iter_variable_uses(self, name: str, node: ast.AST, depth: int) -> _Uses:
        for load in self._find_loads(name, node):
            yield from self._iter_uses(load, depth + 1)

    def _is_asserted(self, node: ast.AST) -> bool:
        match parent := self._parents[node]:
            case ast.Assert(test=test) | ast.Call(ast.Attribute(attr="assertTrue"), [test, *_]):
                return test is node
            case ast.BoolOp(ast.And()):
                return self._is_asserted(parent)
        return False

    def _is_in_message(self, node: ast.AST) -> bool:
        while not isinstance(node, ast.stmt):
            child, node = node, self._parents[node]
            if getattr(node, "msg", None) is child or getattr(node, "arg", None) == "msg":
                return True
        return False

    def _iter_uses(self, node: ast.AST, depth: int = 0) -> _Uses:
        """Yield each way in which the suite constrains the value of the expression `node`."""
        parent = self._parents[node]
        if self._is_in_message(node):
            return
        match parent:
            case _ if depth > _MAX_DEPTH:
                yield _Use.INEXACT
            case ast.Expr() | ast.Compare(ops=[ast.IsNot()]):
                pass
            case _ if self._is_asserted(node):
                yield _Use.TRUTH
            case ast.UnaryOp(ast.Not()) if self._is_asserted(parent):
                yield _Use.TRUTH
            case ast.Compare(left, [ast.Eq() | ast.Is()], [right]) if self._is_asserted(parent):
                other = right if left is node else left
                if isinstance(other, ast.Call) and self._resolve_name(other) == "approx":
                    yield _read_tolerance(other, 1)
                elif not self._is_solution_result(other):
                    yield _Use.OPERATOR
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                yield from self._iter_variable_uses(name, parent, depth)
            case ast.Assign([ast.Tuple(targets)]) if all(type(t) is ast.Name for t in targets):
                yield _Use.VALUE
                for name in map(get_last_name, targets):
                    uses = [*self._iter_variable_uses(name, parent, depth)]
                    yield from uses if uses and _Use.TRUTH not in uses else [_Use.INEXACT]
            case ast.Return() if self.find_calls(
                name := getattr(self._get_scope(node), "name", "")
            ):
                yield from self._iter_function_uses(name, depth + 1)
            case ast.Attribute(attr="tolist") if call := self.get_call(parent):
                yield _Use.VALUE
                yield from self._iter_uses(call, depth + 1)
            case ast.BinOp(op=ast.Sub()) if get_last_name(self._parents[parent]) == "abs":
                yield self._read_error_bound(self._parents[parent])
            case ast.Call(args=arguments) if node in arguments:
                yield from self._iter_argument_uses(parent, [*arguments].index(node), depth)
            case _:
                yield _Use.INEXACT

    def _read_error_bound(self, error: ast.AST) -> _Use | float:
        match comparison := self._parents[error]:
            case ast.Compare(_, [ast.Lt() | ast.LtE()], [ast.Constant(float(bound))]):
                return bound if self._is_asserted(comparison) else _Use.INEXACT
        return _Use.INEXACT

    def _iter_argument_uses(self, call: ast.Call, index: int, depth: int) -> _Uses:
        name = self._resolve_name(call)
        is_checked = name.startswith("assert") or self._is_asserted(call)
        if name in _IGNORED_FUNCTIONS or name in self._solution_functions:
            return
        if helper := self._helpers.get(name):
            parameters = [p.arg for p in helper.args.args if p.arg != "self"]
            if index < len(parameters):
                yield from self._iter_variable_uses(parameters[index], helper, depth)
            else:
                yield _Use.INEXACT
        elif name in _EQUALITY_ASSERTIONS:
            if index < 2 and sum(map(self._is_solution_result, call.args)) < 2:
                yield _Use.OPERATOR
        elif name == "assertFalse":
            yield _Use.TRUTH
        elif name in _TOLERANCES and is_checked:
            yield _read_tolerance(call, 2)
        elif name in ("round", "approx") and index == 0:
            yield _read_tolerance(call, 1)
            yield from self._iter_uses(call, depth + 1)
        else:
            yield _Use.INEXACT


def _read_tolerance(call: ast.Call, operand_count: int) -> _Use | float:
    """Return an upper bound of the tolerance that `call` applies, if its options are literals."""
    name = get_last_name(call)
    default_keyword = "places" if name in ("round", "assertAlmostEqual") else "rel"
    options = [(default_keyword, node) for node in call.args[operand_count:]]
    options += [(str(k.arg), k.value) for k in call.keywords if k.arg not in ("msg", "err_msg")]
    tolerance = float(name == "round" and not options) + _TOLERANCES.get(name, 0.0)
    for keyword, node in options:
        match node:
            case ast.Constant(int(digit_count)) if keyword in ("places", "ndigits"):
                tolerance += 10.0**-digit_count
            case ast.Constant(int(bound) | float(bound)) if keyword in _TOLERANCE_KEYWORDS:
                tolerance += bound
            case _:
                return _Use.INEXACT
    return tolerance
