"""Finds the results.json that holds an assignment's scores."""

from pathlib import Path

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.reporting.output_directory import RESULTS_FILENAME
from grader.results.records import get_default_output_directory, get_last_output_directory
from grader.util.errors import UserError


class NotGradedError(UserError):
    """No results hold the assignment's scores."""


def format_grade_command(assignment: Assignment) -> str:
    option = f" --assignment {assignment.name}" if assignment.name else ""
    return f"`grader grade SUBMISSIONS{option}`"


def find_results_file(
    course: Course, assignment: Assignment, results_location: Path | None = None
) -> Path:
    """Return the path of results.json, preferring the assignment's to the whole course's."""
    if results_location:
        locations = [results_location / assignment.name, results_location]
    else:
        scopes = (assignment, course.get_assignment(None))
        locations = []
        for scope in scopes:
            locations.append(get_last_output_directory(course, scope))
            locations.append(get_default_output_directory(course, scope))
    paths = [
        location if location.is_file() else location / RESULTS_FILENAME for location in locations
    ]
    if not (existing_paths := [path for path in paths if path.is_file()]):
        missing_path = paths[-1] if results_location else paths[0]
        raise NotGradedError(
            f"does not exist. Run {format_grade_command(assignment)} first.",
            missing_path,
        )
    # A course's only assignment may have been graded with or without its name.
    is_only_assignment = len(course.assignments) == 1 and not results_location
    return (
        max(existing_paths, key=lambda path: path.stat().st_mtime)
        if is_only_assignment
        else existing_paths[0]
    )
