"""Solutions that are wrong in every function, for finding tests that cannot fail."""

import ast

from grader.util.source import find_functions, parse_source

_JUNK_SOURCE = """
def _junk(arguments, calls=[]):
    calls.append(None)
    print("junk", len(calls))
    for argument in arguments.values():
        if isinstance(argument, (list, dict, set)):
            argument.clear()
        elif hasattr(argument, "fill"):
            argument.fill(len(calls))
    return f"junk {len(calls)}"
print("junk")
"""
_RAISING_PROGRAM_SOURCE = 'if __name__ == "__main__": raise RuntimeError'


def create_none_solution(reference: bytes) -> bytes:
    """Return a solution whose functions only return None."""
    return _replace_bodies(reference, "return None")


def create_junk_solution(reference: bytes) -> bytes:
    """Return a solution whose functions print, mutate their arguments and return unique strings."""
    return _replace_bodies(reference, "return _junk(locals())", _JUNK_SOURCE)


def create_raising_solution(reference: bytes) -> bytes:
    """Return a solution that raises RuntimeError from every function, and as a program."""
    return _replace_bodies(reference, "raise RuntimeError", _RAISING_PROGRAM_SOURCE)


def _replace_bodies(reference: bytes, body: str, prologue: str = "") -> bytes:
    """Return `reference` with `body` in every function, and its constants set to None.

    `prologue` runs before the reference's own statements, which may call a function or exit.
    """
    tree = parse_source(reference)
    for function in find_functions(tree).values():
        function.body = parse_source(body).body
    for statement in tree.body:
        match statement:
            case ast.Assign(value=ast.Constant()) | ast.AnnAssign(value=ast.Constant()):
                statement.value = ast.Constant(None)
    futures = [i for i, node in enumerate(tree.body) if getattr(node, "module", "") == "__future__"]
    index = futures[-1] + 1 if futures else int(ast.get_docstring(tree) is not None)
    tree.body[index:index] = parse_source(prologue).body
    return ast.unparse(tree).encode()
