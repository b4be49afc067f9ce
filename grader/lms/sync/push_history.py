"""Records what `push` posted, which distinguishes its own marks from those set on the LMS."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from grader.course.model import Course
from grader.lms.sync.client import Mark
from grader.util.errors import UserError
from grader.util.files import write_atomically
from grader.util.stored_json import decode_stored_json

_FORMAT = 1


class PostedGrade(msgspec.Struct, frozen=True, omit_defaults=True):
    mark: Mark = None
    filename: str = ""
    comment_digest: str = ""  # empty unless the LMS replaces comments
    version: str = ""  # `RemoteGrade.version` after the post


class PushHistory(msgspec.Struct):
    """The posts to one assignment, by the LMS's user ID."""

    format: int
    location: str
    confirmed: dict[str, PostedGrade] = {}  # read back from the LMS
    # Saved before posting, so that a post which an interruption left unconfirmed is recognised.
    pending: dict[str, PostedGrade] = {}

    def confirm(self, user_id: str, posted: PostedGrade) -> None:
        self.confirmed[user_id] = posted
        self.pending.pop(user_id, None)


@contextmanager
def lock_history(course: Course, location: str) -> Iterator[Path]:
    """Exclude other pushes to the assignment at `location`, and yield the path of its history."""
    stem = f"pushes-{sha256(location.encode()).hexdigest()[:16]}"
    directory = course.create_state_directory()
    try:
        lock = FileLock(directory / f"{stem}.lock").acquire(blocking=False)
    except Timeout:
        raise UserError(f"Another `grader push` to {location} is running.") from None
    with lock:
        yield directory / f"{stem}.json"


def read_history(path: Path, location: str) -> PushHistory:
    if not path.exists():
        return PushHistory(_FORMAT, location)
    advice = "Delete it; `push` then keeps every mark on the LMS that differs."
    return decode_stored_json(path.read_bytes(), PushHistory, _FORMAT, path, advice)


def write_history(path: Path, history: PushHistory) -> None:
    write_atomically(path, msgspec.json.encode(history))
