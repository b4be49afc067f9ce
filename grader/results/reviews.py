"""What results.json holds of a person's review of one answer. Field names are its keys."""

from typing import Literal

from msgspec import Struct

from grader.results.models import ExerciseResult
from grader.util.text import round_score

ReviewStatus = Literal[
    "marked",  # every rubric item has a mark, or there is nothing to mark
    "unmarked",
    "stale",  # a mark or a comment was given to another version of the answer
    "conflict",  # merged review files disagree on an item, or one cannot be read
]


class ScoredItem(Struct, omit_defaults=True):
    """A rubric item with its mark."""

    title: str
    score: float  # negative for a deduction
    max_score: float  # 0 for a deduction and for extra credit
    level: str = ""  # the title of the chosen level
    description: str = ""  # of the chosen level, or else of the item


class ReviewComment(Struct, omit_defaults=True):
    """A marker's comment on one line or, without `file`, on a cell or on the whole answer."""

    text: str
    file: str = ""
    line: int = 0
    location: str = ""  # such as "knn.py, line 4" or "lab.ipynb, cell 2, line 1"
    code: str = ""  # the text of that line


class ExerciseReview(Struct, omit_defaults=True):
    """Students may see all of it but `problem`.

    `items` omits unmarked items, since a title can give away the answer. `items` and `comments`
    omit whatever was given to another version of the answer.
    """

    status: ReviewStatus
    score: float | None  # of the rubric; null until every item has a valid mark; 0 with no rubric
    max_score: float
    items: list[ScoredItem] = []
    comments: list[ReviewComment] = []
    problem: str = ""  # for the teacher only: why `status` is not "marked", and the repair

    @property
    def extra_score(self) -> float:
        """The points of the extra-credit items."""
        return sum(item.score for item in self.items if not item.max_score and item.score > 0)


def combine_scores(
    result: ExerciseResult, review: ExerciseReview | None
) -> tuple[float | None, float]:
    """Return an exercise's score and its maximum, from its tests and its rubric."""
    if review is None:
        return result.score, result.max_score
    max_score = round_score(result.max_score + review.max_score)
    if result.score is None or review.score is None:
        return None, max_score
    return max(round_score(result.score + review.score), 0.0), max_score
