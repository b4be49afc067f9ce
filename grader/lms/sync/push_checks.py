"""The reasons not to post a student's mark. Each reason names its repair."""

from datetime import UTC, datetime, timedelta

from grader.course.assignments import Assignment
from grader.course.deadlines import localize_time
from grader.lms.gradebooks.results_source import ExportSource
from grader.lms.gradebooks.worksheet_check import is_status_unapplied
from grader.lms.sync.client import LmsClient, Mark, Participant, RemoteGrade
from grader.lms.sync.feedback import compute_comment_digest
from grader.lms.sync.pull import describe_attempt, is_same_attempt
from grader.lms.sync.push_history import PostedGrade
from grader.results.records import StudentRecord
from grader.submissions.attempt_store import AttemptStore
from grader.submissions.lms_status import LmsStatus

_TIME_RESOLUTION = timedelta(minutes=1)  # of a Moodle worksheet


class SubmissionChecker:
    """Compares the work that was graded with what the LMS has now."""

    def __init__(self, client: LmsClient, assignment: Assignment, source: ExportSource) -> None:
        self._client = client
        self._assignment = assignment
        paths = [path for path in (source.path, source.submissions_path) if path and path.exists()]
        self._download_time = datetime.fromtimestamp(min(p.stat().st_mtime for p in paths), UTC)
        # `load_export_source` has checked that the store is as it was when it was graded.
        store = AttemptStore(source.submissions_path) if source.submissions_path else None
        is_pulled = store and store.exists() and source.results.download == client.name
        self._store = store if is_pulled else None

    def check_freshness(self, key: str, record: StudentRecord, participant: Participant) -> str:
        if self._store:
            is_stale = self._differs_from_store(self._store, key, participant)
        else:
            is_stale = self._differs_from_download(record, participant)
        reason = (
            f"{self._client.name} has other work, or another due date, than was graded. "
            "Pull and grade again."
        )
        return reason if is_stale else ""

    def check_late_policies(self, participant: Participant) -> str:
        late_policy, name = self._assignment.policy.late_policy, self._client.name
        is_late = any(map(participant.is_late, participant.attempts))
        if (
            is_late
            and self._client.assignment.has_late_policy
            and late_policy
            and late_policy.has_penalty
        ):
            return (
                f"The work is late, and both {name} and course.yaml have a late penalty. Turn off "
                f"{name}'s, or set 'late: none' and grade again."
            )
        return ""

    def _differs_from_store(self, store: AttemptStore, key: str, participant: Participant) -> bool:
        stored = {
            attempt.id: attempt for attempt in store.list_attempts(self._assignment.name, key)
        }
        current = [
            describe_attempt(self._client, self._assignment.name, participant, attempt)
            for attempt in participant.attempts
        ]
        return stored.keys() != {attempt.id for attempt in current} or not all(
            is_same_attempt(stored[attempt.id], attempt) for attempt in current
        )

    def _differs_from_download(self, record: StudentRecord, participant: Participant) -> bool:
        """Compare times, since a download that was not pulled does not identify its attempt."""
        if not participant.attempts:
            return False
        latest, policy = participant.attempts[-1], self._assignment.policy
        graded_at = record.submitted_at
        if graded_at and graded_at.tzinfo:
            is_newer = latest.submitted_at > graded_at + _TIME_RESOLUTION
        else:
            is_newer = latest.submitted_at > self._download_time
        due, known_due = participant.due, localize_time(record.lms_due, policy.timezone)
        has_unknown_extension = bool(
            due and policy.due and due > policy.due and latest.submitted_at > policy.due
        ) and not (due and known_due and abs(due - known_due) <= _TIME_RESOLUTION)
        status = LmsStatus(latest.submitted_at, is_draft=latest.is_draft)
        return is_newer or has_unknown_extension or is_status_unapplied(status, record, policy)


def is_same_mark(first: Mark, second: Mark) -> bool:
    if isinstance(first, float) and isinstance(second, float):
        return abs(first - second) < 0.005
    return first == second


def has_feedback(remote: RemoteGrade, posted: PostedGrade) -> bool:
    """Return whether the LMS shows the file and the comment of `posted`."""
    has_file = not posted.filename or any(file.path == posted.filename for file in remote.files)
    return (
        has_file
        and remote.comment is not None
        and compute_comment_digest(remote.comment) == posted.comment_digest
    )


def find_remote_edits(
    lms_name: str, remote: RemoteGrade, new: PostedGrade, last: PostedGrade, pending: PostedGrade
) -> dict[str, str]:
    """Return a reason for each part, "mark" or "comment", that `push` did not post itself."""
    reasons = {}
    if not any(is_same_mark(remote.mark, posted.mark) for posted in (new, last)):
        reasons["mark"] = (
            f"Someone changed this mark in {lms_name}. To keep it, give it as an 'override' in "
            "adjustments.csv and grade again. To replace it, add --overwrite."
        )
    own_digests = {"", *(posted.comment_digest for posted in (new, last, pending))}
    if remote.comment is None and remote.version != last.version:
        reasons["comment"] = (
            f"Someone edited this grade in {lms_name}, which hides its comment until it is "
            "released. Release it or, to replace the comment and files, add --overwrite."
        )
    elif compute_comment_digest(remote.comment or "") not in own_digests:
        reasons["comment"] = (
            f"Someone changed this comment in {lms_name}. To replace it, add --overwrite. To keep "
            "its text, first copy it to 'comment' in adjustments.csv and grade again."
        )
    return reasons
