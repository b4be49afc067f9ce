"""Keeps an engine warm, grades the queue on it, and replaces it when it ends or is out of date."""

import shutil
import tempfile
import threading
from collections import Counter
from collections.abc import Callable
from itertools import count
from weakref import WeakValueDictionary

from grader.engine.engine import ConfinementError, Engine
from grader.server.adjustments import AdjustmentBook
from grader.server.attempt_grader import AttemptGrader, SharedSession, read_attempt
from grader.server.attempt_index import AttemptIndex, AttemptResult, AttemptRow
from grader.server.database import STORAGE_ERRORS, Database
from grader.server.fair_queue import FairQueue
from grader.server.logs import logger
from grader.server.options import MAX_RESULT_WAITER_COUNT, ServerOptions
from grader.server.result_store import ResultStore
from grader.server.served_course import ServedCourse
from grader.submissions.models import Submission, SubmissionFiles
from grader.util.errors import InternalError

# More attempts run at once than there are cores, so that an endless loop delays no other attempt.
# Time limits count CPU time, so sharing a core changes no result.
_THREADS_PER_CORE = 3
# In a backlog, a loop gets one thread's share of the cores: with two cores, a tenth.
_EXTRA_THREAD_COUNT = 4
_POLL_INTERVAL_SECONDS = 0.7
# Hashing the files that tests have read is slower, and matters only for those outside the course.
_POLLS_PER_DEPENDENCY_CHECK = 15
_RETRY_DELAY_SECONDS = 1.0
_RESULT_WAIT_SECONDS = 1.0
_BACKLOG_RESULT_WAIT_SECONDS = 3.0
_MAX_FAILURE_COUNT = 3
# With less, a solution that writes a file could fail through no fault of its own.
_MIN_TEMPORARY_BYTES = 100_000_000
_FAILURE_PROBLEM = "The server could not grade this attempt."


class GradingLoop:
    def __init__(
        self,
        options: ServerOptions,
        database: Database,
        served_course: ServedCourse,
        attempts: AttemptIndex,
        adjustments: AdjustmentBook,
    ) -> None:
        self._options = options
        self._database = database
        self._served_course = served_course
        self._attempts = attempts
        self._adjustments = adjustments
        self.queue = FairQueue()
        for student_key, attempt_id in attempts.list_queued():
            self.queue.add(student_key, attempt_id)
        self.warmed_up = threading.Event()  # set once the first engine can grade
        self.problem = ""  # why nothing is being graded
        self._stopping = threading.Event()
        self._self_tested = threading.Event()
        self._startup_error: Exception | None = None
        self._failure_counts: Counter[str] = Counter()
        self._completions: WeakValueDictionary[str, threading.Event] = WeakValueDictionary()
        self._waiter_slots = threading.Semaphore(MAX_RESULT_WAITER_COUNT)
        self._engine: Engine | None = None
        self._engine_retired = threading.Event()
        self._workers: list[threading.Thread] = []
        # The kernel ends the host when the thread that started it ends, so this one starts all.
        self._supervisor = threading.Thread(target=self._supervise, name="supervisor", daemon=True)

    def start(self) -> None:
        """Return once the confinement's self-test has passed. Raises ConfinementError."""
        self._supervisor.start()
        self._self_tested.wait()
        if self._startup_error:
            raise self._startup_error

    def stop(self) -> None:
        """Interrupt the running attempts, which stay in the durable queue."""
        self._stopping.set()
        self._retire_engine()
        if self._supervisor.is_alive():
            self._supervisor.join()

    def wait_for_result(
        self, row: AttemptRow, find_result: Callable[[], AttemptResult | None]
    ) -> AttemptResult | None:
        """Return `find_result()`, after a short wait for an incomplete one, which slows polling.

        Deferred public checks are queued only if a core is idle, so they prolong no backlog.
        """
        # Registered before the lookup, so that a result saved in between ends the wait.
        completion = self._completions.setdefault(row.id, threading.Event())
        if result := find_result():
            has_idle_core = self.queue.count_students() < self._options.job_count
            if not (result.has_deferred_checks and has_idle_core):
                return result
            self.queue.add(row.student, row.id)
        # A script that polls several IDs in turn should not block on an endless loop.
        is_expected_soon = self._workers and not self.queue.is_slow(row.student)
        if not (is_expected_soon and self._waiter_slots.acquire(blocking=False)):
            return result
        is_backlogged = self.queue.is_backlogged
        timeout_seconds = _BACKLOG_RESULT_WAIT_SECONDS if is_backlogged else _RESULT_WAIT_SECONDS
        try:
            return find_result() if completion.wait(timeout_seconds) else result
        finally:
            self._waiter_slots.release()

    def _supervise(self) -> None:
        while not self._stopping.is_set():
            try:
                self._run_engine()
            except Exception as error:
                if not self._self_tested.is_set():
                    self._startup_error = error
                    self._self_tested.set()
                    return
                if not self._stopping.is_set():
                    self.problem = f"Grading has stopped, and is being restarted: {error}"
                    logger.error("%s", self.problem)
                    self._stopping.wait(_RETRY_DELAY_SECONDS)
                    self._reload_course()  # The course may be the cause.

    def _run_engine(self) -> None:
        version, options = self._served_course.version, self._options
        thread_count = _THREADS_PER_CORE * options.job_count + _EXTRA_THREAD_COUNT
        self._engine_retired = threading.Event()
        with SharedSession(
            version.course, "landlock", thread_count, options.hidden_paths
        ) as session:
            self._engine = engine = session.start()
            try:
                if violations := engine.find_confinement_violations():
                    raise ConfinementError(f"in the self-test, such code could {violations[0]}")
                self._self_tested.set()
                result_store = ResultStore(self._database)
                self._attempts.expire_results(not result_store.remove_outdated_sets())
                self._start_workers(AttemptGrader(session, result_store), thread_count)
                self._warm_up(session)
                self._watch_engine(engine, result_store)
            finally:
                self._stop_workers()

    def _start_workers(self, grader: AttemptGrader, thread_count: int) -> None:
        self._workers = [
            threading.Thread(target=self._work, args=(grader,), name="grading", daemon=True)
            for _ in range(thread_count)
        ]
        for worker in self._workers:
            worker.start()
        self.problem = ""

    def _warm_up(self, session: SharedSession) -> None:
        """Prepare one assignment at a time, so that a queued attempt need not wait for all."""
        exercises = session.course.exercises
        for served in self._served_course.version.assignments.values():
            session.prepare_exercises(
                n for n in served.assignment.exercises if exercises[n].has_tests
            )
        self.warmed_up.set()
        logger.info("Ready to grade.")

    def _watch_engine(self, engine: Engine, result_store: ResultStore) -> None:
        """Return when the engine has to be replaced."""
        for poll_count in count(1):
            if self._stopping.is_set() or self._engine_retired.wait(_POLL_INTERVAL_SECONDS):
                return
            if not engine.is_host_running:
                logger.error("The process that runs the tests has ended. Starting another.")
                return
            self._reload_course()
            if not poll_count % _POLLS_PER_DEPENDENCY_CHECK and result_store.remove_outdated_sets():
                logger.info("A file that the tests read has changed.")
                self._stop_workers()
                self._attempts.expire_results(keeps_repeatable=False)

    def _reload_course(self) -> None:
        try:
            self._served_course.reload_if_changed(self._stop_workers)
        except Exception:
            logger.exception("The course could not be reloaded.")

    def _stop_workers(self) -> None:
        self._retire_engine()
        while self._workers:
            self._workers.pop().join()

    def _retire_engine(self) -> None:
        self._engine_retired.set()
        self.queue.notify_waiters()
        if self._engine:
            self._engine.terminate_host()

    def _work(self, grader: AttemptGrader) -> None:
        while item := self.queue.take(self._engine_retired.is_set):
            student_key, attempt_id = item
            is_done = False
            try:
                self._grade_attempt(grader, attempt_id)
                self._failure_counts.pop(attempt_id, None)
                self.problem, is_done = "", True
            except STORAGE_ERRORS as error:
                problem = f"Grading is paused until results can be saved: {error}"
                if problem != self.problem:
                    logger.error("%s", problem)
                self.problem = problem
                self._engine_retired.wait(_RETRY_DELAY_SECONDS)
            except Exception:
                if not self._engine_retired.is_set():
                    logger.exception("Attempt %s could not be graded.", attempt_id)
                    self._failure_counts[attempt_id] += 1
                    # Otherwise a retry could fail again before the supervisor notices.
                    self._engine_retired.wait(_RETRY_DELAY_SECONDS)
            finally:
                self.queue.finish(student_key, should_retry=not is_done)
            # After `finish`, so that the waiter's next attempt does not find this one running.
            if is_done and (completion := self._completions.pop(attempt_id, None)):
                completion.set()

    def _is_alone(self) -> bool:
        return self.queue.count_students() == 1

    def _grade_attempt(self, grader: AttemptGrader, attempt_id: str) -> None:
        row = self._attempts.find_attempt(attempt_id)
        if not row or not (served := self._served_course.version.assignments.get(row.assignment)):
            return  # It is queued again if its assignment returns and its result is needed.
        chosen_paths = self._adjustments.get_adjustment(row.assignment, row.student).files
        basis = served.compute_basis(chosen_paths)
        # The public checks are about two fifths of the work, and students can run them too.
        defers_checks = self.queue.is_backlogged
        stored = self._attempts.find_result(attempt_id, basis)
        if stored and (defers_checks or not stored.has_deferred_checks):
            return
        if shutil.disk_usage(tempfile.gettempdir()).free < _MIN_TEMPORARY_BYTES:
            raise OSError(
                f"{tempfile.gettempdir()} has under {_MIN_TEMPORARY_BYTES // 10**6} MB free"
            )
        if self._failure_counts[attempt_id] >= _MAX_FAILURE_COUNT:
            problems = dict.fromkeys(served.assignment.exercises, _FAILURE_PROBLEM)
            sheet_problems = dict.fromkeys(served.assignment.quizzes, _FAILURE_PROBLEM)
            graded = served.scorer.score_without_running(
                SubmissionFiles(problems=problems, sheet_problems=sheet_problems),
                Submission(row.student, submitted_at=row.received_at, attempt_id=row.id),
            )
            result = AttemptResult(graded, {}, {})
        else:
            assert self._engine
            # An attempt that runs alone uses every core. Otherwise each has one task at a time.
            self._engine.max_pending_count = self._options.job_count if self._is_alone() else 1
            submission, files = read_attempt(self._attempts, served, row, chosen_paths)
            result = grader.grade_files(served, submission, files, defers_checks, self._is_alone)
            if grader.has_lost_exercise(result):
                logger.error("An exercise's process has ended. Starting another engine.")
                self._failure_counts[attempt_id] += 1
                self._retire_engine()
        if self._engine_retired.is_set():  # A task may have failed because its host was stopping.
            raise InternalError("The engine is being replaced.")
        self._attempts.save_result(attempt_id, basis, result)
