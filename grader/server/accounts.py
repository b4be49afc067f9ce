"""The roster's students, and the tokens by which students and staff authenticate."""

import hashlib
import secrets
import threading
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import msgspec

from grader.class_api.models import Role
from grader.server.database import STORAGE_ERRORS, Database
from grader.server.errors import ServiceError
from grader.server.file_signatures import compute_signature
from grader.submissions.roster import read_roster
from grader.submissions.roster_matching import Student, match_roster
from grader.util.errors import UserError
from grader.util.files import write_atomically
from grader.util.text import truncate_text

# A spreadsheet leaves a cell that starts with letters as it is, and a secret scanner can find it.
_TOKEN_PREFIX = "lc_"
_TOKEN_BYTES = 20
_SCHEMA = """
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE, role TEXT NOT NULL,
    key TEXT NOT NULL, name TEXT NOT NULL, issued_at TEXT NOT NULL, revoked_at TEXT);
CREATE TABLE students (key TEXT PRIMARY KEY, ids TEXT NOT NULL);
CREATE TABLE secrets (name TEXT PRIMARY KEY, value TEXT NOT NULL)
"""


class Principal(NamedTuple):
    """Whoever makes a request. A member of staff's key is their name."""

    role: Role
    key: str
    name: str
    token_id: int

    @property
    def is_staff(self) -> bool:
        return self.role != "student"


class TokenInfo(NamedTuple):
    id: int
    role: Role
    key: str
    name: str
    issued_at: str
    revoked_at: str | None


class Accounts:
    """Thread-safe. It rereads the roster when the file changes, and keeps the last good one."""

    def __init__(
        self, database: Database, roster_path: Path | None, roster_copy_path: Path | None = None
    ) -> None:
        """The last good roster is saved as `roster_copy_path`. Raises UserError without one."""
        database.add_schema("accounts", [_SCHEMA])
        self._database = database
        self._roster_path = roster_path
        self._roster_copy_path = roster_copy_path
        self._lock = threading.Lock()
        self._signature: object = None
        self._students: dict[str, Student] = {}
        self.roster_problem = ""
        if roster_path and not self.get_students():
            if not (roster_copy_path and roster_copy_path.is_file()):
                raise UserError(self.roster_problem)
            self._students = self._read_students(roster_copy_path)

    def get_students(self) -> dict[str, Student]:
        """Return the roster's students by key: the same object until the roster changes."""
        if not self._roster_path:
            return self._students
        with self._lock:
            if (signature := compute_signature([self._roster_path])) != self._signature:
                try:
                    self._reload_roster(self._roster_path)
                    self._signature, self.roster_problem = signature, ""
                except UserError as error:
                    self._signature, self.roster_problem = signature, str(error)
                except STORAGE_ERRORS as error:  # The next call tries again.
                    self.roster_problem = f"{self._roster_path} cannot be loaded: {error}"
            return self._students

    def get_student(self, key: str) -> Student:
        if (student := self.get_students().get(key)) is None:
            raise ServiceError(f"'{truncate_text(key, 60)}' is not on the roster.", 404)
        return student

    def list_former_students(self) -> list[Student]:
        """Return those who were on an earlier roster only."""
        students = self.get_students()
        return [
            Student(key, ids=ids, is_on_roster=False)
            for key, ids in self._read_known_ids().items()
            if key not in students
        ]

    def _read_known_ids(self) -> dict[str, dict[str, str]]:
        rows = self._database.query("SELECT key, ids FROM students")
        return {key: msgspec.json.decode(ids, type=dict[str, str]) for key, ids in rows}

    def _reload_roster(self, path: Path) -> None:
        content = path.read_bytes()
        students = self._read_students(path)
        copy_path = self._roster_copy_path
        if copy_path and not (copy_path.is_file() and copy_path.read_bytes() == content):
            write_atomically(copy_path, content)
        self._students = students

    def _read_students(self, path: Path) -> dict[str, Student]:
        """A student who was listed before keeps their key, even if the roster's columns change."""
        students = match_roster([], read_roster(path))
        known_ids = self._read_known_ids()
        absent_keys = known_ids.keys() - {student.key for student in students}
        keys_by_id = {item: key for key in sorted(absent_keys) for item in known_ids[key].items()}
        with self._database.transaction():
            for student in students:
                matches = {keys_by_id.get(item, "") for item in student.ids.items()} & absent_keys
                previous_ids = known_ids[next(iter(matches))] if len(matches) == 1 else {}
                # A different ID of the same kind means another person, with a reassigned login.
                first_kind, first_id = next(iter(previous_ids.items()), ("", ""))
                is_same_person = student.ids.get(first_kind, first_id) == first_id
                if previous_ids and is_same_person and student.key not in known_ids:
                    student.key = matches.pop()
                    absent_keys.remove(student.key)
                if known_ids.get(student.key) != student.ids:
                    ids = msgspec.json.encode(student.ids).decode()
                    self._database.execute("REPLACE INTO students VALUES (?, ?)", student.key, ids)
        return {student.key: student for student in students}

    def issue_token(self, role: Role, key: str, name: str) -> str:
        """Return a new token, of which only a digest is stored. Earlier ones stay valid."""
        token = _TOKEN_PREFIX + secrets.token_hex(_TOKEN_BYTES)
        self._database.execute(
            "INSERT INTO tokens (digest, role, key, name, issued_at) VALUES (?, ?, ?, ?, ?)",
            *(_hash_token(token), role, key, name, _format_now()),
        )
        return token

    def revoke_token(self, token_id: int) -> None:
        self._database.execute(
            "UPDATE tokens SET revoked_at = ? WHERE id = ? AND revoked_at IS NULL",
            *(_format_now(), token_id),
        )

    def list_tokens(self) -> list[TokenInfo]:
        sql = "SELECT id, role, key, name, issued_at, revoked_at FROM tokens ORDER BY id"
        return [TokenInfo(*row) for row in self._database.query(sql)]

    def find_token_id(self, token: str) -> int | None:
        rows = self._database.query("SELECT id FROM tokens WHERE digest = ?", _hash_token(token))
        return rows[0][0] if rows else None

    def authenticate(self, token: str) -> Principal | None:
        token_id = self.find_token_id(token)
        return None if token_id is None else self.find_principal(token_id)

    def find_principal(self, token_id: int) -> Principal | None:
        """Return None if the token is revoked, or if its student has left the roster."""
        sql = "SELECT role, key, name FROM tokens WHERE id = ? AND revoked_at IS NULL"
        for role, key, name in self._database.query(sql, token_id):
            if role != "student":
                return Principal(role, key, name, token_id)
            if student := self.get_students().get(key):
                return Principal(role, key, student.name, token_id)
        return None

    def load_secret_key(self) -> str:
        """Return the key that signs cookies, which is created once."""
        self._database.execute(
            "INSERT OR IGNORE INTO secrets VALUES ('cookies', ?)", secrets.token_hex(32)
        )
        return str(self._database.query("SELECT value FROM secrets WHERE name = 'cookies'")[0][0])


def _hash_token(token: str) -> str:
    """A token is random, so it needs no salt and no slow hash."""
    return hashlib.sha256(token.strip().encode(errors="replace")).hexdigest()


def _format_now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
