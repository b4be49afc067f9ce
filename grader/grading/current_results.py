"""Loads an assignment's saved results for `export`, `push` and `totals`, unless they are stale."""

from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.adjustment_files import find_export_files, find_unused_files
from grader.grading.adjustments import Adjustments, read_adjustments
from grader.grading.class_results import has_work_on
from grader.grading.provenance import find_changed_input
from grader.grading.refresh import refresh_outputs, rescore_results
from grader.grading.results_location import NotGradedError, find_results_file, format_grade_command
from grader.grading.slip_days import sort_by_due_date
from grader.grading.slip_ledger import SlipLedger
from grader.grading.table_edits import check_grades_table
from grader.results.records import ClassResults, read_results
from grader.reviews.store import ReviewStore
from grader.util.errors import UserError
from grader.util.log import log_exception


class CurrentResults(NamedTuple):
    path: Path
    results: ClassResults
    notes: list[str]
    adjustments: Adjustments  # the assignment's
    was_refreshed: bool  # whether the outputs were rewritten
    is_extracted: bool  # from a grading of the whole course


def load_current_results(
    course: Course,
    assignment: Assignment,
    results_location: Path | None = None,
    ledger: SlipLedger | None = None,
) -> CurrentResults:
    """Return `assignment`'s results. Raises NotGradedError, or UserError if they are stale.

    If only reviews, rubrics or slip days have changed, the outputs are rewritten first.
    """
    ledger, grade_command = ledger or SlipLedger(course), format_grade_command(assignment)
    path = find_results_file(course, assignment, results_location)
    results = read_results(path)
    if results.assignment not in ("", assignment.name):
        message = f"holds the marks for '{results.assignment}'. Run {grade_command} first."
        raise NotGradedError(message, path)
    if not has_work_on(results, assignment):
        message = f"holds nobody's work on '{assignment.name}'. Run {grade_command} first."
        raise NotGradedError(message, path)
    directories = (course.root, path.parent)
    adjustment_paths = find_export_files(results, directories)
    graded_scope = course.get_assignment(results.assignment or None)
    adjustments = read_adjustments(course, graded_scope, adjustment_paths)
    if results.basis != adjustments.basis:
        raise UserError(
            "is out of date: the adjustments, points, due date, late policy or attempt rule have "
            f"changed since. Run {grade_command} again.",
            path,
        )
    if changed_input := find_changed_input(course, assignment, results, path):
        raise UserError(
            f"is out of date: {changed_input} has changed. Run {grade_command} again.", path
        )
    notes = check_grades_table(path, results, grade_command)
    notes += [
        f"Not applied: {unused_path}. To apply it, grade with --adjustments."
        for unused_path in find_unused_files(directories, adjustment_paths)
    ]
    needs_refresh = (
        _has_unrecorded_inputs(course, graded_scope, results, adjustments)
        or bool(ledger.list_earlier_grants(graded_scope))
    ) and rescore_results(course, path, ledger).has_changed
    if needs_refresh:
        results = refresh_outputs(course, path.parent, ledger)
        notes.append(f"Updated the marks and feedback in {path.parent} for reviews or slip days.")
    if is_extracted := results.assignment != assignment.name:
        adjustments = read_adjustments(course, assignment, adjustment_paths)
        records = ledger.extract_records(assignment, results, adjustments)
        results = replace(
            results,
            students=records,
            assignment=assignment.name,
            title=assignment.title,
            attention=adjustments.attention,
        )
        items = (
            *results.attention,
            *(item for record in records.values() for item in record.attention),
        )
        notes += dict.fromkeys(item.text for item in items)
    return CurrentResults(path, results, notes, adjustments, needs_refresh, is_extracted)


def refresh_later_assignments(course: Course, graded: Assignment) -> list[str]:
    """Update the results that depend on the slip days spent on `graded`. Return lines to print."""
    ordered_names = [assignment.name for assignment in sort_by_due_date(course)]
    ledger, lines = SlipLedger(course), []
    for name in ordered_names[ordered_names.index(graded.name) + 1 :] if graded.name else ():
        try:
            current = load_current_results(course, course.assignments[name], ledger=ledger)
        except UserError:  # Results that are absent or stale cannot be exported.
            log_exception(f"refresh the results of {name}")
            continue
        if current.was_refreshed:
            lines.append(f"Updated the slip days and marks of {name}, in {current.path.parent}.")
    return lines


def _has_unrecorded_inputs(
    course: Course, assignment: Assignment, results: ClassResults, adjustments: Adjustments
) -> bool:
    """Return whether the scores depend, or depended, on an input with no digest in `results`."""
    exercises = (course.exercises[name] for name in assignment.exercises)
    review_store = ReviewStore(course.root)
    return (
        course.slip_days > 0
        or any("slip_days" in line.values for line in adjustments.lines)
        or any(exercise.rubric or exercise.is_extra_credit for exercise in exercises)
        or any(
            record.reviews
            or record.extra_credit
            or (record.slip_days_spent, record.slip_days_left) != (0, None)
            or any(
                entry.exercise in record.exercises
                for entry in review_store.get_review(key, record.ids).entries
            )
            for key, record in results.students.items()
        )
    )
