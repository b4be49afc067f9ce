"""A read-only tree of directories and zips. It extracts nothing and follows no link."""

import io
import os
import re
import stat
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Literal

from grader.submissions.errors import UnreadableFileError
from grader.submissions.limits import MAX_DIRECTORY_DEPTH
from grader.util.log import log_exception

# "special" is a FIFO, a socket or a device. "traversal" is a zip member whose path leaves the zip.
TreeEntryKind = Literal["file", "directory", "link", "special", "traversal"]

_PATH_TRAVERSAL_PATTERN = re.compile(r"^/|^[A-Za-z]:/|(^|/)\.\.(/|$)")
# If a file became a link or a FIFO after it was listed, opening must not follow it or block.
_OPEN_FLAGS = sum(getattr(os, name, 0) for name in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))
_SUPPORTED_COMPRESSION = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_ENCRYPTED_FLAG = 0x1
_EMPTY_ZIP_BYTES = 22
_MAX_CHECKED_HEADER_COUNT = 1_000
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class TreeEntry(ABC):
    """A file or a directory. `name` is the student's name for it; `path` is within the download."""

    __slots__ = ("kind", "name", "path")

    def __init__(self, name: str, path: str, kind: TreeEntryKind) -> None:
        self.name = name
        self.path = path
        self.kind = kind

    @property
    def is_file(self) -> bool:
        return self.kind == "file"

    @property
    def is_directory(self) -> bool:
        return self.kind == "directory"

    @property
    def is_zip(self) -> bool:
        return self.is_file and self.name.lower().endswith(".zip")

    @property
    def is_container(self) -> bool:
        return self.is_directory or self.is_zip

    @property
    def display_path(self) -> str:
        return f"{self.path}/" if self.is_directory else self.path or self.name

    @property
    def parent_path(self) -> str:
        """The path of the containing directory, with a trailing slash; "" at the root."""
        return self.path[: self.path.rfind("/") + 1]

    @abstractmethod
    def get_size(self) -> int:
        """Return the uncompressed size in bytes."""

    @abstractmethod
    def list_children(self) -> "list[TreeEntry]":
        """Return the entries of a directory, sorted by name."""

    @abstractmethod
    def _read_content(self, size: int) -> bytes: ...

    def read_bytes(self, max_bytes: int) -> bytes:
        return self._read_content(self._check_size(max_bytes))

    def open_stream(self, max_bytes: int) -> IO[bytes]:
        return io.BytesIO(self.read_bytes(max_bytes))

    def _check_size(self, max_bytes: int) -> int:
        """Return the size in bytes. Raises UnreadableFileError if it exceeds `max_bytes`."""
        if (size := self.get_size()) > max_bytes:
            reason = f"is larger than the limit of {max_bytes / 10**6:g} MB"
            raise UnreadableFileError(self.path or self.name, reason)
        return size


class DiskEntry(TreeEntry):
    __slots__ = ("disk_path",)

    def __init__(self, name: str, path: str, kind: TreeEntryKind, disk_path: str) -> None:
        super().__init__(name, path, kind)
        self.disk_path = disk_path

    def get_size(self) -> int:
        try:
            return os.lstat(self.disk_path).st_size
        except OSError as error:
            raise self._make_error(error) from None

    def list_children(self) -> list[TreeEntry]:
        try:
            with os.scandir(self.disk_path) as listing:
                children = sorted(listing, key=lambda child: child.name)
                return [self._make_child(child) for child in children]
        except OSError as error:
            raise self._make_error(error) from None

    def open_stream(self, max_bytes: int) -> IO[bytes]:
        self._check_size(max_bytes)
        return self._open_file()

    def _read_content(self, size: int) -> bytes:
        with self._open_file() as file:
            return file.read(size)

    def _open_file(self) -> IO[bytes]:
        try:
            return open(os.open(self.disk_path, os.O_RDONLY | _OPEN_FLAGS), "rb")
        except OSError as error:
            raise self._make_error(error) from None

    def _make_child(self, child: os.DirEntry[str]) -> TreeEntry:
        kind: TreeEntryKind = "special"
        if child.is_symlink():
            kind = "link"
        elif child.is_dir():
            kind = "directory"
        elif child.is_file():
            kind = "file"
        name = escape_filename(child.name)
        return DiskEntry(name, _join_path(self.path, name), kind, child.path)

    def _make_error(self, error: OSError) -> UnreadableFileError:
        return UnreadableFileError(self.path or self.name, f"cannot be read ({error.strerror})")


class _ZipDirectory(TreeEntry):
    __slots__ = ("children",)

    def __init__(self, name: str, path: str) -> None:
        super().__init__(name, path, "directory")
        self.children: list[TreeEntry] = []

    def get_size(self) -> int:
        return 0

    def list_children(self) -> list[TreeEntry]:
        return sorted(self.children, key=lambda entry: entry.name)

    def _read_content(self, size: int) -> bytes:
        raise UnreadableFileError(self.path, "is a directory")


class ZipMember(TreeEntry):
    __slots__ = ("_archive", "_info")

    def __init__(self, path: str, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> None:
        is_link = stat.S_ISLNK(info.external_attr >> 16)
        super().__init__(path.rpartition("/")[2], path, "link" if is_link else "file")
        self._archive = archive
        self._info = info

    def get_size(self) -> int:
        return self._info.file_size

    def list_children(self) -> list[TreeEntry]:
        return []

    def _read_content(self, size: int) -> bytes:
        if self._info.flag_bits & _ENCRYPTED_FLAG:
            raise UnreadableFileError(self.path, "is locked with a password")
        # zipfile does not bound the decompressed size for the other methods.
        if self._info.compress_type not in _SUPPORTED_COMPRESSION:
            reason = "is packed by an unusual method, not as an ordinary zip"
            raise UnreadableFileError(self.path, reason)
        try:
            with self._archive.open(self._info) as file:
                return file.read(size + 1)  # zipfile verifies the checksum only at end of file.
        except _ZIP_ERRORS:
            log_exception(f"read the zip member {self.path!r}")
            raise UnreadableFileError(self.path, "is corrupt") from None


class _BoundedStream:
    """Limits the size of one read. zipfile reads the whole central directory in one call."""

    def __init__(self, stream: IO[bytes], path: str, max_read_bytes: int | None) -> None:
        self._stream = stream
        self._path = path
        self.max_read_bytes = max_read_bytes
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable

    def read(self, size: int = -1, /) -> bytes:
        if self.max_read_bytes is not None and size > self.max_read_bytes:
            raise UnreadableFileError(self._path, "holds too many files")
        return self._stream.read(size)


@contextmanager
def open_zip(
    entry: TreeEntry, max_bytes: int, max_index_bytes: int | None = None
) -> Iterator[TreeEntry]:
    """Yield the zip `entry` as a directory.

    With `max_index_bytes`, its central directory is also limited in size and validated.
    """
    path = entry.path or entry.name
    with entry.open_stream(max_bytes) as stream:
        bounded_stream = _BoundedStream(stream, path, max_index_bytes)
        try:
            try:  # macOS writes UTF-8 names without setting the UTF-8 flag.
                archive = zipfile.ZipFile(bounded_stream, metadata_encoding="utf-8")
            except UnicodeDecodeError:
                archive = zipfile.ZipFile(bounded_stream)
        except _ZIP_ERRORS:
            log_exception(f"open the zip {path!r}")
            raise UnreadableFileError(path, "is corrupt, or is not a zip") from None
        bounded_stream.max_read_bytes = None
        with archive:
            if max_index_bytes and not _has_valid_index(archive, entry.get_size()):
                raise UnreadableFileError(path, "is corrupt")
            yield _build_zip_tree(archive, _ZipDirectory(entry.name, entry.path))


def _has_valid_index(archive: zipfile.ZipFile, archive_size: int) -> bool:
    """Return whether the central directory agrees with the members' local headers.

    It has no checksum, so a corrupt name in it would otherwise look like a missing solution.
    """
    members = archive.infolist()
    if not members:
        return archive_size <= _EMPTY_ZIP_BYTES
    try:
        for info in members[:_MAX_CHECKED_HEADER_COUNT]:
            is_encrypted = info.flag_bits & _ENCRYPTED_FLAG
            if not is_encrypted and info.compress_type in _SUPPORTED_COMPRESSION:
                archive.open(info).close()  # `open` compares the two headers.
    except _ZIP_ERRORS:
        log_exception("validate a zip's central directory")
        return False
    return True


def _build_zip_tree(archive: zipfile.ZipFile, root: _ZipDirectory) -> TreeEntry:
    """Add the members of `archive` below `root`, and return `root`."""
    directories = {"": root}
    for info in archive.infolist():
        member_path = info.filename.replace("\\", "/")  # PowerShell writes backslashes.
        parts = [part for part in member_path.split("/") if part not in ("", ".")]
        if not parts:
            continue
        member = None
        if _PATH_TRAVERSAL_PATTERN.search(member_path):
            member = ZipMember(_join_path(root.path, member_path), archive, info)
            member.kind = "traversal"
            # Its parent is the directory before the "..", so that only that student is flagged.
            parts = parts[: parts.index("..")] if ".." in parts else []
        elif not member_path.endswith("/"):
            member = ZipMember(_join_path(root.path, "/".join(parts)), archive, info)
            parts.pop()
        parent, path = root, ""
        for part in parts[: MAX_DIRECTORY_DEPTH + 1]:
            path = _join_path(path, part)
            if path not in directories:
                directories[path] = _ZipDirectory(part, _join_path(root.path, path))
                parent.children.append(directories[path])
            parent = directories[path]
        if member:
            parent.children.append(member)
    return root


def escape_filename(filename: str) -> str:
    """Backslash-escape the bytes that are not valid UTF-8, which no output could encode."""
    return os.fsencode(filename).decode(errors="backslashreplace")


def _join_path(directory: str, name: str) -> str:
    return f"{directory}/{name}" if directory else name
