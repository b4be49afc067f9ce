"""Presents the attempts in an attempt store as submissions."""

from datetime import tzinfo
from hashlib import file_digest

from msgspec.structs import replace

from grader.course.assignments import Assignment
from grader.course.deadlines import localize_time
from grader.submissions.attempt_selection import combine_attempts
from grader.submissions.attempt_store import AttemptOwner, AttemptStore, StoredAttempt
from grader.submissions.file_tree import DiskEntry
from grader.submissions.lms_status import LmsStatus
from grader.submissions.models import Submission
from grader.util.errors import UserError

SERVER_LAYOUT = "server"
_ZIP_NAME = "submission.zip"  # in messages about the zip itself


def list_stored_submissions(
    store: AttemptStore, assignment: Assignment
) -> tuple[str, list[Submission]]:
    """Return the name of the attempts' source, and each student's submission, sorted by key.

    Raises UserError if `assignment` is the whole course and the store holds several.
    """
    names = [assignment.name] if assignment.name else store.list_assignments()
    if len(names) > 1:
        raise UserError(
            f"holds several assignments. Name one with --assignment: {', '.join(names)}.",
            store.directory,
        )
    attempts = store.list_attempts(names[0]) if names else []
    # An attempt that is stored for each member of a group, with the others listed, counts once.
    attempts_by_key: dict[str, dict[object, tuple[StoredAttempt, AttemptOwner]]] = {}
    for attempt in attempts:
        for owner in (attempt.student, *attempt.members):
            identity = (attempt.id, attempt.submitted_at, attempt.sha256)
            attempts_by_key.setdefault(owner.key, {}).setdefault(identity, (attempt, owner))
    submissions = []
    for key in sorted(attempts_by_key):
        pairs = [*attempts_by_key[key].values()]
        _, newest = pairs[-1]  # It has the current name and due date.
        owners = (replace(newest, is_late=owner.is_late) for _, owner in pairs)
        submissions.append(
            combine_attempts(
                [
                    create_submission(store, attempt, assignment.policy.timezone, owner)
                    for (attempt, _), owner in zip(pairs, owners, strict=True)
                ]
            )
        )
    return attempts[-1].source if attempts else SERVER_LAYOUT, submissions


def create_submission(
    store: AttemptStore,
    attempt: StoredAttempt,
    timezone: tzinfo | None,
    owner: AttemptOwner | None = None,
) -> Submission:
    """Return `attempt` as a submission of `owner` (default: the student who made it)."""
    owner = owner or attempt.student
    zip_path = store.get_zip_path(attempt)
    path = zip_path.relative_to(store.directory).as_posix()  # for the teacher, who restores it
    problem = attempt.problem
    if not problem:
        try:
            with zip_path.open("rb") as file:
                if file_digest(file, "sha256").hexdigest() != attempt.sha256:
                    problem = f"{path} has changed since it was stored. Restore it."
        except OSError as error:
            problem = f"{path} cannot be read ({error.strerror})."
    submitted_at = attempt.submitted_at and attempt.submitted_at.replace(microsecond=0)
    return Submission(
        owner.key,
        owner.name,
        owner.ids,
        localize_time(submitted_at, timezone),
        # With an empty path, each file has the path that the student gave it.
        entries=[DiskEntry(_ZIP_NAME, "", "file", str(zip_path))],
        problem=problem,
        attempt_id=attempt.id,
        status=LmsStatus(
            due=localize_time(owner.due, timezone),
            has_own_due=owner.has_own_due,
            is_late=owner.is_late,
            is_draft=attempt.is_draft,
        ),
        group=attempt.group,
    )
