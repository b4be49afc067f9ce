"""Adapts library functions that would fail under confinement, so that ordinary code works."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from grader.sandbox.confinement.policy import MAX_OPEN_FILES, READABLE_SYSTEM_PATHS
from grader.sandbox.guest.serial_pool import SerialPool, create_executor_class

PROCESS_START_EVENT = "levelcheck.start_process"
_SYNCHRONIZATION_CLASSES = "Lock RLock Semaphore BoundedSemaphore Condition Event Barrier"


def install_compatibility(scratch_directory: str) -> None:
    """Adapt the modules imported so far. Forked guests inherit them from the fork server."""
    _ignore_metadata_errors(scratch_directory)
    for name in _ADAPTERS.keys() & sys.modules.keys():
        adapt_module(name)


def adapt_module(name: str) -> None:
    """Adapt the library module `name`, which has just been imported, if it needs that."""
    if adapt := _ADAPTERS.get(name):
        adapt(sys.modules[name])


@cache
def adapt_sqlite() -> bool:
    """If locks are simulated, keep SQLite's WAL index in private memory. Return whether they are.

    The seccomp filter denies the shared mapping that the default VFS uses for that index.
    """
    if sys.platform != "linux":
        return False
    import _sqlite3
    import ctypes
    import fcntl

    try:
        fcntl.flock(MAX_OPEN_FILES, fcntl.LOCK_UN)  # Only the filter accepts a closed descriptor.
    except OSError:
        return False
    with suppress(AttributeError):  # A static build may not export these functions.
        library = ctypes.CDLL(getattr(_sqlite3, "__file__", None))
        library.sqlite3_vfs_find.restype = ctypes.c_void_p
        if vfs := library.sqlite3_vfs_find(b"unix-excl"):
            library.sqlite3_vfs_register(ctypes.c_void_p(vfs), True)
    return True


def _ignore_metadata_errors(scratch_directory: str) -> None:
    """Make changes of mode and times ignore PermissionError, unless a path is outside scratch.

    The seccomp filter denies them, and `shutil.copy` and `Path.copy` make them.
    """
    prefix = scratch_directory + os.sep

    def wrap_function(function: Callable[..., None]) -> Callable[..., None]:
        def wrapper(path: Any, *args: Any, **keywords: Any) -> None:
            try:
                function(path, *args, **keywords)
            except PermissionError:
                if not isinstance(path, int):
                    os.stat(path)  # `Path.touch` creates the file only after an error.
                    if not (os.path.abspath(os.fsdecode(path)) + os.sep).startswith(prefix):
                        raise

        return wrapper

    for name in {"chmod", "fchmod", "utime"} & vars(os).keys():
        setattr(os, name, wrap_function(getattr(os, name)))
    if sys.platform == "linux":
        os.listxattr = lambda *_, **__: []


def _adapt_multiprocessing(module: Any) -> None:
    """Replace its pool, and its locks, which need shared memory. `ThreadPool` uses them too."""
    import threading

    replacements = {name: getattr(threading, name) for name in _SYNCHRONIZATION_CLASSES.split()}
    for name, replacement in (replacements | {"Pool": SerialPool}).items():
        setattr(module.context.BaseContext, name, staticmethod(replacement))
        setattr(module, name, replacement)
    start_process = module.process.BaseProcess.start

    def start(process: object) -> None:
        sys.audit(PROCESS_START_EVENT)  # Some start methods raise no audit event of their own.
        start_process(process)

    module.process.BaseProcess.start = start


def _adapt_process_executor(module: Any) -> None:
    module.ProcessPoolExecutor = create_executor_class()
    sys.modules["concurrent.futures"].__dict__["ProcessPoolExecutor"] = module.ProcessPoolExecutor


def _adapt_mimetypes(module: Any) -> None:
    module.knownfiles[:] = [path for path in module.knownfiles if path in READABLE_SYSTEM_PATHS]


def _adapt_dbm(module: Any) -> None:
    """Create new databases in a format whose library needs no shared mapping."""
    module._names.sort(key=lambda name: name in ("dbm.gnu", "dbm.ndbm"))


def _adapt_font_manager(module: Any) -> None:
    """Forget the system's fonts, which are unreadable. Older versions have no setting for this."""
    manager, directory = module.fontManager, sys.modules["matplotlib"].get_data_path()
    for fonts in (manager.ttflist, manager.afmlist):
        fonts[:] = [font for font in fonts if font.fname.startswith(directory)]


def _adapt_threadpoolctl(module: Any) -> None:
    """Make it ask the dynamic loader, since /proc is unreadable. `KMeans` and others call it."""
    module._HAS_PROCFS = False


_ADAPTERS: dict[str, Callable[[Any], None]] = {
    "multiprocessing": _adapt_multiprocessing,
    "concurrent.futures.process": _adapt_process_executor,
    "mimetypes": _adapt_mimetypes,
    "threadpoolctl": _adapt_threadpoolctl,
    "dbm": _adapt_dbm,
    "matplotlib.font_manager": _adapt_font_manager,
}
