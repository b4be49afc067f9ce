"""Authenticates API requests by their bearer token. A cookie never authenticates one."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar, cast

from flask import current_app, g, request

from grader.class_api.models import Role
from grader.server.accounts import Principal
from grader.server.errors import ServiceError
from grader.server.service import ClassService

SERVICE_EXTENSION = "levelcheck"
STAFF_ROLES: tuple[Role, ...] = ("assistant", "teacher")
ALL_ROLES: tuple[Role, ...] = ("student", *STAFF_ROLES)

Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def get_service() -> ClassService:
    return cast(ClassService, current_app.extensions[SERVICE_EXTENSION])


def get_principal() -> Principal:
    """Return who made the current request. Its view must have `require_role`."""
    return cast(Principal, g.principal)


def require_role(
    *roles: Role,
) -> Callable[[Callable[Parameters, Result]], Callable[Parameters, Result]]:
    """Make a view answer 401 without a valid token, and 403 unless it has one of `roles`."""

    def decorate_view(view: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        @wraps(view)
        def call_view(*args: Parameters.args, **kwargs: Parameters.kwargs) -> Result:
            credentials = request.authorization
            token = credentials.token if credentials and credentials.type == "bearer" else None
            if not token or not (principal := get_service().accounts.authenticate(token)):
                message = "The token is missing, unknown or revoked. Ask your teacher for one."
                raise ServiceError(message, 401)
            if principal.role not in roles:
                raise ServiceError(f"This needs the token of a {' or '.join(roles)}.", 403)
            g.principal = principal
            return view(*args, **kwargs)

        return call_view

    return decorate_view
