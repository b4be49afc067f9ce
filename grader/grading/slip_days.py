"""A student's balance of slip days, and the order in which assignments spend it."""

import math
from typing import NamedTuple

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.results.records import StudentRecord


class SlipBalance(NamedTuple):
    """The slip days that a student has left before an assignment."""

    days: int  # an upper bound, if there are `pending_names`
    pending_names: tuple[str, ...] = ()  # the earlier assignments whose spending is unknown

    def deduct(self, assignment: Assignment, record: StudentRecord | None) -> "SlipBalance":
        """Return the balance after `assignment`. `record` is None if its results are unknown."""
        if record is not None and record.slip_days_spent is not None:
            return self._replace(days=max(self.days - record.slip_days_spent, 0))
        if self.days and can_spend_slip_days(assignment):
            return self._replace(pending_names=(*self.pending_names, assignment.name))
        return self

    def count_spendable_days(self, assignment: Assignment) -> int:
        limit = assignment.max_slip_days
        return self.days if limit is None else min(self.days, limit)


def can_spend_slip_days(assignment: Assignment) -> bool:
    late_policy = assignment.policy.late_policy
    return bool(late_policy and late_policy.has_penalty and assignment.max_slip_days != 0)


def sort_by_due_date(course: Course) -> list[Assignment]:
    """Return the assignments in spending order. Ties and undated ones keep the course's order."""
    return sorted(
        course.assignments.values(),
        key=lambda assignment: due.timestamp() if (due := assignment.policy.due) else math.inf,
    )


def list_earlier_spenders(course: Course, assignment: Assignment) -> list[Assignment]:
    """Return the assignments that can spend slip days before `assignment` does, in order."""
    ordered = sort_by_due_date(course)
    names = [other.name for other in ordered]
    index = names.index(assignment.name) if assignment.name in names else 0
    return [*filter(can_spend_slip_days, ordered[:index])]
