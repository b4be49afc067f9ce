"""What all pages share: reading a form, and replying with a template, a redirect or an error."""

from datetime import UTC, datetime
from typing import Any

from flask import flash, jsonify, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from grader.server.authentication import get_service
from grader.server.errors import ServiceError
from grader.server.pages.sessions import find_user
from grader.util.errors import UserError

_EXPIRED_PAGE_MESSAGE = (
    "This page has expired, so nothing was saved. Reload it, and sign in if you are asked to."
)


def render_page(name: str, /, **context: Any) -> str:
    course = get_service().course
    timezone = course.get_assignment(None).policy.timezone or UTC

    def format_time(time: datetime, has_seconds: bool = False) -> str:
        local = time.astimezone(timezone)
        clock = local.strftime("%H:%M:%S" if has_seconds else "%H:%M")
        return f"{local:%a} {local.day} {local:%b %Y}, {clock} {local:%Z}"

    return render_template(
        f"portal/{name}.html.jinja",
        course_title=course.title or "Levelcheck",
        user=find_user(),
        format_time=format_time,
        **context,
    )


def get_form_text(field_name: str) -> str:
    """Return a field of the form, with the line breaks that a browser sends as plain newlines."""
    return request.form.get(field_name, "").replace("\r\n", "\n").strip()


def redirect_to(url: str, message: str = "") -> ResponseReturnValue:
    """Send a form's submitter, or the page's script, to `url`, which then shows `message`."""
    if message:
        flash(message, "success")
    return jsonify(url=url) if _accepts_json() else redirect(url, 303)


def render_error(error: Exception) -> ResponseReturnValue:
    headers = {}
    match error:
        case ServiceError():
            message, status = str(error), error.status
            if error.retry_after_seconds:
                headers["Retry-After"] = str(error.retry_after_seconds)
        case CSRFError():
            message, status = _EXPIRED_PAGE_MESSAGE, 400
        case HTTPException():
            message, status = error.description or error.name, error.code or 500
        case UserError() if (user := find_user()) and user.is_staff:  # It may quote the course.
            message, status = str(error), 400
        case _:
            raise error
    if _accepts_json():
        return jsonify(error=message), status, headers
    return render_page("error", message=message), status, headers


def _accepts_json() -> bool:
    return request.accept_mimetypes.best == "application/json"
