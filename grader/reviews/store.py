"""A course's reviews/ directory, with one file for each student."""

import os
import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from grader.course.layout import REVIEWS_DIRECTORY
from grader.reviews.entries import (
    REVIEW_FORMAT,
    Entry,
    Header,
    decode_entries,
    encode_entries,
    find_header,
    remove_replaced,
)
from grader.util.errors import UserError
from grader.util.files import write_atomically

_SUFFIX = ".jsonl"
_LOCK_FILENAME = ".lock"
_LOCK_TIMEOUT_SECONDS = 20
_GIT_FILES = {".gitattributes": f"*{_SUFFIX} merge=union\n", ".gitignore": ".lock\n*.partial\n"}


class StudentReview(NamedTuple):
    """All that markers have given one student, for every exercise and every version of it."""

    entries: tuple[Entry, ...] = ()  # oldest first; each has a value, and none is replaced
    problem: str = ""  # why a file of the student's cannot be read; `entries` is then empty


class _ReviewFile(NamedTuple):
    signature: tuple[int, ...]
    header: Header | None
    entries: list[Entry]
    review: StudentReview  # of this file alone


@cache
def get_review_filename(student_key: str) -> str:
    """Return a name that is valid, and unique to `student_key`, on every file system."""
    prefix = re.sub(r"[^a-z0-9]+", "_", student_key.lower()).strip("_")[:40] or "student"
    digest = blake2b(student_key.encode("utf-8", "surrogatepass"), digest_size=4).hexdigest()
    return f"{prefix}-{digest}{_SUFFIX}"


class ReviewStore:
    """The review files as of the last `reload`, which the constructor calls. It is thread-safe."""

    def __init__(self, course_root: Path) -> None:
        self.directory = course_root / REVIEWS_DIRECTORY
        self._mutex = threading.RLock()
        self._files: dict[str, _ReviewFile] = {}
        self._filenames_by_identity: dict[tuple[str, str], set[str]] = {}
        self.reload()

    def reload(self) -> None:
        """Read the files that have changed. Otherwise it costs one `stat` for each file."""
        with self._mutex:
            signatures = self._list_signatures()
            for filename in self._files.keys() - signatures.keys():
                self._forget_file(filename)
            for filename, signature in signatures.items():
                if filename not in self._files or self._files[filename].signature != signature:
                    self._read_file(filename, signature)

    def get_review(self, student_key: str, ids: Mapping[str, str]) -> StudentReview:
        """Return the entries of every file that has `student_key` or one of `ids`."""
        with self._mutex:
            filenames = sorted(self._find_filenames(student_key, ids)) if self._files else []
            files = [self._files[name] for name in filenames]
        if len(files) == 1:
            return files[0].review
        problem = next((file.review.problem for file in files if file.review.problem), "")
        return _create_review([entry for file in files for entry in file.entries], problem)

    def find_unmatched_files(self, students: Mapping[str, Mapping[str, str]]) -> dict[str, str]:
        """Return the problem, or "", of each file of none of `students` (their IDs by key)."""
        with self._mutex:
            matched = {x for key, ids in students.items() for x in self._find_filenames(key, ids)}
            return {
                name: self._files[name].review.problem
                for name in sorted(self._files.keys() - matched)
            }

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Exclude other threads and processes, and reload. Read, decide and write inside it."""
        import filelock  # Slow to import, and only marking needs it.

        self.directory.mkdir(exist_ok=True)
        with self._mutex, filelock.FileLock(self.directory / _LOCK_FILENAME, _LOCK_TIMEOUT_SECONDS):
            for filename, content in _GIT_FILES.items():
                if not (self.directory / filename).exists():
                    write_atomically(self.directory / filename, content)
            self.reload()
            yield

    def add_entries(
        self, student_key: str, ids: Mapping[str, str], entries: Iterable[Entry]
    ) -> None:
        """Add `entries` to the student's file, under `lock`. Raises UserError if it is damaged."""
        if problem := self.get_review(student_key, ids).problem:
            raise UserError(problem)
        filename = get_review_filename(student_key)
        previous = self._files.get(filename)
        previous_ids = previous.header.ids if previous and previous.header else {}
        header = Header(REVIEW_FORMAT, student_key, dict(sorted({**previous_ids, **ids}.items())))
        all_entries = remove_replaced([*(previous.entries if previous else ()), *entries])
        path = self.directory / filename
        write_atomically(path, encode_entries(header, all_entries))
        signature, review = _get_signature(path.stat()), _create_review(all_entries)
        self._set_file(filename, _ReviewFile(signature, header, all_entries, review))

    def _find_filenames(self, student_key: str, ids: Mapping[str, str]) -> set[str]:
        filenames = {get_review_filename(student_key)} & self._files.keys()
        for identity in _list_identities(student_key, ids):
            filenames.update(self._filenames_by_identity.get(identity, ()))
        return {name for name in filenames if self._can_belong_to(name, student_key, ids)}

    def _can_belong_to(self, filename: str, student_key: str, ids: Mapping[str, str]) -> bool:
        """Return False for the file of another student with one ID in common, such as an email."""
        header = self._files[filename].header
        if not header or header.student == student_key:
            return True
        return filename == get_review_filename(student_key) or all(
            ids[kind] == header.ids[kind] for kind in ids.keys() & header.ids.keys()
        )

    def _list_signatures(self) -> dict[str, tuple[int, ...]]:
        if not self.directory.is_dir():
            return {}
        with os.scandir(self.directory) as entries:
            return {
                # On Windows, `DirEntry.stat` has no inode.
                entry.name: _get_signature(os.stat(entry.path))
                for entry in entries
                if entry.name.lower().endswith(_SUFFIX) and entry.name[0] != "." and entry.is_file()
            }

    def _read_file(self, filename: str, signature: tuple[int, ...]) -> None:
        path = self.directory / filename
        content, entries, problem = b"", [], ""
        try:
            content = path.read_bytes()
            entries = decode_entries(content, path)
        except OSError as error:
            problem = f"{path}: cannot be read ({error.strerror})."
        except UserError as error:
            problem = str(error)
        review = _create_review(entries, problem)
        self._set_file(filename, _ReviewFile(signature, find_header(content), entries, review))

    def _set_file(self, filename: str, file: _ReviewFile) -> None:
        self._forget_file(filename)
        self._files[filename] = file
        if file.header:
            for identity in _list_identities(file.header.student, file.header.ids):
                self._filenames_by_identity.setdefault(identity, set()).add(filename)

    def _forget_file(self, filename: str) -> None:
        if (file := self._files.pop(filename, None)) and file.header:
            for identity in _list_identities(file.header.student, file.header.ids):
                self._filenames_by_identity[identity].discard(filename)


def _list_identities(student_key: str, ids: Mapping[str, str]) -> list[tuple[str, str]]:
    return [("", student_key), *((kind, value) for kind, value in ids.items() if value)]


def _get_signature(status: os.stat_result) -> tuple[int, ...]:
    # An atomic write changes the inode, even within one tick of the clock.
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


def _create_review(entries: list[Entry], problem: str = "") -> StudentReview:
    if problem or not entries:
        return StudentReview(problem=problem)
    return StudentReview(tuple(entry for entry in remove_replaced(entries) if entry.has_value))
