"""Reads the students behind one Gradescope submission, and merges their records."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.course.deadlines import GradingPolicy
from grader.grading.adjustments import Adjustment, Adjustments
from grader.lms.gradescope.student_ids import PackagedStudent
from grader.reporting.student_view import format_display_name, format_student_status
from grader.results.records import StudentRecord
from grader.submissions.lms_status import LmsStatus
from grader.submissions.models import Submission
from grader.submissions.roster_matching import Student, normalize_id
from grader.util.errors import InternalError
from grader.util.log import log_exception
from grader.util.text import format_score

GROUP_ADVICE = (
    "Gradescope gives a group one score. Give every member the same adjustments and due date, "
    "or export the submissions and give them to `grader grade`."
)


class _AssignmentDates(msgspec.Struct):
    due_date: datetime | None = None


class _User(msgspec.Struct):
    name: str | None = None
    email: str | None = None
    sid: str | int | None = None
    assignment: _AssignmentDates | None = None


class _SubmissionMetadata(msgspec.Struct):
    created_at: datetime | None = None
    assignment: _AssignmentDates | None = None
    users: list[_User] = []


def read_submitters(
    metadata_path: Path,
    policy: GradingPolicy,
    adjustments: Adjustments,
    roster: Sequence[PackagedStudent],
) -> list[tuple[Student, Adjustment]]:
    """Return each submitter with their adjustment.

    The submission time comes from the metadata, not the clock, because a regrade runs later.
    """
    try:
        metadata = msgspec.json.decode(metadata_path.read_bytes(), type=_SubmissionMetadata)
    except FileNotFoundError:
        log_exception("read the submission's metadata")
        metadata = _SubmissionMetadata()
    except msgspec.DecodeError as error:
        raise InternalError(f"{metadata_path.name} cannot be read: {error}.") from None
    if submitted_at := metadata.created_at:
        submitted_at = submitted_at.astimezone(policy.timezone or submitted_at.tzinfo).replace(
            microsecond=0
        )
    submission = Submission("", submitted_at=submitted_at)
    submitters = []
    for user in metadata.users:
        ids = _get_ids(user, roster)
        key = next(iter(ids.values()), "")
        if "id" not in ids and any(line.student.startswith("id:") for line in adjustments.lines):
            raise InternalError(
                f"Gradescope has no student ID for {user.email}, so a row of the adjustments may "
                "be theirs. Add the ID to Gradescope's roster, or name students by email address."
            )
        student = Student(key, user.name or "", ids, submission)
        adjustment = adjustments.assign_to_students([student])[key]
        if policy.due and (student_due := _get_own_due_date(user, metadata, policy.due)):
            if student_due > policy.due:
                student.lms_status = LmsStatus(due=student_due)
            else:
                adjustment.extension = adjustment.extension or student_due
        submitters.append((student, adjustment))
    return submitters or [(Student("", submission=submission), Adjustment())]


def merge_records(records: Sequence[StudentRecord]) -> StudentRecord:
    """Return a record with only what all members share, so that adjustments stay private.

    Raises InternalError if their scores differ.
    """
    first, *others = records
    if any(record.score != first.score for record in others):
        scores = ", ".join(
            f"{format_display_name(record.ids.get('email', ''), record)}: "
            + (
                format_student_status(record)
                if record.score is None
                else format_score(record.score)
            )
            for record in records
        )
        raise InternalError(f"The members' marks differ ({scores}). {GROUP_ADVICE}")
    return replace(
        first,
        changes=[item for item in first.changes if all(item in other.changes for other in others)],
        comments=[
            item for item in first.comments if all(item in other.comments for other in others)
        ],
        notes=[item for item in first.notes if all(item in other.notes for other in others)],
    )


def _get_ids(user: _User, roster: Sequence[PackagedStudent]) -> dict[str, str]:
    """Return the user's SID and email address by ID kind, preferring those in `roster`."""
    sid, email = str(user.sid or ""), user.email or ""
    by_email = [entry for entry in roster if normalize_id(entry.email) == normalize_id(email)]
    by_sid = [entry for entry in roster if normalize_id(entry.sid) == normalize_id(sid)]
    if by_email and by_sid and not {*by_email} & {*by_sid}:
        raise InternalError(
            f"Gradescope gives {email} the student ID {sid}, which the roster gives to "
            f"{by_sid[0].email}. Correct one of the two rosters."
        )
    if len(entries := by_email or by_sid) == 1:
        sid, email = entries[0].sid, entries[0].email
    return {kind: value for kind, value in (("id", sid), ("email", email)) if value}


def _get_own_due_date(user: _User, metadata: _SubmissionMetadata, due: datetime) -> datetime | None:
    """Return the user's individual due date, or None. course.yaml sets the class's due date."""
    student_due = user.assignment.due_date if user.assignment else None
    class_due = metadata.assignment.due_date if metadata.assignment else None
    if not student_due or student_due == class_due:
        return None
    student_due = student_due.astimezone(due.tzinfo)
    is_brought_forward = class_due and student_due.timestamp() < class_due.timestamp()
    return student_due if student_due > due or is_brought_forward else None
