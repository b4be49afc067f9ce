"""The `grader hint` command."""

from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, load_study_course, print_text

if TYPE_CHECKING:
    from grader.course.exercise import Exercise


@click.command()
@click.argument("name", required=False)
@click.argument("number", type=click.IntRange(min=1), required=False)
@course_option
def hint(name: str | None, number: int | None) -> None:
    """Show the next hint for an exercise.

    With no NAME, that is the exercise that you are working on. Each hint gives away a little more.
    With a NUMBER, it shows that one.
    """
    from grader.cli.exercise_status import resolve_exercise
    from grader.cli.progress import load_shown_hint_count, save_shown_hint_count
    from grader.util.errors import UserError
    from grader.util.text import format_count

    course = load_study_course()
    if name and name.isdecimal() and number is None and name not in course.exercises:
        name, number = None, click.IntRange(min=1)(name)
    exercise = resolve_exercise(course, name)
    hints, name = exercise.hints, exercise.name
    if not hints:
        print_text(f"{name} has no hints. `grader check {name}` shows what to mend first.")
        return
    if number and number > len(hints):
        raise UserError(f"{name} has only {format_count(len(hints), 'hint')}.")
    shown_count = load_shown_hint_count(course, name)
    number = number or min(shown_count + 1, len(hints))
    is_saved = save_shown_hint_count(course, name, max(shown_count, number))
    print_hint(exercise, number)
    command = f"grader hint {name}"
    if number < len(hints):
        if not is_saved or number < shown_count:  # The saved count does not select the next hint.
            command += f" {number + 1}"
        print_text(f"\nTry that first. For the next hint, run `{command}`.", dim=True)
    elif number > 1:
        print_text(f"\nThat is the last hint. To see the first again, run `{command} 1`.", dim=True)


def print_hint(exercise: "Exercise", number: int) -> None:
    """Print the hint `number`, counting from 1."""
    from grader.study.text_layout import format_for_terminal

    print_text(f"Hint {number} of {len(exercise.hints)} for {exercise.name}", bold=True)
    print_text(format_for_terminal(exercise.hints[number - 1], "  "))
