"""Schedules the host's tasks on exercise servers, with at most one worker for each job."""

import os
import select
import sys
from collections import deque
from dataclasses import dataclass
from itertools import cycle
from typing import Any, NamedTuple

from grader.engine.ipc import TaskReply, TaskRequest, decode_frame, encode_frame, read_frame
from grader.engine.tasks import Task
from grader.sandbox.confinement.interpreter import write_all
from grader.sandbox.confinement.policy import ConfinementError
from grader.sandbox.confinement.warm_up import warm_up_libraries
from grader.sandbox.supervisor.api import ProcessBackend
from grader.worker.dispatch import TaskDispatcher
from grader.worker.exercise_server import (
    ExerciseServer,
    ExitStatusRequest,
    UpdateRequest,
    WorkerRequest,
    create_exit_failure,
    import_value_libraries,
)

assert sys.platform == "linux"

_WORKER_EXIT_TIMEOUT_MS = 1000


@dataclass(frozen=True)
class _Job:
    """One unit of parallelism: a source of guests, which one worker uses at a time."""

    index: int
    backend: ProcessBackend
    core: int | None


class _RunningTask(NamedTuple):
    task_id: int
    exercise_name: str
    server: ExerciseServer
    job: _Job | None  # None if the server runs the task itself


class WorkerPool:
    def __init__(
        self,
        dispatcher: TaskDispatcher,
        backends: list[ProcessBackend],
        task_fd: int,
        result_fd: int,
    ) -> None:
        self._dispatcher = dispatcher
        self._task_fd, self._result_fd = task_fd, result_fd
        # A worker and its guest alternate, which is twice as fast on one core as on two.
        # With spare cores the kernel chooses instead, since other programs may be using some.
        cores = sorted(os.sched_getaffinity(0))
        self._idle_jobs = [
            _Job(index, backend, core if len(backends) >= len(cores) else None)
            for index, (backend, core) in enumerate(zip(backends, cycle(cores)))
        ][::-1]
        self._backends = {backend.get_request_fd(): backend for backend in backends}
        self._servers: dict[str, ExerciseServer] = {}
        self._queue: deque[TaskRequest] = deque()
        self._running: dict[int, _RunningTask] = {}  # by the pipe of its result
        self._poller = select.poll()

    def serve(self) -> None:
        """Run tasks until the command closes its end."""
        for fd in (self._task_fd, *self._backends):
            self._poller.register(fd, select.POLLIN)
        try:
            while True:
                while self._queue and self._can_start(self._queue[0].task):
                    self._start_task(*self._queue.popleft())
                for fd, _ in self._poller.poll():
                    if fd in self._backends:
                        self._backends[fd].serve_request()
                    elif fd != self._task_fd:
                        self._finish_task(fd)
                    elif frame := read_frame(fd):
                        self._queue.append(decode_frame(frame))
                    else:
                        return
        finally:
            self._stop_servers()

    def _can_start(self, task: Task[Any]) -> bool:
        server = self._servers.get(task.exercise_name)
        if server and server.is_updating:  # It is not reading, so a large request would block.
            return False
        return task.updates_context or bool(self._idle_jobs)

    def _start_task(self, task_id: int, task: Task[Any]) -> None:
        name, libraries = task.exercise_name, self._dispatcher.preload_selector.select_modules(task)
        if task.updates_context:
            if name not in self._servers:
                # The reference runs next, so a zygote imports its libraries meanwhile.
                for idle_job in self._idle_jobs[-1:]:
                    idle_job.backend.preload_libraries(libraries)
                _import_libraries(libraries)
            server, job = self._get_server(name), None
            server.is_updating = True
            fd = server.send_request(UpdateRequest(task_id, task), [])
        else:
            # With more jobs than cores, the next one is on the core that has the fewest tasks.
            busy_cores = [running.job.core for running in self._running.values() if running.job]
            self._idle_jobs.sort(key=lambda idle_job: -busy_cores.count(idle_job.core))
            backend = self._idle_jobs[-1].backend
            backend.preload_libraries(libraries)
            _import_libraries(libraries)
            try:
                description, backend_fds = backend.export_handles(libraries)
            except ConfinementError as error:
                write_all(self._result_fd, encode_frame(TaskReply(task_id, error)))
                return
            server, job = self._get_server(name), self._idle_jobs.pop()
            request = WorkerRequest(task_id, task, libraries, job.index, job.core, description)
            fd = server.send_request(request, backend_fds)
        self._running[fd] = _RunningTask(task_id, name, server, job)
        self._poller.register(fd, select.POLLIN)

    def _get_server(self, exercise_name: str) -> ExerciseServer:
        if exercise_name not in self._servers:
            self._servers[exercise_name] = ExerciseServer(self._dispatcher, self._close_host_fds)
        return self._servers[exercise_name]

    def _close_host_fds(self) -> None:
        """Run in a new server, so that the command and other servers see the host's exit."""
        for fd in (self._task_fd, self._result_fd, *self._running):
            os.close(fd)
        for server in self._servers.values():
            server.socket.close()

    def _finish_task(self, fd: int) -> None:
        task = self._running.pop(fd)
        self._poller.unregister(fd)
        frame = _read_and_close(fd) or self._report_crash(task)
        if task.job:
            self._idle_jobs.append(task.job)
        else:
            task.server.is_updating = False
        write_all(self._result_fd, frame)

    def _report_crash(self, task: _RunningTask) -> bytes:
        """Return the frame of a TaskFailure for a worker or server that sent no result."""
        is_current_server = self._servers.get(task.exercise_name) is task.server
        if task.job:
            task.job.backend.reset()  # The worker may have died in the middle of a request.
            request = ExitStatusRequest(task.task_id, task.job.index)
            if is_current_server and (
                frame := _read_and_close(task.server.send_request(request, []))
            ):
                return frame
        exit_status = self._servers.pop(task.exercise_name).stop() if is_current_server else -9
        return encode_frame(TaskReply(task.task_id, create_exit_failure(exit_status)))

    def _stop_servers(self) -> None:
        for server in self._servers.values():
            server.stop()
        # A worker must have exited before the host removes its temporary directory.
        for fd in self._running:
            poller = select.poll()
            poller.register(fd, select.POLLHUP)
            poller.poll(_WORKER_EXIT_TIMEOUT_MS)


def _import_libraries(libraries: tuple[str, ...]) -> None:
    """Prepare them for later exercise servers. No suite has run here, so none can observe it."""
    import_value_libraries(libraries)
    warm_up_libraries()


def _read_and_close(fd: int) -> bytes | None:
    try:
        return read_frame(fd)
    finally:
        os.close(fd)
