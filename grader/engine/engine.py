"""`Engine`: the command's connection to the host. It sends tasks and receives their results."""

import os
import queue
import sys
import threading
from collections.abc import Collection, Iterable, Iterator
from itertools import count, islice
from typing import Any, Self, TypeVar

from grader.course.exercise import Exercise
from grader.course.layout import CONTENT_DIRECTORIES
from grader.course.model import Course
from grader.engine.dependencies import Dependencies, Dependency
from grader.engine.host_process import acquire_host
from grader.engine.ipc import (
    HostSettings,
    TaskReply,
    TaskRequest,
    decode_frame,
    encode_frame,
    read_frame,
)
from grader.engine.tasks import (
    CollectSuiteTask,
    ComputeBaselineTask,
    SelfTestTask,
    StoreBaselineTask,
    Task,
    TaskFailure,
    unwrap_result,
)
from grader.sandbox.confinement.interpreter import write_all
from grader.sandbox.confinement.policy import (
    Confinement,
    ConfinementError,
    Policy,
    can_fork,
)
from grader.util.errors import InternalError, UserError
from grader.util.log import is_verbose, log_and_suppress
from grader.util.progress import ProgressCallback, ignore_progress, track_progress

__all__ = ["Confinement", "ConfinementError", "Engine", "can_fork", "count_usable_cores"]

Label = TypeVar("Label")
Result = TypeVar("Result")

_PENDING_TASKS_PER_JOB = 4


def count_usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


class Engine:
    """A context manager. The constructor returns while the host is still starting.

    Several threads may call `run_tasks` at once. The thread that creates it must outlive it.
    """

    def __init__(
        self,
        course: Course,
        confinement: Confinement = "if possible",
        job_count: int = 1,
        hidden_paths: Iterable[os.PathLike[str]] = (),
        landlock_abi: int | None = None,
        record_dependencies: bool = False,
    ) -> None:
        """`hidden_paths` are unreadable to guests, in addition to the course's own directories."""
        self.course = course
        # What finished tasks have read, by exercise name or ALL_EXERCISES. Each set only grows.
        self.dependencies: dict[str, Dependencies] = {}
        # How many tasks of one call to `run_tasks` the host has at a time.
        self.max_pending_count = _PENDING_TASKS_PER_JOB * job_count
        self._replies: dict[int, TaskReply] = {}  # read, and not yet taken by their caller
        self._reply_condition = threading.Condition()
        self._is_reading = False
        self._task_ids = count()
        self._baseline_problems: dict[str, tuple[str, ...]] = {}
        self._host = acquire_host()
        self._outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        # A thread writes, so that a large task and a large result cannot deadlock.
        threading.Thread(target=self._write_outbox, daemon=True).start()
        course_paths = [course.root / name for name in (*CONTENT_DIRECTORIES, ".git")]
        paths = tuple(map(os.path.abspath, (*course_paths, *hidden_paths)))
        policy = Policy(confinement, paths, course.libraries, landlock_abi)
        settings = HostSettings(policy, job_count, is_verbose(), record_dependencies)
        self._outbox.put(encode_frame(settings))
        self._outbox.put(encode_frame(course))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, exception_type: object, *_: object) -> None:
        self._outbox.put(b"")
        if exception_type:
            self._host.terminate()
        assert self._host.stdout
        self._host.stdout.close()
        self._host.wait()

    def terminate_host(self) -> None:
        """Stop every task. Any thread may call this; `run_tasks` then raises InternalError."""
        self._host.terminate()

    @property
    def is_host_running(self) -> bool:
        return self._host.poll() is None

    def _write_outbox(self) -> None:
        assert self._host.stdin
        with log_and_suppress(OSError, action="write to the host"), self._host.stdin as pipe:
            for frame in iter(self._outbox.get, b""):
                write_all(pipe.fileno(), frame)

    def run_tasks(
        self, tasks: Iterable[tuple[Label, Task[Result]]]
    ) -> Iterator[tuple[Label, Result | TaskFailure]]:
        """Yield each task's label and result as it finishes. `tasks` is consumed lazily."""
        unsent_tasks = iter(tasks)
        pending: dict[int, tuple[Label, Task[Result]]] = {}

        def send_task(label: Label, task: Task[Result]) -> None:
            task_id = next(self._task_ids)
            pending[task_id] = label, task
            self._outbox.put(encode_frame(TaskRequest(task_id, task)))

        while True:
            free_count = max(self.max_pending_count - len(pending), 0)
            for label, task in islice(unsent_tasks, free_count):
                send_task(label, task)
            if not pending:
                return
            task_id, result, dependencies = self._receive_reply(pending)
            if isinstance(result, UserError | ConfinementError):
                raise result
            label, task = pending.pop(task_id)
            with self._reply_condition:
                self._add_dependencies(task, result, dependencies)
            if isinstance(result, TaskFailure) and (fallback := task.get_fallback()):
                send_task(label, fallback)
            else:
                yield label, result

    def _receive_reply(self, task_ids: Collection[int]) -> TaskReply:
        """Return the reply to one of `task_ids`. One waiting thread reads for all of them."""
        assert self._host.stdout
        while True:
            with self._reply_condition:
                while not (ready_ids := self._replies.keys() & task_ids) and self._is_reading:
                    self._reply_condition.wait()
                if ready_ids:
                    return self._replies.pop(min(ready_ids))
                self._is_reading = True
            try:
                if (frame := read_frame(self._host.stdout.fileno())) is None:
                    raise InternalError("The process that runs the tests ended unexpectedly.")
                reply = decode_frame(frame)
                with self._reply_condition:
                    self._replies[reply.task_id] = reply
            finally:
                with self._reply_condition:
                    self._is_reading = False
                    self._reply_condition.notify_all()

    def _add_dependencies(
        self, task: Task[Any], result: object, dependencies: Dependencies
    ) -> None:
        if isinstance(result, TaskFailure) and task.affects_results:
            dependencies = frozenset({Dependency("untracked", "a failed task", "")})
        known = self.dependencies.get(task.exercise_name, frozenset())
        if not dependencies <= known:
            self.dependencies[task.exercise_name] = known | dependencies

    def run_task(self, task: Task[Result]) -> Result:
        """Return the result of `task`. Raises InternalError if it fails."""
        [(_, result)] = self.run_tasks([(None, task)])
        return unwrap_result(result)

    def run_and_wait(self, tasks: Iterable[Task[Any]]) -> None:
        """Run `tasks` for their effect on the context. The host logs those that fail."""
        for _ in self.run_tasks((None, task) for task in tasks):
            pass

    def find_confinement_violations(self) -> list[str]:
        """Return the forbidden actions that a guest can perform. Raises ConfinementError."""
        return self.run_task(SelfTestTask())

    def prepare_exercises(
        self,
        exercises: Iterable[Exercise],
        concurrent_tasks: Iterable[Task[Any]] = (),
        report_progress: ProgressCallback = ignore_progress,
    ) -> dict[str, tuple[str, ...]]:
        """Collect each hidden suite and compute its baseline, unless that is already done.

        Return each exercise's problems, any of which makes it ungradable. `concurrent_tasks` run
        while the references do, and their results are discarded.
        """
        names = [exercise.name for exercise in exercises]
        new_names = [name for name in names if name not in self._baseline_problems]
        self.run_and_wait(CollectSuiteTask(name) for name in new_names)
        tasks = [
            *((name, ComputeBaselineTask(name)) for name in new_names),
            *(("", task) for task in concurrent_tasks),
        ]
        results = self.run_tasks(tasks)
        baselines = dict(track_progress(results, "Running references", len(tasks), report_progress))
        self.run_and_wait(StoreBaselineTask(name, baselines[name]) for name in new_names)
        for name in new_names:
            baseline = baselines[name]
            self._baseline_problems[name] = (
                (baseline.reason,) if isinstance(baseline, TaskFailure) else baseline.problems
            )
        return {name: self._baseline_problems[name] for name in names}
