"""`ClassService`: all that the API and the pages can do, as plain methods.

The routes check roles. The methods check what a student may see and do.
"""

import io
import shutil
import threading
import zipfile
from contextlib import ExitStack
from datetime import UTC, datetime

from grader.class_api.models import (
    API_FORMAT,
    AssignmentStatus,
    Receipt,
    StatusReply,
    SubmissionReply,
)
from grader.course.model import Course
from grader.grading.lateness import get_due_date
from grader.grading.slip_days import SlipBalance, sort_by_due_date
from grader.results.records import StudentRecord
from grader.reviews.store import ReviewStore
from grader.server.accounts import Accounts, Principal
from grader.server.adjustments import AdjustmentBook
from grader.server.assignments import AssignmentCatalog
from grader.server.attempt_grader import read_attempt
from grader.server.attempt_index import AttemptIndex, get_api_name
from grader.server.audit_log import AuditLog
from grader.server.class_results import ClassResultsCache
from grader.server.data_directory import create_data_directory, lock_data_directory
from grader.server.database import Database
from grader.server.errors import ServiceError
from grader.server.grading_loop import GradingLoop
from grader.server.handout import HandoutBuilder
from grader.server.options import DATABASE_FILENAME, MAX_JOB_WAITER_COUNT, ServerOptions
from grader.server.quizzes.catalog import SecretQuizCatalog
from grader.server.quizzes.service import QuizService
from grader.server.regrades import RegradeQueue
from grader.server.replies import build_receipt, build_submission_reply
from grader.server.served_course import CourseVersion, ServedAssignment, ServedCourse
from grader.server.student_records import RecordBuilder
from grader.submissions.attempt_store import ROSTER_FILENAME, AttemptStore
from grader.util.errors import InternalError

_MAX_IDEMPOTENCY_KEY_LENGTH = 200
_EMPTY_ZIP_BYTES = 22
_MIN_FREE_BYTES = 1_000_000


class ClassService(ExitStack):
    """A thread-safe context manager. Every `name` is an assignment's name in the API."""

    def __init__(self, options: ServerOptions) -> None:
        """Lock the data directory and load the course and the roster. Raises UserError."""
        super().__init__()
        self.options = options
        self.data_directory = options.data_directory
        self.roster_path = options.roster_path
        with ExitStack() as resources:
            create_data_directory(self.data_directory)
            resources.enter_context(lock_data_directory(self.data_directory))
            database_path = self.data_directory / DATABASE_FILENAME
            self.database = resources.enter_context(Database(database_path))
            self._create_components(options, self.database)
            resources.callback(self._grading.stop)
            self.push(resources.pop_all())

    def _create_components(self, options: ServerOptions, database: Database) -> None:
        self.accounts = Accounts(database, self.roster_path, self.data_directory / ROSTER_FILENAME)
        self.secret_key = self.accounts.load_secret_key()
        self.audit_log = audit_log = AuditLog(database)
        self._served_course = served_course = ServedCourse(options)
        self.review_store = ReviewStore(options.course_directory)
        self.assignments = catalog = AssignmentCatalog(database, served_course, audit_log)
        self.adjustments = AdjustmentBook(
            options, database, served_course, catalog, self.accounts, audit_log
        )
        self.attempts = AttemptIndex(
            database, AttemptStore(self.data_directory), options.rate_limit
        )
        self.regrades = RegradeQueue(
            database, catalog, self.attempts, self.adjustments, audit_log, self._read_answer_digests
        )
        quiz_catalog = SecretQuizCatalog(served_course, catalog, self.adjustments)
        self.quizzes = QuizService(quiz_catalog, self.accounts, self.data_directory)
        self._grading = GradingLoop(
            options, database, served_course, self.attempts, self.adjustments
        )
        self._records = RecordBuilder(self.attempts, self.adjustments, self._grading.queue)
        waiter_slots = threading.Semaphore(MAX_JOB_WAITER_COUNT)
        self.handout = HandoutBuilder(options, served_course, catalog, waiter_slots)
        self.class_results = ClassResultsCache(
            options,
            served_course,
            catalog,
            self.accounts,
            self.attempts,
            self.adjustments,
            waiter_slots,
        )

    @property
    def course(self) -> Course:
        return self._served_course.version.course

    def start_grading(self) -> None:
        """Start the engine, and follow changes to the course. Raises ConfinementError."""
        self._grading.start()

    def wait_until_idle(self, timeout_seconds: float = 120) -> None:
        if not self._grading.queue.wait_until_empty(timeout_seconds):
            raise InternalError(f"Attempts are still queued after {timeout_seconds} s.")

    def get_health(self) -> str:
        """Return "ok" if uploads can be stored and graded, and otherwise a word for the cause."""
        if shutil.disk_usage(self.data_directory).free < _MIN_FREE_BYTES:
            return "disk full"
        if self._grading.problem:
            return "grading stopped"
        return "ok" if self._grading.warmed_up.is_set() else "starting"

    def list_problems(self) -> list[str]:
        """Return what staff need to repair. The messages may quote hidden files."""
        self.accounts.get_students()
        roster_problem = self.accounts.roster_problem
        problems = [
            "The data directory's disk is full." if self.get_health() == "disk full" else "",
            self._grading.problem,
            self._served_course.problem,
            roster_problem and f"The last good roster is in use, because of this: {roster_problem}",
            *map(self.adjustments.get_problem, self._served_course.version.assignments),
            self.handout.problem,
        ]
        return [*dict.fromkeys(filter(None, problems))]

    def submit(
        self, principal: Principal, name: str, content: bytes, idempotency_key: str = ""
    ) -> Receipt:
        """Store the zip `content` durably as an attempt, and queue it."""
        assignment = self.assignments.get_visible(principal, name)
        if len(content) > self.options.max_upload_bytes:
            raise ServiceError(f"The zip exceeds {self.options.max_upload_bytes // 10**6} MB.", 413)
        if len(content) <= _EMPTY_ZIP_BYTES or not _is_zip(content):
            raise ServiceError("The upload is empty, cut short or not a zip, so it was not stored.")
        if len(idempotency_key) > _MAX_IDEMPOTENCY_KEY_LENGTH:
            raise ServiceError(
                f"The Idempotency-Key exceeds {_MAX_IDEMPOTENCY_KEY_LENGTH} characters."
            )
        student = self.accounts.get_student(principal.key)
        due = self._get_due_date(self.assignments.get_served(name), student.key)
        row, is_new = self.attempts.add_attempt(
            assignment, student, content, idempotency_key, self._is_closed(name, student.key, due)
        )
        if is_new:
            self._grading.queue.add(student.key, row.id)
        return build_receipt(row, due, is_duplicate=not is_new)

    def _is_closed(self, name: str, key: str, due: datetime | None) -> bool:
        """Published feedback names the hidden tests, so only a later due date keeps it open."""
        extension = self.adjustments.get_adjustment(name, key).extension
        deadline = extension if isinstance(extension, datetime) else due  # There may be no `due`.
        has_time = deadline is not None and datetime.now(UTC) <= deadline
        return self.assignments.get_settings(name).is_published and not has_time

    def get_submission(self, principal: Principal, submission_id: str) -> SubmissionReply:
        """Another student's attempt is refused like an unknown one."""
        row = self.attempts.find_attempt(submission_id)
        if not row or not (principal.is_staff or row.student == principal.key):
            raise ServiceError("There is no such submission.", 404)
        assignment = self.assignments.get_visible(principal, row.assignment)
        served = self.assignments.get_served(row.assignment)
        shows_scores = (
            principal.is_staff
            or assignment.policy.show_scores
            or self.assignments.get_settings(served.name).is_published
        )
        result = self._grading.wait_for_result(row, lambda: self._records.find_result(served, row))
        due = self._get_due_date(served, row.student)
        return build_submission_reply(served.assignment, row, due, result, shows_scores)

    def get_returned_record(self, principal: Principal, name: str) -> StudentRecord:
        """Return the student's record, once they may see it."""
        assignment = self.assignments.get_visible(principal, name)
        served = self.assignments.get_served(name)
        if not self._is_record_visible(served):
            raise ServiceError(f"The marks for {assignment.title} have not been published.", 403)
        if self.quizzes.has_secret_score(assignment.quizzes, principal.key):
            raise ServiceError(f"The marks for {assignment.title} wait for its quiz to end.", 403)
        self.review_store.reload()
        if record := self._find_visible_record(served, principal.key):
            return record
        raise ServiceError("Your mark is being worked out. Try again soon.", 503, 2)

    def _is_record_visible(self, served: ServedAssignment) -> bool:
        """A secret quiz's score would reveal its keys, so `show_scores` does not cover it."""
        return self.assignments.get_settings(served.name).is_published or (
            served.assignment.policy.show_scores and not served.has_secret_quiz
        )

    def _find_visible_record(self, served: ServedAssignment, key: str) -> StudentRecord | None:
        if not self._is_record_visible(served) or self.adjustments.get_problem(served.name):
            return None
        if self.quizzes.has_secret_score(served.assignment.quizzes, key):
            return None
        is_published = self.assignments.get_settings(served.name).is_published
        review_store = self.review_store if is_published else None  # Marking is private until then.
        student = self.accounts.get_student(key)
        return self._records.build_record(
            self._served_course.version, served, student, review_store
        )

    def read_graded_files(self, name: str, key: str, attempt_id: str) -> dict[str, bytes]:
        """Return the graded files of the student's attempt, or none if it is unknown."""
        row = self.attempts.find_attempt(attempt_id)
        if not row or (row.assignment, row.student) != (name, key):
            return {}
        chosen_paths = self.adjustments.get_adjustment(name, key).files
        _, files = read_attempt(self.attempts, self.assignments.get_served(name), row, chosen_paths)
        return files.files

    def _read_answer_digests(self, name: str, key: str) -> dict[str, str]:
        """Return the digests of the attempt that counts. Raises ServiceError if that is unknown."""
        served, student = self.assignments.get_served(name), self.accounts.get_student(key)
        if record := self._records.build_record(self._served_course.version, served, student, None):
            return record.answer_digests
        raise ServiceError("This student's work is being graded. Try again in a moment.", 503, 2)

    def get_status(self, principal: Principal) -> StatusReply:
        version = self._served_course.version
        # No student has the empty key, so staff see no attempts.
        key = "" if principal.is_staff else principal.key
        if any(self.assignments.get_settings(name).is_published for name in version.assignments):
            self.review_store.reload()
        statuses = {
            name: self._build_assignment_status(version.assignments[name], key)
            for name in self.assignments.list_visible(principal)
            if name in version.assignments
        }
        slip_days_left = self._add_slip_days(version, key, statuses) if key else None
        return StatusReply(
            API_FORMAT,
            version.course.title,
            principal.key,
            principal.name,
            principal.role,
            datetime.now(UTC),
            slip_days_left,
            [*statuses.values()],
        )

    def _add_slip_days(
        self, version: CourseVersion, key: str, statuses: dict[str, AssignmentStatus]
    ) -> int | None:
        """Set the days spent in `statuses`. Return the days left, or None without any grant."""
        adjustment = self.adjustments.get_adjustment(next(iter(version.assignments)), key)
        balance = SlipBalance(version.course.slip_days + adjustment.slip_days)
        if not balance.days:
            return None
        student = self.accounts.get_student(key)
        for assignment in sort_by_due_date(version.course) or [version.course.get_assignment(None)]:
            served = version.assignments[get_api_name(assignment.name)]
            record = None
            if self._is_record_visible(served):
                record = self._records.build_with_balance(served, student, balance, None)
            if (spent_days := record.slip_days_spent if record else None) is None:
                spent_days = self._records.estimate_slip_days(served, student, balance)
            balance = SlipBalance(balance.days - spent_days)
            if served.name in statuses:
                statuses[served.name].slip_days_spent = spent_days
        return balance.days

    def _build_assignment_status(self, served: ServedAssignment, key: str) -> AssignmentStatus:
        assignment, settings = served.assignment, self.assignments.get_settings(served.name)
        due = self._get_due_date(served, key)
        record = self._find_visible_record(served, key) if key else None
        has_feedback = bool(record and (settings.is_published or record.submitted))
        return AssignmentStatus(
            name=served.name,
            title=assignment.title,
            exercises=[*assignment.exercises],
            quizzes=[*assignment.quizzes],
            due=due,
            has_extension=due != assignment.policy.due,
            has_handout=settings.access == "released",
            attempts=[
                build_receipt(row, due) for row in self.attempts.list_attempts(served.name, key)
            ],
            max_attempts=assignment.policy.max_attempts,
            counted_attempt=assignment.policy.counted_attempt,
            slip_days_spent=0,
            is_published=settings.is_published,
            has_feedback=has_feedback,
            score=record.score if record and has_feedback else None,
            max_score=record.max_score if record and has_feedback else None,
            regrades=[r for r in self.regrades.list_regrades(key) if r.assignment == served.name],
        )

    def _get_due_date(self, served: ServedAssignment, key: str) -> datetime | None:
        return get_due_date(
            served.assignment.policy, self.adjustments.get_adjustment(served.name, key)
        )


def _is_zip(content: bytes) -> bool:
    try:
        return zipfile.is_zipfile(io.BytesIO(content))
    except zipfile.BadZipFile:  # It is raised for one part of a split archive.
        return False
