"""The home screen, which `grader` prints with no command: progress and the next steps.

It reads saved results and runs no test, so that it is fast.
"""

from datetime import UTC, datetime

import click

from grader.cli.common import load_study_course, print_text, style_text
from grader.cli.exercise_status import (
    STALE_CHECK,
    find_current_exercise,
    format_exercise_status,
    list_unfinished_names,
    load_current_checks,
)
from grader.cli.progress import NOT_STARTED_STATUS, STATUS_LABELS, SavedCheck, load_read_lessons
from grader.cli.server_login import find_current_course, open_login_store
from grader.cli.wrapping import print_wrapped
from grader.course.exercise import Exercise
from grader.course.layout import EXERCISES_DIRECTORY
from grader.course.lessons import list_lesson_names
from grader.course.model import Course
from grader.study.cards.api import DueCardCounts, count_due_cards
from grader.study.quiz.progress import QuizProgress, load_quiz_progress, select_next_quiz
from grader.util.errors import UserError
from grader.util.text import format_count, format_score


def print_home_screen() -> None:
    try:
        course = load_study_course()
    except UserError:
        # Outside a course, a student who has only logged in still sees what to fetch.
        if find_current_course() or not _print_server_section(None):
            raise
        return
    print_text(course.title, bold=True)
    checks = load_current_checks(course)
    lesson_names, read_names = list_lesson_names(course), load_read_lessons(course)
    unread_lessons = [name for name in lesson_names if name not in read_names]
    if lesson_names:
        read_count = len(lesson_names) - len(unread_lessons)
        _print_heading("Lessons", f"{read_count} of {len(lesson_names)} read (`grader learn`)")
    if course.exercises:
        _print_exercises(course, checks)
    quizzes, card_counts = [], DueCardCounts(0, 0)
    try:
        quizzes = load_quiz_progress(course)
        if quizzes:
            _print_quizzes(quizzes)
        card_counts = count_due_cards(course, datetime.now(UTC))
        if any(card_counts):
            _print_heading("Cards", f"{card_counts.due_count:,} due, {card_counts.new_count:,} new")
        elif len(course.find_quiz_files()) > len(quizzes):  # The other files are decks.
            _print_heading("Cards", "none due")
    except UserError as error:  # An invalid quiz or deck must not hide the next steps.
        print_text(f"\nError: {error}", err=True)
    has_login = _print_server_section(course)
    print_text()
    next_steps = _format_next_steps(course, checks, unread_lessons, quizzes, card_counts)
    if not next_steps:
        command = "grader submit" if has_login else "grader submit --student ID"
        submit_advice = f" To hand in your work, run `{command}`."
        next_steps = ["All done for now." + (submit_advice if course.exercises or quizzes else "")]
    for line in next_steps:
        print_wrapped(line, indent="")
    if list_unfinished_names(course, checks):
        print_text(
            "`grader check --watch` checks each save, with keys for hints and more.", dim=True
        )


def _print_server_section(course: Course | None) -> bool:
    """Print what the class server says if there is a login, and return whether there is."""
    try:
        login = open_login_store().find_login(course)
    except UserError as error:
        print_text(f"\nError: {error}", err=True)
        return False
    if login:
        from grader.cli.home_server import print_server_section

        print_server_section(course, login)
    return login is not None


def _print_heading(title: str, summary: str) -> None:
    click.echo(f"\n{style_text(title, bold=True)}: {summary}")


def _print_rows(styled_statuses: dict[str, str]) -> None:
    name_width = max(map(len, styled_statuses), default=0)
    for name, status in styled_statuses.items():
        click.echo(f"  {style_text(name.ljust(name_width))}  {status}")


def _print_exercises(course: Course, checks: dict[str, SavedCheck]) -> None:
    passed_count = sum(check.status == "passed" for check in checks.values())
    _print_heading("Exercises", f"{passed_count} of {len(course.exercises)} passed")
    rows = {
        name: format_exercise_status(course.exercises[name], check)
        for name, check in checks.items()
        if check.status != NOT_STARTED_STATUS
    }
    _print_rows(rows)
    if not_started_names := [name for name in checks if name not in rows]:
        print_wrapped(f"Not started: {', '.join(not_started_names)}")
    if unchecked_names := [name for name in course.exercises if name not in checks]:
        print_wrapped(f"Not checked yet: {', '.join(unchecked_names)}")


def _print_quizzes(quizzes: list[QuizProgress]) -> None:
    passed_count = sum(quiz.is_passed for quiz in quizzes)
    _print_heading("Level checks", f"{passed_count} of {len(quizzes)} passed")
    rows = {}
    for quiz in quizzes:
        if quiz.unfinished:
            answered_count, question_count = quiz.unfinished
            rows[quiz.name] = f"{answered_count} of {question_count} answered"
        elif best := quiz.best:
            label, color = STATUS_LABELS["passed" if quiz.is_passed else "failed"]
            summary = f"best {format_score(best.score)} of {format_score(best.max_score)}"
            rows[quiz.name] = f"{style_text(label, fg=color)}, {summary}"
    _print_rows(rows)
    if unattempted_names := [quiz.name for quiz in quizzes if quiz.name not in rows]:
        print_wrapped(f"Not tried yet: {', '.join(unattempted_names)}")


def _format_next_steps(
    course: Course,
    checks: dict[str, SavedCheck],
    unread_lessons: list[str],
    quizzes: list[QuizProgress],
    card_counts: DueCardCounts,
) -> list[str]:
    """Return the lines that say what to do next. Lessons come before what they teach."""
    lines = _format_next_exercise(course, checks, unread_lessons)
    # The lesson of an exercise that has passed is optional.
    if not lines and (names := [name for name in unread_lessons if name not in course.exercises]):
        lines.append(f"Read a lesson with `grader learn {names[0]}`.")
    has_unfinished_quiz = any(quiz.unfinished for quiz in quizzes)
    has_passed_all_quizzes = all(quiz.is_passed for quiz in quizzes)
    if has_unfinished_quiz or not (lines or has_passed_all_quizzes):
        lines.append(f"Take a level check: `grader quiz {select_next_quiz(quizzes)}`.")
    if card_counts.due_count:
        lines.append(f"Review {format_count(card_counts.due_count, 'card')}: `grader cards`.")
    elif card_counts.new_count and not lines:
        lines.append("Learn some new cards: `grader cards`.")
    if not lines:
        return []
    first_line, *other_lines = lines
    return [f"Next: {first_line[0].lower()}{first_line[1:]}", *other_lines]


def _format_next_exercise(
    course: Course, checks: dict[str, SavedCheck], unread_lessons: list[str]
) -> list[str]:
    """Return the next step for the current exercise, or no lines if every exercise has passed."""
    if not (exercise := find_current_exercise(course, checks)):
        return []
    name, check = exercise.name, checks.get(exercise.name)
    if check is STALE_CHECK:
        return [f"Check your changes with `grader check {name}`."]
    if check and check.status != NOT_STARTED_STATUS:
        lines = [f"Mend {_format_path_and_command(exercise)}.", *check.feedback_lines]
        if name in unread_lessons:
            lines.append(f"Its lesson may help: `grader learn {name}`.")
        return lines
    step = f"your answer in {_format_path_and_command(exercise)}."
    if name in unread_lessons:
        return [f"Read the lesson with `grader learn {name}`.", f"Then write {step}"]
    return [f"Write {step}"]


def _format_path_and_command(exercise: Exercise) -> str:
    path = f"{EXERCISES_DIRECTORY}/{exercise.stub_path.name}"
    return f"{path}, and run `grader check {exercise.name}`"
