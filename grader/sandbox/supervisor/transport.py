"""Moves bytes to and from one guest, and enforces its limits while waiting for it."""

import logging

from grader.sandbox.confinement.policy import NOBODY_ID
from grader.sandbox.protocol.errors import ProtocolError
from grader.sandbox.supervisor.backends.base import GuestProcess
from grader.sandbox.supervisor.failures import (
    UNKNOWN_LOCATION,
    SandboxFailure,
    create_exit_failure,
)
from grader.sandbox.supervisor.notice_reader import NoticeReader
from grader.sandbox.supervisor.resource_monitor import ResourceMonitor
from grader.sandbox.supervisor.scratch_directory import ScratchDirectory
from grader.sandbox.supervisor.state import SessionState
from grader.sandbox.supervisor.traceback_parser import (
    CRASH_DUMP_PREFIXES,
    parse_stack,
    read_traceback_dump,
)

_logger = logging.getLogger(__name__)


class ExchangeListener:
    """Is told when control passes to or from a guest or a program. Any thread may call it."""

    def before_send(self, data: bytes) -> None:
        """Handle `data`, a message or a program's input, which the student's code gets next."""

    def after_receive(self) -> None:
        """Handle a message from the guest, or the end of a program."""


class GuestTransport:
    """Owns one guest process. Reads and writes raise SandboxFailure if it fails or exits."""

    def __init__(
        self,
        process: GuestProcess,
        memory_mb: int,
        state: SessionState,
        runs_as_nobody: bool,
        first_frame: bytes,
    ) -> None:
        """`first_frame` is sent together with the first `write`, which saves a context switch."""
        self.is_open = True
        self.listener: ExchangeListener | None = None
        self.monitor = ResourceMonitor(process, memory_mb, state)
        self.reader = NoticeReader(self._read, self.monitor, state)
        self._process = process
        self._state = state
        self._runs_as_nobody = runs_as_nobody
        self._unsent = first_frame

    def write(self, data: bytes) -> None:
        """Send `data` to the guest."""
        if not self.is_open:
            raise self._state.record_failure(create_exit_failure())
        if self.listener:
            self.listener.before_send(data)
        if self._runs_as_nobody:
            ScratchDirectory(self._process.scratch_directory).change_owner(NOBODY_ID)
        data, self._unsent = self._unsent + data, b""
        self._process.send(data, self._enforce_limits)

    def close(self) -> None:
        """Kill the guest, if it is still running."""
        if self.is_open:
            self.is_open = False
            self._process.kill()

    def abort(self, failure: SandboxFailure) -> SandboxFailure:
        """Kill the guest and record `failure`. Return the first recorded failure."""
        self.close()
        return self._state.record_failure(failure)

    def abort_on_protocol_error(self, error: ProtocolError) -> SandboxFailure:
        """Log `error` and abort. A crash dump in the pipe is first seen as an invalid frame."""
        _logger.debug("Protocol error: %s", error)
        if self.is_open and self.reader.buffer.startswith(CRASH_DUMP_PREFIXES):
            dump = bytes(self.reader.buffer) + read_traceback_dump(self._process)
            location = next(iter(parse_stack(dump, self._state.files)), UNKNOWN_LOCATION)
            return self.abort(SandboxFailure("crashed", "crashed Python itself", location))
        message = f"was stopped: the call involved {error.summary}"
        return self.abort(SandboxFailure("crashed", message))

    def _read(self) -> bytes:
        """Block until the guest sends at least one byte, and return what it sent."""
        while self.is_open:
            data = self._process.receive()
            if data is None:
                self._enforce_limits()
            elif not data:
                break
            else:
                if self.monitor.is_check_due():
                    self._enforce_limits(is_waiting=False)
                if self.listener:
                    self.listener.after_receive()
                return data
        raise self.abort(create_exit_failure())

    def _enforce_limits(self, is_waiting: bool = True) -> None:
        if failure := self.monitor.check_running_guest(is_waiting):
            raise self.abort(failure)
