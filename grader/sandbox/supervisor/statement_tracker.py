"""Tracks which statement of a notebook is running, so that a timeout or crash costs only it."""

from grader.sandbox.supervisor.failures import UNKNOWN_LOCATION, SourceLocation

_MAX_EXCLUDED_STATEMENTS = 8  # Each costs a new guest, which runs the notebook again.


class StatementTracker:
    """The guest reports each statement before it runs it. A false report only harms the guest."""

    def __init__(self) -> None:
        self.is_loading = False  # whether the supervisor awaits the reply to LOAD_MODULE
        self._current = UNKNOWN_LOCATION
        self._excluded: set[SourceLocation] = set()

    def start_statement(self, location: SourceLocation) -> bool:
        """Return whether the statement may run. UNKNOWN_LOCATION ends the previous one."""
        may_run = location not in self._excluded
        self._current = location if may_run else UNKNOWN_LOCATION
        return may_run

    def exclude_current_statement(self) -> SourceLocation | None:
        """Keep later guests from running the current statement, and return it, if there is one."""
        location, self._current = self._current, UNKNOWN_LOCATION
        if location == UNKNOWN_LOCATION or len(self._excluded) >= _MAX_EXCLUDED_STATEMENTS:
            return None
        self._excluded.add(location)
        return location
