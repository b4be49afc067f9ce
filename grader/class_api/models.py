"""The bodies of the API's requests and replies. Field names are JSON keys.

The replies are an allowlist: none has a field for anything that only staff may see.
"""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from grader.results.models import Example, ExerciseStatus, PublicCheck

API_FORMAT = 1

Role = Literal["student", "assistant", "teacher"]
# "hidden": students do not see it. "open": they can submit. "released": they can also download it.
Access = Literal["hidden", "open", "released"]


class ErrorReply(Struct):
    error: str  # whole sentences, for the user


class Receipt(Struct):
    """Proof that an attempt is stored. A retried upload gets the receipt of the first one."""

    id: str
    received_at: datetime
    sha256: str
    assignment: str
    attempt_number: int
    is_late: bool = False
    is_duplicate: bool = False


class ExerciseFeedback(Struct, omit_defaults=True):
    """The result of one exercise. The fields from `status` on are absent without scores."""

    name: str
    is_submitted: bool
    public_checks: list[PublicCheck]
    feedback: list[str]  # the text to show; it includes `example` and `advice`
    example: Example | None = None
    advice: str = ""
    status: ExerciseStatus | None = None
    score: float | None = None
    max_score: float | None = None


class SubmissionReply(Struct, omit_defaults=True):
    """One attempt. The fields after `receipt` are absent while it is queued."""

    status: Literal["queued", "graded"]
    id: str
    student: str
    receipt: Receipt
    exercises: list[ExerciseFeedback] = []
    notes: list[str] = []  # about the files, such as those that were not graded
    shows_scores: bool = False
    has_deferred_checks: bool = False  # The public checks have not run yet. Ask again later.
    # The sum over `exercises`, before rubrics, quizzes, lateness and adjustments.
    score: float | None = None
    max_score: float | None = None


class RegradeRequest(Struct, forbid_unknown_fields=True):
    exercise: str
    reason: str


class Regrade(Struct):
    id: int
    assignment: str
    student: str
    exercise: str
    reason: str
    requested_at: datetime
    answered_at: datetime | None = None
    answered_by: str = ""
    answer: str = ""


class AssignmentStatus(Struct):
    """One assignment, as it stands for one student."""

    name: str
    title: str
    exercises: list[str]
    quizzes: list[str]
    due: datetime | None  # with the student's extension
    has_extension: bool
    has_handout: bool
    attempts: list[Receipt]  # oldest first
    max_attempts: int | None
    counted_attempt: str  # "latest" or "best"
    slip_days_spent: int
    is_published: bool
    has_feedback: bool  # whether the feedback route answers; the scores are null otherwise
    score: float | None
    max_score: float | None
    regrades: list[Regrade]


class StatusReply(Struct):
    """Staff get every assignment, with no attempts."""

    format: int
    course: str  # its title
    key: str
    name: str
    role: Role
    now: datetime  # by the server's clock
    slip_days_left: int | None  # null if the student has none to spend in this course
    assignments: list[AssignmentStatus]


class FeedbackReply(Struct):
    score: float | None
    max_score: float
    markdown: str


class AssignmentUpdate(Struct, forbid_unknown_fields=True):
    """A teacher's change to an assignment. A null field stays as it is."""

    access: Access | None = None
    is_published: bool | None = None


class AssignmentSettings(Struct, frozen=True):
    access: Access = "open"
    is_published: bool = False
