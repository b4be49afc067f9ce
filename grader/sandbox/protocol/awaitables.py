"""Awaits an object that is in the peer's process.

The peer runs it as a task of its own event loop, and the waiter polls that task. Both loops thus
make progress, although only one process runs at a time.
"""

import sys
from collections.abc import Awaitable, Generator, Iterator
from contextlib import contextmanager
from itertools import count
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from grader.sandbox.protocol.messages import Operation
from grader.sandbox.protocol.proxies import RequestSender

if TYPE_CHECKING:  # Importing asyncio is slow, and most guests never need it.
    import asyncio

# Longer than the resource monitor's sampling interval, so that a guest's wait counts as sleep.
_TIME_SLICE_SECONDS = 0.02
_GUEST_POLL_SECONDS = 0.001
_loop_ids: "WeakKeyDictionary[asyncio.AbstractEventLoop, int]" = WeakKeyDictionary()
_new_loop_ids = count()


def get_running_loop() -> "asyncio.AbstractEventLoop | None":
    """Return this thread's running event loop, if any, without importing asyncio."""
    events = sys.modules.get("asyncio.events")
    return events._get_running_loop() if events else None


def get_loop_id(loop: "asyncio.AbstractEventLoop") -> int:
    """Return a number that, unlike `id(loop)`, no later loop reuses."""
    return _loop_ids.setdefault(loop, next(_new_loop_ids))


async def _await_object(awaitable: Awaitable[Any]) -> Any:
    """Wrap `awaitable` in a native coroutine, which is what `asyncio.run` and tasks require."""
    return await awaitable


def wrap_coroutine(value: Any) -> Any:
    """Return a native coroutine if `value` is a new proxy of one, and otherwise `value`."""
    cls = type(value)
    is_coroutine = (cls.__module__, cls.__qualname__) == ("builtins", "coroutine")
    return _await_object(value) if is_coroutine else value


def poll_peer_task(
    sender: RequestSender, proxy: object, loop: "asyncio.AbstractEventLoop"
) -> Generator[Any, None, Any]:
    """Implement `proxy.__await__` for the running `loop`. A cancellation reaches the peer."""
    import asyncio

    loop_id = get_loop_id(loop)
    is_cancelled = False
    while not (result := sender.request(Operation.POLL_TASK, proxy, loop_id, is_cancelled)):
        is_cancelled = False
        try:
            if sender.is_supervisor:  # It waits inside the request, where the limits apply.
                yield
            else:
                yield from asyncio.tasks.sleep(_GUEST_POLL_SECONDS).__await__()
        except asyncio.CancelledError:
            is_cancelled = True
    return result[0]


class TaskRunner:
    """Runs the awaitables that the peer is waiting for."""

    def __init__(self) -> None:
        self._tasks: dict[int, asyncio.Future[Any]] = {}  # by id(awaitable)
        self._runner: asyncio.Runner | None = None
        self._peer_loop_id = -1

    def poll_task(self, awaitable: Any, peer_loop_id: int, is_cancelled: bool) -> tuple[Any, ...]:
        """Start or continue `awaitable`. Return (its result,) if it is done, and otherwise ()."""
        running_loop = get_running_loop()
        loop = running_loop or self._get_own_loop(peer_loop_id)
        is_new = id(awaitable) not in self._tasks
        if is_new:
            self._tasks[id(awaitable)] = loop.create_task(_await_object(awaitable))
        task = self._tasks[id(awaitable)]
        if is_cancelled:
            task.cancel()
        if not running_loop and not task.done():
            # The peer may have other tasks to start, or results to collect.
            is_urgent = is_new or any(other.done() for other in self._tasks.values())
            self._run_loop(loop, 0 if is_urgent else _TIME_SLICE_SECONDS)
        return (self._tasks.pop(id(awaitable)).result(),) if task.done() else ()

    @contextmanager
    def enter_loop(self, peer_loop_id: int) -> Iterator[None]:
        """Give synchronous code a running loop, in which it can create tasks and futures."""
        import asyncio

        previous_loop = get_running_loop()
        asyncio._set_running_loop(previous_loop or self._get_own_loop(peer_loop_id))
        try:
            yield
        finally:
            asyncio._set_running_loop(previous_loop)

    def _get_own_loop(self, peer_loop_id: int) -> "asyncio.AbstractEventLoop":
        """Return a loop that lives as long as the peer's, so that no task outlasts its test."""
        import asyncio

        if self._runner is None or peer_loop_id != self._peer_loop_id:
            if self._runner:
                self._runner.close()
                self._tasks.clear()
            self._runner, self._peer_loop_id = asyncio.Runner(), peer_loop_id
        return self._runner.get_loop()

    def _run_loop(self, loop: "asyncio.AbstractEventLoop", timeout: float) -> None:
        """Run `loop` until one of the pending tasks is done, or for `timeout` seconds."""
        import asyncio

        pending = [task for task in self._tasks.values() if not task.done()]
        wait = asyncio.tasks.wait(pending, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
        loop.run_until_complete(wait)
