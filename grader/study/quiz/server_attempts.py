"""The attempts that the class server stores: DATA/quizzes/QUIZ/STUDENT/NUMBER.json.

Each answer replaces the file atomically, so a reader never sees a partial attempt.
"""

from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.layout import QUIZZES_DIRECTORY
from grader.study.quiz.attempts import QuizAnswer, QuizAttempt
from grader.util.durable_files import encode_filename, write_durably
from grader.util.errors import UserError

FORMAT_VERSION = 1


class QuizTaker(Struct, frozen=True):
    key: str
    name: str = ""
    ids: dict[str, str] = {}


class ServerAnswer(Struct, frozen=True):
    question: str  # the question ID
    variant: int
    fingerprint: str
    response: tuple[str, ...]
    text: str  # as typed
    answered_at: datetime


class ServerAttempt(Struct, kw_only=True):
    format: int = FORMAT_VERSION
    quiz: str
    student: QuizTaker
    number: int  # from 1
    seed: int  # never sent: it would let a student undo the shuffle of the options
    started_at: datetime
    finished_at: datetime | None = None  # when its last question was answered
    keys_shown_at: datetime | None = None  # from then on, the student can answer no more
    questions: list[str]  # the IDs of the questions drawn
    answers: list[ServerAnswer] = []

    def to_quiz_attempt(self) -> QuizAttempt:
        attempt = QuizAttempt(None, self.seed, self.questions)
        for answer in self.answers:
            attempt.record_answer(
                QuizAnswer(answer.question, answer.variant, answer.fingerprint, answer.response)
            )
        return attempt


class ServerAttemptStore:
    def __init__(self, data_directory: Path) -> None:
        self._root = data_directory / QUIZZES_DIRECTORY

    def has_attempts(self, quiz_name: str) -> bool:
        return any((self._root / encode_filename(quiz_name)).glob("*/[!.]*.json"))

    def list_attempts(self, quiz_name: str, student_key: str | None = None) -> list[ServerAttempt]:
        """Return the attempts in order of their numbers. Raises UserError for an invalid file."""
        student_pattern = "*" if student_key is None else encode_filename(student_key)
        paths = (self._root / encode_filename(quiz_name)).glob(f"{student_pattern}/[!.]*.json")
        return sorted(map(_read_attempt, sorted(paths)), key=lambda attempt: attempt.number)

    def save_attempt(self, attempt: ServerAttempt) -> None:
        """Write `attempt` durably. After an OSError, its previous version is intact."""
        names = map(encode_filename, (attempt.quiz, attempt.student.key))
        content = msgspec.json.format(msgspec.json.encode(attempt)) + b"\n"
        write_durably(self._root.joinpath(*names, f"{attempt.number}.json"), content)


def _read_attempt(path: Path) -> ServerAttempt:
    try:
        match content := msgspec.json.decode(path.read_bytes()):
            case {"format": version} if version != FORMAT_VERSION:
                raise UserError("was written by a newer Levelcheck. Upgrade to read it.", path)
        return msgspec.convert(content, ServerAttempt)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise UserError(f"is a damaged quiz attempt ({error}). Restore it.", path) from None
