"""Stores each exercise's latest check, shown hint count and selection time, and the read lessons.

The home screen reads these files, so this module uses json: importing msgspec would slow it.
The data can be regenerated, so an unreadable file counts as empty and a failed write is no error.
"""

import json
import time
import zlib
from typing import Any, NamedTuple

from grader.course.exercise import Exercise
from grader.course.layout import find_source_path
from grader.course.model import Course
from grader.util.files import write_atomically
from grader.util.log import log_and_suppress
from grader.util.notebooks.conversion import read_source

_FORMAT_VERSION = 1
_CHECKS_FILENAME = "checks.json"
_HINTS_FILENAME = "hints.json"
_LESSONS_FILENAME = "lessons.json"
_SELECTIONS_FILENAME = "selections.json"
_CHECK_KEYS = ("files", "status", "score", "advice")  # the stored keys of SavedCheck's fields

NOT_STARTED_STATUS = "unwritten"
# The label and terminal color of each ExerciseStatus.
STATUS_LABELS = {
    "passed": ("passed", "green"),
    "failed": ("not yet", "yellow"),
    "missing": ("file missing", "red"),
    "error": ("does not load", "red"),
    "forbidden": ("uses something forbidden", "red"),
    "grader_error": ("could not be checked", "red"),
}


class SavedCheck(NamedTuple):
    """A summary of the latest `grader check` of one exercise."""

    checksums: dict[str, int]  # of each file that the result depends on, by filename
    status: str  # an ExerciseStatus, or NOT_STARTED_STATUS
    score: float | None
    feedback_lines: list[str]

    def is_current(self, exercise: Exercise) -> bool:
        """Return whether every file that the result depends on is unchanged."""
        if not self.checksums:  # The solution was missing.
            return not exercise.stub_path.is_file()
        for filename, checksum in self.checksums.items():
            path = find_source_path(exercise.stub_path.parent, filename)
            if not path.is_file() or compute_checksum(read_source(path)) != checksum:
                return False
        return True


def compute_checksum(content: bytes) -> int:
    return zlib.crc32(content)


def load_saved_checks(course: Course) -> dict[str, SavedCheck]:
    """Return the saved checks by exercise name."""
    with log_and_suppress(KeyError, TypeError, action=f"parse the entries of {_CHECKS_FILENAME}"):
        return {
            name: SavedCheck._make(entry[key] for key in _CHECK_KEYS)
            for name, entry in _read_entries(course, _CHECKS_FILENAME).items()
        }
    return {}


def save_checks(course: Course, checks: dict[str, SavedCheck]) -> None:
    """Add `checks` to the saved checks, replacing those of the same exercises."""
    entries = {
        name: dict(zip(_CHECK_KEYS, check, strict=True))
        for name, check in (load_saved_checks(course) | checks).items()
    }
    _write_entries(course, _CHECKS_FILENAME, entries)


def delete_saved_check(course: Course, exercise_name: str) -> None:
    entries = _read_entries(course, _CHECKS_FILENAME)
    if entries.pop(exercise_name, None):
        _write_entries(course, _CHECKS_FILENAME, entries)


def load_shown_hint_count(course: Course, exercise_name: str) -> int:
    count = _read_entries(course, _HINTS_FILENAME).get(exercise_name)
    return max(count, 0) if isinstance(count, int) else 0


def save_shown_hint_count(course: Course, exercise_name: str, count: int) -> bool:
    """Return whether `count` was saved."""
    entries = _read_entries(course, _HINTS_FILENAME) | {exercise_name: count}
    return _write_entries(course, _HINTS_FILENAME, entries)


def load_read_lessons(course: Course) -> set[str]:
    """Return the names of the lessons that have been shown to their end."""
    return set(_read_entries(course, _LESSONS_FILENAME))


def mark_lesson_read(course: Course, lesson_name: str) -> None:
    entries = _read_entries(course, _LESSONS_FILENAME) | {lesson_name: True}
    _write_entries(course, _LESSONS_FILENAME, entries)


def load_selection_times(course: Course) -> dict[str, float]:
    """Return the POSIX time at which the student last chose each exercise, by its name."""
    entries = _read_entries(course, _SELECTIONS_FILENAME)
    return {name: value for name, value in entries.items() if isinstance(value, float)}


def mark_exercise_selected(course: Course, exercise_name: str) -> None:
    entries = load_selection_times(course) | {exercise_name: time.time()}
    _write_entries(course, _SELECTIONS_FILENAME, entries)


def _read_entries(course: Course, filename: str) -> dict[str, Any]:
    """Return a state file's entries by exercise name, or none if it cannot be read."""
    path = course.state_directory / filename
    with log_and_suppress(OSError, ValueError, LookupError, TypeError, action=f"read {path}"):
        data = json.loads(path.read_text("utf-8"))
        if data["format"] == _FORMAT_VERSION:
            return dict(data["exercises"])
    return {}


def _write_entries(course: Course, filename: str, entries: dict[str, Any]) -> bool:
    """Replace a state file's entries, and return whether that succeeded."""
    text = json.dumps({"format": _FORMAT_VERSION, "exercises": entries})
    with log_and_suppress(OSError, action=f"write {filename} in {course.state_directory}"):
        write_atomically(course.create_state_directory() / filename, text)
        return True
    return False
