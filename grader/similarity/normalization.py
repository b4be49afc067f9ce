"""Rewrites a tree so that equivalent spellings of the same code become equal.

The result is only compared and never executed, so a rewrite need not preserve every behavior.
"""

from collections import Counter

from grader.similarity.dead_code import JUMP_LABELS, is_pure, remove_dead_code
from grader.similarity.idioms import rewrite_idioms
from grader.similarity.tree import (
    BLOCK,
    LOAD,
    STORE,
    Node,
    Variable,
    list_nodes,
    merge_lines,
)

_MAX_INLINED_NODE_COUNT = 60
_MAX_DUPLICATED_NODE_COUNT = 6  # of a value that is inlined at several reads

_MIRRORED_COMPARISONS = {"Gt": "Lt", "GtE": "LtE"}
_NEGATED_COMPARISONS = {"NotEq": "Eq", "NotIn": "In", "IsNot": "Is"}
_CONTAINER_LABELS = frozenset({"List", "Dict", "Set", "ListComp", "DictComp", "SetComp"})


def remove_redundant_statements(module: Node, rewrites_idioms: bool) -> bool:
    """Remove dead code and temporary variables in place. Return whether an idiom was rewritten."""
    remove_dead_code(module)
    _rewrite_blocks(module)
    has_rewritten = rewrites_idioms and rewrite_idioms(module)
    _TemporaryInliner(module).inline_block(module)
    # A temporary variable may have hidden an idiom, such as the bound of a loop.
    return (rewrites_idioms and rewrite_idioms(module)) or has_rewritten


def canonicalize_operators(module: Node) -> None:
    """Give comparisons, negations and branches one form, in place."""
    _rewrite_node(module)


def _rewrite_blocks(block: Node) -> None:
    """Split each parallel assignment, and merge `x = value; return x` into one statement."""
    statements: list[Node] = []
    for statement in block.children:
        for nested_block in statement.blocks:
            _rewrite_blocks(nested_block)
        match statement:
            case Node("Assign", [Node("Tuple", targets), Node("Tuple", values)]) if len(
                targets
            ) == len(values):
                pairs = zip(targets, values, strict=True)
                statements += [Node("Assign", [*pair], lines=statement.lines) for pair in pairs]
                continue
        while statements and (merged := _merge_return(statements[-1], statement)):
            statement = merged
            statements.pop()
        statements.append(statement)
    block.children = statements


def _merge_return(previous: Node, statement: Node) -> Node | None:
    match previous, statement:
        case Node("Assign", [Node("Store", _, target), value]), Node(
            "Return", [Node("Load", _, source)]
        ) if target is source:
            return Node("Return", [value], lines=merge_lines(statement, previous))
    return None


class _TemporaryInliner:
    """Replaces the reads of a variable that is assigned once with its value."""

    def __init__(self, module: Node) -> None:
        self._counts = Counter((n.label, n.variable) for n in list_nodes([module]) if n.variable)
        self._assignments: dict[Variable | None, Node] = {}

    def inline_block(self, block: Node) -> None:
        statements = []
        for statement in block.children:
            self._substitute_values(statement, statement)
            if self._is_temporary(statement):
                self._assignments[statement.children[0].variable] = statement
            else:
                statements.append(statement)
        block.children = statements

    def _substitute_values(self, node: Node, statement: Node) -> None:
        for index, child in enumerate(node.children):
            if child.label == BLOCK:
                self.inline_block(child)
            elif child.label == LOAD and (assignment := self._assignments.get(child.variable)):
                node.children[index] = assignment.children[1]
                statement.lines = merge_lines(statement, assignment)
            elif child.children:
                self._substitute_values(child, statement)

    def _is_temporary(self, statement: Node) -> bool:
        match statement:
            case Node("Assign", [Node("Store", _, Variable() as variable), value]):
                read_count = self._counts[LOAD, variable]
                if variable.is_required or self._counts[STORE, variable] > 1 or not read_count:
                    return False
                if value.label in _CONTAINER_LABELS and not value.children:
                    return False  # It is an accumulator.
                node_count = len(list_nodes([value]))
                if read_count == 1:
                    return node_count <= _MAX_INLINED_NODE_COUNT
                is_new_object = value.label in _CONTAINER_LABELS or not is_pure([value])
                return node_count <= _MAX_DUPLICATED_NODE_COUNT and not is_new_object
        return False


def _rewrite_node(node: Node) -> Node:
    """Return the canonical form of `node`. A block is changed in place."""
    if not node.children:
        return node
    if node.label == BLOCK:
        node.children = _nest_guarded_statements([*map(_rewrite_node, node.children)])
        return node
    # An inlined value has several parents, so an expression is never changed in place.
    return _apply_rules(Node(node.label, [*map(_rewrite_node, node.children)], lines=node.lines))


def _apply_rules(node: Node) -> Node:
    label, children = node.label, node.children
    if label in _MIRRORED_COMPARISONS:
        return _apply_rules(Node(_MIRRORED_COMPARISONS[label], children[::-1]))
    if label in _NEGATED_COMPARISONS:
        return _negate(_apply_rules(Node(_NEGATED_COMPARISONS[label], children)))
    match label, children:
        case "LtE", _:
            return _negate(Node("Lt", children[::-1]))
        case "Not", [operand]:
            return _negate(operand)
        case "Or", _:
            return _negate(Node("And", [*map(_negate, children)]))
        case "Call", [Node("range"), Node("Constant", [Node("0x0")]), stop]:
            return Node(label, [children[0], stop])
        case "Return", [Node("IfExp", [test, *values])]:
            blocks = [Node(BLOCK, [Node(label, [value], lines=node.lines)]) for value in values]
            return Node("If", [test, *blocks], lines=node.lines)
        case "If" | "IfExp", [Node("Not", [test]), body, orelse]:
            return Node(label, [test, orelse, body], lines=node.lines)
        case "For" | "While", [*_, body, _]:
            _remove_final_continue(body)
    return node


def _negate(test: Node) -> Node:
    return test.children[0] if test.label == "Not" else Node("Not", [test])


def _nest_guarded_statements(statements: list[Node]) -> list[Node]:
    """Move what follows an `if` into its only branch that does not end with a jump."""
    following: list[Node] = []  # in reverse order
    for statement in reversed(statements):
        if following and statement.label == "If" and (block := _find_only_exit(statement)):
            block.children += reversed(following)
            following = []
        following.append(statement)
    return following[::-1]


def _find_only_exit(statement: Node) -> Node | None:
    """Return the branch of the `if` that continues to the next statement, if there is just one."""
    exits: list[Node] = []
    pending = statement.blocks
    while pending and len(exits) < 2:
        block = pending.pop()
        last_label = block.children[-1].label if block.children else ""
        if last_label == "If":
            pending += block.children[-1].blocks
        elif last_label not in JUMP_LABELS:
            exits.append(block)
    return exits[0] if len(exits) == 1 else None


def _remove_final_continue(block: Node) -> None:
    match block.children:
        case [*_, Node("Continue")]:
            block.children.pop()
        case [*_, Node("If") as statement]:
            for branch in statement.blocks:
                _remove_final_continue(branch)
