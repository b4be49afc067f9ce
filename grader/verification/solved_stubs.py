"""Finding stubs that contain a working solution, so that they are not released."""

import ast
import re
from collections.abc import Iterator
from importlib.util import decode_source
from typing import NamedTuple

from grader.course.exercise import Exercise
from grader.engine.engine import Engine
from grader.engine.tasks import unwrap_result
from grader.util.source import FunctionNode, find_functions, is_unimplemented, parse_source
from grader.verification.tasks import GradeSolutionTask, ListCalledFunctionsTask

_GIVEN_MARKER = re.compile(r"#\s*given\b", re.IGNORECASE)


class SolvedStub(NamedTuple):
    exercise: Exercise
    function_name: str  # empty if the whole stub passes
    line: int | None


def has_given_marker(function: FunctionNode, lines: list[str]) -> bool:
    """Return whether `# given`, on or just above its `def` line, marks `function` as provided."""
    def_index = function.lineno - 1
    header_lines = lines[def_index : max(function.lineno, function.body[0].lineno - 1)]
    if def_index > 0 and lines[def_index - 1].lstrip().startswith("#"):
        header_lines.append(lines[def_index - 1])
    return any(map(_GIVEN_MARKER.search, header_lines))


def find_solved_stubs(engine: Engine, exercises: list[Exercise]) -> list[SolvedStub]:
    """Return the stubs that pass the hidden suite, and the solved functions in any stub.

    A function is solved if hidden tests call it, and all pass with it in the reference.
    The exercises must be prepared, their references must pass and their stubs must parse.
    """
    grading_tasks = {
        candidate: GradeSolutionTask(exercise.name, source)
        for exercise in exercises
        for candidate, source in _generate_candidates(exercise)
    }
    results = dict(engine.run_tasks(grading_tasks.items()))
    passing = [stub for stub in grading_tasks if unwrap_result(results[stub]).has_full_score]
    tracing_tasks = {
        stub.exercise: ListCalledFunctionsTask(stub.exercise.name)
        for stub in passing
        if stub.function_name
    }
    called_functions = {
        exercise: unwrap_result(names)
        for exercise, names in engine.run_tasks(tracing_tasks.items())
    }
    return [
        stub
        for stub in passing
        if not stub.function_name or stub.function_name in called_functions[stub.exercise]
    ]


def _generate_candidates(exercise: Exercise) -> Iterator[tuple[SolvedStub, bytes]]:
    """Yield each part of the stub that may be solved, with a source that passes if it is."""
    stub, reference = exercise.read_stub(), exercise.read_reference()
    stub_lines, stub_tree = decode_source(stub).split("\n"), parse_source(stub)
    stub_functions = find_functions(stub_tree)
    reference_functions = find_functions(parse_source(reference))
    assigned_functions = {
        name: function
        for name, function in stub_functions.items()
        if not has_given_marker(function, stub_lines)
    }
    # A stub whose functions are all given is a refactoring exercise, and may pass.
    if assigned_functions or not stub_functions:
        yield SolvedStub(exercise, "", None), stub
    for name, function in assigned_functions.items():
        if name in reference_functions and not is_unimplemented(function):
            source = _substitute_function(name, stub_tree, parse_source(reference))
            yield SolvedStub(exercise, name, function.lineno), source


def _substitute_function(name: str, stub: ast.Module, reference: ast.Module) -> bytes:
    """Return `reference` with the stub's function `name`, and the definitions that it lacks.

    Modifies `reference`.
    """
    vars(find_functions(reference)[name]).update(vars(find_functions(stub)[name]))
    reference_names = set().union(*map(_find_bound_names, reference.body))
    reference.body += [
        statement
        for statement in stub.body
        if (names := _find_bound_names(statement)) and not names <= reference_names
    ]
    return ast.unparse(reference).encode()


def _find_bound_names(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.ImportFrom(module="__future__"):
            return set()
        case ast.Import(names=aliases) | ast.ImportFrom(names=aliases):
            return {alias.asname or alias.name for alias in aliases}
        case ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
            return {name}
    return set()
