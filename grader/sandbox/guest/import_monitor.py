"""Reports the time that library imports take, and adapts each module once it is imported."""

import sys
from _thread import allocate_lock, get_ident
from collections.abc import Callable
from time import process_time  # bound now, because tests patch time
from typing import Any

from grader.sandbox.guest.compatibility import adapt_module
from grader.sandbox.protocol.notices import Notice


class ImportMonitor:
    """Wraps the function that both `import` and `importlib.import_module` call.

    A meta path finder cannot tell when an import ends without replacing the module's loader.
    """

    def __init__(
        self,
        is_library: Callable[[str], bool],
        send_notice: Callable[..., None],
        on_missing_module: Callable[[str], None],
    ) -> None:
        self._is_library = is_library
        self._send_notice = send_notice
        self._on_missing_module = on_missing_module
        self._timer_lock = allocate_lock()  # held during the outermost import of a library
        self._importing_thread: int | None = None
        self._bootstrap = vars(sys.modules["_frozen_importlib"])
        self._find_and_load = self._bootstrap["_find_and_load"]

    def install(self) -> None:
        self._bootstrap["_find_and_load"] = self._import_module

    def is_importing_library(self) -> bool:
        """Return whether the calling thread is inside the import of a library."""
        return self._importing_thread == get_ident()

    def _import_module(self, name: str, import_function: object) -> Any:
        if name in sys.modules:
            return self._find_and_load(name, import_function)
        is_library = self._is_library(name)
        if is_timed := is_library and self._timer_lock.acquire(blocking=False):
            self._importing_thread, start_seconds = get_ident(), process_time()
            self._send_notice(Notice.IMPORT_STARTED)
        try:
            module = self._find_and_load(name, import_function)
            if is_library:
                adapt_module(name)
            return module
        except ModuleNotFoundError as error:
            if not is_library and error.name == name and "." not in name:
                self._on_missing_module(name)
            raise
        finally:
            if is_timed:
                self._importing_thread = None
                self._timer_lock.release()
                self._send_notice(Notice.IMPORT_ENDED, process_time() - start_seconds)
