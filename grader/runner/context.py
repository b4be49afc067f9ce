"""`WorkerContext`: the state of one exercise that its server keeps and its workers inherit."""

import os
from functools import cached_property
from typing import Any, TypeVar

from grader.course.exercise import Exercise
from grader.course.files import CourseFiles
from grader.course.model import Course
from grader.runner.baseline import Baseline
from grader.runner.suite import Suite
from grader.sandbox.confinement.policy import can_fork
from grader.sandbox.supervisor.api import (
    Files,
    ProcessBackend,
    SandboxSession,
    find_confinement_violations,
)

Cache = TypeVar("Cache")


class WorkerContext:
    backend: ProcessBackend  # set by `use_backend`
    baseline: Baseline  # set when the exercise is prepared

    def __init__(self, course: Course, course_files: CourseFiles, exercise_name: str) -> None:
        self.course = course
        self.course_files = course_files
        self._exercise_name = exercise_name
        self._libraries: tuple[str, ...] = ()
        self._caches: dict[type, Any] = {}

    @property
    def exercise(self) -> Exercise:
        return self.course.exercises[self._exercise_name]

    @cached_property
    def hidden_suite(self) -> Suite:
        return Suite(self.exercise, self.course_files, is_public=False)

    @cached_property
    def public_suite(self) -> Suite:
        return Suite(self.exercise, self.course_files, is_public=True)

    @property
    def private_directory(self) -> str:
        """A directory for the worker's files, which the guest cannot read."""
        return os.path.join(self.backend.directory, "private")

    def use_backend(self, backend: ProcessBackend, libraries: tuple[str, ...]) -> None:
        """Start later guests from `backend`, with `libraries` preloaded."""
        self.backend = backend
        self._libraries = libraries

    def get_cache(self, cache_type: type[Cache]) -> Cache:
        """Return this exercise's one instance of `cache_type`, which a higher layer defines."""
        if cache_type not in self._caches:
            self._caches[cache_type] = cache_type()
        cache: Cache = self._caches[cache_type]
        return cache

    def create_session(self, files: Files) -> SandboxSession:
        """Return a session for `files` and the support modules. Only one may run at a time."""
        course_files = self.course_files
        all_files = {**course_files.support_modules, **files, **course_files.protected_modules}
        return SandboxSession(self.backend, all_files, self._libraries)

    def is_confined(self) -> bool:
        """Return whether a guest passes the confinement self-test. No other may be running."""
        secret_paths = [str(self.exercise.reference_path)]
        return can_fork() and not find_confinement_violations(self.backend, secret_paths)

    def read_reference_files(self) -> Files:
        return self.course_files.read_reference_files(self.exercise, self.hidden_suite.source)
