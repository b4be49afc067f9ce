"""Observes what a suite's code opens and executes, through Python's audit events."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from pathlib import Path
from traceback import walk_stack
from types import FrameType
from typing import Any

from grader.course.exercise import Exercise
from grader.runner.import_hook import ProxyImporter, find_active_importer
from grader.runner.script_detection import needs_source_files
from grader.runner.unsupported_command import UnsupportedCommandError
from grader.sandbox.supervisor.api import SandboxSession

AuditListener = Callable[[str, tuple[Any, ...]], None]

_EXECUTION_PATTERN = re.compile(r"\b(exec|eval|imp|pkgutil|zipimport)\b|FileLoader")


@cache
def _get_audit_listeners() -> list[AuditListener]:
    """An audit hook cannot be removed, so one is installed on first use, to serve a list."""
    listeners: list[AuditListener] = []

    def notify_listeners(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "exec"):
            for listener in listeners:
                listener(event, arguments)

    sys.addaudithook(notify_listeners)
    return listeners


@contextmanager
def listen_to_audit_events(listener: AuditListener) -> Iterator[None]:
    """Pass each "open" and "exec" event to `listener`."""
    _get_audit_listeners().append(listener)
    try:
        yield
    finally:
        _get_audit_listeners().remove(listener)


def get_opened_path(event: str, arguments: tuple[Any, ...]) -> Path | None:
    if event == "open" and isinstance(arguments[0], str | os.PathLike):
        return Path(os.path.realpath(arguments[0]))
    return None


def _iter_event_frames() -> Iterator[FrameType]:
    """Yield the frame that raised the current event, and then its callers."""
    frames = (frame for frame, _ in walk_stack(sys._getframe()))
    next(frame for frame in frames if frame.f_code.co_name == "notify_listeners")
    yield from frames


def is_caused_by_suite(top_directory: Path) -> bool:
    """Return whether the current event comes from the suite's code, and not from this package's."""
    for frame in _iter_event_frames():
        if Path(frame.f_code.co_filename).is_relative_to(top_directory):
            return True
        module_name = str(frame.f_globals.get("__name__"))
        if module_name.startswith("grader.") and not module_name.endswith(".interception"):
            break
    return False


@contextmanager
def detect_reference_reads(
    exercise: Exercise, suite_source: str, importer: ProxyImporter
) -> Iterator[None]:
    """Set `importer.needs_session` if a suite that is collected without a student opens the file.

    The working directory is then the reference's, whose text would stand in for every student's.
    """

    def handle_event(event: str, arguments: tuple[Any, ...]) -> None:
        if get_opened_path(event, arguments) == exercise.reference_path:
            importer.needs_session |= is_caused_by_suite(exercise.solution_directory.parent)

    is_needed = needs_source_files(suite_source)  # The hook would slow down every later call.
    with listen_to_audit_events(handle_event) if is_needed else nullcontext():
        yield


class ExecutionGuard:
    """Stops a suite from executing a student's source, or a guest's file, in the trusted process.

    The baseline reports such a test, but not one that does it only for some solutions.
    """

    def __init__(
        self, session: SandboxSession, top_directory: Path, is_untrusted: Callable[[str], bool]
    ) -> None:
        self._session, self._top_directory = session, top_directory
        self._is_untrusted = is_untrusted
        self._has_read_source = False

    def install(self, suite_source: str) -> None:
        """Replace the previous guard. A suite that has no way to execute code needs none."""
        if _EXECUTION_PATTERN.search(suite_source) or _get_audit_listeners.cache_info().currsize:
            listeners = _get_audit_listeners()
            listeners[:] = [self, *(x for x in listeners if not isinstance(x, ExecutionGuard))]

    def __call__(self, event: str, arguments: tuple[Any, ...]) -> None:
        if find_active_importer() is None:
            return
        if path := get_opened_path(event, arguments):
            if path.suffix in (".py", ".pyc") and self._is_untrusted(str(path)):
                self._has_read_source |= is_caused_by_suite(self._top_directory)
        elif event == "exec" and self._has_read_source and self._is_refused(arguments[0]):
            raise self._session.record_failure(
                UnsupportedCommandError(
                    "executes a student's code in its own process. Use subprocess or runpy"
                )
            )

    def _is_refused(self, code: object) -> bool:
        caller = next(_iter_event_frames())
        filename = str(getattr(code, "co_filename", "<"))
        return Path(caller.f_code.co_filename).is_relative_to(self._top_directory) or (
            not filename.startswith("<") and self._is_untrusted(filename)
        )
