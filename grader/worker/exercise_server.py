"""An exercise server: a fork of the host that holds one exercise's suites and forks its workers.

Whatever a suite does while it is imported therefore stays within its own exercise, and whatever a
test does stays within one worker.
"""

import gc
import os
import resource
import signal
import socket
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple, NoReturn

from grader.engine.ipc import TaskReply, decode_frame, encode_frame, read_frame
from grader.engine.tasks import Task, TaskFailure
from grader.sandbox.confinement.interpreter import write_all
from grader.sandbox.confinement.parent_watcher import signal_when_orphaned
from grader.sandbox.protocol.api import VALUE_MODULES
from grader.sandbox.supervisor.api import attach_backend
from grader.util.log import log_and_suppress, log_exception
from grader.worker.dispatch import TaskDispatcher

assert sys.platform == "linux"

_WORKER_MEMORY_BYTES = 4 * 2**30
_MAX_FDS_PER_REQUEST = 253  # the kernel's limit


class UpdateRequest(NamedTuple):
    """Run `task` in the server itself."""

    task_id: int
    task: Task[Any]


class WorkerRequest(NamedTuple):
    """Run `task` in a new worker."""

    task_id: int
    task: Task[Any]
    libraries: tuple[str, ...]
    job_index: int
    core: int | None
    backend_description: bytes


class ExitStatusRequest(NamedTuple):
    """Report how the last worker of a job exited, after it sent no result."""

    task_id: int
    job_index: int


Request = UpdateRequest | WorkerRequest | ExitStatusRequest


def import_value_libraries(libraries: tuple[str, ...]) -> None:
    """Import before a fork what each forked process would otherwise import for itself."""
    for package, module in VALUE_MODULES.items():
        if package in libraries:
            with log_and_suppress(ImportError, action=f"import {module}"):
                import_module(module)


class ExerciseServer:
    """The host's handle on one server process."""

    def __init__(self, dispatcher: TaskDispatcher, close_host_fds: Callable[[], None]) -> None:
        self.is_updating = False
        self.socket, server_socket = socket.socketpair()
        gc.freeze()  # A collection would touch, and so copy, every page that a fork shares.
        self._pid = os.fork()
        if not self._pid:
            try:
                signal_when_orphaned(signal.SIGKILL)
                self.socket.close()
                close_host_fds()
                _serve_requests(dispatcher, server_socket)
            except BaseException:
                log_exception("serve an exercise")
            finally:
                os._exit(1)
        server_socket.close()

    def send_request(self, request: Request, backend_fds: list[int]) -> int:
        """Return the pipe on which the result will arrive. It ends early if a process dies."""
        read_fd, write_fd = os.pipe()
        with log_and_suppress(ConnectionError, action="reach an exercise server"):
            socket.send_fds(self.socket, [b"\0"], [write_fd, *backend_fds])
            self.socket.sendall(encode_frame(request))
        os.close(write_fd)
        return read_fd

    def stop(self) -> int:
        """Kill the server, and with it its workers. Return its exit status."""
        os.kill(self._pid, signal.SIGKILL)
        self.socket.close()
        return _wait_for_exit(self._pid)


def create_exit_failure(exit_status: int) -> TaskFailure:
    return TaskFailure(f"the tests' own process ended with status {exit_status}.")


def _wait_for_exit(pid: int) -> int:
    return os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])


def _serve_requests(dispatcher: TaskDispatcher, host_socket: socket.socket) -> None:
    worker_pids: dict[int, int] = {}  # by job index, until they are reaped
    while True:
        _, fds, _, _ = socket.recv_fds(host_socket, 1, _MAX_FDS_PER_REQUEST)
        if not (frame := read_frame(host_socket.fileno())):
            return
        result_fd, *backend_fds = fds
        match request := decode_frame(frame):
            case UpdateRequest(task_id, task):
                write_all(result_fd, dispatcher.run_task(task_id, task, None, ()))
            case ExitStatusRequest(task_id, job_index):
                failure = create_exit_failure(_kill_worker(worker_pids.pop(job_index)))
                write_all(result_fd, encode_frame(TaskReply(task_id, failure)))
            case WorkerRequest():
                if previous_pid := worker_pids.get(request.job_index):
                    _kill_worker(previous_pid)
                import_value_libraries(request.libraries)
                gc.freeze()
                worker_pids[request.job_index] = os.fork() or _run_worker(
                    dispatcher, request, host_socket, result_fd, backend_fds
                )
        for fd in fds:
            os.close(fd)


def _kill_worker(pid: int) -> int:
    os.kill(pid, signal.SIGKILL)
    return _wait_for_exit(pid)


def _run_worker(
    dispatcher: TaskDispatcher,
    request: WorkerRequest,
    host_socket: socket.socket,
    result_fd: int,
    backend_fds: list[int],
) -> NoReturn:
    try:
        signal_when_orphaned(signal.SIGKILL)
        host_socket.close()
        for fd in (result_fd, *backend_fds):
            os.set_inheritable(fd, False)
        with log_and_suppress(ValueError, action="raise the worker's memory limit"):
            resource.setrlimit(resource.RLIMIT_DATA, (_WORKER_MEMORY_BYTES, _WORKER_MEMORY_BYTES))
        gc.set_threshold(20_000)
        gc.enable()
        backend = attach_backend(request.backend_description, backend_fds)
        if request.core is not None:
            backend.pin_to_core(request.core)
        result = dispatcher.run_task(request.task_id, request.task, backend, request.libraries)
        write_all(result_fd, result)
    finally:
        os._exit(0)
