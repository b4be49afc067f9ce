"""Runs many calls of which a few may exceed a limit."""

from collections.abc import Callable, Iterator

from grader.sandbox.protocol.api import BatchCall, CallResult
from grader.sandbox.supervisor.api import SandboxFailure

_BATCH_SIZE = 50


def run_in_batches(
    call_batch: Callable[[list[BatchCall]], list[CallResult]],
    calls: list[BatchCall],
    max_failure_count: int,
) -> Iterator[CallResult | SandboxFailure]:
    """Yield one result for each of `calls`, until `max_failure_count` have exceeded a limit."""
    failure_count = 0
    batches = [calls[i : i + _BATCH_SIZE] for i in range(0, len(calls), _BATCH_SIZE)][::-1]
    while batches and failure_count < max_failure_count:
        batch = batches.pop()
        try:
            yield from call_batch(batch)
        except SandboxFailure as failure:
            if len(batch) > 1:
                batches += [[call] for call in reversed(batch)]
            else:
                failure_count += 1
                yield failure
