"""What `pull` and `push` share: their arguments, and the token's prompt."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from grader.util.errors import UserError

if TYPE_CHECKING:
    from grader.course.assignments import Assignment
    from grader.course.model import Course
    from grader.lms.sync.client import LmsClient

lms_argument = click.argument(
    "lms_name",
    metavar="canvas|moodle",
    type=click.Choice(("canvas", "moodle"), case_sensitive=False),
)
lms_assignment_option = click.option(
    "--assignment", "assignment_name", metavar="NAME", help="Required if the course has several."
)


@contextmanager
def connect_to_lms(
    course: "Course", assignment: "Assignment", lms_name: str
) -> Iterator["LmsClient"]:
    from grader.lms.sync.connection import get_site, open_client

    site = get_site(course, assignment, lms_name)
    variable = f"{lms_name.upper()}_TOKEN"
    token = os.environ.get(variable)
    if not token:
        try:
            token = click.prompt(f"Your token for {site.url}", hide_input=True, err=True)
        except click.Abort:
            raise UserError(f"No token was given. Enter it, or set {variable}.") from None
    with open_client(lms_name, site, token) as client:
        yield client
