"""The order in which attempts are graded."""

import math
import threading
import time
from collections.abc import Callable

# A student's grading time counts for half as much after this long.
_HALF_LIFE_SECONDS = 120.0
# So that a resubmission waits behind first attempts only briefly, and an endless loop for long.
_DELAY_PER_USED_SECOND = 4.0
_BACKLOG_STUDENT_COUNT = 12
_SLOW_STUDENT_SECONDS = 3.0


class FairQueue:
    """A thread-safe queue that runs one attempt of a student at a time, their newest first.

    Students are served in order of arrival, delayed in proportion to the grading time that they
    have recently used. The delay changes only the order: a free worker never waits for it.
    """

    def __init__(self, get_time: Callable[[], float] = time.monotonic) -> None:
        self._get_time = get_time
        self._condition = threading.Condition()
        self._ids_by_student: dict[str, list[str]] = {}
        self._priorities: dict[str, float] = {}  # of the students who wait; the lowest is next
        self._running: dict[str, tuple[str, float]] = {}  # an attempt's ID and its start time
        self._usage: dict[str, tuple[float, float]] = {}  # seconds used, and when that was

    def add(self, student_key: str, attempt_id: str) -> None:
        """Add an attempt, unless it is queued or running."""
        with self._condition:
            if self._running.get(student_key, ("",))[0] == attempt_id:
                return
            attempt_ids = self._ids_by_student.setdefault(student_key, [])
            if attempt_id not in attempt_ids:
                attempt_ids.append(attempt_id)
                self._schedule_student(student_key)

    def take(self, is_cancelled: Callable[[], bool]) -> tuple[str, str] | None:
        """Wait for the next student key and attempt ID. Return None once `is_cancelled()`."""
        with self._condition:
            self._condition.wait_for(lambda: self._priorities or is_cancelled())
            if is_cancelled():
                return None
            student_key = min(self._priorities, key=self._priorities.__getitem__)
            del self._priorities[student_key]
            attempt_id = self._ids_by_student[student_key].pop()
            if not self._ids_by_student[student_key]:
                del self._ids_by_student[student_key]
            self._running[student_key] = attempt_id, self._get_time()
            return student_key, attempt_id

    def finish(self, student_key: str, should_retry: bool = False) -> None:
        """End the student's running attempt, and charge them its time."""
        with self._condition:
            attempt_id, start_time = self._running.pop(student_key)
            now = self._get_time()
            self._usage[student_key] = self._get_used_seconds(student_key) + now - start_time, now
            if should_retry:
                self._ids_by_student.setdefault(student_key, []).insert(0, attempt_id)
            self._schedule_student(student_key)

    def notify_waiters(self) -> None:
        """Make every call to `take` evaluate its `is_cancelled` again."""
        with self._condition:
            self._condition.notify_all()

    @property
    def is_backlogged(self) -> bool:
        return len(self._priorities) >= _BACKLOG_STUDENT_COUNT

    def count_students(self) -> int:
        """Return how many students have an attempt that is running or can be taken."""
        return len(self._running) + len(self._priorities)

    def is_slow(self, student_key: str) -> bool:
        """Return whether the student's recent and running attempts have used much grading time."""
        with self._condition:
            now = self._get_time()
            _, start_time = self._running.get(student_key, ("", now))
            return self._get_used_seconds(student_key) + now - start_time > _SLOW_STUDENT_SECONDS

    def wait_until_empty(self, timeout_seconds: float) -> bool:
        with self._condition:
            return self._condition.wait_for(
                lambda: not (self._ids_by_student or self._running), timeout_seconds
            )

    def _schedule_student(self, student_key: str) -> None:
        if student_key in self._ids_by_student and student_key not in self._running:
            delay_seconds = _DELAY_PER_USED_SECOND * self._get_used_seconds(student_key)
            self._priorities.setdefault(student_key, self._get_time() + delay_seconds)
        self._condition.notify_all()

    def _get_used_seconds(self, student_key: str) -> float:
        now = self._get_time()
        seconds, recorded_at = self._usage.get(student_key, (0.0, now))
        return seconds * math.pow(0.5, (now - recorded_at) / _HALF_LIFE_SECONDS)
