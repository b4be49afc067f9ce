"""The student's commands, against a server in this process that grades nothing."""

import threading

import pytest
from click.testing import CliRunner
from helpers import write_files
from server.quiz_support import EXAM_SETTINGS
from server.support import COURSE_FILES, Classroom, write_class
from werkzeug.serving import make_server
from werkzeug.wrappers import Response

from grader.cli.app import app
from grader.server.service import ClassService

EXAM = """
    title: "The \\e[2J exam"
    secret: true
    shuffle: false
    questions:
      - {question: First?, answer: 4, explanation: Hush.}
      - {question: Which letter follows p?, answer: q}
"""


class Student:
    """Ada's handout and the server. Each of `faults` replaces the server for one request."""

    def __init__(self, classroom, directory):
        self.classroom, self.directory = classroom, directory
        self.faults = []
        self.http_server = make_server("127.0.0.1", 0, self.handle_request)
        self.url = f"http://127.0.0.1:{self.http_server.port}"

    def handle_request(self, environ, start_response):
        handler = (self.faults and self.faults.pop(0)) or self.classroom.app
        return handler(environ, start_response)

    def lose_reply(self, environ, start_response):
        Response.from_app(self.classroom.app, environ, buffered=True)
        return Response(status=502)(environ, start_response)

    def run(self, *arguments, stdin=None):
        arguments = ["--course", str(self.directory), *arguments]
        result = CliRunner().invoke(app, arguments, stdin, catch_exceptions=False)
        assert "\x1b" not in result.output
        assert self.classroom.tokens["ada"] not in result.output
        return result.exit_code, " ".join(result.output.split())

    def stop_server(self):
        self.http_server.shutdown()
        self.http_server.server_close()

    def count_attempts(self):
        return len(self.classroom.service.attempts.list_attempts("lab", "ada"))


@pytest.fixture
def ada(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setattr("grader.remote.client.RETRY_DELAYS_SECONDS", (0,))
    monkeypatch.setattr("grader.cli.submit_upload._RESULT_TIMEOUT_SECONDS", 0)
    handout_files = {name: text for name, text in COURSE_FILES.items() if "solutions" not in name}
    handout_files["course.yaml"] = "title: Lists\nassignments: {lab: {exercises: [total]}}"
    monkeypatch.chdir(directory := write_files(tmp_path / "handout", handout_files))
    settings = (
        EXAM_SETTINGS + "        due: 2031-01-06\n        max_attempts: 1\n    slip_days: 2\n"
    )
    with ClassService(write_class(tmp_path, settings, {"quizzes/exam.yaml": EXAM})) as service:
        student = Student(Classroom(service), directory)
        threading.Thread(target=student.http_server.serve_forever, args=(0.01,)).start()
        try:
            token = student.classroom.tokens["ada"]
            assert student.run("login", student.url, stdin=f"\ufeff{token}\r\n")[0] == 0
            yield student
        finally:
            student.stop_server()


def test_login_is_private_and_takes_a_sign_in_link(ada, tmp_path):
    path = tmp_path / "config/levelcheck/logins.json"
    assert path.stat().st_mode & 0o777 == 0o600
    assert "does not accept" in ada.run("login", ada.url, stdin="wrong\n")[1]
    link = f"{ada.url}/login#token={ada.classroom.tokens['bo']}"
    assert "That link is for" in ada.run("login", f"{ada.url}/other", stdin=link)[1]
    assert "as Bo Sample (bo)" in ada.run("login", stdin=link)[1]
    ada.run("logout")
    assert ada.classroom.tokens["bo"] not in path.read_text()
    assert "Class server" not in ada.run()[1]


def test_token_follows_no_redirect_or_proxy(ada, monkeypatch):
    ada.faults = [Response(status=307, headers={"Location": "/moved"}), Response(status=502)]
    assert "redirects to another address" in ada.run("feedback")[1]
    assert len(ada.faults) == 1

    def record_target(environ, start_response):
        targets.append(environ["RAW_URI"])  # A request to a proxy has the whole URL.
        return ada.classroom.app(environ, start_response)

    targets, ada.faults = [], [record_target]
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("http_proxy", ada.url)
    ada.run("feedback")
    assert targets == ["/api/status"]


def test_retried_upload_counts_once(ada):
    ada.faults = [None, ada.lose_reply]
    for _ in range(2):
        exit_code, output = ada.run("submit")
        assert (exit_code, ada.count_attempts()) == (0, 1)
        assert "Received: lab, attempt 1 of 1" in output
    home_screen = ada.run()[1]
    for text in ("2 slip days left", "lab due", "1 of 1 attempt used", "quiz exam open"):
        assert text in home_screen
    write_files(ada.directory, {"exercises/total.py": "x = 1"})
    exit_code, output = ada.run("submit")
    assert (exit_code, ada.count_attempts()) == (2, 1)
    assert "kept as ada.zip" in output
    assert "again later" not in output


def test_nothing_is_uploaded_for_another_student_or_with_no_upload(ada):
    assert "logged in as ada, not as bo" in ada.run("submit", "--student", "bo")[1]
    assert "Wrote ada.zip" in ada.run("submit", "--no-upload")[1]
    assert ada.count_attempts() == 0


def test_without_a_connection_the_zip_is_kept_and_the_rest_works(ada):
    write_files(
        ada.directory, {"quizzes/local.yaml": "questions: [{question: Is it?, answer: no}]"}
    )
    ada.stop_server()
    exit_code, output = ada.run("submit")
    assert (exit_code, (ada.directory / "ada.zip").is_file()) == (1, True)
    assert "kept as ada.zip" in output
    exit_code, output = ada.run()
    assert (exit_code, "no connection" in output, "Next:" in output) == (0, True, True)
    output = ada.run("quiz", "local", stdin="n\n")[1]
    assert ("Right." in output, "This is your local copy" in output) == (True, True)


def test_regrade_and_its_answer(ada):
    ada.run("submit")
    assert ada.run("regrade", "exercises/total.py", stdin="It adds up.\n")[0] == 0
    teacher = ada.classroom.get_principal("teacher")
    ada.classroom.service.regrades.answer_request(teacher, 1, "Agreed \x1b[2J.")
    assert "Regrade of total: answered" in ada.run()[1]
    assert "It adds up. teacher answered: Agreed \\x1b[2J." in ada.run("feedback")[1]


def test_secret_quiz_survives_lost_replies_and_takes_q_as_an_answer(ada):
    # An older handout's copy must not take the place of the quiz that counts.
    write_files(ada.directory, {"quizzes/exam.yaml": "questions: [{question: Old?, answer: no}]"})
    output = ada.run("quiz")[1]
    assert ("Old?" in output, "exam (on the server)" in output) == (False, True)
    ada.faults = [None, None, None, ada.lose_reply, ada.lose_reply]
    exit_code, output = ada.run("quiz", "exam", stdin="four\n8/2\n")
    assert exit_code == 1
    assert "not one number" in output
    assert "may not be saved" in output
    assert "Stopped, with 1 answer saved" in ada.run("quiz", "exam", stdin="q\n")[1]
    exit_code, output = ada.run("quiz", "exam", stdin='"q"\n')
    assert (exit_code, "Question 2 of 2" in output, "Hush" in output) == (0, True, False)
    assert "no try left" in ada.run("quiz", "exam")[1]
    assert "stay on the server" in ada.run("quiz", "exam", "--review")[1]
    quizzes = ada.classroom.service.quizzes
    [summary] = quizzes.summarize_attempts(quizzes.catalog.get_quizzes()["exam"])
    assert summary.score == 2
