"""`grader new`: adds an exercise from the template."""

import click

from grader.cli.common import course_option, load_current_course, print_text


@click.command()
@click.argument("name")
@course_option
def new(name: str) -> None:
    """Add a small working exercise called NAME, to edit into your own.

    In a directory that is not yet a course, it starts one.
    """
    from grader.course.layout import to_module_name
    from grader.course.scaffold import add_exercise

    course = load_current_course(allow_empty=True)
    name = to_module_name(name)
    paths = add_exercise(course, name)
    print_text(f"Added {name} to {course.root}:")
    for path in paths:
        print_text(f"  {path}")
    print_text()
    print_text(f"Edit these files, then run `grader verify {name}`.")
    if course.assignments:
        print_text("To make it part of an assignment, list it there in course.yaml.")
