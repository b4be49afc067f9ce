"""Computes each student's balance of slip days from the saved results of earlier assignments.

Spending is recomputed and never stored, so it does not depend on the order of grading.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.adjustment_files import find_export_files
from grader.grading.adjustment_parser import AdjustmentLine
from grader.grading.adjustments import Adjustment, Adjustments, read_adjustments
from grader.grading.class_results import has_work_on, list_students
from grader.grading.final_score import FinalScorer
from grader.grading.other_results import OmittedStudents
from grader.grading.provenance import find_changed_download, find_changed_input
from grader.grading.results_location import find_results_file
from grader.grading.saved_run import SavedRun, read_saved_run
from grader.grading.slip_days import SlipBalance, list_earlier_spenders
from grader.grading.whole_course import extract_assignment_record
from grader.results.records import (
    ClassResults,
    StudentRecord,
    read_results,
    read_results_without_students,
)
from grader.reviews.store import ReviewStore
from grader.submissions.roster_matching import Student
from grader.submissions.student_index import StudentIndex
from grader.submissions.student_linking import LinkedClass, StudentLinker
from grader.util.errors import UserError
from grader.util.log import log_and_suppress


class _Spending(NamedTuple):
    linked_class: LinkedClass
    records: dict[str, StudentRecord]
    omitted_students: OmittedStudents


class SlipLedger:
    """Reads each earlier assignment once, so create a new one after any of them is graded."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._linker = StudentLinker()
        self._spending_by_name: dict[str, _Spending | None] = {}  # None if it is unknown
        self._grants_by_name: dict[str, list[AdjustmentLine]] = {}

    def compute_balances(
        self,
        assignment: Assignment,
        students: Sequence[Student],
        adjustments: Mapping[str, Adjustment],
        layout_name: str,
    ) -> dict[str, SlipBalance]:
        """Return each student's balance before `assignment`, by key."""
        grants = Counter({student.key: adjustments[student.key].slip_days for student in students})
        if grant_lists := self.list_earlier_grants(assignment):
            index = StudentIndex(students)
            for lines in grant_lists:
                # The largest sum holds, since one file may be the same as another, or its copy.
                grants |= _sum_grants(lines, index)
        balances = {
            student.key: SlipBalance(self._course.slip_days + grants[student.key])
            for student in students
        }
        earlier_assignments = list_earlier_spenders(self._course, assignment)
        if not (earlier_assignments and any(balance.days for balance in balances.values())):
            return balances
        spendings = [*map(self._get_spending, earlier_assignments)]
        for person, key in self._linker.link_class(students, layout_name).keys_by_person.items():
            for earlier_assignment, spending in zip(earlier_assignments, spendings, strict=True):
                record = self._find_record(person, spending) if spending else None
                balances[key] = balances[key].deduct(earlier_assignment, record)
        return balances

    def list_earlier_grants(self, assignment: Assignment) -> list[list[AdjustmentLine]]:
        """Return the rows that grant slip days, for each earlier assignment that has any."""
        earlier_assignments = list_earlier_spenders(self._course, assignment)
        for earlier in earlier_assignments:
            if earlier.name not in self._grants_by_name:
                self._grants_by_name[earlier.name] = _read_grants(self._course, earlier)
        return [lines for e in earlier_assignments if (lines := self._grants_by_name[e.name])]

    def _find_record(self, person: int, spending: _Spending) -> StudentRecord | None:
        """Return the record that has the slip days of `person`, or None if it is unknown."""
        if (key := spending.linked_class.keys_by_person.get(person)) is not None:
            record = spending.records[key]
        elif self._linker.is_certainly_absent(person, spending.linked_class):
            record = StudentRecord(None, 0, {}, submitted=False)
        else:
            return None
        is_omitted = self._linker.people[person] in spending.omitted_students
        return None if is_omitted and not record.submitted else record

    def rescore_run(
        self,
        assignment: Assignment,
        run: SavedRun,
        adjustments: Adjustments,
        review_store: ReviewStore | None = None,
    ) -> dict[str, StudentRecord] | None:
        """Return the current records of `run`, or None if `adjustments` select other files."""
        students = [saved.to_student() for saved in run.students]
        by_key = adjustments.assign_to_students(students)
        if not all(saved.has_selection(by_key[saved.key]) for saved in run.students):
            return None
        balances = self.compute_balances(assignment, students, by_key, run.summary.layout_name)
        scorer = FinalScorer(self._course, assignment, run.quiz_max_scores)
        return {
            student.key: scorer.compute_record(
                student, saved.attempts, by_key[student.key], balances[student.key], review_store
            )
            for student, saved in zip(students, run.students, strict=True)
        }

    def extract_records(
        self, assignment: Assignment, results: ClassResults, adjustments: Adjustments
    ) -> dict[str, StudentRecord]:
        """Return the records of `assignment`, under its own policy, from those of `results`."""
        students = list_students(results)
        by_key = adjustments.assign_to_students(students)
        balances = self.compute_balances(assignment, students, by_key, results.download)
        graded_policy = assignment.policy if results.assignment else self._course.policy
        return {
            key: extract_assignment_record(
                self._course, graded_policy, record, assignment, by_key[key], balances[key]
            )
            for key, record in results.students.items()
        }

    def _get_spending(self, assignment: Assignment) -> _Spending | None:
        if assignment.name not in self._spending_by_name:
            spending = None
            with log_and_suppress(UserError, action=f"read the results of {assignment.name}"):
                path = find_results_file(self._course, assignment)
                results = read_results(path)
                if (records := self._recompute_records(assignment, results, path)) is not None:
                    spending = _Spending(
                        self._linker.link_class(list_students(results), results.download),
                        records,
                        OmittedStudents(results, path),
                    )
            self._spending_by_name[assignment.name] = spending
        return self._spending_by_name[assignment.name]

    def _recompute_records(
        self, assignment: Assignment, results: ClassResults, path: Path
    ) -> dict[str, StudentRecord] | None:
        """Return None if `results` do not tell what `assignment` spends today."""
        course = self._course
        # Only the choice of the best attempt depends on the tests.
        if not has_work_on(results, assignment) or (
            find_changed_input(course, assignment, results, path)
            if assignment.policy.counted_attempt == "best"
            else find_changed_download(course, assignment, path)
        ):
            return None
        adjustment_paths = find_export_files(results, (course.root, path.parent))
        adjustments = read_adjustments(course, assignment, adjustment_paths)
        if results.assignment:
            if run := read_saved_run(path, assignment):
                return self.rescore_run(assignment, run, adjustments)
            if results.basis != adjustments.basis:
                return None
        return self.extract_records(assignment, results, adjustments)


def _read_grants(course: Course, assignment: Assignment) -> list[AdjustmentLine]:
    """Return the `slip_days` rows of the files with which `assignment` was last graded."""
    with log_and_suppress(UserError, action=f"read the adjustments of {assignment.name}"):
        path = find_results_file(course, assignment)
        paths = find_export_files(read_results_without_students(path), (course.root, path.parent))
        lines = read_adjustments(course, assignment, paths).lines
        return [line for line in lines if "slip_days" in line.values]
    return []


def _sum_grants(lines: list[AdjustmentLine], index: StudentIndex) -> Counter[str]:
    grants: Counter[str] = Counter()
    for line in lines:
        if student := line.resolve_student(index):
            grants[student.key] += line.values["slip_days"]
    return grants
