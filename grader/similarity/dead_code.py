"""Removes the statements that cannot affect a solution's results."""

from collections import defaultdict

from grader.similarity.tree import BLOCK, LOAD, STORE, Node, Variable, iter_statements, list_nodes

JUMP_LABELS = frozenset({"Return", "Raise", "Break", "Continue"})

_FALSE_CONSTANTS = frozenset({"False", "None", hex(0), "''"})
_CONTROL_LABELS = frozenset({"If", "For", "While"})
_EFFECT_LABELS = frozenset({"Yield", "YieldFrom", "Await", "NamedExpr"})
_OUTPUT_LABELS = frozenset({"Constant", "JoinedStr", "FormattedValue", "keyword"})
_MUTATOR_LABELS = frozenset(
    {".append", ".extend", ".insert", ".add", ".update", ".sort", ".reverse", ".clear"}
)
_PURE_FUNCTION_LABELS = frozenset(
    {"abs", "all", "any", "bool", "dict", "enumerate", "float", "id", "int", "isinstance", "len"}
    | {"list", "max", "min", "range", "repr", "reversed", "round", "set", "sorted", "str", "sum"}
    | {"tuple", "type", "zip", ".copy", ".count", ".get", ".index", ".items", ".keys", ".values"}
    | {".format", ".join", ".lower", ".replace", ".split", ".strip", ".upper"}
)


def remove_dead_code(module: Node) -> None:
    """Remove unreachable statements, and those whose results nothing uses, in place."""
    _remove_unreachable(module)
    analysis = _LivenessAnalysis(module)
    _remove_unmarked(module, analysis.find_live_statements())


def is_pure(expressions: list[Node]) -> bool:
    """Return whether `expressions` are known to have no side effect."""
    return not any(
        node.children[0].label not in _PURE_FUNCTION_LABELS
        if node.label == "Call"
        else node.label in _EFFECT_LABELS
        for node in list_nodes(expressions)
    )


def _remove_unreachable(block: Node) -> None:
    statements: list[Node] = []
    for statement in block.children:
        for nested_block in statement.blocks:
            _remove_unreachable(nested_block)
        match statement:
            case Node("If", [Node("Constant", [value]), body, orelse]):
                statements += (orelse if value.label in _FALSE_CONSTANTS else body).children
            case Node("While", [Node("Constant", [value]), *_]) if value.label in _FALSE_CONSTANTS:
                pass
            case Node("Assign", [Node("Store", _, target), Node("Load", _, source)]) if (
                target is source
            ):
                pass
            case Node("Raise", [error]) if "NotImplementedError" in (
                node.label for node in (error, *error.children)
            ):
                pass
            case _:
                statements.append(statement)
        if statements and statements[-1].label in JUMP_LABELS:
            break
    block.children = statements


class _LivenessAnalysis:
    """Marks each statement that has an effect, and then all that it depends on."""

    def __init__(self, module: Node) -> None:
        self._roots: list[Node] = []
        self._parents: dict[Node, Node] = {}
        self._writers: dict[Variable, list[Node]] = defaultdict(list)
        # A variable that only ever holds a new container has no alias to observe a mutation.
        self._shared_variables: set[Variable | None] = set()
        statements = [*iter_statements(module)]
        for statement in statements:
            for block in statement.blocks:
                self._parents |= dict.fromkeys(block.children, statement)
            if not _is_container_creation(statement):
                nodes = list_nodes(statement.header)
                self._shared_variables.update(n.variable for n in nodes if n.label == STORE)
        for statement in statements:
            self._classify_statement(statement)

    def find_live_statements(self) -> set[Node]:
        live_statements: set[Node] = set()
        pending = [*self._roots]
        while pending:
            if (statement := pending.pop()) in live_statements:
                continue
            live_statements.add(statement)
            if parent := self._parents.get(statement):
                pending.append(parent)
            for node in list_nodes(statement.header):
                if node.label == LOAD and node.variable:
                    pending += self._writers.pop(node.variable, ())
        return live_statements

    def _classify_statement(self, statement: Node) -> None:
        match statement:
            case Node("Pass"):
                return
            case Node("FunctionDef", [*_, Node("Block") as body]):
                # If the author forgot to return the result, the last statement computes it.
                if not _has_return(body):
                    last = [nested for nested in body.children if nested.label != "Pass"][-1:]
                    self._roots += filter(_has_variable, iter_statements(Node(BLOCK, last)))
            case Node("Assign", [Node("Store", _, Variable() as variable), value]):
                # Tests may read any global that is computed.
                is_result = variable.is_global and value.children and value.label != "Constant"
                if not (variable.is_required or is_result) and is_pure([value]):
                    self._writers[variable].append(statement)
                    return
            case Node(
                "Expr",
                [Node("Call", [Node(method, [Node("Load", _, Variable() as owner)]), *rest])],
            ) if method in _MUTATOR_LABELS and owner not in self._shared_variables:
                if not owner.is_global and is_pure(rest):
                    self._writers[owner].append(statement)
                    return
            case Node(label) if label in _CONTROL_LABELS or label == "Expr":
                if is_pure(statement.header):
                    return
        self._roots.append(statement)


def _has_return(block: Node) -> bool:
    return any(statement.label == "Return" for statement in iter_statements(block))


def _is_diagnostic(statement: Node) -> bool:
    """Return whether `statement` is an assertion, or prints without computing anything."""
    match statement:
        case Node("Expr", [Node("Call", [Node("print"), *arguments])]):
            return all(n.label in _OUTPUT_LABELS or not n.children for n in list_nodes(arguments))
    return statement.label == "Assert"


def _has_variable(statement: Node) -> bool:
    return any(node.variable for node in list_nodes(statement.header))


def _is_container_creation(statement: Node) -> bool:
    match statement:
        case Node("Assign", [Node("Store"), Node("List" | "Dict" | "Set")]):
            return True
    return False


def _remove_unmarked(block: Node, live_statements: set[Node], has_result: bool = False) -> None:
    """`has_result` is true in a function that returns, whose diagnostics are removed too."""
    block.children = [
        statement
        for statement in block.children
        if statement in live_statements and not (has_result and _is_diagnostic(statement))
    ]
    for statement in block.children:
        for nested in statement.blocks:
            is_function = statement.label == "FunctionDef"
            _remove_unmarked(
                nested, live_statements, _has_return(nested) if is_function else has_result
            )
