"""Supervises one run of a student's file as a program: its streams, limits and exit status."""

import builtins
import marshal
import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from os import close, dup, pipe, read  # bound now, because tests patch os
from time import monotonic, sleep
from typing import NamedTuple

from grader.sandbox.confinement.interpreter import write_all
from grader.sandbox.protocol.errors import ProtocolError
from grader.sandbox.protocol.framing import READ_CHUNK_BYTES
from grader.sandbox.protocol.program import ProgramRequest
from grader.sandbox.supervisor.backends.base import (
    POLL_INTERVAL_SECONDS,
    ProcessBackend,
    ProgramProcess,
)
from grader.sandbox.supervisor.failures import (
    UNKNOWN_LOCATION,
    SandboxFailure,
    SourceLocation,
    create_memory_failure,
    validate_location,
)
from grader.sandbox.supervisor.light_thread import LightThread
from grader.sandbox.supervisor.notice_reader import NoticeReader
from grader.sandbox.supervisor.resource_monitor import ResourceMonitor, TimeLimits
from grader.sandbox.supervisor.state import SessionState
from grader.sandbox.supervisor.transport import ExchangeListener

MAX_PROGRAM_OUTPUT_BYTES = 16 * 2**20  # for each of stdout and stderr
_MAX_RECORDED_BYTES = 2**16
_MAX_CACHE_ENTRY_LENGTH = 2**22
_EXIT_POLL_SECONDS = 0.0001


class Streams(NamedTuple):
    """The descriptors of a program's caller. None stands for the null device."""

    stdin: int | None = None
    stdout: int | None = None
    stderr: int | None = None  # If it equals `stdout`, the two keep their order.


@dataclass(slots=True, eq=False)
class ProgramRun:
    """What one program received and did. Each stream is cut off after _MAX_RECORDED_BYTES."""

    request: ProgramRequest
    stdin: bytearray = field(default_factory=bytearray)
    stdout: bytearray = field(default_factory=bytearray)
    stderr: bytearray = field(default_factory=bytearray)
    exit_status: int | None = None  # negative for a signal; None while it runs
    cpu_seconds: float = 0.0
    exception_name: str = ""  # of the uncaught exception, or its nearest built-in base class
    exception_location: SourceLocation = UNKNOWN_LOCATION
    failure: SandboxFailure | None = None  # the limit that it exceeded


class Program:
    """A running program. It holds only pipes, whose other ends are served by threads here."""

    def __init__(
        self,
        request: ProgramRequest,
        streams: Streams,
        start_process: Callable[[list[int]], ProgramProcess],
        state: SessionState,
        listener: ExchangeListener,
        store_cache_entry: Callable[[bytes], None],
        memory_mb: int,
        limits: TimeLimits,
    ) -> None:
        self.run = run = ProgramRun(request)
        self._state, self._listener = state, listener
        self._store_cache_entry = store_cache_entry
        self._is_killed = False
        self._output_threads: list[LightThread] = []
        stdin = self._open_input(streams.stdin)
        stdout = self._open_output(streams.stdout, run.stdout)
        is_merged = streams.stderr == streams.stdout
        stderr = dup(stdout) if is_merged else self._open_output(streams.stderr, run.stderr)
        try:
            self._process = start_process([stdin, stdout, stderr])
        finally:
            for fd in (stdin, stdout, stderr):
                close(fd)
        self._monitor = ResourceMonitor(self._process, memory_mb, state)
        self._monitor.start_timer(limits)
        self._supervisor_thread = LightThread(self._supervise)

    def wait(self, timeout: float | None = None) -> int | None:
        """Return the exit status, or None if the program still runs after `timeout` seconds."""
        return self.run.exit_status if self._supervisor_thread.join(timeout) else None

    def send_signal(self, signal_number: int) -> None:
        """Send the signal, unless the program has ended."""
        self._process.send_signal(signal_number)

    def kill(self) -> None:
        """End the program, and wait until its `run` is complete."""
        if not self._supervisor_thread.has_ended:
            self._is_killed = True
            self._process.kill()
            self._supervisor_thread.join()

    def _open_input(self, source_fd: int | None) -> int:
        read_fd, write_fd = pipe()
        if source_fd is None:
            close(write_fd)
        else:
            LightThread(self._relay_input, dup(source_fd), write_fd)
        return read_fd

    def _relay_input(self, source_fd: int, write_fd: int) -> None:
        recorded = self.run.stdin
        with suppress(OSError):  # The program has closed its stdin.
            while data := read(source_fd, READ_CHUNK_BYTES):
                recorded += data[: _MAX_RECORDED_BYTES - len(recorded)]
                if self.run.exit_status is None:
                    self._listener.before_send(data)
                write_all(write_fd, data)
        close(source_fd)
        close(write_fd)

    def _open_output(self, target_fd: int | None, recorded: bytearray) -> int:
        read_fd, write_fd = pipe()
        target_fd = None if target_fd is None else dup(target_fd)
        self._output_threads.append(LightThread(self._relay_output, read_fd, target_fd, recorded))
        return write_fd

    def _relay_output(self, read_fd: int, target_fd: int | None, recorded: bytearray) -> None:
        byte_count = 0
        with suppress(OSError):  # The reader has closed its end, and so the program's is closed.
            while data := read(read_fd, READ_CHUNK_BYTES):
                if (byte_count := byte_count + len(data)) > MAX_PROGRAM_OUTPUT_BYTES:
                    message = f"printed more than {MAX_PROGRAM_OUTPUT_BYTES >> 20} MB"
                    self._fail(SandboxFailure("failed", message))
                    break
                recorded += data[: _MAX_RECORDED_BYTES - len(recorded)]
                if target_fd is not None:
                    write_all(target_fd, data)
        close(read_fd)
        if target_fd is not None:
            close(target_fd)

    def _fail(self, failure: SandboxFailure | None) -> None:
        if failure and not (self.run.failure or self._is_killed):
            self.run.failure = failure
            self._state.record_failure(failure)

    def _supervise(self) -> None:
        run, process = self.run, self._process
        try:
            self._read_messages()
            run.cpu_seconds = self._monitor.read_cpu_seconds()
            self._fail(self._monitor.check_totals(run.cpu_seconds))
            for thread in self._output_threads:
                while not (run.failure or self._is_killed or thread.join(POLL_INTERVAL_SECONDS)):
                    # Nothing reads the output, so a program would block.
                    self._fail(self._monitor.check_running_guest(is_waiting=True))
            self._listener.after_receive()
        finally:
            process.kill()
            run.exit_status = process.close()

    def _read_messages(self) -> None:
        """Handle the program's notices and its report, until it has exited."""
        reader = NoticeReader(self._read, self._monitor, self._state)
        with suppress(EOFError):
            with suppress(ProtocolError, ValueError):  # a crash dump, or a forged message
                while True:
                    match reader.read_message():
                        case [str(name), str(path), int(line)]:
                            self._record_exception(name, path, line)
                        case [str(entry)] if len(entry) < _MAX_CACHE_ENTRY_LENGTH:
                            self._store_cache_entry(bytes.fromhex(entry))
            while True:
                self._read()

    def _read(self) -> bytes:
        """Enforce the limits until there is data. Raise EOFError once the process has exited."""
        process, closed_time = self._process, 0.0
        while True:
            if self._monitor.is_check_due() and not self.run.failure:
                self._fail(self._monitor.check_running_guest(is_waiting=True))
            if self.run.failure:
                process.kill()
            if data := process.receive():
                return data
            if data == b"":
                if process.has_exited():
                    raise EOFError
                # An exit follows at once, unless the program itself closed the pipe.
                closed_time = closed_time or monotonic()
                is_late = monotonic() - closed_time > POLL_INTERVAL_SECONDS
                sleep(POLL_INTERVAL_SECONDS if is_late else _EXIT_POLL_SECONDS)

    def _record_exception(self, name: str, path: str, line: int) -> None:
        exception_type = vars(builtins).get(name)
        if not (isinstance(exception_type, type) and issubclass(exception_type, BaseException)):
            return
        files, path = self._state.files, path.replace(os.sep, "/")
        filename = max((file for file in files if path.endswith(f"/{file}")), key=len, default="")
        location = validate_location(files, filename, line)
        self.run.exception_name, self.run.exception_location = name, location
        if exception_type is MemoryError:
            self._fail(create_memory_failure(self._monitor.memory_mb, location))


class ProgramGroup:
    """The programs of the current test, which share its time limits."""

    def __init__(self, backend: ProcessBackend, state: SessionState) -> None:
        self.runs: list[ProgramRun] = []
        self._backend, self._state = backend, state
        self._programs: list[Program] = []
        self._cache_entries: dict[str, bytes] = {}  # by script

    def start_program(
        self,
        request: ProgramRequest,
        streams: Streams,
        listener: ExchangeListener,
        preload: tuple[str, ...],
        memory_mb: int,
        limits: TimeLimits,
    ) -> Program:
        # Each run of a test gets other random numbers, and every student gets the same ones.
        seed = len(self.runs)
        sources = {name: text for name, text in self._state.files.items() if name.endswith(".py")}
        cache_entry = self._cache_entries.get(request.target, b"")
        store_entry = partial(self._cache_entries.__setitem__, request.target)
        message = marshal.dumps((tuple(request._replace(cache_entry=cache_entry)), seed, sources))
        start_process = partial(self._backend.start_program, memory_mb, preload, message)
        limits = limits._replace(cpu_seconds=limits.cpu_seconds - self.sum_cpu_seconds())
        program = Program(
            request, streams, start_process, self._state, listener, store_entry, memory_mb, limits
        )
        self._programs.append(program)
        self.runs.append(program.run)
        return program

    def sum_cpu_seconds(self) -> float:
        """Return the CPU time of the programs that have ended."""
        return sum(run.cpu_seconds for run in self.runs)

    def kill_all(self) -> None:
        for program in self._programs:
            program.kill()

    def close(self) -> None:
        """Kill the programs. Nothing that they stored may outlive the scratch directory."""
        self.kill_all()
        self._cache_entries.clear()

    def reset(self) -> None:
        """Kill the programs, and forget their runs."""
        self.kill_all()
        self.runs, self._programs = [], []
