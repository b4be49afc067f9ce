"""Lessons: the Markdown files in exercises/lessons/. An exercise's lesson has its name."""

import os
import re
from pathlib import Path

from grader.course.layout import EXERCISES_DIRECTORY, LESSONS_DIRECTORY
from grader.course.model import Course
from grader.util.errors import UserError
from grader.util.text import format_suggestion

LESSON_SUFFIX = ".md"
MAX_LESSON_BYTES = 200_000


def get_lessons_directory(course: Course) -> Path:
    return course.root / EXERCISES_DIRECTORY / LESSONS_DIRECTORY


def get_lesson_path(course: Course, name: str) -> Path:
    return get_lessons_directory(course) / f"{name}{LESSON_SUFFIX}"


def list_lesson_names(course: Course) -> list[str]:
    """Return the names in reading order: that of the assignments, then of the exercises.

    No lesson is opened, since the home screen calls this.
    """
    directory = get_lessons_directory(course)
    names = {
        filename.removesuffix(LESSON_SUFFIX)
        for filename in (os.listdir(directory) if directory.is_dir() else ())
        if filename.endswith(LESSON_SUFFIX) and filename[0] not in "._~"
    }
    assigned_names = [
        name for assignment in course.assignments.values() for name in assignment.lessons or ()
    ]
    ordered_names = dict.fromkeys([*assigned_names, *course.exercises, *sorted(names)])
    return [name for name in ordered_names if name in names]


def resolve_lesson_name(course: Course, typed_name: str) -> str:
    """Return the lesson that `typed_name` means. Raises UserError if there is none.

    It may be the path of the lesson or of its exercise, in any case, with "-" for "_".
    """
    names = list_lesson_names(course)
    stem = re.sub(r"(?i)\.(md|py|ipynb)$", "", Path(typed_name).name)
    if stem in names:
        return stem
    for name in names:
        if _normalize_name(name) == _normalize_name(stem):
            return name
    raise UserError(f"There is no lesson '{typed_name}'. {format_suggestion(stem, names)}")


def find_goal_lessons(course: Course, goal_id: str, named_lessons: tuple[str, ...]) -> list[str]:
    """Return the existing lessons for a quiz goal.

    They are `named_lessons`, or else those of the goal's exercises, or else `goal_id`.
    """
    exercise_names = [name for name, item in course.exercises.items() if item.goal == goal_id]
    candidates = named_lessons or exercise_names or [goal_id]
    return [name for name in list_lesson_names(course) if name in candidates]


def read_lesson(course: Course, name: str) -> str:
    """Return the Markdown of the lesson `name`. Raises UserError if it cannot be shown."""
    path = get_lesson_path(course, name)
    if not path.is_file():
        raise UserError("is not a file. Replace it with a Markdown file, or remove it.", path)
    if path.stat().st_size > MAX_LESSON_BYTES:
        raise UserError(f"is larger than {MAX_LESSON_BYTES:,} bytes. Split it.", path)
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise UserError("is not encoded as UTF-8. Save it as UTF-8.", path) from None
    if not text.strip():
        raise UserError("is empty. Write the lesson, or remove the file.", path)
    return text


def _normalize_name(name: str) -> str:
    return re.sub(r"[ -]", "_", name.casefold())
