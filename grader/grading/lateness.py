"""Applies slip days and the late penalty, and withholds a score whose penalty is unknown."""

from dataclasses import replace
from datetime import datetime, timedelta

from grader.course.assignments import Assignment
from grader.course.deadlines import GradingPolicy, LatePolicy, compute_elapsed_time, localize_time
from grader.grading.adjustments import Adjustment
from grader.grading.slip_days import SlipBalance
from grader.results.records import AttentionItem, ScoreChange, StudentRecord
from grader.util.text import format_count, round_score

_UNKNOWN_PENALTY_TEXT = "The late penalty cannot be worked out yet, so there is no final mark."
_DISABLE_PENALTY_ADVICE = "set 'late: none' in course.yaml if the LMS applies its own late policy."


def record_change(record: StudentRecord, change: ScoreChange) -> None:
    """Append `change` to `record`, and set the score to `change.after`."""
    change.before, record.score = record.score, change.after
    record.changes.append(change)


def withhold_draft_score(record: StudentRecord, adjustment: Adjustment) -> list[AttentionItem]:
    """Remove the score of a draft that the teacher has not accepted, and return the reason."""
    if not record.is_draft or adjustment.submitted_at:
        return []
    record.score = None
    text = (
        "This is a draft that was not submitted, so it has no mark. To accept it, give a time in "
        "adjustments.csv, under 'handed_in'. Or give an 'override' or 'excused'."
    )
    return [AttentionItem("check", text)]


def apply_lateness(
    record: StudentRecord, assignment: Assignment, adjustment: Adjustment, balance: SlipBalance
) -> list[AttentionItem]:
    """Spend slip days and apply the penalty. If it is unknown, remove the score and say why."""
    policy, late_policy = assignment.policy, assignment.policy.late_policy
    due = get_due_date(policy, adjustment, record.lms_due, record.has_own_due)
    if due and (adjustment.extension or (policy.due and due != policy.due)):
        text = f"The due date was moved to {_format_time(due)}."
        record_change(record, ScoreChange("extension", text, None, record.score))
    if record.has_own_due and not due:
        record.late = False
        return []
    if not (due and record.submitted_at):
        return _withhold_if_lateness_unknown(record, policy, adjustment)
    is_late_in_lms = record.late
    record.late = compute_elapsed_time(due, record.submitted_at) > timedelta()
    timing = f"Handed in {_format_time(record.submitted_at)}, due {_format_time(due)}"
    if not record.late:
        if late_policy and is_late_in_lms and not (adjustment.extension or adjustment.submitted_at):
            text = f"{timing}, but the LMS calls it late. Compare the two due dates and time zones."
            record.attention.append(AttentionItem("check", text))
        return []
    period_count = late_policy.count_late_periods(due, record.submitted_at) if late_policy else 0
    if not late_policy or not period_count:
        reason = "within the grace period" if late_policy else "no penalty"
        record.notes.append(f"{timing}: {reason}.")
        return []
    if late_policy.has_penalty and (spendable_days := balance.count_spendable_days(assignment)):
        if balance.pending_names:
            return _withhold_until_balance_is_known(record, balance)
        daily_policy = replace(late_policy, period_unit="day")
        day_count = daily_policy.count_late_periods(due, record.submitted_at)
        record.slip_days_spent = spent_days = min(day_count, spendable_days)
        text = f"{timing}: {format_count(spent_days, 'slip day')} spent."
        record_change(record, ScoreChange("slip_days", text, None, record.score))
        if spent_days == day_count:
            return []
        # The grace period belongs to the real due date, so that a slip day cancels one late day.
        period_count = replace(late_policy, grace_period=None).count_late_periods(
            due + timedelta(days=spent_days), record.submitted_at
        )
        timing = "After the slip days"
    _apply_penalty(record, late_policy, period_count, timing)
    return []


def _apply_penalty(
    record: StudentRecord, late_policy: LatePolicy, period_count: int, timing: str
) -> None:
    percent = min(period_count * late_policy.percent_per_period, late_policy.max_percent)
    cap_suffix = (
        ", which is the cap" if percent < period_count * late_policy.percent_per_period else ""
    )
    delay = format_count(period_count, late_policy.period_unit)
    text = f"{timing}: {delay} late costs {percent:g}% of the {late_policy.penalty_base}"
    new_score = record.score
    if new_score is not None:
        base_score = record.max_score if late_policy.penalty_base == "maximum" else new_score
        new_score = max(round_score(new_score - base_score * percent / 100), 0.0)
    record_change(record, ScoreChange("late", f"{text}{cap_suffix}.", None, new_score))


def get_due_date(
    policy: GradingPolicy,
    adjustment: Adjustment,
    lms_due: datetime | None = None,
    has_own_due: bool = False,
) -> datetime | None:
    """Return the student's due date: the later of an extension and of their date in the LMS."""
    lms_due = localize_time(lms_due, policy.timezone)
    if lms_due and not lms_due.tzinfo:
        lms_due = None  # Without the course's time zone, it is not a point in time.
    if has_own_due and not lms_due:
        return None
    if not (class_due := policy.due or lms_due):
        return None
    dates = []
    if extension := adjustment.extension:
        dates.append(extension if isinstance(extension, datetime) else extension.add_to(class_due))
    if lms_due and (has_own_due or lms_due > class_due):
        dates.append(lms_due)
    return max(dates, key=datetime.timestamp, default=class_due)


def _withhold_until_balance_is_known(
    record: StudentRecord, balance: SlipBalance
) -> list[AttentionItem]:
    record_change(record, ScoreChange("late", _UNKNOWN_PENALTY_TEXT, None, None))
    advice = (
        "This is late, and has no mark until the slip days spent on "
        f"{', '.join(balance.pending_names)} are known. Grade that with --assignment and --roster, "
        "and settle any unknown hand-in time there; this mark then follows. If an assignment "
        "takes no slip days, give it 'slip_days: 0' in course.yaml."
    )
    return [AttentionItem("late", advice)]


def _withhold_if_lateness_unknown(
    record: StudentRecord, policy: GradingPolicy, adjustment: Adjustment
) -> list[AttentionItem]:
    if not (record.late or (policy.due and record.is_time_unknown)):
        return []
    late_policy = policy.late_policy
    if not (late_policy and late_policy.has_penalty) or adjustment.extension:
        if record.late:
            record.notes.append("The LMS calls this late, but no penalty is applied here.")
        return []
    record_change(record, ScoreChange("late", _UNKNOWN_PENALTY_TEXT, None, None))
    if not policy.due:
        advice = (
            "The LMS calls this late, but course.yaml has a late policy and no 'due', so it has no "
            "mark. Set 'due', with a time under 'handed_in' in adjustments.csv if the download has "
            f"none, or {_DISABLE_PENALTY_ADVICE}"
        )
    elif record.is_time_unknown:
        advice = (
            "The worksheet has no readable hand-in time for this work, so it has no mark. Download "
            "this assignment's worksheet again, in English, or give the time in adjustments.csv, "
            "under 'handed_in', or set 'late: none' in course.yaml."
        )
    else:
        advice = (
            "The LMS calls this late, but gives no time, so it has no mark. Give the time in "
            f"adjustments.csv, under 'handed_in', or {_DISABLE_PENALTY_ADVICE}"
        )
    return [AttentionItem("late", advice)]


def _format_time(time: datetime) -> str:
    return f"{time:%Y-%m-%d %H:%M %Z}".strip()
