"""Finds the original stub of an exercise whose file a student has edited, and restores it."""

import filecmp
import subprocess
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from grader.course.bundled import INSTALLED_COURSE_DIRECTORY
from grader.course.exercise import Exercise
from grader.course.layout import ABOUT_DIRECTORY, EXERCISES_DIRECTORY, STATE_DIRECTORY
from grader.course.model import Course
from grader.handout.record import compute_digest, read_record
from grader.util.errors import UserError
from grader.util.files import write_atomically
from grader.util.log import log_and_suppress
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX

# With this suffix, nothing takes a copy for a support module or for a student's solution.
_COPY_SUFFIX = ".stub"
_HANDOUT_COPY_DIRECTORY = f"{EXERCISES_DIRECTORY}/{ABOUT_DIRECTORY}"
_INIT_COPY_DIRECTORY = f"{STATE_DIRECTORY}/stubs"
_BACKUP_DIRECTORY = "backups"  # inside the state directory
_MAX_COMMIT_COUNT = 200


class Stub(NamedTuple):
    relative_path: str  # from the course's root
    content: bytes
    origin: str  # a phrase that follows "from"


class ResetSummary(NamedTuple):
    stub: Stub
    is_changed: bool
    backup_paths: list[Path]


def get_handout_copy_path(exercise: Exercise) -> Path:
    """Return the path at which a handout keeps a copy of the stub of `exercise`."""
    return exercise.root / _HANDOUT_COPY_DIRECTORY / f"{exercise.stub_path.name}{_COPY_SUFFIX}"


def save_stub_copies(course: Course) -> None:
    """Keep a copy of each stub of a new `course` in its state directory."""
    course.create_state_directory()
    directory = course.root / _INIT_COPY_DIRECTORY
    directory.mkdir(exist_ok=True)
    for exercise in course.exercises.values():
        path = exercise.stub_path
        write_atomically(directory / f"{path.name}{_COPY_SUFFIX}", path.read_bytes())


def reset_exercise(course: Course, exercise: Exercise) -> ResetSummary:
    """Back up the student's file, and replace it with the stub. Raises UserError or OSError."""
    stub = find_original_stub(exercise)
    stub_path = course.root / stub.relative_path
    # NAME.py takes precedence over a notebook, so an export of the notebook is removed.
    paths = [path for path in dict.fromkeys([exercise.stub_path, stub_path]) if path.is_file()]
    edited_paths = [
        path
        for path in paths
        if path != stub_path or compute_digest(path.read_bytes()) != compute_digest(stub.content)
    ]
    if paths and not edited_paths:
        return ResetSummary(stub, is_changed=False, backup_paths=[])
    backup_paths = [_create_backup(course, path) for path in edited_paths]
    write_stub(exercise, stub)
    for path in {*edited_paths} - {stub_path}:
        path.unlink()
    return ResetSummary(stub, is_changed=True, backup_paths=backup_paths)


def write_stub(exercise: Exercise, stub: Stub) -> None:
    write_atomically(exercise.root / stub.relative_path, stub.content)


def _create_backup(course: Course, path: Path) -> Path:
    """Copy `path` to NAME.NUMBER.SUFFIX, with the lowest number that is not in use."""
    directory = course.create_state_directory() / _BACKUP_DIRECTORY
    directory.mkdir(exist_ok=True)
    content, numbers = path.read_bytes(), count(1)
    while True:
        backup_path = directory / f"{path.stem}.{next(numbers)}{path.suffix}"
        with log_and_suppress(FileExistsError, action=f"create {backup_path}"):
            with backup_path.open("xb") as file:
                file.write(content)
            return backup_path


def find_original_stub(exercise: Exercise) -> Stub:
    """Return the stub that the student started from. Raises UserError if no copy is known."""
    relative_paths = [
        f"{EXERCISES_DIRECTORY}/{exercise.name}{suffix}" for suffix in (".py", NOTEBOOK_SUFFIX)
    ]
    record = read_record(exercise.root)
    if released_paths := [path for path in relative_paths if path in record.digests]:
        # The record has the digest of the released stub, so a copy from any source can be verified.
        candidates = chain(
            _iter_copies(exercise.root, released_paths, _HANDOUT_COPY_DIRECTORY, "the handout"),
            _iter_current_file(exercise),
            _iter_committed_stubs(exercise.root, released_paths, "HEAD"),
            _iter_bundled_stubs(released_paths),
        )
        for stub in candidates:
            if record.is_unmodified(stub.relative_path, stub.content):
                return stub
        raise UserError(
            f"This handout has no copy of the stub of {exercise.name}, so nothing was changed. "
            f"Older handouts keep none. Copy {released_paths[0]} from a fresh download of it."
        )
    candidates = chain(
        _iter_copies(exercise.root, relative_paths, _HANDOUT_COPY_DIRECTORY, "the handout"),
        _iter_copies(exercise.root, relative_paths, _INIT_COPY_DIRECTORY, "`grader init`"),
        # The student may have committed a solution, so the remote's version comes first.
        _iter_committed_stubs(exercise.root, relative_paths, "@{upstream}"),
        _iter_committed_stubs(exercise.root, relative_paths, "origin/HEAD"),
        _iter_bundled_stubs(relative_paths) if _is_bundled_exercise(exercise) else (),
        _iter_committed_stubs(exercise.root, relative_paths, "HEAD"),
    )
    for stub in candidates:
        return stub
    raise UserError(
        f"No copy of the stub of {exercise.name} was found, so nothing was changed. A stub is "
        "restored from a handout, from the copy that `grader init` keeps, or from a Git commit."
    )


def _iter_current_file(exercise: Exercise) -> Iterator[Stub]:
    if (path := exercise.stub_path).is_file():
        yield Stub(f"{EXERCISES_DIRECTORY}/{path.name}", path.read_bytes(), "the handout")


def _iter_copies(
    root: Path, relative_paths: list[str], directory: str, origin: str
) -> Iterator[Stub]:
    """Yield the copies of `relative_paths` that exist in `directory`."""
    for relative_path in relative_paths:
        if (path := root / directory / f"{Path(relative_path).name}{_COPY_SUFFIX}").is_file():
            yield Stub(relative_path, path.read_bytes(), origin)


def _iter_bundled_stubs(relative_paths: list[str]) -> Iterator[Stub]:
    """Yield the stubs in an installed wheel. Those in a checkout may have been edited."""
    for relative_path in relative_paths:
        if (path := INSTALLED_COURSE_DIRECTORY / relative_path).is_file():
            yield Stub(relative_path, path.read_bytes(), "the bundled course")


def _is_bundled_exercise(exercise: Exercise) -> bool:
    """Return whether `exercise` has the same reference as the bundled exercise of its name."""
    bundled_path = Exercise(exercise.name, INSTALLED_COURSE_DIRECTORY).reference_path
    paths = (exercise.reference_path, bundled_path)
    return all(map(Path.is_file, paths)) and filecmp.cmp(*paths, shallow=False)


def _iter_committed_stubs(root: Path, relative_paths: list[str], revision: str) -> Iterator[Stub]:
    """Yield each version of `relative_paths` in the history of `revision`, the newest first."""
    log_options = (f"--max-count={_MAX_COMMIT_COUNT}", "--format=%h", revision)
    for commit in (_run_git(root, "log", *log_options, "--", *relative_paths) or b"").split():
        for path in relative_paths:
            content = _run_git(root, "cat-file", "blob", f"{commit.decode()}:./{path}")
            if content is not None:
                yield Stub(path, content, f"Git commit {commit.decode()}")


def _run_git(directory: Path, *arguments: str) -> bytes | None:
    """Return the standard output of Git, or None if it fails or is not installed."""
    with log_and_suppress(OSError, subprocess.CalledProcessError, action=f"run git {arguments}"):
        return subprocess.run(
            ["git", *arguments],
            cwd=directory,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            check=True,
        ).stdout
    return None
