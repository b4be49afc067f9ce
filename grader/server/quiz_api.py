"""The API's routes for secret quizzes."""

from flask import Blueprint, Response

from grader.class_api import quiz as routes
from grader.class_api.quiz import AnswerRequest
from grader.server.api import create_json_response, decode_json_body
from grader.server.authentication import ALL_ROLES, get_principal, get_service, require_role

blueprint = Blueprint("quizzes", __name__)


@blueprint.get(routes.QUIZZES)
@require_role(*ALL_ROLES)
def list_quizzes() -> Response:
    return create_json_response(get_service().quizzes.list_statuses(get_principal()))


@blueprint.post(routes.ATTEMPTS)
@require_role("student")
def open_attempt(quiz_name: str) -> Response:
    return create_json_response(get_service().quizzes.open_attempt(get_principal(), quiz_name))


@blueprint.post(routes.ANSWERS)
@require_role("student")
def record_answer(quiz_name: str) -> Response:
    request = decode_json_body(AnswerRequest)
    reply = get_service().quizzes.record_answer(get_principal(), quiz_name, request)
    return create_json_response(reply)


@blueprint.post(routes.REVIEW)
@require_role("student")
def open_review(quiz_name: str) -> Response:
    return create_json_response(get_service().quizzes.open_review(get_principal(), quiz_name))
