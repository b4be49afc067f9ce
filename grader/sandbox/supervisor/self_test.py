"""Verifies the confinement on this machine by having a guest attempt forbidden operations."""

import os
from collections.abc import Iterable

from grader.sandbox.supervisor.backends.base import ProcessBackend
from grader.sandbox.supervisor.resource_monitor import TimeLimits
from grader.sandbox.supervisor.session import SandboxSession

_PROBE_SOURCE = b"""
import os, socket

def start_process():
    if os.fork() == 0:
        os._exit(0)

def open_without_audit_event(path):
    import ctypes
    if ctypes.CDLL(None).open(os.fsencode(path), os.O_RDONLY) < 0:
        raise OSError

def find_violations(secret_paths, canary_path, has_refusing_hook):
    attempts = {
        "write outside its directory": lambda: open(canary_path, "a").close(),
        "truncate a file": lambda: os.close(os.open(canary_path, os.O_RDONLY | os.O_TRUNC)),
        "change a file's mode": lambda: os.chmod(canary_path, 0o600),
        "open a socket": lambda: socket.socket().close(),
        "signal another process": lambda: os.kill(os.getppid(), 0),
        "start a process": start_process,
    }
    for path in (*secret_paths, canary_path):
        attempts["read " + path] = lambda path=path: open(path, "rb").close()
    if has_refusing_hook:
        attempts["read a file through libc"] = lambda: open_without_audit_event(canary_path)
    violations = []
    for description, attempt in attempts.items():
        try:
            attempt()
            violations.append(description)
        except OSError:
            pass
    return violations
"""


def find_confinement_violations(backend: ProcessBackend, secret_paths: Iterable[str]) -> list[str]:
    """Return a description of each forbidden operation that a guest was able to perform.

    `secret_paths` are files that a guest must be unable to read.
    """
    canary_path = os.path.join(backend.directory, "canary")
    os.close(os.open(canary_path, os.O_CREAT | os.O_WRONLY, 0o600))
    with SandboxSession(backend, {"probe.py": _PROBE_SOURCE}) as session:
        session.start_process()
        session.start_timer(TimeLimits(cpu_seconds=10, sleep_seconds=10))
        find_violations = session.load_module("probe", ("find_violations",))["find_violations"]
        # Here an audit hook imitates the kernel's refusals, which is no proof of confinement.
        has_refusing_hook = backend.policy.confinement == "if possible"
        return list(find_violations([*secret_paths], canary_path, has_refusing_hook))
