"""Reads a guest's messages, and handles the notices among them. A guest can forge any notice."""

from collections.abc import Callable
from typing import Any

from grader.sandbox.confinement.policy import RULES
from grader.sandbox.protocol.errors import ProtocolError
from grader.sandbox.protocol.framing import FrameReader, parse_untrusted
from grader.sandbox.protocol.notices import NOTICE, Notice
from grader.sandbox.supervisor.failures import UNKNOWN_LOCATION, validate_location
from grader.sandbox.supervisor.resource_monitor import ResourceMonitor
from grader.sandbox.supervisor.state import BoundaryUse, SessionState


class NoticeReader(FrameReader):
    def __init__(
        self, read: Callable[[], bytes], monitor: ResourceMonitor, state: SessionState
    ) -> None:
        super().__init__(read, parse_untrusted)
        self._monitor = monitor
        self._state = state

    def read_message(self) -> Any:
        """Return the next message that is not a notice."""
        while True:
            message = super().read_message()
            if not (type(message) is list and message and message[0] == NOTICE):
                return message
            self._handle_notice(message[1:])

    def _handle_notice(self, notice: list[Any]) -> None:
        match notice:
            case [Notice.IMPORT_STARTED]:
                self._monitor.start_import()
            case [Notice.IMPORT_ENDED, float(cpu_seconds)] if cpu_seconds >= 0:
                self._monitor.end_import(cpu_seconds)
            case [Notice.RULE_VIOLATED, str(rule), file, line] if rule in RULES:
                # In a same-process run, the location may be in the suite.
                location = validate_location(self._state.files, file, line)
                if location != UNKNOWN_LOCATION:
                    self._state.violated_rules.setdefault(rule, location)
            case [Notice.DATABASE_OPENED]:
                self._state.record_boundary_use(BoundaryUse.OBJECTS)  # Failures are confirmed.
            case _:
                raise ProtocolError(f"the guest sent an invalid notice of {len(notice)} items")
