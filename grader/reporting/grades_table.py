"""The rows of grades.csv."""

from collections.abc import Iterator

from grader.course.layout import to_filename
from grader.reporting.outcomes import get_exercise_mark
from grader.reporting.student_view import format_optional_score, format_student_status
from grader.results.records import ClassResults, StudentRecord
from grader.results.reviews import combine_scores
from grader.util.text import format_score

_SUMMARY_COLUMNS = ("raw_score", "changes", "score", "max_score", "status", "handed_in", "comments")
_TERM_COLUMNS = (
    "attempt",
    "slip_days_spent",
    "slip_days_left",
    "extra_credit",
    "reviews",
    "review_comments",
)


def iter_grade_rows(results: ClassResults) -> Iterator[list[str]]:
    """Yield the header, then one row per student. A missing score is an empty cell, never 0."""
    records = results.students.values()
    id_kinds = sorted({kind for record in records for kind in record.ids})
    exercise_names = [*dict.fromkeys(name for record in records for name in record.exercises)]
    quiz_names = [*dict.fromkeys(name for record in records for name in record.quizzes)]
    identity_columns = ["student", "name", *id_kinds]
    optional_cells = {
        key: _format_optional_cells(record) for key, record in results.students.items()
    }
    used_columns = dict.fromkeys(column for cells in optional_cells.values() for column in cells)
    optional_columns = [column for column in _TERM_COLUMNS if column in used_columns]
    optional_columns += sorted(
        (column for column in used_columns if column not in _TERM_COLUMNS),
        key=lambda column: exercise_names.index(column.split(":")[1]),
    )
    reserved_names = {*identity_columns, *_SUMMARY_COLUMNS, *optional_columns}
    yield [
        *identity_columns,
        *(to_filename(name) if name in reserved_names else name for name in exercise_names),
        *(f"quiz:{name}" for name in quiz_names),
        *_SUMMARY_COLUMNS,
        *optional_columns,
    ]
    for key, record in results.students.items():
        yield [
            key,
            record.name,
            *(record.ids.get(kind, "") for kind in id_kinds),
            *(_format_exercise_score(record, name) for name in exercise_names),
            *(format_optional_score(record.quizzes[name].score) for name in quiz_names),
            format_optional_score(record.raw_score),
            " ".join(change.text for change in record.changes),
            format_optional_score(record.score),
            format_optional_score(record.max_score),
            format_student_status(record),
            record.submitted_at.isoformat() if record.submitted_at else "",
            " ".join(record.comments),
            *(optional_cells[key].get(column, "") for column in optional_columns),
        ]


def _format_exercise_score(record: StudentRecord, name: str) -> str:
    """Return the score of the tests and the rubric, before any override."""
    score, _ = combine_scores(record.exercises[name], record.reviews.get(name))
    return format_optional_score(score) if record.submitted else ""


def _format_optional_cells(record: StudentRecord) -> dict[str, str]:
    """Return the cells of the columns that exist only if some student has a value in them."""
    cells = {}
    if record.attempt_count > 1:
        cells["attempt"] = f"{record.attempt_number} of {record.attempt_count}"
    if record.slip_days_left is not None:
        cells["slip_days_spent"] = format_optional_score(record.slip_days_spent)
        cells["slip_days_left"] = f"{record.slip_days_left}"
    extra_scores = [get_exercise_mark(record, name).score for name in record.extra_credit]
    item_scores: dict[str, float] = {}
    problems, comments = [], []
    for name, review in record.reviews.items():
        for item in review.items:
            column = f"rubric:{name}:{item.title}"
            item_scores[column] = item_scores.get(column, 0) + item.score
        if review.extra_score and name not in record.extra_credit:
            extra_scores.append(review.extra_score)
        if review.status != "marked":
            problems.append(f"{name}: {review.status}")
        comments += [f"{comment.location or name}: {comment.text}" for comment in review.comments]
    if known_scores := [score for score in extra_scores if score is not None]:
        cells["extra_credit"] = format_score(sum(known_scores))
    if problems:
        cells["reviews"] = "; ".join(problems)
    if comments:
        cells["review_comments"] = " | ".join(comments)
    return cells | {column: format_score(score) for column, score in item_scores.items()}
