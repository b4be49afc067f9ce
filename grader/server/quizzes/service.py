"""Starts attempts at secret quizzes, stores their answers, and shows the keys after the close."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from grader.class_api.quiz import AnswerReply, AnswerRequest, AttemptState, QuizReview, QuizStatus
from grader.server.accounts import Accounts, Principal
from grader.server.errors import ServiceError
from grader.server.logs import logger
from grader.server.quizzes.catalog import SecretQuizCatalog
from grader.server.quizzes.history import AttemptSummary, QuizHistory, compute_question_digest
from grader.study.answer_parsing import AnswerParseError
from grader.study.quiz.quizfile import Quiz
from grader.study.quiz.secret_session import SecretSession, create_server_attempt
from grader.study.quiz.server_attempts import QuizTaker, ServerAttempt, ServerAttemptStore
from grader.util.errors import UserError
from grader.util.text import format_count, truncate_text

_LOCK_COUNT = 64  # Students share locks, so that their number is bounded.
_TOO_LATE_MESSAGE = "This try has ended, so that answer was not saved."
_OUTDATED_MESSAGE = "That answer was not saved: the question was edited, or is already answered."


def get_current_time() -> datetime:
    return datetime.now(UTC)


class QuizService:
    """Thread-safe. A refusal is a ServiceError, whose message never depends on a key."""

    def __init__(
        self, catalog: SecretQuizCatalog, accounts: Accounts, data_directory: Path
    ) -> None:
        self.catalog = catalog
        self._accounts = accounts
        self._store = ServerAttemptStore(data_directory)
        self._locks = [threading.Lock() for _ in range(_LOCK_COUNT)]

    def list_statuses(self, principal: Principal) -> list[QuizStatus]:
        """Return the student's quizzes. Staff take none, and preview the files instead."""
        quizzes = [] if principal.is_staff else self.catalog.list_visible(principal).values()
        return [self.load_history(quiz, principal.key).build_status() for quiz in quizzes]

    def summarize_attempts(self, quiz: Quiz) -> list[AttemptSummary]:
        """Return every student's attempts, by key and number. Raises UserError for a bad file."""
        attempts_by_key: dict[str, list[ServerAttempt]] = {}
        for attempt in self._store.list_attempts(quiz.name):
            attempts_by_key.setdefault(attempt.student.key, []).append(attempt)
        now = get_current_time()
        is_closed = self.catalog.is_closed_for_everyone(quiz, now)
        histories = (
            QuizHistory(quiz, self.catalog.build_schedule(quiz, key), attempts, now, is_closed)
            for key, attempts in sorted(attempts_by_key.items())
        )
        return [history.summarize_attempt(a) for history in histories for a in history.attempts]

    def has_secret_score(self, quiz_names: Iterable[str], student_key: str) -> bool:
        """Return whether the student must not see their score yet, even if it is published."""
        quizzes = self.catalog.get_quizzes()
        return any(
            self.load_history(quizzes[name], student_key).is_score_secret
            for name in quiz_names
            if name in quizzes
        )

    def load_history(self, quiz: Quiz, student_key: str) -> QuizHistory:
        now = get_current_time()
        try:
            attempts = self._store.list_attempts(quiz.name, student_key)
        except UserError as error:
            logger.error("%s", error)
            raise ServiceError("Your saved tries cannot be read. Tell your teacher.", 409) from None
        schedule = self.catalog.build_schedule(quiz, student_key)
        is_closed = self.catalog.is_closed_for_everyone(quiz, now)
        return QuizHistory(quiz, schedule, attempts, now, is_closed)

    def open_attempt(self, principal: Principal, quiz_name: str) -> AttemptState:
        """Resume the attempt in progress, or else start one. Its seed is stored first."""
        with self._lock_history(principal, quiz_name) as history:
            if history.state == "open":
                student = self._accounts.get_student(principal.key)
                taker = QuizTaker(student.key, student.name, student.ids)
                number = 1 + max((attempt.number for attempt in history.attempts), default=0)
                attempt = create_server_attempt(history.quiz, taker, number, history.now)
                self._store.save_attempt(attempt)
                history.attempts.append(attempt)
            elif history.state != "in_progress":
                raise ServiceError(_describe_refusal(history), 409)
            return history.build_attempt_state(history.attempts[-1])

    def record_answer(
        self, principal: Principal, quiz_name: str, request: AnswerRequest
    ) -> AnswerReply:
        """Store the answer to the next question durably. Repeating a request changes nothing."""
        with self._lock_history(principal, quiz_name) as history:
            attempt = next(
                (a for a in history.attempts if a.number == request.attempt_number), None
            )
            if attempt is None:
                raise ServiceError("That try has not been started.", 404)
            session = history.get_session(attempt)
            if _is_repeated(session, request):
                return AnswerReply("saved", history.build_attempt_state(attempt))
            question = session.find_next_question()
            if question is None or not history.is_in_progress(attempt):
                return AnswerReply(
                    "too_late", history.build_attempt_state(attempt), _TOO_LATE_MESSAGE
                )
            if compute_question_digest(question) != request.question_digest:
                return AnswerReply(
                    "outdated", history.build_attempt_state(attempt), _OUTDATED_MESSAGE
                )
            try:
                session.record_text(question, request.text, history.now)
            except AnswerParseError as error:
                return AnswerReply("unreadable", history.build_attempt_state(attempt), str(error))
            self._store.save_attempt(attempt)
            return AnswerReply("saved", history.build_attempt_state(attempt))

    def open_review(self, principal: Principal, quiz_name: str) -> QuizReview:
        """Return the keys. The student can then answer no more, even if the quiz is reopened."""
        with self._lock_history(principal, quiz_name) as history:
            if not history.attempts:
                raise ServiceError(f"You have no try at {quiz_name} to review.", 409)
            if not history.is_closed_for_everyone:
                raise ServiceError(
                    f"The answers to {quiz_name} stay on the server until it has closed for "
                    "everyone.",
                    403,
                )
            if not history.has_seen_keys:
                history.attempts[-1].keys_shown_at = history.now
                self._store.save_attempt(history.attempts[-1])
            return history.build_review()

    @contextmanager
    def _lock_history(self, principal: Principal, quiz_name: str) -> Iterator[QuizHistory]:
        if (quiz := self.catalog.list_visible(principal).get(quiz_name)) is None:
            raise ServiceError(f"The server has no quiz '{truncate_text(quiz_name, 60)}'.", 404)
        with self._locks[hash(principal.key) % _LOCK_COUNT]:
            yield self.load_history(quiz, principal.key)


def _is_repeated(session: SecretSession, request: AnswerRequest) -> bool:
    """Return whether `request` is the one that gave the latest answer, whose reply was lost."""
    return any(
        answer.text == request.text and compute_question_digest(question) == request.question_digest
        for answer in session.stored_attempt.answers[-1:]
        for question in session.questions
        if question.item.id == answer.question
    )


def _describe_refusal(history: QuizHistory) -> str:
    name, (opens, closes, _) = history.quiz.name, history.schedule
    rules = history.quiz.rules
    if history.state == "not_open" and opens and rules.opens:
        return f"The quiz {name} is not open yet. It opens at {rules.opens:%Y-%m-%d %H:%M %Z}."
    if history.state == "reviewable":
        return f"The quiz {name} has closed. `grader quiz {name} --review` shows the answers."
    if history.schedule.has_closed(history.now) and closes and rules.closes:
        local_time = closes.astimezone(rules.closes.tzinfo)
        return f"The quiz {name} closed at {local_time:%Y-%m-%d %H:%M %Z}."
    if history.has_seen_keys:
        return f"You have seen the answers to {name}, so you cannot take it again."
    limit = format_count(rules.attempt_limit, "attempt")
    return f"You have no try left at {name}, which allows {limit}."
