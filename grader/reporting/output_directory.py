"""The --out directory: its file names, the checks that it is safe to write to, and its lock."""

import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from grader.util.errors import UserError
from grader.util.log import log_and_suppress, log_exception

GRADES_FILENAME = "grades.csv"
RESULTS_FILENAME = "results.json"
REPORT_FILENAME = "report.html"
FEEDBACK_DIRECTORY = "feedback"
OUTPUT_STATE_DIRECTORY = ".grading"
_OUTPUT_NAMES = (GRADES_FILENAME, RESULTS_FILENAME, REPORT_FILENAME, FEEDBACK_DIRECTORY)

# Inside the state directory
CACHE_FILENAME = "cache"
GRADED_FILES_FILENAME = "files.zip"
GROUPS_FILENAME = "groups.json"
PROVENANCE_FILENAME = "provenance.json"
_LOCK_FILENAME = "lock"

_SYSTEM_FILENAMES = {
    *(".ds_store", "thumbs.db", "desktop.ini"),
    *(".gitkeep", ".gitignore", "lost+found"),
}
_INPUT_FILENAMES = {"adjustments.csv", "roster.csv"}
_MAX_LISTED_NAMES = 3


class _ResultsHeader(msgspec.Struct):
    """The fields that identify a results.json as Levelcheck's, and name its assignment."""

    format: int
    students: msgspec.Raw
    assignment: str = ""


@contextmanager
def lock_output_directory(
    output_directory: Path, assignment_name: str, input_paths: Collection[Path]
) -> Iterator[Path]:
    """Validate, create and lock `output_directory`, and yield its state directory.

    Raises UserError if another run holds the lock, or if writing could overwrite `input_paths`
    or any other file that is not an output for `assignment_name`.
    """
    import filelock  # Slow to import, and only `grade` needs it.

    _reject_overlapping_inputs(output_directory, input_paths)
    state_directory = output_directory / OUTPUT_STATE_DIRECTORY
    new_directories = [
        path for path in (state_directory, *state_directory.parents) if not path.exists()
    ]
    try:
        if output_directory.exists():
            _validate_contents(output_directory, assignment_name, input_paths)
        state_directory.mkdir(parents=True, exist_ok=True)
        lock_fd = os.open(state_directory / _LOCK_FILENAME, os.O_CREAT | os.O_RDWR, 0o666)
    except OSError as error:
        raise UserError(
            f"cannot be written ({error.strerror}). Choose another --out.", output_directory
        ) from None
    try:
        # FileLock would close its descriptor in a forked child. The child that publishes the
        # outputs must inherit the lock, so that it is still held if this process is killed.
        if not filelock.lock_descriptor(lock_fd, blocking=False):
            raise UserError(
                "another `grader grade` is writing here. Let it finish, or choose another --out.",
                output_directory,
            )
        if new_directories:  # A run that started at the same time may have finished by now.
            _validate_contents(output_directory, assignment_name, input_paths)
        try:
            yield state_directory
        except BaseException:
            _remove_if_unused(state_directory, new_directories)
            raise
    finally:
        os.close(lock_fd)


def _remove_if_unused(state_directory: Path, new_directories: list[Path]) -> None:
    """Remove `new_directories` (innermost first), unless the run has saved any state."""
    if not new_directories:
        return
    with log_and_suppress(OSError, action=f"remove the unused directory {state_directory}"):
        if not any(path.is_file() and path.stat().st_size for path in state_directory.iterdir()):
            shutil.rmtree(state_directory)
            for directory in new_directories[1:]:
                directory.rmdir()


def _reject_overlapping_inputs(output_directory: Path, input_paths: Collection[Path]) -> None:
    resolved_directory = output_directory.resolve()
    output_paths = [resolved_directory / name for name in (*_OUTPUT_NAMES, OUTPUT_STATE_DIRECTORY)]
    for path in input_paths:
        resolved = path.resolve()
        if resolved == resolved_directory or any(map(resolved.is_relative_to, output_paths)):
            raise UserError(
                "is where the outputs would go. Move it, or choose another --out.", path
            )


def _validate_contents(
    output_directory: Path, assignment_name: str, input_paths: Collection[Path]
) -> None:
    """Raise UserError unless the existing `output_directory` can safely take the outputs."""
    if not output_directory.is_dir():
        raise UserError("is a file, and --out must be a directory.", output_directory)
    header = _read_results_header(output_directory)
    if header and header.assignment != assignment_name:
        scope = f"the assignment '{header.assignment}'" if header.assignment else "the whole course"
        suggestion = output_directory / (assignment_name or "whole-course")
        raise UserError(
            f"holds the results of {scope}, which would be overwritten. "
            f"Choose another --out, such as {suggestion}.",
            output_directory,
        )
    if not header and not (output_directory / OUTPUT_STATE_DIRECTORY).is_dir():
        _reject_unrelated_files(output_directory, input_paths)
    for name in _OUTPUT_NAMES:
        path = output_directory / name
        if path.exists() and path.is_dir() != (name == FEEDBACK_DIRECTORY):
            raise UserError("is in the way of an output. Move it, or choose another --out.", path)
    for directory in (output_directory, output_directory / FEEDBACK_DIRECTORY):
        if directory.exists() and not os.access(directory, os.W_OK):
            raise UserError("cannot be written. Choose another --out.", directory)


def _reject_unrelated_files(output_directory: Path, input_paths: Collection[Path]) -> None:
    resolved_inputs = [path.resolve() for path in input_paths]
    names = sorted(
        entry.name
        for entry in output_directory.iterdir()
        if not _is_allowed_entry(entry, resolved_inputs)
    )
    if names:
        listing = ", ".join(names[:_MAX_LISTED_NAMES])
        if len(names) > _MAX_LISTED_NAMES:
            listing += ", ..."
        raise UserError(
            f"holds other files ({listing}). Choose a new or empty --out.", output_directory
        )


def _is_allowed_entry(entry: Path, resolved_inputs: list[Path]) -> bool:
    """Return whether `entry` is a system file, an input, or another run's output directory."""
    return entry.name != FEEDBACK_DIRECTORY and (
        entry.name.lower() in _SYSTEM_FILENAMES | _INPUT_FILENAMES
        or entry.resolve() in resolved_inputs
        or (entry / OUTPUT_STATE_DIRECTORY).is_dir()
        or _read_results_header(entry) is not None
    )


def _read_results_header(directory: Path) -> _ResultsHeader | None:
    """Return None if `directory` has no readable results.json."""
    try:
        return msgspec.json.decode((directory / RESULTS_FILENAME).read_bytes(), type=_ResultsHeader)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValueError):
        log_exception(f"read {directory / RESULTS_FILENAME}")
        return None
