"""Writes the outputs of `grade`: feedback pages, report.html, grades.csv and results.json."""

from collections.abc import Collection
from contextlib import ExitStack
from pathlib import Path

import msgspec

from grader.course.assignments import Assignment
from grader.reporting.disk import Spool, add_path_to_errors
from grader.reporting.feedback_page import FeedbackPageRenderer
from grader.reporting.filenames import assign_file_stems
from grader.reporting.graded_files import GradedFiles, GradedFilesWriter, have_same_members
from grader.reporting.grades_table import iter_grade_rows
from grader.reporting.groups import ShortestMembers
from grader.reporting.output_directory import (
    FEEDBACK_DIRECTORY,
    GRADED_FILES_FILENAME,
    GRADES_FILENAME,
    GROUPS_FILENAME,
    PROVENANCE_FILENAME,
    REPORT_FILENAME,
    RESULTS_FILENAME,
)
from grader.reporting.report_page import ReportBuilder
from grader.reporting.staging import StagingArea
from grader.reporting.student_view import SectionCache, build_feedback
from grader.results.records import ClassResults, StudentRecord
from grader.util.log import log_and_suppress
from grader.util.tables import format_csv


class OutputWriter(ExitStack):
    """A context manager that stages each student's outputs. None is replaced before `publish`."""

    def __init__(
        self,
        output_directory: Path,
        assignment: Assignment,
        student_keys: Collection[str],
        spool: Spool,
    ) -> None:
        super().__init__()
        self._count_quizzes = assignment.policy.count_quizzes
        self._feedback_paths = _assign_feedback_paths(student_keys)
        self._section_cache = SectionCache()
        self._page_renderer = FeedbackPageRenderer(assignment.title)
        self._shortest_members = ShortestMembers()
        self._report_builder = ReportBuilder(spool, self._shortest_members)
        self._staging = self.enter_context(StagingArea(output_directory))
        self._output_directory = output_directory
        self._graded_files_path = self._staging.create_state_file(GRADED_FILES_FILENAME)
        self._graded_files = GradedFilesWriter(self._graded_files_path)
        self.callback(self._discard_graded_files)

    def add_student(
        self,
        key: str,
        record: StudentRecord,
        files: dict[str, bytes],
        notebooks: dict[str, bytes] | None = None,
    ) -> None:
        """Stage the student's feedback page and files, and add the student to the report.

        `notebooks` has the original of each of `files` that was converted from a notebook.
        """
        with add_path_to_errors(self._output_directory):
            self._graded_files.add_student(key, GradedFiles(files, notebooks or {}))
        feedback = build_feedback(key, record, self._section_cache, self._count_quizzes)
        page = self._page_renderer.render_page(feedback)
        self._staging.add_file(self._feedback_paths[key], page.encode())
        self._report_builder.add_student(key, record, feedback, files)
        self._shortest_members.add_student(key, record, files)

    def back_up_previous_outputs(
        self, previous_keys: Collection[str], dropped_keys: Collection[str]
    ) -> None:
        """Back up the previous scores, and the feedback of the students in `dropped_keys`."""
        previous_paths = _assign_feedback_paths(previous_keys)
        for name in (
            GRADES_FILENAME,
            RESULTS_FILENAME,
            *(previous_paths[key] for key in dropped_keys),
        ):
            self._staging.back_up(name)

    def publish(self, results: ClassResults, provenance: bytes) -> list[Path]:
        """Replace all the outputs, and return the backup paths of those edited by hand."""
        with add_path_to_errors(self._output_directory):
            self._graded_files.close()
        self._staging.discard_if_unchanged(self._graded_files_path, have_same_members)
        self._staging.add_state_file(PROVENANCE_FILENAME, provenance)
        self._staging.add_state_file(GROUPS_FILENAME, self._shortest_members.encode())
        self._staging.add_chunks(REPORT_FILENAME, self._report_builder.render_chunks(results))
        grades = format_csv(iter_grade_rows(results))
        # Excel misreads non-ASCII text unless the file starts with a byte order mark.
        self._staging.add_file(
            GRADES_FILENAME, grades.encode("utf-8" if grades.isascii() else "utf-8-sig")
        )
        self._staging.add_file(RESULTS_FILENAME, msgspec.json.encode(results) + b"\n")
        self._staging.publish()
        return self._staging.edited_backup_paths

    def _discard_graded_files(self) -> None:
        # Closing writes the index, which can fail on a full disk. `publish` has closed it already.
        with log_and_suppress(OSError, action="close the archive of graded files"):
            self._graded_files.close()


def _assign_feedback_paths(student_keys: Collection[str]) -> dict[str, str]:
    """Return the path of each student's feedback page, relative to the output directory."""
    return {
        key: f"{FEEDBACK_DIRECTORY}/{stem}.md"
        for key, stem in assign_file_stems(student_keys).items()
    }
