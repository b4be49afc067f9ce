"""The working directory that a suite's tests share with its guest, and the data files in it."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PurePath
from threading import RLock
from typing import Any

from grader.course.files import find_data_files
from grader.runner.audit import ExecutionGuard
from grader.runner.directory_mirror import MirroredDirectory
from grader.runner.import_hook import add_sources_to_linecache
from grader.runner.script_detection import needs_source_files
from grader.runner.suite import Suite
from grader.sandbox.supervisor.api import (
    ExchangeListener,
    GuestExtras,
    SandboxFailure,
    SandboxSession,
    ScratchDirectory,
    clear_directory,
)

_MAX_COPIED_BYTES = 2**20
_MAX_PATH_LENGTH = 1000
_SIBLING_PATTERN = re.compile(r"(?<![\w./])\.\./(\w[\w.-]*)|['\"]\.\.['\"], *['\"](\w[\w.-]*)")

_workspaces: list["Workspace"] = []  # the current one, if any


def start_guest(session: SandboxSession, suite: Suite) -> None:
    """Start a new process, with the data files that any solution may open."""
    extras = GuestExtras(data_files=read_guest_data(session, suite))
    session.start_process(suite.exercise.memory_mb, suite.patch_targets, extras)


def read_guest_data(session: SandboxSession, suite: Suite) -> dict[str, bytes]:
    """Return the data files that any solution may open, except those that it replaces."""
    data = suite.guest_data
    return {name: path.read_bytes() for name, path in data.items() if name not in session.files}


def enter_workspace(session: SandboxSession, suite: Suite, private_directory: str) -> None:
    """Change to the directory in which the tests run, for the guest that was just started."""
    _workspaces[:] = [Workspace(session, suite, private_directory)]
    ExecutionGuard(session, suite.top_directory, is_guest_writable).install(suite.source)


def get_workspace() -> "Workspace":
    return _workspaces[0]


def is_guest_writable(path: str) -> bool:
    """Return whether `path` may hold what a guest wrote, or a student's file."""
    return any(workspace.contains(path) for workspace in _workspaces)


def _is_within(path: str, directory: str | Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(directory))


class Workspace(ExchangeListener):
    """The tests run in the guest's scratch directory, unless the suite has data.

    Data may hold expected outputs. The tests then run in `private_directory`, which mirrors the
    scratch directory, except that a data file reaches the guest only once a test hands it over.
    """

    def __init__(self, session: SandboxSession, suite: Suite, private_directory: str) -> None:
        self.session, self._suite, self._private_directory = session, suite, private_directory
        self.launch_failure: SandboxFailure | None = None  # why this test's script did not start
        self._shared_data_names: set[str] | None = None
        self._scratch_directory = scratch_directory = session.scratch_directory
        self._has_sources = False
        self._lock = RLock()
        self._names: dict[str, str | None] = {}  # the results of `_find_name`, by absolute path
        # With data in a sibling directory, the scratch directory stands for their common parent.
        sibling_data = _find_sibling_data(suite)
        self._prefix = f"{suite.directory.name}/" if sibling_data else ""
        self._course_directory = suite.directory.parent if sibling_data else suite.directory
        self._data = sibling_data | {self._prefix + n: p for n, p in suite.data_files.items()}
        self._hidden_names = {*self._data}
        self._test_root = private_directory if self._data else scratch_directory
        self.guest_directory = os.path.normpath(os.path.join(scratch_directory, self._prefix))

        tempfile.tempdir = scratch_directory
        session.set_argument_mapper(self._map_argument if self._data else None)
        if suite.features.uses_getsource:
            add_sources_to_linecache(session)
        if self._data:
            self._create_mirror()
        os.chdir(os.path.join(self._test_root, self._prefix))
        if needs_source_files(suite.source):
            self.write_sources()

    def _create_mirror(self) -> None:
        os.makedirs(self._test_root, exist_ok=True)
        os.chdir(self._test_root)
        clear_directory(self._test_root)
        os.makedirs(self._prefix or ".", exist_ok=True)
        for name, path in self._data.items():
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            # Large files are linked, except on Windows, where a link needs a privilege.
            if sys.platform == "win32" or path.stat().st_size < _MAX_COPIED_BYTES:
                shutil.copyfile(path, name)
            else:
                os.symlink(path, name)
        if self._prefix:
            for name, content in read_guest_data(self.session, self._suite).items():
                self.session.write_file(self._prefix + name, content)
            os.makedirs(self.guest_directory, exist_ok=True)
            self.session.change_directory(self.guest_directory)
        self._test_side = MirroredDirectory(self._test_root)
        self._guest_side = MirroredDirectory(self._scratch_directory)
        self._source_names = {self._prefix + name for name in self.session.files}
        self._hidden_names -= {
            self._prefix + name
            for name, path in self._suite.guest_data.items()
            if self._data.get(self._prefix + name) == path
        }
        self.session.set_exchange_listener(self)
        self.after_receive()

    def write_sources(self) -> None:
        """Put the student's files in the working directory, unless they are there."""
        if not self._has_sources:
            self._has_sources = True
            for root in {self._scratch_directory, self._test_root}:
                self.session.write_sources(os.path.join(root, self._prefix))

    def start_test(self, handed_over_names: Iterable[str]) -> None:
        """`handed_over_names` is what `record_shared_data_names` found in the reference's run."""
        self.launch_failure = None
        self._hidden_names.difference_update(handed_over_names)

    def record_shared_data_names(self) -> set[str]:
        """From now on, hand over each data file that is named in anything sent to the guest.

        That covers a name that `input` returns. It is only for the reference, since a student's
        code could have any name echoed to it. Return the set to which the names are added.
        """
        self._shared_data_names = set()
        return self._shared_data_names

    @cached_property
    def _data_name_pattern(self) -> re.Pattern[bytes]:
        names = sorted(map(self._to_relative_name, self._data), key=len, reverse=True)
        alternatives = b"|".join(map(re.escape, names))
        return re.compile(rb"(?<![\w./-])(?:\./)?(%b)(?![\d./_-])" % alternatives)

    def _to_relative_name(self, name: str) -> bytes:
        is_sibling = not name.startswith(self._prefix)
        return os.fsencode(f"../{name}" if is_sibling else name.removeprefix(self._prefix))

    def before_send(self, data: bytes) -> None:
        with self._lock:
            if self._shared_data_names is not None and (
                found := self._data_name_pattern.findall(data)
            ):
                self._shared_data_names |= {
                    n for n in self._data if self._to_relative_name(n) in found
                }
                self._hidden_names -= self._shared_data_names
            self._test_side.copy_changes(self._guest_side, self._hidden_names | self._source_names)

    def after_receive(self) -> None:
        scratch = ScratchDirectory(self._scratch_directory)
        with self._lock:
            if not (scratch.is_unmodified() or scratch.exceeds_quota()):
                excluded_names = self._hidden_names | self._source_names
                self._guest_side.copy_changes(self._test_side, excluded_names)

    def contains(self, path: str) -> bool:
        return any(map(Path(os.path.realpath(path)).is_relative_to, self._real_roots))

    @cached_property
    def _real_roots(self) -> list[Path]:
        roots = self._scratch_directory, self._private_directory
        return [Path(os.path.realpath(root)) for root in roots]

    def can_redirect(self, path: str, is_write: bool) -> bool:
        """Return whether a shell command may open `path` for a program."""
        data_paths = map(os.path.realpath, self._data.values())
        return self.contains(path) or (not is_write and os.path.realpath(path) in data_paths)

    def _find_name(self, path: str) -> str | None:
        """Return the path relative to the mirrored directory, which the suite's stands for too."""
        if (path := os.path.abspath(path)) not in self._names:
            roots = self._scratch_directory, self._private_directory, self._course_directory
            spellings = (spell(root) for root in roots for spell in (str, os.path.realpath))
            root = next(filter(Path(path).is_relative_to, spellings), None)
            self._names[path] = root and Path(path).relative_to(root).as_posix()
        return self._names[path]

    def to_guest_path(self, path: str) -> str | None:
        """Return the absolute path at which the guest has what the test calls `path`, if any."""
        if (name := self._find_name(path)) is None:
            is_stub_directory = Path(path) == self._suite.exercise.stub_path.parent
            return self.guest_directory if is_stub_directory else None
        return os.path.normpath(os.path.join(self._scratch_directory, name))

    def list_solution_filenames(self) -> set[str]:
        return {*self.session.files, *self._suite.stub_filenames}

    def find_script(self, path: str) -> str | None:
        """Return the guest's path for the script `path`, or None if it is one of the teacher's.

        The path of a reference or a stub gives the student's file of that name.
        """
        filename = os.path.basename(path)
        if filename in self.list_solution_filenames() and not self.contains(path):
            is_in_course = _is_within(path, self._suite.exercise.root)
            return os.path.join(self.guest_directory, filename) if is_in_course else None
        if (name := self._find_name(path)) is None:
            return None
        is_solution = name.removeprefix(self._prefix) in self.list_solution_filenames()
        if not is_solution and (self._course_directory / name).is_file():
            return None
        return self.to_guest_path(path)

    def is_test_oracle(self, path: str) -> bool:
        """Return whether `path` is a reference that the suite loads beside the student's module."""
        imports_pattern = rf"\b(import|from) {re.escape(Path(path).stem)}\b"
        return not self.contains(path) and bool(re.search(imports_pattern, self._suite.source))

    def share_path(self, text: str, directory: str) -> str:
        """If `text` names data, hand that over. Return the text that the guest should get."""
        if not 0 < len(text) < _MAX_PATH_LENGTH or "\0" in text:
            return text
        path = os.path.abspath(os.path.join(directory, text))
        if (name := self._find_name(path)) is None:
            return text
        if not Path(path).is_relative_to(self._scratch_directory) and path != directory:
            with self._lock:
                self._hidden_names -= {n for n in self._data if f"{n}/".startswith(f"{name}/")}
        is_mapped = os.path.isabs(text) and not text.startswith(self._scratch_directory)
        return (self.to_guest_path(path) or text) if is_mapped else text

    def _map_argument(self, argument: Any) -> Any:
        if type(argument) is not str and not issubclass(type(argument), PurePath):
            return argument
        text = self.share_path(str(argument), os.getcwd())
        return argument if text == str(argument) else type(argument)(text)


def _find_sibling_data(suite: Suite) -> dict[str, Path]:
    """Return the data that the suite names as ../NAME, by path from the parent."""
    if "../" not in suite.source and "'..'" not in suite.source.replace('"', "'"):
        return {}
    parent, data = suite.directory.parent, {}
    for name in {"".join(groups) for groups in _SIBLING_PATTERN.findall(suite.source)}:
        if (parent / name).is_file() and not name.endswith(".py"):
            data[name] = parent / name
        elif name != suite.directory.name:
            data |= {f"{name}/{key}": path for key, path in find_data_files(parent / name).items()}
    return data
