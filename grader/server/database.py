"""The server's SQLite database, with a schema version for each component."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

from grader.util.errors import UserError

# What a write to the data directory raises, such as when its disk is full.
STORAGE_ERRORS = (OSError, sqlite3.OperationalError)
_BUSY_TIMEOUT_SECONDS = 30


class Database:
    """A context manager with one connection, which threads share under a lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        path.touch(0o600)  # SQLite gives its journal files the same mode.
        self._connection = sqlite3.connect(
            path, _BUSY_TIMEOUT_SECONDS, isolation_level=None, check_same_thread=False
        )
        try:
            self.query("PRAGMA journal_mode = WAL")
            self.execute(
                "CREATE TABLE IF NOT EXISTS schema_versions (component TEXT PRIMARY KEY, version)"
            )
        except sqlite3.DatabaseError as error:
            self._connection.close()
            raise UserError(f"cannot be opened ({error}).", path) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._connection.close()

    def add_schema(self, component: str, scripts: Sequence[str]) -> None:
        """Apply those of `scripts` that are new. Each is statements separated by semicolons.

        Raises UserError if the database has a later version of `component`.
        """
        with self.transaction():
            rows = self.query("SELECT version FROM schema_versions WHERE component = ?", component)
            version = rows[0][0] if rows else 0
            if version > len(scripts):
                raise UserError(
                    f"has version {version} of '{component}', from a newer Levelcheck. Upgrade.",
                    self.path,
                )
            for script in scripts[version:]:
                for statement in script.split(";"):  # `executescript` would end the transaction.
                    self.execute(statement)
            if version < len(scripts):
                self.execute("REPLACE INTO schema_versions VALUES (?, ?)", component, len(scripts))

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(sql, parameters).fetchall()

    def execute(self, sql: str, *parameters: object) -> sqlite3.Cursor:
        """Run a statement. Outside a transaction, its change is on the disk when this returns."""
        with self._lock:
            return self._connection.execute(sql, parameters)

    @contextmanager
    def transaction(self, is_durable: bool = True) -> Iterator[None]:
        """Commit all of the block's changes or none. A nested transaction joins the outer one.

        Unless `is_durable`, the commit does not wait for the disk, so a power cut can undo it.
        """
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            if not is_durable:
                self.execute("PRAGMA synchronous = NORMAL")
            try:
                self.execute("BEGIN IMMEDIATE")
                with self._connection:
                    yield
            finally:
                if not is_durable:
                    self.execute("PRAGMA synchronous = FULL")
