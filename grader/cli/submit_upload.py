"""`grader submit` with a login: upload the zip, and show the receipt and the result."""

import time
from collections.abc import Callable
from pathlib import Path

from grader.class_api.models import Receipt
from grader.cli.common import print_text
from grader.cli.server_display import print_receipt, print_submission_result
from grader.cli.wrapping import print_wrapped
from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.remote.assignments import select_upload_target, to_local_assignment
from grader.remote.client import ServerClient, ServerUnavailableError
from grader.remote.logins import Login
from grader.util.errors import InternalError, UserError

_RESULT_TIMEOUT_SECONDS = 60
_FIRST_POLL_SECONDS = 0.05
_MAX_POLL_SECONDS = 2.0

# Writes the zip of an assignment for a student's ID, and returns its path.
ZipWriter = Callable[[Assignment, str], Path]


def upload_submission(
    course: Course,
    login: Login,
    assignment_name: str | None,
    student_id: str | None,
    write_zip: ZipWriter,
) -> None:
    """Raises UserError or InternalError, after writing the zip, if the server did not take it."""
    try:
        client = ServerClient(login)
        status = client.fetch_status()
    except (UserError, InternalError) as error:
        if assignment_name is None and len(course.assignments) == 1:
            [assignment_name] = course.assignments
        assignment = course.get_assignment(assignment_name)
        _print_kept_zip(write_zip(assignment, student_id or login.student or "submission"), error)
        raise
    if student_id is not None and student_id.strip().casefold() != status.key.casefold():
        raise UserError(
            f"You are logged in as {status.key}, not as {student_id}, so nothing was sent. "
            "Leave out --student, run `grader login` with your own token, or add --no-upload."
        )
    target = select_upload_target(course, status, assignment_name)
    assignment = to_local_assignment(course, target)
    if not (assignment.exercises or assignment.quizzes):
        advice = "`grader fetch` downloads it." if target.exercises else "It needs no zip."
        raise UserError(f"This directory has nothing of {target.name} to hand in. {advice}")
    zip_path = write_zip(assignment, status.key)
    try:
        receipt = client.upload_submission(target.name, zip_path.read_bytes())
    except (UserError, InternalError) as error:
        _print_kept_zip(zip_path, error)
        raise
    if receipt.is_duplicate:
        print_text("The server already has exactly this, so it is not counted again.")
    print_receipt(receipt, target.max_attempts)
    _print_result(client, receipt)


def _print_kept_zip(path: Path, error: Exception) -> None:
    print_text(f"Not handed in: there is no receipt. Your zip is kept as {path}.", bold=True)
    if isinstance(error, ServerUnavailableError):
        print_wrapped("Run `grader submit` again later. A retry is never counted twice.", indent="")


def _print_result(client: ServerClient, receipt: Receipt) -> None:
    """Wait for the result. The attempt is stored, so no failure here is an error."""
    deadline, delay = time.monotonic() + _RESULT_TIMEOUT_SECONDS, _FIRST_POLL_SECONDS
    try:
        reply = client.fetch_submission(receipt.id)
        while reply.status == "queued" and time.monotonic() < deadline:
            time.sleep(delay)
            delay = min(delay * 1.3, _MAX_POLL_SECONDS)
            reply = client.fetch_submission(receipt.id)
    except (UserError, ServerUnavailableError, KeyboardInterrupt) as error:
        print_text()
        message = f"{error} Your work is handed in. `grader feedback` will show the result."
        print_wrapped(message.strip(), indent="")
        return
    print_submission_result(reply)
