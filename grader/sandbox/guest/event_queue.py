"""The events that a guest sends with its next message."""

from typing import Any

from grader.sandbox.guest.output_capture import OutputCapture
from grader.sandbox.protocol.messages import GuestEvent

_MAX_EVENTS = 10_000


class EventQueue:
    """Holds skipped statements, warnings, log records and captured output."""

    def __init__(self) -> None:
        self.captures = {"stdout": OutputCapture(1), "stderr": OutputCapture(2)}
        self._events: list[tuple[Any, ...]] = []

    def add_event(self, *event: object) -> None:
        """Queue `event`, which is a `GuestEvent` and its details, unless the queue is full."""
        if len(self._events) < _MAX_EVENTS:
            self._events.append(event)

    def has_events(self) -> bool:
        """Flush the output streams, and return whether there is anything to send."""
        has_events = bool(self._events)
        for capture in self.captures.values():
            try:  # noqa: SIM105, because `suppress` is slower and this runs for every message
                capture.stream.flush()
            except ValueError:  # The student's code has detached the stream.
                pass
            if capture.captured:
                has_events = True
        return has_events

    def pop_events(self) -> list[tuple[Any, ...]]:
        """Return all events, with the captured output last, and empty the queue."""
        if not self.has_events():
            return []
        events, self._events = self._events, []
        for name, capture in self.captures.items():
            if capture.captured:
                events.append((GuestEvent.OUTPUT, name, capture.captured.decode(errors="replace")))
                capture.captured.clear()
        return events
