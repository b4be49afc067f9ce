"""A uniform syntax tree, in which a variable has an identity and no name."""

import ast
import builtins
from collections.abc import Iterator
from dataclasses import dataclass, field

from grader.util.source import DefinitionNode

BLOCK = "Block"
LOAD = "Load"
STORE = "Store"
MAX_STATEMENT_LINE_COUNT = 100

_BUILTIN_NAMES = frozenset(dir(builtins))
_IGNORED_FIELDS = frozenset({"annotation", "returns", "ctx", "type_params", "op"})
_BLOCK_FIELDS = frozenset({"body", "orelse", "finalbody", "handlers", "cases"})


@dataclass(slots=True, eq=False)
class Variable:
    is_global: bool
    is_required: bool = False  # whether the stub has its name, so that tests may read it


@dataclass(slots=True, eq=False)
class Node:
    """`label` is the name of an `ast` class or operator, or else the text of a leaf.

    A variable's label is LOAD or STORE. A list of statements is a BLOCK, even if it is empty.
    """

    label: str
    children: list["Node"] = field(default_factory=list)
    variable: Variable | None = None
    lines: tuple[int, ...] = ()  # of a statement, excluding the lines of its blocks

    @property
    def header(self) -> list["Node"]:
        return [child for child in self.children if child.label != BLOCK]

    @property
    def blocks(self) -> list["Node"]:
        return [child for child in self.children if child.label == BLOCK]


def list_nodes(roots: list[Node]) -> list[Node]:
    """Return `roots` and all their descendants, breadth first."""
    nodes = [*roots]
    for node in nodes:
        nodes += node.children
    return nodes


def merge_lines(*statements: Node) -> tuple[int, ...]:
    lines = (line for statement in statements for line in statement.lines)
    return (*dict.fromkeys(lines),)[:MAX_STATEMENT_LINE_COUNT]


def iter_statements(block: Node) -> Iterator[Node]:
    """Yield the statements of `block` and of its nested blocks, in source order."""
    pending = block.children[::-1]
    while pending:
        statement = pending.pop()
        yield statement
        for child in reversed(statement.children):
            if child.label == BLOCK:
                pending += reversed(child.children)


def _has_comparison(expressions: list[ast.expr]) -> bool:
    return any(isinstance(node, ast.Compare) for root in expressions for node in ast.walk(root))


@dataclass
class _Scope:
    bound_names: set[str] = field(default_factory=set)
    outer_names: set[str] = field(default_factory=set)  # declared `global` or `nonlocal`
    references: list[tuple[str, Node]] = field(default_factory=list)


class TreeBuilder:
    """Converts one module. Annotations are dropped, and an import is replaced by its target."""

    def __init__(self, stub_names: frozenset[str]) -> None:
        self.chosen_names: set[str] = set()  # the names that the module binds
        self._stub_names = stub_names
        self._scope = _Scope()
        self._import_paths: dict[str, list[str]] = {}
        self._attributes: list[tuple[str, Node]] = []
        self._defined_attributes: set[str] = set()

    def build_tree(self, module: ast.Module) -> Node:
        block = self._convert_block(module.body)
        self.chosen_names |= self._scope.bound_names
        variables: dict[str, Variable] = {}
        for name, node in self._scope.references:
            is_bound = name in self._scope.bound_names
            if not is_bound and (path := self._import_paths.get(name)):
                node.label = path[0]
                for attribute in path[1:]:
                    node.label, node.children = f".{attribute}", [Node(node.label, node.children)]
            elif not is_bound and name in _BUILTIN_NAMES:
                node.label = name
            else:
                node.variable = variables.setdefault(name, Variable(True, name in self._stub_names))
        for name, node in self._attributes:
            if name in self._defined_attributes and name not in self._stub_names:
                node.label = "Attribute"
        return block

    def _convert_block(self, statements: list[ast.stmt]) -> Node:
        nodes = []
        for statement in statements:
            node = self._convert(statement)
            first_line = getattr(statement, "lineno", 0)
            last_line = getattr(statement, "end_lineno", None) or first_line
            if first_line:  # A `case` has no position.
                lines = range(first_line, (first_line if node.blocks else last_line) + 1)
                node.lines = tuple(lines[:MAX_STATEMENT_LINE_COUNT])
            nodes.append(node)
        return Node(BLOCK, nodes)

    def _convert(self, node: ast.AST) -> Node:
        match node:
            case ast.Name(name, context):
                return self._add_reference(name, isinstance(context, ast.Store))
            case ast.Constant(value):
                # `repr` refuses a very long int.
                text = hex(value) if type(value) is int else repr(value)
                return Node("Constant", [Node(text)])
            case ast.arg(name):
                return self._add_reference(name, is_store=True)
            case ast.Attribute(value, name, context):
                attribute = Node(f".{name}", [self._convert(value)])
                self._attributes.append((name, attribute))
                if isinstance(context, ast.Store):
                    self._defined_attributes.add(name)
                return attribute
            case ast.Call(ast.Name("list" | "tuple" | "dict" as name), [], []):
                return Node(name.capitalize())
            case ast.Compare(left, operators, operands) if not _has_comparison(operands[:-1]):
                # A middle operand is converted twice, which nesting would make exponential.
                pairs = zip(operators, [left, *operands], operands, strict=False)
                comparisons = [
                    Node(type(operator).__name__, [self._convert(a), self._convert(b)])
                    for operator, a, b in pairs
                ]
                return comparisons[0] if len(comparisons) == 1 else Node("And", comparisons)
            case ast.AugAssign(target, operator, value):
                operand = ast.Name(target.id, ast.Load()) if type(target) is ast.Name else target
                return self._convert(ast.Assign([target], ast.BinOp(operand, operator, value)))
            case ast.AnnAssign(target, _, value):
                return self._convert(ast.Assign([target], value) if value else ast.Pass())
            case ast.Slice(lower, upper, step):
                bounds = (lower or ast.Constant(0), upper, step or ast.Constant(1))
                return Node("Slice", [self._convert(b or ast.Constant(None)) for b in bounds])
            case ast.Import() | ast.ImportFrom():
                self._record_import(node)
                return Node("Pass")
            case ast.Global(names) | ast.Nonlocal(names):
                self._scope.outer_names.update(names)
                return Node("Pass")
        if isinstance(node, DefinitionNode):
            self._defined_attributes.add(node.name)
            binding = self._add_reference(node.name, is_store=True)
            return Node(type(node).__name__, [binding, *self._convert_scope(node)])
        if isinstance(node, ast.Lambda):
            return Node("Lambda", self._convert_scope(node))
        return Node(type(getattr(node, "op", node)).__name__, self._convert_fields(node))

    def _convert_fields(self, node: ast.AST) -> list[Node]:
        children = []
        for name in node._fields:
            value = None if name in _IGNORED_FIELDS else getattr(node, name, None)
            if isinstance(value, ast.AST):
                children.append(self._convert(value))
            elif isinstance(value, list) and name in _BLOCK_FIELDS:
                children.append(self._convert_block(value))
            elif isinstance(value, list):
                children += [self._convert(item) for item in value if isinstance(item, ast.AST)]
        return children

    def _convert_scope(self, node: DefinitionNode | ast.Lambda) -> list[Node]:
        """Convert the fields of `node`, and resolve the names that are local to it."""
        outer_scope, scope = self._scope, _Scope()
        self._scope = scope
        children = self._convert_fields(node)
        self._scope = outer_scope
        is_class = isinstance(node, ast.ClassDef)  # Its names are read as attributes.
        local_names = scope.bound_names - scope.outer_names
        variables = {name: Variable(False, is_required=is_class) for name in local_names}
        self.chosen_names |= local_names
        for name, reference in scope.references:
            if name in variables:
                reference.variable = variables[name]
            else:
                outer_scope.references.append((name, reference))
        return children

    def _add_reference(self, name: str, is_store: bool) -> Node:
        node = Node(STORE if is_store else LOAD)
        self._scope.references.append((name, node))
        if is_store:
            self._scope.bound_names.add(name)
        return node

    def _record_import(self, statement: ast.Import | ast.ImportFrom) -> None:
        module = statement.module if isinstance(statement, ast.ImportFrom) else None
        for alias in statement.names:
            path = [*(module.split(".") if module else []), *alias.name.split(".")]
            if alias.asname or module:
                self._import_paths[alias.asname or alias.name] = path
            else:
                self._import_paths[path[0]] = path[:1]
