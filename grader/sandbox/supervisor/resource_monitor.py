"""Measures a guest's time, threads, memory and disk use against their limits."""

from time import monotonic
from typing import NamedTuple

from grader.sandbox.confinement.policy import (
    MAX_IMPORT_CPU_SECONDS,
    MAX_THREADS,
    MAX_WRITTEN_BYTES,
    MAX_WRITTEN_FILES,
)
from grader.sandbox.supervisor.backends.base import POLL_INTERVAL_SECONDS, GuestProcess
from grader.sandbox.supervisor.failures import (
    UNKNOWN_LOCATION,
    SandboxFailure,
    SourceLocation,
    create_memory_failure,
)
from grader.sandbox.supervisor.scratch_directory import ScratchDirectory
from grader.sandbox.supervisor.state import SessionState
from grader.sandbox.supervisor.traceback_parser import (
    find_enclosing_loop,
    parse_stack,
    read_traceback_dump,
)

_SLEEP_FACTOR = 3
# Sets a wall-clock limit, for code whose sleeps are too short for sampling to detect.
_WALL_CLOCK_FACTOR = 30
_MAX_SLEEP_SECONDS_PER_SAMPLE = 4 * POLL_INTERVAL_SECONDS
_MAX_EXTENSION_FACTOR = 10  # A notebook's statements together get this many times the limits.
_CPU_TIMEOUT_MESSAGE = "ran for too long"


class TimeLimits(NamedTuple):
    """How long a guest may compute, and how long it may sleep or block."""

    cpu_seconds: float
    sleep_seconds: float

    @classmethod
    def from_cpu_seconds(
        cls, cpu_seconds: float, baseline_sleep_seconds: float = 0.0
    ) -> "TimeLimits":
        """Return limits with the default sleep limit, given how long the reference sleeps."""
        return cls(cpu_seconds, _SLEEP_FACTOR * (cpu_seconds + baseline_sleep_seconds))


class ResourceMonitor:
    """Checks one guest's limits. It reports a failure, and the caller kills the guest."""

    def __init__(self, process: GuestProcess, memory_mb: int, state: SessionState) -> None:
        self.memory_mb = memory_mb
        self._process = process
        self._scratch = ScratchDirectory(process.scratch_directory)
        self._state = state
        self._import_seconds = 0.0  # the CPU time of finished imports, as the guest reported it
        self._import_start_seconds: float | None = None  # the CPU clock, during an import

    def start_timer(self, limits: TimeLimits) -> None:
        """Measure time from now on against `limits`. Call it before any other method."""
        self._limits = self._initial_limits = limits
        self._start_cpu_seconds = self._read_counted_seconds()
        self._start_time = self._last_check_time = monotonic()

    def extend_limits(self) -> None:
        """Allow the limits of `start_timer` again from now on, up to _MAX_EXTENSION_FACTOR."""
        used_seconds = self.read_cpu_seconds(), self._state.record.sleep_seconds
        self._limits = TimeLimits._make(
            min(used + limit, _MAX_EXTENSION_FACTOR * limit)
            for used, limit in zip(used_seconds, self._initial_limits, strict=True)
        )

    def read_cpu_seconds(self) -> float:
        """Return the CPU time that the guest has used since `start_timer`, except on imports."""
        return max(self._read_counted_seconds() - self._start_cpu_seconds, 0.0)

    def start_import(self) -> None:
        """Stop counting time while the guest imports a library, up to MAX_IMPORT_CPU_SECONDS."""
        self._import_start_seconds = self._process.read_cpu_seconds()

    def end_import(self, cpu_seconds: float) -> None:
        """Count time again, after an import that took `cpu_seconds`."""
        self._import_seconds += cpu_seconds
        self._import_start_seconds = None

    def _read_counted_seconds(self) -> float:
        total_seconds = self._process.read_cpu_seconds()
        return total_seconds - self._get_import_seconds(total_seconds)

    def _get_import_seconds(self, total_seconds: float) -> float:
        start_seconds = self._import_start_seconds
        current_seconds = 0.0 if start_seconds is None else total_seconds - start_seconds
        return min(self._import_seconds + current_seconds, MAX_IMPORT_CPU_SECONDS, total_seconds)

    def is_check_due(self) -> bool:
        """Return whether a poll interval has passed since the last `check_running_guest`."""
        return monotonic() - self._last_check_time > POLL_INTERVAL_SECONDS

    def check_running_guest(self, is_waiting: bool) -> SandboxFailure | None:
        """Sample the guest, and return a failure if it exceeds a limit.

        `is_waiting` says whether the supervisor was blocked on the guest since the last check.
        """
        stats, now, limits = self._process.read_stats(), monotonic(), self._limits
        record = self._state.record
        # Time spent waiting for a busy CPU is not sleep, so machine load cannot cause a timeout.
        if is_waiting and stats.is_sleeping and self._import_start_seconds is None:
            record.sleep_seconds += min(now - self._last_check_time, _MAX_SLEEP_SECONDS_PER_SAMPLE)
        self._last_check_time = now
        if self.read_cpu_seconds() > limits.cpu_seconds:
            location = find_enclosing_loop(self._capture_stack(), self._state.files)
            return SandboxFailure("timeout", _CPU_TIMEOUT_MESSAGE, location)
        import_seconds = self._get_import_seconds(self._process.read_cpu_seconds())
        max_wall_seconds = _WALL_CLOCK_FACTOR * (
            1 + self._initial_limits.cpu_seconds + import_seconds
        )
        if record.sleep_seconds > limits.sleep_seconds or now - self._start_time > max_wall_seconds:
            location = next(iter(self._capture_stack()), UNKNOWN_LOCATION)
            message = self._process.sleep_timeout_message
            return SandboxFailure("timeout", message, location, is_wall_clock_timeout=True)
        if stats.exceeds_memory_limit:
            return create_memory_failure(self.memory_mb)
        if stats.thread_count > MAX_THREADS:
            return SandboxFailure("memory", f"started more than {MAX_THREADS} threads")
        if self._scratch.exceeds_quota(stats.deleted_file_bytes):
            return _create_quota_failure()
        return None

    def check_totals(self, cpu_seconds: float) -> SandboxFailure | None:
        """Return a failure for a limit that the guest exceeded after it was last sampled."""
        if cpu_seconds > self._limits.cpu_seconds:
            return SandboxFailure("timeout", _CPU_TIMEOUT_MESSAGE)
        if not self._scratch.is_unmodified() and self._scratch.exceeds_quota():
            return _create_quota_failure()
        return None

    def _capture_stack(self) -> list[SourceLocation]:
        self._process.request_traceback_dump()
        return parse_stack(read_traceback_dump(self._process), self._state.files)


def _create_quota_failure() -> SandboxFailure:
    quota = f"{MAX_WRITTEN_BYTES >> 20} MB or {MAX_WRITTEN_FILES:,} files"
    return SandboxFailure("failed", f"wrote more than {quota} to disk")
