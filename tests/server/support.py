"""A small course and roster, and a class server in this process."""

import io
import zipfile

from helpers import create_exercise_files, to_bytes, write_files

from grader.server.app import create_app
from grader.server.options import ServerOptions

ROSTER = "id,name\nada,Ada Example\nbo,Bo Sample\ncy,Cy Invented\n"
SETTINGS = """
    title: Lists
    timezone: Europe/London
    assignments:
      lab:
        exercises: [total]
"""
CORRECT = "def total(xs):\n    return sum(xs)\n"
WRONG = "def total(xs):\n    return sum(xs[:2])\n"  # It passes one of the two hidden tests.
HIDDEN_SUITE = """
    from total import total

    def test_hidden_pair():
        assert total([1, 2]) == 3

    def test_hidden_triple():
        assert total([1, 2, 4]) == 7
"""
COURSE_FILES = create_exercise_files(
    "total", CORRECT, HIDDEN_SUITE, "def total(xs):\n    raise NotImplementedError\n"
) | {
    "exercises/checks/test_total.py": """
        from total import total

        def test_public():
            assert total([5]) == 5
    """
}


def write_class(root, settings=None, files=None, **options):
    """Write root/course and root/roster.csv, and return the options that serve them."""
    course_files = COURSE_FILES | {"course.yaml": settings or SETTINGS} | (files or {})
    write_files(root / "course", course_files)
    write_files(root, {"roster.csv": ROSTER})
    return ServerOptions(root / "course", root / "roster.csv", root / "data", **options)


def zip_files(files):
    """Return the same bytes for the same `files`."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), to_bytes(content))
    return buffer.getvalue()


def zip_solution(source=CORRECT, variant=0):
    return zip_files({"total.py": f"{source}# {variant}\n"})


class Classroom:
    """A service with a test client. A `user` is a student's key, "teacher" or "assistant"."""

    def __init__(self, service):
        self.service = service
        self.options = service.options
        self.app = create_app(service)
        self.client = self.app.test_client()
        accounts = service.accounts
        with service.database.transaction():
            self.tokens = {
                key: accounts.issue_token("student", key, student.name)
                for key, student in accounts.get_students().items()
            } | {role: accounts.issue_token(role, role, role) for role in ("teacher", "assistant")}

    def get_principal(self, user):
        return self.service.accounts.authenticate(self.tokens[user])

    def send_request(self, user, method, path, headers=None, **options):
        headers = {"Authorization": f"Bearer {self.tokens[user]}", **(headers or {})}
        return self.client.open(path, method=method, headers=headers, **options)

    def upload_zip(self, user, content, assignment="lab", idempotency_key=None):
        headers = {"Idempotency-Key": idempotency_key} if idempotency_key else {}
        path = f"/api/assignments/{assignment}/submissions"
        return self.send_request(user, "POST", path, headers, data=content)

    def get_json(self, user, path):
        response = self.send_request(user, "GET", path)
        assert response.status_code == 200, response.text
        return response.json

    def update_assignment(self, assignment="lab", **settings):
        path = f"/api/assignments/{assignment}"
        assert self.send_request("teacher", "PATCH", path, json=settings).status_code == 200
