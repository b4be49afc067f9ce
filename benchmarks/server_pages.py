"""Response times of the class server's pages, after a large class has submitted and been marked.

Every student has an attempt, a quiz attempt, a review and an open regrade request.
"""

import io
import re
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from unittest.mock import patch

from flask.testing import FlaskClient
from werkzeug.test import TestResponse

from benchmarks.timing import Row, Workload
from grader.class_api.models import AssignmentUpdate, RegradeRequest
from grader.reviews.digests import compute_answer_digests
from grader.reviews.editing import Choice, Editor
from grader.server.accounts import Principal
from grader.server.app import create_app
from grader.server.options import ServerOptions
from grader.server.service import ClassService
from grader.util.zips import build_zip
from grader.web.marking.answers import create_alias

EXERCISE_NAMES = [f"task{number}" for number in range(5)]
SOLUTION = "def solve(xs):\n    return sum(xs)\n"
FILES = {f"{name}.py": SOLUTION.encode() for name in EXERCISE_NAMES}
SETTINGS = f"assignments:\n  lab: {{exercises: {EXERCISE_NAMES}, quizzes: [exam]}}\n"
RUN_COUNT = 7
TEACHER = Principal("teacher", "Kim", "Kim", 0)


def measure_server_pages(directory: Path, workload: Workload) -> Iterator[Row]:
    options = write_class(directory, workload.get_student_count(1000))
    with ClassService(options) as service:
        service.start_grading()
        attempt_id = add_class_work(service)
        app = create_app(service)
        student, teacher = app.test_client(), app.test_client()
        csrf_token = sign_in(student, service.accounts.issue_token("student", "s0", ""))
        sign_in(teacher, service.accounts.issue_token("teacher", "Kim", "Kim"))
        lab = "/staff/assignments/lab"
        pages = {
            "A student's assignments": (student, "/"),
            "A student's assignment": (student, "/assignments/lab"),
            "An attempt": (student, f"/attempts/{attempt_id}"),
            "Feedback": (student, "/assignments/lab/feedback"),
            "The staff's assignments": (teacher, "/"),
            "The staff's assignment": (teacher, lab),
            "One student": (teacher, f"{lab}/student?student=s0"),
            "The report": (teacher, f"{lab}/report"),
            "One student in the report": (teacher, f"{lab}/report/student?key=s0"),
            "Marking an answer": (teacher, f"{lab}/marking/exercises/task0/{create_alias('s0')}"),
            "A quiz's attempts": (teacher, f"{lab}/quizzes/exam"),
            "Regrades": (teacher, "/staff/regrades"),
            "The log": (teacher, "/staff/log"),
        }
        for label, (client, path) in pages.items():
            yield label, time_request(partial(client.get, path))
        # Publishing has closed the assignment to uploads.
        service.assignments.update_settings(TEACHER, "lab", AssignmentUpdate(is_published=False))
        numbers = count()

        def upload_file() -> TestResponse:
            file = io.BytesIO(f"{SOLUTION}# {next(numbers)}\n".encode()), "task0.py"
            data = {"csrf_token": csrf_token, "files": file}
            return student.post("/assignments/lab/attempts", data=data, follow_redirects=True)

        yield "An upload, with its receipt", time_request(upload_file)


def time_request(send_request: Callable[[], TestResponse]) -> str:
    milliseconds = []
    for _ in range(RUN_COUNT):
        start_time = time.perf_counter()
        response = send_request()
        milliseconds.append(1000 * (time.perf_counter() - start_time))
        if response.status_code != 200:
            raise SystemExit(f"{response.request.path} answered with {response.status}.")
    return f"{statistics.median(milliseconds):.0f} ms; {milliseconds[0]:.0f} ms the first time"


def sign_in(client: FlaskClient, token: str) -> str:
    """Return the new session's CSRF token."""

    def read_csrf_token() -> str:
        return str(re.findall(r'name="csrf_token" value="([^"]+)', client.get("/login").text)[0])

    client.post("/login", data={"token": token, "csrf_token": read_csrf_token()})
    return read_csrf_token()


def write_class(directory: Path, student_count: int) -> ServerOptions:
    questions = "".join(f"  - {{question: What is {n} + 1?, answer: {n + 1}}}\n" for n in range(10))
    files = {
        "roster.csv": "id,name\n" + "".join(f"s{n},Pat {n}\n" for n in range(student_count)),
        "course/course.yaml": SETTINGS,
        "course/quizzes/exam.yaml": f"secret: true\ntime_limit: 1s\nquestions:\n{questions}",
        "course/solutions/task0/exercise.yaml": "rubric:\n  - Names: 2\n",
    }
    for name in EXERCISE_NAMES:
        files[f"course/exercises/{name}.py"] = "def solve(xs):\n    raise NotImplementedError\n"
        files[f"course/solutions/{name}/{name}.py"] = SOLUTION
        suite = f"from {name} import solve\n\ndef test_sum():\n    assert solve([1, 2]) == 3\n"
        files[f"course/solutions/{name}/test_{name}.py"] = suite
    for name, content in files.items():
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        (directory / name).write_text(content, "utf-8")
    return ServerOptions(directory / "course", directory / "roster.csv", directory / "data")


def add_class_work(service: ClassService) -> str:
    """Return the ID of the first student's attempt, once the class's results are current."""
    content, digest = build_zip(FILES), compute_answer_digests(["task0"], FILES, {})["task0"]
    item, editor = service.course.exercises["task0"].rubric[0], Editor("task0", "Kim")
    assignment = service.assignments.get_served("lab").assignment
    with patch("os.fsync"), service.database.transaction():  # The set-up need not be durable.
        for key, student in service.accounts.get_students().items():
            principal = Principal("student", key, student.name, 0)
            # This does not queue it. The class's results grade the one distinct submission.
            service.attempts.add_attempt(assignment, student, content, "", is_closed=False)
            service.quizzes.open_attempt(principal, "exam")
            service.regrades.add_request(principal, "lab", RegradeRequest("task1", "Please look."))
            service.audit_log.record(principal, "review", "lab", key)
    with service.review_store.lock():
        for key, student in service.accounts.get_students().items():
            mark = editor.create_mark(digest, item, Choice(points=1, out_of=2), [])
            service.review_store.add_entries(key, student.ids, [mark])
    service.assignments.update_settings(TEACHER, "lab", AssignmentUpdate(is_published=True))
    attempt_id = service.attempts.list_attempts("lab", "s0")[0].id
    service.get_submission(TEACHER, attempt_id)  # This queues it.
    service.wait_until_idle()
    if not (live := service.class_results.get_current("lab", timeout_seconds=300)).is_current:
        raise SystemExit(f"The class was not graded. {live.problem}")
    return attempt_id
