"""The files that an assignment expects in a submission."""

import sys

from grader.course.assignments import Assignment
from grader.course.files import CourseFiles
from grader.course.layout import to_module_name
from grader.course.model import Course
from grader.submissions.filenames import get_python_stems, normalize_name
from grader.submissions.source_analysis import find_defined_names
from grader.submissions.written_answers import read_stub_texts
from grader.util.notebooks.conversion import read_source


class ExpectedFiles:
    """An assignment's stubs, quizzes and data files. Computed once for all submissions."""

    def __init__(self, course: Course, assignment: Assignment) -> None:
        course_files = CourseFiles(course)
        self.assignment = assignment
        self.exercises = assignment.exercises
        # By module name. Includes other assignments' exercises, since a solution may import one.
        self.stubs = {
            to_module_name(filename): read_source(path)
            for filename, path in course_files.stub_paths.items()
        }
        # The name of each stub's own file, which may be a notebook, by the filename for grading.
        self.stub_names = {name: path.name for name, path in course_files.stub_paths.items()}
        self.stub_filenames = {n.lower() for n in (*self.stub_names, *self.stub_names.values())}
        self.defined_names = {name: find_defined_names(self.stubs[name]) for name in self.exercises}
        self.stub_texts = read_stub_texts(course, assignment)  # of the exercises with a rubric
        self.quizzes_by_stem = {normalize_name(quiz): quiz for quiz in assignment.quizzes}
        self.course_data_filenames = {
            filename
            for exercise in self.exercises
            for filename in course_files.find_guest_data(course.exercises[exercise])
        }
        self.suite_packages = {
            name: course_files.find_suite_packages(course.exercises[name])
            for name in self.exercises
        }
        self._package_paths = tuple(f"/{n}" for n in course_files.support_modules if "/" in n)
        self._modules_by_stem = {normalize_name(module): module for module in self.stubs}
        self._importable_modules = {*sys.stdlib_module_names, *course.libraries, *self.stubs}

    def find_stub_module(self, filename: str) -> str | None:
        """Return the stub module that `filename` is named after: "gini" for "Gini (1).py"."""
        if filename.endswith(".py") and to_module_name(filename) in self.stubs:
            return to_module_name(filename)
        return next(filter(None, map(self._modules_by_stem.get, get_python_stems(filename))), None)

    def list_package_modules(self, package: str) -> list[str]:
        """Return the filenames of the modules in the course's `package` that have unique names."""
        names = [path.rpartition("/")[2] for path in self._package_paths]
        return [
            path[1:]
            for path, name in zip(self._package_paths, names, strict=True)
            if path.startswith(f"/{package}/") and names.count(name) == 1
        ]

    def is_package_module(self, path: str) -> bool:
        """Return whether the submitted `path` is that of a module in a package of the course."""
        return f"/{path}".endswith(self._package_paths)

    def is_importable(self, module: str) -> bool:
        """Return whether the standard library or the course provides `module`."""
        return module in self._importable_modules
