"""Prints the body of each view. The screen captures the output, and scrolls it."""

from dataclasses import replace

import click

from grader.cli.check_report import print_text_report
from grader.cli.common import print_text, style_text
from grader.cli.exercise_status import format_exercise_status
from grader.cli.hint import print_hint
from grader.cli.lesson_view import format_lesson
from grader.cli.progress import load_read_lessons
from grader.cli.show import print_drawing
from grader.cli.watch_screen.session import Session
from grader.cli.wrapping import print_wrapped
from grader.course.layout import EXERCISES_DIRECTORY
from grader.course.lessons import list_lesson_names
from grader.results.messages import is_not_started
from grader.results.models import CheckResult


def print_error(error: Exception) -> None:
    print_wrapped(f"Error: {str(error) or type(error).__name__}", indent="")


def print_result(session: Session, hint_count: int) -> None:
    """Print the current exercise's feedback, the next step, and its first `hint_count` hints."""
    exercise = session.exercise
    result = session.course_error or session.results.get(session.check_job)
    if isinstance(result, Exception):
        print_error(result)
    elif isinstance(result, CheckResult):
        # Without hints, the report does not suggest `grader hint`, which a key replaces here.
        course = session.course
        exercises = course.exercises | {exercise.name: replace(exercise, hints=())}
        print_text_report(replace(course, exercises=exercises), {exercise.name: result})
        if next_step := _format_next_step(session, result):
            print_text()
            print_wrapped(next_step, indent="")
    else:
        print_text(f"Checking {exercise.name}...", dim=True)
    for number in range(1, min(hint_count, len(exercise.hints)) + 1):
        print_text()
        print_hint(exercise, number)


def _format_next_step(session: Session, check_result: CheckResult) -> str:
    course, exercise = session.course, session.exercise
    if is_not_started(check_result.result):
        step = f"your answer in {EXERCISES_DIRECTORY}/{exercise.stub_path.name}, and save it."
        if exercise.name in set(list_lesson_names(course)) - load_read_lessons(course):
            return f"Press r to read the lesson. Then write {step}"
        return f"Write {step}"
    if not session.has_passed:
        return ""
    offer = "Press s to compare your answer with the model answer. " * session.has_model_answer
    if next_name := session.find_next_name():
        return f"{offer}Press n for the next exercise, {next_name}."
    return f"{offer}Every exercise has passed. Press q, and run `grader` to see what is next."


def print_lesson(session: Session) -> None:
    click.echo(format_lesson(session.course, session.exercise.name))


def print_picture(session: Session) -> None:
    result = session.results.get(session.draw_job)
    if isinstance(result, Exception):
        print_error(result)
    elif isinstance(result, list):
        for title, drawing in result:
            print_drawing(session.course, session.exercise, title, drawing)


def print_model_answer(session: Session) -> None:
    exercise = session.exercise
    print_text(exercise.reference_path.relative_to(exercise.root).as_posix(), bold=True)
    print_text()
    for line in exercise.read_reference().decode("utf-8-sig", "replace").splitlines():
        print_text(line.expandtabs(4))


def print_exercise_list(session: Session, cursor_index: int) -> None:
    """Print one line for each exercise, and highlight the one at `cursor_index`."""
    exercises = session.course.exercises
    name_width = max(map(len, exercises))
    for index, (name, exercise) in enumerate(exercises.items()):
        is_selected = index == cursor_index
        label = style_text(f"{'>' if is_selected else ' '} {name:{name_width}}", bold=is_selected)
        click.echo(f"{label}  {format_exercise_status(exercise, session.checks.get(name))}")
