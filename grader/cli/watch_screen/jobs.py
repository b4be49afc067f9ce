"""Runs checks and draws pictures in a background thread, so that the screen stays responsive."""

import queue
import threading
import time
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from grader.cli.check_run import ExerciseChecker
from grader.course.model import Course
from grader.engine.engine import Engine
from grader.pictures.tasks import Drawing, draw_picture
from grader.pictures.terminal import RESOLUTION
from grader.results.models import CheckResult
from grader.util.log import log_exception

JobResult = CheckResult | list[tuple[str, Drawing]] | Exception


class JobKind(Enum):
    CHECK = "Checking"
    DRAW = "Drawing"


class Job(NamedTuple):
    kind: JobKind
    exercise_name: str


@dataclass
class JobRun:
    """One run of a job. The runner's thread sets `start_time` and `result`."""

    job: Job
    course: Course
    start_time: float | None = None  # by time.monotonic
    result: JobResult | None = None
    is_cancelled: bool = False

    @property
    def elapsed_seconds(self) -> float:
        return 0 if self.start_time is None else time.monotonic() - self.start_time


class JobRunner:
    """Runs jobs in order with one engine, which restarts after an error or for another course."""

    def __init__(self) -> None:
        self._runs: queue.SimpleQueue[JobRun | None] = queue.SimpleQueue()
        self._engine: Engine | None = None
        self._thread = threading.Thread(target=self._serve_runs, daemon=True)
        self._thread.start()

    def submit_job(self, job: Job, course: Course) -> JobRun:
        self._runs.put(run := JobRun(job, course))
        return run

    def cancel_run(self, run: JobRun) -> None:
        """Stop `run` by terminating the engine. Its result must be ignored."""
        run.is_cancelled = True
        if engine := self._engine:
            engine.terminate_host()

    def close(self, unfinished_run: JobRun | None) -> None:
        """Cancel `unfinished_run`, and wait until the engine's processes have exited."""
        self._runs.put(None)
        if unfinished_run:
            self.cancel_run(unfinished_run)
        elif engine := self._engine:
            engine.terminate_host()  # It may be preloading.
        self._thread.join()

    def _serve_runs(self) -> None:
        run = self._runs.get()
        while run:
            run = self._serve_with_engine(run)

    def _serve_with_engine(self, run: JobRun) -> JobRun | None:
        """Serve runs until one needs a new engine, and return that one. None means to exit."""
        try:
            with Engine(run.course) as engine:
                self._engine = engine
                checker = ExerciseChecker(engine, always_runs_public_checks=False)
                while True:
                    _execute_run(run, engine, checker)
                    next_run = self._runs.get()
                    if not next_run or run.is_cancelled or next_run.course is not run.course:
                        return next_run
                    run = next_run
        except Exception as error:  # The screen shows it. Without a result it would wait forever.
            log_exception(f"finish {run.job}")
            if run.result is None:
                run.result = error
        return self._runs.get()


def _execute_run(run: JobRun, engine: Engine, checker: ExerciseChecker) -> None:
    if run.is_cancelled:
        return
    run.start_time = time.monotonic()
    exercise = run.course.exercises[run.job.exercise_name]
    if run.job.kind is JobKind.DRAW:
        run.result = draw_picture(engine, exercise, RESOLUTION)
    else:
        run.result = checker.run_checks([exercise])[exercise.name]
        checker.preload_exercises([exercise])
