"""Every route of the class server, against every role. A new route needs a row in ROUTES."""

import re
import shutil

import pytest
from server.pages.page_support import Visitor
from server.quiz_support import EXAM_SETTINGS, write_exam
from server.support import Classroom, write_class, zip_solution

from grader.class_api.models import RegradeRequest
from grader.server.pages.downloads import JOBS_EXTENSION
from grader.server.service import ClassService
from grader.web.marking.answers import create_alias

# "ada" owns the attempt and the regrade in the URLs, and "bo" is another student.
STUDENTS, STAFF, TEACHER = {"ada", "bo"}, {"assistant", "teacher"}, {"teacher"}
MEMBERS, OWNER_AND_STAFF = STUDENTS | STAFF, STAFF | {"ada"}
ANYONE = MEMBERS | {"anonymous", "revoked"}

ASSIGNMENT = "/assignments/<assignment_name>"
DOWNLOAD = "/staff/downloads/<job_id>"
MARKING_ROUTES = {
    "GET /": 200,
    "GET /static/<path:filename>": 200,
    "POST /names": 303,
    "POST /refresh": 404,
    "GET /exercises/<exercise_name>": 200,
    "POST /exercises/<exercise_name>": 303,
    "GET /exercises/<exercise_name>/<alias>": 200,
    "POST /exercises/<exercise_name>/<alias>": 409,
    "GET /exercises/<exercise_name>/<alias>/<int:file_index>/<int:image_index>": 404,
}
# Who is admitted, and the status that they get. No request has a body, so most changes get 400.
ROUTES = {
    "GET /health": (ANYONE, 503),  # This server has no engine.
    "GET /api/status": (MEMBERS, 200),
    "GET /api/handout": (MEMBERS, 404),
    "GET /api/submissions/<submission_id>": (OWNER_AND_STAFF, 200),
    f"PATCH /api{ASSIGNMENT}": (TEACHER, 400),
    f"POST /api{ASSIGNMENT}/submissions": (STUDENTS, 400),
    f"GET /api{ASSIGNMENT}/feedback": (STUDENTS, {"ada": 503, "bo": 200}),  # Hers is queued.
    f"POST /api{ASSIGNMENT}/regrades": (STUDENTS, 400),
    "GET /api/quizzes": (MEMBERS, 200),
    "POST /api/quizzes/<quiz_name>/attempts": (STUDENTS, 409),  # It has closed.
    "POST /api/quizzes/<quiz_name>/answers": (STUDENTS, 400),
    "POST /api/quizzes/<quiz_name>/review": (STUDENTS, 409),
    "GET /static/portal/<path:filename>": (ANYONE, 200),
    "GET /login": (ANYONE, 200),
    "POST /login": (ANYONE, 401),
    "POST /logout": (ANYONE, 303),
    "GET /": (MEMBERS, 200),
    "GET /handout.zip": (MEMBERS, 404),
    "GET /attempts/<attempt_id>": (OWNER_AND_STAFF, 200),
    "GET /attempts/<attempt_id>/files.zip": (OWNER_AND_STAFF, 200),
    f"GET {ASSIGNMENT}": (STUDENTS, 200),
    f"POST {ASSIGNMENT}/attempts": (STUDENTS, 400),
    f"GET {ASSIGNMENT}/feedback": (STUDENTS, {"ada": 503, "bo": 200}),
    f"POST {ASSIGNMENT}/regrades": (STUDENTS, 400),
    f"GET /staff{ASSIGNMENT}": (STAFF, 200),
    f"GET /staff{ASSIGNMENT}/student": (STAFF, 200),
    f"GET /staff{ASSIGNMENT}/report": (STAFF, 200),
    f"GET /staff{ASSIGNMENT}/report/student": (STAFF, 200),
    f"GET /staff{ASSIGNMENT}/grades.csv": (STAFF, 200),
    f"GET /staff{ASSIGNMENT}/quizzes/<quiz_name>": (STAFF, 200),
    f"POST /staff{ASSIGNMENT}/settings": (TEACHER, 303),
    f"POST /staff{ASSIGNMENT}/extension": (TEACHER, 400),
    f"POST /staff{ASSIGNMENT}/override": (TEACHER, 400),
    "GET /staff/regrades": (STAFF, 200),
    "POST /staff/regrades/<int:regrade_id>": (STAFF, 400),
    "GET /staff/log": (STAFF, 200),
    "GET /staff/downloads": (TEACHER, 200),
    "POST /staff/downloads": (TEACHER, 400),
    f"GET {DOWNLOAD}": (TEACHER, 200),
    f"PUT {DOWNLOAD}/content": (TEACHER, 400),
    f"POST {DOWNLOAD}/grade": (TEACHER, 400),
    f"GET {DOWNLOAD}/outputs/<filename>": (TEACHER, 404),  # They are out of date.
    f"POST {DOWNLOAD}/delete": (TEACHER, 303),
} | {
    route.replace(" ", f" {prefix}/marking"): (users, status)
    for prefix, users in ((f"/staff{ASSIGNMENT}", STAFF), (DOWNLOAD, TEACHER))
    for route, status in MARKING_ROUTES.items()
}


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    files = write_exam("closes: 2020-01-01\n")
    files["solutions/total/exercise.yaml"] = "rubric:\n  - Names: 2\n"
    with ClassService(
        write_class(tmp_path_factory.mktemp("class"), EXAM_SETTINGS, files)
    ) as service:
        classroom = Classroom(service)
        classroom.attempt_id = classroom.upload_zip("ada", zip_solution()).json["id"]
        classroom.update_assignment(is_published=True)
        request = RegradeRequest("total", "Please look again.")
        service.regrades.add_request(classroom.get_principal("ada"), "lab", request)
        classroom.tokens["revoked"] = service.accounts.issue_token("teacher", "Former", "Former")
        classroom.visitors = {user: Visitor(classroom, user) for user in classroom.tokens}
        service.accounts.revoke_token(classroom.get_principal("revoked").token_id)
        classroom.visitors["anonymous"] = Visitor(classroom)
        classroom.tokens["anonymous"] = ""
        # Marking creates reviews/, which would start another run.
        with service.review_store.lock():
            classroom.live = service.class_results.get_current("lab", timeout_seconds=200)
        assert classroom.live.is_current, classroom.live.problem
        yield classroom


def build_url(classroom, rule):
    values = {
        "assignment_name": "lab",
        "quiz_name": "exam",
        "exercise_name": "total",
        "alias": create_alias("ada"),
        "attempt_id": classroom.attempt_id,
        "submission_id": classroom.attempt_id,
        "filename": "grades.csv",
        "path:filename": "marking.js" if "marking" in rule else "portal.js",
    }
    if "<job_id>" in rule:  # A job with the class's results, which costs no grading.
        jobs = classroom.app.extensions[JOBS_EXTENSION]
        job = jobs.create_job("lab", "class.zip", 1, None)
        shutil.copytree(classroom.live.output_directory, jobs.get_output_directory(job))
        path = jobs.get_path(job, "job.json")
        path.write_text(path.read_text().replace("uploading", "graded"))
        values["job_id"] = job.id
    path = re.sub(r"<(.+?)>", lambda x: "1" if x[1].startswith("int:") else values[x[1]], rule)
    return f"{path}?student=ada&key=ada"


def get_refusal_status(user, route, admitted_users):
    if user not in MEMBERS:
        return 302 if route.startswith("GET") and "/api/" not in route else 401
    return 404 if admitted_users == OWNER_AND_STAFF else 403


def test_the_table_has_exactly_the_routes_of_the_app(classroom):
    rules = classroom.app.url_map.iter_rules()
    routes = [f"{method} {rule}" for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}]
    assert sorted(routes) == sorted(ROUTES)


@pytest.mark.parametrize("route", ROUTES)
def test_a_route_admits_only_its_roles(classroom, route):
    (method, rule), (admitted_users, status) = route.split(), ROUTES[route]
    url, is_api = build_url(classroom, rule), rule.startswith("/api/")

    def get_status(user, has_cookie, has_token, has_csrf_token=True):
        visitor = classroom.visitors[user if has_cookie else "anonymous"]
        if rule == "/logout":
            visitor = Visitor(classroom, user if has_cookie and user in MEMBERS else None)
        headers = {"X-CSRFToken": visitor.csrf_token} if has_csrf_token else {}
        headers |= {"Authorization": f"Bearer {classroom.tokens[user]}"} if has_token else {}
        with visitor.client.open(url, method=method, headers=headers) as response:
            assert "default-src 'none'" in response.headers["Content-Security-Policy"]
            return "expired" if b"page has expired" in response.data else response.status_code

    if admitted_users != ANYONE:  # The API takes no cookie, and a page takes no bearer token.
        refusal_status = get_refusal_status("anonymous", route, admitted_users)
        assert get_status(min(admitted_users), is_api, not is_api) == refusal_status
    if method != "GET" and not is_api:
        assert get_status(min(admitted_users), True, False, has_csrf_token=False) == "expired"
    statuses = status if isinstance(status, dict) else dict.fromkeys(admitted_users, status)
    expected = {
        user: statuses.get(user) or get_refusal_status(user, route, admitted_users)
        for user in sorted(ANYONE)
    }
    assert {user: get_status(user, not is_api, is_api) for user in expected} == expected
