"""Renders a student's feedback for an LMS, from the results that are exported."""

from contextlib import ExitStack
from functools import cached_property

from grader.lms.gradebooks.results_source import ExportSource
from grader.reporting.feedback_page import FeedbackPageRenderer
from grader.reporting.graded_files import GradedFilesReader
from grader.reporting.html_feedback import render_feedback_page
from grader.reporting.student_view import SectionCache, StudentFeedback, build_feedback
from grader.results.records import StudentRecord
from grader.util.errors import UserError
from grader.util.log import log_and_suppress


class FeedbackRenderer(ExitStack):
    """A context manager, since it reads the archive of graded files."""

    def __init__(self, source: ExportSource) -> None:
        super().__init__()
        self._results = source.results
        self._section_cache = SectionCache()
        self._graded_files: GradedFilesReader | None = None
        # Without the archive, as in the results of an earlier release, a page lists no code.
        with log_and_suppress(UserError, action="open the graded files"):
            self._graded_files = self.enter_context(GradedFilesReader(source.path.parent))

    @cached_property
    def _markdown_renderer(self) -> FeedbackPageRenderer:
        return FeedbackPageRenderer(self._results.title)

    def build_feedback(self, key: str, record: StudentRecord) -> StudentFeedback:
        return build_feedback(key, record, self._section_cache, self._results.count_quizzes)

    def render_markdown(self, key: str, record: StudentRecord) -> str:
        return self._markdown_renderer.render_page(self.build_feedback(key, record))

    def render_html(self, key: str, record: StudentRecord, files_key: str = "") -> bytes:
        """Return a self-contained page, with the code of the student `files_key`, or else `key`."""
        archive = self._graded_files
        files = archive.read_student(files_key or key).files if archive else None
        return render_feedback_page(
            self._results.title, key, record, files, count_quizzes=self._results.count_quizzes
        ).encode()
