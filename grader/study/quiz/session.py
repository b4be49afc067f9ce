"""A quiz session: the questions left in an attempt, and its score."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from grader.course.model import Course
from grader.study.quiz.attempts import (
    AttemptSummary,
    QuizAnswer,
    QuizAttempt,
    create_attempt,
    load_latest_attempt,
)
from grader.study.quiz.item import QuizItem
from grader.study.quiz.question import Question, Response
from grader.study.quiz.quizfile import Goal, Quiz
from grader.study.quiz.views import AnswerView, QuestionView
from grader.util.text import round_score


class SessionQuestion(NamedTuple):
    """One question as drawn for this attempt, with its answer if it has one."""

    number: int
    item: QuizItem
    variant: int
    question: Question
    options_by_label: dict[str, str]
    answer: QuizAnswer | None

    @property
    def response(self) -> Response:
        return self.answer.response if self.answer else ()

    @property
    def credit(self) -> float:
        return self.question.compute_credit(self.response) if self.response else 0.0

    @property
    def is_done(self) -> bool:
        return self.answer is not None and (self.item.is_scored or bool(self.answer.own_mark))

    def build_question_view(self) -> QuestionView:
        question = self.question
        return QuestionView(
            self.number,
            self.item.points,
            question.prompt,
            question.rows,
            self.options_by_label,
            question.get_instruction(),
        )

    def build_answer_view(self) -> AnswerView:
        question, response = self.question, self.response
        return AnswerView(
            self.item.points,
            question.format_response(response) if response else "",
            self.credit,
            tuple(question.get_feedback(response)) if response else (),
            question.format_solution(),
            question.explanation,
        )


class ScoreTotal(NamedTuple):
    score: float
    max_score: float
    is_passing: bool


class QuizOutcome(NamedTuple):
    total: ScoreTotal
    goals: list[tuple[Goal, ScoreTotal]]
    questions: list[SessionQuestion]

    @property
    def is_finished(self) -> bool:
        return all(session_question.is_done for session_question in self.questions)

    @property
    def missed_goals(self) -> list[Goal]:
        return [goal for goal, subtotal in self.goals if not subtotal.is_passing]


class ScoredAttempt:
    """A read-only view of `attempt`, with its questions and scores under the current `quiz`."""

    def __init__(self, quiz: Quiz, attempt: QuizAttempt) -> None:
        self.quiz = quiz
        self.seed = attempt.seed
        self.items = quiz.select_items(attempt.seed)
        self._attempt = attempt

    @property
    def is_closed(self) -> bool:
        return self._attempt.summary is not None

    def compute_outcome(self) -> QuizOutcome:
        questions = [*self._iter_questions()]
        goals = []
        for goal in self.quiz.goals.values():
            goal_questions = [
                session_question
                for session_question in questions
                if session_question.item.goal == goal.id
            ]
            if any(session_question.item.is_scored for session_question in goal_questions):
                goals.append((goal, self._compute_total(goal_questions)))
        return QuizOutcome(self._compute_total(questions), goals, questions)

    def _iter_questions(self) -> Iterator[SessionQuestion]:
        for number, item in enumerate(self.items, 1):
            variant = self._select_variant(item)
            question = item.draw_question(variant)
            answer = self._attempt.answers.get(item.id)
            if answer and not _is_answer_current(answer, question):
                answer = None
            options_by_label = self._shuffle_options(question, Random(f"{self.seed}/{item.id}"))
            yield SessionQuestion(number, item, variant, question, options_by_label, answer)

    def _select_variant(self, item: QuizItem) -> int:
        return item.select_variant(self.seed)

    def _shuffle_options(self, question: Question, random: Random) -> dict[str, str]:
        return question.shuffle_options(random)

    def _compute_total(self, questions: list[SessionQuestion]) -> ScoreTotal:
        score = sum(
            session_question.credit * session_question.item.points for session_question in questions
        )
        max_score = sum(session_question.item.points for session_question in questions)
        is_passing = self.quiz.is_passing(score, max_score)
        return ScoreTotal(round_score(score), round_score(max_score), is_passing)


class QuizSession(ScoredAttempt):
    """Resumes the last attempt if it is unfinished, unless `seed` or `restart` is given."""

    def __init__(self, course: Course, quiz: Quiz, seed: int | None, restart: bool) -> None:
        super().__init__(quiz, _open_attempt(course, quiz, seed, restart))
        self.is_resumed = bool(self._attempt.answers)
        self.is_saved = self._attempt.path is not None

    @property
    def answer_count(self) -> int:
        return len(self._attempt.answers)

    def iter_remaining(self) -> Iterator[SessionQuestion]:
        return (
            session_question
            for session_question in self._iter_questions()
            if not session_question.is_done
        )

    def record_answer(
        self, session_question: SessionQuestion, response: Response, own_mark: str = ""
    ) -> SessionQuestion:
        """Save `response`, and return a copy of `session_question` that includes it."""
        fingerprint = session_question.question.fingerprint()
        answer = QuizAnswer(
            session_question.item.id, session_question.variant, fingerprint, response, own_mark
        )
        self._attempt.record_answer(answer)
        return session_question._replace(answer=answer)

    def finish(self) -> None:
        """Finish the attempt, so that the next session starts a new one."""
        outcome = self.compute_outcome()
        missed_goal_ids = tuple(goal.id for goal in outcome.missed_goals)
        self._attempt.finish(AttemptSummary(*outcome.total, missed_goal_ids))


def _open_attempt(course: Course, quiz: Quiz, seed: int | None, restart: bool) -> QuizAttempt:
    """Return the attempt to answer. Neither `seed` nor `restart` selects a draw that counts."""
    if seed is not None and quiz.draw_count:
        return QuizAttempt(None, seed, [])
    if seed is None:
        last_attempt = load_latest_attempt(course, quiz.name)
        if last_attempt is None:
            seed = Random().randrange(100_000)
        elif last_attempt.summary is not None:
            seed = last_attempt.seed + 1
        elif not restart:
            return last_attempt
        else:
            seed = last_attempt.seed if quiz.draw_count else last_attempt.seed + 1
    return create_attempt(course, quiz.name, seed, [item.id for item in quiz.select_items(seed)])


def _is_answer_current(answer: QuizAnswer, question: Question) -> bool:
    """Return whether the saved `answer` still applies to `question` after any edits."""
    is_valid = not answer.response or question.is_valid_response(answer.response)
    return is_valid and answer.fingerprint == question.fingerprint()
