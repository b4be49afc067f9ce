"""The routes that sign in and out."""

import re

from flask import request, url_for
from flask.typing import ResponseReturnValue

from grader.class_api.routes import SIGN_IN_SEPARATOR
from grader.server.authentication import get_service
from grader.server.pages.rendering import redirect_to, render_page
from grader.server.pages.sessions import end_session, start_session

# A browser reads "//host" and "/\host" as another site, and ignores tabs and line breaks.
_LOCAL_PATH_PATTERN = re.compile(r"/(?![/\\])[^\x00-\x1f\x7f]*")


def show_sign_in() -> str:
    return render_page("sign_in", error="")


def sign_in() -> ResponseReturnValue:
    """Start a session for the form's token, which may be pasted as a whole sign-in link."""
    token = request.form.get("token", "").rpartition(SIGN_IN_SEPARATOR)[2].strip()
    if not (principal := get_service().accounts.authenticate(token)):
        error = "This token is not valid, or has been revoked. Ask your teacher for a new one."
        return render_page("sign_in", error=error), 401
    start_session(principal, is_persistent="remember" in request.form)
    next_path = request.args.get("next", "")
    is_local = _LOCAL_PATH_PATTERN.fullmatch(next_path)
    return redirect_to(next_path if is_local else url_for("pages.member.show_home"))


def sign_out() -> ResponseReturnValue:
    end_session()
    return redirect_to(url_for("pages.show_sign_in"), "You are signed out.")
