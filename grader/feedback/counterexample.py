"""Searches for the smallest practice input on which a function is wrong."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from grader.feedback.case_runner import CaseRunner
from grader.results.models import Example
from grader.runner.value_formatting import MAX_CALL_LENGTH
from grader.sandbox.protocol.api import CallResult
from grader.sandbox.supervisor.api import SandboxFailure

FIRST_BATCH_SIZE = 12
_MAX_BATCH_SIZE = 48
_MAX_CANDIDATES = 6
_MAX_EARLIER_CALLS = 6
_SET_CALL_PATTERN = re.compile(rb"\bset\(")


class Counterexample(NamedTuple):
    example: Example
    indices: list[int]  # the cases that it calls: two, if the first leaves state behind
    actual: CallResult | None  # None if the call exceeded a limit


def find_counterexample(runner: CaseRunner, start: int, stop: int) -> Counterexample | None:
    """Search the current function's cases with indices from `start` up to `stop`."""
    if runner.load_function() is None:
        return None
    remaining_candidates = _MAX_CANDIDATES
    for batch in _iter_batches(start, min(stop, len(runner.function_cases.cases))):
        try:
            results = dict(zip(batch, runner.run_cases(batch), strict=True))
        except SandboxFailure:  # It does not say which call exceeded the limit.
            return next(filter(None, (_confirm_calls(runner, [index]) for index in batch)), None)
        wrong = (i for i in _sort_by_stability(runner, batch) if runner.is_wrong(i, results[i]))
        # All are judged first, since confirming one invalidates the proxies in the others.
        for index in [*islice(wrong, remaining_candidates)]:
            if found := _confirm_calls(runner, [index]) or _find_stateful_pair(runner, index):
                return found
            remaining_candidates -= 1
        if not remaining_candidates:
            break
    return None


def _iter_batches(start: int, stop: int) -> Iterator[list[int]]:
    size = FIRST_BATCH_SIZE
    while start < stop:
        yield [*range(start, min(start + size, stop))]
        start, size = start + size, min(2 * size, _MAX_BATCH_SIZE)


def _sort_by_stability(runner: CaseRunner, batch: list[int]) -> list[int]:
    """Put inputs without strings first: a set of strings has a different order in each process."""
    if not _SET_CALL_PATTERN.search(runner.source):
        return batch
    return sorted(batch, key=lambda index: "'" in runner.function_cases.cases[index].argument_text)


def _confirm_calls(runner: CaseRunner, indices: list[int]) -> Counterexample | None:
    """Repeat the calls in a new guest, as a student would who pastes them into an interpreter."""
    runner.restart()
    try:
        actual = runner.run_cases(indices)[-1]
    except SandboxFailure as failure:
        return Counterexample(runner.create_example(indices, failure), indices, None)
    if not runner.is_wrong(indices[-1], actual):
        return None
    return Counterexample(runner.create_example(indices, actual), indices, actual)


def _find_stateful_pair(runner: CaseRunner, index: int) -> Counterexample | None:
    """Case `index` is correct by itself, so find an earlier call that leaves state behind."""
    first, nearest = range(_MAX_EARLIER_CALLS), range(index - 1, index - _MAX_EARLIER_CALLS, -1)
    for earlier_index in dict.fromkeys([*first, *nearest]):
        pair = [earlier_index, index]
        is_usable = 0 <= earlier_index < index and len(runner.format_calls(pair)) <= MAX_CALL_LENGTH
        if is_usable and (found := _confirm_calls(runner, pair)):
            return found
    return None
