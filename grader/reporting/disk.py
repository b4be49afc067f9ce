"""Temporary storage on disk, and I/O errors that name their path."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Self

from grader.util.log import log_and_suppress


class ByteRange(NamedTuple):
    """The position of one chunk of bytes in a Spool."""

    offset: int
    size: int


@contextmanager
def add_path_to_errors(path: str | os.PathLike[str]) -> Iterator[None]:
    """Set `path` as the filename of an OSError that has none, such as a write to a full disk."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or os.fspath(path)
        raise


class Spool:
    """An append-only anonymous temporary file, which keeps per-student data out of memory."""

    def __init__(self, directory: Path) -> None:
        self._directory = directory
        self._file = tempfile.TemporaryFile(dir=directory)  # noqa: SIM115
        self._size = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # Closing flushes, which can fail on a full disk. The data is no longer needed.
        with log_and_suppress(OSError, action="close the spool file"):
            self._file.close()

    def append_bytes(self, data: bytes) -> ByteRange:
        """Append `data`, and return its position."""
        byte_range = ByteRange(self._size, len(data))
        with add_path_to_errors(self._directory):
            self._file.seek(byte_range.offset)
            self._file.write(data)
        self._size += byte_range.size
        return byte_range

    def read_bytes(self, byte_range: ByteRange) -> bytes:
        with add_path_to_errors(self._directory):
            self._file.seek(byte_range.offset)
            return self._file.read(byte_range.size)
