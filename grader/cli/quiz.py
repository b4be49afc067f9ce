"""`grader quiz`: take a quiz, or list the quizzes."""

from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, load_current_course

if TYPE_CHECKING:
    from grader.course.model import Course


@click.command()
@click.argument("name", required=False)
@click.option("--seed", type=int, metavar="N", help="Start a new try with this seed's questions.")
@click.option("--restart", is_flag=True, help="Start a new try, though the last is unfinished.")
@click.option(
    "--list", "lists_quizzes", is_flag=True, help="List the quizzes, with your best scores."
)
@click.option("--review", is_flag=True, help="Show your last try, with its explanations.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON; ask on stderr.")
@course_option
def quiz(
    name: str | None,
    seed: int | None,
    restart: bool,
    lists_quizzes: bool,
    review: bool,
    as_json: bool,
) -> None:
    """Take a level check, and see which goals you have met.

    Without a NAME, it is the one that you left unfinished, or else the next that you have not
    passed. Each answer is saved at once, so quitting with q loses nothing. Your best try counts.

    After `grader login`, a secret quiz comes from the class server, and its clock starts at once.
    """
    import sys
    from contextlib import redirect_stdout
    from functools import partial

    from grader.cli import quiz_dialogue, quiz_results
    from grader.cli.pager import page_sections
    from grader.cli.wrapping import print_wrapped
    from grader.study.quiz.api import open_quiz
    from grader.study.quiz.progress import load_quiz_progress, select_next_quiz
    from grader.study.quiz.session import QuizSession
    from grader.study.sources import to_source_name
    from grader.util.errors import UserError

    if review and (seed is not None or restart or lists_quizzes):
        raise click.UsageError("--review does not go with --seed, --restart or --list.")
    if (
        name
        and not lists_quizzes
        and _run_on_server(to_source_name(name), seed, restart, review, as_json)
    ):
        return
    if review:
        _review_last_attempt(name, as_json)
        return
    course = load_current_course()
    if lists_quizzes or name is None:
        progress = load_quiz_progress(course)
        if progress and not lists_quizzes:
            server_names = _list_server_names(course)
            progress = [entry for entry in progress if entry.name not in server_names]
        lists_server = lists_quizzes or not progress
        server_lines = _describe_server_quizzes(course) if lists_server and not as_json else []
        if not (progress or server_lines):
            raise UserError("This course has no quizzes. They go in its quizzes directory.")
        if lists_server:  # A secret quiz starts only when it is named, since it may be timed.
            if progress:
                quiz_results.show_quiz_list(progress, as_json)
            for line in server_lines:
                print_wrapped(line, indent="")
            return
        name = select_next_quiz(progress)
    session = QuizSession(course, open_quiz(course, to_source_name(name)), seed, restart)
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        pending_sections = quiz_dialogue.ask_questions(session)
        if pending_sections is not None:
            page_sections([*pending_sections, partial(quiz_results.show_outcome, course, session)])
    if as_json:
        click.echo(quiz_results.format_json(session))
    if pending_sections is None:
        sys.exit(1)


def _run_on_server(name: str, seed: int | None, restart: bool, review: bool, as_json: bool) -> bool:
    """Take or review the quiz `name` on the class server if it is there. Return whether it is."""
    from grader.cli.server_login import find_current_course, open_login_store
    from grader.study.sources import find_quiz_paths

    course = find_current_course()
    is_local = course is not None and name in find_quiz_paths(course)
    if (is_local and seed is not None) or not (login := open_login_store().find_login(course)):
        return False
    from grader.cli import quiz_remote

    if not quiz_remote.is_on_server(login, course, name):
        return False
    if seed is not None or restart:
        raise click.UsageError("--seed and --restart do not apply to a quiz on the class server.")
    (quiz_remote.review_quiz if review else quiz_remote.take_quiz)(login, name, as_json)
    return True


def _list_server_names(course: "Course") -> list[str]:
    from grader.cli.server_login import open_login_store

    if (login := open_login_store().find_login(course)) is None:
        return []
    from grader.cli.quiz_remote import list_server_names

    return list_server_names(login)


def _describe_server_quizzes(course: "Course") -> list[str]:
    from grader.cli.server_login import open_login_store

    if (login := open_login_store().find_login(course)) is None:
        return []
    from grader.cli.quiz_remote import describe_quizzes

    return describe_quizzes(login)


def _review_last_attempt(name: str | None, as_json: bool) -> None:
    from grader.cli.quiz_results import format_json
    from grader.cli.quiz_review import show_attempt
    from grader.study.quiz.api import open_quiz
    from grader.study.quiz.attempts import load_latest_attempt
    from grader.study.quiz.progress import find_last_attempted_quiz
    from grader.study.quiz.session import ScoredAttempt
    from grader.study.sources import to_source_name
    from grader.util.errors import UserError

    course = load_current_course()
    name = to_source_name(name) if name else find_last_attempted_quiz(course)
    if name is None:
        raise UserError("There is no try to review. `grader quiz` starts one.")
    current_quiz = open_quiz(course, name)
    if (attempt := load_latest_attempt(course, name)) is None:
        raise UserError(f"There is no try to review. `grader quiz {name}` starts one.")
    if as_json:
        click.echo(format_json(ScoredAttempt(current_quiz, attempt)))
    else:
        show_attempt(ScoredAttempt(current_quiz, attempt))
