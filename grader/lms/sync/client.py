"""The interface between `pull` or `push` and an LMS."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, Protocol, TypeVar

from grader.util.errors import UserError
from grader.util.progress import ProgressCallback

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_THREAD_COUNT = 4

Mark = float | Literal["excused"] | None


class LmsError(UserError):
    """A request failed. Requests about other students may still succeed."""


class LmsUnavailableError(LmsError):
    """No request can succeed: the site is unreachable, or it rejects the token."""


@dataclass(frozen=True)
class RemoteAssignment:
    title: str
    max_score: float
    due: datetime | None
    has_late_policy: bool = False  # the LMS deducts points from the marks of late work
    has_group_marks: bool = False  # posting one member's mark sets every member's
    accepts_excusal: bool = False
    accepts_extra_credit: bool = False  # a mark above `max_score`
    accepts_file: bool = True
    comment_mode: Literal["append", "replace", "disabled"] = "replace"
    push_problem: str = ""  # why it cannot take marks, with the repair
    push_note: str = ""  # what the teacher should know before posting


@dataclass(frozen=True)
class RemoteFile:
    path: str
    size: int
    version: str  # changes with the content
    url: str = field(compare=False)  # may be signed anew in each response


@dataclass(frozen=True)
class RemoteAttempt:
    number: int
    submitted_at: datetime
    files: tuple[RemoteFile, ...]
    is_draft: bool = False


@dataclass(frozen=True)
class Participant:
    user_id: str
    name: str
    ids: dict[str, str]  # as in `Submission.ids`; the first is `user_id`
    due: datetime | None  # after overrides and extensions; None if there is no deadline
    attempts: tuple[RemoteAttempt, ...]  # oldest first; for a group's member, the group's
    group_id: str = ""
    group_name: str = ""

    def is_late(self, attempt: RemoteAttempt) -> bool:
        return self.due is not None and attempt.submitted_at > self.due


@dataclass(frozen=True)
class RemoteGrade:
    """A student's mark and feedback on the LMS."""

    mark: Mark = None  # before the LMS's own late penalty
    comment: str | None = ""  # the HTML that a post would replace; None if the LMS hides it
    files: tuple[RemoteFile, ...] = ()  # the current feedback files
    version: str = ""  # changes with any edit; set only if `comment` is None


@dataclass(frozen=True)
class Feedback:
    comment: str  # HTML if the assignment's `comment_mode` is "replace", and otherwise plain text
    filename: str = ""  # contains a digest of `content`; empty if no file is posted
    content: bytes = b""


class LmsClient(Protocol):
    """A connection to one assignment. Every method raises LmsError, and reads are thread-safe."""

    name: str  # "Canvas" or "Moodle"
    id_kind: str  # the key of a user's ID in `Participant.ids`
    location: str  # the URL of the assignment's page
    assignment: RemoteAssignment

    def list_participants(self, report_progress: ProgressCallback) -> list[Participant]:
        """Return every student who has the assignment, with or without work."""

    def download_file(self, file: RemoteFile) -> bytes:
        """Return the content of `file`, verified against its size."""

    def fetch_grades(self, participants: Sequence[Participant]) -> Iterable[RemoteGrade]:
        """Return the current grades, in the order of `participants`."""

    def find_grade_lock(self, participant: Participant) -> str:
        """Return why the LMS would save a comment but ignore its mark, with the repair, or ""."""

    def post_grade(
        self, participant: Participant, mark: Mark, feedback: Feedback, current: RemoteGrade
    ) -> None:
        """Post `mark`, and `feedback` in place of the last that was pushed. Never retries."""


def map_concurrently(
    function: Callable[[_Item], _Result], items: Iterable[_Item]
) -> Iterator[_Result]:
    """Like `map`, on a few threads. An exception cancels the calls that have not started."""
    executor = ThreadPoolExecutor(_THREAD_COUNT)
    try:
        yield from executor.map(function, items)
    finally:
        executor.shutdown(cancel_futures=True)
