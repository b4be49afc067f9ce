"""Mirrors an assignment's roster and attempts into an attempt store."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

from grader.course.assignments import Assignment
from grader.lms.sync.client import (
    LmsClient,
    LmsError,
    LmsUnavailableError,
    Participant,
    RemoteAttempt,
    RemoteFile,
    map_concurrently,
)
from grader.submissions.attempt_store import (
    ROSTER_FILENAME,
    AttemptOwner,
    AttemptStore,
    StoredAttempt,
)
from grader.submissions.limits import MAX_ARCHIVE_BYTES, MAX_FILE_COUNT
from grader.util.errors import UserError
from grader.util.files import write_atomically
from grader.util.progress import ProgressCallback, track_progress
from grader.util.tables import format_csv
from grader.util.text import format_count, truncate_text
from grader.util.zips import build_zip

_NOT_DOWNLOADED = "This work has not been downloaded from the LMS. Run `grader pull` again."
_ROSTER_HEADINGS = {
    "canvas": "Canvas ID",
    "moodle_user": "Moodle user ID",
    "id": "ID",
    "login": "Username",
    "email": "Email",
}


@dataclass
class PullOutcome:
    """The counts are of attempts, with one for each member of a group."""

    participants: list[Participant]
    downloaded_count: int = 0
    updated_count: int = 0  # only the metadata changed, such as the due date
    unchanged_count: int = 0
    removed_count: int = 0
    failures: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def pull_assignment(
    client: LmsClient, assignment: Assignment, directory: Path, report_progress: ProgressCallback
) -> PullOutcome:
    """Download what `directory` lacks. If nothing changed on the LMS, no file is written."""
    store = AttemptStore(directory)
    _validate_directory(store, client.name)
    participants = client.list_participants(report_progress)
    if not participants:
        raise UserError(f"{client.location} has no students that your token can see.")
    store.create()
    _write_roster(directory / ROSTER_FILENAME, participants)
    outcome = PullOutcome(participants, notes=_compare_due_dates(client, assignment))
    stored = {(a.student.key, a.id): a for a in store.list_attempts(assignment.name)}
    pending: dict[tuple[RemoteFile, ...], list[StoredAttempt]] = {}  # A group shares its files.
    for participant in participants:
        for remote in participant.attempts:
            attempt = describe_attempt(client, assignment.name, participant, remote)
            previous = stored.pop((participant.user_id, attempt.id), None)
            if previous and previous.extra == attempt.extra and _is_intact(store, previous):
                if is_same_attempt(previous, attempt):
                    outcome.unchanged_count += 1
                else:
                    store.update_metadata(_copy_digest(previous, attempt))
                    outcome.updated_count += 1
            elif attempt.problem:
                store.add_attempt(attempt, b"")
                outcome.updated_count += 1
            else:
                # After an interruption, this student gets no mark instead of an outdated one.
                store.add_attempt(replace(attempt, problem=_NOT_DOWNLOADED, extra={}), b"")
                pending.setdefault(remote.files, []).append(attempt)
    _remove_withdrawn_attempts(client, store, [*stored.values()], outcome)

    def download_attempts(files: tuple[RemoteFile, ...]) -> LmsError | None:
        try:
            content = _download_zip(client, files)
        except LmsUnavailableError as error:
            raise LmsUnavailableError(f"{error} Pull again to resume.") from None
        except LmsError as error:
            return error
        for attempt in pending[files]:
            store.add_attempt(attempt, content)
        return None

    errors = map_concurrently(download_attempts, pending)
    errors = track_progress(errors, "Downloading", len(pending), report_progress)
    for error, attempts in zip(errors, pending.values(), strict=True):
        if error:
            outcome.failures += [f"{a.student.name} ({a.student.key}): {error}" for a in attempts]
        else:
            outcome.downloaded_count += len(attempts)
    return outcome


def describe_attempt(
    client: LmsClient, assignment_name: str, participant: Participant, remote: RemoteAttempt
) -> StoredAttempt:
    """Return the metadata to store. Its `extra` changes if and only if the files do."""
    problem = ""
    if not remote.files:
        problem = "No file was handed in, only typed text, a web address or nothing."
    elif sum(file.size for file in remote.files) > MAX_ARCHIVE_BYTES:
        problem = f"The files are larger than {MAX_ARCHIVE_BYTES // 10**6} MB together."
    elif len(remote.files) > MAX_FILE_COUNT:
        problem = f"There are more than {MAX_FILE_COUNT:,} files."
    versions = sorted((file.path, file.size, file.version) for file in remote.files)
    due, class_due = participant.due, client.assignment.due
    owner = AttemptOwner(
        participant.user_id,
        participant.name,
        participant.ids,
        due=due,
        # A later date is an extension, which must not shorten a deadline that course.yaml sets.
        has_own_due=due != class_due and not (due and class_due and due > class_due),
        is_late=participant.is_late(remote),
    )
    return StoredAttempt(
        str(remote.number),
        assignment_name,
        owner,
        remote.submitted_at,
        source=client.name,
        is_draft=remote.is_draft,
        group=participant.group_name,
        problem=problem,
        extra={
            "location": client.location,
            "files": sha256(msgspec.json.encode(versions)).hexdigest()[:16],
        },
    )


def is_same_attempt(stored: StoredAttempt, described: StoredAttempt) -> bool:
    return stored == _copy_digest(stored, described)


def _copy_digest(stored: StoredAttempt, described: StoredAttempt) -> StoredAttempt:
    return replace(described, sha256=stored.sha256, format=stored.format)


def _is_intact(store: AttemptStore, attempt: StoredAttempt) -> bool:
    path = store.get_zip_path(attempt)
    return path.is_file() and sha256(path.read_bytes()).hexdigest() == attempt.sha256


def _validate_directory(store: AttemptStore, lms_name: str) -> None:
    """Raise UserError if a pull could replace, or hide from `grade`, work from another source."""
    if not store.exists():
        if any(store.directory.glob("[!.]*")):
            message = "is not empty, and `pull` did not write it. Give another --out."
            raise UserError(message, store.directory)
        return
    for name in store.list_assignments():
        if sources := {attempt.source for attempt in store.list_attempts(name)} - {lms_name}:
            message = f"holds work from another source ({min(sources)}). Give another --out."
            raise UserError(message, store.directory)


def _write_roster(path: Path, participants: list[Participant]) -> None:
    kinds = [kind for kind in _ROSTER_HEADINGS if any(kind in p.ids for p in participants)]
    rows = [[*(p.ids.get(kind, "") for kind in kinds), p.name] for p in participants]
    header = [*(_ROSTER_HEADINGS[kind] for kind in kinds), "Name"]
    content = format_csv([header, *sorted(rows)]).encode()
    if not path.is_file() or path.read_bytes() != content:
        write_atomically(path, content)


def _remove_withdrawn_attempts(
    client: LmsClient, store: AttemptStore, unlisted: list[StoredAttempt], outcome: PullOutcome
) -> None:
    """Remove the attempts that the LMS no longer has, except those of students who have left."""
    user_ids = {participant.user_id for participant in outcome.participants}
    departed_keys = set()
    for attempt in unlisted:
        is_other_assignment = attempt.extra.get("location") != client.location
        if attempt.student.key in user_ids or is_other_assignment:
            store.remove_attempt(attempt)
            outcome.removed_count += 1
        else:
            departed_keys.add(attempt.student.key)
    if departed_keys:
        outcome.notes.append(
            f"Kept the work of {format_count(len(departed_keys), 'student')} whom {client.name} "
            f"no longer lists: {truncate_text(', '.join(sorted(departed_keys)), 400)}."
        )


def _download_zip(client: LmsClient, files: tuple[RemoteFile, ...]) -> bytes:
    contents: dict[str, bytes] = {}
    for index, file in enumerate(files, 1):
        segments = file.path.replace("\\", "/").split("/")
        name = "/".join(part for part in segments if part not in ("", ".", "..")) or "file"
        while name in contents:
            name = f"{index}/{name}"
        contents[name] = client.download_file(file)
    return build_zip(contents)


def _compare_due_dates(client: LmsClient, assignment: Assignment) -> list[str]:
    due, lms_due = assignment.policy.due, client.assignment.due
    # Canvas and Moodle set due dates by the minute.
    if not (due and lms_due) or abs(due.timestamp() - lms_due.timestamp()) < 60:
        return []
    return [
        f"The due date is {due:%Y-%m-%d %H:%M %Z} in course.yaml, but "
        f"{lms_due.astimezone(due.tzinfo):%Y-%m-%d %H:%M %Z} in {client.name}. The later applies."
    ]
