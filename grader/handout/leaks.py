"""Rejects a handout file that links to, or contains a copy of, a secret quiz or solutions/."""

import re
from collections.abc import Iterator
from importlib.util import decode_source
from pathlib import Path
from typing import NamedTuple

from grader.course.exercise import Exercise
from grader.course.layout import MISTAKES_DIRECTORY, SOLUTIONS_DIRECTORY
from grader.course.model import Course
from grader.study.quiz.api import list_secret_names
from grader.study.sources import find_quiz_paths
from grader.util.errors import UserError
from grader.util.log import log_and_suppress, log_exception
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX
from grader.util.notebooks.document import read_cells
from grader.util.source import find_functions, get_body_statements, is_unimplemented, parse_source
from grader.verification.solved_stubs import has_given_marker

_MIN_SECRET_LENGTH = 30  # bytes of normalized code; shorter code can match by chance
# Those of nbgrader and Otter, which remove the marked code from their students' copy.
_SOLUTION_MARKER_PATTERN = re.compile(
    r"(?m)BEGIN (SOLUTION|HIDDEN TESTS)|# SOLUTION( NO PROMPT)? *$"
)
_QUESTIONS_BLOCK_PATTERN = re.compile(rb"(?ims)^questions *:.*?(?=^\w|\Z)")


class _Secret(NamedTuple):
    """A piece of hidden code."""

    normalized_code: bytes
    description: str
    allowed_path: Path | None = None  # the one public file that may contain it


def reject_leaks(course: Course, paths: list[Path]) -> None:
    """Raise UserError for the first of `paths` that would reveal a hidden file or its code."""
    exercises = course.exercises.values()
    hidden_directories = {
        course.root / SOLUTIONS_DIRECTORY,
        *(exercise.solution_directory for exercise in exercises),
    }
    # A hard link, or a resolved symbolic link, has the inode of its target.
    hidden_paths_by_id = {
        _get_file_id(path): path
        for directory in hidden_directories
        for path in directory.rglob("*")
    }
    secrets = [
        secret
        for group in (*map(_find_secrets, exercises), _find_quiz_secrets(course))
        for secret in group
        if len(secret.normalized_code) >= _MIN_SECRET_LENGTH
    ]
    for path in paths:
        if hidden_path := hidden_paths_by_id.get(_get_file_id(path.resolve())):
            raise UserError(
                f"is a link to {hidden_path.relative_to(course.root).as_posix()}, which students "
                "must not get. Remove the link.",
                path,
            )
        if path.suffix == NOTEBOOK_SUFFIX:
            _reject_solution_markers(path)
        content = _normalize_code(_read_without_given_functions(path))
        for secret in secrets:
            if path != secret.allowed_path and secret.normalized_code in content:
                raise UserError(
                    f"holds {secret.description}, which students must not get. Take it out.", path
                )


def _reject_solution_markers(path: Path) -> None:
    """Raise UserError for a cell in which another tool's marker encloses a solution."""
    for number, cell in enumerate(read_cells(path.read_bytes()), 1):
        if marker := _SOLUTION_MARKER_PATTERN.search(cell.text):
            raise UserError(
                f"has `{marker[0].strip()}` in cell {number}, which students must not get. "
                "Move that code to the reference or the hidden tests.",
                path,
            )


def _get_file_id(path: Path) -> tuple[int, int] | Path:
    """Return the device and inode, or the resolved path on a network drive whose inodes are 0."""
    stat = path.lstat()
    return (stat.st_dev, stat.st_ino) if stat.st_ino else path.resolve()


def _normalize_code(code: bytes) -> bytes:
    """Remove whitespace and "#", so that indented or commented-out copies still match."""
    return re.sub(rb"[\s#]+", b"", code)


def _find_secrets(exercise: Exercise) -> Iterator[_Secret]:
    """Yield the hidden test files, the known mistakes and the reference's function bodies."""
    mistake_paths = exercise.solution_directory.glob(f"{MISTAKES_DIRECTORY}/*.py")
    for path in (*exercise.find_hidden_tests(), *mistake_paths):
        description = f"a copy of {path.relative_to(exercise.root).as_posix()}"
        yield _Secret(_normalize_code(path.read_bytes()), description, exercise.checks_path)
    # An exercise that is not being released may be unfinished.
    with log_and_suppress(
        SyntaxError, UnicodeError, FileNotFoundError, action=f"parse the exercise {exercise.name}"
    ):
        yield from _find_reference_secrets(exercise)


def _find_quiz_secrets(course: Course) -> Iterator[_Secret]:
    """Yield each secret quiz's `questions:` block, which a copy with other settings has too."""
    paths = find_quiz_paths(course)
    for name in list_secret_names(course):
        content = paths[name].read_bytes()
        block = _QUESTIONS_BLOCK_PATTERN.search(content)
        yield _Secret(_normalize_code(block[0] if block else content), f"the secret quiz {name}")


def _find_reference_secrets(exercise: Exercise) -> Iterator[_Secret]:
    """Yield the body of each reference function that students must write.

    Those are the stub's unimplemented functions or, if the stub has no functions, all of them.
    """
    source = decode_source(exercise.read_reference())
    lines = source.split("\n")
    stub_functions = find_functions(parse_source(exercise.read_stub()))
    unimplemented_names = {name for name, node in stub_functions.items() if is_unimplemented(node)}
    for name, function in find_functions(parse_source(source)).items():
        is_secret = name in unimplemented_names or not stub_functions
        if is_secret and (body := get_body_statements(function)):
            code = "".join(lines[body[0].lineno - 1 : function.end_lineno]).encode()
            yield _Secret(_normalize_code(code), f"the reference's {name} ({exercise.name})")


def _read_without_given_functions(path: Path) -> bytes:
    """Return the content of `path` without its `# given` functions, which are public on purpose."""
    content = path.read_bytes()
    if path.suffix == NOTEBOOK_SUFFIX:
        return b"\n".join(
            _remove_given_functions(cell.text.encode()) for cell in read_cells(content)
        )
    return _remove_given_functions(content) if path.suffix == ".py" else content


def _remove_given_functions(content: bytes) -> bytes:
    try:
        lines, tree = decode_source(content).split("\n"), parse_source(content)
    except (SyntaxError, UnicodeError):
        log_exception("parse a file or cell of the handout")
        return content
    given_indexes = {
        index
        for function in find_functions(tree).values()
        if has_given_marker(function, lines)
        for index in range(function.lineno - 1, function.end_lineno or 0)
    }
    return "".join(line for index, line in enumerate(lines) if index not in given_indexes).encode()
