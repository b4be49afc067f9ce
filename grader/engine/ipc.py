"""Length-prefixed pickles between the command, the host and its forks, all of which are trusted."""

import pickle
from os import read  # bound now, because a suite may patch the os module
from typing import Any, NamedTuple

from grader.engine.dependencies import Dependencies
from grader.engine.tasks import Task
from grader.sandbox.confinement.policy import Policy

_HEADER_BYTES = 8
_MAX_READ_BYTES = 1 << 20


class HostSettings(NamedTuple):
    """The first message to the host. The second is the Course, and the rest are TaskRequests."""

    policy: Policy
    job_count: int
    is_verbose: bool
    records_dependencies: bool


class TaskRequest(NamedTuple):
    task_id: int
    task: Task[Any]


class TaskReply(NamedTuple):
    task_id: int
    result: Any  # the handler's return value, a TaskFailure, or an error for the command to raise
    dependencies: Dependencies = frozenset()  # what the task read, if that is being recorded


def encode_frame(value: object) -> bytes:
    body = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    return len(body).to_bytes(_HEADER_BYTES, "big") + body


def decode_frame(frame: bytes) -> Any:
    return pickle.loads(memoryview(frame)[_HEADER_BYTES:])


def read_frame(fd: int) -> bytes | None:
    """Return one whole frame from `fd`, or None if the other end has closed it."""
    header = _read_exactly(fd, _HEADER_BYTES)
    body = header and _read_exactly(fd, int.from_bytes(header, "big"))
    return header + body if header and body else None


def _read_exactly(fd: int, byte_count: int) -> bytes | None:
    chunks = []
    while byte_count:
        if not (chunk := read(fd, min(byte_count, _MAX_READ_BYTES))):
            return None
        chunks.append(chunk)
        byte_count -= len(chunk)
    return b"".join(chunks)
