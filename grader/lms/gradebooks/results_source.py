"""Selects the assignment to export, and loads its results unless they are stale."""

from pathlib import Path
from typing import NamedTuple

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.current_results import load_current_results
from grader.grading.provenance import read_provenance
from grader.results.records import ClassResults
from grader.util.errors import UserError


class ExportSource(NamedTuple):
    path: Path
    results: ClassResults
    notes: list[str]
    submissions_path: Path | None  # the download that was graded, which may have been deleted


def select_assignment(course: Course, assignment_name: str | None) -> Assignment:
    """Return the named assignment or else the course's only one, which may be the whole course."""
    if assignment_name is None and len(course.assignments) > 1:
        raise UserError(
            "This course has several assignments, and a gradebook has a column for each. "
            f"Name one with --assignment: {', '.join(course.assignments)}."
        )
    return course.get_assignment(
        next(iter(course.assignments), None) if assignment_name is None else assignment_name
    )


def load_export_source(
    course: Course, assignment_name: str | None, results_location: Path | None
) -> ExportSource:
    """Return one assignment's results. Raises UserError if they are absent or stale."""
    assignment = select_assignment(course, assignment_name)
    current = load_current_results(course, assignment, results_location)
    provenance = read_provenance(current.path.parent)
    submissions_path = Path(provenance.submissions) if provenance else None
    return ExportSource(current.path, current.results, current.notes, submissions_path)
