"""The attempt store: the directory format of the server's --data, and of what `pull` fetches.

    DIR/attempts/ASSIGNMENT/STUDENT/ID.zip     the submitted files
    DIR/attempts/ASSIGNMENT/STUDENT/ID.json    its metadata

An attempt exists once its metadata does, so a crash during a write leaves no partial attempt.
"""

from collections.abc import Iterable
from datetime import datetime
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.assignments import Assignment
from grader.course.layout import QUIZZES_DIRECTORY
from grader.util.durable_files import encode_filename, write_durably
from grader.util.stored_json import decode_stored_json

ATTEMPTS_DIRECTORY = "attempts"
ROSTER_FILENAME = "roster.csv"  # in DIR; the default roster of `grade`
ADJUSTMENTS_FILENAME = "adjustments.csv"  # in DIR; it applies in addition to the course's
ATTEMPT_FORMAT = 1

_MARKER_FILENAME = "levelcheck-attempts.txt"
_MARKER_CONTENT = b"Each attempt is ASSIGNMENT/STUDENT/ID.zip, with its metadata in ID.json.\n"


class AttemptOwner(Struct, frozen=True, omit_defaults=True):
    """A student for whom an attempt counts. The fields after `ids` come from an LMS."""

    key: str
    name: str = ""
    ids: dict[str, str] = {}
    due: datetime | None = None  # after the LMS's overrides and extensions
    has_own_due: bool = False  # `due` differs from the class's; if it is None, there is no deadline
    is_late: bool = False


class StoredAttempt(Struct, frozen=True, omit_defaults=True):
    """The content of ID.json."""

    id: str  # unique within the student's attempts at the assignment
    assignment: str
    student: AttemptOwner
    submitted_at: datetime | None  # with a time zone; None if the LMS has no time
    source: str = "server"  # or the name of the LMS, such as "Canvas"
    is_draft: bool = False
    group: str = ""
    members: list[AttemptOwner] = []  # the group's other members, for whom it also counts
    problem: str = ""  # why it cannot be scored, such as a failed download
    extra: dict[str, str] = {}  # the writer's own data, such as an idempotency key
    sha256: str = ""  # of the zip; set by `add_attempt`
    format: int = 0  # set by `add_attempt`


class AttemptStore:
    """Reads and writes the store in `directory`. Threads may write different attempts at once."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._root = directory / ATTEMPTS_DIRECTORY

    def exists(self) -> bool:
        return (self._root / _MARKER_FILENAME).is_file()

    def create(self) -> None:
        """Make `directory` a store, unless it is one."""
        if not self.exists():
            write_durably(self._root / _MARKER_FILENAME, _MARKER_CONTENT)

    def add_attempt(self, attempt: StoredAttempt, zip_content: bytes) -> StoredAttempt:
        """Save `attempt` durably, replacing any with its ID, and return it with its digest.

        Raises OSError, such as for a full disk. A new attempt then does not exist.
        """
        self.create()
        digest = sha256(zip_content).hexdigest()
        attempt = msgspec.structs.replace(attempt, sha256=digest, format=ATTEMPT_FORMAT)
        write_durably(self.get_zip_path(attempt), zip_content)
        self.update_metadata(attempt)
        return attempt

    def update_metadata(self, attempt: StoredAttempt) -> None:
        """Save a modified copy of a stored attempt, such as one with a new due date."""
        if attempt.submitted_at and not attempt.submitted_at.tzinfo:
            raise ValueError(f"submitted_at={attempt.submitted_at} has no time zone")
        content = msgspec.json.format(msgspec.json.encode(attempt)) + b"\n"
        write_durably(self.get_zip_path(attempt).with_suffix(".json"), content)

    def remove_attempt(self, attempt: StoredAttempt) -> None:
        zip_path = self.get_zip_path(attempt)
        zip_path.with_suffix(".json").unlink(missing_ok=True)
        zip_path.unlink(missing_ok=True)

    def get_assignment_directory(self, assignment_name: str) -> Path:
        return self._root / encode_filename(assignment_name)

    def get_zip_path(self, attempt: StoredAttempt) -> Path:
        directory = self.get_assignment_directory(attempt.assignment)
        return (
            directory / encode_filename(attempt.student.key) / f"{encode_filename(attempt.id)}.zip"
        )

    def list_input_paths(self, assignment: Assignment) -> list[Path]:
        """Return the directories with the work on `assignment`. They may not exist."""
        attempts = self.get_assignment_directory(assignment.name) if assignment.name else self._root
        return [attempts, *self._list_quiz_directories(assignment)]

    def has_quiz_attempts(self, assignment: Assignment) -> bool:
        return any(map(Path.exists, self._list_quiz_directories(assignment)))

    def _list_quiz_directories(self, assignment: Assignment) -> list[Path]:
        """Return the directories in which the server stores the answers to secret quizzes."""
        root = self.directory / QUIZZES_DIRECTORY
        return [root / encode_filename(name) for name in assignment.quizzes]

    def list_assignments(self) -> list[str]:
        """Return the names of the assignments that have an attempt, sorted."""
        first_paths = (next(path.glob("*/[!.]*.json"), None) for path in self._root.glob("*/"))
        return sorted(_read_metadata(path).assignment for path in first_paths if path)

    def list_attempts(
        self, assignment_name: str, student_key: str | None = None
    ) -> list[StoredAttempt]:
        """Return the attempts, oldest first. Raises UserError for damaged or newer metadata."""
        student_pattern = "*" if student_key is None else encode_filename(student_key)
        directory = self.get_assignment_directory(assignment_name)
        return _sort_attempts(map(_read_metadata, directory.glob(f"{student_pattern}/[!.]*.json")))


def _sort_attempts(attempts: Iterable[StoredAttempt]) -> list[StoredAttempt]:
    """Sort by time, with unknown times last. Of equal times, the ID 9 precedes the ID 10."""
    return sorted(
        attempts,
        key=lambda attempt: (
            attempt.submitted_at.timestamp() if attempt.submitted_at else float("inf"),
            len(attempt.id),
            attempt.id,
        ),
    )


def _read_metadata(path: Path) -> StoredAttempt:
    advice = "Restore it from a backup, or delete it to discard the attempt."
    return decode_stored_json(path.read_bytes(), StoredAttempt, ATTEMPT_FORMAT, path, advice)
