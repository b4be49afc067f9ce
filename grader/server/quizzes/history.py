"""One student's attempts at one secret quiz, and what they may do at a given time."""

from dataclasses import dataclass, field
from datetime import datetime
from hashlib import sha256
from typing import NamedTuple

import msgspec

from grader.class_api.quiz import AttemptState, QuizReview, QuizState, QuizStatus
from grader.study.quiz.quizfile import Quiz
from grader.study.quiz.rules import QuizSchedule
from grader.study.quiz.secret_session import SecretSession, build_secret_view
from grader.study.quiz.server_attempts import ServerAttempt
from grader.study.quiz.server_sheets import build_sheet
from grader.study.quiz.session import SessionQuestion
from grader.study.quiz.sheets import score_sheet


class AttemptSummary(NamedTuple):
    """One attempt, for staff."""

    student_key: str
    student_name: str
    number: int
    started_at: datetime
    deadline: datetime | None
    finished_at: datetime | None
    is_in_progress: bool
    answer_count: int
    question_count: int
    score: float | None
    max_score: float


@dataclass(frozen=True)
class QuizHistory:
    """Deadlines follow the current schedule, so extra time can be granted during an attempt."""

    quiz: Quiz
    schedule: QuizSchedule
    attempts: list[ServerAttempt]
    now: datetime
    is_closed_for_everyone: bool
    _sessions: dict[int, SecretSession] = field(default_factory=dict)  # by attempt number

    def get_session(self, attempt: ServerAttempt) -> SecretSession:
        if attempt.number not in self._sessions:
            self._sessions[attempt.number] = SecretSession(self.quiz, attempt)
        return self._sessions[attempt.number]

    @property
    def has_seen_keys(self) -> bool:
        return any(attempt.keys_shown_at for attempt in self.attempts)

    @property
    def state(self) -> QuizState:
        if self.is_closed_for_everyone and self.attempts:
            return "reviewable"
        if self.attempts and self.is_in_progress(self.attempts[-1]):
            return "in_progress"
        if self.has_seen_keys or len(self.attempts) >= self.quiz.rules.attempt_limit:
            return "finished"
        if self.schedule.has_closed(self.now):
            return "closed"
        return "not_open" if self.schedule.opens and self.now < self.schedule.opens else "open"

    @property
    def is_score_secret(self) -> bool:
        """Whether a score would help to find keys that can still earn points for someone."""
        is_before_close = self.schedule.closes is not None and not self.is_closed_for_everyone
        return bool(self.attempts) and (is_before_close or self.state == "in_progress")

    def is_in_progress(self, attempt: ServerAttempt) -> bool:
        if attempt is not self.attempts[-1] or attempt.finished_at or self.has_seen_keys:
            return False
        deadline = self.schedule.compute_deadline(attempt.started_at)
        if deadline and self.now >= deadline:
            return False
        # The teacher may have removed the questions that were left.
        return self.get_session(attempt).find_next_question() is not None

    def build_status(self) -> QuizStatus:
        opens, closes, time_limit = self.schedule
        return QuizStatus(
            self.quiz.name,
            self.quiz.title,
            self.state,
            opens,
            closes,
            time_limit.total_seconds() if time_limit else None,
            len(self.attempts),
            self.quiz.rules.attempt_limit,
        )

    def build_attempt_state(self, attempt: ServerAttempt) -> AttemptState:
        session = self.get_session(attempt)
        question = session.find_next_question() if self.is_in_progress(attempt) else None
        deadline = self.schedule.compute_deadline(attempt.started_at)
        return AttemptState(
            self.build_status(),
            attempt.number,
            len(session.items),
            sum(entry.answer is not None for entry in session.questions),
            max((deadline - self.now).total_seconds(), 0) if deadline else None,
            build_secret_view(question) if question else None,
            compute_question_digest(question) if question else "",
        )

    def summarize_attempt(self, attempt: ServerAttempt) -> AttemptSummary:
        sheet = score_sheet(self.quiz, build_sheet(self.quiz.name, [attempt]))
        return AttemptSummary(
            attempt.student.key,
            attempt.student.name,
            attempt.number,
            attempt.started_at,
            self.schedule.compute_deadline(attempt.started_at),
            attempt.finished_at,
            self.is_in_progress(attempt),
            len({answer.question for answer in attempt.answers}),
            len(attempt.questions),
            sheet.score,
            sheet.max_score,
        )

    def build_review(self) -> QuizReview:
        sessions = [self.get_session(attempt) for attempt in reversed(self.attempts)]
        best = max(sessions, key=lambda session: session.compute_outcome().total.score)
        # The score is computed as `grade` computes it, which allows for edited questions.
        sheet = score_sheet(self.quiz, build_sheet(self.quiz.name, self.attempts))
        return QuizReview(
            self.quiz.title,
            best.stored_attempt.number,
            [(build_secret_view(q), q.build_answer_view()) for q in best.questions],
            sheet.score,
            sheet.max_score,
            sheet.missed_goals,
            sheet.notes,
        )


def compute_question_digest(question: SessionQuestion) -> str:
    """Digest only what the student is shown, so that guessing a key cannot reproduce it."""
    return sha256(msgspec.json.encode(build_secret_view(question))).hexdigest()
