"""Applies each assignment's own policy and adjustments to a record of the whole course."""

import dataclasses

from msgspec.structs import replace

from grader.course.assignments import Assignment
from grader.course.deadlines import GradingPolicy, localize_time
from grader.course.model import Course
from grader.grading.adjustments import TOTAL, Adjustment
from grader.grading.assignment_total import compute_total, has_work, sum_parts
from grader.grading.lateness import record_change
from grader.grading.slip_days import SlipBalance, sort_by_due_date
from grader.results.messages import is_not_started
from grader.results.records import AttentionItem, ScoreChange, StudentRecord
from grader.util.text import round_score


def extract_assignment_record(
    course: Course,
    graded_policy: GradingPolicy,
    course_record: StudentRecord,
    assignment: Assignment,
    adjustment: Adjustment,
    balance: SlipBalance,
) -> StudentRecord:
    """Return the record of `assignment`, under its own policy, from that of the whole course."""
    record = replace(
        course_record,
        exercises={name: course_record.exercises[name] for name in assignment.exercises},
        quizzes={
            name: quiz for name, quiz in course_record.quizzes.items() if name in assignment.quizzes
        },
        reviews={
            name: review
            for name, review in course_record.reviews.items()
            if name in assignment.exercises
        },
        excused=False,
        submitted_at=adjustment.submitted_at or course_record.submitted_at,
        late=course_record.late if course_record.lms_late is None else course_record.lms_late,
        comments=adjustment.comments,
        slip_days_spent=0,
        changes=[],
        notes=[],
        attention=[],
    )
    if not adjustment.submitted_at and _has_later_work(course, course_record, assignment):
        if record.submitted_at or record.late:
            record.notes.append("The hand-in time is that of later work, so it is not used here.")
        record.submitted_at = record.lms_due = None
        record.late = record.is_time_unknown = record.has_own_due = False
    compute_total(record, assignment, adjustment, balance)
    selects_differently = adjustment.attempt_number or any(
        getattr(assignment.policy, name) != getattr(graded_policy, name)
        for name in ("counted_attempt", "max_attempts")
    )
    if selects_differently and record.attempt_count > 1 and has_work(record):
        text = (
            f"{assignment.name} has its own rule for which attempt counts, so this has no mark. "
            f"Grade it with --assignment {assignment.name}."
        )
        record.attention.append(AttentionItem("check", text))
        record.score = record.slip_days_spent = None
    return record


def _has_later_work(course: Course, record: StudentRecord, assignment: Assignment) -> bool:
    """Return whether `record` answers an assignment that is due after `assignment`."""
    if not (due := assignment.policy.due):
        return False
    return any(
        result.status != "missing" and not is_not_started(result)
        for other in course.assignments.values()
        if other.policy.due and other.policy.due.timestamp() > due.timestamp()
        for name in other.exercises
        if name not in assignment.exercises and (result := record.exercises.get(name))
    )


def compute_course_total(
    course: Course, record: StudentRecord, adjustment: Adjustment, balance: SlipBalance
) -> SlipBalance:
    """Set `record.score` to the sum of its parts, changed as each assignment's total is.

    Returns the balance after the last assignment.
    """
    adjustments = adjustment.by_assignment
    excused_parts = {
        part
        for name, assignment in course.assignments.items()
        if name in adjustments and TOTAL in adjustments[name].excused
        for part in (*assignment.exercises, *assignment.quizzes)
    }
    excused = adjustment.excused | excused_parts
    scale = sum_parts(record, course.policy, dataclasses.replace(adjustment, excused=excused))
    record.submitted_at = localize_time(record.submitted_at, course.policy.timezone)
    unadjusted_record, reasons = replace(record), []
    record.late &= not record.submitted_at  # With a time, the assignments' due dates decide.
    for assignment in _list_assignments(course):
        own_adjustment = adjustments.get(assignment.name, adjustment)
        own_record = extract_assignment_record(
            course, course.policy, unadjusted_record, assignment, own_adjustment, balance
        )
        balance = balance.deduct(assignment, own_record)
        record.comments = [*dict.fromkeys(record.comments + own_record.comments)]
        if not own_record.excused:
            own_scale = sum_parts(
                replace(own_record, changes=[]), assignment.policy, own_adjustment
            )
            _merge_changes(record, own_record, assignment.title, scale / own_scale)
            if has_work(own_record):
                reasons += own_record.attention
    if record.excused:
        record_change(record, ScoreChange("excused", "Excused from every assignment.", None, None))
    record.attention += dict.fromkeys(reasons)
    return balance


def _list_assignments(course: Course) -> list[Assignment]:
    """Return the assignments, and one for the exercises that are in none of them."""
    assignments = sort_by_due_date(course)
    assigned_names = {name for assignment in assignments for name in assignment.exercises}
    other_names = tuple(name for name in course.exercises if name not in assigned_names)
    policy = course.policy
    if not policy.due:  # A top-level late policy is then only the assignments' default.
        policy = dataclasses.replace(policy, late_policy=None)
    other_assignment = Assignment("", "Other exercises", other_names, (), policy)
    return [*assignments, other_assignment] if other_names else assignments


def _merge_changes(
    record: StudentRecord, own_record: StudentRecord, title: str, scale: float
) -> None:
    """Change `record` by as much as each change to the total of the assignment's `own_record`.

    After excusals, a point of `own_record` is worth `scale` points of `record`, except in a bonus.
    """
    is_attempted = has_work(own_record)
    for change in own_record.changes:
        if change.part or not (is_attempted or change.kind in ("bonus", "override")):
            continue
        new_score = None
        if record.score is not None and change.before is not None and change.after is not None:
            difference = (change.after - change.before) * (1 if change.kind == "bonus" else scale)
            new_score = max(round_score(record.score + difference), 0.0)
        record_change(record, ScoreChange(change.kind, f"{title}: {change.text}", None, new_score))
    if is_attempted:
        record.notes += [f"{title}: {note}" for note in own_record.notes]
        record.late |= own_record.late
        if own_record.score is None:
            record.score = None
        if record.slip_days_spent is None or own_record.slip_days_spent is None:
            record.slip_days_spent = None
        else:
            record.slip_days_spent += own_record.slip_days_spent
