"""Writes the file for a gradebook, never over one of the teacher's input files."""

from pathlib import Path

from grader.course.model import Course
from grader.lms.gradebooks.canvas import build_canvas_upload
from grader.lms.gradebooks.moodle import build_moodle_upload
from grader.lms.gradebooks.upload import GradebookUpload
from grader.lms.gradebooks.worksheet_check import reject_unapplied_statuses
from grader.lms.gradebooks.worksheet_history import WorksheetHistory
from grader.results.records import ClassResults
from grader.submissions.roster import Roster, read_roster
from grader.util.errors import UserError
from grader.util.files import write_atomically
from grader.util.tables import format_csv, normalize_heading


def export_scores(
    course: Course,
    lms_name: str,
    results: ClassResults,
    gradebook_path: Path | None,
    column_name: str | None,
    output_path: Path,
) -> GradebookUpload:
    """Write `results` to `output_path` in the import format of `lms_name`."""
    input_paths = (gradebook_path, results.roster, results.adjustments, *results.adjustment_paths)
    if output_path.resolve() in [Path(path).resolve() for path in input_paths if path]:
        raise UserError(
            "is your own file, which is only ever read. Give another --out.", output_path
        )
    if output_path.suffix.lower() in (".xlsx", ".xls"):
        raise UserError(
            "would be a CSV file, which the LMS imports. End --out in .csv.", output_path
        )
    template = (
        read_roster(gradebook_path) if gradebook_path else _read_roster_from_lms(lms_name, results)
    )
    if template:
        policy = course.get_assignment(results.assignment or None).policy
        reject_unapplied_statuses(results, policy, template)
    build_upload = build_canvas_upload if lms_name == "canvas" else build_moodle_upload
    upload = build_upload(results, template, column_name)
    if not upload.written_keys:
        raise UserError(" ".join(["There is no mark to export.", *upload.format_omissions()]))
    if template and upload.worksheet_rows:
        history = WorksheetHistory(course)
        history.reject_changed_rows(template.table.path, upload.worksheet_rows)
        write_atomically(output_path, format_csv(upload.rows))
        # The output has the same modification dates, and could be the next --gradebook.
        history.record_export([template.table.path, output_path], upload.worksheet_rows)
    else:
        write_atomically(output_path, format_csv(upload.rows))
    return upload


def _read_roster_from_lms(lms_name: str, results: ClassResults) -> Roster | None:
    """Return the roster that `grade` used, if it is an export of `lms_name`."""
    if not results.roster or not Path(results.roster).is_file():
        return None
    roster = read_roster(Path(results.roster))
    # Moodle's export of grades is a plain list, known by its columns.
    is_moodle_export = "idnumber" in map(normalize_heading, roster.table.header.cells)
    origin = "moodle" if roster.kind == "plain" and is_moodle_export else roster.kind
    return roster if origin.startswith(lms_name) else None
