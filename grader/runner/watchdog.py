"""Limits the worker's own CPU time, which a returned value can consume, say in a regex match."""

import signal
import sys
from time import monotonic

from grader.sandbox.confinement.policy import can_fork
from grader.sandbox.supervisor.api import SandboxFailure, SandboxSession

_GRACE_SECONDS = 5.0
_session: SandboxSession | None = None
_timer_setting: tuple[float, int] | None = None
_can_kill_process = can_fork()  # Without fork, this process is the host.


def start_watchdog(session: SandboxSession | None, cpu_seconds: float) -> None:
    """After `cpu_seconds` and a grace period, abort `session` and raise a timeout."""
    global _session, _timer_setting
    _session = session
    # Most tests take microseconds, so those within one second share a setting of the timers.
    if _timer_setting != (setting := (cpu_seconds, int(monotonic()))):
        _timer_setting = setting
        _set_timers(_GRACE_SECONDS + cpu_seconds)


def stop_watchdog() -> None:
    global _timer_setting
    _timer_setting = None
    _set_timers(0)


def _set_timers(seconds: float) -> None:
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds, seconds and 1)
        if _can_kill_process:
            # Python's handlers cannot interrupt C code or a test that blocks. These two signals
            # have no handler, so they kill the worker, and the student gets a grader error.
            signal.setitimer(signal.ITIMER_VIRTUAL, 2 * seconds)
            signal.setitimer(signal.ITIMER_REAL, 20 * seconds)


def _raise_timeout(*_: object) -> None:
    failure = SandboxFailure("timeout", "gave an answer that took too long to check")
    raise _session.abort(failure) if _session else failure


if sys.platform != "win32":
    signal.signal(signal.SIGPROF, _raise_timeout)
