"""A suite's files, and its collection: once for all students where possible, or else for each."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from grader.course.exercise import Exercise
from grader.course.files import CourseFiles, find_data_files
from grader.course.layout import to_filename
from grader.course.pytest_settings import find_pytest_settings
from grader.runner.audit import detect_reference_reads
from grader.runner.docstring_tests import ModuleDocstrings, extract_docstrings
from grader.runner.import_hook import Placeholder, ProxyImporter
from grader.runner.pytest_driver import PytestOptions, PytestSession
from grader.runner.pytest_plugins import find_installed_plugins, find_unused_builtin_plugins
from grader.runner.script_detection import is_script
from grader.runner.seeding import SEED, seed_generators
from grader.runner.suite_features import SuiteFeatures
from grader.sandbox.supervisor.api import PatchTargets
from grader.util.source import find_dependencies, find_imports, get_top_level_module

# The name under which a guest gets solutions/conftest.py, since it has only one directory.
PARENT_CONFTEST_MODULE = "_solutions_conftest"


class Suite:
    """An exercise's hidden tests, or its public checks."""

    def __init__(self, exercise: Exercise, course_files: CourseFiles, is_public: bool) -> None:
        self.exercise = exercise
        self.is_public = is_public
        self._course_files = course_files
        if is_public:
            self.directory = self.top_directory = exercise.checks_path.parent
            self.test_paths = [exercise.checks_path]
            self.guest_data = course_files.public_data
        else:
            self.directory = exercise.solution_directory
            self.top_directory = self.directory.parent
            self.test_paths = exercise.find_hidden_tests()
            self.guest_data = course_files.find_guest_data(exercise)
        self.data_files = find_data_files(self.directory)
        self._source_paths = source_paths = course_files.find_suite_sources(exercise, is_public)
        self._settings = settings = find_pytest_settings(self.directory, is_public)
        self.import_directories = [self.directory, *settings.import_directories]
        self._imported_helpers = self._find_imported_helpers()
        sources = [path.read_bytes() for path in (*source_paths, *self._imported_helpers)]
        docstrings = self._find_docstrings() if settings.has_module_doctests else []
        texts = [source.decode("utf-8", "replace") for source in sources]
        texts += [text for module in docstrings for text in module["docstrings"].values()]
        self.source = "\n".join([*texts, *settings.arguments])
        self.pytest_options = PytestOptions(
            [*settings.arguments],
            [*find_unused_builtin_plugins(self.source)],
            find_installed_plugins(self.source, sources, settings.arguments),
            settings.timeout_seconds,
            docstrings,
        )
        self.features = SuiteFeatures.detect(self.source)
        if self.features.uses_numpy_random:
            import_module("numpy.random")  # NumPy loads it on first use, too late to be seeded.
        self.patch_targets = PatchTargets(self.source)
        self.stub_filenames = course_files.stub_paths.keys()
        self.shared_collection: CollectedSuite | None = None
        self._is_shared_collection_used = False
        self._exports = {
            module_name: partial(course_files.find_exported_names, exercise, filename)
            for module_name, filename in course_files.list_student_modules().items()
        }

    def _find_imported_helpers(self) -> list[Path]:
        """Return the modules that the suite imports from the directories in `pythonpath`."""
        candidates = {
            path.stem: path
            for directory in reversed(self._settings.import_directories)
            for path in directory.glob("*.py")
            if not self._course_files.is_student_module(path.name)
            if not (self.directory / path.name).is_file()
        }
        paths = self._source_paths[:]
        for path in paths if candidates else ():  # It grows during the loop.
            names = find_imports(path.read_bytes())
            paths += [candidates.pop(name) for name in names if name in candidates]
        return paths[len(self._source_paths) :]

    def _find_docstrings(self) -> list[ModuleDocstrings]:
        """Return the examples of the modules beside a hidden suite, except its test modules."""
        paths = [] if self.is_public else sorted(self.directory.glob("*.py"))
        modules = [
            extract_docstrings(path.stem, path.read_bytes())
            for path in paths
            if path not in self.test_paths and path.stem != "conftest"
        ]
        return [module for module in modules if module["docstrings"]]

    def create_importer(self) -> ProxyImporter:
        return ProxyImporter(self._exports, self.is_script)

    def is_script(self, module_name: str) -> bool:
        """Return whether a test that imports `module_name` thereby runs a program."""
        if to_filename(module_name) not in self._course_files.stub_paths:
            return False  # It is a package, or in one.
        path = self._course_files.find_model_solution(self.exercise, to_filename(module_name))
        return is_script(path.read_bytes())

    def read_files_for_guest(self) -> dict[str, bytes]:
        """Return the suite's sources and its data."""
        data = {name: path.read_bytes() for name, path in self.data_files.items()}
        return data | self.read_sources_for_guest()

    def read_sources_for_guest(self) -> dict[str, bytes]:
        """Return the tests and the helpers that they import. No reference is there."""
        sources = {
            path.relative_to(self.directory).as_posix()
            if path.is_relative_to(self.directory)
            else to_filename(PARENT_CONFTEST_MODULE): path.read_bytes()
            for path in self._source_paths
        }
        sources |= {path.name: path.read_bytes() for path in self._imported_helpers}
        roots = {"conftest.py", to_filename(PARENT_CONFTEST_MODULE)}
        roots |= {to_filename(module["module"]) for module in self.pytest_options.docstrings}
        roots &= sources.keys()
        roots |= {path.name for path in self.test_paths}
        names = {name for root in roots for name in (root, *find_dependencies(sources, root))}
        return {name: sources[name] for name in sorted(names)}

    def find_guest_libraries(self) -> tuple[str, ...]:
        """Return the installed packages that a guest needs in order to run this suite."""
        paths = [*self._source_paths, *self._imported_helpers]
        sources = [path.read_bytes() for path in paths]
        local_modules = {path.stem for path in paths} | self._exports.keys()
        local_modules |= {*map(get_top_level_module, self._course_files.support_modules), "grader"}
        imported = {module for source in sources for module in find_imports(source)}
        libraries = imported - local_modules - sys.stdlib_module_names
        if self.exercise.reference_path.is_file():  # Most solutions import what it does.
            reference = self.exercise.read_reference()
            libraries.update(self._course_files.course.find_imported_libraries([reference]))
        return tuple(sorted({"pytest", *libraries, *self.pytest_options.plugins}))

    def collect_shared(self) -> None:
        """Collect without a student, and keep the result if any student can be bound to it."""
        seed_generators(SEED)
        os.chdir(self.directory)
        importer = self.create_importer()
        with detect_reference_reads(self.exercise, self.source, importer):
            collection = CollectedSuite(self, importer, self.test_paths)
        if not collection.errors and collection.can_bind_any_student():
            self.shared_collection = collection

    def take_shared_collection(self) -> "CollectedSuite | None":
        """Return the shared collection on the first call in a worker, since a run modifies it."""
        was_used, self._is_shared_collection_used = self._is_shared_collection_used, True
        return None if was_used else self.shared_collection


class Binding(NamedTuple):
    """A global of a suite module that holds a placeholder for one of the student's names."""

    namespace: dict[str, Any]
    alias: str
    placeholder: Placeholder


class CollectedSuite:
    """A suite's modules and tests, from one import of them."""

    def __init__(self, suite: Suite, importer: ProxyImporter, test_paths: list[Path]) -> None:
        self.importer = importer
        self.modules: dict[str, ModuleType] = {}
        self.pytest_session: PytestSession | None = None
        self.errors: dict[str, BaseException] = {}  # by filename
        self._directories = [*dict.fromkeys(map(str, suite.import_directories))]
        importer.is_collecting = True
        with self.install_modules():
            previous_modules = set(sys.modules)
            try:
                self.pytest_session = PytestSession(
                    test_paths, suite.top_directory, suite.pytest_options
                )
                self.errors = self.pytest_session.collection_errors
            except BaseException as error:  # from a conftest.py, or not an Exception
                self.errors = {path.name: error.__cause__ or error for path in test_paths}
            importer.is_collecting = False
            for name in set(sys.modules) - previous_modules:
                if self._is_suite_module(sys.modules[name], suite.top_directory):
                    self.modules[name] = sys.modules[name]
        self.tests = self.pytest_session.tests if self.pytest_session else []
        self.bindings = self._find_bindings()

    def _is_suite_module(self, module: ModuleType, top_directory: Path) -> bool:
        if module.__name__ in self.importer.exports:
            return True
        paths = [vars(module).get("__file__") or "", *vars(module).get("__path__", ())]
        return any(f"{path}{os.sep}".startswith(f"{top_directory}{os.sep}") for path in paths)

    def _find_bindings(self) -> list[Binding]:
        modules = {
            id(m): m for name, m in self.modules.items() if name not in self.importer.exports
        }
        return [
            Binding(vars(module), name, value)
            for module in modules.values()
            for name, value in vars(module).items()
            if type(value) is Placeholder
        ]

    def can_bind_any_student(self) -> bool:
        """Return whether only module globals hold placeholders, so that all can be replaced."""
        if self.importer.needs_session:
            return False
        placeholders = self.importer.placeholders
        for index in range(len(placeholders)):
            binding_count = sum(b.placeholder is placeholders[index] for b in self.bindings)
            # One reference each from the list and from this call, and two for each binding.
            if sys.getrefcount(placeholders[index]) > 2 + 2 * binding_count:
                return False
        return True

    @contextmanager
    def install_modules(self) -> Iterator[None]:
        """Make this suite's modules importable for a while. Other suites may reuse their names."""
        original_path = sys.path[:]
        sys.path[:0] = self._directories
        sys.meta_path.insert(0, self.importer)
        # If an exercise is named `queue`, its suite means that module and not the library's.
        shadowed = {n: sys.modules.pop(n) for n in self.importer.exports if n in sys.modules}
        sys.modules.update(self.modules)
        try:
            yield
        finally:
            sys.path[:] = original_path
            sys.meta_path.remove(self.importer)
            for name in (*self.modules, *self.importer.imported_modules, *self._find_helpers()):
                sys.modules.pop(name, None)
            sys.modules.update(shadowed)

    def _find_helpers(self) -> list[str]:
        """Return the modules that were imported from the suite's directory or `pythonpath`."""
        used = [path for path in self._directories if sys.path_importer_cache.pop(path, None)]
        if not used:
            return []
        return [
            name
            for name, module in sys.modules.items()
            if type(module) is ModuleType and _is_imported_from(name, module, used)
        ]


def _is_imported_from(name: str, module: ModuleType, directories: list[str]) -> bool:
    """The course's root may also hold a virtual environment, or this package."""
    path, package = str(vars(module).get("__file__")), name.partition(".")[0]
    prefixes = [os.path.join(directory, package) for directory in directories]
    return package != "grader" and path.startswith(tuple(prefixes))
