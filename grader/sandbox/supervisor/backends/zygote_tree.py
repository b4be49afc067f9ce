"""The zygotes that all jobs share, so that each library is imported once."""

import json
import os
import socket
import subprocess
import sys
from contextlib import suppress

from grader.sandbox.confinement.interpreter import build_command, build_guest_environment
from grader.sandbox.confinement.policy import Policy
from grader.sandbox.confinement.zygote import ZygoteRequest

assert sys.platform == "linux"

_FORK_SERVER_MODULE = "grader.sandbox.fork_server"

Modules = frozenset[str]


class ZygoteTree:
    """One zygote for each set of modules, forked from that of the largest subset. Never blocks."""

    def __init__(self, policy: Policy, home_directory: str) -> None:
        self.user_count = 0  # the backends that are open
        self.has_abandoned_request = False  # A zygote may then still be importing.
        self._policy = policy
        self._home_directory = home_directory
        self._allowed_packages = {*policy.libraries, *sys.stdlib_module_names, "pytest", "grader"}
        self._sockets: dict[Modules, socket.socket] = {}
        self._roots: list[subprocess.Popen[bytes]] = []

    def start_fork_server(self, modules: tuple[str, ...], scratch_directory: str) -> socket.socket:
        """Return the control socket of a new fork server, which will have imported `modules`."""
        if (key := frozenset(modules)) not in self._sockets:
            self._sockets[key] = self._start_zygote(modules)
        return self._request_fork(key, ZygoteRequest(scratch_directory=scratch_directory))

    def _start_zygote(self, modules: tuple[str, ...]) -> socket.socket:
        parents = [key for key in self._sockets if key.issubset(modules)]
        # Any other package extends the allowlist, which a library may consult as it is imported.
        if parents and {name.partition(".")[0] for name in modules} <= self._allowed_packages:
            return self._request_fork(max(parents, key=len), ZygoteRequest(modules))
        os.makedirs(self._home_directory, exist_ok=True)
        control_socket, child_socket = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with child_socket:
            process = subprocess.Popen(
                build_command(_FORK_SERVER_MODULE, json.dumps([self._policy, modules])),
                stdin=child_socket.fileno(),
                stdout=subprocess.DEVNULL,
                cwd=self._home_directory,
                env=build_guest_environment(self._home_directory),
            )
        self._roots.append(process)
        return control_socket

    def _request_fork(self, parent: Modules, request: ZygoteRequest) -> socket.socket:
        """If the zygote has exited, the returned socket is at end of file."""
        control_socket, child_socket = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with child_socket, suppress(ConnectionError):
            message = json.dumps(request).encode()
            socket.send_fds(self._sockets[parent], [message], [child_socket.fileno()])
        return control_socket

    def close(self) -> None:
        """Stop every zygote. Close the fork servers first, since a zygote waits for them."""
        for control_socket in self._sockets.values():
            # Unlike `close`, this gives end of file even if forked processes hold duplicates.
            control_socket.shutdown(socket.SHUT_RDWR)
            control_socket.close()
        for process in self._roots:
            if self.has_abandoned_request:
                process.kill()
            process.wait()
        self._sockets.clear()
        self._roots.clear()
