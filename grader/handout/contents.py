"""Selects the files under exercises/ that a handout includes."""

import re
from pathlib import Path
from typing import NamedTuple

from grader.course.bundled import iter_visible_files
from grader.course.exercise import Exercise
from grader.course.files import find_data_files
from grader.course.layout import (
    CHECKS_DIRECTORY,
    EXERCISES_DIRECTORY,
    PICTURES_DIRECTORY,
    find_source_path,
    to_filename,
)
from grader.course.model import Course
from grader.course.pytest_settings import find_pytest_settings
from grader.util.errors import UserError
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX, read_source
from grader.util.notebooks.document import remove_outputs
from grader.util.notebooks.errors import NotebookError
from grader.util.source import find_imports, get_top_level_module

# Backups and temporary files, and formats that cannot be searched for leaked solutions.
_EXCLUDED_DATA_PATTERN = re.compile(
    r"(~|#|\.(bak|orig|old|rej|swp|tmp|ipynb|zip|tar|tgz))$|\.py\W", re.IGNORECASE
)


class HandoutContents(NamedTuple):
    paths: list[Path]
    stub_exercises: list[Exercise]  # the requested exercises, and any whose stubs they import
    excluded_paths: list[Path]  # files that the author may have expected to be included


def get_public_paths(exercise: Exercise) -> tuple[Path, Path, Path]:
    """Return the paths of the stub, the public checks and the picture, which may not exist."""
    return exercise.stub_path, exercise.checks_path, exercise.picture_path


def read_public_content(path: Path) -> bytes:
    """Return what a handout gets for `path`: a notebook has no outputs. Raises UserError."""
    content = path.read_bytes()
    try:
        return remove_outputs(content) if path.suffix == NOTEBOOK_SUFFIX else content
    except NotebookError as error:
        raise UserError(f"{error}.", path) from None


def select_contents(course: Course, exercises: list[Exercise]) -> HandoutContents:
    """Return the public files of `exercises`, the modules that they need, and the data files."""
    directory = course.root / EXERCISES_DIRECTORY
    candidates = [path for exercise in exercises for path in get_public_paths(exercise)]
    candidates.append(directory / CHECKS_DIRECTORY / "conftest.py")
    candidates += filter(None, [find_pytest_settings(directory / CHECKS_DIRECTORY, True).path])
    paths = [path for path in candidates if path.is_file()]
    paths += _find_required_modules(course, exercises, paths)

    data_paths = [
        path
        for parent in (directory, directory / CHECKS_DIRECTORY, directory / PICTURES_DIRECTORY)
        for name, path in sorted(find_data_files(parent).items())
        if "/." not in name
    ]
    excluded_data = [path for path in data_paths if _EXCLUDED_DATA_PATTERN.search(path.name)]
    if exercises:
        paths += [path for path in data_paths if path not in excluded_data]

    all_exercises = course.exercises.values()
    used_paths = set(paths).union(*map(get_public_paths, all_exercises))
    unused_modules = [
        path
        for path in iter_visible_files(directory)
        if path not in used_paths
        and (path.suffix == ".py" or (path.suffix == NOTEBOOK_SUFFIX and path not in excluded_data))
    ]
    stub_exercises = [exercise for exercise in all_exercises if exercise.stub_path in paths]
    return HandoutContents(paths, stub_exercises, unused_modules + excluded_data)


def _find_required_modules(
    course: Course, exercises: list[Exercise], public_paths: list[Path]
) -> list[Path]:
    """Return the other Python files that `public_paths`, the references or the suites need.

    No other Python file is released, because it might be a solution. An import in a hidden file
    does not release another exercise's stub.
    """
    directory = course.root / EXERCISES_DIRECTORY
    stub_paths = {exercise.stub_path for exercise in course.exercises.values()}
    hidden_paths = [
        path
        for exercise in exercises
        for path in (exercise.reference_path, *exercise.find_hidden_tests())
        if path.is_file()
    ]
    support_modules = course.find_support_modules()
    required_paths: list[Path] = []
    queue = [*public_paths, *hidden_paths]
    for path in queue:  # It grows during the loop.
        source = read_source(path)
        is_public = path not in hidden_paths
        module_names = find_imports(source)
        search_directories = {directory, path.parent} if is_public else {directory}
        candidates = [
            find_source_path(parent, to_filename(name))
            for name in module_names
            for parent in search_directories
        ]
        candidates += [
            module_path
            for filename, module_path in support_modules.items()
            if get_top_level_module(filename) in module_names
        ]
        if path in stub_paths:  # Its instructions may name a file to use.
            named_paths = _find_named_modules(source, directory)
            candidates += [other for other in named_paths if other not in stub_paths]
        for candidate in candidates:
            is_allowed = is_public or candidate not in stub_paths
            if is_allowed and candidate.is_file() and candidate not in queue:
                queue.append(candidate)
                required_paths.append(candidate)
    return required_paths


def _find_named_modules(source: bytes, directory: Path) -> list[Path]:
    """Return the Python files in `directory` whose file name occurs in `source`."""
    return [
        path
        for path in sorted(directory.glob("*.py"))
        if re.search(rb"\b%s\b" % re.escape(path.name.encode()), source)
    ]
