"""`grader init`: copies the bundled course."""

from pathlib import Path

import click

from grader.cli.common import print_text


@click.command()
@click.argument("directory", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
def init(directory: Path) -> None:
    """Copy the bundled course into DIR. It overwrites nothing."""
    from grader.course.bundled import read_bundled_course, write_new_files
    from grader.course.model import load_course
    from grader.handout.stubs import save_stub_copies
    from grader.util.text import format_count

    write_new_files(directory, read_bundled_course(), "Name a new or empty directory.")
    course = load_course(directory)
    save_stub_copies(course)
    exercise_count = format_count(len(course.exercises), "exercise")
    print_text(f"Copied {course.title}, with {exercise_count}, to {directory}.")
    print_text()
    print_text("In that folder:")
    print_text("  grader                 shows a learner what to do next")
    print_text("  grader new NAME        adds an exercise of your own")
    print_text("  grader release DIR     writes the students' directory, without solutions/")
