"""Finds students whose work was graded into another --out, as when one late zip is graded alone.

The term uses each assignment's last results, in which such a student must not count as absent.
"""

from collections.abc import Collection
from pathlib import Path

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.provenance import read_provenance
from grader.reporting.output_directory import RESULTS_FILENAME
from grader.results.records import (
    ClassResults,
    StudentRecord,
    get_last_output_directory,
    read_results,
)
from grader.submissions.roster_matching import Student
from grader.util.errors import UserError
from grader.util.log import log_and_suppress


def find_other_directories(
    course: Course, assignment: Assignment, output_directory: Path, submitted_keys: Collection[str]
) -> list[str]:
    """Return the earlier output directories of whose students `submitted_keys` omits many."""
    last_directory = get_last_output_directory(course, assignment).resolve()
    candidates = {last_directory}
    for directory in {last_directory, output_directory.resolve()}:
        candidates.update(_list_recorded_directories(directory))
    return sorted(
        str(directory)
        for directory in candidates - {output_directory.resolve()}
        if _read_omitted_records(directory, assignment.name, submitted_keys)
    )


class OmittedStudents:
    """The students who have no work in `results`, and whose work is in other results."""

    def __init__(self, results: ClassResults, results_path: Path) -> None:
        submitted_keys = {key for key, record in results.students.items() if record.submitted}
        self.directories: list[Path] = []
        self._identifiers: set[str] = set()
        for directory in _list_recorded_directories(results_path.parent):
            if records := _read_omitted_records(directory, results.assignment, submitted_keys):
                self.directories.append(directory)
                for key, record in records.items():
                    self._identifiers.update(filter(None, (key, record.name, *record.ids.values())))

    def __contains__(self, student: Student) -> bool:
        return not self._identifiers.isdisjoint((student.key, student.name, *student.ids.values()))


def _list_recorded_directories(output_directory: Path) -> list[Path]:
    provenance = read_provenance(output_directory)
    return [*map(Path, provenance.other_directories)] if provenance else []


def _read_omitted_records(
    directory: Path, assignment_name: str, submitted_keys: Collection[str]
) -> dict[str, StudentRecord]:
    """Return the submitted records that `submitted_keys` omits, if they are half or more.

    Fewer are students whom the teacher removed from the download.
    """
    with log_and_suppress(OSError, UserError, action=f"read the results in {directory}"):
        results = read_results(directory / RESULTS_FILENAME)
        records = {key: record for key, record in results.students.items() if record.submitted}
        omitted = {key: record for key, record in records.items() if key not in submitted_keys}
        if results.assignment == assignment_name and 2 * len(omitted) >= len(records):
            return omitted
    return {}
