"""handout.json: what has been released into a directory, with the digest of each released file."""

import hashlib
from codecs import BOM_UTF8
from collections.abc import Iterable
from pathlib import Path

import msgspec

from grader.util.errors import UserError

RECORD_FILENAME = "handout.json"
_FORMAT_VERSION = 1


class HandoutRecord(msgspec.Struct):
    format: int = _FORMAT_VERSION
    assignments: list[str] = []
    exercises: list[str] = []
    quizzes: list[str] = []
    digests: dict[str, str] = msgspec.field(default_factory=dict, name="files")  # by relative path

    def is_unmodified(self, name: str, content: bytes) -> bool:
        """Return whether the file `name` was released with `content`."""
        return self.digests.get(name) == compute_digest(content)

    def add_names(
        self, assignments: Iterable[str], exercises: Iterable[str], quizzes: Iterable[str]
    ) -> None:
        self.assignments = sorted({*self.assignments, *assignments})
        self.exercises = sorted({*self.exercises, *exercises})
        self.quizzes = sorted({*self.quizzes, *quizzes})

    def encode_json(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"


def compute_digest(content: bytes) -> str:
    """Return a digest that ignores what Git and editors change: line endings and a BOM."""
    normalized = content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").rstrip()
    return hashlib.sha256(normalized).hexdigest()[:32]


def read_record(directory: Path) -> HandoutRecord:
    """Return the record in `directory`, or an empty one if nothing has been released there."""
    path = directory / RECORD_FILENAME
    return parse_record(path.read_bytes(), path) if path.is_file() else HandoutRecord()


def parse_record(content: bytes, path: Path) -> HandoutRecord:
    """Return the record in `content`. Raises UserError, which names `path`."""
    try:
        record = msgspec.json.decode(content.decode("utf-8-sig"), type=HandoutRecord)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise UserError("is damaged. Put back the one that came with the handout.", path) from None
    if record.format != _FORMAT_VERSION:
        raise UserError("was written by a newer Levelcheck. Upgrade this one.", path)
    return record
