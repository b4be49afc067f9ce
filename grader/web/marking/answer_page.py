"""The data of the page on which one answer is marked."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from msgspec.structs import replace

from grader.course.exercise import Exercise
from grader.course.rubric import RubricItem
from grader.reporting.graded_files import GradedFiles
from grader.reporting.locations import find_locations, resolve_location
from grader.reporting.markup import decode_code
from grader.reporting.student_view import ExerciseSection, SectionCache
from grader.reviews.editing import describe_mark, format_version, get_current_marks
from grader.reviews.entries import Entry
from grader.reviews.scoring import ItemState, find_documents
from grader.util.log import log_and_suppress
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX, convert_file
from grader.util.notebooks.errors import NotebookError
from grader.util.text import format_score
from grader.web.marking.anonymity import Mask, create_mask
from grader.web.marking.answers import Answer, find_members
from grader.web.marking.documents import (
    BlockFormatter,
    Document,
    format_anchor_id,
    read_documents,
)

_MAX_REUSABLE_COMMENTS = 200


class Option(NamedTuple):
    """One button of a rubric item."""

    field: str  # the name in the form
    value: str
    title: str
    points: float
    description: str
    is_selected: bool


class ItemView(NamedTuple):
    state: ItemState
    options: list[Option]
    version: str
    marks: list[tuple[str, Entry]]  # each of `state.entries`, with its description


class Neighbors(NamedTuple):
    previous: Answer | None
    next: Answer | None
    next_pending: Answer | None  # The search wraps around.


def find_neighbors(answers: list[Answer], answer: Answer, item_index: int | None) -> Neighbors:
    index = next(n for n, other in enumerate(answers) if other is answer)
    before, after = answers[:index], answers[index + 1 :]
    return Neighbors(
        next((other for other in reversed(before) if other.is_markable), None),
        next((other for other in after if other.is_markable), None),
        next((other for other in (*after, *before) if other.is_pending(item_index)), None),
    )


def read_model_answer(exercise: Exercise) -> GradedFiles:
    """Return the reference in the form of a student's files, or no files if there is none."""
    path = exercise.reference_path
    with log_and_suppress(OSError, NotebookError, action=f"read {path}"):
        content = path.read_bytes()
        notebooks = {exercise.filename: content} if path.suffix == NOTEBOOK_SUFFIX else {}
        return GradedFiles({exercise.filename: convert_file(path.name, content)}, notebooks)
    return GradedFiles()


def build_answer_context(
    exercise: Exercise,
    answers: list[Answer],
    answer: Answer,
    graded: GradedFiles,
    hides_names: bool,
) -> dict[str, Any]:
    """Return the variables of answer.html.jinja."""
    student = answer.student
    mask: Mask = create_mask(student.key, student.record) if hides_names else str
    documents = read_documents(exercise.name, graded)
    section = _mask_section(SectionCache().get_section(exercise.name, answer.result), mask)
    other_paths = [] if documents else find_documents(exercise, student.record.ignored)
    comment_counts = Counter(entry.comment for other in answers for entry in other.comments)
    return {
        "answer": answer,
        "section": section,
        "mask": mask,
        "formatter": BlockFormatter(mask),
        "documents": documents,
        "model_documents": read_documents(exercise.name, read_model_answer(exercise)),
        "other_paths": other_paths,
        "link_targets": _find_link_targets(section, documents, graded, mask),
        "comments": _group_comments(answer.comments, documents),
        "comment_counts": comment_counts,
        "reusable_comments": comment_counts.most_common(_MAX_REUSABLE_COMMENTS),
        "item_views": [*map(_build_item_view, answer.item_states)],
        "identical_count": len(find_members(answers, answer, "identical")),
        "group_count": len(find_members(answers, answer, "group")),
    }


def _mask_section(section: ExerciseSection, mask: Mask) -> ExerciseSection:
    lines, failures = [*map(mask, section.lines)], [*map(mask, section.failures)]
    return replace(
        section,
        lines=lines,
        failures=failures,
        example_call=mask(section.example_call),
        locations=find_locations([*lines, *failures]),
    )


def _find_link_targets(
    section: ExerciseSection, documents: list[Document], graded: GradedFiles, mask: Mask
) -> dict[str, list[str]]:
    """Return the fragments that `section` links to, by the element ID of their line."""
    files = {
        mask(document.filename): mask(decode_code(graded.files[document.filename])).encode()
        for document in (documents if section.locations else ())
    }
    filenames = [mask(document.filename) for document in documents]
    targets = defaultdict(list)
    for location in section.locations if files else ():
        if resolved := resolve_location(location, files, filenames[0]):
            line_id = f"file-{filenames.index(resolved[0])}-{format_anchor_id(0, resolved[1])}"
            targets[line_id].append(location.format_anchor(section.name))
    return dict(targets)


def _group_comments(comments: list[Entry], documents: list[Document]) -> dict[str, list[Entry]]:
    """Return `comments` by the element ID of their line or cell. The rest are under ""."""
    indices = {document.filename: index for index, document in enumerate(documents)}
    anchor_ids = {
        (document.filename, anchor_id)
        for document in documents
        if any(entry.file == document.filename for entry in comments)
        for anchor_id, _ in document.iter_anchors()
    }
    grouped = defaultdict(list)
    for entry in comments:
        anchor_id = format_anchor_id(entry.cell, entry.line)
        is_anchored = (entry.file, anchor_id) in anchor_ids
        grouped[f"file-{indices[entry.file]}-{anchor_id}" if is_anchored else ""].append(entry)
    return dict(grouped)


def _build_item_view(state: ItemState) -> ItemView:
    item = state.item
    chosen_level = item.find_level(state.entries[0].level) if state.status == "marked" else None
    options = [
        Option(
            "level", level.id, level.title, level.points, level.description, level is chosen_level
        )
        for level in item.levels
    ] or [
        Option("points", repr(points), title, points, "", _is_score(state, points))
        for title, points in _list_point_options(item)
    ]
    marks = [(describe_mark(item, entry), entry) for entry in state.entries]
    return ItemView(state, options, format_version(get_current_marks(state)), marks)


def _list_point_options(item: RubricItem) -> list[tuple[str, float]]:
    if item.points < 0:
        return [("No", 0.0), ("Yes", item.points)]
    return [("Full", item.points), ("Half", item.points / 2), ("None", 0.0)]


def _is_score(state: ItemState, points: float) -> bool:
    return state.score is not None and format_score(state.score) == format_score(points)
