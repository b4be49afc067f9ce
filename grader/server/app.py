"""Creates the Flask app, and turns errors under /api into JSON."""

import errno
import sqlite3

from flask import Flask, Response, has_request_context, request
from flask.sessions import SecureCookieSessionInterface
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from grader.class_api.models import ErrorReply
from grader.server import api, quiz_api
from grader.server.authentication import SERVICE_EXTENSION
from grader.server.database import STORAGE_ERRORS
from grader.server.errors import ServiceError
from grader.server.logs import logger
from grader.server.pages.routes import register_pages
from grader.server.service import ClassService
from grader.web.security import configure_app

_RETRY_AFTER_SECONDS = 30


class _SessionInterface(SecureCookieSessionInterface):
    """Marks the cookie Secure behind an HTTPS proxy. On plain loopback, a browser may drop that."""

    def get_cookie_secure(self, app: Flask) -> bool:
        return has_request_context() and request.is_secure


class _ClassApp(Flask):
    session_interface = _SessionInterface()

    def handle_user_exception(self, e: Exception) -> HTTPException | ResponseReturnValue:
        """The API's errors are JSON, whichever handlers the pages register for the whole app."""
        error = _convert_storage_error(e) if isinstance(e, STORAGE_ERRORS) else e
        if request.path.startswith("/api/"):
            if isinstance(error, HTTPException) and (error.code or 0) >= 400:
                error = ServiceError(error.description or error.name, error.code or 400)
            if isinstance(error, ServiceError):
                return _create_error_response(error)
        return super().handle_user_exception(error)


def create_app(service: ClassService) -> Flask:
    app = _ClassApp(__name__, static_folder=None)
    csrf = configure_app(app, service.secret_key)
    app.config["MAX_CONTENT_LENGTH"] = service.options.max_upload_bytes
    app.extensions[SERVICE_EXTENSION] = service
    app.register_error_handler(ServiceError, _create_error_response)
    for blueprint in (api.blueprint, quiz_api.blueprint):  # They take tokens, not cookies.
        csrf.exempt(blueprint)
        app.register_blueprint(blueprint)
    register_pages(app, service)
    return app


def _convert_storage_error(error: Exception) -> ServiceError:
    logger.error("%s %s failed: %s", request.method, request.url_rule, error)
    is_full = (
        error.errno in (errno.ENOSPC, errno.EDQUOT)
        if isinstance(error, OSError)
        else getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL
    )
    cause = "disk is full" if is_full else "storage failed"
    message = f"The server's {cause}, so nothing was saved. Try again, and tell your teacher."
    return ServiceError(message, 507 if is_full else 503, _RETRY_AFTER_SECONDS)


def _create_error_response(error: ServiceError) -> Response:
    response = api.create_json_response(ErrorReply(str(error)), error.status)
    if error.retry_after_seconds:
        response.headers["Retry-After"] = str(error.retry_after_seconds)
    if error.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
