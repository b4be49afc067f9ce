"""Jinja2's sandbox, with limits on the total work and on the size of every value.

The sandbox alone keeps a template from reaching Python, but not from computing 9 ** (9**9). Work is
counted, not timed, so that the draws do not depend on the machine's load.
"""

import math
import re
from collections.abc import Iterator
from typing import Any

from jinja2 import StrictUndefined, Undefined, nodes, pass_context
from jinja2.runtime import LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from grader.study.precision import FLOAT_DIGITS

MAX_SIZE = 5_000  # characters and list entries in one value
MAX_WORK = 400_000  # the total size of the values that one draw computes
MAX_BITS = 1024

_ALLOWED_FILTERS = (
    *("abs", "capitalize", "count", "default", "first", "float", "int", "join", "last", "length"),
    *("list", "lower", "map", "max", "min", "reject", "rejectattr", "replace", "reverse", "select"),
    *("selectattr", "sort", "string", "sum", "title", "trim", "unique", "upper"),
)
_ALLOWED_METHODS = ("count", "index", "items", "keys", "values", "lower", "upper", "split", "strip")
_ALLOWED_STATEMENTS = (nodes.Output, nodes.If, nodes.For, nodes.Assign)


class TemplateLimitError(Exception):
    """A template exceeds a limit or uses a forbidden construct."""


class BoundedSandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "%"})

    def __init__(self) -> None:
        super().__init__(
            undefined=StrictUndefined,
            optimized=False,
            trim_blocks=True,
            lstrip_blocks=True,
            finalize=format_value,
        )
        self.work = 0
        self.globals = {}
        self.binop_table |= {"*": _multiply, "**": _exponentiate, "%": _apply_modulo}
        self.filters = {name: self.filters[name] for name in _ALLOWED_FILTERS} | {
            "bounded": pass_context(lambda _, value: self.check_value(value)),
            "format": lambda pattern, *values: _apply_modulo(pattern, values),
            "round": round_value,
        }
        self.tests |= {
            "divisibleby": lambda value, divisor: _apply_modulo(value, divisor) == 0,
            "even": lambda value: _apply_modulo(value, 2) == 0,
            "odd": lambda value: _apply_modulo(value, 2) == 1,
        }

    def instrument(self, tree: nodes.Template) -> nodes.Template:
        """Return `tree`, modified to pass every computed value through `check_value`."""
        for statement in tree.find_all(nodes.Stmt):
            if not isinstance(statement, _ALLOWED_STATEMENTS) or getattr(
                statement, "recursive", False
            ):
                raise TemplateLimitError("of the {% ... %} tags, only if, for and set can be used")
        _ValueCheckInserter().visit(tree)
        tree.set_environment(self)
        return tree

    def check_value(self, value: Any) -> Any:
        """Add the size of `value` to `work` and return it, with an iterator turned into a list."""
        if isinstance(value, Iterator | range) and not isinstance(value, LoopContext):
            value = [item for _, item in zip(range(MAX_SIZE + 1), value, strict=False)]
        self.work += _measure_size(value, MAX_SIZE)
        if self.work > MAX_WORK:
            raise TemplateLimitError("it takes too many steps. Use shorter loops, or require less")
        return value

    def wrap_str_format(self, value: Any) -> None:
        """Disable str.format, which the sandbox would allow without calling is_safe_attribute."""

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        is_allowed = isinstance(obj, LoopContext) or attr in _ALLOWED_METHODS
        return is_allowed and super().is_safe_attribute(obj, attr, value)


class _ValueCheckInserter(NodeTransformer):
    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node, *args, **kwargs)
        is_computed = isinstance(node, nodes.Expr) and getattr(node, "ctx", "load") == "load"
        if not is_computed or isinstance(node, nodes.Slice | nodes.TemplateData | nodes.NSRef):
            return node
        return nodes.Filter(node, "bounded", [], [], None, None, lineno=node.lineno)


def format_value(value: Any) -> str:
    """Format `value` without float rounding noise: 0.1 + 0.2 gives 0.3, and 4 / 2 gives 2."""
    if isinstance(value, float):
        return f"{value:z.{FLOAT_DIGITS}g}"
    if isinstance(value, list | tuple):
        inner = ", ".join(
            repr(item) if isinstance(item, str) else format_value(item) for item in value
        )
        return f"[{inner}]" if isinstance(value, list) else f"({inner})"
    if callable(value) and not isinstance(value, Undefined):
        raise TemplateLimitError("a function is shown where its result was meant. Add (...)")
    return str(value)


def round_value(value: float, decimals: int = 0) -> float:
    if abs(decimals) > 20:
        raise TemplateLimitError("it rounds to more than 20 places")
    return round(value, decimals)


def _measure_size(value: Any, max_size: int) -> int:
    """Return the size of `value`. Raise TemplateLimitError if it exceeds `max_size`."""
    size = 1
    if isinstance(value, int):
        if value.bit_length() > MAX_BITS:
            raise TemplateLimitError("a number is too large")
    elif isinstance(value, float | complex):
        if isinstance(value, complex) or not math.isfinite(value):
            raise TemplateLimitError("a result is not an ordinary number")
    elif isinstance(value, str):
        size += len(value)
    elif isinstance(value, list | tuple | dict):
        for item in value.items() if isinstance(value, dict) else value:
            size += _measure_size(item, max_size - size)
    elif isinstance(value, type({}.items()) | type({}.keys()) | type({}.values())):
        size = _measure_size([*value], max_size)
    if size > max_size:
        raise TemplateLimitError(f"a text or a list is longer than {MAX_SIZE:,}")
    return size


def _multiply(left: Any, right: Any) -> Any:
    for sequence, repeat_count in ((left, right), (right, left)):
        is_repetition = isinstance(sequence, str | list | tuple) and isinstance(repeat_count, int)
        if is_repetition and len(sequence) * repeat_count > MAX_SIZE:
            raise TemplateLimitError(f"a text or a list is longer than {MAX_SIZE:,}")
    return left * right


def _exponentiate(base: Any, exponent: Any) -> Any:
    if abs(exponent) > MAX_BITS:
        raise TemplateLimitError("a power is too large")
    return base**exponent


def _apply_modulo(left: Any, right: Any) -> Any:
    if isinstance(left, str) and re.search(r"%(?:\(|[-+ #0-9.]*(?:\*|[0-9]{3}))", left):
        raise TemplateLimitError("a format is too wide, or uses * or a name")
    return left % right
