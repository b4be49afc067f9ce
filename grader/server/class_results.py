"""The class's current results: the outputs of `grade`, refreshed when an input has changed."""

import threading
from pathlib import Path
from typing import NamedTuple

from grader.course.layout import QUIZZES_DIRECTORY, REVIEWS_DIRECTORY
from grader.grading.fingerprint import compute_digest
from grader.grading.slip_days import list_earlier_spenders
from grader.reporting.output_directory import RESULTS_FILENAME
from grader.reporting.templating import TEMPLATE_DIRECTORY, load_html_template
from grader.results.records import ClassResults, read_results
from grader.server.accounts import Accounts
from grader.server.adjustments import AdjustmentBook
from grader.server.assignments import AssignmentCatalog
from grader.server.attempt_index import AttemptIndex
from grader.server.background_job import BackgroundJob
from grader.server.class_grading import ClassGradingRequest, run_class_grading
from grader.server.file_signatures import compute_signature
from grader.server.options import RESULTS_DIRECTORY, ServerOptions
from grader.server.served_course import ServedCourse
from grader.submissions.attempt_store import ROSTER_FILENAME
from grader.util.durable_files import encode_filename
from grader.util.errors import UserError


class LiveResults(NamedTuple):
    results: ClassResults | None  # None until a run has succeeded
    output_directory: Path
    version: str  # changes with `results`
    is_current: bool
    problem: str  # why the last run failed


class ClassResultsCache:
    """Thread-safe. Every `name` is an assignment's name in the API."""

    def __init__(
        self,
        options: ServerOptions,
        served_course: ServedCourse,
        catalog: AssignmentCatalog,
        accounts: Accounts,
        attempts: AttemptIndex,
        adjustments: AdjustmentBook,
        waiter_slots: threading.Semaphore,
    ) -> None:
        self._options = options
        self._served_course = served_course
        self._catalog = catalog
        self._accounts = accounts
        self._attempts = attempts
        self._adjustments = adjustments
        self._waiter_slots = waiter_slots
        self._jobs: dict[str, BackgroundJob[ClassResults]] = {}
        self._process_lock = threading.Lock()
        self._written_versions: dict[str, str] = {}

    def get_current(self, name: str, timeout_seconds: float = 5) -> LiveResults:
        """Return the results, which are the previous ones if a refresh outlasts the timeout."""
        self._catalog.get_served(name)
        job = self._jobs.setdefault(name, BackgroundJob(self._waiter_slots))
        output_directory = self._get_output_directory(name)
        try:
            version = self._compute_version(name)
        except UserError as error:
            return LiveResults(
                job.state.value, output_directory, job.state.version, False, str(error)
            )
        state = job.update(version, lambda: self._grade_class(name), timeout_seconds)
        is_current = state.version == version
        return LiveResults(state.value, output_directory, state.version, is_current, state.problem)

    def _get_output_directory(self, name: str) -> Path:
        return self._options.data_directory / RESULTS_DIRECTORY / encode_filename(name)

    def _list_inputs(self, name: str) -> list[str]:
        """Return the assignments that spend slip days before `name`, in order, and `name`."""
        course, served = self._served_course.version.course, self._catalog.get_served(name)
        has_slip_days = course.slip_days or self._adjustments.grants_slip_days(name)
        earlier = list_earlier_spenders(course, served.assignment) if has_slip_days else []
        return [*(other.name for other in earlier), name]

    def _compute_version(self, name: str) -> str:
        self._accounts.get_students()  # This updates the copy of the roster.
        data_directory = self._options.data_directory
        paths = [
            data_directory / ROSTER_FILENAME,
            data_directory / QUIZZES_DIRECTORY,
            self._options.course_directory / REVIEWS_DIRECTORY,
            *self._adjustments.list_paths(),
        ]
        counts = self._attempts.count_by_assignment()
        inputs = (
            compute_signature(paths),
            self._served_course.version.source_signature,
            self._attempts.expiry_count,
            [counts.get(other) for other in self._list_inputs(name)],
        )
        return compute_digest([ascii(inputs).encode()]).hex()

    def _grade_class(self, name: str) -> ClassResults:
        for path in TEMPLATE_DIRECTORY.glob("*.html.jinja"):
            load_html_template(path.name)  # Compiling would double the first report's time.
        with self._process_lock:
            for input_name in self._list_inputs(name):
                version = self._compute_version(input_name)
                if self._written_versions.get(input_name) != version:
                    run_class_grading(self._create_request(input_name))
                    self._written_versions[input_name] = version
            # That run may have scored what had failed to grade, and students should see the same.
            self._attempts.expire_results(keeps_repeatable=True)
            return read_results(self._get_output_directory(name) / RESULTS_FILENAME)

    def _create_request(self, name: str) -> ClassGradingRequest:
        return ClassGradingRequest(
            self._options,
            self._catalog.get_served(name).assignment.name,
            self._get_output_directory(name),
            self._adjustments.list_paths(),
        )
