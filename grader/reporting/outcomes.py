"""The mark for each exercise and quiz of one student, after reviews and adjustments."""

from typing import Literal, NamedTuple

from grader.results.failures import ProblemKind
from grader.results.messages import is_not_started
from grader.results.models import ExerciseResult, ExerciseStatus
from grader.results.records import ScoreChange, StudentRecord
from grader.results.reviews import combine_scores

Outcome = ExerciseStatus | Literal["not_started", "unmarked", "stale", "excused"]

OUTCOME_LABELS: dict[Outcome, str] = {
    "passed": "passed",
    "untested": "marked by hand",
    "failed": "some tests failed",
    "error": "does not load",
    "forbidden": "uses something forbidden",
    "grader_error": "not marked",
    "unmarked": "awaits marking",
    "stale": "awaits marking again",
    "not_started": "not started",
    "missing": "not handed in",
    "excused": "excused",
}


class PartMark(NamedTuple):
    """The mark for one exercise or quiz."""

    outcome: Outcome
    score: float | None  # None if the student is excused, or if there is no score yet
    max_score: float
    is_overridden: bool = False


def find_part_change(record: StudentRecord, part: str) -> ScoreChange | None:
    """Return the override or excusal of the exercise or quiz `part`."""
    for change in record.changes:
        if change.part == part:
            return change
    return None


def get_result_outcome(result: ExerciseResult) -> Outcome:
    return "not_started" if is_not_started(result) else result.status


def get_exercise_mark(record: StudentRecord, name: str) -> PartMark:
    """Return the score that the exercise `name` contributes to the student's total."""
    result, review = record.exercises[name], record.reviews.get(name)
    score, max_score = combine_scores(result, review)
    outcome = get_result_outcome(result)
    change = find_part_change(record, name)
    if record.excused:
        return PartMark("excused", None, max_score)
    if review and review.score is None and result.score is not None and not change:
        outcome = "stale" if review.status == "stale" else "unmarked"
    return _apply_change(PartMark(outcome, score, max_score), change)


def get_quiz_mark(record: StudentRecord, name: str) -> PartMark:
    quiz = record.quizzes[name]
    # An adjustment to a name that an exercise shares means the exercise.
    change = None if name in record.exercises else find_part_change(record, name)
    outcome: Outcome = "passed" if quiz.score == quiz.max_score else "failed"
    if quiz.score is None:
        outcome = "grader_error" if quiz.problem else "missing"
    return _apply_change(PartMark(outcome, quiz.score, quiz.max_score), change)


def _apply_change(mark: PartMark, change: ScoreChange | None) -> PartMark:
    if not change:
        return mark
    if change.kind == "excused":
        return PartMark("excused", None, mark.max_score)
    return PartMark(mark.outcome, change.part_score, mark.max_score, is_overridden=True)


def get_exercise_marks(record: StudentRecord) -> dict[str, PartMark]:
    return {name: get_exercise_mark(record, name) for name in record.exercises}


def get_tested_marks(record: StudentRecord) -> dict[str, PartMark]:
    """Like `get_exercise_marks`, but a rubric that awaits marking hides no outcome of the tests."""
    marks = get_exercise_marks(record)
    for name in record.reviews:
        result = record.exercises[name]
        if marks[name].outcome in ("unmarked", "stale") and result.status != "untested":
            marks[name] = marks[name]._replace(outcome=get_result_outcome(result))
    return marks


def is_caused_by_import(result: ExerciseResult) -> bool:
    """Return whether the failing code uses another exercise's solution, which also fails."""
    return result.problem_kind == ProblemKind.FAILING_IMPORT


def get_own_mistake(result: ExerciseResult) -> str | None:
    """Return the mistake of `result`, unless it may belong to a file that the solution imports."""
    return None if is_caused_by_import(result) else result.mistake


def format_mistake_label(exercise_name: str, mistake: str) -> str:
    return f"{exercise_name}: {mistake.replace('_', ' ')}"
