"""Names the rule behind each operation that the sandbox refuses, using an audit hook.

Under `grade` the hook only reports, so that the self-test still probes the kernel. Under `check`,
which may have no kernel confinement, it also refuses. That is a preview, not a security boundary.
"""

import errno
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from os.path import abspath, exists, normcase, realpath  # bound now, because tests patch os.path
from types import FrameType
from typing import Any

from grader.sandbox.confinement.import_allowlist import (
    PRELOADED_MODULES,
    AllowlistFinder,
    find_stdlib_directories,
)
from grader.sandbox.confinement.interpreter import write_all
from grader.sandbox.confinement.policy import READABLE_SYSTEM_PATHS, Confinement
from grader.sandbox.guest.compatibility import PROCESS_START_EVENT, adapt_sqlite
from grader.sandbox.guest.import_monitor import ImportMonitor
from grader.sandbox.protocol.framing import pack_guest_message
from grader.sandbox.protocol.notices import NOTICE, Notice

_PROCESS_EVENTS = (
    "subprocess.Popen os.fork os.forkpty os.exec os.spawn os.posix_spawn os.startfile os.kill "
    "os.killpg _winapi.CreateProcess"
)
_NETWORK_EVENTS = (
    "socket.bind socket.connect socket.sendto socket.getaddrinfo socket.gethostbyname "
    "socket.gethostbyaddr"
)
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
# These modules inspect the machine and tolerate a refusal, so it explains no failure.
_PROBING_PACKAGES = ("platform", "uuid", "linecache", "ctypes", "threadpoolctl", "locale")
# pandas, joblib and others read these to size their thread pools, and likewise tolerate a refusal.
_CPU_INFO_PREFIXES = ("/sys/fs/cgroup/", "/sys/devices/system/cpu/", "/proc/self/cgroup")
# asyncio needs a socket pair, which on Windows connects through the loopback address.
_PAIR_FUNCTIONS = ("socketpair", "_fallback_socketpair")
_IMPORT_PACKAGES = ("grader", "importlib", "_frozen_importlib")
_FILE_ACCESS_WORDS = (b"open", b"read_", b"write_", b"load", b"save", b"__import__")
_IMPORT_PATTERN = re.compile(rb"from +(\w+)[\w.]* +import|import +([\w., ]+)")
_COMPUTING_MODULES = frozenset(f"{PRELOADED_MODULES} numpy abc enum datetime".encode().split())
_COMMAND_NOT_RUN = 127 << 8  # what `os.system` returns when it cannot start a shell
_MAX_NOTICES_PER_RULE = 8


class RuleMonitor:
    def __init__(
        self,
        confinement: Confinement,
        finder: AllowlistFinder,
        scratch_directory: str,
        write_fd: int,
        is_submitted: Callable[[str], object],
    ) -> None:
        """`is_submitted(name)` is truthy if the top-level module `name` is a student's file."""
        self._confinement = confinement
        self._libraries = sys.stdlib_module_names | finder.specs.keys()
        self._is_submitted = is_submitted
        self._scratch_prefix = scratch_directory + os.sep
        self._write_fd = write_fd
        self._writable = _to_prefixes([scratch_directory, os.devnull])
        readable = [*find_stdlib_directories(), *finder.list_paths(), *READABLE_SYSTEM_PATHS]
        self._readable = self._writable + _to_prefixes(readable)
        self._reported: dict[str, set[tuple[str, int]]] = {}  # locations by rule
        self._imports = ImportMonitor(self._is_library, self._send_notice, self._on_missing_module)
        self._audit_hook = self._create_audit_hook()

    def install(self) -> None:
        self._imports.install()
        if self._confinement == "if possible":
            sys.addaudithook(self._audit_hook)
            os.system = self._refuse_command

    def inspect_sources(self, sources: Iterable[bytes]) -> None:
        """Under `grade`, add the audit hook only if `sources` may do more than compute.

        `id` raises an audit event, so any hook halves the speed of code such as `copy.deepcopy`.
        """
        if self._confinement in ("landlock", "user") and any(map(_may_use_system, sources)):
            sys.addaudithook(self._audit_hook)

    def _create_audit_hook(self) -> Callable[[str, tuple[Any, ...]], None]:
        handlers: dict[str, Callable[..., None]] = {
            "os.system": lambda *_: self._report("processes"),
            PROCESS_START_EVENT: lambda: self._refuse("processes"),
            "socket.__new__": self._check_socket,
            "sqlite3.connect": self._check_database,
        }
        handlers.update(dict.fromkeys(_PROCESS_EVENTS.split(), self._refuse_process))
        handlers.update(dict.fromkeys(_NETWORK_EVENTS.split(), lambda *_: self._refuse("network")))
        if self._confinement != "user":  # There, file permissions decide.
            handlers["open"] = lambda path, _, flags: self._check_path(path, flags & _WRITE_FLAGS)
            handlers["os.listdir"] = handlers["os.scandir"] = self._check_path
            handlers["os.mkdir"] = self._check_new_directory
            handlers["os.rename"] = lambda *args: self._check_changes(args[::2], args[1::2])
            handlers["os.remove"] = handlers["os.rmdir"] = lambda *args: self._check_changes(args)
            handlers["os.link"] = handlers["os.symlink"] = lambda *_: self._refuse("files")

        def handle_event(event: str, arguments: tuple[Any, ...]) -> None:
            if event in handlers:
                handlers[event](*arguments)

        return handle_event

    def _send_notice(self, *notice: object) -> None:
        with suppress(OSError):  # The student's code has closed the pipe.
            write_all(self._write_fd, pack_guest_message([NOTICE, *notice]))

    def _is_library(self, module_name: str) -> bool:
        package = module_name.partition(".")[0]
        return package in self._libraries and not self._is_submitted(package)

    def _on_missing_module(self, module_name: str) -> None:
        # Libraries try optional imports, so the statement itself must be the student's.
        callers = (frame for frame in _iter_frames() if _get_package(frame) not in _IMPORT_PACKAGES)
        if any(map(self._is_in_scratch, islice(callers, 1))):
            self._report("libraries")

    def _refuse_process(self, *_: object) -> None:
        if _get_package(sys._getframe(2)) != "grader":  # The fork server has this hook too.
            self._refuse("processes")

    def _refuse_command(self, command: object) -> int:
        self._report("processes")
        return _COMMAND_NOT_RUN

    def _check_socket(self, _: object, family: int, *__: object) -> None:
        if family != -1:  # -1 wraps an existing descriptor.
            self._refuse("network")

    def _check_database(self, database: Any) -> None:
        name = os.fsdecode(database)
        if name and ":memory:" not in name:
            if not name.startswith("file:"):
                self._check_path(name, is_write=True)
            if adapt_sqlite():
                self._send_notice(Notice.DATABASE_OPENED)

    def _check_new_directory(self, path: Any, _: int, directory_fd: int) -> None:
        if not exists(path):
            self._check_changes((path, directory_fd))

    def _check_changes(self, *targets: tuple[Any, ...]) -> None:
        """Each target is a path, and the descriptor that it is relative to or -1."""
        for path, directory_fd in targets:
            if directory_fd == -1:
                self._check_path(path, is_write=True)

    def _check_path(self, path: Any, is_write: bool = False) -> None:
        if path is None or isinstance(path, int):
            return
        prefixes = self._writable if is_write else self._readable
        absolute_path = abspath(os.fsdecode(path))
        if (normcase(absolute_path) + os.sep).startswith(prefixes):
            return
        if not is_write and absolute_path.startswith(_CPU_INFO_PREFIXES):
            return
        if exists(absolute_path) or (is_write and exists(os.path.dirname(absolute_path))):
            self._refuse("files", path)

    def _refuse(self, rule: str, *path: object) -> None:
        if self._is_library_internal():
            return
        self._report(rule)
        if self._confinement == "if possible":
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), *path)

    def _is_library_internal(self) -> bool:
        """Return whether a library acts for itself, in a way that differs between platforms."""
        frames = takewhile(lambda frame: not self._is_in_scratch(frame), _iter_frames())
        return self._imports.is_importing_library() or any(
            _get_package(frame) in _PROBING_PACKAGES or frame.f_code.co_name in _PAIR_FUNCTIONS
            for frame in frames
        )

    def _is_in_scratch(self, frame: FrameType) -> bool:
        return frame.f_code.co_filename.startswith(self._scratch_prefix)

    def _report(self, rule: str) -> None:
        """Send `rule` with the innermost line in the scratch directory that led to it."""
        if (frame := next(filter(self._is_in_scratch, _iter_frames()), None)) is None:
            return
        location = frame.f_code.co_filename.removeprefix(self._scratch_prefix), frame.f_lineno
        reported = self._reported.setdefault(rule, set())
        if location not in reported and len(reported) < _MAX_NOTICES_PER_RULE:
            reported.add(location)
            self._send_notice(Notice.RULE_VIOLATED, rule, *location)


def _may_use_system(source: bytes) -> bool:
    if any(word in source for word in _FILE_ACCESS_WORDS):
        return True
    names = b",".join(map(b"".join, _IMPORT_PATTERN.findall(source)))
    packages = {name.split()[0].partition(b".")[0] for name in names.split(b",") if name.strip()}
    return not packages <= _COMPUTING_MODULES


def _to_prefixes(paths: Iterable[str]) -> tuple[str, ...]:
    return tuple({normcase(get(path)) + os.sep for path in paths for get in (abspath, realpath)})


def _get_package(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__")).partition(".")[0]


def _iter_frames() -> Iterator[FrameType]:
    """Yield the calling thread's frames, the innermost first."""
    frame: FrameType | None = sys._getframe(1)
    while frame:
        yield frame
        frame = frame.f_back
