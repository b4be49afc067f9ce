"""The log of who changed what."""

from datetime import UTC, datetime
from typing import NamedTuple

from grader.server.accounts import Principal
from grader.server.database import Database

# The actor of what `grader tokens` and the options of `grader serve` change.
COMMAND_LINE = Principal("teacher", "command line", "command line", 0)

_SCHEMA = """
CREATE TABLE audit_log (
    id INTEGER PRIMARY KEY AUTOINCREMENT, time TEXT NOT NULL, actor TEXT NOT NULL,
    role TEXT NOT NULL, action TEXT NOT NULL, assignment TEXT NOT NULL, student TEXT NOT NULL,
    details TEXT NOT NULL)
"""


class AuditEntry(NamedTuple):
    id: int
    time: datetime
    actor: str
    role: str
    action: str
    assignment: str
    student: str
    details: str


class AuditLog:
    def __init__(self, database: Database) -> None:
        database.add_schema("audit_log", [_SCHEMA])
        self._database = database

    def record(
        self,
        principal: Principal,
        action: str,
        assignment: str = "",
        student: str = "",
        details: str = "",
    ) -> None:
        self._database.execute(
            "INSERT INTO audit_log VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            *(datetime.now(UTC).isoformat(), principal.name or principal.key, principal.role),
            *(action, assignment, student, details),
        )

    def list_entries(self, before_id: int | None = None, limit: int = 100) -> list[AuditEntry]:
        """Return the newest `limit` entries whose ID is below `before_id`, newest first."""
        rows = self._database.query(
            "SELECT * FROM audit_log WHERE ? IS NULL OR id < ? ORDER BY id DESC LIMIT ?",
            *(before_id, before_id, limit),
        )
        return [AuditEntry(row[0], datetime.fromisoformat(row[1]), *row[2:]) for row in rows]
