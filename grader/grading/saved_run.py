"""The attempts behind published results, from which scores are recomputed without a download."""

from collections.abc import Sequence
from pathlib import Path

import msgspec
from msgspec import Struct

from grader.course.assignments import Assignment
from grader.grading.adjustments import Adjustment
from grader.grading.class_results import DownloadSummary
from grader.grading.graded_attempt import GradedAttempt
from grader.reporting.graded_files import GradedFiles, GradedFilesReader
from grader.reporting.output_directory import OUTPUT_STATE_DIRECTORY, RESULTS_FILENAME
from grader.reporting.staging import is_unmodified
from grader.reporting.writer import OutputWriter
from grader.results.records import AttentionItem, StudentRecord
from grader.submissions.lms_status import LmsStatus
from grader.submissions.roster_matching import Student
from grader.util.log import log_exception

SAVED_RUN_FORMAT = 1
_FILENAME = "attempts.json"


class SavedStudent(Struct, omit_defaults=True):
    key: str
    name: str
    ids: dict[str, str]
    is_on_roster: bool | None
    attention: list[AttentionItem]
    lms_status: LmsStatus
    attempts: list[GradedAttempt]  # those that may count, oldest first
    # The adjustments that selected the attempts and their files.
    chosen_files: dict[str, str] = {}
    chosen_number: int | None = None

    @classmethod
    def create(
        cls, student: Student, attempts: list[GradedAttempt], adjustment: Adjustment
    ) -> "SavedStudent":
        return cls(
            student.key,
            student.name,
            student.ids,
            student.is_on_roster,
            student.attention,
            student.lms_status,
            attempts,
            adjustment.files,
            adjustment.attempt_number,
        )

    def to_student(self) -> Student:
        return Student(
            self.key, self.name, self.ids, None, self.is_on_roster, self.attention, self.lms_status
        )

    def has_selection(self, adjustment: Adjustment) -> bool:
        """Return whether `adjustment` selects the attempts and files that were graded."""
        return (self.chosen_files, self.chosen_number) == (
            adjustment.files,
            adjustment.attempt_number,
        )


class SavedRun(Struct):
    """The content of .grading/attempts.json."""

    format: int
    scope: str  # from `describe_scope`
    summary: DownloadSummary
    quiz_max_scores: dict[str, float]
    students: list[SavedStudent]


def describe_scope(assignment: Assignment) -> str:
    """Describe the settings that decide what is read from a download."""
    policy = assignment.policy
    parts = (sorted(assignment.exercises), sorted(assignment.quizzes))
    return ascii((*parts, policy.counted_attempt, policy.max_attempts, str(policy.timezone)))


def read_saved_run(results_path: Path, assignment: Assignment) -> SavedRun | None:
    """Return None unless the run that wrote `results_path` saved attempts that fit `assignment`."""
    if results_path.name != RESULTS_FILENAME or not is_unmodified(results_path):
        return None
    try:
        content = (results_path.parent / OUTPUT_STATE_DIRECTORY / _FILENAME).read_bytes()
        run = msgspec.json.decode(content, type=SavedRun)
    except (OSError, ValueError):
        log_exception("read the saved attempts")
        return None
    is_usable = run.format == SAVED_RUN_FORMAT and run.scope == describe_scope(assignment)
    return run if is_usable else None


class RunWriter(OutputWriter):
    """An OutputWriter that also stages a SavedRun, and the files of attempts that do not count."""

    def add_attempts(
        self, student: SavedStudent, record: StudentRecord, files: Sequence[GradedFiles]
    ) -> None:
        """Like `add_student`. `files` has those of each of the student's attempts."""
        counted_files = GradedFiles()
        for attempt, attempt_files in zip(student.attempts, files, strict=True):
            if attempt.attempt_number == record.attempt_number:
                counted_files = attempt_files
            if len(files) > 1:
                self._graded_files.add_student(_get_files_key(student, attempt), attempt_files)
        self.add_student(student.key, record, counted_files.files, counted_files.notebooks)

    def add_saved_run(self, run: SavedRun) -> None:
        self._staging.add_state_file(_FILENAME, msgspec.json.encode(run))


def read_attempt_files(reader: GradedFilesReader, student: SavedStudent) -> list[GradedFiles]:
    """Return the `files` that were given to `RunWriter.add_attempts`."""
    if len(student.attempts) == 1:
        return [reader.read_student(student.key)]
    return [reader.read_student(_get_files_key(student, attempt)) for attempt in student.attempts]


def _get_files_key(student: SavedStudent, attempt: GradedAttempt) -> str:
    return f"{student.key}\0{attempt.attempt_number}"
