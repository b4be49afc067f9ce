"""Results by key, each with the dependencies that were recorded for it, saved as each finishes.

The file is a log with a checksum on every line, so that a damaged line loses only one entry.
The format needs no version of its own: a key covers the source of the grader that wrote it.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, Self
from zlib import crc32

import msgspec

from grader.engine.dependencies import Dependencies, Dependency, read_state
from grader.engine.host_process import build_environment
from grader.grading.fingerprint import compute_digest
from grader.reporting.disk import add_path_to_errors
from grader.results.models import ExerciseResult
from grader.util.files import write_atomically

_DECODER = msgspec.json.Decoder(ExerciseResult)


class CacheEntry(NamedTuple):
    result: ExerciseResult
    # In sets that many entries share. Each set is one line of the log, keyed by its digest.
    dependency_sets: tuple[Dependencies, ...] = ()


class ResultCache:
    """A context manager. Equal results are returned as one object, so do not modify them."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._interned_records: dict[bytes, bytes] = {}  # Most records are equal.
        self._results: dict[bytes, ExerciseResult] = {}
        self._records_by_key: dict[bytes, bytes] = {}
        self._used_keys: set[bytes] = set()
        self._line_count = 0
        self._set_keys: dict[Dependencies, bytes] = {}
        self._current_sets: dict[bytes, Dependencies | None] = {}
        environment = build_environment()
        self._read_state = cache(lambda kind, name: read_state(kind, name, environment))
        if path.exists():
            with path.open("rb") as log:
                self._load_lines(log)
        self._log = path.open("ab", buffering=0)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._log.close()

    def _load_lines(self, lines: Iterable[bytes]) -> None:
        for line in filter(None, map(bytes.strip, lines)):
            self._line_count += 1
            checksum, _, record = line.partition(b" ")
            if checksum == b"%08x" % crc32(record):
                key, _, text = record.partition(b" ")
                self._records_by_key[key] = self._interned_records.setdefault(text, text)

    def get(self, key: bytes) -> CacheEntry | None:
        """Return None unless every dependency of the entry is in its recorded state."""
        if (record := self._records_by_key.get(key)) is None:
            return None
        header, _, text = record.partition(b"|")
        set_keys = header.split()
        dependency_sets = []
        for set_key in set_keys:
            if (dependencies := self._load_current_set(set_key)) is None:
                return None
            dependency_sets.append(dependencies)
        self._used_keys.update((key, *set_keys))
        if text not in self._results:
            self._results[text] = _DECODER.decode(text)
        return CacheEntry(self._results[text], tuple(dependency_sets))

    def _load_current_set(self, key: bytes) -> Dependencies | None:
        """Return the dependency set `key`, or None if it is unknown or out of date."""
        if key not in self._current_sets and key in self._records_by_key:
            dependencies = frozenset(
                Dependency(*fields) for fields in json.loads(self._records_by_key[key])
            )
            is_current = all(
                self._read_state(dependency.kind, dependency.name) == dependency.state
                for dependency in dependencies
            )
            self._current_sets[key] = dependencies if is_current else None
        return self._current_sets.get(key)

    def put(self, entries: Mapping[bytes, CacheEntry]) -> list[ExerciseResult]:
        """Save the repeatable results. Return all results, with equal ones as one object."""
        shared_results, keys = [], []
        for key, (result, dependency_sets) in entries.items():
            set_keys = [*map(self._get_set_key, dependency_sets)]
            if result.repeatable and result.score is not None and all(set_keys):
                for set_key, dependencies in zip(set_keys, dependency_sets, strict=True):
                    if set_key not in self._records_by_key:
                        self._records_by_key[set_key] = _encode_dependencies(dependencies)
                        keys.append(set_key)
                text = msgspec.json.encode(result)
                record = b" ".join(set_keys) + b"|" + text
                self._records_by_key[key] = self._interned_records.setdefault(record, record)
                result = self._results.setdefault(text, result)
                keys.append(key)
                self._used_keys.update((key, *set_keys))
            shared_results.append(result)
        self._line_count += len(keys)
        with add_path_to_errors(self._path):
            self._log.write(self._encode_lines(keys))
        return shared_results

    def _get_set_key(self, dependencies: Dependencies) -> bytes:
        """Return an empty key for a set that has an untracked dependency."""
        if dependencies not in self._set_keys:
            is_tracked = all(dependency.kind != "untracked" for dependency in dependencies)
            key = compute_digest([_encode_dependencies(dependencies)]).hex().encode()
            self._set_keys[dependencies] = key if is_tracked else b""
        return self._set_keys[dependencies]

    def _encode_lines(self, keys: Iterable[bytes]) -> bytes:
        records = (b"%s %s" % (key, self._records_by_key[key]) for key in keys)
        # The line break comes first, so that a truncated line does not corrupt the next.
        return b"".join(b"\n%08x %s" % (crc32(record), record) for record in records)

    def compact(self) -> None:
        """Remove the entries that this run did not use, if they dominate the file. Call it last."""
        if self._line_count > 3 * len(self._used_keys):
            self._log.close()
            write_atomically(self._path, self._encode_lines(sorted(self._used_keys)))

    def clear(self) -> None:
        self._log.truncate(0)
        self._used_keys.clear()
        self._records_by_key.clear()


def _encode_dependencies(dependencies: Dependencies) -> bytes:
    """Encode with `json`, because msgspec rejects the surrogates of a non-UTF-8 path."""
    return json.dumps(sorted(dependencies), separators=(",", ":")).encode()
