"""Issues and revokes tokens from the command line, whether or not the server is running."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from grader.class_api.models import Role
from grader.class_api.routes import SIGN_IN_SEPARATOR, format_sign_in_link
from grader.server.accounts import Accounts
from grader.server.audit_log import COMMAND_LINE, AuditLog
from grader.server.data_directory import create_data_directory
from grader.server.database import Database
from grader.server.options import DATABASE_FILENAME
from grader.submissions.attempt_store import ROSTER_FILENAME
from grader.submissions.roster_matching import Student
from grader.submissions.student_index import StudentIndex
from grader.util.errors import UserError
from grader.util.tables import format_csv
from grader.util.text import format_count, truncate_text

_COLUMNS = ("student", "name", "token")


class Holder(NamedTuple):
    role: Role
    key: str
    name: str


def format_token_table(issued: Sequence[tuple[Holder, str]], base_url: str | None) -> str:
    rows = [[*_COLUMNS], *([holder.key, holder.name, token] for holder, token in issued)]
    if base_url:
        rows[0].append("link")
        for row in rows[1:]:
            row.append(format_sign_in_link(base_url, row[-1]))
    return format_csv(rows)


class TokenAdmin:
    def __init__(self, database: Database, roster_path: Path | None) -> None:
        self._database = database
        self.accounts = Accounts(database, roster_path)
        self._audit_log = AuditLog(database)

    def select_students(self, identifiers: Sequence[str], is_new_only: bool) -> list[Holder]:
        """Return the students that `identifiers` name or, for none, the whole roster."""
        students = [*self.accounts.get_students().values()]
        if identifiers:
            index = StudentIndex(students)
            students = [
                _resolve_student(index, text, "is not on the roster") for text in identifiers
            ]
        tokens = self.accounts.list_tokens() if is_new_only else []
        served_keys = {t.key for t in tokens if t.role == "student" and not t.revoked_at}
        return [Holder("student", s.key, s.name) for s in students if s.key not in served_keys]

    def issue_tokens(
        self, holders: Sequence[Holder], output_path: Path | None, base_url: str | None
    ) -> list[tuple[Holder, str]]:
        """Issue a token to each holder. If `output_path` cannot be written, none is issued."""
        if not all(holder.key for holder in holders):
            raise UserError("A member of staff needs a name, for the log of who changed what.")
        with self._database.transaction():
            issued = [(holder, self.accounts.issue_token(*holder)) for holder in holders]
            names = truncate_text(", ".join(f"{h.key} ({h.role})" for h in holders), 400)
            details = f"{format_count(len(holders), 'token')}: {names}"
            self._audit_log.record(COMMAND_LINE, "issue tokens", details=details)
            if output_path:
                _write_private_table(output_path, format_token_table(issued, base_url))
        return issued

    def revoke_tokens(self, identifier: str) -> tuple[int, str]:
        """Revoke the token `identifier`, or all of a person's. Return their count and holder."""
        tokens = self.accounts.list_tokens()
        token_id = self.accounts.find_token_id(identifier.rpartition(SIGN_IN_SEPARATOR)[2])
        selected = [t for t in tokens if t.id == token_id or t.key == identifier]
        selected = selected or [
            t for t in tokens if t.role != "student" and t.key.casefold() == identifier.casefold()
        ]
        if not selected:
            students = [
                *self.accounts.get_students().values(),
                *self.accounts.list_former_students(),
            ]
            key = _resolve_student(StudentIndex(students), identifier, "has no token").key
            selected = [t for t in tokens if (t.role, t.key) == ("student", key)]
        holder_key = selected[0].key if selected else identifier
        valid_ids = [token.id for token in selected if not token.revoked_at]
        with self._database.transaction():
            for valid_id in valid_ids:
                self.accounts.revoke_token(valid_id)
            details = f"{format_count(len(valid_ids), 'token')} of {holder_key}"
            self._audit_log.record(COMMAND_LINE, "revoke tokens", details=details)
        return len(valid_ids), holder_key


@contextmanager
def open_token_admin(
    data_directory: Path, roster_path: Path | None, can_create: bool
) -> Iterator[TokenAdmin]:
    """Without `roster_path`, the students are those of the server's last good roster."""
    if can_create:
        create_data_directory(data_directory)
    elif not (data_directory / DATABASE_FILENAME).is_file():
        raise UserError("is not a server's data directory. Check --data.", data_directory)
    if not roster_path and (data_directory / ROSTER_FILENAME).is_file():
        roster_path = data_directory / ROSTER_FILENAME
    with Database(data_directory / DATABASE_FILENAME) as database:
        yield TokenAdmin(database, roster_path)


def _resolve_student(index: StudentIndex, identifier: str, absence_phrase: str) -> Student:
    try:
        student = index.resolve_student([identifier])
    except ValueError as error:
        raise UserError(str(error)) from None
    if student is None:
        # Truncated, because it may be a mistyped token.
        raise UserError(f"'{truncate_text(identifier, 24)}' {absence_phrase}.")
    return student


def _write_private_table(path: Path, text: str) -> None:
    """Write `text` for its owner alone. Only an earlier table of tokens is overwritten."""
    if path.is_file() and (content := path.read_bytes()):
        if ",".join(_COLUMNS).encode() not in content.partition(b"\n")[0]:
            raise UserError("exists, and is not a table of tokens. Choose another --out.", path)
        path.chmod(0o600)
    with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        # Excel misreads non-ASCII text unless the file starts with a byte order mark.
        file.write(text.encode("utf-8" if text.isascii() else "utf-8-sig"))
