"""Selects the process backend for this platform."""

from grader.sandbox.confinement.policy import Policy, can_fork
from grader.sandbox.supervisor.backends.base import ProcessBackend


def create_backend(policy: Policy, directory: str) -> ProcessBackend:
    """Return a backend that confines guests by `policy` and keeps its files in `directory`."""
    if can_fork():
        from grader.sandbox.supervisor.backends.fork import ForkBackend

        return ForkBackend(policy, directory)
    from grader.sandbox.supervisor.backends.spawn import SpawnBackend

    return SpawnBackend(policy, directory)


def attach_backend(description: bytes, fds: list[int]) -> ProcessBackend:
    """Return a backend for the fork servers of another trusted process.

    The arguments come from that process's `export_handles`. The new backend owns `fds`, and
    closing it leaves the fork servers running.
    """
    from grader.sandbox.supervisor.backends.fork import ForkClientBackend

    return ForkClientBackend(description, fds)
