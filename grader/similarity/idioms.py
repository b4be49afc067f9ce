"""Rewrites statements into other idioms with the same effect, such as `for` for a counting `while`.

A copier may change an idiom, but honest solutions also differ by theirs. So a fingerprint has the
features of both forms.
"""

from grader.similarity.tree import BLOCK, LOAD, STORE, Node, Variable, list_nodes, merge_lines

_MIRRORED_LABELS = {"Lt": "Gt", "LtE": "GtE", "Gt": "Lt", "GtE": "LtE", "NotEq": "NotEq"}
_MAX_INITIALIZATION_DISTANCE = 20  # in statements before the loop; it bounds the search
_ZERO, _ONE = (Node("Constant", [Node(hex(value))]) for value in (0, 1))


def rewrite_idioms(block: Node) -> bool:
    """Rewrite `block` and its nested blocks in place, and return whether anything changed."""
    has_changed = False
    for statement in [*block.children]:
        for nested_block in statement.blocks:
            has_changed |= rewrite_idioms(nested_block)
        if statement.label == "While":
            has_changed |= _convert_counting_loop(statement, block)
        while _rewrite_statement(statement):
            has_changed = True
    return has_changed


def _rewrite_statement(statement: Node) -> bool:
    """Apply one rule in place, and return whether there was one."""
    match statement.label, statement.children:
        case "Assign", [
            Node("Store", _, target),
            Node("Add", [Node("Load", _, source) as items, Node("List", [item])]),
        ] if target is source:
            statement.label = "Expr"
            statement.children = [Node("Call", [Node(".append", [items]), item])]
        case "If", [
            test,
            Node(_, [Node("If", [inner_test, body, Node(_, [])]) as inner]),
            Node(_, []),
        ]:
            tests = [*_list_conjuncts(test), *_list_conjuncts(inner_test)]
            statement.children = [Node("And", tests), body, Node(BLOCK)]
            statement.lines = merge_lines(statement, inner)
        case "For", [_, Node("Call", [Node("list" | "tuple"), items]), *_]:
            statement.children[1] = items
        case "For", [
            _,
            Node("Call", [Node("range"), *start, Node("Call", [Node("len"), items])]),
            *_,
        ] if all(_is_equal(node, _ZERO) for node in start):
            return _convert_index_loop(statement, items)
        case _:
            return False
    return True


def _list_conjuncts(test: Node) -> list[Node]:
    return test.children if test.label == "And" else [test]


def _convert_counting_loop(loop: Node, block: Node) -> bool:
    """Convert `i = start; while i < stop: ...; i += step`, wherever the body has the increment."""
    test, body, orelse = loop.children
    if test.label not in _MIRRORED_LABELS:
        return False
    for comparison, (counter, stop) in (
        (test.label, test.children),
        (_MIRRORED_LABELS[test.label], test.children[::-1]),
    ):
        if not (variable := counter.variable) or any(
            node.variable and _list_writers([body], node.variable) for node in list_nodes([stop])
        ):
            continue
        updates = _list_writers(body.children, variable)
        if len(updates) != 1 or not (step := _find_step(updates[0], variable)):
            continue
        index = block.children.index(loop)
        preceding = block.children[max(index - _MAX_INITIALIZATION_DISTANCE, 0) : index]
        match _list_writers(preceding, variable):
            case [*_, Node("Assign", [Node("Store"), start]) as initialization]:
                block.children.remove(initialization)
                body.children.remove(updates[0])
                counts = _create_range(start, comparison, stop, step)
                loop.label, loop.children = "For", [Node(STORE, [], variable), counts, body, orelse]
                loop.lines = merge_lines(loop, initialization, *updates)
                return True
    return False


def _list_writers(statements: list[Node], variable: Variable) -> list[Node]:
    return [
        statement
        for statement in statements
        if any(n.variable is variable and n.label == STORE for n in list_nodes([statement]))
    ]


def _find_step(statement: Node, variable: Variable) -> Node | None:
    match statement:
        case Node("Assign", [Node("Store"), Node("Add" | "Sub" as operator, [left, right])]):
            if left.variable is variable:
                return right if operator == "Add" else Node("USub", [right])
            if right.variable is variable and operator == "Add":
                return left
    return None


def _create_range(start: Node, comparison: str, stop: Node, step: Node) -> Node:
    if comparison == "LtE":
        stop = Node("Add", [stop, _ONE])
    elif comparison == "GtE":
        stop = Node("USub", [_ONE]) if _is_equal(stop, _ZERO) else Node("Sub", [stop, _ONE])
    return Node("Call", [Node("range"), start, stop, *([] if _is_equal(step, _ONE) else [step])])


def _convert_index_loop(loop: Node, items: Node) -> bool:
    """Convert `for i in range(len(items))`, if the body uses `i` only to read `items[i]`."""
    index, body = loop.children[0].variable, loop.blocks[0]
    item, nodes = Node("Subscript", [items, Node(LOAD, [], index)]), list_nodes([body])
    reads = [node for node in nodes if _is_equal(node, item)]
    targets = {target for node in nodes if node.label == "Assign" for target in node.children[:-1]}
    if len(reads) != sum(node.variable is index for node in nodes) or targets & {*reads}:
        return False
    loop.children[1] = items
    for node in reads:
        node.label, node.children, node.variable = LOAD, [], index
    for statement in body.children:
        if statement.label == "Assign" and statement.children[1:] == reads:
            loop.children[0], loop.lines = statement.children[0], merge_lines(loop, statement)
            body.children.remove(statement)
            break
    return True


def _is_equal(first: Node, second: Node) -> bool:
    return (
        first.label == second.label
        and first.variable is second.variable
        and len(first.children) == len(second.children)
        and all(map(_is_equal, first.children, second.children))
    )
