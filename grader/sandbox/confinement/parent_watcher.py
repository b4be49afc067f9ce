"""Terminates the calling process when its parent exits."""

import os
import sys
import time

from grader.sandbox.confinement.prctl import PR_SET_PDEATHSIG, call_prctl

_POLL_INTERVAL_SECONDS = 0.2
_ERROR_INVALID_PARAMETER = 87  # from OpenProcess, if the process has already exited


def signal_when_orphaned(signal_number: int) -> None:
    """Have the kernel send `signal_number` to this process when its parent exits. Linux only."""
    call_prctl(PR_SET_PDEATHSIG, signal_number)


def exit_with_parent(parent_pid: int) -> None:
    """Start a daemon thread that exits this process when `parent_pid` exits. For other systems."""
    from threading import Thread  # Not in the fork server: it adds work to every fork.

    Thread(target=_wait_and_exit, args=(parent_pid,), daemon=True).start()


def _wait_and_exit(parent_pid: int) -> None:
    if sys.platform == "win32":
        import _winapi

        try:
            handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent_pid)
        except OSError as error:
            if error.winerror == _ERROR_INVALID_PARAMETER:
                os._exit(1)
            raise
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        sleep = time.sleep  # bound before a test can patch it
        while os.getppid() == parent_pid:
            sleep(_POLL_INTERVAL_SECONDS)
    os._exit(1)
