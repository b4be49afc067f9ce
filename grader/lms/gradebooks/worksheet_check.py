"""Compares scores with the drafts and submission times of a worksheet that `grade` did not read."""

from grader.course.deadlines import GradingPolicy, localize_time
from grader.lms.gradebooks.upload import GradebookUpload
from grader.results.records import ClassResults, StudentRecord
from grader.submissions.lms_status import LmsStatus, read_worksheet_statuses
from grader.submissions.roster import Roster
from grader.util.errors import UserError
from grader.util.text import format_count, truncate_text


def reject_unapplied_statuses(
    results: ClassResults, policy: GradingPolicy, gradebook: Roster
) -> None:
    """Raise UserError if grading with `gradebook` as the roster could change a score."""
    if not (statuses := read_worksheet_statuses(gradebook)):
        return
    keys = [
        key
        for person, key in GradebookUpload(results).match_student_keys(gradebook).items()
        if is_status_unapplied(statuses[person], results.students[key], policy)
    ]
    if keys:
        raise UserError(
            f"shows a draft, a late hand-in or no readable time for "
            f"{format_count(len(keys), 'student')} ({truncate_text(', '.join(keys), 200)}), "
            "which their marks do not reflect. Grade again with this file as --roster.",
            gradebook.table.path,
        )


def is_status_unapplied(status: LmsStatus, record: StudentRecord, policy: GradingPolicy) -> bool:
    """Return whether `status` shows a draft or a late penalty that `record` does not reflect."""
    change_kinds = {change.kind for change in record.changes if not change.part}
    if record.score is None or record.submitted_at or "override" in change_kinds:
        return False
    if status.is_draft:
        return True
    if not (policy.due and policy.late_policy and policy.late_policy.has_penalty):
        return False
    if submitted_at := localize_time(status.submitted_at, policy.timezone):
        return policy.late_policy.count_late_periods(policy.due, submitted_at) > 0
    return status.is_time_unknown and "extension" not in change_kinds
