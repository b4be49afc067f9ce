"""`grader learn`: read a lesson, or list the lessons."""

import click

from grader.cli.common import course_option, load_study_course, print_text


@click.command()
@click.argument("name", required=False)
@course_option
def learn(name: str | None) -> None:
    """Read a lesson. With no NAME, list the lessons.

    An exercise's lesson has the exercise's name. Space turns the page, b goes back and q quits.
    Through a pipe, the lesson is plain text.
    """
    from grader.cli.lesson_view import show_lesson, show_lesson_list
    from grader.cli.progress import load_read_lessons
    from grader.cli.wrapping import print_wrapped
    from grader.course.lessons import list_lesson_names, resolve_lesson_name

    course = load_study_course()
    if not list_lesson_names(course) and name is None:
        print_text("This course has no lessons. A lesson is a file exercises/lessons/NAME.md.")
        return
    if name is None:
        show_lesson_list(course)
    elif not show_lesson(course, name := resolve_lesson_name(course, name)):
        return
    read_names = load_read_lessons(course) | {name}
    next_name = next((n for n in list_lesson_names(course) if n not in read_names), None)
    print_text()
    if name in course.exercises:
        filename = course.exercises[name].stub_path.name
        step = f"Next: write exercises/{filename}, and run `grader check {name}`."
    elif next_name:
        step = f"Next: read a lesson with `grader learn {next_name}`."
    else:
        step = "You have read every lesson. Run `grader` to see what is next."
    print_wrapped(step, indent="")
