"""The ways in which a student's code fails other than by returning a wrong value."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

Files = Mapping[str, bytes]  # file contents by relative path


class SourceLocation(NamedTuple):
    """A line in one of the student's files."""

    file: str = ""
    line: int = 0


UNKNOWN_LOCATION = SourceLocation()


class SandboxFailure(BaseException):
    """The guest exceeded a limit, crashed or broke a rule, so the current test fails.

    It is not an `Exception`, so that a test's own `except` is unlikely to catch it. `message` is
    shown to the student, and never contains text from the guest.
    """

    def __init__(
        self,
        status: Literal["failed", "timeout", "memory", "crashed"],
        message: str,
        location: SourceLocation = UNKNOWN_LOCATION,
        is_wall_clock_timeout: bool = False,
    ) -> None:
        super().__init__(message)
        self.status = status
        self.message = message
        self.location = location
        self.is_wall_clock_timeout = is_wall_clock_timeout


class LoadFailure(Exception):
    """A student's module could not be imported.

    `message` is safe to show. `error` is the student's own exception, if there was one, and may
    contain any data that the guest has received.
    """

    def __init__(
        self, message: str, location: SourceLocation, error: BaseException | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.location = location
        self.error = error


def create_exit_failure() -> SandboxFailure:
    """Return the failure for a guest that is no longer running."""
    return SandboxFailure("crashed", "ended its process")


def create_memory_failure(
    memory_mb: int, location: SourceLocation = UNKNOWN_LOCATION
) -> SandboxFailure:
    """Return the failure for a guest that exceeded its limit of `memory_mb`."""
    return SandboxFailure("memory", f"used more than {memory_mb} MB of memory", location)


def validate_location(files: Files, file: object, line: object) -> SourceLocation:
    """Return the location that a guest reported if it exists in `files`, or UNKNOWN_LOCATION."""
    if (
        type(file) is str
        and type(line) is int
        and 0 < line <= len(files.get(file, b"").splitlines())
    ):
        return SourceLocation(file, line)
    return UNKNOWN_LOCATION
