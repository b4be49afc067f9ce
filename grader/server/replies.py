"""Builds what a student may see of an attempt. Only `shows_scores` lets hidden scores through."""

from datetime import datetime

from grader.class_api.models import ExerciseFeedback, Receipt, SubmissionReply
from grader.course.assignments import Assignment
from grader.results.messages import format_main_lines, format_summary_lines
from grader.server.attempt_index import AttemptResult, AttemptRow
from grader.util.text import round_score

_MAX_LISTED_IGNORED_FILES = 20
_DEFERRED_CHECKS_NOTE = (
    "The server is busy, so it has graded this and left the public checks for later. "
    "Open this result again then, or run `grader check` on your own computer."
)


def build_receipt(row: AttemptRow, due: datetime | None, is_duplicate: bool = False) -> Receipt:
    is_late = bool(due and row.counted_time.timestamp() > due.timestamp())
    return Receipt(
        row.id, row.received_at, row.sha256, row.assignment, row.number, is_late, is_duplicate
    )


def build_submission_reply(
    assignment: Assignment,
    row: AttemptRow,
    due: datetime | None,
    result: AttemptResult | None,
    shows_scores: bool,
) -> SubmissionReply:
    reply = SubmissionReply(
        "graded" if result else "queued", row.id, row.student, build_receipt(row, due)
    )
    if not result:
        return reply
    files = result.graded.files
    ignored_files = [file for file in files.ignored if not file.is_packaging]
    reply.notes = [
        *files.notes,
        *(f"Not graded: {f.path} ({f.reason})" for f in ignored_files[:_MAX_LISTED_IGNORED_FILES]),
    ]
    reply.shows_scores = shows_scores
    if result.has_deferred_checks:
        reply.has_deferred_checks = True
        reply.notes.append(_DEFERRED_CHECKS_NOTE)
    for name in assignment.exercises:
        if problem := files.problems.get(name):
            lines = [f"{problem} So this has no mark yet, which is not a zero."]
            reply.exercises.append(ExerciseFeedback(name, True, [], lines))
        else:
            reply.exercises.append(_build_exercise_feedback(name, result, shows_scores))
    scores = [exercise.score for exercise in reply.exercises if exercise.score is not None]
    if scores and len(scores) == len(reply.exercises):
        reply.score = round_score(sum(scores))
        reply.max_score = round_score(sum(exercise.max_score or 0 for exercise in reply.exercises))
    return reply


def _build_exercise_feedback(
    name: str, attempt: AttemptResult, shows_scores: bool
) -> ExerciseFeedback:
    result = attempt.graded.results[name]
    # The notes of the hidden run can tell which lines it reached, so they wait for the scores.
    lines = (
        format_summary_lines(result)
        if shows_scores
        else [*format_main_lines(result), *attempt.public_notes.get(name, ())]
    )
    feedback = ExerciseFeedback(
        name,
        result.status != "missing",
        attempt.public_checks.get(name, []),
        lines,
        result.example,
        result.advice,
    )
    if shows_scores:
        feedback.status = result.status
        feedback.score, feedback.max_score = result.score, result.max_score
    return feedback
