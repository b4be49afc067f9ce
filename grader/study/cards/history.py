"""The append-only review log, which is the only record of a student's work on cards.

Each event stores the card's complete ReviewState after it. The last event of a card is therefore
its current state, and nothing is replayed at startup or after an fsrs upgrade.
"""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any, Self

from grader.course.model import Course
from grader.study.cards.days import get_study_day
from grader.study.cards.model import CardKey, Rating, ReviewState
from grader.util.errors import UserError

FILENAME = "card-history.sqlite"

STATE_COLUMNS = ", ".join(ReviewState._fields)
_EVENTS_SCHEMA = (
    """CREATE TABLE events (
        event INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        kind TEXT NOT NULL CHECK (kind IN ('review', 'undo', 'forward')),
        id TEXT NOT NULL,
        side INTEGER NOT NULL,
        rating INTEGER,
        undoes INTEGER REFERENCES events,
        reviews INTEGER NOT NULL,
        misses INTEGER NOT NULL,
        stability REAL,
        difficulty REAL,
        last_day INTEGER,
        due_day INTEGER,
        brought_forward INTEGER NOT NULL
    )""",
    "CREATE INDEX by_card ON events (id, side)",
    "CREATE INDEX first_reviews ON events (last_day) WHERE reviews = 1",
    "CREATE UNIQUE INDEX undone ON events (undoes) WHERE undoes IS NOT NULL",
    """CREATE VIEW standing_reviews AS SELECT * FROM events AS review WHERE kind = 'review'
        AND NOT EXISTS (SELECT 1 FROM events WHERE undoes = review.event)""",
)
_SUSPENSIONS_SCHEMA = (
    """CREATE TABLE suspensions (
        event INTEGER PRIMARY KEY,
        at TEXT NOT NULL,
        id TEXT NOT NULL,
        is_suspended INTEGER NOT NULL
    )""",
)
# The statements at index N migrate version N to N + 1. An empty file has version 0.
_MIGRATIONS = (_EVENTS_SCHEMA, _SUSPENSIONS_SCHEMA)
FORMAT_VERSION = len(_MIGRATIONS)

Checkpoint = tuple[int, str]  # an event's number and timestamp, which identify one log
INITIAL_CHECKPOINT: Checkpoint = (0, "")


class ReviewHistory:
    """The review log. The first write creates the file, so reads need no write access."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._path = course.state_directory / FILENAME
        self._connection: sqlite3.Connection | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._connection:
            self._connection.close()

    def get_state(self, key: CardKey) -> ReviewState:
        return self._get_state_before(key, 2**62)

    def count_new_cards_seen(self, day: int) -> int:
        """Return the number of cards that had their first review on study day `day`."""
        query = "SELECT count(*) FROM standing_reviews WHERE reviews = 1 AND last_day = ?"
        return sum(count for (count,) in self._query(query, day))

    def get_last_review(self) -> tuple[int, CardKey] | None:
        """Return the event number and card key of the last review that has not been undone."""
        rows = self._query("SELECT event, id, side FROM standing_reviews ORDER BY 1 DESC LIMIT 1")
        return (rows[0][0], rows[0][1:]) if rows else None

    def get_suspended_ids(self) -> set[str]:
        query = "SELECT id, is_suspended FROM suspensions ORDER BY event"
        latest_states = dict(self._query(query, min_version=2))
        return {card_id for card_id, is_suspended in latest_states.items() if is_suspended}

    def has_checkpoint(self, checkpoint: Checkpoint) -> bool:
        query = "SELECT 1 FROM events WHERE event = ? AND at = ?"
        return checkpoint == INITIAL_CHECKPOINT or bool(self._query(query, *checkpoint))

    def get_states_since(self, checkpoint: Checkpoint) -> tuple[Checkpoint, list[tuple[Any, ...]]]:
        """Return a new checkpoint, and the key and state of each card changed since."""
        rows = self._query(
            f"""SELECT event, at, id, side, {STATE_COLUMNS} FROM events WHERE event IN (
                SELECT max(event) FROM events NOT INDEXED WHERE event > ? GROUP BY id, side
            ) ORDER BY event""",
            checkpoint[0],
        )
        latest_checkpoint = rows[-1][:2] if rows else checkpoint
        return latest_checkpoint, [row[2:] for row in rows]

    def check_writable(self) -> None:
        """Raise UserError if the log is read-only, before the student has answered a card."""
        directory = self._path.parent if self._path.parent.exists() else self._course.root
        if not all(os.access(path, os.W_OK) for path in (directory, self._path) if path.exists()):
            raise UserError(
                "is read-only, so answers cannot be saved. Copy the course to a directory of your "
                "own, or practise with --cram.",
                self._course.state_directory,
            )

    def record_review(
        self,
        key: CardKey,
        rating: Rating,
        now: datetime,
        schedule: Callable[[ReviewState], ReviewState],
    ) -> int:
        """Save a review with the state that `schedule` returns, and return its event number."""
        with self._write_transaction():
            return self._insert_event(
                "review", key, now, schedule(self.get_state(key)), rating=rating
            )

    def undo_review(self, event: int, key: CardKey, now: datetime) -> bool:
        """Revert review `event`. Return False if it is no longer the card's last review."""
        with self._write_transaction():
            query = "SELECT max(event) FROM standing_reviews WHERE id = ? AND side = ?"
            if self._query(query, *key) != [(event,)]:
                return False
            self._insert_event("undo", key, now, self._get_state_before(key, event), undoes=event)
            return True

    def bring_forward(self, keys: Iterable[CardKey], now: datetime) -> None:
        """Make the cards with `keys` due today, ahead of the other due cards."""
        today = get_study_day(now)
        with self._write_transaction():
            for key in keys:
                state = self.get_state(key)
                due_state = state._replace(
                    due_day=min(state.due_day or today, today), brought_forward=True
                )
                if due_state != state:
                    self._insert_event("forward", key, now, due_state)

    def set_suspended(self, ids: Iterable[str], is_suspended: bool, now: datetime) -> list[str]:
        """Suspend or unsuspend the cards with `ids`, and return the IDs whose state changed."""
        with self._write_transaction():
            suspended_ids = self.get_suspended_ids()
            changed_ids = [
                card_id
                for card_id in dict.fromkeys(ids)
                if (card_id in suspended_ids) != is_suspended
            ]
            self._connect().executemany(
                "INSERT INTO suspensions VALUES (NULL, ?, ?, ?)",
                [(now.astimezone().isoformat(), card_id, is_suspended) for card_id in changed_ids],
            )
            return changed_ids

    def _get_state_before(self, key: CardKey, event: int) -> ReviewState:
        rows = self._query(
            f"""SELECT {STATE_COLUMNS} FROM events WHERE id = ? AND side = ? AND event < ?
                ORDER BY event DESC LIMIT 1""",
            *key,
            event,
        )
        return ReviewState(*rows[0]) if rows else ReviewState()

    def _insert_event(
        self,
        kind: str,
        key: CardKey,
        now: datetime,
        state: ReviewState,
        rating: Rating | None = None,
        undoes: int | None = None,
    ) -> int:
        row = (now.astimezone().isoformat(), kind, *key, rating, undoes, *state)
        statement = f"INSERT INTO events VALUES (NULL{', ?' * len(row)})"
        return self._connect().execute(statement, row).lastrowid or 0

    def _query(self, query: str, *parameters: object, min_version: int = 1) -> list[Any]:
        with self._translate_errors():
            if not self._path.exists() or self._read_version() < min_version:
                return []
            return self._connect().execute(query, parameters).fetchall()

    @contextmanager
    def _write_transaction(self) -> Iterator[None]:
        self._course.create_state_directory()
        with self._translate_errors(), self._connect() as connection:
            # Lock before reading, so that a concurrent session sees this review's state.
            connection.execute("BEGIN IMMEDIATE")
            for statements in _MIGRATIONS[self._read_version() :]:
                for statement in (*statements, f"PRAGMA user_version = {FORMAT_VERSION}"):
                    connection.execute(statement)
            yield

    def _connect(self) -> sqlite3.Connection:
        # The default journal, unlike a write-ahead log, leaves one file that can be copied.
        if not self._connection:
            self._connection = sqlite3.connect(self._path, timeout=30, isolation_level=None)
        return self._connection

    def _read_version(self) -> int:
        """Return the file's format version. Raise UserError if it is too new."""
        (version,) = self._connect().execute("PRAGMA user_version").fetchone()
        if version > FORMAT_VERSION:
            raise UserError(
                f"was written by a newer Levelcheck (format {version}; this one reads "
                f"{FORMAT_VERSION}). Upgrade Levelcheck to go on. The file has not been changed.",
                self._path,
            )
        return int(version)

    @contextmanager
    def _translate_errors(self) -> Iterator[None]:
        """Convert SQLite errors to UserError."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            if is_corruption_error(error):
                problem = "is damaged. Restore it from a backup, or rename it to start afresh."
            else:
                problem = (
                    f"cannot be used ({error}). Check that the directory is writable, that "
                    "the disk has room, and that no other program has the file open."
                )
            raise UserError(problem, self._path) from None


def is_corruption_error(error: sqlite3.DatabaseError) -> bool:
    """Return whether `error` is due to file content, not permissions, locks or disk space."""
    name = getattr(error, "sqlite_errorname", "").removeprefix("SQLITE_")
    return not name.startswith(("BUSY", "CANTOPEN", "FULL", "IOERR", "LOCKED", "PERM", "READONLY"))
