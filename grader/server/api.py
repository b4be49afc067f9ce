"""The JSON API. docs/server.md lists its routes."""

from typing import TypeVar

import msgspec
from flask import Blueprint, Response, request, send_file

from grader.class_api import routes
from grader.class_api.models import AssignmentUpdate, FeedbackReply, RegradeRequest
from grader.reporting.feedback_page import FeedbackPageRenderer
from grader.reporting.student_view import SectionCache, build_feedback
from grader.server.authentication import ALL_ROLES, get_principal, get_service, require_role
from grader.server.errors import ServiceError

Body = TypeVar("Body")

_MAX_JSON_BYTES = 200_000

blueprint = Blueprint("api", __name__)


def create_json_response(body: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(body), status, mimetype="application/json")


def decode_json_body(body_type: type[Body]) -> Body:
    """Return the request's body. Raises ServiceError unless it is JSON of `body_type`."""
    request.max_content_length = _MAX_JSON_BYTES
    try:
        return msgspec.json.decode(request.get_data(), type=body_type)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise ServiceError(f"The request's JSON is invalid: {error}.") from None


@blueprint.get(routes.HEALTH)
def get_health() -> Response:
    health = get_service().get_health()
    return create_json_response({"status": health}, 200 if health == "ok" else 503)


@blueprint.get(routes.STATUS)
@require_role(*ALL_ROLES)
def get_status() -> Response:
    return create_json_response(get_service().get_status(get_principal()))


@blueprint.post(routes.SUBMISSIONS)
@require_role("student")
def add_submission(assignment_name: str) -> Response:
    key = request.headers.get(routes.IDEMPOTENCY_HEADER, "")
    receipt = get_service().submit(get_principal(), assignment_name, request.get_data(), key)
    response = create_json_response(receipt, 202)
    response.location = routes.build_path(routes.SUBMISSION, submission_id=receipt.id)
    return response


@blueprint.get(routes.SUBMISSION)
@require_role(*ALL_ROLES)
def get_submission(submission_id: str) -> Response:
    return create_json_response(get_service().get_submission(get_principal(), submission_id))


@blueprint.get(routes.FEEDBACK)
@require_role("student")
def get_feedback(assignment_name: str) -> Response:
    service, principal = get_service(), get_principal()
    record = service.get_returned_record(principal, assignment_name)
    assignment = service.assignments.get_visible(principal, assignment_name)
    feedback = build_feedback(
        principal.key, record, SectionCache(), assignment.policy.count_quizzes
    )
    markdown = FeedbackPageRenderer(assignment.title).render_page(feedback)
    return create_json_response(FeedbackReply(record.score, record.max_score, markdown))


@blueprint.post(routes.REGRADES)
@require_role("student")
def add_regrade(assignment_name: str) -> Response:
    body = decode_json_body(RegradeRequest)
    regrade = get_service().regrades.add_request(get_principal(), assignment_name, body)
    return create_json_response(regrade, 201)


@blueprint.get(routes.HANDOUT)
@require_role(*ALL_ROLES)
def get_handout() -> Response:
    path = get_service().handout.get_zip_path()
    return send_file(path, "application/zip", as_attachment=True, download_name="handout.zip")


@blueprint.patch(routes.ASSIGNMENT)
@require_role("teacher")
def update_assignment(assignment_name: str) -> Response:
    update = decode_json_body(AssignmentUpdate)
    settings = get_service().assignments.update_settings(get_principal(), assignment_name, update)
    return create_json_response(settings)
