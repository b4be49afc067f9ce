"""Finding stub signatures with which no solution could pass the hidden tests."""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy

from grader.util.source import FunctionNode, find_functions, is_called_in, is_unimplemented
from grader.verification.tasks import CallShape

# The source of a parameter's value: a positional index, a keyword or a default expression.
_ArgumentSource = int | str | ast.expr


def find_signature_problems(
    stub: ast.Module, reference: ast.Module, suite_source: str, call_shapes: frozenset[CallShape]
) -> Iterator[str]:
    """Yield a message for each difference between `stub` and `reference` that affects a test."""
    stub_functions, reference_functions = find_functions(stub), find_functions(reference)
    if not stub_functions:
        return  # Such a stub leaves the whole file to the student.
    # The reference may also get a name by import, assignment or inheritance.
    nodes = [*ast.walk(reference)]
    reference_names = {node.id for node in nodes if isinstance(node, ast.Name)}
    reference_names |= {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    for name, function in stub_functions.items():
        if reference_function := reference_functions.get(name):
            if reason := _find_incompatibility(name, function, reference_function, call_shapes):
                yield (
                    f"the stub has {_format_signature(name, function)} on line {function.lineno}, "
                    f"but the reference has {_format_signature(name, reference_function)}, and "
                    f"{reason}. Make the signatures agree."
                )
        elif is_unimplemented(function) and "." not in name and name not in reference_names:
            yield f"the stub asks for {name} on line {function.lineno}, which the reference lacks."
    stub_source = ast.unparse(stub)
    for name in reference_functions:
        if (
            "." not in name
            and is_called_in(suite_source, name)
            and not re.search(rf"\b{name}\b", stub_source)
        ):
            yield f"the suite uses {name}, which the stub does not mention. Add its signature."


def _find_incompatibility(
    name: str, stub: FunctionNode, reference: FunctionNode, call_shapes: frozenset[CallShape]
) -> str:
    """Return how a call in `call_shapes` differs between the signatures, or "" if none does."""
    if type(stub) is not type(reference):
        return "only one is async"
    decorators = {ast.unparse(decorator) for decorator in reference.decorator_list}
    has_self_or_cls = "." in name and "staticmethod" not in decorators
    for shape in sorted(call_shapes, key=repr):
        if shape.function not in (name, name.removesuffix(".__init__")):
            continue
        positional_count = shape.positional_count + int(has_self_or_cls)
        expected = _bind_arguments(reference.args, positional_count, shape.keywords)
        if expected is None:  # A test of an invalid call, or a decorator changes the parameters.
            continue
        actual = _bind_arguments(stub.args, positional_count, shape.keywords)
        if actual is None:
            return "the stub's does not accept a call that the tests make"
        for parameter in sorted(actual.keys() & expected.keys()):
            stub_argument, reference_argument = actual[parameter], expected[parameter]
            is_positional = isinstance(stub_argument, int) or isinstance(reference_argument, int)
            if is_positional and stub_argument != reference_argument:
                return "the tests pass their arguments in the reference's order"
            defaults = [_evaluate_default(stub_argument), _evaluate_default(reference_argument)]
            # A default of None is often a placeholder for a value that the body creates.
            if None not in defaults and defaults[0] != defaults[1]:
                return f"a test relies on the default of {parameter}"
    return ""


def _bind_arguments(
    signature: ast.arguments, positional_count: int, keywords: frozenset[str]
) -> dict[str, _ArgumentSource] | None:
    """Return the source of each parameter's value, or None if `signature` rejects the call."""
    positional_names = [parameter.arg for parameter in (*signature.posonlyargs, *signature.args)]
    keyword_only_names = [parameter.arg for parameter in signature.kwonlyargs]
    passed_by_position = positional_names[:positional_count]
    passed_by_keyword = keywords & {
        parameter.arg for parameter in (*signature.args, *signature.kwonlyargs)
    }
    # Defaults belong to the last positional parameters.
    bindings: dict[str, _ArgumentSource] = dict(
        zip(reversed(positional_names), reversed(signature.defaults), strict=False)
    )
    for name, default in zip(keyword_only_names, signature.kw_defaults, strict=True):
        if default:
            bindings[name] = default
    bindings |= {name: index for index, name in enumerate(passed_by_position)}
    bindings |= {name: name for name in passed_by_keyword}
    is_valid = (
        (positional_count <= len(positional_names) or signature.vararg)
        and (passed_by_keyword == keywords or signature.kwarg)
        and passed_by_keyword.isdisjoint(passed_by_position)
        and len(bindings) == len(positional_names) + len(keyword_only_names)
    )
    return bindings if is_valid else None


def _evaluate_default(source: _ArgumentSource) -> object:
    """Return the value of `source` if it is a literal default, and otherwise None."""
    try:
        return ast.literal_eval(source) if isinstance(source, ast.expr) else None
    except (ValueError, TypeError):
        return None


def _format_signature(name: str, function: FunctionNode) -> str:
    """Return the signature as source text, without annotations, which affect no call."""
    signature = deepcopy(function.args)
    for node in ast.walk(signature):
        if isinstance(node, ast.arg):
            node.annotation = None
    prefix = "async " if isinstance(function, ast.AsyncFunctionDef) else ""
    return f"{prefix}{name}({ast.unparse(signature)})"
