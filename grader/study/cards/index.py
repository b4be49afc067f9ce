"""A cache of the parsed decks and of each card's current state, for fast startup.

It is derived from the deck files and the review log, and can be deleted at any time.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from grader import __version__
from grader.course.model import Course
from grader.course.yaml_file import MAX_BYTES
from grader.study.cards.history import (
    INITIAL_CHECKPOINT,
    STATE_COLUMNS,
    Checkpoint,
    ReviewHistory,
    is_corruption_error,
)
from grader.study.sources import find_deck_paths
from grader.util.log import log_and_suppress, log_exception

FILENAME = "card-index.sqlite"
# Another release may parse decks differently.
_FORMAT_VERSION = crc32(f"2 {__version__}".encode()) >> 1

_SCHEMA = (
    "CREATE TABLE decks (deck TEXT PRIMARY KEY, checksum TEXT, title TEXT, rank REAL)",
    """CREATE TABLE cards (
        position INTEGER PRIMARY KEY,
        id TEXT, side INTEGER, deck TEXT, question TEXT, answer TEXT, note TEXT, accepted TEXT,
        UNIQUE (id, side)
    )""",
    f"""CREATE TABLE memories (id TEXT, side INTEGER, {STATE_COLUMNS}, PRIMARY KEY (id, side))
        WITHOUT ROWID""",
    "CREATE TABLE bookmark (event INTEGER, at TEXT)",
    f"INSERT INTO bookmark VALUES {INITIAL_CHECKPOINT}",
    f"PRAGMA user_version = {_FORMAT_VERSION}",
)

CardIndex = sqlite3.Connection
T = TypeVar("T")


def query_index(course: Course, history: ReviewHistory, query: Callable[[CardIndex], T]) -> T:
    """Refresh the index and return `query(index)`.

    Any statement can reveal corruption. The index is then rebuilt, so `query` may run again.
    """
    sources = find_deck_paths(course)

    def run_query(database: Path | str) -> T:
        with closing(sqlite3.connect(database, timeout=10, isolation_level=None)) as index:
            _refresh(index, course, sources, history)
            _load_suspended_ids(index, history)
            return query(index)

    for _ in range(2 if sources else 0):
        try:
            return run_query(course.create_state_directory() / FILENAME)
        except sqlite3.DatabaseError as error:
            log_exception(f"query {FILENAME}")
            if not is_corruption_error(error):
                break
            with log_and_suppress(OSError, action=f"delete {FILENAME}"):
                (course.state_directory / FILENAME).unlink()
        except OSError:
            log_exception(f"create {course.state_directory}")
            break
    return run_query(":memory:")  # the course is read-only, or the disk is full


def _refresh(
    index: CardIndex, course: Course, sources: dict[str, Path], history: ReviewHistory
) -> None:
    checksums = {name: _compute_checksum(path) for name, path in sources.items()}
    if _has_tables(index) and _read_checksums(index) == checksums:
        checkpoint = _read_checkpoint(index)
        if (
            history.has_checkpoint(checkpoint)
            and history.get_states_since(checkpoint)[0] == checkpoint
        ):
            return
    with index:
        index.execute("BEGIN IMMEDIATE")
        if not _has_tables(index):
            for statement in _SCHEMA:
                index.execute(statement)
        _sync_decks(index, course, sources, checksums)
        _sync_history(index, history)


def _load_suspended_ids(index: CardIndex, history: ReviewHistory) -> None:
    """Fill the table `suspended`, which lasts only as long as the connection."""
    index.execute("PRAGMA temp_store = MEMORY")
    index.execute("CREATE TEMP TABLE suspended (id TEXT PRIMARY KEY)")
    index.executemany("INSERT INTO suspended VALUES (?)", zip(history.get_suspended_ids()))


def _compute_checksum(path: Path) -> str:
    """Return a checksum of the content. An mtime can miss a quick edit, and changes on a copy."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    return f"{len(content)} {crc32(content)}"


def _has_tables(index: CardIndex) -> bool:
    """Return whether the schema exists. Raise DatabaseError if it has another version."""
    (version,) = index.execute("PRAGMA user_version").fetchone()
    if version not in (0, _FORMAT_VERSION):
        raise sqlite3.DatabaseError(f"index version is {version}, expected {_FORMAT_VERSION}")
    return bool(version)


def _read_checkpoint(index: CardIndex) -> Checkpoint:
    for event, timestamp in index.execute("SELECT event, at FROM bookmark"):
        return event, timestamp
    raise sqlite3.DatabaseError("the bookmark table is empty")


def _read_checksums(index: CardIndex) -> dict[str, str]:
    return dict(index.execute("SELECT deck, checksum FROM decks"))


def _sync_decks(
    index: CardIndex, course: Course, sources: dict[str, Path], checksums: dict[str, str]
) -> None:
    indexed_checksums = _read_checksums(index)
    if indexed_checksums == checksums:
        return
    from grader.study.cards.deck import load_decks, read_deck

    for name, _ in indexed_checksums.items() - checksums.items():
        index.execute("DELETE FROM decks WHERE deck = ?", (name,))
        index.execute("DELETE FROM cards WHERE deck = ?", (name,))
    for name, checksum in sorted(checksums.items() - indexed_checksums.items()):
        deck = read_deck(sources[name]).check_valid()
        has_duplicate_ids = len({entry.id for entry in deck.entries}) < len(deck.entries)
        if has_duplicate_ids or any(
            index.execute("SELECT 1 FROM cards WHERE id = ?", (entry.id,)).fetchone()
            for entry in deck.entries
        ):
            load_decks(course)  # raises the error that names both locations
        index.execute(
            "INSERT INTO decks VALUES (?, ?, ?, ?)", (name, checksum, deck.title, deck.order)
        )
        index.executemany("INSERT INTO cards VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", deck.iter_cards())


def _sync_history(index: CardIndex, history: ReviewHistory) -> None:
    checkpoint = _read_checkpoint(index)
    if not history.has_checkpoint(checkpoint):  # the log was deleted or restored from a backup
        index.execute("DELETE FROM memories")
        checkpoint = INITIAL_CHECKPOINT
    checkpoint, rows = history.get_states_since(checkpoint)
    index.executemany("REPLACE INTO memories VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
    index.execute("UPDATE bookmark SET event = ?, at = ?", checkpoint)
