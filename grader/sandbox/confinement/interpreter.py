"""Starts and sets up a Python interpreter that inherits only this one's module search path."""

import builtins
import os
import sys
from _thread import RLock
from collections import defaultdict

# This file is grader/sandbox/confinement/interpreter.py. Landlock hides this directory from guests.
PACKAGE_DIRECTORY = os.path.dirname(os.path.dirname(os.path.dirname(__file__)))

# One thread for NumPy, and the same set iteration order on every run.
DETERMINISTIC_ENVIRONMENT = {
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",
}
# Python may need these to start or to find its shared libraries.
_INHERITED_VARIABLES = ("SYSTEMROOT", "WINDIR", "LD_LIBRARY_PATH")
_PINNED_MODULE_PREFIXES = ("grader.sandbox.", "psutil")

_write = os.write  # bound at import time, because tests and students patch the os module
_write_locks: defaultdict[int, RLock] = defaultdict(RLock)  # by descriptor


def build_command(module: str, *arguments: str) -> list[str]:
    """Return a command that runs `module.main(*arguments)`.

    The new interpreter runs no site hooks, and its working directory is not on `sys.path`.
    """
    paths = [*dict.fromkeys(filter(None, [*sys.path, os.path.dirname(PACKAGE_DIRECTORY)]))]
    program = f"import sys; sys.path += {paths!a}; from {module} import main; main(*sys.argv[1:])"
    # In a virtual environment on Windows, sys.executable only starts the real one as its child.
    python = getattr(sys, "_base_executable", sys.executable)
    return [python, "-S", "-P", "-X", "utf8", "-c", program, *arguments]


def build_guest_environment(scratch_directory: str) -> dict[str, str]:
    """Return a guest's environment variables. The caller's own may hold secrets, so are omitted."""
    inherited = [*_INHERITED_VARIABLES, *(["PATH"] if sys.platform == "win32" else [])]
    return {
        **{name: os.environ[name] for name in inherited if name in os.environ},
        **dict.fromkeys(("HOME", "TMPDIR", "TEMP", "TMP", "USERPROFILE"), scratch_directory),
        **DETERMINISTIC_ENVIRONMENT,
        "LD_BIND_NOW": "1",  # Otherwise each forked process resolves the same symbols again.
        "MALLOC_ARENA_MAX": "1",
        "MPLBACKEND": "Agg",
        "MPL_IGNORE_SYSTEM_FONTS": "1",
        "JOBLIB_MULTIPROCESSING": "0",  # Any `n_jobs` then runs serially.
        "LOGNAME": "student",  # for `getpass.getuser`, since the user database is unreadable
    }


def detach_standard_streams() -> tuple[int, int]:
    """Redirect stdin and stdout to the null device, and return duplicates of the originals.

    `print` and `input` then cannot corrupt a protocol that runs over those two pipes.
    """
    read_fd, write_fd = os.dup(0), os.dup(1)
    null_fd = os.open(os.devnull, os.O_RDWR)
    os.dup2(null_fd, 0)
    os.dup2(null_fd, 1)
    os.close(null_fd)
    return read_fd, write_fd


def pin_builtins(*other_modules: str) -> None:
    """Copy the built-in functions into the globals of each sandbox module imported so far.

    Tests patch built-ins such as `min` to forbid them. Globals are looked up before built-ins,
    so the sandbox keeps using the originals. So do `other_modules`, which run during tests.
    """
    functions = {name: value for name, value in vars(builtins).items() if name.islower()}
    for name, module in [*sys.modules.items()]:
        if name.startswith(_PINNED_MODULE_PREFIXES) or name in other_modules:
            vars(module).update(functions | vars(module))


def write_all(fd: int, data: bytes) -> None:
    """Write all of `data` to the blocking descriptor `fd`, with no other thread's in between."""
    with _write_locks[fd]:
        written = _write(fd, data)
        while written < len(data):
            written += _write(fd, memoryview(data)[written:])
