"""An attempt at a secret quiz: the student's own draws and order, and their typed answers.

Nothing that the student can observe before the review depends on a key.
"""

from dataclasses import replace
from datetime import datetime
from random import Random, SystemRandom

from grader.study.quiz.item import QuizItem
from grader.study.quiz.question import Question, Response
from grader.study.quiz.quizfile import Quiz
from grader.study.quiz.server_attempts import QuizTaker, ServerAnswer, ServerAttempt
from grader.study.quiz.session import ScoredAttempt, SessionQuestion
from grader.study.quiz.typed_input import is_skip_command, validate_typed_text
from grader.study.quiz.views import QuestionView

_SEED_BITS = 63  # too many to search, and still an integer to every JSON reader of 64 bits
_UNSCORED_INSTRUCTION = "Answer in your own words, on one line. This one earns no points."


def create_server_attempt(
    quiz: Quiz, student: QuizTaker, number: int, now: datetime
) -> ServerAttempt:
    seed = SystemRandom().getrandbits(_SEED_BITS)
    question_ids = [item.id for item in quiz.select_items(seed)]
    return ServerAttempt(
        quiz=quiz.name,
        student=student,
        number=number,
        seed=seed,
        started_at=now,
        questions=question_ids,
    )


def build_secret_view(session_question: SessionQuestion) -> QuestionView:
    view = session_question.build_question_view()
    is_scored = session_question.item.is_scored
    return view if is_scored else replace(view, instruction=_UNSCORED_INSTRUCTION)


class SecretSession(ScoredAttempt):
    """A view of `stored_attempt` under the current `quiz`. The caller saves it after a change."""

    def __init__(self, quiz: Quiz, stored_attempt: ServerAttempt) -> None:
        super().__init__(quiz, stored_attempt.to_quiz_attempt())
        self.stored_attempt = stored_attempt
        if quiz.is_shuffled:
            self.items = sorted(
                self.items, key=lambda item: Random(f"{self.seed}/{item.id}/order").random()
            )
        self.questions = [*self._iter_questions()]

    def find_next_question(self) -> SessionQuestion | None:
        return next((entry for entry in self.questions if entry.answer is None), None)

    def record_text(self, session_question: SessionQuestion, text: str, now: datetime) -> None:
        """Add the typed `text` as the answer. Raises AnswerParseError if it cannot be read."""
        validate_typed_text(text)
        question, stored = session_question.question, self.stored_attempt
        response: Response = ()
        if not is_skip_command(text):
            response = question.parse_secret_response(text, session_question.options_by_label)
        item_id, variant = session_question.item.id, session_question.variant
        # An answer to an earlier wording stays in the file, and the later one replaces it.
        stored.answers.append(
            ServerAnswer(item_id, variant, question.fingerprint(), response, text, now)
        )
        stored.questions = [item.id for item in self.items]
        self._attempt = stored.to_quiz_attempt()
        answered = session_question._replace(answer=self._attempt.answers[item_id])
        self.questions[session_question.number - 1] = answered
        if self.find_next_question() is None:
            stored.finished_at = now

    def _select_variant(self, item: QuizItem) -> int:
        """Draw each item independently, so that two students seldom share all their variants."""
        if item.variant_count == 1:
            return 0
        if answer := self._attempt.answers.get(item.id):
            return answer.variant % item.variant_count
        return int(Random(f"{self.seed}/{item.id}/variant").random() * item.variant_count)

    def _shuffle_options(self, question: Question, random: Random) -> dict[str, str]:
        return question.shuffle_secret_options(random)
