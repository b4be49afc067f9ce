"""Computes `Results.basis`, the digest of the adjustments, points and policy behind the scores.

The hashed text is a stored format: if one byte changes, `export` rejects all saved results as
stale. So the names in it are literals, independent of the names of this project's classes.
"""

import hashlib
from collections.abc import Iterable, Mapping

from grader.course.assignments import Assignment
from grader.course.deadlines import Duration, LatePolicy
from grader.course.model import Course

# The student's identifier, the exercise or quiz name, and the parsed values by column.
AdjustmentValues = tuple[str, str, Mapping[str, object]]


def compute_basis(course: Course, assignment: Assignment, rows: Iterable[AdjustmentValues]) -> str:
    policy = assignment.policy
    points = [(name, course.exercises[name].points) for name in sorted(assignment.exercises)]
    adjustments = [(student, part, sorted(values.items())) for student, part, values in rows]
    text = _format_value(
        (adjustments, points, str(policy.due), policy.late_policy, policy.count_quizzes)
    )
    if (policy.counted_attempt, policy.max_attempts) != ("latest", None):
        text += f" attempt={policy.counted_attempt} max_attempts={policy.max_attempts}"
    return hashlib.sha256(text.encode()).hexdigest()


def _format_value(value: object) -> str:
    match value:
        case list():
            return f"[{', '.join(map(_format_value, value))}]"
        case tuple():
            return f"({', '.join(map(_format_value, value))})"
        case Duration():
            return f"Span(days={value.days!r}, elapsed={value.elapsed!r})"
        case LatePolicy():
            return (
                f"LatePolicy(percent={value.percent_per_period!r}, per={value.period_unit!r}, "
                f"grace={_format_value(value.grace_period)}, cap={value.max_percent!r}, "
                f"of={value.penalty_base!r})"
            )
    return repr(value)  # None, a bool, a number, a string or a datetime
