"""The validated options of one run of `grade`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from grader.course.assignments import Assignment
from grader.course.layout import CONTENT_DIRECTORIES
from grader.course.model import Course
from grader.grading.adjustment_files import find_default_files, find_unused_files
from grader.grading.slip_days import sort_by_due_date
from grader.reporting.output_directory import CACHE_FILENAME, OUTPUT_STATE_DIRECTORY
from grader.results.records import get_default_output_directory
from grader.submissions.attempt_store import ADJUSTMENTS_FILENAME, ROSTER_FILENAME, AttemptStore
from grader.util.errors import UserError


@dataclass(frozen=True)
class GradingOptions:
    assignment: Assignment
    submissions_path: Path
    output_directory: Path
    roster_path: Path | None
    adjustment_paths: Sequence[Path]
    unused_adjustment_paths: Sequence[Path] = ()  # named like adjustments, and not applied

    @property
    def input_paths(self) -> list[Path]:
        return [
            path
            for path in (self.submissions_path, self.roster_path, *self.adjustment_paths)
            if path
        ]

    @property
    def is_first_run(self) -> bool:
        return not (self.output_directory / OUTPUT_STATE_DIRECTORY / CACHE_FILENAME).exists()


def list_assignment_names(
    course: Course, assignment_name: str | None, submissions_path: Path
) -> list[str | None]:
    """Return the assignments to grade, in order of due date. None is the whole course.

    By default, an attempt store is graded by the assignments that it holds.
    """
    store = AttemptStore(submissions_path)
    if assignment_name is not None or not store.exists():
        return [assignment_name]
    stored_names = store.list_assignments()
    names: list[str | None] = [
        assignment.name
        for assignment in sort_by_due_date(course)
        if assignment.name in stored_names or store.has_quiz_attempts(assignment)
    ]
    unknown_names = sorted({*stored_names} - {*course.assignments, ""})
    if unknown_names and course.assignments:
        raise UserError(
            f"holds attempts at '{unknown_names[0]}', which course.yaml does not list. "
            "Name the assignment to grade with --assignment.",
            submissions_path,
        )
    return names or [None]


def create_grading_options(
    course: Course,
    assignment_name: str | None,
    submissions_path: Path,
    output_directory: Path | None,
    roster_path: Path | None,
    adjustment_paths: Sequence[Path] | None,
) -> GradingOptions:
    """Fill in the defaults. Raises UserError for a path inside the course's content."""
    assignment = get_gradable_assignment(course, assignment_name)
    output_directory = output_directory or get_default_output_directory(course, assignment)
    for path in (submissions_path, output_directory):
        # Files in these directories are given to student code, or copied into the handout.
        for directory_name in CONTENT_DIRECTORIES:
            if path.resolve().is_relative_to(course.root / directory_name):
                message = f"lies in the course's {directory_name}/. Keep it somewhere else."
                raise UserError(message, path)
    directories = (course.root, output_directory)
    adjustment_paths = adjustment_paths or find_default_files(directories)
    if (store := AttemptStore(submissions_path)).exists():
        if roster_path is None and (store.directory / ROSTER_FILENAME).is_file():
            roster_path = store.directory / ROSTER_FILENAME
        if (store.directory / ADJUSTMENTS_FILENAME).is_file():
            adjustment_paths = [*adjustment_paths, store.directory / ADJUSTMENTS_FILENAME]
    unused_paths = find_unused_files(directories, adjustment_paths)
    return GradingOptions(
        assignment, submissions_path, output_directory, roster_path, adjustment_paths, unused_paths
    )


def get_gradable_assignment(course: Course, assignment_name: str | None) -> Assignment:
    """Return the assignment. Raises UserError if it is empty or lacks hidden tests."""
    assignment = course.get_assignment(assignment_name)
    if assignment.exercises and not course.has_solutions:
        raise UserError(
            "has no solutions/, and so no hidden tests. If this is a handout, "
            "name the teacher's course with --course DIR.",
            course.root,
        )
    if not assignment.exercises and not assignment.quizzes:
        raise UserError(
            "has nothing to grade. Add an exercise with `grader new NAME`.", course.root
        )
    return assignment
