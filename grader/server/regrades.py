"""Students' requests for a regrade, and the staff's answers."""

import threading
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import msgspec

from grader.class_api.models import Regrade, RegradeRequest
from grader.grading.adjustments import NO_ANSWER_DIGEST
from grader.server.accounts import Principal
from grader.server.adjustments import AdjustmentBook
from grader.server.assignments import AssignmentCatalog
from grader.server.attempt_index import AttemptIndex
from grader.server.audit_log import AuditLog
from grader.server.database import Database
from grader.server.errors import ServiceError
from grader.util.text import truncate_text

_MAX_TEXT_LENGTH = 4000
# The columns are the fields of `Regrade`, in order.
_SCHEMA = """
CREATE TABLE regrades (
    id INTEGER PRIMARY KEY AUTOINCREMENT, assignment TEXT NOT NULL, student TEXT NOT NULL,
    exercise TEXT NOT NULL, reason TEXT NOT NULL, requested_at TEXT NOT NULL, answered_at TEXT,
    answered_by TEXT NOT NULL DEFAULT '', answer TEXT NOT NULL DEFAULT '');
CREATE INDEX regrades_by_student ON regrades (student)
"""


class RegradeQueue:
    def __init__(
        self,
        database: Database,
        catalog: AssignmentCatalog,
        attempts: AttemptIndex,
        adjustments: AdjustmentBook,
        audit_log: AuditLog,
        read_answer_digests: Callable[[str, str], dict[str, str]],
    ) -> None:
        """`read_answer_digests(name, key)` returns those of the student's attempt that counts."""
        database.add_schema("regrades", [_SCHEMA])
        self._database = database
        self._catalog = catalog
        self._attempts = attempts
        self._adjustments = adjustments
        self._audit_log = audit_log
        self._read_answer_digests = read_answer_digests
        self._answer_lock = threading.Lock()

    def list_regrades(self, key: str | None = None, is_open: bool | None = None) -> list[Regrade]:
        """Return the requests of the student `key`, or of all students, oldest first."""
        rows = (
            self._database.query("SELECT * FROM regrades ORDER BY id")
            if key is None
            else self._database.query("SELECT * FROM regrades WHERE student = ? ORDER BY id", key)
        )
        return [r for r in map(_to_regrade, rows) if is_open in (None, r.answered_at is None)]

    def get_regrade(self, regrade_id: int) -> Regrade:
        # As text, because SQLite cannot bind an integer of more than 64 bits.
        for row in self._database.query("SELECT * FROM regrades WHERE id = ?", str(regrade_id)):
            return _to_regrade(row)
        raise ServiceError(f"There is no regrade request {regrade_id}.", 404)

    def add_request(self, principal: Principal, name: str, request: RegradeRequest) -> Regrade:
        """A student has one open request for an exercise. Repeating it returns the same one."""
        assignment, exercise = self._catalog.get_visible(principal, name), request.exercise
        if exercise not in (*assignment.exercises, *assignment.quizzes):
            raise ServiceError(
                f"{assignment.title} has no exercise '{truncate_text(exercise, 60)}'. "
                f"It has {', '.join((*assignment.exercises, *assignment.quizzes))}."
            )
        reason = _validate_text(request.reason, "reason")
        if exercise in assignment.exercises and not self._attempts.list_attempts(
            name, principal.key
        ):
            raise ServiceError(f"You have not submitted {assignment.title}.", 409)
        with self._database.transaction():
            for regrade in self.list_regrades(principal.key, is_open=True):
                if (regrade.assignment, regrade.exercise) == (name, exercise):
                    if regrade.reason == reason:
                        return regrade
                    raise ServiceError(f"Your request about {exercise} is still open.", 409)
            cursor = self._database.execute(
                "INSERT INTO regrades (assignment, student, exercise, reason, requested_at) "
                "VALUES (?, ?, ?, ?, ?)",
                *(name, principal.key, exercise, reason, datetime.now(UTC).isoformat()),
            )
            return self.get_regrade(cursor.lastrowid or 0)

    def answer_request(
        self, principal: Principal, regrade_id: int, answer: str, score_text: str = ""
    ) -> Regrade:
        """Close the request. A `score_text` also overrides the score of the current answer."""
        answer = _validate_text(answer, "answer")
        with self._answer_lock:
            regrade = self.get_regrade(regrade_id)
            name, key = regrade.assignment, regrade.student
            if regrade.answered_at:
                raise ServiceError(f"{regrade.answered_by} has already answered this request.", 409)
            if score_text.strip():
                exercise, digest = regrade.exercise, ""
                if exercise in self._catalog.get_visible(principal, name).exercises:
                    digest = self._read_answer_digests(name, key).get(exercise, NO_ANSWER_DIGEST)
                self._adjustments.set_override(
                    principal, name, key, exercise, score_text, answer_digest=digest
                )
            with self._database.transaction():
                self._database.execute(
                    "UPDATE regrades SET answered_at = ?, answered_by = ?, answer = ? WHERE id = ?",
                    *(datetime.now(UTC).isoformat(), principal.name, answer, regrade_id),
                )
                details = f"{regrade.exercise}: {answer}"
                self._audit_log.record(principal, "answer regrade", name, key, details)
        return self.get_regrade(regrade_id)


def _validate_text(text: str, field_name: str) -> str:
    if not 0 < len(text := text.strip()) <= _MAX_TEXT_LENGTH:
        raise ServiceError(f"The {field_name} must have 1 to {_MAX_TEXT_LENGTH} characters.")
    return text


def _to_regrade(row: Any) -> Regrade:
    return msgspec.convert(dict(zip(Regrade.__struct_fields__, row, strict=True)), Regrade)
