"""The host: the root of the trusted processes, which imports pytest once for all of them.

It is separate from the command so that its hash seed is fixed, and so that it can still clean up
after the command is killed.
"""

import gc
import os
import signal
import sys
import tempfile
import traceback
from importlib import import_module
from threading import Thread
from typing import NoReturn

from grader.engine.ipc import HostSettings, decode_frame, read_frame
from grader.sandbox.confinement import parent_watcher
from grader.sandbox.confinement.import_allowlist import create_allowlist_finder
from grader.sandbox.confinement.interpreter import detach_standard_streams, pin_builtins, write_all
from grader.sandbox.confinement.policy import can_fork
from grader.sandbox.protocol.api import set_allowed_libraries
from grader.sandbox.supervisor.api import ProcessBackend, clear_directory, create_backend
from grader.util.log import configure_log, log_and_suppress, log_exception


class _Host:
    def __init__(self) -> None:
        self._task_fd, self._result_fd = detach_standard_streams()
        self._settings: HostSettings | None = None
        self._temporary_directory = ""
        self._backends: list[ProcessBackend] = []
        self._backend_starter = Thread(target=self._start_backends)
        self.is_exiting = False
        self._is_started = False

    def serve(self, parent_pid: int) -> None:
        if sys.platform == "linux":
            signal.signal(signal.SIGTERM, self._request_exit)
            parent_watcher.signal_when_orphaned(signal.SIGTERM)
        else:
            parent_watcher.exit_with_parent(parent_pid)
        # The fork servers start while pytest is being imported.
        self._backend_starter.start()
        import_module("grader.worker.dispatch")
        self._backend_starter.join()
        self._is_started = True
        if not self.is_exiting and self._settings and (course_frame := read_frame(self._task_fd)):
            self._serve_tasks(self._settings, course_frame)

    def _start_backends(self) -> None:
        if not (frame := read_frame(self._task_fd)):
            return
        self._settings = settings = decode_frame(frame)
        self._temporary_directory = os.path.realpath(tempfile.mkdtemp(prefix="levelcheck-"))
        if settings.policy.confinement == "user":
            os.chmod(self._temporary_directory, 0o711)
        first, *others = (
            os.path.join(self._temporary_directory, str(index))
            for index in range(settings.job_count if can_fork() else 1)
        )
        self._backends.append(create_backend(settings.policy, first))
        self._backends.extend(map(self._backends[0].create_sibling, others))

    def _serve_tasks(self, settings: HostSettings, course_frame: bytes) -> None:
        from grader.worker.dispatch import TaskDispatcher

        configure_log(sys.stderr if settings.is_verbose else None)
        sys.stderr = sys.stdout  # What suites print, warn or log is not for the terminal.
        sys.dont_write_bytecode = True  # Nothing is left behind in the course.
        pin_builtins("grader.worker.dependency_recorder", "grader.engine.dependencies")
        set_allowed_libraries(create_allowlist_finder(settings.policy.libraries).specs)
        dispatcher = TaskDispatcher(decode_frame(course_frame))
        if settings.records_dependencies:
            dispatcher.start_recording(self._temporary_directory)
        if can_fork():
            from grader.worker.pool import WorkerPool

            WorkerPool(dispatcher, self._backends, self._task_fd, self._result_fd).serve()
            return
        gc.enable()
        # A suite may swallow the SystemExit from `_request_exit`.
        while not self.is_exiting and (frame := read_frame(self._task_fd)):
            task_id, task = decode_frame(frame)
            libraries = dispatcher.preload_selector.select_modules(task)
            result_frame = dispatcher.run_task(task_id, task, self._backends[0], libraries)
            write_all(self._result_fd, result_frame)

    def _request_exit(self, *_: object) -> None:
        was_exiting, self.is_exiting = self.is_exiting, True
        # During start-up, an exception could leave an import lock held that the other thread needs.
        if self._is_started and not was_exiting:
            # An interrupted import may print the SystemExit as another error.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            sys.exit()

    def clean_up(self) -> None:
        self.is_exiting = True
        if self._backend_starter.is_alive():
            self._backend_starter.join()
        for backend in self._backends:
            backend.close()
        if directory := self._temporary_directory:
            os.chdir(os.path.dirname(directory))
            with log_and_suppress(OSError, action=f"remove {directory}"):
                clear_directory(directory)
                os.rmdir(directory)


def main(parent_pid: str) -> NoReturn:
    gc.disable()  # Nearly every object that start-up allocates stays alive.
    host = _Host()
    try:
        host.serve(int(parent_pid))
    except (SystemExit, BrokenPipeError):
        log_exception("finish, because the command has exited")
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
    finally:
        host.clean_up()
        os._exit(0)
