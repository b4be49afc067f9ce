"""Replaces all the outputs together, or none of them.

New files are first written to a staging directory, where a full disk or an interruption does no
harm. Only renames then remain, and a child process that outlives a killed command performs them.
"""

import os
import shutil
import signal
import sys
from collections.abc import Callable, Iterable
from hashlib import blake2b, file_digest
from itertools import count
from pathlib import Path
from typing import NamedTuple, Self

import msgspec

from grader.reporting.disk import add_path_to_errors
from grader.reporting.output_directory import FEEDBACK_DIRECTORY, OUTPUT_STATE_DIRECTORY
from grader.util.log import log_exception

BACKUP_DIRECTORY = "kept"
_LEDGER_PATH = f"{OUTPUT_STATE_DIRECTORY}/ledger.json"
_SMALL_FILE_BYTES = 1 << 16


class _Ledger(msgspec.Struct):
    """The digest of each output as `grade` wrote it. A file that differs was edited by hand."""

    format: int = 1
    digests: dict[str, str] = msgspec.field(default_factory=dict, name="files")


class _Rename(NamedTuple):
    source: str
    target: str


def is_unmodified(path: Path) -> bool:
    """Return whether the top-level output at `path` has the bytes that `grade` wrote."""
    return _hash_file(str(path)) == _read_ledger(path.parent).get(path.name)


class StagingArea:
    """A context manager that collects new outputs until `publish` moves them into place.

    Each `name` is a POSIX path relative to the output directory. Paths are joined as strings,
    which is faster than pathlib for a large class.
    """

    def __init__(self, output_directory: Path) -> None:
        self._output_directory = str(output_directory)
        self._staging_directory = output_directory / OUTPUT_STATE_DIRECTORY / "staged"
        self._previous_digests = _read_ledger(output_directory)
        self._generated_digests = set(self._previous_digests.values())
        self._new_digests: dict[str, str] = {}
        self._renames: list[_Rename] = []
        self._file_numbers = count()
        self.edited_backup_paths: list[Path] = []  # where `publish` moves hand-edited outputs

    def __enter__(self) -> Self:
        self._remove_staging_directory()  # A killed run may have left one.
        self._staging_directory.mkdir()
        return self

    def __exit__(self, *_: object) -> None:
        self._remove_staging_directory()

    def add_file(self, name: str, content: bytes) -> None:
        """Stage the output `name`, unless the existing file already has `content`."""
        if self._register_output(name, _create_hasher(content).hexdigest()):
            self._stage_file([content], self._get_path(name))

    def add_state_file(self, name: str, content: bytes) -> None:
        """Stage `name` in the state directory, where edits are not backed up."""
        path = self._get_path(f"{OUTPUT_STATE_DIRECTORY}/{name}")
        if _hash_file(path) != _create_hasher(content).hexdigest():
            self._stage_file([content], path)

    def create_state_file(self, name: str) -> str:
        """Stage `name` in the state directory, and return the path at which to write it."""
        self._stage_file([], self._get_path(f"{OUTPUT_STATE_DIRECTORY}/{name}"))
        return self._renames[-1].source

    def discard_if_unchanged(self, staged_path: str, are_equal: Callable[[str, str], bool]) -> None:
        """Keep the existing file, if `are_equal` holds for it and the one at `staged_path`."""
        self._renames = [r for r in self._renames if r.source != staged_path or not are_equal(*r)]

    def add_chunks(self, name: str, chunks: Iterable[bytes]) -> None:
        """Like `add_file`, for an output that is too large to hold in memory."""
        staged_path = self._write_staged_file(chunks)
        if self._register_output(name, _hash_file(staged_path) or ""):
            self._renames.append(_Rename(staged_path, self._get_path(name)))
        else:
            os.unlink(staged_path)

    def back_up(self, name: str) -> None:
        """Copy an unedited output to kept/ on `publish`. An edited one is moved there anyway."""
        path = self._get_path(name)
        if _hash_file(path) in self._generated_digests:
            self._stage_file([Path(path).read_bytes()], str(self._find_backup_path(name)))

    def publish(self) -> None:
        """Move the staged files into place, remove obsolete feedback and update the ledger."""
        removals = []
        for name in self._find_obsolete_feedback():
            path = self._get_path(name)
            if _hash_file(path) == self._previous_digests[name]:
                removals.append(_Rename(path, f"{self._staging_directory}/obsolete"))
            else:
                self._preserve_edited_file(name)
        if self._new_digests != self._previous_digests:
            ledger = msgspec.json.encode(_Ledger(digests=self._new_digests), order="sorted")
            self._stage_file([ledger], self._get_path(_LEDGER_PATH))
        target_directories = {os.path.dirname(rename.target) for rename in self._renames}
        for directory in {self._get_path(FEEDBACK_DIRECTORY), *target_directories}:
            os.makedirs(directory, exist_ok=True)
        with add_path_to_errors(self._output_directory):
            _rename_uninterruptibly(removals + self._renames)

    def _get_path(self, name: str) -> str:
        return f"{self._output_directory}/{name}"

    def _remove_staging_directory(self) -> None:
        if self._staging_directory.exists():
            shutil.rmtree(
                self._staging_directory,
                onerror=lambda _function, path, _error: log_exception(f"remove {path}"),
            )

    def _stage_file(self, chunks: Iterable[bytes], target: str) -> None:
        self._renames.append(_Rename(self._write_staged_file(chunks), target))

    def _write_staged_file(self, chunks: Iterable[bytes]) -> str:
        """Write `chunks` to a new file in the staging directory, and return its path."""
        path = f"{self._staging_directory}/{next(self._file_numbers)}"
        with add_path_to_errors(self._output_directory), open(path, "wb") as file:
            file.writelines(chunks)
        return path

    def _register_output(self, name: str, digest: str) -> bool:
        """Record `digest` for the ledger, and return whether `name` must be rewritten."""
        self._new_digests[name] = digest
        current_digest = _hash_file(self._get_path(name))
        if current_digest not in (None, digest) and current_digest not in self._generated_digests:
            self._preserve_edited_file(name)
        return current_digest != digest

    def _preserve_edited_file(self, name: str) -> None:
        backup_path = self._find_backup_path(name)
        self.edited_backup_paths.append(backup_path)
        self._renames.append(_Rename(self._get_path(name), str(backup_path)))

    def _find_backup_path(self, name: str) -> Path:
        """Return the first unused path of the form kept/STEM.N.SUFFIX."""
        base = Path(self._output_directory, BACKUP_DIRECTORY, name)
        candidates = (base.with_stem(f"{base.stem}.{number}") for number in count(1))
        return next(path for path in candidates if not path.exists())

    def _find_obsolete_feedback(self) -> list[str]:
        """Return the existing feedback files that the previous run wrote and this one has not."""
        paths = Path(self._output_directory).glob(f"{FEEDBACK_DIRECTORY}/*")
        existing_names = {f"{FEEDBACK_DIRECTORY}/{path.name}" for path in paths}
        return sorted(existing_names & (self._previous_digests.keys() - self._new_digests.keys()))


def _read_ledger(output_directory: Path) -> dict[str, str]:
    """Return the digests by output name, or none if the ledger is missing or unreadable."""
    path = output_directory / _LEDGER_PATH
    try:
        return msgspec.json.decode(path.read_bytes(), type=_Ledger).digests
    except FileNotFoundError:
        return {}
    except (OSError, ValueError):
        log_exception(f"read {path}")
        return {}


def _create_hasher(content: bytes) -> blake2b:
    return blake2b(content, digest_size=12)


def _hash_file(path: str) -> str | None:
    """Return the hex digest of the file at `path`, or None if it does not exist."""
    try:
        with open(path, "rb", buffering=0) as file:
            head = file.read(_SMALL_FILE_BYTES)
            # Most outputs are small, and file_digest has a high fixed cost.
            if not (next_byte := file.read(1)):
                return _create_hasher(head).hexdigest()
            return file_digest(file, lambda: _create_hasher(head + next_byte)).hexdigest()
    except FileNotFoundError:
        return None


def _rename_files(renames: list[_Rename]) -> None:
    for source, target in renames:
        os.replace(source, target)


def _rename_uninterruptibly(renames: list[_Rename]) -> None:
    """Perform `renames` in a detached child, which survives Ctrl-C and `kill -9` of the command."""
    if sys.platform == "win32":
        _rename_files(renames)
        return
    previous_mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    try:
        if (child_pid := os.fork()) == 0:
            exit_code = 0
            try:
                os.setsid()
                _rename_files(renames)
            except OSError as error:
                exit_code = error.errno or 1
            finally:
                os._exit(exit_code)
        _, wait_status = os.waitpid(child_pid, 0)
        if error_number := os.waitstatus_to_exitcode(wait_status):
            raise OSError(error_number, os.strerror(error_number))
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous_mask)
