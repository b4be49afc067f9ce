"""The state of every answer to an exercise, cached so that a page costs little for each student."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from hashlib import blake2b
from typing import NamedTuple
from weakref import WeakKeyDictionary

from grader.course.exercise import Exercise
from grader.results.models import ExerciseResult
from grader.results.records import StudentRecord
from grader.results.reviews import combine_scores
from grader.reviews.entries import Entry
from grader.reviews.orphans import MarkKind, find_orphans
from grader.reviews.scoring import (
    NO_ANSWER,
    ItemState,
    find_documents,
    get_item_states,
    score_review,
    split_comments,
)
from grader.reviews.store import ReviewStore, StudentReview
from grader.web.marking.source import MarkingSource

STATUS_LABELS = {
    "unmarked": "to mark",
    "stale": "changed since its review",
    "conflict": "conflict",
    "marked": "marked",
    "no_rubric": "no rubric",
    "missing": "not handed in",
    "excused": "excused or overridden",
}
_PENDING_STATUSES = ("unmarked", "stale", "conflict")


class Student(NamedTuple):
    key: str
    alias: str  # stands for `key` in every URL
    record: StudentRecord
    review: StudentReview

    def get_label(self, hides_names: bool) -> str:
        return f"Student {self.alias[:6]}" if hides_names else self.record.name or self.key


class Answer(NamedTuple):
    student: Student
    digest: str
    result: ExerciseResult
    status: str  # a key of STATUS_LABELS
    score: float | None  # of the tests and the rubric
    item_states: list[ItemState]
    comments: list[Entry]
    earlier_comments: list[Entry]
    orphans: list[MarkKind]

    @property
    def is_markable(self) -> bool:
        return self.status not in ("missing", "excused")

    def is_pending(self, item_index: int | None = None) -> bool:
        """Return whether the answer, or only its item at `item_index`, needs a marker."""
        if self.status not in _PENDING_STATUSES:
            return False
        return item_index is None or self.item_states[item_index].status != "marked"


@dataclass
class _ExerciseCache:
    exercise: Exercise
    answers: dict[str, Answer] = field(default_factory=dict)  # by student key


# By the names of the assignment and the exercise.
_CACHES: WeakKeyDictionary[ReviewStore, dict[tuple[str, str], _ExerciseCache]] = WeakKeyDictionary()


@cache
def create_alias(student_key: str) -> str:
    return blake2b(student_key.encode("utf-8", "surrogatepass"), digest_size=6).hexdigest()


def list_exercises(source: MarkingSource) -> list[Exercise]:
    """Return the exercises that were graded and that the course still has."""
    record = next(iter(source.results.students.values()), None)
    names = record.exercises if record else ()
    return [source.course.exercises[name] for name in names if name in source.course.exercises]


def list_students(source: MarkingSource, hides_names: bool) -> list[Student]:
    """Return those who submitted. With `hides_names`, their order reveals nothing either."""
    students = [
        Student(key, create_alias(key), record, source.store.get_review(key, record.ids))
        for key, record in source.results.students.items()
        if record.submitted
    ]
    return sorted(students, key=lambda s: (s.get_label(hides_names).casefold(), s.alias))


def list_answers(
    source: MarkingSource, exercise: Exercise, students: Iterable[Student]
) -> list[Answer]:
    caches = _CACHES.setdefault(source.store, {})
    cache_key = (source.results.assignment, exercise.name)
    exercise_cache = caches.get(cache_key)
    if exercise_cache is None or exercise_cache.exercise != exercise:
        exercise_cache = caches[cache_key] = _ExerciseCache(exercise)
    answers = []
    for student in students:
        answer = exercise_cache.answers.get(student.key)
        # Tuples compare their members by identity first, so this is quick if nothing has changed.
        if answer is None or answer.student != student:
            answer = exercise_cache.answers[student.key] = _build_answer(exercise, student)
        answers.append(answer)
    return answers


def find_members(answers: list[Answer], answer: Answer, scope: str) -> list[Answer]:
    """Return the other answers in `scope`: "identical", "group", "class", or else none."""
    others = [x for x in answers if x.student.key != answer.student.key and x.is_markable]
    if scope == "identical" and answer.digest:
        return [other for other in others if other.digest == answer.digest]
    if scope == "group" and answer.result.group:
        return [other for other in others if other.result.group == answer.result.group]
    return others if scope == "class" else []


def _build_answer(exercise: Exercise, student: Student) -> Answer:
    record, review = student.record, student.review
    result, digest = record.exercises[exercise.name], record.answer_digests.get(exercise.name, "")
    may_have_answer = not digest and bool(find_documents(exercise, record.ignored))
    scored = score_review(exercise, review, digest, may_have_answer)
    item_states = get_item_states(exercise, review, digest)
    status: str = scored.status if scored else "marked"
    if status == "marked" and digest == NO_ANSWER and not (scored and scored.items):
        status = "missing"
    elif status == "marked" and not exercise.rubric:
        status = "no_rubric"
    elif status != "marked" and _has_adjusted_score(record, exercise.name):
        status = "excused"
    return Answer(
        student,
        digest,
        result,
        status,
        combine_scores(result, scored)[0],
        item_states,
        *split_comments(exercise, review, digest),
        orphans=[kind for kind, _ in find_orphans(exercise, review)],
    )


def _has_adjusted_score(record: StudentRecord, exercise_name: str) -> bool:
    return any(
        change.kind in ("override", "excused") and change.part in ("", exercise_name)
        for change in record.changes
    )
