"""Selects the attempts that may count, by `attempt`, `max_attempts` and the teacher's choice."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

from msgspec.structs import replace

from grader.course.deadlines import GradingPolicy
from grader.results.records import IgnoredFile
from grader.submissions.lms_status import LmsStatus
from grader.submissions.models import Submission


class _NumberedAttempt(Protocol):
    @property
    def attempt_number(self) -> int: ...
    @property
    def status(self) -> LmsStatus | None: ...


Attempt = TypeVar("Attempt", bound=_NumberedAttempt)


def filter_eligible_attempts(
    attempts: Sequence[Attempt], policy: GradingPolicy, chosen_number: int | None = None
) -> list[Attempt]:
    """Return those of `attempts` (oldest first) that may count. Filtering twice changes nothing.

    A draft is eligible only if nothing was submitted, or if `chosen_number` names it.
    """
    if chosen := [attempt for attempt in attempts if attempt.attempt_number == chosen_number]:
        return chosen
    submitted = [
        attempt for attempt in attempts if not (attempt.status and attempt.status.is_draft)
    ]
    allowed = submitted[: policy.max_attempts] or [*attempts[-1:]]
    return allowed if policy.counted_attempt == "best" else allowed[-1:]


def combine_attempts(attempts: list[Submission]) -> Submission:
    """Number one student's `attempts` (oldest first), and return the latest, which lists all."""
    if len(attempts) == 1:
        return attempts[0]
    for number, attempt in enumerate(attempts, 1):
        attempt.attempt_number, attempt.attempt_count = number, len(attempts)
    latest = _describe_selection(attempts, attempts[-1], GradingPolicy(), None)
    return replace(latest, attempts=attempts)


def list_eligible_attempts(
    submission: Submission, policy: GradingPolicy, chosen_number: int | None = None
) -> list[Submission]:
    """Return the attempts of `submission` to grade, each with notes for the case that it counts."""
    attempts = submission.attempts
    if not attempts:
        return [submission]
    return [
        _describe_selection(attempts, attempt, policy, chosen_number)
        for attempt in filter_eligible_attempts(attempts, policy, chosen_number)
    ]


def _describe_selection(
    attempts: list[Submission],
    selected: Submission,
    policy: GradingPolicy,
    chosen_number: int | None,
) -> Submission:
    """Return a copy of `selected` that says why it counts, and lists the others as ignored."""
    number, earlier_attempts = selected.attempt_number, []
    if number == chosen_number:
        description = f"number {number}, which your teacher chose"
    elif policy.counted_attempt == "best":
        description = f"number {number}, the best after any penalty"
    else:
        description = "the latest" if number == len(attempts) else f"number {number}"
        earlier_attempts = attempts[: number - 1]
    time = f" ({selected.submitted_at:%Y-%m-%d %H:%M})" if selected.submitted_at else ""
    notes = [f"Of {len(attempts)} attempts, {description}{time} was graded."]
    if policy.max_attempts and len(attempts) > policy.max_attempts and number != chosen_number:
        notes.append(f"No attempt after number {policy.max_attempts} can count.")
    if any(other.status and other.status.is_draft for other in attempts[number:]):
        notes.append("A later draft was not submitted, so it does not count.")
    ignored = [
        IgnoredFile(
            entry.display_path,
            "an earlier attempt" if other.attempt_number < number else "a later attempt",
            is_packaging=bool(other.attempt_id),  # The student did not choose that path.
        )
        for other in attempts
        if other is not selected
        for entry in other.list_labelled_entries()
        if entry not in selected.entries
    ]
    return replace(
        selected,
        earlier_entries=[
            entry
            for other in earlier_attempts
            for entry in other.list_labelled_entries()
            if entry not in selected.entries
        ],
        ignored=[*selected.ignored, *ignored],
        notes=[*selected.notes, *notes],
    )
