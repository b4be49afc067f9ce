"""Identifies the submitted files and directories that the student did not write."""

from collections.abc import Collection

from grader.course.layout import (
    EXERCISES_DIRECTORY,
    QUIZZES_DIRECTORY,
    RESERVED_DIRECTORIES,
    SOLUTIONS_DIRECTORY,
)
from grader.submissions.file_tree import TreeEntry

SYSTEM_FILE_REASON = "a hidden or system file"

_SYSTEM_NAMES = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_PACKAGE_DIRECTORIES = {"site-packages", "dist-packages", "node_modules"}
_ENVIRONMENT_MARKERS = {"pyvenv.cfg", "conda-meta"}
_ENVIRONMENT_NAMES = {"bin", "lib", "lib64", "include", "scripts", "share", "etc"}
_COURSE_ROOT_MARKERS = {"course.yaml", "grader", QUIZZES_DIRECTORY}
_COURSE_ROOT_DIRECTORIES = {
    *("engine", QUIZZES_DIRECTORY, "build"),  # in a handout
    *("grader", "tests", "docs", "examples", "benchmarks"),  # in a clone of the repository
}


def is_system_file(entry: TreeEntry) -> bool:
    return entry.name.startswith(".") or entry.name.lower() in _SYSTEM_NAMES


def find_ignored_entries(
    directory_name: str, children: list[TreeEntry], stub_filenames: Collection[str]
) -> dict[TreeEntry, str]:
    """Return the `children` of a directory that must not be scanned, each with the reason."""
    names = {child.name.lower() for child in children}
    is_environment = not names.isdisjoint(_ENVIRONMENT_MARKERS)
    course_directories: set[str] = set()
    if EXERCISES_DIRECTORY in names and not names.isdisjoint(_COURSE_ROOT_MARKERS):
        course_directories.update(_COURSE_ROOT_DIRECTORIES)
    if directory_name.lower() == EXERCISES_DIRECTORY or not names.isdisjoint(stub_filenames):
        course_directories.update(RESERVED_DIRECTORIES)
    reasons = {}
    for child in children:
        name = child.name.lower()
        if is_system_file(child):
            reasons[child] = SYSTEM_FILE_REASON
        elif is_environment and (name in _ENVIRONMENT_NAMES or name in _ENVIRONMENT_MARKERS):
            # The environment's root may also contain the solutions, so only its parts are ignored.
            reasons[child] = "part of a virtual environment"
        elif child.is_file:
            continue
        elif name in _PACKAGE_DIRECTORIES or name.endswith((".egg-info", ".dist-info")):
            reasons[child] = "installed packages"
        elif name in course_directories:
            reasons[child] = "a copy of the course's own files"
        elif name == SOLUTIONS_DIRECTORY and EXERCISES_DIRECTORY in names and _has_suites(child):
            reasons[child] = "a copy of the course's solutions"
    return reasons


def is_test_or_configuration(filename: str) -> bool:
    name = filename.lower()
    return (
        name in ("conftest.py", "setup.py", "sitecustomize.py", "usercustomize.py")
        or name in ("pytest.ini", "tox.ini", "setup.cfg", "pyproject.toml", "course.yaml")
        or (name.startswith("test_") and name.endswith(".py"))
        or name.endswith(("_test.py", ".pth"))
    )


def _has_suites(directory: TreeEntry) -> bool:
    """Return whether a subdirectory has tests, unlike a student's own "solutions" directory."""
    return directory.is_directory and any(
        is_test_or_configuration(file.name)
        for subdirectory in directory.list_children()
        if subdirectory.is_directory
        for file in subdirectory.list_children()
    )
