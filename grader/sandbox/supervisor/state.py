"""The data that a session shares with the connection, transport and monitor of its guest."""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import IntEnum
from types import MappingProxyType
from typing import Any, NamedTuple

from grader.sandbox.supervisor.failures import (
    UNKNOWN_LOCATION,
    Files,
    SandboxFailure,
    SourceLocation,
)
from grader.sandbox.supervisor.statement_tracker import StatementTracker

ArgumentMapper = Callable[[Any], Any]
# Called as interceptor(function, args, keywords, call); returns call(function, args, keywords).
CallInterceptor = Callable[..., Any]
# Their classes and functions control a test run, so none crosses by name.
_TEST_PACKAGES = ("unittest", "doctest", "bdb", "pdb", "pytest", "_pytest", "pluggy", "grader")


class BoundaryUse(IntEnum):
    """The riskiest thing that has crossed the boundary, which may not mean the same afterwards."""

    DATA = 0  # copied values, and the student's functions
    OBJECTS = 1  # a proxy of one of the student's or the test's own objects
    LIBRARY = 2  # a proxy of a library's object or of a coroutine, or a patch on a library


class GuestExtras(NamedTuple):
    """What one guest gets besides the session's files."""

    data_files: Files = MappingProxyType({})  # written to the scratch directory
    sources: Files = MappingProxyType({})  # importable modules
    # Replaces the session's preloaded modules. These may be imported even if the policy omits them.
    preload: tuple[str, ...] | None = None


@dataclass(slots=True, eq=False)
class ExecutionRecord:
    """What has happened since the last `SandboxSession.start_timer`, usually during one test."""

    failure: SandboxFailure | None = None  # the first one
    last_exception: BaseException | None = None  # raised by the student's code
    last_exception_location: SourceLocation = UNKNOWN_LOCATION
    output: str = ""  # the start of its stdout and stderr; it may hold a graded input
    request_count: int = 0
    sleep_seconds: float = 0.0
    used_operators: set[str] = field(default_factory=set)  # see `is_operator_allowed`
    refused_equality: bool = False  # whether a proxy was compared with a local value by == or !=
    used_guard: bool = False  # whether a student's own object was kept from deciding an assertion
    # Whether the test made a call after the last guard, which then did not end it.
    has_call_after_guard: bool = False

    def add_guard_use(self) -> None:
        self.used_guard, self.has_call_after_guard = True, False


@dataclass(slots=True, eq=False)
class SessionState:
    """The part of a session that outlives each guest process."""

    files: Files
    libraries: tuple[str, ...] = ()  # the packages that the policy allows
    record: ExecutionRecord = field(default_factory=ExecutionRecord)
    allowed_operators: frozenset[str] | None = None  # None allows every operator
    argument_mapper: ArgumentMapper | None = None
    call_interceptor: CallInterceptor | None = None
    skipped_statements: dict[SourceLocation, str] = field(default_factory=dict)
    violated_rules: dict[str, SourceLocation] = field(default_factory=dict)  # the first of each
    statements: StatementTracker = field(default_factory=StatementTracker)
    boundary_use: BoundaryUse = BoundaryUse.DATA
    has_guarded_class: bool = False  # a guard that NumPy meets without any request

    def record_boundary_use(self, use: BoundaryUse) -> None:
        self.boundary_use = max(self.boundary_use, use)

    def is_solution_module(self, module_name: str) -> bool:
        stem = module_name.replace(".", "/")
        return f"{stem}.py" in self.files or f"{stem}/__init__.py" in self.files

    def is_library_module(self, module_name: str) -> bool:
        """Return whether both processes have the same `module_name`, from an allowed library."""
        package = module_name.partition(".")[0]
        return (
            (package in sys.stdlib_module_names or package in self.libraries)
            and package not in _TEST_PACKAGES
            and not self.is_solution_module(package)
        )

    def record_failure(self, failure: SandboxFailure) -> SandboxFailure:
        """Store `failure` unless one is already stored, and return the stored one."""
        self.record.failure = self.record.failure or failure
        return self.record.failure
