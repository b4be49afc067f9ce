"""Computes one student's records from stored results, with the functions that `grade` uses."""

from collections.abc import Sequence

from grader.grading.graded_attempt import GradedAttempt
from grader.grading.slip_days import SlipBalance, list_earlier_spenders
from grader.results.records import StudentRecord
from grader.reviews.store import ReviewStore
from grader.server.adjustments import AdjustmentBook
from grader.server.attempt_index import AttemptIndex, AttemptResult, AttemptRow
from grader.server.fair_queue import FairQueue
from grader.server.served_course import CourseVersion, ServedAssignment
from grader.submissions.attempt_selection import filter_eligible_attempts
from grader.submissions.models import SubmissionFiles
from grader.submissions.roster_matching import Student


class RecordBuilder:
    """A result that is needed, and missing or out of date, is queued to be computed."""

    def __init__(
        self, attempts: AttemptIndex, adjustments: AdjustmentBook, queue: FairQueue
    ) -> None:
        self._attempts = attempts
        self._adjustments = adjustments
        self._queue = queue

    def find_result(self, served: ServedAssignment, row: AttemptRow) -> AttemptResult | None:
        chosen_paths = self._adjustments.get_adjustment(served.name, row.student).files
        result = self._attempts.find_result(row.id, served.compute_basis(chosen_paths))
        if result is None:
            self._queue.add(row.student, row.id)
        return result

    def build_record(
        self,
        version: CourseVersion,
        served: ServedAssignment,
        student: Student,
        review_store: ReviewStore | None,
    ) -> StudentRecord | None:
        """Return None until every attempt that can affect the score has been graded."""
        adjustment = self._adjustments.get_adjustment(served.name, student.key)
        balance = SlipBalance(version.course.slip_days + adjustment.slip_days)
        for assignment in list_earlier_spenders(version.course, served.assignment):
            if not balance.days:
                break
            earlier = version.assignments[assignment.name]
            if not (record := self.build_with_balance(earlier, student, balance, None)):
                return None
            balance = balance.deduct(assignment, record)
        return self.build_with_balance(served, student, balance, review_store)

    def build_with_balance(
        self,
        served: ServedAssignment,
        student: Student,
        balance: SlipBalance,
        review_store: ReviewStore | None,
    ) -> StudentRecord | None:
        adjustment = self._adjustments.get_adjustment(served.name, student.key)
        rows = self._attempts.list_attempts(served.name, student.key)
        attempts = _create_placeholders(served, rows)
        policy, is_complete = served.assignment.policy, True
        for attempt in filter_eligible_attempts(attempts, policy, adjustment.attempt_number):
            index = attempt.attempt_number - 1
            if result := self.find_result(served, rows[index]):
                attempts[index] = result.graded
            else:
                is_complete = False
        if not is_complete:
            return None
        return served.scorer.build_record(student, attempts, adjustment, balance, review_store)

    def estimate_slip_days(
        self, served: ServedAssignment, student: Student, balance: SlipBalance
    ) -> int:
        """Return the days that the latest attempt spends. It depends on no hidden score."""
        rows = self._attempts.list_attempts(served.name, student.key)
        if not (rows and balance.days):
            return 0
        adjustment = self._adjustments.get_adjustment(served.name, student.key)
        attempts = _create_placeholders(served, rows)
        policy = served.assignment.policy
        latest = filter_eligible_attempts(attempts, policy, adjustment.attempt_number)[-1]
        scorer = served.scorer.final_scorer
        return scorer.compute_record(student, [latest], adjustment, balance).slip_days_spent or 0


def _create_placeholders(
    served: ServedAssignment, rows: Sequence[AttemptRow]
) -> list[GradedAttempt]:
    """Return attempts that have their time and number, and no scores."""
    files = SubmissionFiles(problems=dict.fromkeys(served.assignment.exercises, "Not graded."))
    return [
        GradedAttempt(
            files,
            submitted_at=row.counted_time,
            attempt_id=row.id,
            attempt_number=row.number,
            attempt_count=len(rows),
        )
        for row in rows
    ]
