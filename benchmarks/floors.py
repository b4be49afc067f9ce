"""Measures the costs that no faster code can avoid: forks, and round trips through pipes."""

import gc
import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from importlib import import_module
from pathlib import Path

from grader.sandbox.confinement.policy import Policy
from grader.sandbox.supervisor.api import SandboxSession, TimeLimits, create_backend


@contextmanager
def _pin_to_one_core() -> Iterator[None]:
    """A job's processes share a core, so the time is that of one job."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def time_empty_task(directory: Path, run_count: int = 300) -> float:
    """Return the mean seconds to fork a worker, which loads an empty module in a new guest."""
    import_module("grader.worker.dispatch")  # A fork's cost depends on the size of the process.
    gc.freeze()
    directory.mkdir()
    with _pin_to_one_core(), closing(create_backend(Policy("landlock"), str(directory))) as backend:
        backend.wait_until_ready()
        start_time = time.perf_counter()
        for _ in range(run_count):
            if not (pid := os.fork()):
                with SandboxSession(backend, {"empty.py": b""}) as session:
                    session.start_process()
                    session.start_timer(TimeLimits(cpu_seconds=1, sleep_seconds=1))
                    session.load_module("empty")
                os._exit(0)
            os.waitpid(pid, 0)
        return (time.perf_counter() - start_time) / run_count


def time_round_trip(run_count: int = 50_000) -> float:
    """Return the mean seconds to send one byte to another Python process and get it back."""
    (request_read, request_write), (reply_read, reply_write) = os.pipe(), os.pipe()
    with _pin_to_one_core():
        if not (pid := os.fork()):
            for _ in range(run_count):
                os.write(reply_write, os.read(request_read, 1))
            os._exit(0)
        start_time = time.perf_counter()
        for _ in range(run_count):
            os.write(request_write, b"x")
            os.read(reply_read, 1)
        seconds = time.perf_counter() - start_time
    os.waitpid(pid, 0)
    for fd in (request_read, request_write, reply_read, reply_write):
        os.close(fd)
    return seconds / run_count
