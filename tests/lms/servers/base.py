"""The state, the fault injection and the loopback server that both fake sites share."""

import itertools
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from flask import Flask, request
from werkzeug.serving import WSGIRequestHandler, make_server

TOKEN = "0123456789abcdef0123456789abcdef"
COURSE_ID, ASSIGNMENT_ID = 311, 7712
DUE = datetime(2027, 3, 2, 17, tzinfo=UTC)


@dataclass
class Attempt:
    submitted_at: datetime
    file_ids: list[int]
    status: str = "submitted"


@dataclass
class Student:
    id: int
    name: str
    login: str
    group_id: int = 0
    extended_due: datetime | None = None
    attempts: list[Attempt] = field(default_factory=list)
    score: float | None = None  # as it was entered
    comments: list[str] = field(default_factory=list)
    feedback_file_ids: list[int] = field(default_factory=list)
    edit_count: int = 0
    state: dict = field(default_factory=dict)  # what only one LMS has


@dataclass
class Fault:
    target: str  # a substring of the request's description
    respond: Callable
    count: int
    is_after_handling: bool


class _QuietHandler(WSGIRequestHandler):
    def log(self, *_):
        pass


class LoopbackServer:
    """A context manager that serves `app` on a free port, and records each request."""

    def __init__(self):
        self.app = Flask(__name__)
        self.requests = []  # "METHOD path", and Moodle's function
        self.has_seen_token = False
        self._faults = []
        self.app.before_request(self._record_request)
        self.app.after_request(lambda response: self._apply_fault(True) or response)

    def __enter__(self):
        self._server = make_server("127.0.0.1", 0, self.app, True, request_handler=_QuietHandler)
        self.url = f"http://127.0.0.1:{self._server.port}"
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()

    def inject_fault(self, target, respond, count=1, is_after_handling=False):
        """Call `respond` for matching requests. Unless it returns None, that is the response."""
        self._faults.append(Fault(target, respond, count, is_after_handling))

    def clear_faults(self):
        self._faults.clear()

    def count_requests(self, target):
        return sum(target in description for description in self.requests)

    def _describe_request(self):
        return f"{request.method} {request.path} {request.form.get('wsfunction', '')}"

    def _record_request(self):
        content = f"{request.url}{request.headers}".encode() + request.get_data()
        self.has_seen_token |= TOKEN.encode() in content
        self.requests.append(self._describe_request())
        return self._apply_fault(False)

    def _apply_fault(self, is_after_handling):
        for fault in self._faults:
            is_due = fault.count and fault.is_after_handling == is_after_handling
            if is_due and fault.target in self._describe_request():
                fault.count -= 1
                response = fault.respond()
                return None if response is None else self.app.make_response(response)
        return None


class FakeSite(LoopbackServer):
    """One assignment. A subclass names its requests for downloading, posting and listing."""

    def __init__(self):
        super().__init__()
        self.students = {}
        self.files = {}  # (name, content) by ID
        self.max_score = 100
        self.has_late_policy = False
        self.settings = {}  # fields of the assignment, in the LMS's own names
        self._ids = itertools.count(5000)

    def add_student(self, user_id, name, files=None, hours_late=-1, **fields):
        student = Student(user_id, name, name.replace(" ", "").lower(), **fields)
        self.students[user_id] = student
        if files is not None:
            self.submit(student, files, hours_late)
        return student

    def submit(self, student, files, hours_late=-1, status="submitted"):
        file_ids = [self.store_file(name, content) for name, content in files.items()]
        student.attempts.append(Attempt(DUE + timedelta(hours=hours_late), file_ids, status))

    def store_file(self, name, content):
        self.files[file_id := next(self._ids)] = name, content
        return file_id

    def get_feedback_files(self, student):
        return dict(self.files[file_id] for file_id in student.feedback_file_ids)

    def list_members(self, student):
        if not student.group_id:
            return [student]
        return [other for other in self.students.values() if other.group_id == student.group_id]
