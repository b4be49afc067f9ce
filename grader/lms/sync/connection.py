"""Selects an assignment's site in course.yaml, and creates the client for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from grader.course.assignments import Assignment
from grader.course.lms_sites import LmsSite
from grader.course.model import Course
from grader.lms.sync.client import LmsClient
from grader.lms.sync.transport import SiteSession
from grader.util.errors import UserError


def get_site(course: Course, assignment: Assignment, lms_name: str) -> LmsSite:
    """Return the assignment's site. Raises UserError, with an example, if it is incomplete."""
    site = assignment.lms_sites.get(lms_name, LmsSite())
    values = {"url": site.url, "course": site.course_id, "assignment": site.assignment_id}
    if lms_name == "moodle":
        del values["course"]  # Moodle can search the user's courses.
    if missing_keys := [key for key, value in values.items() if not value]:
        raise UserError(
            f"course.yaml does not give the {lms_name.title()} {' or '.join(missing_keys)} of "
            f"'{assignment.name or course.title}'. Use the numbers in the pages' URLs:\n\n"
            f"{lms_name}:\n  url: https://{lms_name}.example.edu\n  course: 311\n"
            f"assignments:\n  {assignment.name or 'week-1'}:\n    {lms_name}:\n"
            "      assignment: 7712"
        )
    for other in course.assignments.values():
        if other.name != assignment.name and other.lms_sites.get(lms_name) == site:
            raise UserError(
                f"'{assignment.name}' and '{other.name}' have the same {lms_name.title()} "
                f"assignment in course.yaml, {site.assignment_id}. Give each its own."
            )
    return site


@contextmanager
def open_client(lms_name: str, site: LmsSite, token: str) -> Iterator[LmsClient]:
    """Connect, and read the assignment's settings. Raises UserError."""
    token = token.strip()
    if not (token.isascii() and token.isprintable() and len(token.split()) == 1):
        raise UserError(
            "The token is empty, or has a space or a non-ASCII character. Copy it again."
        )
    with SiteSession(site.url, token) as session:
        if lms_name == "canvas":
            from grader.lms.sync.canvas import CanvasClient

            yield CanvasClient(site, token, session)
        else:
            from grader.lms.sync.moodle import MoodleClient

            yield MoodleClient(site, token, session)
