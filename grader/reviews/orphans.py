"""Marks whose rubric item or level was renamed or removed. They stay, and can be moved."""

from collections.abc import Iterator
from typing import NamedTuple

from grader.course.exercise import Exercise
from grader.course.rubric import RubricItem, normalize_id
from grader.reviews.editing import Choice, Editor, get_choice
from grader.reviews.entries import Entry
from grader.reviews.scoring import score_entry
from grader.reviews.store import StudentReview


class MarkKind(NamedTuple):
    """The IDs of an item and of one of its levels. `level` is empty for points."""

    item: str
    level: str


def find_orphans(exercise: Exercise, review: StudentReview) -> Iterator[tuple[MarkKind, Entry]]:
    items = {normalize_id(item.id): item for item in exercise.rubric}
    for entry in review.entries:
        if entry.exercise == exercise.name and entry.item:
            item = items.get(normalize_id(entry.item))
            if item is None or score_entry(item, entry) is None:
                yield MarkKind(entry.item, entry.level), entry


def list_targets(exercise: Exercise, orphan: MarkKind) -> dict[MarkKind, RubricItem]:
    """Return where `orphan` can move: a level to any level, and points to any item with points."""
    if orphan.level:
        return {MarkKind(i.id, level.id): i for i in exercise.rubric for level in i.levels}
    return {MarkKind(item.id, ""): item for item in exercise.rubric if not item.levels}


def move_orphans(
    exercise: Exercise, review: StudentReview, orphan: MarkKind, target: MarkKind, editor: Editor
) -> list[Entry]:
    """Return the entries that move the marks, except for an answer that `target` has marked."""
    item = list_targets(exercise, orphan)[target]
    marked_digests = {
        entry.answer
        for entry in review.entries
        if entry.exercise == exercise.name and normalize_id(entry.item) == normalize_id(item.id)
        if score_entry(item, entry) is not None
    }
    moved_entries = []
    for kind, entry in find_orphans(exercise, review):
        if kind == orphan and entry.answer not in marked_digests:
            choice = Choice(target.level) if target.level else get_choice(entry)
            moved_entry = editor.create_mark(entry.answer, item, choice, [entry])
            if score_entry(item, moved_entry) is not None:  # Points never become a deduction.
                moved_entries.append(moved_entry)
    return moved_entries
