"""The `grader show` command, which draws an exercise's picture with the student's solution."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, load_current_course, print_text, style_text

if TYPE_CHECKING:
    from grader.course.exercise import Exercise
    from grader.course.model import Course
    from grader.pictures.figures import Figure
    from grader.pictures.tasks import Drawing, DrawingFailure

# These are legible on dark and light backgrounds. "ink" uses the terminal's default color.
_TERMINAL_COLORS = {
    "blue": "bright_blue",
    "orange": "yellow",
    "green": "green",
    "purple": "magenta",
    "grey": "bright_black",
}
_MAX_MESSAGE_LENGTH = 400


@click.command()
@click.argument("name", required=False)
@click.option(
    "--out",
    "output_path",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Save it as an image instead, such as knn.png.",
)
@click.option("--list", "lists_pictures", is_flag=True, help="List the exercises with a picture.")
@course_option
def show(name: str | None, output_path: Path | None, lists_pictures: bool) -> None:
    """See a picture drawn by your own code.

    NAME is an exercise: by default, the one that you are working on. If that has no picture, or
    through a pipe, those that have one are listed.
    """
    from grader.cli.exercise_status import find_current_exercise, resolve_exercise
    from grader.cli.pager import is_interactive
    from grader.util.errors import UserError

    course = load_current_course()
    if name is None and output_path is None and not lists_pictures:
        current = find_current_exercise(course) if is_interactive() else None
        lists_pictures = not (current and current.picture_path.is_file())
    if lists_pictures:
        _print_picture_list(course)
        return
    exercise = resolve_exercise(course, name)
    if not exercise.picture_path.is_file():
        advice = "`grader show --list` lists those that have."
        raise UserError(f"{exercise.name} has no picture. {advice}")
    if output_path:
        is_complete = _save_picture(course, exercise, output_path)
    else:
        is_complete = _print_picture(course, exercise)
    click.get_current_context().exit(0 if is_complete else 1)


def _print_picture_list(course: "Course") -> None:
    exercises = [
        exercise for exercise in course.exercises.values() if exercise.picture_path.is_file()
    ]
    name_width = max((len(exercise.name) for exercise in exercises), default=0)
    for exercise in exercises:
        print_text(f"grader show {exercise.name:{name_width}}   {exercise.title}")
    if not exercises:
        print_text("This course has no pictures.")


def _print_picture(course: "Course", exercise: "Exercise") -> bool:
    """Print each figure or its failure. Return whether every figure was drawn."""
    from grader.cli.pager import page_sections
    from grader.engine.engine import Engine

    with Engine(course) as engine:
        from grader.pictures.tasks import draw_picture
        from grader.pictures.terminal import RESOLUTION

        drawings = draw_picture(engine, exercise, RESOLUTION)

    page_sections(partial(print_drawing, course, exercise, *pair) for pair in drawings)
    return all(drawing.figure for _, drawing in drawings)


def print_drawing(course: "Course", exercise: "Exercise", title: str, drawing: "Drawing") -> None:
    """Print `title`, and the figure or the failure of `drawing`."""
    print_text(title, bold=True)
    if drawing.figure:
        _print_figure(drawing.figure)
    elif drawing.failure:
        _print_failure(drawing.failure, course, exercise)


def _print_figure(figure: "Figure") -> None:
    from grader.pictures.terminal import render_lines

    print_text()
    for line in render_lines(figure):
        styled_spans = (
            style_text(text, fg=_TERMINAL_COLORS[color])
            if color in _TERMINAL_COLORS
            else style_text(text)
            for text, color in line
        )
        click.echo("".join(styled_spans))


def _save_picture(course: "Course", exercise: "Exercise", output_path: Path) -> bool:
    """Save the drawable figures as one image. Return whether every figure was drawn."""
    from grader.engine.engine import Engine
    from grader.pictures.image import RESOLUTION, get_image_format, render_image
    from grader.pictures.tasks import draw_picture
    from grader.util.errors import UserError
    from grader.util.files import write_atomically

    image_format = get_image_format(output_path)
    if not output_path.parent.is_dir():
        message = f"cannot be saved, since there is no directory {output_path.parent}."
        raise UserError(message, output_path)
    with Engine(course) as engine:
        drawings = draw_picture(engine, exercise, RESOLUTION)
    for title, drawing in drawings:
        if drawing.failure:
            print_drawing(course, exercise, title, drawing)
    figures = [(title, drawing.figure) for title, drawing in drawings if drawing.figure]
    is_complete = len(figures) == len(drawings)
    if figures:
        write_atomically(output_path, render_image(figures, image_format))
        print_text(f"Saved {output_path}." if is_complete else f"Saved the rest in {output_path}.")
    else:
        print_text("Nothing was saved.")
    return is_complete


def _print_failure(failure: "DrawingFailure", course: "Course", exercise: "Exercise") -> None:
    """Print `failure`, with a command for the exercise whose file caused it."""
    from grader.cli.wrapping import print_wrapped
    from grader.course.layout import to_module_name
    from grader.util.text import truncate_text

    name = course.exercises.get(to_module_name(failure.file), exercise).name
    print_wrapped(truncate_text(failure.message, _MAX_MESSAGE_LENGTH))
    if failure.is_unimplemented:
        print_wrapped(f"Once it is, this will appear. For a start, try `grader hint {name}`.")
    else:
        print_wrapped(f"`grader check {name}` may tell you more.")
    print_text()
