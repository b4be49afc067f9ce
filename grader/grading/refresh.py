"""Recomputes final scores and rewrites the outputs, without student code or the download."""

from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.adjustment_files import find_export_files
from grader.grading.adjustments import read_adjustments
from grader.grading.class_results import build_class_results
from grader.grading.results_location import format_grade_command
from grader.grading.saved_run import RunWriter, SavedRun, read_attempt_files, read_saved_run
from grader.grading.slip_ledger import SlipLedger
from grader.reporting.disk import Spool
from grader.reporting.graded_files import GradedFilesReader
from grader.reporting.output_directory import (
    OUTPUT_STATE_DIRECTORY,
    PROVENANCE_FILENAME,
    RESULTS_FILENAME,
    lock_output_directory,
)
from grader.results.records import ClassResults, read_results
from grader.reviews.store import ReviewStore
from grader.util.errors import UserError


class RescoredRun(NamedTuple):
    assignment: Assignment
    run: SavedRun
    results: ClassResults
    has_changed: bool  # whether a record differs from that in results.json


def rescore_results(course: Course, results_path: Path, ledger: SlipLedger) -> RescoredRun:
    """Apply today's reviews, rubrics, adjustments and slip days, and write nothing.

    Raises UserError if that needs the download.
    """
    previous = read_results(results_path)
    assignment = course.get_assignment(previous.assignment or None)
    adjustment_paths = find_export_files(previous, (course.root, results_path.parent))
    adjustments = read_adjustments(course, assignment, adjustment_paths)
    review_store = ReviewStore(course.root)
    run = read_saved_run(results_path, assignment)
    records = ledger.rescore_run(assignment, run, adjustments, review_store) if run else None
    if run is None or records is None:
        raise UserError(
            "cannot be brought up to date without the download. "
            f"Run {format_grade_command(assignment)} again.",
            results_path,
        )
    results = build_class_results(
        course, assignment, run.summary, adjustments, records, review_store
    )
    has_changed = msgspec.json.encode(records) != msgspec.json.encode(previous.students)
    return RescoredRun(assignment, run, results, has_changed)


def refresh_outputs(
    course: Course, output_directory: Path, ledger: SlipLedger | None = None
) -> ClassResults:
    """Rescore the results in `output_directory`, and replace its outputs. Raises UserError."""
    results_path = output_directory / RESULTS_FILENAME
    assignment_name = read_results(results_path).assignment
    with ExitStack() as resources:
        state_directory = resources.enter_context(
            lock_output_directory(output_directory, assignment_name, ())
        )
        assignment, run, results, _ = rescore_results(
            course, results_path, ledger or SlipLedger(course)
        )
        spool = resources.enter_context(Spool(state_directory))
        writer = resources.enter_context(
            RunWriter(output_directory, assignment, results.students.keys(), spool)
        )
        # Windows cannot replace an open file, so the reader closes before `publish`.
        with GradedFilesReader(output_directory) as reader:
            for student in run.students:
                files = read_attempt_files(reader, student)
                writer.add_attempts(student, results.students[student.key], files)
        provenance = (output_directory / OUTPUT_STATE_DIRECTORY / PROVENANCE_FILENAME).read_bytes()
        writer.publish(results, provenance)
    return results
