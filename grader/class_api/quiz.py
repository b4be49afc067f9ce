"""The routes and JSON types of secret quizzes. Only `QuizReview` has anything of a key."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from grader.study.quiz.views import AnswerView, QuestionView

QUIZZES = "/api/quizzes"
ATTEMPTS = f"{QUIZZES}/<quiz_name>/attempts"
ANSWERS = f"{QUIZZES}/<quiz_name>/answers"
REVIEW = f"{QUIZZES}/<quiz_name>/review"

# "finished": no attempt is left. "reviewable": it has closed for everyone, and was attempted.
QuizState = Literal["not_open", "open", "in_progress", "finished", "closed", "reviewable"]


class QuizStatus(Struct):
    """One secret quiz, as it stands for one student. The times include their extra time."""

    name: str
    title: str
    state: QuizState
    opens: datetime | None
    closes: datetime | None
    time_limit_seconds: float | None
    attempt_count: int
    max_attempts: int


class AttemptState(Struct):
    quiz: QuizStatus
    number: int
    question_count: int
    answer_count: int
    seconds_left: float | None  # null if the attempt has no deadline
    question: QuestionView | None  # the next one; null if the attempt has ended
    question_digest: str  # of `question`; an answer repeats it


class AnswerRequest(Struct, forbid_unknown_fields=True):
    attempt_number: int
    question_digest: str
    text: str  # as typed


class AnswerReply(Struct):
    # "unreadable": ask again. "outdated": the question was edited, or answered elsewhere.
    outcome: Literal["saved", "unreadable", "outdated", "too_late"]
    attempt: AttemptState
    message: str = ""  # why the answer was not saved


class QuizReview(Struct):
    """The student's best attempt."""

    title: str
    attempt_number: int
    entries: list[tuple[QuestionView, AnswerView]]
    score: float | None
    max_score: float
    missed_goals: tuple[str, ...]  # titles
    notes: tuple[str, ...]
