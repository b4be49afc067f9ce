"""Process pools that run each task at once in the calling process, which can start no other.

As with real workers, tasks and results are pickled, and a task's changes to its module's variables
do not reach the caller. Imports are local, since most guests never need them.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import partial
from typing import Any, Self

Function = Callable[..., Any]

_COPIED_TYPES = (list, dict, set, bytearray)


class SerialWorker:
    """The state of the one simulated worker process."""

    def __init__(self, initializer: Function | None, initargs: Iterable[Any]) -> None:
        self._variables: dict[str, dict[str, Any]] = {}  # by module name
        if initializer:
            with self._use_own_variables(initializer):
                initializer(*map(_copy_container, initargs))

    def run_task(self, function: Function, /, *args: Any, **keywords: Any) -> Any:
        function, args, keywords = _copy_by_pickle((function, args, keywords))
        with self._use_own_variables(function):
            return _copy_by_pickle(function(*args, **keywords))

    @contextmanager
    def _use_own_variables(self, function: Function) -> Iterator[None]:
        name = getattr(getattr(function, "func", function), "__module__", None) or ""
        module = sys.modules.get(name)
        if module is None or name.partition(".")[0] in sys.stdlib_module_names:
            yield
            return
        namespace = vars(module)
        caller_variables = dict(namespace)
        namespace.update(
            self._variables.get(name)
            or {key: _copy_container(value) for key, value in namespace.items() if key[:2] != "__"}
        )
        try:
            yield
        finally:
            self._variables[name] = dict(namespace)
            for key in namespace.keys() - caller_variables.keys():
                del namespace[key]
            namespace.update(caller_variables)


def _copy_container(value: Any) -> Any:
    if isinstance(value, _COPIED_TYPES):
        with suppress(Exception):  # It holds something like a file, which a fork would share.
            return deepcopy(value)
    return value


def _copy_by_pickle(value: Any) -> Any:
    import pickle

    return pickle.loads(pickle.dumps(value))


class _CompletedResult:
    """Has the interface of `multiprocessing.pool.AsyncResult`."""

    def __init__(
        self,
        task: Callable[[], Any],
        callback: Function | None = None,
        error_callback: Function | None = None,
    ) -> None:
        self._error: Exception | None = None
        try:
            self._value = task()
        except Exception as error:
            self._error = error
            if error_callback:
                error_callback(error)
        else:
            if callback:
                callback(self._value)

    def get(self, timeout: float | None = None) -> Any:
        if self._error is not None:
            raise self._error
        return self._value

    def wait(self, timeout: float | None = None) -> None:
        """Return at once, since the task has ended."""

    def ready(self) -> bool:
        return True

    def successful(self) -> bool:
        return self._error is None


class SerialPool:
    """Has the interface of `multiprocessing.pool.Pool`, including its parameter names."""

    def __init__(
        self,
        processes: int | None = None,
        initializer: Function | None = None,
        initargs: Iterable[Any] = (),
        maxtasksperchild: int | None = None,
    ) -> None:
        if processes is not None and processes < 1:
            raise ValueError(f"processes must be at least 1, but is {processes}")
        self._worker = SerialWorker(initializer, initargs)
        self._is_open = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._is_open = False

    terminate = close

    def join(self) -> None:
        if self._is_open:
            raise ValueError("join was called before close or terminate")

    def _submit(self, task: Callable[[], Any], *args: Any, **keywords: Any) -> _CompletedResult:
        if not self._is_open:
            raise ValueError("the pool is closed")
        return _CompletedResult(task, *args, **keywords)

    def apply_async(
        self, func: Function, args: Any = (), kwds: Any = (), *callbacks: Any, **keywords: Any
    ) -> _CompletedResult:
        task = partial(self._worker.run_task, func, *args, **dict(kwds))
        return self._submit(task, *callbacks, **keywords)

    def starmap_async(
        self, func: Function, iterable: Any, chunksize: Any = None, *callbacks: Any, **keywords: Any
    ) -> _CompletedResult:
        run_task, rows = self._worker.run_task, list(iterable)
        return self._submit(lambda: [run_task(func, *row) for row in rows], *callbacks, **keywords)

    def map_async(
        self, func: Function, iterable: Any, *args: Any, **keywords: Any
    ) -> _CompletedResult:
        return self.starmap_async(func, zip(iterable), *args, **keywords)

    def apply(self, func: Function, args: Any = (), kwds: Any = ()) -> Any:
        return self.apply_async(func, args, kwds).get()

    def starmap(self, func: Function, iterable: Any, chunksize: Any = None) -> Any:
        return self.starmap_async(func, iterable).get()

    def map(self, func: Function, iterable: Any, chunksize: Any = None) -> Any:
        return self.map_async(func, iterable).get()

    def imap(self, func: Function, iterable: Any, chunksize: Any = None) -> Iterator[Any]:
        return map(_CompletedResult.get, [self.apply_async(func, (item,)) for item in iterable])

    imap_unordered = imap


def create_executor_class() -> type:
    """Return a replacement for `concurrent.futures.ProcessPoolExecutor`."""
    from concurrent.futures import Executor, Future

    class ProcessPoolExecutor(Executor):
        def __init__(
            self,
            max_workers: int | None = None,
            mp_context: object = None,
            initializer: Function | None = None,
            initargs: Iterable[Any] = (),
            *,
            max_tasks_per_child: int | None = None,
        ) -> None:
            self._pool = SerialPool(max_workers, initializer, initargs)

        def submit(self, function: Function, /, *args: Any, **keywords: Any) -> Future[Any]:
            future: Future[Any] = Future()
            self._pool.apply_async(
                function, args, keywords, future.set_result, future.set_exception
            )
            return future

        def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
            self._pool.close()

    return ProcessPoolExecutor
