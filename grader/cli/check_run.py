"""Checks the solutions in exercises/ with an engine, and saves the results for the home screen."""

import re

from grader.cli.progress import NOT_STARTED_STATUS, SavedCheck, compute_checksum, save_checks
from grader.course.exercise import Exercise
from grader.engine.engine import Engine
from grader.engine.tasks import CollectSuiteTask
from grader.feedback.client import check_exercises, prepare_feedback
from grader.feedback.tasks import CheckTask
from grader.results.failures import ProblemKind
from grader.results.messages import format_main_lines, is_not_started
from grader.results.models import CheckResult, ExerciseResult
from grader.util.source import find_dependencies, get_top_level_module


class ExerciseChecker:
    """Checks exercises any number of times with one engine.

    With `always_runs_public_checks`, they run even if the text report would not show them.
    """

    def __init__(self, engine: Engine, always_runs_public_checks: bool) -> None:
        self._always_runs_public_checks = always_runs_public_checks
        self._engine = engine
        self._course = engine.course
        self._preloaded_exercises: set[Exercise] = set()

    def run_checks(self, exercises: list[Exercise]) -> dict[str, CheckResult]:
        """Check the current files of `exercises`. Save the results, and return them by name."""
        student_files = self._course.read_student_code()
        support_modules = self._read_support_modules()
        tasks = [
            CheckTask(
                exercise.name,
                select_required_files(exercise, student_files),
                support_modules,
                exercise.has_tests and exercise.solution_directory.is_dir(),
                self._always_runs_public_checks,
            )
            for exercise in exercises
        ]
        check_results = check_exercises(self._engine, tasks)
        for exercise in filter(_is_unanswered, exercises):
            problem = f"{exercise.stub_path.name} is still the untouched stub."
            result = ExerciseResult(
                "failed", None, 0.0, problem=problem, problem_kind=ProblemKind.UNIMPLEMENTED
            )
            check_results[exercise.name] = CheckResult(result, [], ran_hidden_tests=False)
        saved_checks = {
            exercise.name: _to_saved_check(
                exercise, check_results[exercise.name].result, task.files
            )
            for exercise, task in zip(exercises, tasks, strict=True)
        }
        save_checks(self._course, saved_checks)
        return check_results

    def preload_exercises(self, exercises: list[Exercise]) -> None:
        """Collect public checks and build practice data once, to speed up later checks."""
        pending = [exercise for exercise in exercises if exercise not in self._preloaded_exercises]
        self._preloaded_exercises.update(pending)
        self._engine.run_and_wait(
            CollectSuiteTask(exercise.name, is_public=True) for exercise in pending
        )
        prepare_feedback(
            self._engine, [e for e in pending if e.has_tests and e.solution_directory.is_dir()]
        )

    def _read_support_modules(self) -> dict[str, bytes]:
        """Return the teacher's versions of the support modules, which `grader grade` uses."""
        if self._course.has_solutions:
            paths = self._course.find_support_modules()
            return {filename: path.read_bytes() for filename, path in paths.items()}
        directory = self._course.original_support_directory
        return {
            path.relative_to(directory).as_posix(): path.read_bytes()
            for path in directory.rglob("*.py")
        }


def select_required_files(exercise: Exercise, student_files: dict[str, bytes]) -> dict[str, bytes]:
    """Return the solution, and the files that it or its tests may import, directly or not.

    A module counts if its name occurs as a word, since a test can import by a string. The other
    files are omitted, because the libraries that they import would slow the check.
    """
    required_files = {}
    if exercise.filename in student_files:
        required_files[exercise.filename] = student_files[exercise.filename]
    pending_sources = [*_read_test_sources(exercise), *required_files.values()]
    while pending_sources:
        words = set(re.findall(r"\w+", pending_sources.pop().decode("utf-8", "replace")))
        for filename in student_files.keys() - required_files.keys():
            if get_top_level_module(filename) in words:
                required_files[filename] = student_files[filename]
                pending_sources.append(student_files[filename])
    return dict(sorted(required_files.items()))


def _is_unanswered(exercise: Exercise) -> bool:
    """Return whether `exercise` has only a rubric, and its file is the handout's stub."""
    if exercise.has_tests:
        return False
    from grader.handout.stubs import get_handout_copy_path

    paths = (exercise.stub_path, get_handout_copy_path(exercise))
    return all(path.is_file() for path in paths) and paths[0].read_bytes() == paths[1].read_bytes()


def _read_test_sources(exercise: Exercise) -> list[bytes]:
    paths = [
        exercise.checks_path,
        *exercise.solution_directory.glob("*.py"),
        exercise.checks_path.parent / "conftest.py",
        exercise.solution_directory.parent / "conftest.py",
    ]
    return [
        path.read_bytes() for path in paths if path.is_file() and path != exercise.reference_path
    ]


def _to_saved_check(
    exercise: Exercise, result: ExerciseResult, files: dict[str, bytes]
) -> SavedCheck:
    filenames = [exercise.filename, *find_dependencies(files, exercise.filename)]
    return SavedCheck(
        checksums={name: compute_checksum(files[name]) for name in filenames if name in files},
        status=NOT_STARTED_STATUS if is_not_started(result) else result.status,
        score=result.score,
        feedback_lines=format_main_lines(result),
    )
