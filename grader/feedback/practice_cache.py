"""Caches an exercise's practice data: in memory for `grade`, and also on disk for `check`."""

import hashlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import msgspec

from grader import __version__
from grader.feedback.practice import (
    Comparisons,
    Practice,
    PracticeSource,
    create_derived_comparisons,
)
from grader.feedback.practice_builder import build_practice
from grader.feedback.practice_format import (
    DECODING_ERRORS,
    FORMAT,
    StoredPractice,
    decode_json,
    encode_json,
    from_stored_practice,
    to_stored_practice,
)
from grader.feedback.signatures import Signature, find_required_signatures
from grader.runner.context import WorkerContext
from grader.runner.suite_run import SuiteRun
from grader.util.files import write_atomically
from grader.util.log import log_and_suppress


@dataclass
class PracticeCache:
    signatures: list[Signature] | None = None
    practice: Practice | None = None
    comparisons: Comparisons | None = None


class _CacheKey(msgspec.Struct):
    key: str


def load_signatures(context: WorkerContext) -> list[Signature]:
    cache = context.get_cache(PracticeCache)
    if cache.signatures is None:
        cache.signatures = find_required_signatures(context.exercise, context.hidden_suite.source)
    return cache.signatures


def load_practice_source(context: WorkerContext) -> PracticeSource:
    """Compute whatever is not cached. That may start a guest, so no other may be running."""
    cache, signatures = context.get_cache(PracticeCache), load_signatures(context)
    if cache.comparisons is None:
        cache.comparisons = _find_comparisons(context)
    if cache.practice is None:
        order = [signature.name for signature in signatures]
        cache.practice = build_practice(context, cache.comparisons, order, context.hidden_suite)
    derived = create_derived_comparisons(context.exercise.name, cache.practice.functions)
    return PracticeSource(signatures, cache.practice, cache.comparisons | derived)


def build_handout_practice(context: WorkerContext) -> PracticeSource:
    """Return practice data in which nothing derives from a plain hidden test."""
    signatures, comparisons = load_signatures(context), _find_comparisons(context)
    order = [signature.name for signature in signatures]
    practice = build_practice(context, comparisons, order, context.public_suite)
    return PracticeSource(signatures, practice, comparisons)


def _find_comparisons(context: WorkerContext) -> Comparisons:
    """They come from a collection, since generators and judges cannot be pickled."""
    baseline, suite = context.baseline, context.hidden_suite
    test_names = {key: test.name for key, test in baseline.tests.items() if test.reference_outputs}
    if not test_names:
        return {}
    if suite.shared_collection:
        tests = suite.shared_collection.tests
    else:
        with context.create_session(context.read_reference_files()) as session:
            tests = SuiteRun(suite, session, context.private_directory, baseline).collect_tests()
    return {test_names[t.id]: t.comparison for t in tests if t.comparison and t.id in test_names}


@contextmanager
def use_disk_cache(context: WorkerContext) -> Iterator[None]:
    """Load practice data from the state directory, or save there what the block builds.

    The file is JSON, since a student can write to it, and it never affects a score.
    """
    cache = context.get_cache(PracticeCache)
    if cache.practice is not None:
        yield
        return
    path = context.course.state_directory / f"practice-{context.exercise.name}.json"
    key = _CacheKey(_compute_cache_key(context))
    test_names = [test.name for test in context.baseline.tests.values() if test.reference_outputs]
    with log_and_suppress(
        OSError, msgspec.ValidationError, *DECODING_ERRORS, action=f"read {path}"
    ):
        if msgspec.convert(data := decode_json(path.read_bytes()), _CacheKey) == key:
            cache.practice = from_stored_practice(msgspec.convert(data, StoredPractice), test_names)
    was_loaded = cache.practice is not None
    yield
    if not was_loaded and cache.practice and cache.practice.functions:
        stored = to_stored_practice(cache.practice, test_names)
        if len(stored.functions) + len(stored.derived) == len(cache.practice.functions):
            with log_and_suppress(OSError, action=f"write {path}"):
                context.course.create_state_directory()
                write_atomically(path, encode_json(stored, key))


def _compute_cache_key(context: WorkerContext) -> str:
    """Return a digest of the course files that generators, the reference and mistakes can read."""
    suite = context.hidden_suite
    code_paths = {*suite.directory.rglob("*.py"), *suite.top_directory.glob("*.py")}
    data_paths = {*suite.data_files.values(), *suite.guest_data.values()}
    parts = (
        (FORMAT, __version__, sys.version),
        [signature.name for signature in load_signatures(context)],
        sorted(context.read_reference_files().items()),
        [(str(path), path.read_bytes()) for path in sorted(code_paths) if path.is_file()],
        [(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in sorted(data_paths)],
    )
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
