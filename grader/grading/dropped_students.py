"""Finds students with scores in the output directory and no submission in the new download."""

from collections.abc import Iterable
from pathlib import Path

from grader.grading.provenance import read_provenance
from grader.reporting.output_directory import RESULTS_FILENAME
from grader.reporting.staging import BACKUP_DIRECTORY
from grader.results.records import AttentionItem, read_results
from grader.submissions.roster_matching import Student
from grader.util.errors import UserError
from grader.util.log import log_and_suppress
from grader.util.text import escape_unprintable, format_count, truncate_text


class DroppedStudents:
    """The students whose previous scores a run would remove.

    Raises UserError if `submissions_path` is a different download that lacks half of them or more.
    """

    def __init__(
        self, output_directory: Path, submissions_path: Path, students: Iterable[Student]
    ) -> None:
        self._backup_directory = output_directory / BACKUP_DIRECTORY
        previous_records = {}
        # An unreadable results.json is backed up later, like an edited one.
        with log_and_suppress(FileNotFoundError, UserError, action="read the previous results"):
            previous_records = read_results(output_directory / RESULTS_FILENAME).students
        self.previous_keys = [*previous_records]
        submitted_keys = {key for key, record in previous_records.items() if record.submitted}
        self.keys = sorted(
            submitted_keys - {student.key for student in students if student.submission}
        )
        if self.keys and 2 * len(self.keys) >= len(submitted_keys):
            provenance = read_provenance(output_directory)
            if provenance is None or provenance.submissions != str(submissions_path.resolve()):
                raise UserError(
                    f"holds the marks of {self._format_students()} with no work in "
                    f"{submissions_path}. Add this work to the class's download and grade that, "
                    f"or choose another --out. To replace those marks, move {RESULTS_FILENAME} "
                    "away first.",
                    output_directory,
                )

    def _format_students(self) -> str:
        names = truncate_text(escape_unprintable(", ".join(self.keys)), 80)
        return f"{format_count(len(self.keys), 'student')} ({names})"

    def build_attention(self) -> list[AttentionItem]:
        text = (
            f"This download has no work from {self._format_students()} whom the previous run "
            f"marked. The previous marks and feedback are in {self._backup_directory}."
        )
        return [AttentionItem("check", text)] if self.keys else []
