"""A student's whole session in tmux, against a real `grader serve` process."""

import csv
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time

import pytest
import requests
from server.quiz_support import EXAM_SETTINGS, find_right_answer, write_exam
from server.support import WRONG, write_class

GRADER = (sys.executable, "-P", "-m", "grader")
TIMEOUT_SECONDS = 120


class Terminal:
    """A shell in a tmux server of its own."""

    def __init__(self, directory):
        self._command = ("tmux", "-f", os.devnull, "-L", f"levelcheck-test-{os.getpid()}")
        variables = (f"XDG_CONFIG_HOME={directory.parent / 'config'}", "PS1=$ ")
        shell = shlex.join(("env", *variables, "sh"))
        self.run_tmux("new-session", "-d", "-x", "80", "-y", "100", "-c", directory, shell)

    def run_tmux(self, *arguments):
        return subprocess.check_output([*self._command, *arguments], encoding="utf-8")

    def type_line(self, text):
        self.run_tmux("send-keys", "-l", text, ";", "send-keys", "Enter")

    def start_grader(self, arguments):
        self.type_line(f'clear; {shlex.join(GRADER)} {arguments}; echo "exit $?"')

    def wait_for_text(self, pattern):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not (
            match := re.search(pattern, screen := self.run_tmux("capture-pane", "-pJ"), re.S)
        ):
            assert time.monotonic() < deadline, screen
            time.sleep(0.05)
        return match

    def run_grader(self, arguments):
        """Return the command's output, which must end with exit status 0."""
        self.start_grader(arguments)
        return self.wait_for_exit()

    def wait_for_exit(self):
        match = self.wait_for_text(r"exit (\d+)\n\$")
        assert match[1] == "0", match.string
        self.type_line("clear")
        self.wait_for_text(r"\A\$\s*\Z")
        return match.string


@pytest.fixture
def sign_in_links(tmp_path):
    """Start the server, and yield the teacher's and Ada's links."""
    write_class(tmp_path, EXAM_SETTINGS, write_exam("time_limit: 1 hour\n"))
    options = "--course course --roster roster.csv --data data --port 0 --jobs 1 --release lab"
    command = [*GRADER, "serve", *options.split(), "--print-links"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = (line.split()[-1] for line in server.stdout if "#token=" in line)
            yield next(links), next(links)
        finally:
            server.send_signal(signal.SIGTERM)


@pytest.fixture
def terminal(tmp_path):
    if not shutil.which("tmux"):
        pytest.skip("tmux is not installed")
    (tmp_path / "student").mkdir()
    terminal = Terminal(tmp_path / "student")
    yield terminal
    terminal.run_tmux("kill-server")


def answer_question(terminal, number):
    block = terminal.wait_for_text(rf"Question {number} of 9, [^\n]* left\n(.*)\n> ?\s*\Z")[1]
    terminal.type_line(find_right_answer(block, dict(re.findall(r"(?m)^  (\w)\) (\w+)", block))))


def test_login_fetch_submit_quiz_and_feedback(tmp_path, terminal, sign_in_links, invoke_grader):
    (url, teacher_token), (_, token) = (link.split("/login#token=") for link in sign_in_links)
    terminal.start_grader(f"login {url}")
    terminal.wait_for_text("not shown")
    terminal.type_line(token)
    assert token not in terminal.wait_for_exit()
    assert "exercises/total.py" in terminal.run_grader("fetch")
    assert not (tmp_path / "student/quizzes").exists()
    (tmp_path / "student/exercises/total.py").write_text(WRONG)
    output = terminal.run_grader("submit")
    assert "Received: lab, attempt 1" in output
    assert "publishes them" in output

    terminal.start_grader("quiz exam")
    for number in range(1, 10):
        answer_question(terminal, number)
    assert "9 of 9 answers" in terminal.wait_for_exit()

    with requests.Session() as session:
        session.trust_env = False
        session.headers["Authorization"] = f"Bearer {teacher_token}"
        session.patch(f"{url}/api/assignments/lab", json={"is_published": True}).raise_for_status()
    assert re.search(r"Final mark +13 / 18", terminal.run_grader("feedback"))
    invoke_grader("grade", "../data", "--out", "../results", cwd=tmp_path / "course")
    with (tmp_path / "results/grades.csv").open(encoding="utf-8-sig") as file:
        assert {row["student"]: row["score"] for row in csv.DictReader(file)}["ada"] == "13"
