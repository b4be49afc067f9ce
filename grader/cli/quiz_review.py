"""`grader quiz --review`: the answers of the last attempt, with their explanations."""

from functools import partial

from grader.cli.common import print_text
from grader.cli.pager import page_sections
from grader.cli.quiz_display import show_paragraph, show_reviewed_question
from grader.cli.quiz_results import show_scores
from grader.study.quiz.session import ScoredAttempt, SessionQuestion
from grader.util.text import format_count


def show_attempt(attempt: ScoredAttempt) -> None:
    """Print the answered questions only, so that an unfinished attempt reveals no key."""
    outcome = attempt.compute_outcome()
    answered = [question for question in outcome.questions if question.answer]

    def show_footer() -> None:
        if outcome.is_finished:
            show_scores(attempt.quiz, outcome)
            return
        print_text()
        omitted = format_count(len(outcome.questions) - len(answered), "question")
        if attempt.is_closed:
            show_paragraph(f"Not shown: {omitted}, changed or added since this try.")
        else:
            show_paragraph(f"This try is unfinished. `grader quiz {attempt.quiz.name}` goes on.")

    show_paragraph(f"{attempt.quiz.title}: your last try", bold=True)
    page_sections(
        [
            *(partial(_show_answer, question, len(outcome.questions)) for question in answered),
            show_footer,
        ]
    )


def _show_answer(session_question: SessionQuestion, question_count: int) -> None:
    show_reviewed_question(
        session_question.build_question_view(), session_question.build_answer_view(), question_count
    )
    if session_question.answer and session_question.answer.own_mark:
        print_text(f"Your own mark: {session_question.answer.own_mark}.")
