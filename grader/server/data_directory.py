"""Creates and locks the directory that --data names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from grader.course.layout import CONTENT_DIRECTORIES
from grader.server.options import DATABASE_FILENAME, LOCK_FILENAME
from grader.submissions.attempt_store import AttemptStore
from grader.util.errors import UserError

# A directory that has one of these is not the server's, which would overwrite them.
_RESERVED_NAMES = ("course.yaml", "exercises", "course", "results", "handouts")


def create_data_directory(directory: Path) -> None:
    """Make `directory` an attempt store. Raises UserError if it overlaps a course."""
    resolved = directory.resolve()
    for path in (resolved, *resolved.parents):
        if path.name in CONTENT_DIRECTORIES and _is_course(path.parent, path):
            message = f"lies in a course's {path.name}/, which students get. Choose another --data."
            raise UserError(message, directory)
    store = AttemptStore(directory)
    is_in_use = store.exists() or (directory / DATABASE_FILENAME).exists()
    if not is_in_use and any((directory / name).exists() for name in _RESERVED_NAMES):
        raise UserError("holds a course or results. Choose a new directory for --data.", directory)
    directory.mkdir(0o700, parents=True, exist_ok=True)
    store.create()


def _is_course(root: Path, excluded_path: Path) -> bool:
    paths = (root / name for name in ("course.yaml", *CONTENT_DIRECTORIES))
    return any(path.exists() for path in paths if path != excluded_path)


@contextmanager
def lock_data_directory(directory: Path) -> Iterator[None]:
    """Raise UserError if another server has `directory`. The lock ends with this process."""
    descriptor = os.open(directory / LOCK_FILENAME, os.O_CREAT | os.O_RDWR, 0o600)
    try:
        if not filelock.lock_descriptor(descriptor, blocking=False):
            raise UserError(
                "another `grader serve` is using it. Stop that one, or choose another --data.",
                directory,
            )
        yield
    finally:
        os.close(descriptor)
