"""Keeps a slow value up to date in a thread, while requests wait for it only briefly."""

import threading
import time
from collections.abc import Callable
from typing import Generic, NamedTuple, TypeVar

from grader.server.logs import logger
from grader.util.errors import InternalError, UserError

Value = TypeVar("Value")

_RETRY_DELAY_SECONDS = 10


class JobState(NamedTuple, Generic[Value]):
    value: Value | None = None  # of the last run that succeeded
    version: str = ""  # of `value`
    problem: str = ""  # why the last run failed


class BackgroundJob(Generic[Value]):
    """Runs one computation at a time. `waiter_slots` bounds the request threads that wait."""

    def __init__(self, waiter_slots: threading.Semaphore) -> None:
        self.state: JobState[Value] = JobState()
        self._waiter_slots = waiter_slots
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._failure = ("", 0.0)  # the version, and the time at which to try it again

    def update(
        self, version: str, compute_value: Callable[[], Value], timeout_seconds: float
    ) -> JobState[Value]:
        """Compute the value of `version`, unless it is known. Return the state by the timeout."""
        deadline = time.monotonic() + timeout_seconds
        for _ in range(2):  # The first thread may be computing an older version.
            thread = self._start_if_outdated(version, compute_value)
            if not thread or not self._waiter_slots.acquire(blocking=False):
                break
            try:
                thread.join(max(deadline - time.monotonic(), 0))
            finally:
                self._waiter_slots.release()
        return self.state

    def _start_if_outdated(
        self, version: str, compute_value: Callable[[], Value]
    ) -> threading.Thread | None:
        """Return the running thread, or None if there is nothing to wait for."""
        with self._lock:
            failed_version, retry_time = self._failure
            if version == self.state.version:
                self.state = self.state._replace(problem="")
                return None
            if version == failed_version and time.monotonic() < retry_time:
                return None
            if not (self._thread and self._thread.is_alive()):
                arguments = (version, compute_value)
                self._thread = threading.Thread(target=self._run, args=arguments, daemon=True)
                self._thread.start()
            return self._thread

    def _run(self, version: str, compute_value: Callable[[], Value]) -> None:
        try:
            self.state = JobState(compute_value(), version)
        except Exception as error:
            is_expected = isinstance(error, UserError | InternalError | OSError)
            logger.error("%s", error, exc_info=not is_expected)
            self._failure = version, time.monotonic() + _RETRY_DELAY_SECONDS
            self.state = self.state._replace(problem=str(error))
