"""Computes one assignment's total in a record, from its parts, lateness and adjustments."""

from grader.course.assignments import Assignment
from grader.course.deadlines import GradingPolicy, localize_time
from grader.grading.adjustments import TOTAL, Adjustment
from grader.grading.lateness import apply_lateness, record_change, withhold_draft_score
from grader.grading.slip_days import SlipBalance, can_spend_slip_days
from grader.results.records import ScoreChange, StudentRecord
from grader.results.reviews import combine_scores
from grader.util.text import format_score, round_score


def compute_total(
    record: StudentRecord, assignment: Assignment, adjustment: Adjustment, balance: SlipBalance
) -> None:
    """Set `record.score`, applying in order: part adjustments, lateness, bonus, total override."""
    sum_parts(record, assignment.policy, adjustment)
    record.submitted_at = localize_time(record.submitted_at, assignment.policy.timezone)
    # Slip days are not spent where they cannot change the score.
    is_total_fixed = record.excused or TOTAL in adjustment.overrides or TOTAL in adjustment.excused
    usable_balance = balance if has_work(record) and not is_total_fixed else SlipBalance(0)
    withholding_reasons = []
    if record.submitted:
        withholding_reasons = withhold_draft_score(record, adjustment) or apply_lateness(
            record, assignment, adjustment, usable_balance
        )
    if withholding_reasons and usable_balance.days and can_spend_slip_days(assignment):
        record.slip_days_spent = None
    apply_total_adjustments(record, adjustment)
    if record.is_missing_score:  # An override or an excusal of the total resolves them.
        record.attention += withholding_reasons


def has_work(record: StudentRecord) -> bool:
    """Return whether anything was submitted that may earn points."""
    return record.submitted and (
        any(result.status != "missing" for result in record.exercises.values())
        or any(quiz.score is not None or quiz.problem for quiz in record.quizzes.values())
        or any(review.score != 0 for review in record.reviews.values())
    )


def sum_parts(record: StudentRecord, policy: GradingPolicy, adjustment: Adjustment) -> float:
    """Set the maximum and raw scores, and apply the adjustments to single exercises and quizzes.

    Returns the factor by which excusals scale up the other parts.
    """
    parts = {}
    for name, result in record.exercises.items():
        score, max_score = combine_scores(result, record.reviews.get(name))
        parts[name] = (score, 0.0 if name in record.extra_credit else max_score)
    for name, quiz in record.quizzes.items() if policy.count_quizzes else ():
        is_not_taken = quiz.score is None and record.submitted and not quiz.problem
        # An exercise and a quiz may share a name, and an adjustment then means the exercise.
        label = f"{name} (quiz)" if name in record.exercises else name
        parts[label] = (0.0 if is_not_taken else quiz.score, quiz.max_score)
    extra_item_scores = {name: review.extra_score for name, review in record.reviews.items()}
    record.max_score = round_score(sum(max_score for _, max_score in parts.values()))

    def compute_scale() -> float:
        available_points = sum(max_score for _, max_score in parts.values())
        return record.max_score / available_points if available_points else 1

    def compute_scaled_total() -> float | None:
        """Return the sum of `parts`, scaled up so that excusals do not change the maximum."""
        scores = {name: score for name, (score, _) in parts.items() if score is not None}
        if len(scores) < len(parts) or not (parts or record.submitted):
            return None
        extra_points = sum(
            score if name in record.extra_credit else min(extra_item_scores.get(name, 0.0), score)
            for name, score in scores.items()
        )
        return round_score((sum(scores.values()) - extra_points) * compute_scale() + extra_points)

    record.raw_score = record.score = compute_scaled_total()
    overrides = adjustment.select_overrides(record.answer_digests)
    for name, (score, max_score) in [*parts.items()]:
        if name in adjustment.excused:
            del parts[name]
            text = f"Excused from {name}."
            if name not in record.extra_credit:
                text += " The rest is scaled up to the same maximum."
                record.excused = not any(max_score for _, max_score in parts.values())
            record_change(record, ScoreChange("excused", text, None, compute_scaled_total(), name))
        elif name in overrides:
            new_score = round_score(overrides[name])
            parts[name] = (new_score, max_score)
            extra_item_scores[name] = max(new_score - max_score, 0.0)
            previous = "no mark" if score is None else format_score(score)
            text = f"The mark for {name} was set to {format_score(new_score)}, from {previous}."
            total = compute_scaled_total()
            record_change(record, ScoreChange("override", text, None, total, name, new_score))
    return compute_scale()


def apply_total_adjustments(record: StudentRecord, adjustment: Adjustment) -> None:
    if bonus := adjustment.bonus:
        text = f"The mark was {'raised' if bonus > 0 else 'lowered'} by {format_score(abs(bonus))}."
        new_score = None if record.score is None else max(round_score(record.score + bonus), 0.0)
        record_change(record, ScoreChange("bonus", text, None, new_score))
    if TOTAL in adjustment.overrides:
        new_score = round_score(adjustment.overrides[TOTAL])
        record.excused = False
        text = f"The total was set to {format_score(new_score)}."
        record_change(record, ScoreChange("override", text, None, new_score))
    elif record.excused or TOTAL in adjustment.excused:
        record.excused = True
        record_change(record, ScoreChange("excused", "Excused from this assignment.", None, None))
