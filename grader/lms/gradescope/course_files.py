"""Selects the course files for the autograder's zip, and detects a suite that needs another.

exercises/ and solutions/ are packaged whole. Other entries of the course directory may hold
students' data, so they are packaged only if source code names them. That is a heuristic, so what
the suites really read is checked on Gradescope, at set-up and for every submission.
"""

import os
import re
import sys
from collections.abc import Collection, Iterable
from pathlib import Path

import yaml

from grader.course.layout import (
    EXERCISES_DIRECTORY,
    REVIEWS_DIRECTORY,
    SOLUTIONS_DIRECTORY,
    to_module_name,
)
from grader.course.lms_sites import remove_lms_sites
from grader.course.model import Course
from grader.course.yaml_file import read_yaml
from grader.engine.dependencies import IGNORED_NAMES, Dependencies, Dependency
from grader.grading.fingerprint import list_exercise_files, walk_files
from grader.study.quiz.api import list_secret_names
from grader.study.sources import find_quiz_paths
from grader.util.errors import InternalError

_SETTINGS_FILENAMES = ("course.yaml", "course.yml")
_QUOTED_PATH_SEGMENT = re.compile(r"""["'/]([\w.-]+)(?=["'/])""")
_NEVER_SCANNED_NAMES = (
    EXERCISES_DIRECTORY,
    SOLUTIONS_DIRECTORY,
    REVIEWS_DIRECTORY,
    "results",
    "pulled",
)


def list_packaged_files(course: Course) -> set[str]:
    """Return paths relative to the course, for all exercises, since course.yaml names them all."""
    entries = {p.name: p for p in course.root.iterdir() if p.name not in _NEVER_SCANNED_NAMES}
    paths = list_exercise_files(course, course.exercises)
    for path in paths:  # The list grows, so that the added files are scanned too.
        if path.suffix == ".py":
            source = path.read_bytes().decode("utf-8", "replace")
            for name in entries.keys() & _QUOTED_PATH_SEGMENT.findall(source):
                paths += walk_files(entries.pop(name))
    paths += course.find_quiz_files()
    secret_paths = {find_quiz_paths(course)[name] for name in list_secret_names(course)}
    paths = [path for path in paths if path not in secret_paths]
    paths += filter(Path.is_file, map(course.root.joinpath, _SETTINGS_FILENAMES))
    return {path.relative_to(course.root).as_posix() for path in paths}


def read_packaged_file(course: Course, name: str) -> bytes:
    """Return the content of the file `name`, but course.yaml without its LMS sites and IDs."""
    path = course.root / name
    if name in _SETTINGS_FILENAMES:
        settings = read_yaml(path).to_builtins() or {}
        if (public_settings := remove_lms_sites(settings)) != settings:
            return yaml.safe_dump(public_settings, sort_keys=False, allow_unicode=True).encode()
    return path.read_bytes()


def list_omitted_paths(directory: Path, packaged_files: Collection[str]) -> list[bytes]:
    """Return the topmost paths under `directory` that are not in `packaged_files`."""
    packaged_directories = {parent for name in packaged_files for parent in Path(name).parents}
    entries = (
        entry.relative_to(directory)
        for parent in packaged_directories
        for entry in (directory / parent).iterdir()
        if entry.name not in IGNORED_NAMES
    )
    return sorted(
        os.fsencode(entry.as_posix())
        for entry in entries
        if entry not in packaged_directories and entry.as_posix() not in packaged_files
    )


def require_packaged_inputs(
    course: Course, omitted_paths: Iterable[bytes], dependency_sets: Iterable[Dependencies]
) -> None:
    """Raise InternalError if a suite looked for a file that the zip does not have."""
    omitted = {course.root / os.fsdecode(path) for path in omitted_paths}
    for dependency in sorted(frozenset().union(*dependency_sets)):
        if _is_unpackaged(dependency, course.root, omitted):
            raise InternalError(
                f"A test suite reads {os.path.relpath(dependency.name, course.root)}, which is "
                "not in this autograder, or not in full. Move the files that it needs under "
                f"{SOLUTIONS_DIRECTORY}/, and export the autograder again."
            )


def _is_configuration_path(path: str) -> bool:
    """Return whether `path` is where libraries look for optional files, such as translations."""
    directories = ("/usr", "/etc", "/var", sys.prefix, sys.base_prefix)
    prefixes = (*(os.path.join(name, "") for name in directories), os.path.expanduser("~/."))
    return path.startswith(prefixes)


def _is_unpackaged(dependency: Dependency, course_root: Path, omitted: set[Path]) -> bool:
    if dependency.is_runtime or dependency.kind in ("variable", "untracked"):
        return False
    path = Path(dependency.name)
    if not omitted.isdisjoint((path, *path.parents)):
        return True
    if dependency.kind == "module":
        return any(path == other.with_name(to_module_name(other.name)) for other in omitted)
    if not path.is_relative_to(course_root):
        return not (os.path.lexists(path) or _is_configuration_path(dependency.name))
    return dependency.kind in ("listing", "tree") and any(item.parent == path for item in omitted)
