"""Chooses the library modules that a task's guests find already imported."""

import ast
from collections.abc import Iterable
from typing import Any

from grader.course.exercise import Exercise
from grader.course.files import CourseFiles
from grader.engine.tasks import Task
from grader.runner.script_detection import is_run_as_main
from grader.util.log import log_exception
from grader.util.source import iter_imports, try_parse_source

# Each selection costs a zygote, and a fork server for every job.
_MAX_SELECTIONS_PER_EXERCISE = 4
# Every run of a program is a new fork, and parsing a command line imports these.
_PROGRAM_MODULES = frozenset({"argparse", "locale", "shutil"})

Modules = frozenset[str]


class PreloadSelector:
    """Selects only modules that the suite or the solution imports, so no result depends on it."""

    def __init__(self, course_files: CourseFiles) -> None:
        self._course_files = course_files
        self._course = course_files.course
        self._teacher_modules: dict[str, tuple[Modules, Modules]] = {}
        self._selections: dict[str, set[Modules]] = {}

    def select_modules(self, task: Task[Any]) -> tuple[str, ...]:
        if not (exercise := self._course.exercises.get(task.exercise_name)):
            return ()
        try:
            suite_modules, reference_modules = self._find_teacher_modules(exercise)
        except OSError:  # The task itself reports a missing or unreadable file.
            log_exception(f"find the libraries of {exercise.name}")
            return ()
        sources = task.get_sources()
        modules = reference_modules if sources is None else self._find_modules(sources)
        required = suite_modules | {name for name in modules if "." not in name}
        selection = required | (modules & reference_modules)
        selections = self._selections.setdefault(exercise.name, set())
        if selection not in selections and len(selections) >= _MAX_SELECTIONS_PER_EXERCISE:
            return tuple(sorted(required))
        selections.add(selection)
        return tuple(sorted(selection))

    def _find_teacher_modules(self, exercise: Exercise) -> tuple[Modules, Modules]:
        """Return the modules that the exercise's suites import, and those of its reference."""
        if exercise.name not in self._teacher_modules:
            files = self._course_files
            paths = [
                *files.find_suite_sources(exercise, False),
                *files.find_suite_sources(exercise, True),
            ]
            has_reference = exercise.reference_path.is_file()
            program_modules = _PROGRAM_MODULES if is_run_as_main(exercise) else frozenset()
            self._teacher_modules[exercise.name] = (
                self._find_modules(path.read_bytes() for path in paths) | program_modules,
                self._find_modules(
                    files.read_reference_files(exercise).values() if has_reference else ()
                ),
            )
        return self._teacher_modules[exercise.name]

    def _find_modules(self, sources: Iterable[bytes]) -> Modules:
        """Return the allowed libraries that `sources` import, and their direct submodules."""
        modules: set[str] = set()
        for source in sources:
            libraries = self._course.find_imported_libraries([source])
            tree = try_parse_source(source) if libraries else None
            modules.update(libraries)
            for found in iter_imports(ast.walk(tree)) if tree else ():
                package, *parts = found.dotted_name.split(".")
                # A name that turns out to be no module is ignored. NumPy's own are quick to import.
                if package in libraries and package != "numpy" and parts and parts[0].islower():
                    modules.add(f"{package}.{parts[0]}")
        return frozenset(modules)
