"""The current exercise, the warnings of `submit` about checks, and the waiting message."""

import os
import threading

import pytest
from feedback.small_course import write_course
from helpers import write_files

from grader.cli import waiting
from grader.cli.exercise_status import find_current_exercise
from grader.cli.progress import SavedCheck, compute_checksum, mark_exercise_selected, save_checks
from grader.course.model import load_course


@pytest.fixture
def course(tmp_path):
    return load_course(write_course(tmp_path))


def save_status(course, name, status):
    exercise = course.exercises[name]
    checksums = {exercise.filename: compute_checksum(exercise.read_stub())}
    save_checks(course, {name: SavedCheck(checksums, status, None, [])})


def test_current_exercise_is_the_unfinished_one_last_edited_or_chosen(course):
    assert find_current_exercise(course).name == "peak"
    for name, modification_time in (("plain", 1000), ("stats", 2000)):
        save_status(course, name, "failed")
        os.utime(course.exercises[name].stub_path, (0, modification_time))
    assert find_current_exercise(course).name == "stats"
    mark_exercise_selected(course, "peak")
    assert find_current_exercise(course).name == "peak"
    save_status(course, "peak", "passed")
    assert find_current_exercise(course).name == "stats"


def test_hint_without_a_name_uses_the_current_exercise(course, invoke_grader):
    save_status(course, "stats", "failed")
    assert "Hint 1 of 3 for stats" in invoke_grader("hint", cwd=course.root).output
    assert "Hint 3 of 3 for stats" in invoke_grader("hint", 3, cwd=course.root).output
    assert invoke_grader("hint", 0, cwd=course.root).exit_code == 2
    for name in course.exercises:
        save_status(course, name, "passed")
    assert "Every exercise has passed" in invoke_grader("hint", cwd=course.root).output


@pytest.mark.parametrize(
    ("status", "is_edited", "expected"),
    [
        ("passed", False, None),
        ("unwritten", False, None),
        ("failed", False, "failed its last check"),
        ("forbidden", False, "failed its last check"),
        ("grader_error", False, "could not be checked"),
        ("passed", True, "has changed since its last check"),
        ("failed", True, "has changed since its last check, which failed"),
    ],
)
def test_submit_warns_about_the_last_check(course, invoke_grader, status, is_edited, expected):
    save_status(course, "stats", status)
    if is_edited:
        write_files(course.root, {"exercises/stats.py": "edited = True\n"})
    result = invoke_grader("submit", "--student", "ada", cwd=course.root)
    assert result.exit_code == 0
    assert [line for line in result.output.splitlines() if "grader check" in line] == (
        [f"Warning: stats.py {expected}. Run `grader check stats`."] if expected else []
    )


def test_slow_block_is_reported_before_it_ends(monkeypatch):
    is_printed, messages = threading.Event(), []
    monkeypatch.setattr(waiting, "_SLOW_SECONDS", 0)
    monkeypatch.setattr(
        waiting, "print_text", lambda text, err: (messages.append((text, err)), is_printed.set())
    )
    with waiting.report_waiting("Checking stats"):
        assert is_printed.wait(60)
    assert messages == [("Checking stats", True)]
