"""The rows of the report's table of students, which report_table.js renders and filters."""

from typing import NamedTuple

from msgspec import Struct

from grader.reporting.outcomes import (
    Outcome,
    PartMark,
    format_mistake_label,
    get_exercise_marks,
    get_own_mistake,
    get_quiz_mark,
)
from grader.reporting.student_view import format_optional_score, format_student_status
from grader.results.records import StudentRecord
from grader.util.text import escape_unprintable

_NO_SCORE = "\N{EN DASH}"
# Shown instead of a score, which for the first two is a 0 that no test decided.
_CELL_TEXTS: dict[Outcome, str] = {
    "missing": "missing",
    "not_started": "stub",
    "excused": "excused",
    "unmarked": "to mark",
    "stale": "stale",
    "grader_error": "no mark",
}


class ScoreCell(NamedTuple):
    text: str
    sort_value: float | None = None
    css_classes: str = ""


class StudentRow(Struct):
    key: str
    label: str  # the key, made printable
    name: str
    ids: list[str]
    scores: list[ScoreCell]  # each exercise, each quiz, the raw score and the final score
    statuses: list[str]
    mistakes: list[str]


def build_student_row(key: str, record: StudentRecord) -> StudentRow:
    marks = get_exercise_marks(record).values()
    is_total_overridden = any(c.kind == "override" and not c.part for c in record.changes)
    scores = [_build_part_cell(mark) for mark in marks]
    scores += [_build_quiz_cell(get_quiz_mark(record, name)) for name in record.quizzes]
    scores.append(_build_score_cell(record.raw_score))
    scores.append(_build_score_cell(record.score, is_overridden=is_total_overridden))
    mistakes = [
        format_mistake_label(name, mistake)
        for name, result in record.exercises.items()
        if (mistake := get_own_mistake(result))
    ]
    return StudentRow(
        key,
        escape_unprintable(key),
        escape_unprintable(record.name),
        [*record.ids.values()],
        scores,
        _list_statuses(record),
        mistakes,
    )


def _list_statuses(record: StudentRecord) -> list[str]:
    """Return the `status` of grades.csv, and then whatever else the status filter can select."""
    review_statuses = {review.status for review in record.reviews.values()}
    conditions = {
        format_student_status(record): True,
        "late": record.late,
        "excused": record.excused or any(change.kind == "excused" for change in record.changes),
        "override": any(change.kind == "override" for change in record.changes),
        "slip days": bool(record.slip_days_spent),
        "awaits marking": record.is_missing_score
        and not review_statuses.isdisjoint(("unmarked", "conflict")),
        "stale review": "stale" in review_statuses,
        "not on the roster": record.on_roster is False,
    }
    return [status for status, applies in conditions.items() if applies]


def _build_part_cell(mark: PartMark) -> ScoreCell:
    if mark.outcome in _CELL_TEXTS and not mark.is_overridden:
        return ScoreCell(_CELL_TEXTS[mark.outcome], mark.score, mark.outcome)
    return _build_score_cell(mark.score, mark.outcome, mark.is_overridden)


def _build_quiz_cell(mark: PartMark) -> ScoreCell:
    """A quiz that was not taken may not count, so its cell is less prominent than an exercise's."""
    if mark.outcome == "missing" and not mark.is_overridden:
        return _build_score_cell(None)
    return _build_part_cell(mark)


def _build_score_cell(
    score: float | None, css_class: str = "", is_overridden: bool = False
) -> ScoreCell:
    text = format_optional_score(score, _NO_SCORE)
    if is_overridden:
        return ScoreCell(f"{text}*", score, "override")
    return ScoreCell(text, score, css_class)
