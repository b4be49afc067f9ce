"""Browser sessions, and the guard that every page is behind.

The cookie holds a random session ID and never the token. The database holds the ID's digest, so
signing out ends a session even for a copy of the cookie, and a backup cannot be used to sign in.
"""

import secrets
import time
from collections.abc import Callable
from datetime import timedelta
from hashlib import sha256

from flask import g, redirect, request, session, url_for
from flask.typing import ResponseReturnValue

from grader.class_api.models import Role
from grader.server.accounts import Principal
from grader.server.authentication import get_service
from grader.server.errors import ServiceError

SESSION_LIFETIME = timedelta(days=30)
SESSION_SCHEMA = [
    """CREATE TABLE sessions (
        digest BLOB PRIMARY KEY, token_id INTEGER NOT NULL, expires_at REAL NOT NULL
    ) WITHOUT ROWID"""
]
_SESSION_ID_KEY = "id"


def start_session(principal: Principal, is_persistent: bool) -> None:
    """Replace the current session. Unless `is_persistent`, the cookie ends with the browser."""
    end_session()
    session_id, now = secrets.token_urlsafe(32), time.time()
    database = get_service().database
    with database.transaction():
        database.execute("DELETE FROM sessions WHERE expires_at <= ?", now)
        database.execute(
            "INSERT INTO sessions VALUES (?, ?, ?)",
            _compute_digest(session_id),
            principal.token_id,
            now + SESSION_LIFETIME.total_seconds(),
        )
    session[_SESSION_ID_KEY] = session_id
    session.permanent = is_persistent


def end_session() -> None:
    if session_id := session.get(_SESSION_ID_KEY):
        digest = _compute_digest(session_id)
        get_service().database.execute("DELETE FROM sessions WHERE digest = ?", digest)
    session.clear()


def find_user() -> Principal | None:
    """Return the signed-in user, or None if the session has ended or its token is revoked."""
    if "page_user" not in g:
        service = get_service()
        rows = service.database.query(
            "SELECT token_id FROM sessions WHERE digest = ? AND expires_at > ?",
            _compute_digest(session.get(_SESSION_ID_KEY, "")),
            time.time(),
        )
        g.page_user = service.accounts.find_principal(rows[0][0]) if rows else None
    user: Principal | None = g.page_user
    return user


def get_user() -> Principal:
    """Return the signed-in user. Raises ServiceError if there is none."""
    if not (user := find_user()):
        raise ServiceError("You are signed out, so nothing was saved. Sign in again.", 401)
    return user


def create_role_guard(*roles: Role) -> Callable[[], ResponseReturnValue | None]:
    """Return a `before_request` function that admits only `roles`."""

    def check_role() -> ResponseReturnValue | None:
        if request.method == "GET" and not find_user():
            return_path = request.full_path.removesuffix("?")
            next_path = None if return_path == "/" else return_path
            return redirect(url_for("pages.show_sign_in", next=next_path))
        if get_user().role not in roles:
            raise ServiceError(f"This is only for a {' or '.join(roles)}.", 403)
        return None

    return check_role


def _compute_digest(session_id: str) -> bytes:
    return sha256(session_id.encode()).digest()
