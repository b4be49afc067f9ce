"""The course files that a run needs: suite sources, data, support modules and references."""

import ast
import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from grader.course.exercise import Exercise
from grader.course.layout import (
    EXERCISES_DIRECTORY,
    LESSONS_DIRECTORY,
    MISTAKES_DIRECTORY,
    RESERVED_DIRECTORIES,
    SOLUTIONS_DIRECTORY,
    find_source_path,
    to_module_name,
)
from grader.course.model import Course
from grader.course.pytest_settings import is_pytest_settings_file
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX, read_source
from grader.util.source import DefinitionNode, find_imports, get_top_level_module, parse_source

_NON_DATA_DIRECTORIES = {"__pycache__", MISTAKES_DIRECTORY, *RESERVED_DIRECTORIES}


def find_data_files(directory: Path) -> dict[str, Path]:
    """Return the files under `directory` that are neither code nor settings, by relative path."""
    data_files = {}
    skipped_names = _NON_DATA_DIRECTORIES
    if directory.name != EXERCISES_DIRECTORY:  # Elsewhere, a directory of this name is data.
        skipped_names = skipped_names - {LESSONS_DIRECTORY}
    for entry in directory.iterdir() if directory.is_dir() else ():
        if entry.name in skipped_names or entry.name.startswith("."):
            continue
        if is_pytest_settings_file(entry):
            continue
        for path in entry.rglob("*") if entry.is_dir() else [entry]:
            is_data = path.suffix not in (".py", ".pyc") and not path.name.startswith("exercise.y")
            if is_data and path.is_file() and not _is_exercise_notebook(path, directory):
                data_files[path.relative_to(directory).as_posix()] = path
    return data_files


def _is_exercise_notebook(path: Path, directory: Path) -> bool:
    """Return whether `path` is a notebook in the place of a stub or a reference."""
    is_named_as_code = directory.name in (EXERCISES_DIRECTORY, path.stem)
    return path.suffix == NOTEBOOK_SUFFIX and path.parent == directory and is_named_as_code


class CourseFiles:
    """Decides which course files go into a guest, and which stand in for a student's."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self._exercises_directory = course.root / EXERCISES_DIRECTORY
        self._solutions_directory = course.root / SOLUTIONS_DIRECTORY
        # Every module that a student may write or edit, by filename.
        self.stub_paths = {p.name: p for p in sorted(self._exercises_directory.glob("[!_.]*.py"))}
        self.stub_paths |= {e.filename: e.stub_path for e in course.exercises.values()}
        support_paths = course.find_support_modules()
        # The same, with the modules inside packages.
        self._student_paths = support_paths | self.stub_paths
        self.support_modules = {name: path.read_bytes() for name, path in support_paths.items()}

    @cached_property
    def public_data(self) -> dict[str, Path]:
        return find_data_files(self._exercises_directory)

    @cached_property
    def protected_modules(self) -> dict[str, bytes]:
        """Support modules that a hidden suite imports and that students are not meant to write.

        They replace a student's copies, since a changed copy would change the test.
        """
        if not self.support_modules:
            return {}
        paths = [*self._solutions_directory.glob("*.py"), *self._solutions_directory.glob("*/*.py")]
        imported = {
            module
            for path in paths
            if path.name not in self.stub_paths
            for module in find_imports(path.read_bytes())
        }
        protected = imported - {path.stem for path in paths}
        protected -= {path.name for path in self._solutions_directory.glob("*/*/")}
        return {
            name: source
            for name, source in self.support_modules.items()
            if get_top_level_module(name) in protected
        }

    def is_student_module(self, filename: str) -> bool:
        """Return whether the relative path `filename` is a stub's, or in a stub's package."""
        return get_top_level_module(filename) in self._student_modules

    @cached_property
    def _student_modules(self) -> set[str]:
        return set(map(get_top_level_module, self._student_paths))

    def find_suite_sources(self, exercise: Exercise, is_public: bool) -> list[Path]:
        """Return the test files, conftest.py files and helpers of the hidden or public suite."""
        if is_public:
            directory = top_directory = exercise.checks_path.parent
            test_paths = [exercise.checks_path] if exercise.checks_path.is_file() else []
        else:
            directory, top_directory = exercise.solution_directory, self._solutions_directory
            test_paths = exercise.find_hidden_tests()
        helper_paths = [
            path
            for path in directory.rglob("*.py")
            if path.name not in self.stub_paths
            and not self.is_student_module(path.relative_to(directory).as_posix())
            and path.parent.name != MISTAKES_DIRECTORY
            # All exercises' public checks share one directory.
            and not (is_public and path.name.startswith("test_"))
        ]
        return sorted({*test_paths, *top_directory.glob("conftest.py"), *helper_paths})

    def find_suite_packages(self, exercise: Exercise) -> set[str]:
        """Return the packages that students write and that the hidden suite names."""
        filenames = self.support_modules.keys() - self.protected_modules.keys()
        packages = {get_top_level_module(name) for name in filenames if "/" in name}
        paths = self.find_suite_sources(exercise, False) if packages else []
        source = b"\n".join(path.read_bytes() for path in paths).decode("utf-8", "replace")
        return packages.intersection(re.findall(r"\w+", source))

    def find_model_solution(self, exercise: Exercise, filename: str) -> Path:
        """Return the correct version of the student file `filename`, as `exercise` sees it."""
        own_directory = self._solutions_directory / to_module_name(filename)
        candidates = [
            find_source_path(d, filename) for d in (exercise.solution_directory, own_directory)
        ]
        if "/" in filename:  # A package has no directory of its own, so any exercise may hold it.
            candidates += sorted(self._solutions_directory.glob(f"[!_.]*/{filename}"))
        return next((path for path in candidates if path.is_file()), self._student_paths[filename])

    def read_reference_files(
        self, exercise: Exercise, suite_source: str = ""
    ) -> Mapping[str, bytes]:
        """Return the reference, with the model solutions and helpers that it or the suite names.

        Names are searched as text, which also finds a module that is loaded dynamically.
        """
        directory = exercise.solution_directory
        helper_paths = {path.name: path for path in directory.glob("*.py")}
        helper_paths |= {
            path.relative_to(directory).as_posix(): path
            for package in directory.glob("*/")
            if self.is_student_module(package.name)
            for path in package.rglob("*.py")
        }
        for name in (*(path.name for path in exercise.find_hidden_tests()), "conftest.py"):
            helper_paths.pop(name, None)
        files = {exercise.filename: exercise.read_reference()}
        code, suite_code = files[exercise.filename], suite_source.encode()
        while mentioned_names := [
            name
            for name in sorted({*helper_paths, *self._student_paths} - files.keys())
            if get_top_level_module(name).encode()
            in (code + suite_code if self.is_student_module(name) else code)
        ]:
            for name in mentioned_names:
                path = helper_paths.get(name) or self.find_model_solution(exercise, name)
                files[name] = read_source(path)
                code += files[name]
        return files

    def list_student_modules(self) -> dict[str, str]:
        """Return the filename of each module and package that students may edit, by dotted name."""
        filenames = {}
        for filename in self._student_paths:
            parts = to_module_name(filename).split("/")
            for count in range(1, len(parts)):
                filenames[".".join(parts[:count])] = "/".join([*parts[:count], "__init__.py"])
            if parts[-1] != "__init__":
                filenames[".".join(parts)] = filename
        return filenames

    def find_exported_names(self, exercise: Exercise, filename: str) -> list[str]:
        """Return the public names that the model solution of `filename` defines itself."""
        if filename not in self._student_paths:
            return []  # a package without __init__.py
        path = self.find_model_solution(exercise, filename)
        names = []
        pending: list[ast.AST] = [*parse_source(read_source(path)).body]
        for node in pending:
            if isinstance(node, DefinitionNode):
                names.append(node.name)
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                names.append(node.id)
            elif isinstance(node, ast.ImportFrom) and path.name == "__init__.py":
                if node.module not in (None, path.parent.name):  # A package exports these.
                    names += [item.asname or item.name for item in node.names if item.name != "*"]
            elif not isinstance(node, ast.comprehension):
                pending.extend(ast.iter_child_nodes(node))
        return [name for name in dict.fromkeys(names) if not name.startswith("_")]

    def find_guest_data(self, exercise: Exercise) -> dict[str, Path]:
        """Return the data that any solution may open by name.

        That is the public data, and those hidden files that the stub or the reference names.
        """
        hidden_data = find_data_files(exercise.solution_directory)
        if hidden_data:
            code = exercise.read_stub() + exercise.read_reference()
            hidden_data = {
                name: path
                for name, path in hidden_data.items()
                if any(f"{path.name}{quote}".encode() in code for quote in "'\"")
            }
        return self.public_data | hidden_data
