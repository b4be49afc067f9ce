"""The URL of every page, grouped by the roles that may use it."""

from flask import Blueprint, Flask
from werkzeug.exceptions import HTTPException

from grader.class_api.models import Role
from grader.server.authentication import ALL_ROLES, STAFF_ROLES
from grader.server.errors import ServiceError
from grader.server.pages import downloads, live_results, quiz_attempts, sign_in, staff, students
from grader.server.pages.download_jobs import DownloadJobs
from grader.server.pages.rendering import render_error
from grader.server.pages.sessions import (
    SESSION_LIFETIME,
    SESSION_SCHEMA,
    create_role_guard,
    get_user,
)
from grader.server.service import ClassService
from grader.util.errors import UserError
from grader.web.marking.blueprint import create_marking_blueprint

_ASSIGNMENT = "/assignments/<assignment_name>"
_DOWNLOAD = "/downloads/<job_id>"


def register_pages(app: Flask, service: ClassService) -> None:
    service.database.add_schema("pages", SESSION_SCHEMA)
    app.permanent_session_lifetime = SESSION_LIFETIME
    app.extensions[downloads.JOBS_EXTENSION] = DownloadJobs(service.data_directory / "downloads")

    pages = Blueprint("pages", __name__, "static", "/static/portal", "templates")
    pages.register_error_handler(ServiceError, render_error)
    pages.register_error_handler(UserError, render_error)
    app.register_error_handler(HTTPException, render_error)  # An unknown URL has no blueprint.
    pages.get("/login")(sign_in.show_sign_in)
    pages.post("/login")(sign_in.sign_in)
    pages.post("/logout")(sign_in.sign_out)
    _add_member_routes(_create_group(pages, "member", "", *ALL_ROLES))
    _add_student_routes(_create_group(pages, "student", "", "student"))
    _add_staff_routes(_create_group(pages, "staff", "/staff", *STAFF_ROLES))
    _add_teacher_routes(_create_group(pages, "teacher", "/staff", "teacher"))
    app.register_blueprint(pages)


def show_home() -> str:
    return staff.show_overview() if get_user().is_staff else students.show_assignments()


def _create_group(parent: Blueprint, name: str, url_prefix: str, *roles: Role) -> Blueprint:
    group = Blueprint(name, __name__, url_prefix=url_prefix)
    group.before_request(create_role_guard(*roles))
    parent.register_blueprint(group)
    return group


def _add_member_routes(group: Blueprint) -> None:
    group.get("/")(show_home)
    group.get("/handout.zip")(students.send_handout)
    group.get("/attempts/<attempt_id>")(students.show_attempt)
    group.get("/attempts/<attempt_id>/files.zip")(students.send_attempt_zip)


def _add_student_routes(group: Blueprint) -> None:
    group.get(_ASSIGNMENT)(students.show_assignment)
    group.post(f"{_ASSIGNMENT}/attempts")(students.upload_attempt)
    group.get(f"{_ASSIGNMENT}/feedback")(students.show_feedback)
    group.post(f"{_ASSIGNMENT}/regrades")(students.request_regrade)


def _add_staff_routes(group: Blueprint) -> None:
    group.get(_ASSIGNMENT)(staff.show_assignment)
    group.get(f"{_ASSIGNMENT}/student")(staff.show_student)
    group.get(f"{_ASSIGNMENT}/report")(live_results.show_report)
    group.get(f"{_ASSIGNMENT}/report/student")(live_results.show_report_student)
    group.get(f"{_ASSIGNMENT}/grades.csv")(live_results.send_grades)
    group.get(f"{_ASSIGNMENT}/quizzes/<quiz_name>")(quiz_attempts.show_quiz)
    group.get("/regrades")(staff.show_regrades)
    group.post("/regrades/<int:regrade_id>")(staff.answer_regrade)
    group.get("/log")(staff.show_log)
    marking = create_marking_blueprint(live_results.get_marking_source)
    group.register_blueprint(marking, url_prefix=f"{_ASSIGNMENT}/marking")


def _add_teacher_routes(group: Blueprint) -> None:
    group.post(f"{_ASSIGNMENT}/settings")(staff.update_settings)
    group.post(f"{_ASSIGNMENT}/extension")(staff.set_extension)
    group.post(f"{_ASSIGNMENT}/override")(staff.set_override)
    group.get("/downloads")(downloads.show_downloads)
    group.post("/downloads")(downloads.create_download)
    group.get(_DOWNLOAD)(downloads.show_download)
    group.put(f"{_DOWNLOAD}/content")(downloads.write_chunk)
    group.post(f"{_DOWNLOAD}/grade")(downloads.grade_download)
    group.post(f"{_DOWNLOAD}/delete")(downloads.delete_download)
    group.get(f"{_DOWNLOAD}/outputs/<filename>")(downloads.send_output)
    marking = create_marking_blueprint(downloads.get_marking_source)
    group.register_blueprint(marking, url_prefix=f"{_DOWNLOAD}/marking")
