"""Reads what a hidden suite's author wrote for its failures: docstrings and assertion messages."""

import ast
from pathlib import Path

from grader.course.exercise import Exercise
from grader.util.source import find_functions, try_parse_source

# The index of `msg` among the positional arguments, where it is not 2.
_MESSAGE_INDICES = {
    **dict.fromkeys(("assertTrue", "assertFalse", "assertIsNone", "assertIsNotNone"), 1),
    **dict.fromkeys(("assertAlmostEqual", "assertNotAlmostEqual"), 3),
}
_CALLS_WITHOUT_POSITIONAL_MESSAGE = ("assert_", "assertRaises", "assertWarns")


def read_docstring(path: Path, test_name: str) -> str:
    """Return the docstring of `test_name`, such as "TestStack::test_pop", in the file `path`."""
    tree = try_parse_source(path.read_bytes()) if path.suffix == ".py" else None
    functions = find_functions(tree) if tree else {}
    method_suffix = "." + test_name.rpartition("::")[2]
    inherited = [node for name, node in functions.items() if name.endswith(method_suffix)]
    function = functions.get(test_name.replace("::", "."))
    if function is None and len(inherited) == 1:
        function = inherited[0]
    return (function and ast.get_docstring(function)) or ""


def has_author_messages(exercise: Exercise) -> bool:
    """Return whether a hidden test has a docstring, or an assertion with a message."""
    paths = [path for path in exercise.find_hidden_tests() if path.suffix == ".py"]
    trees = filter(None, (try_parse_source(path.read_bytes()) for path in paths))
    return any(_is_author_message(node) for tree in trees for node in ast.walk(tree))


def _is_author_message(node: ast.AST) -> bool:
    match node:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
            return name.startswith("test") and bool(ast.get_docstring(node))
        case ast.Assert(msg=message):
            return message is not None
        case ast.Call(ast.Attribute(attr="fail") | ast.Name("fail"), arguments, keywords):
            return bool(arguments or keywords)
        case ast.Call(ast.Attribute(attr=name), arguments, keywords) if name.startswith("assert"):
            return any(keyword.arg == "msg" for keyword in keywords) or (
                not name.startswith(_CALLS_WITHOUT_POSITIONAL_MESSAGE)
                and len(arguments) > _MESSAGE_INDICES.get(name, 2)
            )
    return False
