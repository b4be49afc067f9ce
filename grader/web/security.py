"""The protections and the shared templates of every Flask app that serves pages."""

from flask import Flask, Response
from flask_wtf.csrf import CSRFProtect
from jinja2 import ChoiceLoader

from grader.reporting.templating import create_environment, format_hash_sources

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; img-src 'self' data:; "
        f"style-src 'self' {format_hash_sources('style.css')}; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    # Over HTTPS, Flask-WTF checks the referrer of a POST.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def configure_app(
    app: Flask,
    secret_key: str | bytes,
    *,
    cookie_name: str = "levelcheck",
    is_https_only: bool = False,
) -> CSRFProtect:
    """Give `app` CSRF protection, safe cookies, security headers and the report's templates.

    Every POST then needs `csrf_token()`, as the field `csrf_token` or the header `X-CSRFToken`,
    unless its blueprint is exempted through the returned object. A view may set any of the headers
    itself. Call this before the first use of `app.jinja_env`.
    """
    app.secret_key = secret_key
    app.config.update(
        SESSION_COOKIE_NAME=cookie_name,
        SESSION_COOKIE_HTTPONLY=True,
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_COOKIE_SECURE=is_https_only,
        WTF_CSRF_TIME_LIMIT=None,  # A page stays open for hours. The token ends with the session.
    )
    shared = create_environment(autoescape=True)
    assert shared.loader
    loaders = [app.create_global_jinja_loader(), shared.loader]
    app.jinja_options = {
        "loader": ChoiceLoader(loaders),
        "autoescape": True,  # Flask's default goes by the extension, and misses .html.jinja.
        "undefined": shared.undefined,
        "trim_blocks": shared.trim_blocks,
        "lstrip_blocks": shared.lstrip_blocks,
    }
    app.jinja_env.filters.update(shared.filters)
    app.jinja_env.globals.update(shared.globals)
    app.after_request(_add_security_headers)
    return CSRFProtect(app)


def _add_security_headers(response: Response) -> Response:
    for name, value in _SECURITY_HEADERS.items():
        response.headers.setdefault(name, value)
    return response
