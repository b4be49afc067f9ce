"""Pure functions from a rubric, a student's review and an answer's digest to its score."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from grader.course.exercise import Exercise
from grader.course.rubric import RubricItem, compute_max_score, normalize_id
from grader.results.records import IgnoredFile
from grader.results.reviews import ExerciseReview, ReviewComment, ReviewStatus, ScoredItem
from grader.reviews.entries import Entry
from grader.reviews.store import StudentReview
from grader.util.text import round_score

NO_ANSWER = ""  # the digest of an answer that was not submitted
_DOCUMENT_SUFFIXES = (
    *(".pdf", ".doc", ".docx", ".odt", ".pages", ".rtf", ".md", ".rst", ".tex", ".txt"),
    *(".htm", ".html", ".ppt", ".pptx", ".odp", ".xls", ".xlsx", ".ods"),
    *(".png", ".jpg", ".jpeg", ".gif", ".svg", ".heic", ".webp", ".tif", ".tiff", ".bmp", ".eps"),
)


class ItemState(NamedTuple):
    """The state of one rubric item of one answer."""

    item: RubricItem
    status: ReviewStatus
    # The marks of this version of the answer or, if it is stale, the latest of another version.
    entries: list[Entry]
    score: float | None = None  # None unless `status` is "marked"


def score_entry(item: RubricItem, entry: Entry) -> float | None:
    """Return the points of `entry` under today's `item`, or None if it no longer fits the item."""
    if item.levels:
        level = item.find_level(entry.level)
        return level.points if level else None
    if entry.points is None or not entry.out_of or entry.out_of * item.points < 0:
        return None
    return round_score(entry.points / entry.out_of * item.points)


def get_item_states(exercise: Exercise, review: StudentReview, digest: str) -> list[ItemState]:
    marks: dict[str, list[Entry]] = {}
    for entry in review.entries:
        if entry.exercise == exercise.name and entry.item:
            marks.setdefault(normalize_id(entry.item), []).append(entry)
    return [
        _get_item_state(item, marks.get(normalize_id(item.id), []), digest)
        for item in exercise.rubric
    ]


def _get_item_state(item: RubricItem, marks: list[Entry], digest: str) -> ItemState:
    current_marks = [entry for entry in marks if entry.answer == digest]
    if not current_marks:
        return ItemState(item, "stale" if marks else "unmarked", marks[-1:])
    choices = {(normalize_id(e.level), score_entry(item, e)) for e in current_marks}
    if len(choices) > 1:
        return ItemState(item, "conflict", current_marks)
    [(_, score)] = choices
    return ItemState(item, "unmarked" if score is None else "marked", current_marks, score)


def split_comments(
    exercise: Exercise, review: StudentReview, digest: str
) -> tuple[list[Entry], list[Entry]]:
    """Return the comments on this version of the answer, and those on the last other version.

    The latter omit the comments that were copied to this version.
    """
    comments = [e for e in review.entries if e.exercise == exercise.name and e.comment]
    current = [entry for entry in comments if entry.answer == digest]
    others = [entry for entry in comments if entry.answer != digest]
    texts = {entry.comment for entry in current}
    earlier = [e for e in others if e.answer == others[-1].answer and e.comment not in texts]
    return sorted(current, key=lambda entry: (entry.file, entry.cell, entry.line)), earlier


def score_review(
    exercise: Exercise, review: StudentReview, digest: str, may_have_answer: bool = False
) -> ExerciseReview | None:
    """Return the review of the answer with `digest`, or None if it has no rubric and no comment.

    An absent answer that nobody has marked earns 0, unless `may_have_answer`.
    """
    max_score = compute_max_score(exercise.rubric)
    if review.problem:
        score = None if exercise.rubric else 0.0
        return ExerciseReview("conflict", score, max_score, problem=review.problem)
    current, earlier_comments = split_comments(exercise, review, digest)
    if not (exercise.rubric or current or earlier_comments):
        return None
    comments = [
        ReviewComment(e.comment, e.file if e.line else "", e.line, e.location, e.code)
        for e in current
    ]
    states = get_item_states(exercise, review, digest)
    if digest == NO_ANSWER and not (may_have_answer or any(state.entries for state in states)):
        return ExerciseReview("marked", 0.0, max_score, comments=comments)
    items = [_to_scored_item(state, state.score) for state in states if state.score is not None]
    score = round_score(sum(item.score for item in items)) if len(items) == len(states) else None
    has_stale_comments = bool(earlier_comments) and not (current or items)
    status, problem = _describe_status(exercise.name, states, has_stale_comments)
    return ExerciseReview(status, score, max_score, items, comments, problem)


def score_reviews(
    exercises: Iterable[Exercise],
    review: StudentReview,
    digests: Mapping[str, str],
    ignored_files: Sequence[IgnoredFile] = (),
) -> dict[str, ExerciseReview]:
    """Return a student's reviews by exercise name. `digests` is from `compute_answer_digests`."""
    scored_reviews = {}
    for exercise in exercises:
        if exercise.rubric or review.entries or review.problem:
            digest = digests.get(exercise.name, NO_ANSWER)
            may_have_answer = not digest and bool(find_documents(exercise, ignored_files))
            if scored := score_review(exercise, review, digest, may_have_answer):
                scored_reviews[exercise.name] = scored
    return scored_reviews


def find_documents(exercise: Exercise, ignored_files: Sequence[IgnoredFile]) -> list[str]:
    """Return the paths of the files that were not graded, but could be a written answer."""
    return [
        file.path
        for file in ignored_files
        if not (exercise.has_tests or file.is_packaging)
        and file.path.lower().endswith(_DOCUMENT_SUFFIXES)
    ]


def _to_scored_item(state: ItemState, score: float) -> ScoredItem:
    item = state.item
    if level := item.find_level(state.entries[0].level):
        description = level.description or item.description
        return ScoredItem(item.title, score, item.max_score, level.title, description)
    return ScoredItem(item.title, score, item.max_score, description=item.description)


def _describe_status(
    name: str, states: list[ItemState], has_stale_comments: bool
) -> tuple[ReviewStatus, str]:
    statuses = {state.status for state in states}
    if "conflict" in statuses:
        return "conflict", f"Two markers disagree on {name}. Choose a mark in `grader review`."
    if "stale" in statuses or has_stale_comments:
        return "stale", f"{name} has changed since its review. Confirm it in `grader review`."
    if "unmarked" in statuses:
        return "unmarked", f"The rubric of {name} is not marked yet. Mark it in `grader review`."
    return "marked", ""
