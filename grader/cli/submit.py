"""`grader submit`: write the student's submission zip and, with a login, upload it."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import assignment_option, course_option, load_current_course, print_text

if TYPE_CHECKING:
    from grader.course.assignments import Assignment
    from grader.course.model import Course


@click.command()
@click.option(
    "--student",
    "student_id",
    metavar="ID",
    help="Your ID, as your teacher knows it. Not needed after `grader login`.",
)
@click.option(
    "--out",
    "output_path",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="By default, ID.zip here.",
)
@click.option("--no-upload", is_flag=True, help="Only write the zip, though you are logged in.")
@assignment_option
@course_option
def submit(
    student_id: str | None, output_path: Path | None, no_upload: bool, assignment: str | None
) -> None:
    """Hand in your work: as a zip, or to the class server.

    After `grader login`, it uploads the zip, prints a receipt and shows the result.
    """
    from functools import partial

    from grader.cli.server_login import open_login_store

    course, store = load_current_course(), open_login_store()
    login = None if no_upload and student_id is not None else store.find_login(course)
    write_zip = partial(_write_zip, course, output_path)
    if login and not no_upload:
        from grader.cli.submit_upload import upload_submission

        upload_submission(course, login, assignment, student_id, write_zip)
        return
    if student_id is None and not (student_id := login.student if login else None):
        raise click.UsageError(
            "Missing option '--student'. To hand in to a class server, run `grader login URL` "
            "in this course first."
        )
    path = write_zip(course.get_assignment(assignment), student_id)
    print_text(f"Wrote {path}. Nothing has been sent: hand this file in.", bold=True)


def _write_zip(
    course: "Course", output_path: Path | None, assignment: "Assignment", student_id: str
) -> Path:
    """Write the zip, print its files and any warnings, and return its path."""
    from grader.cli.exercise_status import find_check_warnings
    from grader.cli.pager import is_interactive
    from grader.handout.submission_zip import write_submission
    from grader.study.text_layout import get_text_width, wrap_line
    from grader.util.text import format_count

    submission = write_submission(course, assignment, student_id, output_path)
    print_text(f"Packed {format_count(len(submission.filenames), 'file')}:")
    for name in submission.filenames:
        print_text(f"  {name}")
    check_warnings = find_check_warnings(course, assignment.exercises)
    for warning in (*submission.warnings, *check_warnings):
        text = f"Warning: {warning}"
        print_text(
            "\n".join(wrap_line(text, get_text_width())) if is_interactive() else text, fg="yellow"
        )
    return submission.path
