"""What the marking pages need from the app that mounts them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.course.model import Course
from grader.reporting.graded_files import GradedFiles
from grader.results.records import ClassResults
from grader.reviews.store import ReviewStore


class ReviewChange(NamedTuple):
    student_key: str
    exercise_name: str
    description: str  # such as "Plot: Clear, was Unlabelled"


@dataclass(frozen=True)
class MarkingSource:
    """The data of one request. Reuse `results` and `store` between requests: pages cache by them.

    The pages take test results and answer digests from `results`, and all marks from `store`, so
    the rubric scores in `results` may be out of date.
    """

    course: Course  # as it is now, so that a change to a rubric shows at once
    results: ClassResults
    store: ReviewStore  # The pages reload it.
    read_files: Callable[[str], GradedFiles]  # takes a student's key
    marker: str  # the name that is saved with each entry
    # Called once after each request that saved something.
    on_change: Callable[[Sequence[ReviewChange]], None] = lambda _changes: None
    links: Sequence[tuple[str, str]] = ()  # the title and URL of further links in the header
    # Brings the outputs up to date and returns a message. If None, the pages offer no such button.
    refresh_outputs: Callable[[], str] | None = None
