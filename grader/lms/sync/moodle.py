"""The client for Moodle's assignment activity."""

import html
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from typing import Any

from grader.course.lms_sites import LmsSite
from grader.lms.sync import moodle_api as api
from grader.lms.sync.client import (
    Feedback,
    LmsError,
    Mark,
    Participant,
    RemoteAssignment,
    RemoteAttempt,
    RemoteFile,
    RemoteGrade,
    map_concurrently,
)
from grader.lms.sync.feedback import compute_feedback_filename
from grader.lms.sync.transport import SiteSession
from grader.util.errors import UserError
from grader.util.progress import ProgressCallback, track_progress
from grader.util.text import truncate_text

_LATEST_ATTEMPT = -1
_HTML_FORMAT = 1
_NO_ACCESS_WARNING = "1"


class MoodleClient:
    name = "Moodle"
    id_kind = "moodle_user"  # "moodle" is the participant number, which belongs to one assignment

    def __init__(self, site: LmsSite, token: str, session: SiteSession) -> None:
        self._api = api.MoodleApi(site.url, token, session)
        self.location = f"{site.url}/mod/assign/view.php?id={site.assignment_id}"
        self._settings = self._find_assignment(site)
        response = self._api.read(
            "core_course_get_course_module", api.CourseModuleResponse, cmid=self._settings.cmid
        )
        self.assignment = _convert_assignment(self._settings, response.cm)

    def list_participants(self, report_progress: ProgressCallback) -> list[Participant]:
        settings = self._settings
        submissions = self._fetch_records("mod_assign_get_submissions").submissions
        extensions = {
            flags.userid: flags.extensionduedate
            for flags in self._fetch_records("mod_assign_get_user_flags").userflags
        }
        users = self._api.read(
            "mod_assign_list_participants",
            list[api.User],
            assignid=settings.id,
            groupid=0,
            filter="",
            includeenrolments=0,
        )
        submissions_by_owner = {(item.userid, item.groupid): item for item in submissions}

        def fetch_participant(user: api.User) -> Participant:
            owner = (0, user.groupid) if settings.teamsubmission else (user.id, 0)
            is_excluded = owner == (0, 0) and settings.preventsubmissionnotingroup
            latest = None if is_excluded else submissions_by_owner.get(owner)
            attempts = self._fetch_attempts(user, latest) if latest else ()
            due = self._fetch_due_date(user) if attempts else settings.duedate
            return _convert_user(user, extensions.get(user.id) or due, attempts)

        participants = map_concurrently(fetch_participant, users)
        return [*track_progress(participants, "Listing", len(users), report_progress)]

    def download_file(self, file: RemoteFile) -> bytes:
        return self._api.download_file(file)

    def fetch_grades(self, participants: Sequence[Participant]) -> Iterator[RemoteGrade]:
        settings, grades = self._settings, {}
        # A student's status omits a mark that has not reached the gradebook.
        if settings.markingworkflow or (settings.blindmarking and not settings.revealidentities):
            records = self._fetch_records("mod_assign_get_grades")
            grades = {str(grade.userid): grade for grade in records.grades}

        def fetch_grade(participant: Participant) -> RemoteGrade:
            status = self._fetch_status(participant.user_id)
            grade = grades.get(participant.user_id)
            is_hidden = settings.markingworkflow and _get_grading_status(status) != "released"
            if is_hidden and grade and grade.grader != -1:
                return RemoteGrade(_parse_mark(grade), None, version=str(grade.timemodified))
            return _convert_status(status, grade)

        return map_concurrently(fetch_grade, participants)

    def find_grade_lock(self, participant: Participant) -> str:
        report = self._api.read(
            "gradereport_user_get_grade_items",
            api.GradeReport,
            courseid=self._settings.course,
            userid=participant.user_id,
        )
        is_locked = any(
            item.cmid == self._settings.cmid and (item.gradeislocked or item.gradeisoverridden)
            for user in report.usergrades
            for item in user.gradeitems
        )
        reason = "The mark is overridden or locked in Moodle's gradebook. Clear that there first."
        return reason if is_locked else ""

    def post_grade(
        self, participant: Participant, mark: Mark, feedback: Feedback, current: RemoteGrade
    ) -> None:
        # Moodle needs the comment's field whenever comments are enabled.
        plugin_data: dict[str, Any] = {
            "assignfeedbackcomments_editor": {"text": feedback.comment, "format": _HTML_FORMAT}
        }
        if feedback.filename:
            # The upload replaces all the feedback files, so it includes the teacher's own.
            contents = {file.path: self.download_file(file) for file in current.files}
            kept_contents = {
                path: content
                for path, content in contents.items()
                if path != compute_feedback_filename(content)
            }
            plugin_data["files_filemanager"] = self._api.upload_files(
                {feedback.filename: feedback.content} | kept_contents
            )
        workflow_state = ""
        if self._settings.markingworkflow:
            workflow_state = _get_grading_status(self._fetch_status(participant.user_id))
        self._api.write(
            "mod_assign_save_grade",
            assignmentid=self._settings.id,
            userid=participant.user_id,
            grade=mark,
            attemptnumber=_LATEST_ATTEMPT,  # The gradebook ignores the marks of earlier attempts.
            addattempt=0,
            workflowstate=workflow_state,
            applytoall=0,
            plugindata=plugin_data,
        )

    def _find_assignment(self, site: LmsSite) -> api.Assignment:
        response = self._api.read(
            "mod_assign_get_assignments",
            api.CourseList,
            courseids=[site.course_id] if site.course_id else [],
            includenotenrolledcourses=1,
        )
        assignments = [item for course in response.courses for item in course.assignments]
        for assignment in assignments:
            if str(assignment.cmid) == site.assignment_id:
                return assignment
        choices = ", ".join(f"{item.cmid} ({html.unescape(item.name)})" for item in assignments)
        raise UserError(
            f"{self.location} is not an assignment that your token can see. Check 'course' and "
            f"'assignment' under 'moodle' in course.yaml. It sees: "
            f"{truncate_text(choices, 400) or 'none'}."
        )

    def _fetch_records(self, function: str) -> api.AssignmentRecords:
        response = self._api.read(
            function, api.AssignmentRecordsList, assignmentids=[self._settings.id]
        )
        if any(warning.warningcode == _NO_ACCESS_WARNING for warning in response.warnings):
            raise LmsError(f"Your token's user may not grade {self.location}. Use a teacher's.")
        return response.assignments[0] if response.assignments else api.AssignmentRecords()

    def _fetch_status(self, user_id: int | str) -> api.SubmissionStatus:
        return self._api.read(
            "mod_assign_get_submission_status",
            api.SubmissionStatus,
            assignid=self._settings.id,
            userid=user_id,
        )

    def _fetch_due_date(self, user: api.User) -> int:
        return self._api.read(
            "mod_assign_get_participant", api.UserDates, assignid=self._settings.id, userid=user.id
        ).duedate

    def _fetch_attempts(self, user: api.User, latest: api.Submission) -> tuple[RemoteAttempt, ...]:
        previous = self._fetch_status(user.id).previousattempts if latest.attemptnumber else []
        submissions = [*(item.submission for item in previous if item.submission), latest]
        attempts = (
            RemoteAttempt(
                submission.attemptnumber + 1,
                datetime.fromtimestamp(submission.timemodified, UTC),
                _list_files(submission.plugins),
                is_draft=submission.status != "submitted",
            )
            for submission in sorted(submissions, key=lambda submission: submission.attemptnumber)
        )
        # Viewing the assignment, or reopening it, creates an empty attempt.
        return tuple(attempt for attempt in attempts if attempt.files or not attempt.is_draft)


def _convert_assignment(settings: api.Assignment, module: api.CourseModule) -> RemoteAssignment:
    feedback_types = {item.plugin for item in settings.configs if item.subtype == "assignfeedback"}
    push_problem = ""
    if settings.grade <= 0:
        push_problem = "does not take points. Set its grade type to Point."
    elif any(area.method for area in module.advancedgrading):  # A post would clear the mark.
        push_problem = "has a rubric or a marking guide. Choose 'Simple direct grading'."
    elif not feedback_types & {"comments", "file"}:
        push_problem = "takes no feedback. Enable 'Feedback comments' or 'Feedback files'."
    push_notes = []
    if settings.markingworkflow:
        push_notes.append("Students see a mark only once its workflow state in Moodle is Released.")
    if settings.attemptreopenmethod in ("automatic", "untilpass") and settings.maxattempts != 1:
        push_notes.append("Moodle may open a student's next attempt whenever their mark is posted.")
    return RemoteAssignment(
        html.unescape(settings.name),
        settings.grade,
        _convert_timestamp(settings.duedate),
        has_late_policy=bool(settings.gradepenalty),
        accepts_file="file" in feedback_types,
        comment_mode="replace" if "comments" in feedback_types else "disabled",
        push_problem=push_problem,
        push_note=" ".join(push_notes),
    )


def _convert_user(user: api.User, due: int, attempts: tuple[RemoteAttempt, ...]) -> Participant:
    ids = {
        MoodleClient.id_kind: str(user.id),
        "id": user.idnumber,
        "login": user.username,
        "email": user.email,
    }
    return Participant(
        str(user.id),
        user.fullname,
        {kind: value for kind, value in ids.items() if value},
        _convert_timestamp(due),
        attempts,
        str(user.groupid or ""),
        html.unescape(user.groupname),
    )


def _convert_status(status: api.SubmissionStatus, listed_grade: api.Grade | None) -> RemoteGrade:
    """Return the grade of the latest attempt that has one. Grading may have reopened it."""
    feedback = status.feedback or api.CurrentFeedback()
    previous = sorted(status.previousattempts, key=lambda attempt: -attempt.attemptnumber)
    for grade, plugins in (
        (feedback.grade or listed_grade, feedback.plugins),
        *((attempt.grade, attempt.feedbackplugins) for attempt in previous),
    ):
        comments = (
            field.text
            for plugin in plugins
            if plugin.type == "comments"
            for field in plugin.editorfields
        )
        remote_grade = RemoteGrade(_parse_mark(grade), "".join(comments), _list_files(plugins))
        if remote_grade != RemoteGrade():
            return remote_grade
    return RemoteGrade()


def _get_grading_status(status: api.SubmissionStatus) -> str:
    return status.lastattempt.gradingstatus if status.lastattempt else ""


def _parse_mark(grade: api.Grade | None) -> Mark:
    score = float(grade.grade) if grade and grade.grade else -1.0
    return score if score >= 0 else None


def _list_files(plugins: list[api.Plugin]) -> tuple[RemoteFile, ...]:
    return tuple(
        RemoteFile(
            f"{file.filepath}{file.filename}".lstrip("/"),
            file.filesize,
            str(file.timemodified),
            file.fileurl,
        )
        for plugin in plugins
        if plugin.type == "file"
        for area in plugin.fileareas
        for file in area.files
    )


def _convert_timestamp(timestamp: int) -> datetime | None:
    return datetime.fromtimestamp(timestamp, UTC) if timestamp else None
