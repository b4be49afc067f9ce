"""Records what a trusted process opens, lists, imports and reads from its environment."""

import os
import sys
import threading
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import wraps
from importlib.util import source_from_cache
from os import fsdecode, getcwd
from os.path import dirname, isabs, isdir, isfile, join, normpath, realpath
from types import FrameType
from typing import Any
from urllib.parse import unquote, urlsplit

import grader
from grader.course.layout import EXERCISES_DIRECTORY, SOLUTIONS_DIRECTORY
from grader.engine.dependencies import (
    ALL_EXERCISES,
    PACKAGE_DIRECTORY_NAMES,
    Dependencies,
    Dependency,
    Kind,
    read_state,
)
from grader.sandbox.confinement.import_allowlist import (
    create_allowlist_finder,
    find_stdlib_directories,
)
from grader.sandbox.confinement.policy import Policy
from grader.util.log import log_exception

_UNTRACKED_EVENTS = (
    "subprocess.Popen os.system os.exec os.spawn os.posix_spawn os.fork os.forkpty os.startfile "
    "socket.connect socket.sendto ctypes.dlopen"
)
# These have no audit event.
_STATUS_FUNCTIONS = ("stat", "lstat", "access", "readlink")
# The extension modules of these packages open data files through Python, with an audit event.
_AUDITED_PACKAGES = {"numpy", "scipy", "pandas", "sklearn", "matplotlib", "PIL", "yaml", "msgspec"}
_AUDITED_PACKAGES |= {"charset_normalizer", "contourpy", "kiwisolver"}  # which those import
_UNAUDITED_STANDARD_MODULES = {"_dbm", "_gdbm", "_tkinter"}
_PSEUDO_FILESYSTEMS = ("/proc/", "/dev/", "/sys/")
# Modules that read a variable on behalf of their caller.
_ENVIRONMENT_MODULES = {__name__, "os", "collections.abc", "shutil", "argparse", "gettext"}
# Their variables, such as COLUMNS, affect no test's outcome.
_IGNORED_ENVIRONMENT_READERS = ("grader.", "_pytest.config", "_pytest._io", "_pytest.terminal")


class DependencyRecorder:
    """One for a process and its forks. It cannot be uninstalled."""

    def __init__(self, course_root: str, temporary_directory: str) -> None:
        self._course_root = course_root
        self._ignored_prefixes = (*_PSEUDO_FILESYSTEMS, join(temporary_directory, ""))
        self._digested_prefixes = tuple(
            join(course_root, n, "") for n in (EXERCISES_DIRECTORY, SOLUTIONS_DIRECTORY)
        )
        self._environment = dict(os.environ)
        self._import_path = {*sys.path}
        self._runtime_packages = {name.partition(".")[0] for name in sys.modules}
        self._runtime_packages |= {*sys.stdlib_module_names, "numpy"}
        self._standard_prefix = join(dirname(os.__file__), "")
        self._runtime_prefixes = tuple(self._find_runtime_prefixes())
        self._pending: dict[tuple[Kind, str], Dependency] = {}
        self._exercise_name = ALL_EXERCISES
        self._written_paths: set[str] = set()
        self._busy_threads: set[int] = set()

    def _find_runtime_prefixes(self) -> Iterator[str]:
        yield join(dirname(grader.__file__), "")
        yield join(sys.base_prefix, "share", "locale", "")
        for directory in sys.path:
            if os.path.basename(directory) in PACKAGE_DIRECTORY_NAMES:
                for name in self._runtime_packages - sys.stdlib_module_names:
                    yield from (join(directory, name) + end for end in (os.sep, ".", "-"))

    def install(self) -> None:
        handlers: dict[str, Callable[..., None]] = {
            "open": self._record_open,
            "os.listdir": self._record_listing,
            "os.scandir": self._record_listing,
            "os.mkdir": self._record_write,
            "os.remove": self._record_write,
            "os.rename": self._record_rename,
            "os.link": self._record_link,
            "os.symlink": self._record_link,
            "import": self._record_extension,
            "sqlite3.connect": self._record_database,
            **dict.fromkeys(_UNTRACKED_EVENTS.split(), self._record_external_call),
        }

        def handle_event(event: str, arguments: tuple[Any, ...]) -> None:
            if event in handlers:
                self._call_handler(handlers[event], *arguments)

        sys.addaudithook(handle_event)
        sys.meta_path.insert(0, self)
        for name in _STATUS_FUNCTIONS:
            setattr(os, name, self._wrap_status_function(getattr(os, name)))
        self._wrap_environment()

    def start_task(self, exercise_name: str) -> None:
        """Forget what was read between tasks, which `record_runtime` and the digests cover."""
        self._exercise_name, self._pending = exercise_name, {}

    def get_dependencies(self) -> Dependencies:
        """Return what was read since `start_task`."""
        return frozenset(self._pending.values())

    def record_runtime(self, policy: Policy) -> None:
        """Record the loaded modules, and all that `policy` lets a guest read.

        A guest cannot be trusted to report what it did read.
        """
        self._call_handler(self._record_runtime, policy)

    def _record_runtime(self, policy: Policy) -> None:
        for module in [*sys.modules.values()]:
            if isinstance(path := getattr(module, "__file__", None), str):
                self.record("signature", path, is_runtime=True)
        finder = create_allowlist_finder(policy.libraries)
        for name in {*policy.libraries, *finder.specs}:
            self._record_module_lookup(name, sys.path)
        for path in (*finder.list_paths(), *find_stdlib_directories()):
            self._record_path("tree", path)
        if policy.confinement != "landlock":
            self.record("untracked", "an unconfined process")
            return
        from grader.sandbox.confinement.landlock import list_system_paths

        # Package managers replace files by renaming, which changes the directory's signature.
        for path in list_system_paths():
            if not path.startswith(_PSEUDO_FILESYSTEMS):
                self.record("signature", path, is_runtime=True)

    def record(self, kind: Kind, name: str, is_runtime: bool = False) -> None:
        if (kind, name) not in self._pending:
            state = read_state(kind, name, self._environment)
            self._pending[kind, name] = Dependency(kind, name, state, is_runtime)

    def _call_handler(self, handler: Callable[..., None], *arguments: Any) -> None:
        """Reading a state raises events too, and no exception may reach the suite."""
        if (thread := threading.get_ident()) in self._busy_threads:
            return
        self._busy_threads.add(thread)
        try:
            handler(*arguments)
        except Exception:
            log_exception("record a dependency")
            self.record("untracked", handler.__name__)
        finally:
            self._busy_threads.discard(thread)

    def _record_path(self, kind: Kind, argument: Any) -> None:
        if (path := self._resolve_path(argument)) is None:
            return
        if kind == "status" and join(self._course_root, "").startswith(join(path, "")):
            return  # The course's ancestors exist.
        own_directory = join(self._course_root, SOLUTIONS_DIRECTORY, self._exercise_name, "")
        if kind == "content" and self._exercise_name and path.startswith(own_directory):
            return  # The exercise's digest covers it.
        if "__pycache__" in path:
            return
        is_runtime = join(path, "").startswith(self._runtime_prefixes) or (
            join(path, "").startswith(self._standard_prefix)
            and PACKAGE_DIRECTORY_NAMES.isdisjoint(path.split(os.sep))
        )
        if kind in ("listing", "module", "status"):
            # Installing an unrelated package changes these.
            is_runtime |= (dirname(path) if kind == "module" else path) in self._import_path
        self.record("signature" if is_runtime and kind == "content" else kind, path, is_runtime)
        if kind == "status" and not path.startswith(self._digested_prefixes) and isfile(path):
            # The suite may use the file's times or mode. A copy changes them, so `export` must not.
            self.record("signature", path, is_runtime=True)

    def _resolve_path(self, argument: Any) -> str | None:
        """Return the absolute path, or None if the file is not an input."""
        if isinstance(argument, int):
            return None  # A descriptor was recorded when it was opened.
        path = fsdecode("." if argument is None else argument)
        path = path if isabs(path) else join(getcwd(), path)
        if ".." in path:
            # Only the part up to the last "..", so that later symbolic links stay in the path.
            head, parent, tail = join(path, "").rpartition(f"{os.sep}..{os.sep}")
            path = normpath(join(realpath(head + parent), tail)) if parent else path
        if join(path, "").startswith(self._ignored_prefixes) or path in self._written_paths:
            return None
        return path

    def _record_open(self, argument: Any, _mode: object, flags: int) -> None:
        if not flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL):
            if isinstance(argument, str) and argument.endswith(".pyc"):
                with suppress(ValueError):
                    argument = source_from_cache(argument)
            self._record_path("content", argument)
        if flags & (os.O_WRONLY | os.O_RDWR) and not flags & os.O_APPEND:
            self._record_write(argument)

    def _record_write(self, argument: Any, *_: object) -> None:
        """A file that a suite writes is its output. If it was an input too, it is state that
        carries over between runs."""
        if (path := self._resolve_path(argument)) is not None:
            self._written_paths.add(path)
            kinds: tuple[Kind, ...] = ("content", "status", "signature", "listing")
            if [kind for kind in kinds if self._pending.pop((kind, path), None)]:
                self.record("untracked", path)

    def _record_rename(self, source: Any, target: Any, *_: object) -> None:
        self._record_write(source)
        self._record_write(target)

    def _record_link(self, source: Any, link: Any, *_: object) -> None:
        """The link may be in the temporary directory, where reads are not recorded."""
        for path in {fsdecode(source), join(dirname(fsdecode(link)), fsdecode(source))}:
            self._record_path("tree" if isdir(path) else "content", path)

    def _record_listing(self, argument: Any) -> None:
        # For imports, `find_spec` records the names. pytest collects only the files it is given.
        if not _get_caller_module().startswith(("importlib._boot", "_frozen_imp", "_pytest.")):
            self._record_path("listing", argument)

    def _record_extension(self, name: str, path: str | None, *_: object) -> None:
        if path is not None:
            self._record_path("content", path)
            packages = {name.partition(".")[0], *path.split(os.sep)}
            is_audited = packages & _AUDITED_PACKAGES or name in self._runtime_packages
            if not is_audited or name in _UNAUDITED_STANDARD_MODULES:
                self.record("untracked", name)

    def _record_database(self, database: Any) -> None:
        path = fsdecode(database)
        path = unquote(urlsplit(path).path) if path.startswith("file:") else path
        if path not in ("", ":memory:"):
            self._record_path("content", path)
            self._record_path("content", f"{path}-wal")

    def _record_external_call(self, target: object = "", *_: object) -> None:
        """The sandbox starts processes of its own. A target of None is the interpreter itself."""
        caller = _get_caller_module(skipped={__name__, "subprocess", "ctypes"})
        if target is not None and not caller.startswith("grader."):
            self.record("untracked", caller)

    def find_spec(self, name: str, path: Sequence[str] | None = None, target: Any = None) -> None:
        """As a meta path finder, this records each lookup and leaves it to the next finder."""
        self._call_handler(self._record_module_lookup, name, sys.path if path is None else path)

    def _record_module_lookup(self, name: str, directories: Iterable[str]) -> None:
        for directory in directories:
            if isfile(directory):  # a zip archive
                self._record_path("content", directory)
            else:
                self._record_path("module", join(directory, name.rpartition(".")[2]))

    def _wrap_status_function(self, function: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(function)
        def record_and_call(path: Any, *arguments: Any, **options: Any) -> Any:
            if options.get("dir_fd") is None:
                self._call_handler(self._record_path, "status", path)
            return function(path, *arguments, **options)

        for supported in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
            if function in supported:
                supported.add(record_and_call)
        return record_and_call

    def _wrap_environment(self) -> None:
        def record_variable(name: object) -> None:
            caller = _get_caller_module(skipped=_ENVIRONMENT_MODULES)
            if isinstance(name, str) and not caller.startswith(_IGNORED_ENVIRONMENT_READERS):
                self.record("variable", name, is_runtime=True)

        class RecordingEnvironment(os._Environ):  # type: ignore[type-arg]
            def __getitem__(self, name: Any) -> Any:
                record_variable(name)
                return super().__getitem__(name)

            def __iter__(self) -> Iterator[Any]:
                record_variable("")
                return super().__iter__()

        os.environ.__class__ = RecordingEnvironment


def _get_caller_module(skipped: Container[object] = (__name__,)) -> str:
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__") in skipped:
        frame = frame.f_back
    return str(frame.f_globals.get("__name__")) if frame else ""
