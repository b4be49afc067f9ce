"""The client for a Canvas assignment."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import unquote_plus

from grader.course.lms_sites import LmsSite
from grader.lms.sync import canvas_api as api
from grader.lms.sync.client import (
    Feedback,
    Mark,
    Participant,
    RemoteAssignment,
    RemoteAttempt,
    RemoteFile,
    RemoteGrade,
)
from grader.lms.sync.feedback import FEEDBACK_FILENAME_PATTERN
from grader.lms.sync.transport import SiteSession
from grader.util.errors import UserError
from grader.util.progress import ProgressCallback
from grader.util.text import format_score

# What Canvas appends to a name that the uploader has used before: a counter or a UUID.
_COPY_SUFFIX_PATTERN = re.compile(r"-(?:\d+|[0-9a-f-]{36})(?=(?:\.[^.]*)?$)")


class CanvasClient:
    name = "Canvas"
    id_kind = "canvas"

    def __init__(self, site: LmsSite, token: str, session: SiteSession) -> None:
        self._api = api.CanvasApi(site.url, token, session)
        self._course_path = f"courses/{site.course_id}"
        self._assignment_path = f"{self._course_path}/assignments/{site.assignment_id}"
        self.location = f"{site.url}/{self._assignment_path}"
        try:
            self._settings = self._api.request(
                "GET", self._assignment_path, api.Assignment, override_assignment_dates=False
            )
        except api.NotFoundError:
            raise UserError(
                f"{self.location} does not exist. Check 'url', 'course' and 'assignment' under "
                "'canvas' in course.yaml."
            ) from None
        self.assignment = _convert_assignment(self._settings, self._has_late_policy())

    def list_participants(self, report_progress: ProgressCallback) -> list[Participant]:
        users = {}
        if not self._settings.anonymize_students:  # A submission's own user has no email address.
            rows = self._api.iter_rows(
                f"{self._course_path}/users",
                api.User,
                enrollment_type=["student"],
                include=["email"],
            )
            users = {user.id: user for user in rows}
        submissions = {}
        for submission in self._list_submissions("user", "group", "submission_history"):
            submissions[submission.user_id] = submission
            report_progress("Listing", len(submissions), max(len(users), len(submissions)))
        has_groups = self._settings.group_category_id is not None
        participants = [
            _convert_submission(submission, users.get(user_id), has_groups)
            for user_id, submission in submissions.items()
        ]
        # A student who joined a group after it submitted has no submission of their own.
        group_attempts = {p.group_id: p.attempts for p in participants if p.group_id and p.attempts}
        return [
            replace(p, attempts=p.attempts or group_attempts.get(p.group_id, ()))
            for p in participants
        ]

    def download_file(self, file: RemoteFile) -> bytes:
        return self._api.download_file(file)

    def fetch_grades(self, participants: Sequence[Participant]) -> Iterator[RemoteGrade]:
        listed = self._list_submissions("submission_comments") if len(participants) > 1 else ()
        submissions = {str(submission.user_id): submission for submission in listed}
        for participant in participants:
            yield _convert_grade(
                submissions.get(participant.user_id) or self._fetch_submission(participant)
            )

    def find_grade_lock(self, participant: Participant) -> str:
        return ""  # Canvas rejects the whole request, as for a closed grading period.

    def post_grade(
        self, participant: Participant, mark: Mark, feedback: Feedback, current: RemoteGrade
    ) -> None:
        path = self._get_submission_path(participant)
        parameters: dict[str, Any] = {"prefer_points_over_scheme": True}
        if isinstance(mark, float):
            parameters["submission"] = {"posted_grade": format_score(mark)}
        else:
            parameters["submission"] = {"excuse": True}
        if all(file.path != feedback.filename for file in current.files):
            parameters["comment"] = {
                "text_comment": feedback.comment,
                "file_ids": [self._api.upload_comment_file(path, feedback)],
            }
            # Students see comments by attempt. A group's attempt may not be this member's own.
            if attempt_number := self._fetch_submission(participant).attempt:
                parameters["comment"]["attempt"] = attempt_number
        self._api.request("PUT", path, api.Submission, **parameters)

    def _has_late_policy(self) -> bool:
        try:
            response = self._api.request(
                "GET", f"{self._course_path}/late_policy", api.LatePolicyResponse
            )
        except api.NotFoundError:
            return False
        return response.late_policy.late_submission_deduction_enabled

    def _get_submission_path(self, participant: Participant) -> str:
        return f"{self._assignment_path}/submissions/{participant.user_id}"

    def _fetch_submission(self, participant: Participant) -> api.Submission:
        path = self._get_submission_path(participant)
        return self._api.request("GET", path, api.Submission, include=["submission_comments"])

    def _list_submissions(self, *includes: str) -> Iterator[api.Submission]:
        return self._api.iter_rows(
            f"{self._assignment_path}/submissions", api.Submission, include=[*includes]
        )


def _convert_assignment(settings: api.Assignment, has_late_policy: bool) -> RemoteAssignment:
    push_problem = ""
    if not settings.published:
        push_problem = "is not published. Publish it in Canvas."
    elif settings.grading_type in ("pass_fail", "not_graded"):
        push_problem = "does not take points. Set its 'Display Grade as' to Points."
    elif settings.moderated_grading and not settings.grades_published:
        push_problem = "has moderated grading, which takes only provisional grades. Turn it off."
    return RemoteAssignment(
        settings.name,
        settings.points_possible or 0.0,
        settings.due_at,
        has_late_policy=has_late_policy,
        has_group_marks=settings.group_category_id is not None
        and not settings.grade_group_students_individually,
        accepts_excusal=True,
        accepts_extra_credit=True,
        comment_mode="append",
        push_problem=push_problem,
        push_note="Students see nothing until you choose Post Grades in Canvas."
        if settings.post_manually
        else "",
    )


def _convert_submission(
    submission: api.Submission, user: api.User | None, has_groups: bool
) -> Participant:
    user = user or submission.user or api.User(submission.user_id)
    ids = {
        CanvasClient.id_kind: str(submission.user_id),
        "id": user.sis_user_id,
        "login": user.login_id,
        "email": user.email,
    }
    # The history has a version for each regrading too.
    attempts = {
        version.attempt or 1: RemoteAttempt(
            version.attempt or 1,
            version.submitted_at,
            tuple(map(_convert_attachment, version.attachments)),
        )
        for version in (*submission.submission_history, submission)
        if version.submitted_at
    }
    group = submission.group if has_groups and submission.group else api.Group()
    return Participant(
        str(submission.user_id),
        user.name,
        {kind: value for kind, value in ids.items() if value},
        _get_effective_due_date(submission),
        tuple(attempts[number] for number in sorted(attempts)),
        str(group.id or ""),
        group.name or "",
    )


def _get_effective_due_date(submission: api.Submission) -> datetime | None:
    """Return the due date that reproduces a status which the teacher set in the gradebook."""
    due, submitted_at = submission.cached_due_date, submission.submitted_at
    if submitted_at and submission.late_policy_status == "late":
        return submitted_at - timedelta(seconds=submission.seconds_late or 0)
    if due and submitted_at and submission.late_policy_status in ("none", "extended"):
        return max(due, submitted_at)
    return due


def _convert_attachment(attachment: api.Attachment) -> RemoteFile:
    # A module that Canvas renamed to helper-1.py could not be imported.
    original_name = _COPY_SUFFIX_PATTERN.sub("", attachment.display_name)
    is_renamed = original_name == unquote_plus(attachment.filename)
    name = original_name if is_renamed else attachment.display_name
    return RemoteFile(name, attachment.size or 0, str(attachment.id), attachment.url)


def _convert_grade(submission: api.Submission) -> RemoteGrade:
    mark: Mark = None
    # The course's policy gives missing work a score without a grader, which a hand-in outdates.
    is_automatic = submission.grader_id is None and not submission.grade_matches_current_submission
    if submission.excused:
        mark = "excused"
    elif submission.score is not None and not is_automatic:
        mark = submission.score + (submission.points_deducted or 0.0)
    # Comments are only ever added, so the last feedback file supersedes the others.
    feedback_files = [
        replace(_convert_attachment(attachment), path=f"{match[0]}.html")
        for comment in sorted(submission.submission_comments, key=lambda comment: comment.id)
        for attachment in comment.attachments
        if (match := FEEDBACK_FILENAME_PATTERN.match(attachment.display_name))
    ]
    return RemoteGrade(mark, files=tuple(feedback_files[-1:]))
