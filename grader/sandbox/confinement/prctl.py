"""The Linux prctl system call, which the standard library does not wrap."""

import ctypes
import os
from functools import cache
from typing import Any

from grader.sandbox.confinement.policy import ConfinementError

PR_SET_PDEATHSIG = 1
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38


def call_prctl(option: int, value: int, pointer: object = None) -> None:
    """Call `prctl(option, value, pointer)`. Raise ConfinementError if it fails."""
    if _load_prctl()(option, value, pointer, 0, 0):
        raise ConfinementError(f"the kernel refused seccomp ({os.strerror(ctypes.get_errno())})")


@cache
def _load_prctl() -> Any:
    """Load the C function on first use, so that this module can be imported on any platform."""
    prctl = ctypes.CDLL(None, use_errno=True).prctl
    prctl.argtypes = (ctypes.c_int, ctypes.c_ulong, ctypes.c_void_p, ctypes.c_ulong, ctypes.c_ulong)
    return prctl
