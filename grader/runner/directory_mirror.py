"""Keeps the tests' directory and the guest's alike, except for files that must stay hidden."""

import os
import shutil
from os import lstat, scandir, utime  # bound now, because tests patch os
from stat import S_ISDIR, S_ISLNK

from grader.util.log import log_and_suppress

_Signature = tuple[int, int] | None  # size and modification time, or None for a directory
_IGNORED_PREFIX = "pytest-of-"  # holds tmp_path, which tests use by its absolute path
# Longer than a clock tick. Otherwise a second write within the tick would go unnoticed.
_BACKDATING_NANOSECONDS = 20_000_000


class MirroredDirectory:
    """One of the two directories, with the signatures of its entries when last synchronized."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._signatures: dict[str, _Signature] = {}

    def mark_synchronized(self, name: str) -> None:
        """Record the entry `name` as it is now."""
        path = os.path.join(self._path, name)
        status = lstat(path)
        if not (S_ISDIR(status.st_mode) or S_ISLNK(status.st_mode)):
            utime(path, ns=(status.st_atime_ns, status.st_mtime_ns - _BACKDATING_NANOSECONDS))
        self._signatures[name] = _get_signature(lstat(path))

    def copy_changes(self, target: "MirroredDirectory", excluded_names: set[str]) -> None:
        """Repeat in `target` what has changed here since the last call."""
        current = self._scan_entries()
        for name in sorted(self._signatures.keys() - current.keys() - excluded_names, reverse=True):
            remove = os.unlink if self._signatures.pop(name) else os.rmdir
            with log_and_suppress(OSError, action=f"remove the copy of {name!r}"):
                remove(os.path.join(target._path, name))
                target._signatures.pop(name, None)
        for name, signature in current.items():
            if name not in excluded_names and self._signatures.get(name, ()) != signature:
                with log_and_suppress(OSError, action=f"copy {name!r}"):
                    self._copy_entry(name, target, is_directory=signature is None)

    def _copy_entry(self, name: str, target: "MirroredDirectory", is_directory: bool) -> None:
        self.mark_synchronized(name)  # first, so that a write during the copy counts as a change
        target_path = os.path.join(target._path, name)
        if is_directory:
            os.makedirs(target_path, exist_ok=True)
        else:
            if os.path.islink(target_path):  # It points into the course.
                os.unlink(target_path)
            shutil.copyfile(os.path.join(self._path, name), target_path)
        target.mark_synchronized(name)

    def _scan_entries(self) -> dict[str, _Signature]:
        """Return each entry's signature by relative path, a directory before its contents."""
        signatures: dict[str, _Signature] = {}
        prefixes = [""]
        for prefix in prefixes:
            with (
                log_and_suppress(OSError, action="list a mirrored directory"),
                scandir(os.path.join(self._path, prefix)) as entries,
            ):
                for entry in entries:
                    if not (name := prefix + entry.name).startswith(_IGNORED_PREFIX):
                        signatures[name] = _get_signature(entry.stat(follow_symlinks=False))
                        if signatures[name] is None:
                            prefixes.append(f"{name}/")
        return signatures


def _get_signature(status: os.stat_result) -> _Signature:
    return None if S_ISDIR(status.st_mode) else (status.st_size, status.st_mtime_ns)
