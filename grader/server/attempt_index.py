"""Stores attempts, and indexes them in the database with their results.

The attempt store's files are the truth, and the index is repaired from them at start-up. An
attempt without a result is in the queue, which is therefore as durable as the attempt.
"""

import math
import secrets
import threading
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from grader.class_api.routes import WHOLE_COURSE
from grader.course.assignments import Assignment
from grader.grading.graded_attempt import GradedAttempt
from grader.results.models import PublicCheck
from grader.server.database import STORAGE_ERRORS, Database
from grader.server.errors import ServiceError
from grader.server.options import RATE_WINDOW_SECONDS
from grader.submissions.attempt_store import AttemptOwner, AttemptStore, StoredAttempt
from grader.submissions.roster_matching import Student
from grader.util.errors import UserError
from grader.util.log import log_and_suppress
from grader.util.text import format_count

_SCHEMA = """
CREATE TABLE attempts (
    id TEXT PRIMARY KEY, assignment TEXT NOT NULL, student TEXT NOT NULL,
    received_at TEXT NOT NULL, sha256 TEXT NOT NULL, idempotency_key TEXT NOT NULL);
CREATE INDEX attempts_by_student ON attempts (student, assignment, received_at);
CREATE TABLE attempt_results (
    id TEXT PRIMARY KEY, basis TEXT NOT NULL, is_repeatable NOT NULL, result BLOB NOT NULL)
"""
_IDEMPOTENCY_FIELD = "idempotency_key"
_LOCK_COUNT = 64


class AttemptRow(NamedTuple):
    id: str
    assignment: str  # its name in the API
    student: str
    received_at: datetime
    sha256: str
    number: int  # among the student's attempts at the assignment, from 1

    @property
    def counted_time(self) -> datetime:
        """The time that decides lateness, which `grade` truncates to seconds."""
        return self.received_at.replace(microsecond=0)


class AttemptResult(Struct):
    graded: GradedAttempt
    public_checks: dict[str, list[PublicCheck]]
    public_notes: dict[str, list[str]]  # from the run of the public checks
    has_deferred_checks: bool = False  # The queue was long, so the public checks have not run.


def get_api_name(assignment_name: str) -> str:
    return assignment_name or WHOLE_COURSE


class AttemptIndex:
    def __init__(self, database: Database, store: AttemptStore, rate_limit: int) -> None:
        database.add_schema("attempts", [_SCHEMA])
        self._database = database
        self.store = store
        self._rate_limit = rate_limit
        self._student_locks = [threading.Lock() for _ in range(_LOCK_COUNT)]
        self.expiry_count = 0  # how often all results have been expired
        self._repair_index()

    def _repair_index(self) -> None:
        """Add the attempts that a crash left unindexed, and remove those whose files are gone."""
        absent_ids = {row[0] for row in self._database.query("SELECT id FROM attempts")}
        with self._database.transaction():
            for name in self.store.list_assignments():
                for attempt in self.store.list_attempts(name):
                    if attempt.id in absent_ids:
                        absent_ids.remove(attempt.id)
                    else:
                        self._insert_row(attempt)
            for attempt_id in absent_ids:
                self._database.execute("DELETE FROM attempts WHERE id = ?", attempt_id)

    def _insert_row(self, attempt: StoredAttempt) -> None:
        if attempt.source != "server" or not attempt.submitted_at:
            raise UserError(
                f"holds attempts from {attempt.source}. Choose another directory for --data.",
                self.store.directory,
            )
        with self._database.transaction(is_durable=False):
            self._database.execute(
                "INSERT INTO attempts VALUES (?, ?, ?, ?, ?, ?)",
                *(attempt.id, get_api_name(attempt.assignment), attempt.student.key),
                *(_format_time(attempt.submitted_at), attempt.sha256),
                attempt.extra.get(_IDEMPOTENCY_FIELD, ""),
            )

    def add_attempt(
        self,
        assignment: Assignment,
        student: Student,
        content: bytes,
        idempotency_key: str,
        is_closed: bool,
    ) -> tuple[AttemptRow, bool]:
        """Store `content` durably, unless it is a retry. Return its row, and whether it is new.

        Raises ServiceError if `is_closed` or at a limit, and one of STORAGE_ERRORS on failure.
        """
        now, name = datetime.now(UTC), get_api_name(assignment.name)
        digest = sha256(content).hexdigest()
        with self._student_locks[hash(student.key) % _LOCK_COUNT]:
            rows = self.list_attempts(name, student.key)
            if original := self._find_original(rows, digest, idempotency_key):
                return original, False
            if is_closed:
                raise ServiceError(
                    f"The marks for {assignment.title} are published, so this upload was not "
                    "stored. To submit, ask your teacher for an extension.",
                    409,
                )
            self._check_limits(assignment, student.key, len(rows), now)
            if rows:  # The clock may have been set back, and the new attempt must sort last.
                now = max(now, rows[-1].received_at + timedelta(microseconds=1))
            attempt = StoredAttempt(
                f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(6)}",
                assignment.name,
                AttemptOwner(student.key, student.name, student.ids),
                now,
                extra={_IDEMPOTENCY_FIELD: idempotency_key} if idempotency_key else {},
            )
            try:
                self._insert_row(self.store.add_attempt(attempt, content))
            except STORAGE_ERRORS:
                with log_and_suppress(OSError, action="remove an unacknowledged attempt"):
                    self.store.remove_attempt(attempt)
                raise
            return AttemptRow(attempt.id, name, student.key, now, digest, len(rows) + 1), True

    def _find_original(
        self, rows: list[AttemptRow], digest: str, idempotency_key: str
    ) -> AttemptRow | None:
        """Return the attempt with `idempotency_key`, or else the latest if it has `digest`."""
        if rows and idempotency_key:
            keyed_ids = self._database.query(
                "SELECT id FROM attempts WHERE student = ? AND idempotency_key = ?",
                *(rows[0].student, idempotency_key),
            )
            if original := next((row for row in rows if (row.id,) in keyed_ids), None):
                if original.sha256 != digest:
                    message = "This Idempotency-Key was used for a different zip. Use a new key."
                    raise ServiceError(message, 422)
                return original
        return rows[-1] if rows and rows[-1].sha256 == digest else None

    def _check_limits(
        self, assignment: Assignment, student_key: str, attempt_count: int, now: datetime
    ) -> None:
        max_attempts = assignment.policy.max_attempts
        if max_attempts is not None and attempt_count >= max_attempts:
            raise ServiceError(
                f"{assignment.title} allows {format_count(max_attempts, 'attempt')}, and you have "
                "none left. This upload was not stored.",
                409,
            )
        for (time_text,) in self._database.query(
            "SELECT received_at FROM attempts WHERE student = ? "
            "ORDER BY received_at DESC LIMIT 1 OFFSET ?",
            *(student_key, self._rate_limit - 1),
        ):
            elapsed_seconds = (now - datetime.fromisoformat(time_text)).total_seconds()
            if (wait_seconds := math.ceil(RATE_WINDOW_SECONDS - elapsed_seconds)) > 0:
                raise ServiceError(
                    f"You can submit {format_count(self._rate_limit, 'time')} in "
                    f"{RATE_WINDOW_SECONDS // 60} minutes. This upload was not stored. "
                    f"Try again in {format_count(wait_seconds, 'second')}.",
                    429,
                    wait_seconds,
                )

    def list_attempts(self, assignment_name: str, student_key: str) -> list[AttemptRow]:
        """Return the student's attempts, oldest first."""
        rows = self._database.query(
            "SELECT id, assignment, student, received_at, sha256 FROM attempts "
            "WHERE student = ? AND assignment = ? ORDER BY received_at",
            *(student_key, assignment_name),
        )
        return [_to_attempt_row(row, number) for number, row in enumerate(rows, 1)]

    def find_attempt(self, attempt_id: str) -> AttemptRow | None:
        rows = self._database.query(
            "SELECT id, assignment, student, received_at, sha256, (SELECT count(*) FROM attempts "
            "WHERE student = this.student AND assignment = this.assignment "
            "AND received_at <= this.received_at) FROM attempts AS this WHERE id = ?",
            attempt_id,
        )
        return _to_attempt_row(rows[0], rows[0][-1]) if rows else None

    def list_queued(self) -> list[tuple[str, str]]:
        """Return the student key and the ID of each attempt without a result, oldest first."""
        return self._database.query(
            "SELECT student, id FROM attempts WHERE id NOT IN (SELECT id FROM attempt_results) "
            "ORDER BY received_at"
        )

    def count_queued(self) -> int:
        return len(self.list_queued())

    def list_submitters(self, assignment_name: str) -> set[str]:
        """Return the keys of the students who have an attempt."""
        sql = "SELECT DISTINCT student FROM attempts WHERE assignment = ?"
        return {key for (key,) in self._database.query(sql, assignment_name)}

    def count_by_assignment(self) -> dict[str, int]:
        return dict(self._database.query("SELECT assignment, count(*) FROM attempts GROUP BY 1"))

    def load_stored_attempt(self, row: AttemptRow) -> StoredAttempt:
        """Return what the store needs to locate the attempt, without reading its metadata."""
        attempt = StoredAttempt(
            row.id, row.assignment, AttemptOwner(row.student), row.received_at, sha256=row.sha256
        )
        if row.assignment == WHOLE_COURSE and not self.store.get_zip_path(attempt).exists():
            return msgspec.structs.replace(attempt, assignment="")
        return attempt

    def get_zip_path(self, row: AttemptRow) -> Path:
        return self.store.get_zip_path(self.load_stored_attempt(row))

    def save_result(self, attempt_id: str, basis: str, result: AttemptResult) -> None:
        """`basis` identifies all that `result` was computed from, besides the zip."""
        graded = result.graded
        is_repeatable = not graded.files.problems and all(
            exercise.repeatable for exercise in graded.results.values()
        )
        with self._database.transaction(is_durable=False):
            self._database.execute(
                "REPLACE INTO attempt_results VALUES (?, ?, ?, ?)",
                *(attempt_id, basis, is_repeatable, msgspec.json.encode(result)),
            )

    def expire_results(self, keeps_repeatable: bool) -> None:
        """Have results computed again when they are next needed."""
        self._database.execute(
            "UPDATE attempt_results SET basis = '' WHERE basis != '' AND NOT (? AND is_repeatable)",
            keeps_repeatable,
        )
        self.expiry_count += not keeps_repeatable

    def find_result(self, attempt_id: str, basis: str) -> AttemptResult | None:
        rows = self._database.query(
            "SELECT result FROM attempt_results WHERE id = ? AND basis = ?", attempt_id, basis
        )
        return msgspec.json.decode(rows[0][0], type=AttemptResult) if rows else None


def _format_time(time: datetime) -> str:
    """Return text that sorts by time."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


def _to_attempt_row(row: Any, number: int) -> AttemptRow:
    return AttemptRow(row[0], row[1], row[2], datetime.fromisoformat(row[3]), row[4], number)
