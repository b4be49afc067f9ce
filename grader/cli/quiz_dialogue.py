"""The question-and-answer loop of a quiz, at a terminal or through a pipe."""

import io
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import TypeVar

from grader.cli.common import print_text
from grader.cli.keyboard import QUIT_KEY, is_quit_command
from grader.cli.pager import Section, page_sections
from grader.cli.quiz_display import (
    show_answer_result,
    show_paragraph,
    show_question,
    show_saved_response,
)
from grader.study.answer_parsing import AnswerParseError, normalize_text
from grader.study.quiz.question import Response
from grader.study.quiz.session import QuizSession, SessionQuestion
from grader.study.quiz.typed_input import is_skip_command, validate_typed_text
from grader.util.text import format_count, format_score, truncate_text

T = TypeVar("T")

_ASSESSMENTS_BY_WORD = {"yes": "right", "partly": "partly", "no": "wrong"}


class QuitError(Exception):
    """The student typed or pressed the quit key."""


def ask_questions(session: QuizSession) -> list[Section] | None:
    """Ask the remaining questions, and return the output that the last answer left to print.

    Return None if the student quit, or on end of input or Ctrl-C.
    """
    prepare_input()
    # Feedback is paged together with the next question, which would otherwise scroll it away.
    pending_sections: list[Section] = [partial(_show_introduction, session)]
    try:
        for session_question in session.iter_remaining():
            view = session_question.build_question_view()
            pending_sections.append(partial(show_question, view, len(session.items)))
            if session_question.answer is None:
                show_sections(pending_sections)
                session_question = session.record_answer(
                    session_question, _read_response(session_question)
                )
                pending_sections = []
            else:
                saved_answer = session_question.build_answer_view()
                pending_sections.append(partial(show_saved_response, saved_answer))
            answer = session_question.build_answer_view()
            pending_sections.append(partial(show_answer_result, answer))
            if not session_question.item.is_scored:
                assessment = "wrong"
                if session_question.response:
                    show_sections([*pending_sections, _show_self_assessment_instruction])
                    assessment, pending_sections = prompt_until_valid(_parse_self_assessment), []
                session.record_answer(session_question, session_question.response, assessment)
    except (EOFError, KeyboardInterrupt, QuitError) as error:
        print_text("" if isinstance(error, QuitError) else "\n")
        show_paragraph(
            f"Stopped, with {format_count(session.answer_count, 'answer')} saved. "
            f"`grader quiz {session.quiz.name}` goes on from here."
            if session.is_saved
            else "Stopped."
        )
        return None
    session.finish()
    return pending_sections


def show_sections(sections: list[Section]) -> None:
    if not page_sections(sections):
        raise QuitError


def _show_introduction(session: QuizSession) -> None:
    quiz = session.quiz
    show_paragraph(quiz.title, bold=True)
    pool_label = f" drawn from {len(quiz.items):,}" if quiz.draw_count else ""
    show_paragraph(
        f"{format_count(len(session.items), 'question')}{pool_label}, "
        f"pass mark {format_score(quiz.pass_mark * 100)}%, seed {session.seed}.\n"
        f"Type ? if you do not know, or {QUIT_KEY} to quit."
    )
    if quiz.is_secret:
        show_paragraph("This is a preview. Only tries on the class server count for a secret quiz.")
    elif not session.is_saved:
        show_paragraph("--seed chooses this quiz's questions, so this try is not saved or counted.")
    if session.is_resumed:
        show_paragraph("Going on from where you stopped. To start again, add --restart.")


def prepare_input() -> None:
    """Enable line editing at a terminal, or lenient UTF-8 decoding for a pipe."""
    if sys.stdin is None:
        sys.stdin = io.StringIO()
    elif sys.stdin.isatty():
        if find_spec("readline"):  # Windows has none, and its console edits lines itself
            import_module("readline")
    elif isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)


def _read_response(session_question: SessionQuestion) -> Response:
    question = session_question.question

    def parse(text: str) -> Response:
        if is_skip_command(text):
            return ()
        response = question.parse_response(text, session_question.options_by_label)
        # The quit command is an answer where it is an option, the key or a listed mistake.
        if is_quit_command(text) and not (
            question.options or question.compute_credit(response) or question.get_feedback(response)
        ):
            raise QuitError
        return response

    return prompt_until_valid(parse)


def prompt_until_valid(parse: Callable[[str], T]) -> T:
    """Prompt until `parse` accepts the input, and return its result."""
    while True:
        text = input("> ")
        if not sys.stdin.isatty():
            print_text(truncate_text(text, 200))  # echo piped input, for a complete transcript
        try:
            validate_typed_text(text)
            return parse(text)
        except AnswerParseError as error:
            if is_quit_command(text):
                raise QuitError from None
            show_paragraph(str(error), fg="yellow")


def _show_self_assessment_instruction() -> None:
    print_text()
    show_paragraph("Did yours make the same points? Type yes, partly or no.", dim=True)


def _parse_self_assessment(text: str) -> str:
    for word, assessment in _ASSESSMENTS_BY_WORD.items():
        if normalize_text(text).lower() in (word, word[0]):
            return assessment
    raise AnswerParseError("Type yes, partly or no.")
