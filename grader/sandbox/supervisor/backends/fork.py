"""The Linux backend. The host owns a job's fork servers, and lends them to each of its workers."""

import json
import os
import pickle
import socket
import sys
from abc import abstractmethod
from contextlib import suppress

from grader.sandbox.confinement.policy import ConfinementError, Policy
from grader.sandbox.confinement.zygote import MAX_REQUEST_BYTES
from grader.sandbox.supervisor.backends.base import GuestProcess, ProcessBackend, ProgramProcess
from grader.sandbox.supervisor.backends.forked_processes import (
    ForkedGuest,
    ForkedProgram,
    ForkServerHandle,
)
from grader.sandbox.supervisor.backends.zygote_tree import ZygoteTree

assert sys.platform == "linux"

Modules = tuple[str, ...]


class _ForkServerUser(ProcessBackend):
    """Starts guests through one fork server for each set of preloaded modules."""

    def __init__(self, policy: Policy, directory: str) -> None:
        super().__init__(policy, directory)
        self._servers: dict[Modules, ForkServerHandle] = {}  # those that are ready

    @abstractmethod
    def _acquire_server(self, preload: Modules) -> ForkServerHandle:
        """Block until a new fork server is ready. Raise ConfinementError if it fails."""

    def _get_server(self, preload: Modules) -> ForkServerHandle:
        if preload not in self._servers:
            self._servers[preload] = self._acquire_server(preload)
        return self._servers[preload]

    def start_guest(self, memory_mb: int, preload: Modules) -> GuestProcess:
        server = self._get_server(preload)
        return ForkedGuest(*server.fork_guest(memory_mb, []), server.scratch_directory)

    def start_program(
        self, memory_mb: int, preload: Modules, message: bytes, stream_fds: list[int]
    ) -> ProgramProcess:
        program = ForkedProgram(self._servers[preload], memory_mb, stream_fds)
        program.send_request(message)
        return program


class ForkClientBackend(_ForkServerUser):
    """Uses the fork servers that `export_handles` described, and asks their owner for others."""

    def __init__(self, description: bytes, fds: list[int]) -> None:
        policy, directory, servers = pickle.loads(description)
        super().__init__(policy, directory)
        self._core: int | None = None
        self._owner_socket, *sockets = (socket.socket(fileno=fd) for fd in fds)
        for (preload, *fields), control_socket in zip(servers, sockets, strict=True):
            self._servers[preload] = ForkServerHandle._make([*fields, control_socket])

    def _acquire_server(self, preload: Modules) -> ForkServerHandle:
        # With a socket of its own, a reply never reaches a later worker.
        reply_socket, owner_end = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with reply_socket:
            with owner_end:
                request = json.dumps(preload).encode()
                socket.send_fds(self._owner_socket, [request], [owner_end.fileno()])
            reply, fds, _, _ = socket.recv_fds(reply_socket, MAX_REQUEST_BYTES, 1)
        if not fds:
            raise ConfinementError(reply.decode() or "the host has exited")
        os.set_inheritable(fds[0], False)
        pid, scratch_directory = json.loads(reply)
        self._pin_process(pid)
        return ForkServerHandle(pid, scratch_directory, socket.socket(fileno=fds[0]))

    def wait_until_ready(self) -> None:
        """Return at once: the owner of the fork servers has already waited for them."""

    def pin_to_core(self, core: int) -> None:
        self._core = core
        for pid in (0, *(server.pid for server in self._servers.values())):
            self._pin_process(pid)

    def _pin_process(self, pid: int) -> None:
        if self._core is not None:
            with suppress(OSError):  # Affinity is an optimization, and containers may forbid it.
                os.sched_setaffinity(pid, {self._core})

    def close(self) -> None:
        self._owner_socket.close()
        for server in self._servers.values():
            server.control_socket.close()
        self._servers.clear()


class ForkBackend(_ForkServerUser):
    """Owns the fork servers of one job."""

    def __init__(self, policy: Policy, directory: str, zygotes: ZygoteTree | None = None) -> None:
        super().__init__(policy, directory)
        self._zygotes = zygotes or ZygoteTree(policy, os.path.join(directory, "home"))
        self._zygotes.user_count += 1
        self._starting: dict[Modules, tuple[str, socket.socket]] = {}  # with the scratch directory
        self._request_socket, self._client_socket = socket.socketpair(type=socket.SOCK_SEQPACKET)
        self._scratch_count = 0
        self.preload_libraries(())

    def create_sibling(self, directory: str) -> ProcessBackend:
        return ForkBackend(self.policy, directory, self._zygotes)

    def preload_libraries(self, libraries: Modules) -> None:
        if libraries not in self._servers and libraries not in self._starting:
            scratch_directory = os.path.join(self.directory, f"scratch{self._scratch_count}")
            self._scratch_count += 1
            os.makedirs(scratch_directory, exist_ok=True)
            control_socket = self._zygotes.start_fork_server(libraries, scratch_directory)
            self._starting[libraries] = scratch_directory, control_socket

    def _acquire_server(self, preload: Modules) -> ForkServerHandle:
        self.preload_libraries(preload)
        scratch_directory, control_socket = self._starting[preload]
        status = control_socket.recv(1024)
        del self._starting[preload]
        if not status.isdigit():
            control_socket.close()
            raise ConfinementError(status.decode() or "the fork server did not start")
        return ForkServerHandle(int(status), scratch_directory, control_socket)

    def wait_until_ready(self) -> None:
        self._get_server(())

    def export_handles(self, libraries: Modules = ()) -> tuple[bytes, list[int]]:
        self._get_server(())
        self._get_server(libraries)
        servers = [(key, s.pid, s.scratch_directory) for key, s in self._servers.items()]
        sockets = self._client_socket, *(s.control_socket for s in self._servers.values())
        return pickle.dumps((self.policy, self.directory, servers)), [s.fileno() for s in sockets]

    def get_request_fd(self) -> int:
        return self._request_socket.fileno()

    def serve_request(self) -> None:
        request, [reply_fd], _, _ = socket.recv_fds(self._request_socket, MAX_REQUEST_BYTES, 1)
        with socket.socket(fileno=reply_fd) as reply_socket, suppress(ConnectionError):
            try:
                server = self._get_server(tuple(json.loads(request)))
            except ConfinementError as error:
                reply_socket.send(str(error).encode())
                return
            reply = json.dumps([server.pid, server.scratch_directory]).encode()
            socket.send_fds(reply_socket, [reply], [server.control_socket.fileno()])

    def reset(self) -> None:
        for server in self._servers.values():
            # Unlike `close`, this gives the server end of file even if clients hold duplicates.
            server.control_socket.shutdown(socket.SHUT_WR)
        for server in self._servers.values():
            with server.control_socket as control_socket, suppress(ConnectionError):
                while control_socket.recv(32):  # It exits after its guests.
                    pass
        self._servers.clear()

    def close(self) -> None:
        if self._request_socket.fileno() < 0:
            return
        self.reset()
        self._request_socket.close()
        self._client_socket.close()
        for _, control_socket in self._starting.values():
            self._zygotes.has_abandoned_request |= not _is_readable(control_socket)
            control_socket.shutdown(socket.SHUT_RDWR)
            control_socket.close()
        self._zygotes.user_count -= 1
        if not self._zygotes.user_count:
            self._zygotes.close()


def _is_readable(control_socket: socket.socket) -> bool:
    try:
        control_socket.recv(1, socket.MSG_DONTWAIT)
    except BlockingIOError:
        return False
    return True
