"""Watches a course's files, and decides which exercises a change affects."""

from collections.abc import Iterator
from pathlib import Path

import watchfiles

from grader.cli.check_run import select_required_files
from grader.course.exercise import Exercise
from grader.course.layout import EXERCISES_DIRECTORY, SOLUTIONS_DIRECTORY
from grader.course.model import Course
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX

_DEBOUNCE_MS = 10  # One save can cause several events. This long without one ends the batch.
_WATCH_TIMEOUT_MS = 50
_WATCHED_NAMES = (EXERCISES_DIRECTORY, SOLUTIONS_DIRECTORY, "course.yaml", "course.yml")
_CODE_SUFFIXES = (".py", NOTEBOOK_SUFFIX)


def iter_changed_paths(root: Path) -> Iterator[set[Path]]:
    """Yield each batch of changed paths, or an empty set after _WATCH_TIMEOUT_MS without one."""
    default_filter = watchfiles.DefaultFilter()

    def is_relevant(change: watchfiles.Change, path: str) -> bool:
        parts = Path(path).relative_to(root).parts
        is_watched = bool(parts) and parts[0] in _WATCHED_NAMES
        is_hidden = any(part.startswith((".", "#")) for part in parts)
        return is_watched and not is_hidden and default_filter(change, "/".join(parts))

    for events in watchfiles.watch(
        root,
        watch_filter=is_relevant,
        step=_DEBOUNCE_MS,
        rust_timeout=_WATCH_TIMEOUT_MS,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    ):
        yield {Path(path) for _, path in events}


class SaveTracker:
    """Compares the student's files with their content at the previous change."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._files = course.read_student_code()

    def find_affected_exercises(
        self, exercises: list[Exercise], changed_paths: set[Path]
    ) -> list[Exercise] | None:
        """Return the exercises whose solution was saved or, if none, that may import a saved file.

        Returns None if the suites, the settings or the set of files changed: reload the course.
        """
        previous_files, files = self._files, self._course.read_student_code()
        self._files = files
        if any(map(self._is_course_file, changed_paths)) or files.keys() != previous_files.keys():
            return None
        saved_filenames = {name for name in files if files[name] != previous_files[name]}
        # A file that was saved unchanged counts too, since the student expects a result.
        saved_filenames |= {
            path.with_suffix(".py").name for path in changed_paths if path.suffix in _CODE_SUFFIXES
        }
        return [exercise for exercise in exercises if exercise.filename in saved_filenames] or [
            exercise
            for exercise in exercises
            if saved_filenames & select_required_files(exercise, files).keys()
        ]

    def _is_course_file(self, path: Path) -> bool:
        """Return whether `path` is a file other than a student's module: a suite, or data."""
        if path.parent != self._course.root / EXERCISES_DIRECTORY:
            return not path.is_dir()
        # A file that no longer exists was an editor's temporary file.
        return path.suffix not in _CODE_SUFFIXES and path.is_file()
