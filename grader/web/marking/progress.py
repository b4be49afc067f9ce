"""What the overview and an exercise's page say about the class."""

from collections import Counter, defaultdict
from typing import NamedTuple

from grader.course.exercise import Exercise
from grader.course.rubric import RubricItem
from grader.reviews.orphans import MarkKind
from grader.web.marking.answers import Answer

_MAX_GROUPS = 20


class Progress(NamedTuple):
    done_count: int
    total_count: int
    next_answer: Answer | None  # the first that needs a marker, or else the first


class ExerciseProgress(NamedTuple):
    exercise: Exercise
    status_counts: Counter[str]
    progress: Progress
    items: list[tuple[RubricItem, Progress]]
    orphan_counts: Counter[MarkKind]


def compute_progress(answers: list[Answer], item_index: int | None = None) -> Progress:
    markable = [answer for answer in answers if answer.is_markable]
    pending = [answer for answer in markable if answer.is_pending(item_index)]
    return Progress(
        len(markable) - len(pending), len(markable), next(iter(pending or markable), None)
    )


def summarize_exercise(exercise: Exercise, answers: list[Answer]) -> ExerciseProgress:
    return ExerciseProgress(
        exercise,
        Counter(answer.status for answer in answers),
        compute_progress(answers),
        [(item, compute_progress(answers, index)) for index, item in enumerate(exercise.rubric)],
        Counter(kind for answer in answers for kind in answer.orphans),
    )


def find_groups(answers: list[Answer]) -> list[tuple[str, Progress]]:
    """Return the ID and progress of the largest groups of answers that behave alike."""
    groups = defaultdict(list)
    for answer in answers:
        if answer.result.group and answer.is_markable:
            groups[answer.result.group].append(answer)
    largest = sorted(groups.items(), key=lambda pair: (-len(pair[1]), pair[0]))[:_MAX_GROUPS]
    return [(key, compute_progress(members)) for key, members in largest if len(members) > 1]


def filter_answers(answers: list[Answer], status: str, group_id: str) -> list[Answer]:
    return [
        answer
        for answer in answers
        if status in ("", answer.status) and group_id in ("", answer.result.group)
    ]
