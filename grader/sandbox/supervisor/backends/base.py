"""The interfaces that each process backend implements."""

import json
import subprocess
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from grader.sandbox.confinement.policy import Policy

POLL_INTERVAL_SECONDS = 0.005  # between limit checks while the supervisor waits for a guest


class SandboxPopen(subprocess.Popen[bytes]):
    """A process of the sandbox itself, which must not be mistaken for one that a test starts."""


class ProcessStats(NamedTuple):
    """One sample of a guest's resource use."""

    is_sleeping: bool = False  # blocked, as opposed to running or waiting for a CPU
    thread_count: int = 1
    deleted_file_bytes: int = 0  # in files that are unlinked but still open
    exceeds_memory_limit: bool = False


class GuestProcess(ABC):
    """The supervisor's handle on one guest process and its pipes."""

    scratch_directory: str
    sleep_timeout_message = "slept or waited for too long"

    @abstractmethod
    def send(self, data: bytes, on_blocked: Callable[[], None]) -> None:
        """Write `data` to the guest. Call `on_blocked` each poll interval that the pipe is full."""

    @abstractmethod
    def receive(self) -> bytes | None:
        """Return the available bytes, None after an idle poll interval, or b"" at end of file."""

    @abstractmethod
    def read_cpu_seconds(self) -> float:
        """Return the CPU time that the guest has used since it started."""

    @abstractmethod
    def read_stats(self) -> ProcessStats:
        """Return the guest's current resource use, or the defaults if it has exited."""

    @abstractmethod
    def request_traceback_dump(self) -> None:
        """Make the guest write a faulthandler traceback to the pipe that `receive` reads."""

    @abstractmethod
    def kill(self) -> None:
        """Kill the guest and close its pipes. Call it only once."""


class ProgramProcess(GuestProcess):
    """A guest that runs one program. `receive` returns its report, and `kill` only signals it."""

    @abstractmethod
    def send_signal(self, signal_number: int) -> None:
        """Send the signal, unless `close` was called. Any thread may call this, and `kill`."""

    @abstractmethod
    def has_exited(self) -> bool:
        """Return whether the process has exited, without blocking."""

    @abstractmethod
    def close(self) -> int:
        """Wait for the process, release its resources and return its exit status."""


class ProcessBackend(ABC):
    """Starts guests, one at a time, with scratch directories beneath `directory`."""

    def __init__(self, policy: Policy, directory: str) -> None:
        self.policy = policy
        self.directory = directory

    @abstractmethod
    def start_guest(self, memory_mb: int, preload: tuple[str, ...]) -> GuestProcess:
        """Start a guest that may allocate `memory_mb`, with the modules `preload` imported."""

    @abstractmethod
    def start_program(
        self, memory_mb: int, preload: tuple[str, ...], message: bytes, stream_fds: list[int]
    ) -> ProgramProcess:
        """Start a program beside the guest that has the same `preload`, in its scratch directory.

        `message` goes to `Guest.serve_program`. `stream_fds` become descriptors 0 to 2.
        """

    @abstractmethod
    def wait_until_ready(self) -> None:
        """Block until guests can be started. Raise ConfinementError if they cannot be confined."""

    def preload_libraries(self, libraries: tuple[str, ...]) -> None:  # noqa: B027
        """Start importing `libraries` for later guests, if the backend can. Does not block."""

    def pin_to_core(self, core: int) -> None:  # noqa: B027
        """Restrict the calling process and its guests to CPU `core`, if the backend can."""

    def create_sibling(self, directory: str) -> "ProcessBackend":
        """Return a backend for another job. It shares this one's imports, if the backend can."""
        return type(self)(self.policy, directory)

    def export_handles(self, libraries: tuple[str, ...] = ()) -> tuple[bytes, list[int]]:
        """Return the arguments of `attach_backend`: a description and the control descriptors.

        Block until `libraries` are preloaded, or raise ConfinementError. The backend still owns
        the descriptors.
        """
        raise self._create_sharing_error()

    def get_request_fd(self) -> int:
        """Return a descriptor that is readable while an attached backend awaits `serve_request`."""
        raise self._create_sharing_error()

    def serve_request(self) -> None:
        """Give an attached backend the fork server that it lacks."""
        raise self._create_sharing_error()

    def _create_sharing_error(self) -> TypeError:
        return TypeError(f"{type(self).__name__} has no fork servers to share with another process")

    def reset(self) -> None:  # noqa: B027
        """Stop the fork servers that were exported, and their guests. Later guests get new ones."""

    def close(self) -> None:  # noqa: B027
        """Release the backend's processes and descriptors. Each session kills its own guest."""

    def _serialize_settings(self, scratch_directory: str, preload: tuple[str, ...]) -> str:
        """Return the command-line argument of a spawned guest."""
        return json.dumps([self.policy, scratch_directory, preload])
