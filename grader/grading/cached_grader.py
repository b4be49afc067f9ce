"""Runs solutions on an EngineSession, and reuses the results in a cache."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol, TypeVar

from grader.course.layout import to_filename, to_module_name
from grader.engine.dependencies import Dependencies
from grader.grading.cache import CacheEntry
from grader.grading.engine_session import EngineSession
from grader.grading.fingerprint import (
    compute_digest,
    compute_exercise_digests,
    compute_files_digest,
    compute_runtime_digest,
)
from grader.results.models import ExerciseResult
from grader.util.source import find_dependencies

Label = TypeVar("Label")
FileLoader = Callable[[], dict[str, bytes]]  # so that a large class is not held in memory


class Cache(Protocol):
    """The methods of `ResultCache` that a CachedGrader uses."""

    def get(self, key: bytes) -> CacheEntry | None: ...
    def put(self, entries: Mapping[bytes, CacheEntry]) -> list[ExerciseResult]: ...
    def clear(self) -> None: ...


@dataclass(slots=True)
class Lookup:
    """The results of one submission's files so far. Each mapping is by exercise name."""

    results: dict[str, ExerciseResult] = field(default_factory=dict)
    dependency_sets: dict[str, tuple[Dependencies, ...]] = field(default_factory=dict)
    pending_keys: dict[str, bytes] = field(default_factory=dict)  # of those that have to run
    # The exercise itself, and the others that its solution imports.
    related_names: dict[str, list[str]] = field(default_factory=dict)


class CachedGrader:
    """It is valid for the course's files as they were when it was created. Not thread-safe."""

    def __init__(
        self, session: EngineSession, cache: Cache, names: Iterable[str] | None = None
    ) -> None:
        """`names` are the exercises that it may grade (default: all)."""
        course = session.course
        self._session = session
        self._cache = cache
        self._runtime_digest = compute_runtime_digest(course, session.confinement)
        self._prepared_names: set[str] = set()
        self.exercise_digests = compute_exercise_digests(
            course, course.exercises if names is None else names
        )

    def look_up(self, files: dict[str, bytes], names: Sequence[str]) -> Lookup:
        """Return the cached results of the exercises `names`, and the keys of the others.

        An exercise reruns with those that it imports, because its feedback reports their failures.
        """
        lookup = Lookup()
        files_digest = compute_files_digest(files)  # Any file may import or open any other.
        keys, pending_names = {}, set()
        for name in names:
            imported_names = map(to_module_name, find_dependencies(files, to_filename(name)))
            related_names = [name, *(other for other in imported_names if other in names)]
            lookup.related_names[name] = related_names
            sources = (
                f"{other} {self.exercise_digests[other]}".encode() for other in related_names
            )
            digest = compute_digest([self._runtime_digest, files_digest, *sources])
            keys[name] = digest.hex().encode()
            if entry := self._cache.get(keys[name]):
                lookup.results[name], lookup.dependency_sets[name] = entry
            else:
                pending_names.update(related_names)
        lookup.pending_keys = {name: key for name, key in keys.items() if name in pending_names}
        return lookup

    def run_pending(
        self, jobs: Iterable[tuple[Label, Lookup, FileLoader]]
    ) -> Iterator[tuple[Label, Lookup]]:
        """Yield each job's label and lookup once it has all its results. Raises ConfinementError.

        Identical submissions run only once.
        """
        from grader.feedback.client import GradeRequest  # A fully cached run does not need it.

        groups: dict[tuple[bytes, ...], list[tuple[Label, Lookup, FileLoader]]] = {}
        for label, lookup, load_files in jobs:
            groups.setdefault(tuple(lookup.pending_keys.values()), []).append(
                (label, lookup, load_files)
            )
        for label, lookup, _ in groups.pop((), []):
            yield label, lookup
        if not groups:
            return
        self._prepare_exercises(
            {name for group in groups.values() for name in group[0][1].pending_keys}
        )
        requests = (
            GradeRequest(group, load_files(), [*lookup.pending_keys])
            for group in groups.values()
            for _, lookup, load_files in group[:1]
        )
        for group, results in self._session.grade_submissions(requests):
            _, first_lookup, _ = group[0]
            pending_keys = first_lookup.pending_keys
            dependency_sets = {
                name: self._session.get_dependencies(first_lookup.related_names[name])
                for name in pending_keys
            }
            shared_results = self._cache.put(
                {
                    key: CacheEntry(results[name], dependency_sets[name])
                    for name, key in pending_keys.items()
                }
            )
            for label, lookup, _ in group:
                lookup.results.update(zip(pending_keys, shared_results, strict=True))
                lookup.dependency_sets |= dependency_sets
                yield label, lookup

    def clear_cache_if_outdated(self) -> None:
        """Clear the cache if the course's files have changed: a result may be of either version."""
        if (
            compute_exercise_digests(self._session.course, self.exercise_digests)
            != self.exercise_digests
        ):
            self._cache.clear()

    def _prepare_exercises(self, names: set[str]) -> None:
        if new_names := names - self._prepared_names:
            self._session.prepare_exercises(
                name for name in self.exercise_digests if name in new_names
            )
            self._prepared_names |= new_names
