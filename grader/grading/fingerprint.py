"""Digests of the inputs of a score that are known before any test runs.

Whatever else a suite reads is recorded as it runs: see `grader.worker.dependency_recorder`.
"""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from hashlib import blake2b
from pathlib import Path

import grader
from grader.course.layout import (
    EXERCISES_DIRECTORY,
    LESSONS_DIRECTORY,
    PICTURES_DIRECTORY,
    SOLUTIONS_DIRECTORY,
)
from grader.course.model import Course
from grader.course.rubric import remove_marking_settings
from grader.engine.dependencies import IGNORED_NAMES
from grader.engine.engine import Confinement, can_fork

_PACKAGE_DIRECTORY = Path(grader.__file__).parent
# The interpreter and the C library read these, with no audit event.
_VARIABLE_PREFIXES = ("PYTHON", "LANG", "LC_", "LD_", "TZ")


def compute_digest(parts: Iterable[bytes]) -> bytes:
    """Hash `parts`, each with its length, so that different splits give different digests."""
    hasher = blake2b(digest_size=16)
    for part in parts:
        hasher.update(len(part).to_bytes(8, "big"))
        hasher.update(part)
    return hasher.digest()


def compute_files_digest(files: Mapping[str, bytes]) -> bytes:
    return compute_digest(
        part
        for name in sorted(files)
        for part in (name.encode("utf-8", "surrogatepass"), files[name])
    )


def compute_runtime_digest(course: Course, confinement: Confinement) -> bytes:
    """Digest what runs the tests, and where. It invalidates the cache, but blocks no export."""
    distributions = [
        name  # It includes the distribution's version.
        for directory in filter(os.path.isdir, sys.path)
        for name in sorted(os.listdir(directory))
        if name.endswith((".dist-info", ".egg-info"))
    ]
    variables = sorted(
        item for item in os.environ.items() if item[0].startswith(_VARIABLE_PREFIXES)
    )
    versions = (grader.__version__, sys.version, sys.platform, sys.path, distributions)
    # An exercise shadows any module of its name, in every suite.
    settings = (confinement, can_fork(), variables, course.root, sorted(course.exercises))
    sources = (path.read_bytes() for path in walk_files(_PACKAGE_DIRECTORY) if path.suffix == ".py")
    return compute_digest([ascii((versions, settings)).encode(), *sources])


def compute_exercise_digests(course: Course, names: Iterable[str]) -> dict[str, str]:
    """Digest each named exercise's own files, with the files that all exercises share."""
    own_paths, shared_paths = partition_course_files(course)
    settings = ascii((course.libraries, _find_protected_modules(course))).encode()
    shared_digest = compute_digest([settings, _digest_paths(course, shared_paths)])
    return {
        name: compute_digest([shared_digest, _digest_paths(course, own_paths[name])]).hex()
        for name in names
    }


def list_exercise_files(course: Course, names: Iterable[str]) -> list[Path]:
    """List the files that `compute_exercise_digests` reads."""
    own_paths, shared_paths = partition_course_files(course)
    return [*shared_paths, *(path for name in names for path in own_paths[name])]


def partition_course_files(course: Course) -> tuple[dict[str, list[Path]], list[Path]]:
    """Return each exercise's own files by exercise name, and the files that all share."""
    own_paths = {
        name: [
            *walk_files(exercise.stub_path),
            *walk_files(exercise.checks_path),
            *walk_files(exercise.solution_directory),
        ]
        for name, exercise in course.exercises.items()
    }
    unshared_paths = {path for paths in own_paths.values() for path in paths}
    pictures_directory = course.root / EXERCISES_DIRECTORY / PICTURES_DIRECTORY
    unshared_paths.update(walk_files(course.root / EXERCISES_DIRECTORY / LESSONS_DIRECTORY))
    all_paths = (
        *walk_files(course.root / EXERCISES_DIRECTORY),
        *walk_files(course.root / SOLUTIONS_DIRECTORY),
    )
    return own_paths, [
        path
        for path in all_paths
        if path not in unshared_paths and path.parent != pictures_directory
    ]


def _find_protected_modules(course: Course) -> list[str]:
    """Return the support modules that replace the students' copies. Any suite can add one."""
    if not course.find_support_modules():
        return []
    from grader.course.files import CourseFiles

    return sorted(CourseFiles(course).protected_modules)


def _digest_paths(course: Course, paths: Iterable[Path]) -> bytes:
    depth = len(course.root.parts)
    return compute_files_digest(
        {"/".join(p.parts[depth:]): compute_digest([_read_tested_content(p)]) for p in paths}
    )


def _read_tested_content(path: Path) -> bytes:
    """Return the content of `path` that a test result can depend on, which excludes a rubric."""
    content = path.read_bytes()
    is_settings = path.name in ("exercise.yaml", "exercise.yml")
    return remove_marking_settings(content) if is_settings else content


def walk_files(root: Path) -> Iterator[Path]:
    """Yield `root` if it is a file, or else every file under it, in sorted order."""
    if root.is_file():
        yield root
    for directory, subdirectories, names in os.walk(root, followlinks=True):
        subdirectories[:] = sorted(set(subdirectories) - IGNORED_NAMES)
        paths = map(Path(directory).joinpath, sorted(set(names) - IGNORED_NAMES))
        yield from filter(Path.is_file, paths)
