"""The archive of the files that were graded, from which pages show code without the download.

It is a zip with one member for each student, so one student's files are read without the rest.
"""

import zipfile
import zlib
from hashlib import blake2b
from pathlib import Path

import msgspec

from grader.reporting.output_directory import GRADED_FILES_FILENAME, OUTPUT_STATE_DIRECTORY
from grader.util.errors import UserError
from grader.util.log import log_and_suppress

_FORMAT_COMMENT = b"Levelcheck graded files, format 1"
_REPAIR = "Run `grader grade` again."


class GradedFiles(msgspec.Struct):
    files: dict[str, bytes] = {}  # as they were graded: a notebook is the source NAME.py
    notebooks: dict[str, bytes] = {}  # the original .ipynb of each of `files` that has one


class GradedFilesWriter(zipfile.ZipFile):
    def __init__(self, path: str) -> None:
        super().__init__(path, "w")
        self.comment = _FORMAT_COMMENT

    def add_student(self, key: str, graded_files: GradedFiles) -> None:
        content = msgspec.msgpack.encode(graded_files)
        # Compressing megabytes of images or data would slow grading, and save little.
        method = zipfile.ZIP_DEFLATED if len(content) < 200_000 else zipfile.ZIP_STORED
        self.writestr(zipfile.ZipInfo(_get_member_name(key)), content, method, compresslevel=1)


class GradedFilesReader:
    """A context manager over the archive in `output_directory`. Raises UserError."""

    def __init__(self, output_directory: Path) -> None:
        self._path = output_directory / OUTPUT_STATE_DIRECTORY / GRADED_FILES_FILENAME
        try:
            self._archive = zipfile.ZipFile(self._path)
        except FileNotFoundError:
            message = f"has no copy of the graded files. {_REPAIR}"
            raise UserError(message, output_directory) from None
        except zipfile.BadZipFile:
            raise UserError(f"is damaged. {_REPAIR}", self._path) from None
        if self._archive.comment != _FORMAT_COMMENT:
            self._archive.close()
            raise UserError(f"has a format that this Levelcheck cannot read. {_REPAIR}", self._path)

    def __enter__(self) -> "GradedFilesReader":
        return self

    def __exit__(self, *_: object) -> None:
        self._archive.close()

    def read_student(self, key: str) -> GradedFiles:
        try:
            content = self._archive.read(_get_member_name(key))
            return msgspec.msgpack.decode(content, type=GradedFiles)
        except (KeyError, zipfile.BadZipFile, zlib.error, msgspec.DecodeError):
            raise UserError(f"is damaged, or from another run. {_REPAIR}", self._path) from None


def have_same_members(first_path: str, second_path: str) -> bool:
    """Compare two archives, whose members are in the order in which grading finished."""
    with (
        log_and_suppress(OSError, zipfile.BadZipFile, zlib.error, action="compare two archives"),
        zipfile.ZipFile(first_path) as first,
        zipfile.ZipFile(second_path) as second,
    ):
        names = first.namelist()
        return (first.comment, set(names)) == (second.comment, set(second.namelist())) and all(
            first.read(name) == second.read(name) for name in names
        )
    return False


def _get_member_name(key: str) -> str:
    return blake2b(key.encode("utf-8", "surrogatepass"), digest_size=12).hexdigest()
