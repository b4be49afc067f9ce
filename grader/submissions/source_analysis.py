"""Static checks that identify and compare a student's source files."""

import ast
import re

from grader.util.log import log_exception
from grader.util.notebooks.source_map import HEADER, find_invalid_lines
from grader.util.source import find_functions, is_unimplemented, try_parse_source

_DEFINITION_PATTERN = re.compile(
    rb"(?:^|[\r\n]|\xef\xbb\xbf|#\| )(?:async +)?(?:def|class) +([A-Za-z]\w*)"
)


def find_defined_names(source: bytes) -> set[bytes]:
    """Return the public top-level function and class names in `source`, except `main`.

    This is a text search, so that a solution with a syntax error is still identified. In a
    notebook, its lines follow "#| ".
    """
    return set(_DEFINITION_PATTERN.findall(source)) - {b"main"}


def normalize_source(source: bytes) -> str | bytes:
    """Return a comparison key that ignores comments, formatting, encoding and line endings."""
    tree = try_parse_source(source.removeprefix(HEADER))
    try:
        return (
            ast.dump(tree) + repr(find_invalid_lines(source))
            if tree
            else source.replace(b"\r\n", b"\n")
        )
    except (RecursionError, ValueError):
        log_exception("dump a syntax tree")
        return source


def is_unattempted(source: bytes, stub: bytes) -> bool:
    """Return whether `source` is empty, is equivalent to `stub`, or implements no function."""
    if source == stub or not source.removeprefix(HEADER).strip():
        return True
    if (tree := try_parse_source(source)) is None:
        return False
    if find_invalid_lines(source) not in ([], find_invalid_lines(stub)):
        return False
    functions = find_functions(tree).values()
    if functions and all(map(is_unimplemented, functions)):
        stub_tree = try_parse_source(stub)
        if stub_tree and find_functions(stub_tree):
            return True
    return not tree.body or normalize_source(source) == normalize_source(stub)
