"""The only directory that a guest can write to."""

import logging
import os
import sys
from contextlib import suppress
from itertools import count
from os import listdir, scandir, stat, utime  # bound now, because tests patch os

from grader.sandbox.confinement.policy import MAX_WRITTEN_BYTES, MAX_WRITTEN_FILES

_logger = logging.getLogger(__name__)

_SENTINEL_MTIME = 10**9  # a date in 2001, which creating any entry overwrites


class ScratchDirectory:
    """A guest's working directory, and the checks of its disk quota."""

    def __init__(self, path: str) -> None:
        self.path = path

    def reset(self) -> None:
        """Delete the contents, and set the modification time that `is_unmodified` looks for."""
        clear_directory(self.path)
        if not self.is_unmodified():
            utime(self.path, (_SENTINEL_MTIME, _SENTINEL_MTIME))

    def is_unmodified(self) -> bool:
        """Return True only if no entry was created since `reset`. Much faster than a listing."""
        return sys.platform == "linux" and stat(self.path).st_mtime == _SENTINEL_MTIME

    def write_file(self, name: str, content: bytes) -> str:
        """Write `content` to the relative path `name`, and return the absolute path."""
        path = os.path.join(self.path, name)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "wb") as file:
            file.write(content)
        return path

    def exceeds_quota(self, deleted_file_bytes: int = 0) -> bool:
        """Return whether the contents pass MAX_WRITTEN_FILES or reach MAX_WRITTEN_BYTES.

        `deleted_file_bytes` is the size of unlinked files that the guest still holds open.
        """
        total_bytes, file_count, pending = deleted_file_bytes, 0, [self.path]
        while pending:
            try:
                with scandir(pending.pop()) as entries:
                    for entry in entries:
                        file_count += 1
                        if file_count > MAX_WRITTEN_FILES:
                            return True
                        if entry.is_dir(follow_symlinks=False):
                            pending.append(entry.path)
                        else:
                            with suppress(FileNotFoundError):
                                total_bytes += entry.stat(follow_symlinks=False).st_size
            except (FileNotFoundError, NotADirectoryError):  # The guest removed it meanwhile.
                continue
            except OSError as error:  # An unreadable or very deep directory could hold any amount.
                _logger.debug("Cannot measure %s: %s", self.path, error.strerror)
                return True
        return total_bytes >= MAX_WRITTEN_BYTES

    def change_owner(self, user_id: int) -> None:
        """Give every entry to `user_id`, so that a guest with that ID can open a test's files."""
        assert sys.platform != "win32"
        for parent, directories, files in os.walk(self.path):
            for name in (".", *directories, *files):
                with suppress(FileNotFoundError):
                    os.lchown(os.path.join(parent, name), user_id, user_id)


def clear_directory(path: str) -> None:
    """Delete everything inside the directory `path`.

    `shutil.rmtree` fails on very deep or unreadable trees. This moves each subdirectory's entries
    up into `path` instead of recursing.
    """
    temporary_paths = (os.path.join(path, f".moved-{os.getpid()}-{index}") for index in count())
    while names := listdir(path):
        for name in names:
            child_path = os.path.join(path, name)
            if os.path.islink(child_path) or not os.path.isdir(child_path):
                os.unlink(child_path)
                continue
            os.chmod(child_path, 0o700)
            for entry in [*scandir(child_path)]:
                if entry.is_dir(follow_symlinks=False):
                    os.chmod(entry.path, 0o700)
                os.rename(entry.path, next(p for p in temporary_paths if not os.path.lexists(p)))
            os.rmdir(child_path)
