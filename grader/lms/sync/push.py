"""Plans a push by comparing the results with the LMS, then posts and verifies each mark."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from grader.course.assignments import Assignment
from grader.lms.feedback_renderer import FeedbackRenderer
from grader.lms.gradebooks.results_source import ExportSource
from grader.lms.gradebooks.upload import GradebookUpload
from grader.lms.sync.client import (
    Feedback,
    LmsClient,
    LmsError,
    LmsUnavailableError,
    Mark,
    Participant,
    RemoteGrade,
    map_concurrently,
)
from grader.lms.sync.feedback import compute_comment_digest, create_feedback
from grader.lms.sync.push_checks import (
    SubmissionChecker,
    find_remote_edits,
    has_feedback,
    is_same_mark,
)
from grader.lms.sync.push_history import PostedGrade, read_history, write_history
from grader.reporting.student_view import format_display_name
from grader.results.records import ClassResults
from grader.submissions.roster import RosterEntry
from grader.submissions.roster_matching import Student, match_gradebook_entries
from grader.submissions.student_index import StudentIndex
from grader.util.errors import UserError
from grader.util.progress import ProgressCallback, track_progress
from grader.util.tables import Row
from grader.util.text import format_count, format_score, truncate_text


@dataclass
class GradeChange:
    """One student's mark and feedback, beside what the LMS has."""

    key: str
    display_name: str
    participant: Participant
    remote: RemoteGrade
    mark: Mark  # on the LMS's scale
    remote_points: float | None  # the LMS's mark, in the course's points
    feedback: Feedback = field(default_factory=lambda: Feedback(""))
    posted: PostedGrade = field(default_factory=PostedGrade)  # the history's entry for them
    is_current: bool = False  # the LMS has them
    problem: str = ""  # why they are not posted, with the repair
    edited_parts: tuple[str, ...] = ()  # "mark" and "comment", if someone else set them

    @property
    def needs_post(self) -> bool:
        return not (self.is_current or self.problem)


@dataclass
class PushPlan:
    changes: list[GradeChange]
    notes: list[str]


class Pusher:
    def __init__(
        self,
        client: LmsClient,
        assignment: Assignment,
        source: ExportSource,
        history_path: Path,
        report_progress: ProgressCallback,
    ) -> None:
        if problem := client.assignment.push_problem:
            raise UserError(f"{client.location} {problem}")
        self._client = client
        self._source = source
        self._checker = SubmissionChecker(client, assignment, source)
        self._history_path = history_path
        self._history = read_history(history_path, client.location)
        self._report_progress = report_progress

    def create_plan(self, selected_keys: Collection[str] = (), overwrite: bool = False) -> PushPlan:
        """Compare the students in `selected_keys`, or all, with the LMS. Nothing is written."""
        client, results = self._client, self._source.results
        participants = client.list_participants(self._report_progress)
        keys_by_user_id = self._match_students(participants)
        grades = track_progress(
            client.fetch_grades(participants), "Comparing", len(participants), self._report_progress
        )
        upload = GradebookUpload(results)
        upload.scale_to(client.assignment.max_score)
        changes = []
        for remote, participant in zip(grades, participants, strict=True):
            key = keys_by_user_id.get(participant.user_id, "")
            name = format_display_name(key, results.students[key]) if key else participant.name
            mark = self._scale_mark(upload, key) if key else None
            points = upload.unscale_score(remote.mark) if isinstance(remote.mark, float) else None
            if mark is not None and points is not None and points == results.students[key].score:
                mark = remote.mark  # An override has too few decimals to scale back exactly.
            changes.append(GradeChange(key, name, participant, remote, mark, points))
        selected = [c for c in changes if not selected_keys or c.key in selected_keys]
        with FeedbackRenderer(self._source) as renderer:
            for change in selected:
                self._compare(change, renderer, overwrite)
        planned = [change for change in selected if change.mark is not None or change.problem]
        outdated = [change for change in planned if change.needs_post]
        locks = map_concurrently(client.find_grade_lock, [c.participant for c in outdated])
        locks = track_progress(locks, "Checking", len(outdated), self._report_progress)
        for lock_reason, change in zip(locks, outdated, strict=True):
            change.problem = lock_reason
        if client.assignment.has_group_marks:
            self._withhold_divided_groups(changes, {change.key for change in planned})
        notes = [*self._source.notes, *upload.format_report(), *self._format_notes(changes)]
        return PushPlan(planned, notes)

    def apply_plan(self, plan: PushPlan) -> None:
        """Post each change that `needs_post`, and set its `is_current` or its `problem`.

        Raises LmsUnavailableError. A later push resumes with the students who remain.
        """
        outdated = [change for change in plan.changes if change.needs_post]
        # Once a member is excused, the group's mark is not copied to them.
        outdated.sort(key=lambda change: change.mark != "excused")
        for change in plan.changes:
            user_id = change.participant.user_id
            if change.needs_post:
                self._history.pending[user_id] = change.posted
            elif change.is_current and change.remote.comment is not None:
                self._history.confirm(user_id, change.posted)
        write_history(self._history_path, self._history)
        try:
            for change in track_progress(outdated, "Posting", len(outdated), self._report_progress):
                try:
                    self._post(change)
                except LmsUnavailableError:
                    raise
                except LmsError as error:
                    change.problem = f"{error} Push again."
        finally:
            write_history(self._history_path, self._history)

    def _match_students(self, participants: list[Participant]) -> dict[str, str]:
        """Return the key in the results for each user ID that has one."""
        students, id_kind = self._source.results.students, self._client.id_kind
        keys = {r.ids[id_kind]: key for key, r in students.items() if id_kind in r.ids}
        others = [Student(k, r.name, r.ids) for k, r in students.items() if id_kind not in r.ids]
        entries = [
            RosterEntry(p.name, p.ids, "", Row(0, []))
            for p in participants
            if p.user_id not in keys
        ]
        matches = match_gradebook_entries(others, entries)
        return keys | {entry.ids[id_kind]: student.key for entry, student in matches.items()}

    def _scale_mark(self, upload: GradebookUpload, key: str) -> Mark:
        record, assignment = upload.results.students[key], self._client.assignment
        if record.excused and assignment.accepts_excusal:
            upload.written_keys.add(key)
            return "excused"
        if record.score is None:
            return None
        mark = float(upload.add_score(key))
        if mark > assignment.max_score and not assignment.accepts_extra_credit:
            upload.notes.append(
                f"The mark of {key} is cut from {format_score(mark)} to {self._client.name}'s "
                "maximum."
            )
            return float(assignment.max_score)
        return mark

    def _compare(self, change: GradeChange, renderer: FeedbackRenderer, overwrite: bool) -> None:
        client, remote, participant = self._client, change.remote, change.participant
        pending = self._history.pending.get(participant.user_id)
        if pending and is_same_mark(remote.mark, pending.mark) and has_feedback(remote, pending):
            self._history.confirm(participant.user_id, pending)  # An interrupted push posted it.
        last = self._history.confirmed.get(participant.user_id, PostedGrade())
        if change.mark is None:
            if remote.mark is not None and is_same_mark(remote.mark, last.mark):
                change.problem = (
                    f"There is no mark now, but {client.name} still has the one that was pushed. "
                    "Resolve the student in the report, or clear the mark there."
                )
            elif participant.attempts and not (change.key and self._is_submitted(change.key)):
                change.problem = (
                    f"{client.name} has work that was not graded. Pull and grade again."
                )
            return
        record = self._source.results.students[change.key]
        change.feedback = feedback = create_feedback(
            renderer, client.assignment, change.key, record
        )
        replaces_comment = client.assignment.comment_mode == "replace"
        comment_digest = compute_comment_digest(feedback.comment) if replaces_comment else ""
        change.posted = new = PostedGrade(change.mark, feedback.filename, comment_digest)
        change.problem = self._checker.check_freshness(
            change.key, record, participant
        ) or self._checker.check_late_policies(participant)
        if change.problem:
            return
        # Feedback that was posted once stays as it is, even if it was then edited or deleted.
        was_posted = (last.filename, last.comment_digest) == (new.filename, new.comment_digest)
        change.is_current = is_same_mark(remote.mark, new.mark) and (
            has_feedback(remote, new) or (was_posted and not overwrite)
        )
        if change.is_current:
            return
        problems_by_part = find_remote_edits(client.name, remote, new, last, pending or last)
        change.edited_parts = tuple(problems_by_part)
        if not overwrite:
            change.problem = next(iter(problems_by_part.values()), "")

    def _is_submitted(self, key: str) -> bool:
        record = self._source.results.students[key]
        return record.submitted or record.excused

    def _withhold_divided_groups(self, changes: list[GradeChange], planned_keys: set[str]) -> None:
        """Withhold a mark that the LMS would copy to a member who must not get it."""
        members_by_group: dict[str, list[GradeChange]] = {}
        for change in changes:
            # The LMS excuses one member at a time, and copies no mark to a member who is excused.
            if change.participant.group_id and change.remote.mark != "excused":
                members_by_group.setdefault(change.participant.group_id, []).append(change)
        for change in changes:
            members = members_by_group.get(change.participant.group_id, [])
            if (
                change.needs_post
                and change.mark != "excused"
                and not all(
                    is_same_mark(other.remote.mark, change.mark)
                    if other.problem or other.key not in planned_keys
                    else other.mark in (change.mark, "excused")
                    for other in members
                )
            ):
                change.problem = (
                    f"{self._client.name} would give this mark to the whole group, but a member "
                    "has another mark or is not posted. Turn on 'Assign Grades to Each Student "
                    "Individually', or push all the members with one mark."
                )

    def _format_notes(self, changes: list[GradeChange]) -> list[str]:
        assignment, notes = self._client.assignment, []
        late_keys = [
            change.key
            for change in changes
            if change.needs_post
            and change.mark is not None
            and any(map(change.participant.is_late, change.participant.attempts[-1:]))
        ]
        if late_keys and assignment.has_late_policy:
            notes.append(
                f"{self._client.name} takes its own late penalty off the marks of "
                f"{format_count(len(late_keys), 'student')}: {truncate_text(', '.join(late_keys))}."
            )
        return [*notes, *filter(None, [assignment.push_note])]

    def _post(self, change: GradeChange) -> None:
        client, participant = self._client, change.participant
        # The plan may be minutes old. A group's earlier member may have set the mark already.
        [current] = client.fetch_grades([participant])
        expected_mark = (
            current.mark if is_same_mark(current.mark, change.mark) else change.remote.mark
        )
        if current != replace(change.remote, mark=expected_mark):
            raise LmsError(f"The grade was edited in {client.name} during this push.")
        client.post_grade(participant, change.mark, change.feedback, current)
        [saved] = client.fetch_grades([participant])
        if not is_same_mark(saved.mark, change.mark):
            raise LmsError(
                f"{client.name} reported success, but its mark is {format_mark(saved.mark)}. Check "
                "that the grade is not locked, and that the assignment uses simple direct grading."
            )
        if saved.comment is not None and not has_feedback(saved, change.posted):
            raise LmsError(f"{client.name} saved the mark, but not the feedback.")
        posted = msgspec.structs.replace(change.posted, version=saved.version)
        self._history.confirm(participant.user_id, posted)
        change.is_current = True


def find_student_keys(results: ClassResults, identifiers: Collection[str]) -> set[str]:
    """Return the keys of the students whom `identifiers` name. Raises UserError."""
    index = StudentIndex(Student(key, r.name, r.ids) for key, r in results.students.items())
    keys = set()
    for identifier in identifiers:
        try:
            student = index.resolve_student([identifier])
        except ValueError as error:
            raise UserError(str(error)) from None
        if student is None:
            raise UserError(f"The results have no student '{identifier}'.")
        keys.add(student.key)
    return keys


def format_mark(mark: Mark) -> str:
    return format_score(mark) if isinstance(mark, float) else mark or "none"
