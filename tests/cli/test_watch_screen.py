"""The full screen of `grader check --watch`: keys, views, scrolling and background checks."""

import os
import select
import subprocess
import sys
import time

import pytest
from feedback.small_course import CORRECT_SOLUTION, STUB, modify_solution, write_course
from helpers import write_files
from prompt_toolkit.formatted_text import fragment_list_to_text, fragment_list_width

from grader.cli.progress import load_read_lessons, load_saved_checks, load_shown_hint_count
from grader.cli.watch_screen import session as session_module
from grader.cli.watch_screen.frame import Frame
from grader.cli.watch_screen.jobs import JobRunner
from grader.cli.watch_screen.screen import Screen
from grader.cli.watch_screen.session import Session
from grader.course.model import load_course
from grader.handout.stubs import save_stub_copies

TIMEOUT_SECONDS = 90
ENDLESS_LOOP = modify_solution("return sum(numbers)", "while numbers:\n        pass\n    return 0")
EXTRA_FILES = {
    "course.yaml": "order: [stats, peak, plain]\n",
    "solutions/stats/exercise.yaml": "hints: [Add them up., Count them.]\nlimits: {seconds: 600}\n",
    "exercises/lessons/stats.md": "# Means\n\n"
    + "".join(f"Paragraph {number} 漢字.\n\n" for number in range(30)),
    "exercises/pictures/stats.py": '''
        from grader.pictures.calls import yours
        from grader.pictures.figures import Figure

        total = yours("stats", "total", float)

        def draw_total():
            """A total"""
            return Figure(table=[["sum"], [f"{total([20, 22]):.0f} in all"]])
        ''',
}


class ScreenDriver:
    """Does what the terminal's event loop does."""

    def __init__(self, root, runner):
        self.root, self.course = root, load_course(root)
        self.screen = Screen(Session(self.course, [], runner))
        self.frame = Frame(self.screen)

    def render_text(self, width=79, height=24):
        self.frame.invalidate_rows()
        rows = self.frame.render_rows(width, height)
        assert len(rows) == height
        assert max(map(fragment_list_width, rows)) <= width
        return "\n".join(map(fragment_list_to_text, rows))

    def press_keys(self, *keys):
        for key in keys:
            self.screen.handle_key(key)
        return self.render_text()

    def save_file(self, name, content):
        write_files(self.root, {name: content})
        self.screen.handle_changes({self.course.root / name})

    def wait_for_text(self, expected):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while expected not in (text := self.render_text()):
            assert time.monotonic() < deadline, text
            self.screen.poll_jobs()
            time.sleep(0.02)
        return text


@pytest.fixture
def driver(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    runner = JobRunner()
    driver = ScreenDriver(write_files(write_course(tmp_path), EXTRA_FILES), runner)
    save_stub_copies(driver.course)
    yield driver
    runner.close(driver.screen.session.active_run)


def test_hints_and_lesson_are_recorded_and_fit_any_size(driver):
    assert "Add them up." in (text := driver.press_keys("h"))
    assert "Count them." not in text
    assert "Hint 2 of 2" in driver.press_keys("h", "h")
    assert load_shown_hint_count(driver.course, "stats") == 2

    assert "space more, lines 1-21 of" in driver.press_keys("r")
    for size in ((40, 10), (9, 4), (1, 1)):
        driver.render_text(*size)
    assert load_read_lessons(driver.course) == set()
    driver.screen.move_by_rows(1000)
    assert "Paragraph 29" in driver.render_text()
    assert load_read_lessons(driver.course) == {"stats"}
    driver.press_keys("q")
    assert not driver.screen.is_closed
    driver.press_keys("q")
    assert driver.screen.is_closed


def test_list_keeps_the_cursor_visible_and_chooses_an_exercise(driver):
    driver.press_keys("l")
    driver.screen.move_by_rows(5)
    assert "> plain" in driver.render_text(height=4)
    assert "exercises/plain.py" in driver.press_keys("enter")
    assert "exercises/stats.py" in driver.press_keys("n")


def test_exercise_from_stub_to_pass_and_reset(driver):
    assert "Press r to read the lesson." in driver.wait_for_text("not started")
    assert "return sum" not in driver.press_keys("s")
    driver.save_file("exercises/stats.py", modify_solution(" / ", " // "))
    assert "grader hint" not in driver.wait_for_text("Use / and not //.")

    driver.save_file("exercises/stats.py", CORRECT_SOLUTION)
    assert "1 of 3 passed" in driver.wait_for_text("Press s to compare")
    assert "return sum(numbers)" in driver.press_keys("s")
    driver.press_keys("p")
    driver.wait_for_text("42 in all")
    driver.save_file("exercises/stats.py", modify_solution("sum(numbers)", "max(numbers)"))
    driver.wait_for_text("22 in all")

    path = driver.root / "exercises/stats.py"
    driver.press_keys("q", "x", "n")
    assert "max(numbers)" in path.read_text("utf-8")
    assert ".levelcheck/backups/stats.1.py" in driver.press_keys("x", "y")
    assert path.read_text("utf-8") == STUB

    driver.save_file("exercises/peak.py", "def peak(numbers):\n    return 0\n")
    assert "exercises/peak.py" in driver.wait_for_text("peak  not yet")


def test_save_cancels_an_endless_loop(driver, monkeypatch):
    monkeypatch.setattr(session_module, "_CANCEL_AFTER_SECONDS", 0)
    driver.save_file("exercises/stats.py", CORRECT_SOLUTION)
    driver.wait_for_text("Press s to compare")
    driver.save_file("exercises/stats.py", ENDLESS_LOOP)
    assert "10 of 10" not in driver.wait_for_text("Checking stats...")
    assert "Add them up." in driver.press_keys("h")
    driver.save_file("exercises/stats.py", CORRECT_SOLUTION)
    driver.wait_for_text("Press s to compare")
    assert load_saved_checks(driver.course)["stats"].status == "passed"


def test_invalid_course_file_is_shown_until_it_is_repaired(driver):
    driver.save_file("course.yaml", "order: [nothing]\n")
    assert "Error:" in driver.render_text()
    driver.save_file("course.yaml", "order: [stats]\n")
    assert "Error:" not in driver.render_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_keys_work_at_a_terminal_during_an_endless_loop(tmp_path):
    root = write_files(write_course(tmp_path, stats=ENDLESS_LOOP), EXTRA_FILES)
    master_fd, terminal_fd = os.openpty()

    def read_until(expected):
        output = b""
        while expected not in output:
            assert select.select([master_fd], [], [], TIMEOUT_SECONDS)[0], output
            output += os.read(master_fd, 4096)

    command = [sys.executable, "-m", "grader", "check", "--watch"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal_fd)
    with subprocess.Popen(
        command, cwd=root, env=os.environ | {"TERM": "xterm"}, **streams
    ) as child:
        try:
            read_until(b"Checking")
            os.write(master_fd, b"h")
            read_until(b"Add")
            os.write(master_fd, b"q")
            read_until(b"\x1b[?1049l")  # leaves the alternate screen
            assert child.wait(TIMEOUT_SECONDS) == 0
        finally:
            child.kill()
            os.close(master_fd)
            os.close(terminal_fd)
    assert load_saved_checks(load_course(root)) == {}
