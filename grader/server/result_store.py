"""The cache of exercise results, in the database, so that it takes no memory as it grows."""

import json
from collections.abc import Mapping
from functools import cache

import msgspec

from grader.engine.dependencies import Dependencies, Dependency, read_state
from grader.engine.host_process import build_environment
from grader.grading.cache import CacheEntry
from grader.grading.fingerprint import compute_digest
from grader.results.models import ExerciseResult
from grader.server.database import Database

_SCHEMA = """
CREATE TABLE results (key BLOB PRIMARY KEY, set_keys TEXT NOT NULL, result BLOB NOT NULL);
CREATE TABLE dependency_sets (key TEXT PRIMARY KEY, dependencies TEXT NOT NULL)
"""
_DECODER = msgspec.json.Decoder(ExerciseResult)


class ResultStore:
    """A thread-safe `ResultCache`. An instance checks each set of dependencies only once."""

    def __init__(self, database: Database) -> None:
        database.add_schema("results", [_SCHEMA])
        self._database = database
        self._environment = build_environment()
        self._current_sets: dict[str, Dependencies | None] = {}
        self._set_keys: dict[Dependencies, str] = {}
        self._teacher_dependencies: dict[str, list[Dependency]] = {}

    def get(self, key: bytes) -> CacheEntry | None:
        sql = "SELECT set_keys, result FROM results WHERE key = ?"
        for set_keys, result in self._database.query(sql, key):
            sets = [self._load_current_set(set_key) for set_key in set_keys.split()]
            if None not in sets:
                return CacheEntry(_DECODER.decode(result), tuple(s for s in sets if s is not None))
        return None

    def put(self, entries: Mapping[bytes, CacheEntry]) -> list[ExerciseResult]:
        """Save the repeatable results, and return all results."""
        rows = []
        for key, (result, dependency_sets) in entries.items():
            set_keys = [*map(self._save_set, dependency_sets)]
            if result.repeatable and result.score is not None and all(set_keys):
                rows.append((key, " ".join(set_keys), msgspec.json.encode(result)))
        with self._database.transaction(is_durable=False):
            for row in rows:
                self._database.execute("REPLACE INTO results VALUES (?, ?, ?)", *row)
        return [entry.result for entry in entries.values()]

    def clear(self) -> None:
        self._database.execute("DELETE FROM results")

    def remove_outdated_sets(self) -> bool:
        """Remove each set in which a teacher's file has changed. Return whether there was one."""
        outdated_keys, is_current = [], cache(self._is_current)  # The sets overlap.
        for (key,) in self._database.query("SELECT key FROM dependency_sets"):
            if key not in self._teacher_dependencies:
                dependencies = self._read_set(key) or ()
                self._teacher_dependencies[key] = [d for d in dependencies if not d.is_runtime]
            if not all(map(is_current, self._teacher_dependencies[key])):
                outdated_keys.append(key)
        for key in outdated_keys:
            self._database.execute("DELETE FROM dependency_sets WHERE key = ?", key)
        return bool(outdated_keys)

    def _is_current(self, dependency: Dependency) -> bool:
        return read_state(dependency.kind, dependency.name, self._environment) == dependency.state

    def _read_set(self, key: str) -> Dependencies | None:
        rows = self._database.query("SELECT dependencies FROM dependency_sets WHERE key = ?", key)
        return frozenset(Dependency(*item) for item in json.loads(rows[0][0])) if rows else None

    def _load_current_set(self, key: str) -> Dependencies | None:
        if key not in self._current_sets:
            dependencies = self._read_set(key)
            is_current = dependencies is not None and all(map(self._is_current, dependencies))
            self._current_sets[key] = dependencies if is_current else None
        return self._current_sets[key]

    def _save_set(self, dependencies: Dependencies) -> str:
        """Return the key of `dependencies`, which is empty if one of them is untracked."""
        if dependencies not in self._set_keys:
            key = ""
            if all(dependency.kind != "untracked" for dependency in dependencies):
                text = json.dumps(sorted(dependencies))  # msgspec rejects a non-UTF-8 path.
                key = compute_digest([text.encode()]).hex()
                self._database.execute("REPLACE INTO dependency_sets VALUES (?, ?)", key, text)
                self._current_sets[key] = dependencies
            self._set_keys[dependencies] = key
        return self._set_keys[dependencies]
