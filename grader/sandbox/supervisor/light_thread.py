"""`LightThread`: a daemon thread at a fraction of the cost of a `threading.Thread`."""

from _thread import allocate_lock, start_new_thread
from collections.abc import Callable


class LightThread:
    """Calls `function(*arguments)`. The constructor does not wait for the thread to start."""

    def __init__(self, function: Callable[..., None], *arguments: object) -> None:
        self.has_ended = False
        self._running_lock = allocate_lock()
        self._running_lock.acquire()
        start_new_thread(self._run, (function, arguments))

    def _run(self, function: Callable[..., None], arguments: tuple[object, ...]) -> None:
        try:
            function(*arguments)
        finally:
            self.has_ended = True
            self._running_lock.release()

    def join(self, timeout: float | None = None) -> bool:
        """Return whether the function has ended, after at most `timeout` seconds."""
        seconds = -1 if timeout is None else max(timeout, 0)
        if not self.has_ended and self._running_lock.acquire(timeout=seconds):
            self._running_lock.release()  # for any other thread that waits
        return self.has_ended
