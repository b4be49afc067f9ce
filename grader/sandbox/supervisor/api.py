"""The part of the supervisor that packages outside the sandbox may import."""

from grader.sandbox.protocol.program import ProgramRequest
from grader.sandbox.supervisor.backends.base import ProcessBackend, SandboxPopen
from grader.sandbox.supervisor.backends.factory import attach_backend, create_backend
from grader.sandbox.supervisor.failures import (
    UNKNOWN_LOCATION,
    Files,
    LoadFailure,
    SandboxFailure,
    SourceLocation,
    validate_location,
)
from grader.sandbox.supervisor.light_thread import LightThread
from grader.sandbox.supervisor.patch_tracker import PatchTargets
from grader.sandbox.supervisor.program import Program, ProgramRun, Streams
from grader.sandbox.supervisor.resource_monitor import TimeLimits
from grader.sandbox.supervisor.scratch_directory import ScratchDirectory, clear_directory
from grader.sandbox.supervisor.self_test import find_confinement_violations
from grader.sandbox.supervisor.session import SandboxSession
from grader.sandbox.supervisor.state import BoundaryUse, ExecutionRecord, GuestExtras
from grader.sandbox.supervisor.transport import ExchangeListener

__all__ = [
    "UNKNOWN_LOCATION",
    "BoundaryUse",
    "ExchangeListener",
    "ExecutionRecord",
    "Files",
    "GuestExtras",
    "LightThread",
    "LoadFailure",
    "PatchTargets",
    "ProcessBackend",
    "Program",
    "ProgramRequest",
    "ProgramRun",
    "SandboxFailure",
    "SandboxPopen",
    "SandboxSession",
    "ScratchDirectory",
    "SourceLocation",
    "Streams",
    "TimeLimits",
    "attach_backend",
    "clear_directory",
    "create_backend",
    "find_confinement_violations",
    "validate_location",
]
