"""Decides from source text whether a student's file is used as a program."""

import ast
import re

from grader.course.exercise import Exercise
from grader.util.source import DefinitionNode, is_main_guard, try_parse_source

_RUNNER_PATTERN = re.compile(
    r"\b(subprocess|runpy|popen|spec_from_file_location)\b|\bos\.system\b|\bimport\b.*\bsystem\b"
)
_MAIN_RUNNER_PATTERN = re.compile(
    r"\b(subprocess|popen)\b|\bos\.system\b|\bimport\b.*\bsystem\b|(?<!== )['\"]__main__['\"]"
)
_DECLARATION_NODES = DefinitionNode | ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign


def needs_source_files(suite_source: str) -> bool:
    """Return whether the suite may run the student's file by its path."""
    return _RUNNER_PATTERN.search(suite_source) is not None


def is_run_as_main(exercise: Exercise) -> bool:
    """Return whether a hidden test or a public check may run the student's file as `__main__`."""
    directory = exercise.solution_directory
    paths = {*directory.glob("*.py"), *directory.parent.glob("conftest.py"), exercise.checks_path}
    return any(
        _MAIN_RUNNER_PATTERN.search(path.read_text("latin-1"))
        for path in paths - {exercise.reference_path}
        if path.is_file()
    )


def is_script(model_solution: bytes) -> bool:
    """Return whether importing the module runs a program, as opposed to defining functions."""
    body = tree.body if (tree := try_parse_source(model_solution)) else []
    return not any(isinstance(node, DefinitionNode) for node in body) or not all(
        isinstance(node, _DECLARATION_NODES)
        or is_main_guard(node)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        for node in body
    )
