"""The state behind the screen: the current exercise, the pending jobs and their results."""

import time
from pathlib import Path

from grader.cli.exercise_status import (
    STALE_CHECK,
    find_current_exercise,
    list_unfinished_names,
    load_current_checks,
)
from grader.cli.file_changes import SaveTracker
from grader.cli.progress import mark_exercise_selected
from grader.cli.watch_screen.jobs import Job, JobKind, JobResult, JobRun, JobRunner
from grader.course.exercise import Exercise
from grader.course.model import Course, load_course
from grader.results.models import CheckResult
from grader.util.errors import UserError
from grader.util.log import log_and_suppress

# Cancelling restarts the engine, which costs more than waiting for an ordinary check.
_CANCEL_AFTER_SECONDS = 2
# The previous result stays during a short run, so that the screen does not flicker at each save.
_DISCARD_RESULT_AFTER_SECONDS = 1


class Session:
    """Only the screen's thread uses this. It calls `poll_jobs` several times a second."""

    def __init__(self, course: Course, named_exercises: list[Exercise], runner: JobRunner) -> None:
        """The first of `named_exercises`, if any, becomes current, and all of them are checked."""
        self.course = course
        self.course_error: Exception | None = None  # why the changed course could not be loaded
        self.checks = load_current_checks(course)
        self.results: dict[Job, JobResult] = {}
        self.result_times: dict[Job, str] = {}
        self.active_run: JobRun | None = None
        self._runner = runner
        self._tracker = SaveTracker(course)
        self._pending_jobs: list[Job] = []
        self._is_active_run_superseded = False
        current = find_current_exercise(course, self.checks) or [*course.exercises.values()][-1]
        self.select_exercise((named_exercises[0] if named_exercises else current).name)
        self.queue_checks([exercise.name for exercise in named_exercises[1:]])
        self._queue_stale_checks()

    @property
    def exercise(self) -> Exercise:
        return self.course.exercises[self._exercise_name]

    @property
    def check_job(self) -> Job:
        return Job(JobKind.CHECK, self._exercise_name)

    @property
    def draw_job(self) -> Job:
        return Job(JobKind.DRAW, self._exercise_name)

    @property
    def has_passed(self) -> bool:
        """Whether the current exercise passed its latest check in this session."""
        result = self.results.get(self.check_job)
        return isinstance(result, CheckResult) and result.result.status == "passed"

    @property
    def has_model_answer(self) -> bool:
        return self.has_passed and self.exercise.reference_path.is_file()

    def list_unfinished_names(self) -> list[str]:
        return list_unfinished_names(self.course, self.checks)

    def find_next_name(self) -> str | None:
        """Return the first unfinished exercise after the current one, wrapping around."""
        names, unfinished_names = [*self.course.exercises], self.list_unfinished_names()
        index = names.index(self._exercise_name)
        return next((n for n in names[index + 1 :] + names[:index] if n in unfinished_names), None)

    def select_exercise(self, name: str) -> None:
        """Make the exercise `name` current, and check it."""
        self._exercise_name = name
        mark_exercise_selected(self.course, name)
        self.request_job(self.check_job)

    def request_job(self, job: Job) -> None:
        """Run `job` before any other, cancelling the active run if that is slow."""
        self._pending_jobs = [job, *(other for other in self._pending_jobs if other != job)]
        self._is_active_run_superseded = self.active_run is not None

    def queue_job(self, job: Job) -> None:
        """Run `job` after those that are pending."""
        if job not in self._pending_jobs:
            self._pending_jobs.append(job)

    def queue_checks(self, names: list[str]) -> None:
        for name in names:
            self.queue_job(Job(JobKind.CHECK, name))

    def _queue_stale_checks(self) -> None:
        self.queue_checks([name for name, check in self.checks.items() if check is STALE_CHECK])

    def poll_jobs(self) -> Job | None:
        """Collect a finished job and start the next. Return a job whose result changed, if any."""
        changed_job = None
        if (run := self.active_run) and run.result is not None:
            changed_job, self.active_run = run.job, None
            self.results[run.job] = run.result
            self.result_times[run.job] = time.strftime("%H:%M:%S")
            self._reload_checks()
        elif run and self._is_active_run_superseded and run.elapsed_seconds > _CANCEL_AFTER_SECONDS:
            self._runner.cancel_run(run)
            self.active_run = None
            self.queue_job(run.job)
        elif (
            run and run.elapsed_seconds > _DISCARD_RESULT_AFTER_SECONDS and run.job in self.results
        ):
            changed_job = run.job
            del self.results[run.job]
        while self._pending_jobs and not self.active_run:
            if (job := self._pending_jobs.pop(0)).exercise_name in self.course.exercises:
                self.active_run = self._runner.submit_job(job, self.course)
                self._is_active_run_superseded = False
        return changed_job

    def _reload_checks(self) -> None:
        # An editor that saves by renaming can remove a file for a moment. Its event follows.
        with log_and_suppress(OSError, action="load the saved checks"):
            self.checks = load_current_checks(self.course)

    def handle_changes(self, changed_paths: set[Path]) -> None:
        """Check what `changed_paths` affect. Saving another exercise's file makes it current."""
        try:
            exercises = [*self.course.exercises.values()]
            affected = self._tracker.find_affected_exercises(exercises, changed_paths)
            if affected is None or self.course_error:
                self._reload_course()
                affected = [self.exercise]
        except (UserError, OSError) as error:
            self.course_error = error
            return
        if not affected:
            return
        saved_names = [
            e.name for e in self.course.exercises.values() if e.stub_path in changed_paths
        ]
        if saved_names and self._exercise_name not in saved_names:
            self.select_exercise(saved_names[0])
        elif self.exercise in affected:
            self.request_job(self.check_job)
        self._reload_checks()
        self._queue_stale_checks()

    def _reload_course(self) -> None:
        course = load_course(self.course.root)
        if not course.exercises:
            raise UserError(f"There are no exercises to check in {course.root}.")
        self.course, self.course_error, self._tracker = course, None, SaveTracker(course)
        if self._exercise_name not in course.exercises:
            self._exercise_name = next(iter(course.exercises))
