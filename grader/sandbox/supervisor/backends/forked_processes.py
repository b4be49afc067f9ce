"""Handles on a fork server and on the processes that it forks. /proc reports their resources."""

import os
import select
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from os import close, kill, listdir, read, stat, write  # bound now, because tests patch os
from os import open as open_fd
from threading import Lock
from time import clock_gettime
from typing import NamedTuple

from grader.sandbox.protocol.framing import READ_CHUNK_BYTES
from grader.sandbox.supervisor.backends.base import (
    POLL_INTERVAL_SECONDS,
    GuestProcess,
    ProcessStats,
    ProgramProcess,
)

assert sys.platform == "linux"

_POLL_INTERVAL_MS = round(POLL_INTERVAL_SECONDS * 1000)
_FORK_LOCK = Lock()  # Several threads may start programs, and each must read its own reply.


class ForkedGuest(GuestProcess):
    """A guest connected by two pipes, over which a call is a third faster than over a socket."""

    def __init__(self, pid: int, read_fd: int, write_fd: int, scratch_directory: str) -> None:
        self.scratch_directory = scratch_directory
        self._pid = pid
        self._cpu_clock_id = (~pid << 3) | 2  # what clock_getcpuclockid(pid) returns
        self._read_fd, self._write_fd = read_fd, write_fd
        os.set_blocking(write_fd, False)
        self._poller = select.poll()
        self._poller.register(read_fd, select.POLLIN)

    def send(self, data: bytes, on_blocked: Callable[[], None]) -> None:
        remaining: bytes | memoryview = data
        while True:
            try:
                written = write(self._write_fd, remaining)
            except BlockingIOError:
                written = 0
            except OSError:
                return  # The guest has exited, which the next `receive` reports.
            if written == len(remaining):
                return
            remaining = memoryview(remaining)[written:]
            if not select.select([], [self._write_fd], [], POLL_INTERVAL_SECONDS)[1]:
                on_blocked()

    def receive(self) -> bytes | None:
        is_readable = self._poller.poll(_POLL_INTERVAL_MS)
        return read(self._read_fd, READ_CHUNK_BYTES) if is_readable else None

    def read_cpu_seconds(self) -> float:
        return clock_gettime(self._cpu_clock_id)

    def read_stats(self) -> ProcessStats:
        try:
            thread_ids = listdir(f"/proc/{self._pid}/task")
            is_sleeping = all(self._read_thread_state(name) == b"S" for name in thread_ids)
            return ProcessStats(is_sleeping, len(thread_ids), self._count_deleted_file_bytes())
        except OSError:  # A thread or the process exited during the scan.
            return ProcessStats()

    def _read_thread_state(self, thread_id: str) -> bytes:
        fd = open_fd(f"/proc/{self._pid}/task/{thread_id}/stat", os.O_RDONLY)
        try:
            return read(fd, 1024).rpartition(b") ")[2][:1]
        finally:
            close(fd)

    def _count_deleted_file_bytes(self) -> int:
        size_by_inode = {}
        for fd in listdir(f"/proc/{self._pid}/fd"):
            with suppress(OSError):  # The guest closed the descriptor during the scan.
                if (status := stat(f"/proc/{self._pid}/fd/{fd}")).st_nlink == 0:
                    size_by_inode[status.st_ino] = status.st_size
        return sum(size_by_inode.values())

    def request_traceback_dump(self) -> None:
        kill(self._pid, signal.SIGUSR1)

    def kill(self) -> None:
        with suppress(ProcessLookupError):
            kill(self._pid, signal.SIGKILL)
        close(self._read_fd)
        close(self._write_fd)


class ForkServerHandle(NamedTuple):
    pid: int
    scratch_directory: str
    control_socket: socket.socket

    def fork_guest(self, memory_mb: int, stream_fds: list[int]) -> tuple[int, int, int]:
        """Return the PID of a new process, and the pipes from and to it."""
        (read_fd, guest_write_fd), (guest_read_fd, write_fd) = os.pipe(), os.pipe()
        fds = [guest_read_fd, guest_write_fd, *stream_fds]
        with _FORK_LOCK:
            socket.send_fds(self.control_socket, [b"%d" % (memory_mb << 20)], fds)
            close(guest_read_fd)
            close(guest_write_fd)
            return int(self.control_socket.recv(32)), read_fd, write_fd

    def reap_program(self, pid: int) -> int:
        """Kill the program `pid`, and return its exit status."""
        read_fd, write_fd = os.pipe()
        socket.send_fds(self.control_socket, [b"%d" % pid], [write_fd])
        close(write_fd)
        status = read(read_fd, 32)
        close(read_fd)
        return int(status or -signal.SIGKILL)


class ForkedProgram(ForkedGuest, ProgramProcess):
    """It stays a zombie until `close`, so its PID and its CPU clock remain valid."""

    def __init__(self, server: ForkServerHandle, memory_mb: int, stream_fds: list[int]) -> None:
        super().__init__(*server.fork_guest(memory_mb, stream_fds), server.scratch_directory)
        self._server = server
        self._signal_lock = Lock()
        self._is_closed = False

    def send_request(self, message: bytes) -> None:
        """Write `message` and close the pipe, which the process reads before any student's code."""
        self.send(message, lambda: None)
        close(self._write_fd)

    def read_stats(self) -> ProcessStats:
        return ProcessStats(is_sleeping=True) if self.has_exited() else super().read_stats()

    def has_exited(self) -> bool:
        # The main thread alone may have exited, and is then a zombie too.
        thread_ids = listdir(f"/proc/{self._pid}/task")
        return len(thread_ids) == 1 and self._read_thread_state(thread_ids[0]) == b"Z"

    def send_signal(self, signal_number: int) -> None:
        with self._signal_lock, suppress(ProcessLookupError):
            if not self._is_closed:
                kill(self._pid, signal_number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)

    def close(self) -> int:
        with self._signal_lock:
            self._is_closed = True
        close(self._read_fd)
        return self._server.reap_program(self._pid)
