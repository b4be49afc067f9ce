"""The portable backend: a new interpreter for each guest, with limits but no confinement."""

import io
import os
import queue
import subprocess
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from os import read  # bound now, because tests patch os

import psutil

from grader.sandbox.confinement.interpreter import build_command, build_guest_environment, write_all
from grader.sandbox.confinement.policy import ConfinementError, Policy
from grader.sandbox.protocol.framing import READ_CHUNK_BYTES
from grader.sandbox.protocol.messages import GUEST_STARTED
from grader.sandbox.supervisor.backends.base import (
    POLL_INTERVAL_SECONDS,
    GuestProcess,
    ProcessBackend,
    ProcessStats,
    ProgramProcess,
    SandboxPopen,
)

_GUEST_MODULE = "grader.sandbox.guest.main"
_MAX_QUEUED_CHUNKS = 64


class _MeasuredProcess(GuestProcess):
    """A process whose resource use comes from psutil."""

    # Sleep is only inferred here, from a CPU clock that some systems do not update.
    sleep_timeout_message = "ran or waited for too long"

    def _start_measuring(self, pid: int, memory_mb: int) -> None:
        self._process = psutil.Process(pid)
        self._max_resident_bytes = self._read_resident_bytes() + (memory_mb << 20)
        self._cpu_seconds = 0.0
        self._sampled_cpu_seconds = 0.0  # at the previous `read_stats`

    def read_cpu_seconds(self) -> float:
        with suppress(psutil.Error):  # After the guest exits, the last reading stays valid.
            self._cpu_seconds = sum(self._process.cpu_times()[:2])
        return self._cpu_seconds

    def _read_resident_bytes(self) -> int:
        with suppress(psutil.Error):  # A short program may have exited already.
            return int(self._process.memory_info().rss)
        return 0

    def read_stats(self) -> ProcessStats:
        previous, self._sampled_cpu_seconds = self._sampled_cpu_seconds, self.read_cpu_seconds()
        try:
            return ProcessStats(
                is_sleeping=previous == self._sampled_cpu_seconds,
                thread_count=self._process.num_threads(),
                exceeds_memory_limit=self._read_resident_bytes() > self._max_resident_bytes,
            )
        except psutil.Error:  # The guest has exited.
            return ProcessStats()


class SpawnedGuest(_MeasuredProcess):
    """A guest with one reader thread and one writer thread, since Windows cannot poll pipes."""

    def __init__(self, settings: str, scratch_directory: str, memory_mb: int) -> None:
        self.scratch_directory = scratch_directory
        guest_dump_fd, self._dump_request_fd = os.pipe()
        self._popen = SandboxPopen(
            build_command(_GUEST_MODULE, settings),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=guest_dump_fd,  # The guest reads dump requests from descriptor 2.
            bufsize=0,
            cwd=scratch_directory,
            env=build_guest_environment(scratch_directory),
        )
        os.close(guest_dump_fd)
        assert self._popen.stdout
        # Wait here, so that interpreter start-up does not count against the student's limits.
        if self._popen.stdout.read(len(GUEST_STARTED)) != GUEST_STARTED:
            raise OSError("a new Python process did not start")
        self._start_measuring(self._popen.pid, memory_mb)
        self._is_killed = False
        self._outgoing: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._incoming: queue.Queue[bytes] = queue.Queue(_MAX_QUEUED_CHUNKS)
        for target in (self._run_writer, self._run_reader):
            threading.Thread(target=target, daemon=True).start()

    def _run_writer(self) -> None:
        assert self._popen.stdin
        with suppress(OSError), self._popen.stdin as pipe:  # OSError: the guest has exited.
            for data in iter(self._outgoing.get, b""):
                write_all(pipe.fileno(), data)

    def _run_reader(self) -> None:
        assert self._popen.stdout
        with suppress(OSError), self._popen.stdout as pipe:  # OSError: the guest has exited.
            while not self._is_killed and (data := read(pipe.fileno(), READ_CHUNK_BYTES)):
                self._incoming.put(data)
        self._incoming.put(b"")

    def send(self, data: bytes, on_blocked: Callable[[], None]) -> None:
        self._outgoing.put(data)

    def receive(self) -> bytes | None:
        try:
            return self._incoming.get(timeout=POLL_INTERVAL_SECONDS)
        except queue.Empty:
            return None

    def request_traceback_dump(self) -> None:
        with suppress(OSError):  # The guest has exited.
            os.write(self._dump_request_fd, b"?")

    def kill(self) -> None:
        self._is_killed = True
        self._popen.kill()
        self._popen.wait()
        os.close(self._dump_request_fd)
        self._outgoing.put(b"")
        while not self._incoming.empty():  # Unblocks the reader thread if the queue is full.
            self._incoming.get()


class SpawnedProgram(_MeasuredProcess, ProgramProcess):
    """Its standard streams are the program's, so the request and the report go through a file."""

    def __init__(
        self,
        settings: str,
        scratch_directory: str,
        memory_mb: int,
        message: bytes,
        stream_fds: list[int],
    ) -> None:
        self.scratch_directory = scratch_directory
        fd, self._exchange_path = tempfile.mkstemp(dir=os.path.dirname(scratch_directory))
        write_all(fd, message)
        os.close(fd)
        self._popen = SandboxPopen(
            build_command(_GUEST_MODULE, settings, self._exchange_path),
            stdin=stream_fds[0],
            stdout=stream_fds[1],
            stderr=stream_fds[2],
            cwd=scratch_directory,
            env=build_guest_environment(scratch_directory),
        )
        self._start_measuring(self._popen.pid, memory_mb)
        # Wait here, so that interpreter start-up does not count against the student's limits.
        while self._read_exchange_file() == message and not self._wait_for_exit():
            self._start_measuring(self._popen.pid, memory_mb)
        self._received_byte_count = 0

    def _read_exchange_file(self) -> bytes:
        with io.FileIO(self._exchange_path) as file:
            return file.readall()

    def _wait_for_exit(self) -> bool:
        with suppress(subprocess.TimeoutExpired):
            self._popen.wait(POLL_INTERVAL_SECONDS)
        return self.has_exited()

    def send(self, data: bytes, on_blocked: Callable[[], None]) -> None:
        raise TypeError("a program receives no message after its request")

    def receive(self) -> bytes | None:
        has_exited = self._wait_for_exit()
        data = self._read_exchange_file()[self._received_byte_count :]
        self._received_byte_count += len(data)
        return data or (b"" if has_exited else None)

    def read_stats(self) -> ProcessStats:
        return ProcessStats(is_sleeping=True) if self.has_exited() else super().read_stats()

    def request_traceback_dump(self) -> None:
        """Kill the program, which has exceeded a limit. No pipe is left to request a dump on."""
        self.kill()

    def has_exited(self) -> bool:
        return self._popen.poll() is not None

    def send_signal(self, signal_number: int) -> None:
        self._popen.send_signal(signal_number)

    def kill(self) -> None:
        self._popen.kill()

    def close(self) -> int:
        status = self._popen.wait()
        os.unlink(self._exchange_path)
        return status


class SpawnBackend(ProcessBackend):
    """Starts each guest as a new interpreter."""

    def __init__(self, policy: Policy, directory: str) -> None:
        super().__init__(policy, directory)
        self._scratch_directory = os.path.join(directory, "scratch")
        os.makedirs(self._scratch_directory, exist_ok=True)

    def wait_until_ready(self) -> None:
        if self.policy.confinement in ("landlock", "user"):
            raise ConfinementError("confinement needs Linux")

    def start_guest(self, memory_mb: int, preload: tuple[str, ...]) -> GuestProcess:
        settings = self._serialize_settings(self._scratch_directory, preload)
        return SpawnedGuest(settings, self._scratch_directory, memory_mb)

    def start_program(
        self, memory_mb: int, preload: tuple[str, ...], message: bytes, stream_fds: list[int]
    ) -> ProgramProcess:
        settings = self._serialize_settings(self._scratch_directory, preload)
        return SpawnedProgram(settings, self._scratch_directory, memory_mb, message, stream_fds)
