"""Creating a small working exercise from the template, for `grader new`."""

import keyword
import re
import sys
from string import Template

from grader.course.bundled import (
    TEMPLATE_DIRECTORY,
    create_handout_engine_error,
    is_handout_engine,
    iter_visible_files,
    write_new_files,
)
from grader.course.layout import (
    EXERCISES_DIRECTORY,
    MISTAKES_DIRECTORY,
    RESERVED_DIRECTORIES,
    SOLUTIONS_DIRECTORY,
)
from grader.course.model import Course
from grader.util.errors import UserError

_SUITE_MODULES = ("grader", "pytest", "pluggy", "conftest", "test", "msgspec", "py")
_RESERVED_NAMES = {*_SUITE_MODULES, *RESERVED_DIRECTORIES, MISTAKES_DIRECTORY}


def add_exercise(course: Course, name: str) -> list[str]:
    """Write the files of the new exercise `name`, and return their course-relative paths."""
    if is_handout_engine():
        raise create_handout_engine_error("exercise to start from")
    if course.exercises and not course.has_solutions:
        raise UserError("is a handout. Add exercises to the course that it came from.", course.root)
    _validate_name(course, name)
    # The title is quoted, since YAML gives some words, such as `yes`, another meaning.
    substitutions = {"name": name, "title": f'"{name.replace("_", " ").capitalize()}"'}
    files = {}
    for path in iter_visible_files(TEMPLATE_DIRECTORY):
        target = (
            path.relative_to(TEMPLATE_DIRECTORY).with_suffix("").as_posix().replace("NAME", name)
        )
        files[target] = Template(path.read_text("utf-8")).substitute(substitutions).encode()
    write_new_files(course.root, files, "Choose another name.")
    return [*files]


def _validate_name(course: Course, name: str) -> None:
    """Raise UserError if `name` is not importable, shadows a module or is already in use."""
    if not re.fullmatch(r"[A-Za-z]\w{0,59}", name, re.ASCII) or keyword.iskeyword(name):
        suggestion = re.sub(r"\W+", "_", name.lower(), flags=re.ASCII).strip("_0123456789")[:40]
        if not suggestion or keyword.iskeyword(suggestion):
            suggestion = "leap_year"
        raise UserError(
            f"Python cannot import '{name}'. Use letters, digits and underscores, starting with a "
            f"letter, as in {suggestion}."
        )
    # File names are case-insensitive on Windows and macOS.
    lower_name = name.lower()
    if lower_name in {module.lower() for module in (*sys.stdlib_module_names, *course.libraries)}:
        raise UserError(f"'{name}' would hide the library of that name. Try my_{name}.")
    is_test_module = lower_name.startswith("test_") or lower_name.endswith("_test")
    if lower_name in _RESERVED_NAMES or is_test_module:
        raise UserError(f"'{name}' means something else to pytest or Levelcheck. Choose another.")
    for pattern in (f"{EXERCISES_DIRECTORY}/*.py", f"{SOLUTIONS_DIRECTORY}/*/"):
        for path in course.root.glob(pattern):
            if path.stem.lower() == lower_name:
                message = "already exists, so nothing was written. Choose another name."
                raise UserError(message, path)
