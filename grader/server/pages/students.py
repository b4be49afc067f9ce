"""The pages of a student. They show only what the service returns for that student."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from flask import Response, flash, request, send_file, url_for
from flask.typing import ResponseReturnValue

from grader.class_api.models import AssignmentStatus, RegradeRequest, StatusReply
from grader.reporting.html_feedback import render_feedback_fragment
from grader.server.authentication import get_service
from grader.server.errors import ServiceError
from grader.server.pages.attempt_builder import BuiltAttempt, build_attempt
from grader.server.pages.rendering import get_form_text, redirect_to, render_page
from grader.server.pages.sessions import get_user
from grader.util.errors import UserError
from grader.util.text import truncate_text

_UPLOAD_LOCKS: dict[str, threading.Lock] = {}


def show_assignments() -> str:
    return render_page("assignments", status=get_service().get_status(get_user()))


def show_assignment(assignment_name: str) -> str:
    status, assignment = _get_status(assignment_name)
    return render_page(
        "assignment",
        status=status,
        assignment=assignment,
        secret_quizzes={
            quiz.name: quiz for quiz in get_service().quizzes.list_statuses(get_user())
        },
        max_upload_bytes=get_service().options.max_upload_bytes,
    )


def upload_attempt(assignment_name: str) -> ResponseReturnValue:
    service, user = get_service(), get_user()
    service.assignments.get_visible(user, assignment_name)
    expected = service.assignments.get_served(assignment_name).expected_files
    uploads = _read_uploads()
    with _lock_uploads(user.key):
        earlier_rows = reversed(service.attempts.list_attempts(assignment_name, user.key))
        earlier_zips = (service.attempts.get_zip_path(row).read_bytes() for row in earlier_rows)
        try:
            attempt = build_attempt(uploads, earlier_zips, expected)
        except UserError as error:
            raise ServiceError(f"Nothing was submitted. {error}") from None
        receipt = service.submit(user, assignment_name, attempt.content)
    if receipt.is_duplicate:
        flash(
            "These answers are the same as in your latest attempt, so no attempt was used.", "info"
        )
    else:
        _flash_contents(attempt)
    return redirect_to(url_for("pages.member.show_attempt", attempt_id=receipt.id))


def show_attempt(attempt_id: str) -> str:
    service, user = get_service(), get_user()
    attempt = service.get_submission(user, attempt_id)
    assignment = service.assignments.get_visible(user, attempt.receipt.assignment)
    return render_page("attempt", attempt=attempt, title=assignment.title)


def send_attempt_zip(attempt_id: str) -> Response:
    service = get_service()
    attempt = service.get_submission(get_user(), attempt_id)
    rows = service.attempts.list_attempts(attempt.receipt.assignment, attempt.student)
    [row] = (row for row in rows if row.id == attempt.id)
    path = service.attempts.get_zip_path(row).absolute()
    return send_file(path, as_attachment=True, download_name=f"attempt-{row.number}.zip")


def send_handout() -> Response:
    path = get_service().handout.get_zip_path().absolute()
    return send_file(path, as_attachment=True, download_name="handout.zip")


def show_feedback(assignment_name: str) -> str:
    service, user = get_service(), get_user()
    policy = service.assignments.get_visible(user, assignment_name).policy
    record = service.get_returned_record(user, assignment_name)
    files = {}
    if record.attempt_id:
        files = service.read_graded_files(assignment_name, user.key, record.attempt_id)
    return render_page(
        "feedback",
        assignment=_get_status(assignment_name)[1],
        feedback=render_feedback_fragment(record, files, count_quizzes=policy.count_quizzes),
    )


def request_regrade(assignment_name: str) -> ResponseReturnValue:
    regrade = RegradeRequest(get_form_text("exercise"), get_form_text("reason"))
    get_service().regrades.add_request(get_user(), assignment_name, regrade)
    url = url_for(".show_assignment", assignment_name=assignment_name)
    return redirect_to(url, "Your request was sent. The answer will appear on this page.")


def _get_status(assignment_name: str) -> tuple[StatusReply, AssignmentStatus]:
    status = get_service().get_status(get_user())
    for assignment in status.assignments:
        if assignment.name == assignment_name:
            return status, assignment
    raise ServiceError("There is no such assignment.", 404)


@contextmanager
def _lock_uploads(student_key: str) -> Iterator[None]:
    """Keep two uploads from extending the same attempt. It never waits, so it holds no thread."""
    lock = _UPLOAD_LOCKS.setdefault(student_key, threading.Lock())
    if not lock.acquire(blocking=False):
        raise ServiceError("Another upload of yours is being saved. Try this one again.", 429, 1)
    try:
        yield
    finally:
        lock.release()


def _read_uploads() -> dict[str, bytes]:
    """Return the form's files, sorted by name."""
    uploads: dict[str, bytes] = {}
    for file in request.files.getlist("files"):
        if name := (file.filename or "").replace("\\", "/").rpartition("/")[2]:
            if name in uploads:
                raise ServiceError(f"Nothing was submitted. Two files are named {name}.")
            uploads[name] = file.read()
    if not uploads:
        raise ServiceError("Nothing was submitted. Choose a .py file, a notebook or a zip.")
    return dict(sorted(uploads.items()))


def _flash_contents(attempt: BuiltAttempt) -> None:
    for label, names, category in (
        ("Received", attempt.new_names, "success"),
        ("Kept from your earlier attempt", attempt.kept_names, "info"),
        ("No answer yet to", attempt.missing_names, "warning"),
    ):
        if names:  # The message is in the cookie, whose size is limited.
            flash(f"{label}: {truncate_text(', '.join(names), 500)}.", category)
