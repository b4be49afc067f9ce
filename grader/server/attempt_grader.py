"""Grades single attempts on one warm engine, from several threads."""

import threading
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile

from grader.engine.tasks import CollectSuiteTask, TaskFailure
from grader.feedback.tasks import CheckTask, GradeTask
from grader.grading.cached_grader import CachedGrader
from grader.grading.engine_session import EngineSession
from grader.results.models import CheckResult
from grader.server.attempt_index import AttemptIndex, AttemptResult, AttemptRow
from grader.server.result_store import ResultStore
from grader.server.served_course import ServedAssignment
from grader.submissions.models import Submission, SubmissionFiles
from grader.submissions.read_submission import read_submission, select_chosen_paths
from grader.submissions.stored_submissions import create_submission


class SharedSession(EngineSession):
    """Prepares each exercise once, with its public checks, whichever thread asks first."""

    def __enter__(self) -> "SharedSession":
        self._preparation_lock = threading.Lock()
        self._prepared_names: set[str] = set()
        return self

    def prepare_exercises(self, names: Iterable[str]) -> None:
        if self._prepared_names.issuperset(names := [*names]):
            return  # without waiting for a thread that is preparing others
        with self._preparation_lock:
            if new_names := [name for name in names if name not in self._prepared_names]:
                super().prepare_exercises(new_names)
                self.start().run_and_wait(CollectSuiteTask(n, is_public=True) for n in new_names)
                self._prepared_names.update(new_names)


def read_attempt(
    index: AttemptIndex, served: ServedAssignment, row: AttemptRow, chosen_paths: Mapping[str, str]
) -> tuple[Submission, SubmissionFiles]:
    """Read the attempt's zip. `chosen_paths` may name a file of an earlier attempt."""

    def to_submission(attempt: AttemptRow) -> Submission:
        stored = index.load_stored_attempt(attempt)
        submission = create_submission(index.store, stored, served.assignment.policy.timezone)
        submission.attempt_number = attempt.number
        return submission

    submission = to_submission(row)
    if chosen_paths:
        attempts = [*map(to_submission, index.list_attempts(row.assignment, row.student))]
        if served.assignment.policy.counted_attempt == "best":
            expected = served.expected_files
            chosen_paths = select_chosen_paths(submission, attempts, expected, chosen_paths)
        else:
            submission.earlier_entries = [
                entry
                for attempt in attempts[: row.number - 1]
                for entry in attempt.list_labelled_entries()
            ]
    return submission, read_submission(submission, served.expected_files, chosen_paths)


class AttemptGrader:
    """Thread-safe. It is valid while the exercises are those of `session`."""

    def __init__(self, session: SharedSession, result_store: ResultStore) -> None:
        self._session = session
        self._engine = session.start()
        self._grader = CachedGrader(session, result_store)
        paths = session.course.find_support_modules()
        self._support_modules = {name: path.read_bytes() for name, path in paths.items()}
        self._names_with_checks = {
            name for name, entry in session.course.exercises.items() if entry.checks_path.is_file()
        }

    def grade_files(
        self,
        served: ServedAssignment,
        submission: Submission,
        files: SubmissionFiles,
        defers_checks: bool,
        is_alone: Callable[[], bool],
    ) -> AttemptResult:
        """Run the hidden tests and the public checks. Raises InternalError if the host ends.

        While `is_alone()`, the public checks run concurrently with the hidden tests.
        """
        graded = served.scorer.score_without_running(files, submission)
        names = [name for name in graded.runnable_names if name in self._names_with_checks]
        self._session.prepare_exercises(graded.runnable_names)
        with ThreadPoolExecutor(1) as executor:
            future = None
            if names and not defers_checks and is_alone():
                concurrent_names = takewhile(lambda _: is_alone(), names)
                future = executor.submit(self._run_checks, concurrent_names, files.files)
            lookup = self._grader.look_up(files.files, graded.runnable_names)
            [(_, lookup)] = self._grader.run_pending([(None, lookup, lambda: files.files)])
            checks = future.result() if future else {}
        graded.results |= lookup.results
        # Without public checks, a run only loads the file, to repeat the notes that are not hidden.
        noted_names = [
            n for n in graded.runnable_names if graded.results[n].notes and n not in names
        ]
        remaining_names = [] if defers_checks else [name for name in names if name not in checks]
        checks |= self._run_checks([*remaining_names, *noted_names], files.files)
        result = AttemptResult(graded, {}, {}, defers_checks and bool(names))
        for name, check in checks.items():
            if not isinstance(check, TaskFailure):
                result.public_checks[name] = check.checks
                result.public_notes[name] = check.result.notes
        return result

    def _run_checks(
        self, names: Iterable[str], files: dict[str, bytes]
    ) -> dict[str, CheckResult | TaskFailure]:
        return dict(self._engine.run_tasks((n, self._create_check_task(n, files)) for n in names))

    def has_lost_exercise(self, result: AttemptResult) -> bool:
        """Return whether an error in `result` comes from the engine: it fails with no files too."""
        probes = [
            (name, GradeTask(name, {}, with_feedback=False))
            for name in result.graded.runnable_names
            if result.graded.results[name].status == "grader_error"
        ]
        replies = [reply for _, reply in self._engine.run_tasks(probes)]
        return any(isinstance(reply, TaskFailure) for reply in replies)

    def _create_check_task(self, name: str, files: dict[str, bytes]) -> CheckTask:
        return CheckTask(
            name,
            files,
            self._support_modules,
            runs_hidden_tests=False,
            always_runs_public_checks=True,
            with_feedback=False,
        )
