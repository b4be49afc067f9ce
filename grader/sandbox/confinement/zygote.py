"""A zygote imports one set of libraries once, and forks the fork server of each job.

It also forks the zygotes of larger sets. It is not confined, and never holds a test or a
submission. Each request is a `ZygoteRequest` in JSON, with the new process's socket.
"""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import NamedTuple

from grader.sandbox.confinement.import_allowlist import preload_modules
from grader.sandbox.confinement.interpreter import build_guest_environment
from grader.sandbox.confinement.parent_watcher import signal_when_orphaned
from grader.sandbox.confinement.warm_up import warm_up_libraries

assert sys.platform == "linux"

MAX_REQUEST_BYTES = 1 << 16


class ZygoteRequest(NamedTuple):
    modules: tuple[str, ...] = ()  # for a new zygote to import
    scratch_directory: str = ""  # if set, the new process is a fork server instead


def serve_fork_requests(
    control_socket: socket.socket, search_path: list[str]
) -> tuple[socket.socket, str]:
    """Return only in a new fork server, with its control socket and its scratch directory.

    `search_path` is `sys.path` as it was before imports were restricted.
    """
    while True:
        warm_up_libraries()
        gc.freeze()  # A collection would write to, and so copy, every page that a fork shares.
        control_socket, request = _fork_on_request(control_socket)
        if request.scratch_directory:
            return control_socket, request.scratch_directory
        signal_when_orphaned(signal.SIGKILL)
        preload_modules(request.modules, search_path)


def enter_scratch_directory(scratch_directory: str) -> None:
    """Replace the zygote's working, home and temporary directory with `scratch_directory`."""
    os.chdir(scratch_directory)
    os.environ.update(build_guest_environment(scratch_directory))
    if tempfile := sys.modules.get("tempfile"):
        vars(tempfile)["tempdir"] = None


def _fork_on_request(control_socket: socket.socket) -> tuple[socket.socket, ZygoteRequest]:
    """Return only in a child. At end of file, wait for all children and exit."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # The kernel then reaps them.
    while True:
        message, fds, _, _ = socket.recv_fds(control_socket, MAX_REQUEST_BYTES, 1)
        if not message:
            with suppress(ChildProcessError):
                os.wait()
            os._exit(0)
        if not os.fork():
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            control_socket.close()
            return socket.socket(fileno=fds[0]), ZygoteRequest(*json.loads(message))
        os.close(fds[0])
