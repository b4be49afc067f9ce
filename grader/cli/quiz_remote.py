"""`grader quiz` for a secret quiz, whose questions come one at a time from the class server."""

import json
import sys
from contextlib import redirect_stdout
from functools import partial

import click
import msgspec

from grader.class_api.quiz import AnswerReply, AnswerRequest, AttemptState, QuizReview
from grader.cli.common import print_text
from grader.cli.keyboard import QUIT_KEY, is_quit_command
from grader.cli.pager import Section, page_sections
from grader.cli.quiz_dialogue import QuitError, prepare_input, prompt_until_valid, show_sections
from grader.cli.quiz_display import show_paragraph, show_question, show_reviewed_question
from grader.cli.server_display import describe_quiz_status, format_duration
from grader.course.model import Course
from grader.remote.client import ServerClient, ServerUnavailableError, call_with_deadline
from grader.remote.logins import Login
from grader.study.answer_parsing import AnswerParseError
from grader.study.quiz.api import open_quiz
from grader.study.quiz.views import QuestionView
from grader.study.sources import find_quiz_paths
from grader.util.errors import InternalError, UserError
from grader.util.text import format_count, format_score, format_suggestion

_JSON_FORMAT = 1


def is_on_server(login: Login, course: Course | None, name: str) -> bool:
    """Return whether the server has the secret quiz `name`. Raises UserError for an unknown name.

    The server comes first, since an older handout may have a quiz that is secret now. A local quiz
    that is not secret needs no connection.
    """
    local_names = [*find_quiz_paths(course)] if course else []
    if course and name in local_names and not open_quiz(course, name).is_secret:
        return name in list_server_names(login)
    server_names = [quiz.name for quiz in ServerClient(login).list_quizzes()]
    if name not in (*server_names, *local_names):
        suggestion = format_suggestion(name, [*server_names, *local_names])
        raise UserError(f"There is no quiz '{name}'. {suggestion}")
    return name in server_names


def list_server_names(login: Login) -> list[str]:
    """Return the names of the secret quizzes, or print a warning if they are unknown."""
    try:
        return [quiz.name for quiz in call_with_deadline(login, ServerClient.list_quizzes)]
    except (UserError, InternalError) as error:
        with redirect_stdout(sys.stderr):
            show_paragraph(
                f"{error} This is your local copy. If the quiz has since become secret, this try "
                "does not count: `grader quiz --list` shows the server's quizzes.",
                fg="yellow",
            )
        return []


def describe_quizzes(login: Login) -> list[str]:
    """Return a line for each secret quiz, or one that says why they are unknown."""
    try:
        quizzes = call_with_deadline(login, ServerClient.list_quizzes)
    except (UserError, InternalError) as error:
        return [str(error)]
    return [f"{quiz.name} (on the server): {describe_quiz_status(quiz)}" for quiz in quizzes]


def take_quiz(login: Login, name: str, as_json: bool) -> None:
    """Run the dialogue, and exit with status 1 if it stops early."""
    dialogue = _RemoteDialogue(ServerClient(login), name)
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        is_complete = dialogue.ask_questions()
    if as_json:
        click.echo(dialogue.format_json())
    if not is_complete:
        sys.exit(1)


def review_quiz(login: Login, name: str, as_json: bool) -> None:
    review = ServerClient(login).fetch_quiz_review(name)
    if as_json:
        result = {"format": _JSON_FORMAT, "quiz": name, "secret": True}
        click.echo(json.dumps(result | msgspec.to_builtins(review), indent=2))
    else:
        _show_review(review)


class _RemoteDialogue:
    """Resumes the student's attempt at `quiz_name`, or starts one."""

    def __init__(self, client: ServerClient, quiz_name: str) -> None:
        self._client = client
        self._quiz_name = quiz_name
        self._attempt = client.open_attempt(quiz_name)

    def ask_questions(self) -> bool:
        """Ask the remaining questions, and return whether every one now has an answer."""
        prepare_input()
        pending_sections: list[Section] = [partial(_show_introduction, self._attempt)]
        try:
            while question := self._attempt.question:
                show_sections([*pending_sections, partial(_show_question, self._attempt, question)])
                reply = prompt_until_valid(partial(self._send_answer, question))
                self._attempt = reply.attempt
                pending_sections = [partial(_show_reply, reply)]
        except (EOFError, KeyboardInterrupt, QuitError) as error:
            print_text("" if isinstance(error, QuitError) else "\n")
            self._show_interruption()
            return False
        except ServerUnavailableError as error:
            show_paragraph(f"{error} That answer may not be saved.", fg="yellow")
            self._show_interruption()
            return False
        page_sections([*pending_sections, partial(_show_conclusion, self._attempt)])
        return self._attempt.answer_count == self._attempt.question_count

    def format_json(self) -> str:
        attempt = self._attempt
        result = {
            "format": _JSON_FORMAT,
            "quiz": self._quiz_name,
            "secret": True,
            "finished": attempt.question is None,
            "try": attempt.number,
            "answer_count": attempt.answer_count,
            "question_count": attempt.question_count,
            "score": None,
        }
        return json.dumps(result, indent=2)

    def _send_answer(self, question: QuestionView, text: str) -> AnswerReply:
        request = AnswerRequest(
            self._attempt.number, self._attempt.question_digest, _resolve_quit(question, text)
        )
        reply = self._client.send_answer(self._quiz_name, request)
        if reply.outcome == "unreadable":
            raise AnswerParseError(reply.message)
        return reply

    def _show_interruption(self) -> None:
        clock = "" if self._attempt.seconds_left is None else " The clock keeps running."
        show_paragraph(
            f"Stopped, with {format_count(self._attempt.answer_count, 'answer')} saved. "
            f"`grader quiz {self._quiz_name}` goes on from here.{clock}"
        )


def _show_review(review: QuizReview) -> None:
    def show_footer() -> None:
        print_text()
        if review.score is not None:
            points = f"{format_score(review.score)} of {format_score(review.max_score)}"
            show_paragraph(f"Score: {points}.", bold=True)
        for title in review.missed_goals:
            show_paragraph(title, "  NOT MET  ")
        for note in review.notes:
            show_paragraph(note)

    show_paragraph(f"{review.title}: your best try (try {review.attempt_number})", bold=True)
    question_count = len(review.entries)
    sections = [partial(show_reviewed_question, *entry, question_count) for entry in review.entries]
    page_sections([*sections, show_footer])


def _resolve_quit(question: QuestionView, text: str) -> str:
    """Return the answer that `text` gives, or raise QuitError.

    The quit command is an answer where it names an option, or is in quotes. Unlike a local quiz,
    this cannot accept it where it is the key, since that would reveal the key.
    """
    options = (*question.options_by_label, *question.options_by_label.values())
    if is_quit_command(text) and text.strip().casefold() not in map(str.casefold, options):
        if not options:
            show_paragraph(f'If {text.strip()} was your answer, type it in "quotes".', dim=True)
        raise QuitError
    unquoted = text.strip().strip("\"'")
    return unquoted if is_quit_command(unquoted) else text


def _show_introduction(attempt: AttemptState) -> None:
    quiz = attempt.quiz
    show_paragraph(quiz.title, bold=True)
    limit = quiz.time_limit_seconds
    show_paragraph(
        f"{format_count(attempt.question_count, 'question')}, "
        f"try {attempt.number} of {quiz.max_attempts}"
        f"{f', time limit {format_duration(limit)}' if limit else ''}. Each answer is final.\n"
        f"Type ? if you do not know, or {QUIT_KEY} to quit."
    )
    if attempt.answer_count:
        show_paragraph("Going on from where you stopped.")


def _show_question(attempt: AttemptState, question: QuestionView) -> None:
    # A distant closing time is no reason to hurry.
    seconds = attempt.seconds_left
    is_timed = seconds is not None and (attempt.quiz.time_limit_seconds or seconds < 3600)
    remark = f", {format_duration(seconds or 0)} left" if is_timed else ""
    show_question(question, attempt.question_count, remark=remark)


def _show_reply(reply: AnswerReply) -> None:
    if reply.outcome == "saved":
        print_text("Saved.", bold=True)
    else:
        show_paragraph(reply.message, fg="yellow")


def _show_conclusion(attempt: AttemptState) -> None:
    quiz = attempt.quiz
    print_text()
    show_paragraph(
        f"Try {attempt.number} is handed in, with {attempt.answer_count} of "
        f"{format_count(attempt.question_count, 'answer')}.",
        bold=True,
    )
    if quiz.closes:
        show_paragraph(
            "When the quiz has closed for everyone, "
            f"`grader quiz {quiz.name} --review` shows your score and the answers."
        )
    else:
        show_paragraph("Your score appears when your teacher publishes it.")
    if quiz.state == "open":
        tries_left = quiz.max_attempts - quiz.attempt_count
        show_paragraph(f"Tries left: {tries_left}. The best one counts.")
