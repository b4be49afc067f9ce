"""Combines the final scores of a course's assignments into each student's total for the term."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.assignment_total import has_work
from grader.grading.class_results import list_students
from grader.grading.current_results import CurrentResults, load_current_results
from grader.grading.final_score import FinalScorer
from grader.grading.other_results import OmittedStudents
from grader.grading.results_location import NotGradedError
from grader.grading.slip_days import SlipBalance
from grader.grading.slip_ledger import SlipLedger
from grader.results.records import StudentRecord
from grader.submissions.roster_matching import Student
from grader.submissions.student_linking import LinkedClass, StudentLinker
from grader.util.errors import UserError
from grader.util.text import round_score

_WEIGHTED_MAXIMUM = 100.0

# "missing" counts as 0. Each of `_UNKNOWN_STATUSES` leaves the student without a total.
MarkStatus = Literal["marked", "excused", "missing", "unmarked", "unmatched", "omitted"]
_UNKNOWN_STATUSES = ("unmarked", "unmatched", "omitted")


class Mark(NamedTuple):
    """One student's final score for one assignment."""

    status: MarkStatus
    score: float = 0.0
    max_score: float = 0.0


class Total(NamedTuple):
    score: float | None = None
    max_score: float | None = None
    dropped_names: tuple[str, ...] = ()


@dataclass
class Column:
    """One assignment. Without `source`, `error` says whether it is stale or was not graded."""

    assignment: Assignment
    source: CurrentResults | None = None
    error: UserError | None = None
    other_directories: Sequence[Path] = ()  # the results that have the "omitted" marks

    @property
    def heading(self) -> str:
        return self.assignment.name or "course"

    @property
    def is_ungraded(self) -> bool:
        return isinstance(self.error, NotGradedError)


@dataclass
class StudentRow:
    student: Student
    marks: dict[str, Mark] = field(default_factory=dict)  # by assignment name
    total: Total = field(default_factory=Total)


class TermTotals(NamedTuple):
    columns: list[Column]
    rows: list[StudentRow]
    is_complete: bool  # whether every mark that the totals need is known


def compute_term_totals(course: Course, omits_ungraded: bool = False) -> TermTotals:
    """Total each assignment's current results. If one has none, nobody has a total.

    `omits_ungraded` leaves out the assignments that were never graded, but not stale ones.
    """
    assignments = [*course.assignments.values()] or [course.get_assignment(None)]
    ledger, linker = SlipLedger(course), StudentLinker()
    # An assignment of only lessons or cards has no score.
    columns = [
        _load_column(course, assignment, ledger)
        for assignment in assignments
        if assignment.exercises or assignment.quizzes
    ]
    sources = [(column, column.source) for column in columns if column.source]
    classes = [
        linker.link_class(list_students(source.results), source.results.download)
        for _, source in sources
    ]
    rows = _create_rows(linker, classes, [source for _, source in sources])
    for (column, source), linked in zip(sources, classes, strict=True):
        marks = _collect_marks(course, column.assignment, source, linker, linked, rows)
        omitted_students = OmittedStudents(source.results, source.path)
        column.other_directories = omitted_students.directories
        for row, mark in zip(rows, marks, strict=True):
            is_omitted = mark.status == "missing" and row.student in omitted_students
            row.marks[column.assignment.name] = Mark("omitted") if is_omitted else mark
    required = [
        column.assignment
        for column in columns
        if _has_weight(column.assignment) and not (omits_ungraded and column.is_ungraded)
    ]
    # A weight of 0 only leaves an assignment out, so the others still count by their points.
    is_weighted = any(assignment.weight for assignment in assignments)
    is_complete = bool(rows)
    for row in rows:
        pairs = [
            (assignment, row.marks.get(assignment.name, Mark("unmarked")))
            for assignment in required
        ]
        if any(mark.status in _UNKNOWN_STATUSES for _, mark in pairs):
            is_complete = False
        else:
            row.total = combine_marks(pairs, course.drop_lowest, is_weighted)
    return TermTotals(columns, sorted(rows, key=lambda row: row.student.key), is_complete)


def combine_marks(
    marks: Sequence[tuple[Assignment, Mark]], drop_count: int, is_weighted: bool
) -> Total:
    """Return the sum of the points or, if `is_weighted`, the weighted mean percentage.

    Excused assignments are left out, and then the `drop_count` lowest percentages, though never
    the last one. An assignment of only extra credit adds its points to the result.
    """
    counted = [(assignment, mark) for assignment, mark in marks if mark.status != "excused"]
    extra_points = sum(mark.score for _, mark in counted if not mark.max_score)
    fractions = {
        assignment.name: mark.score / mark.max_score
        for assignment, mark in counted
        if mark.max_score
    }
    weights = {
        assignment.name: (1.0 if assignment.weight is None else assignment.weight)
        if is_weighted
        else mark.max_score
        for assignment, mark in counted
        if mark.max_score
    }
    if not weights:
        return Total()
    droppable_names = [
        assignment.name
        for assignment, _ in counted
        if assignment.is_droppable and assignment.name in weights
    ]
    # Of equal percentages, dropping the heavier one helps the student more.
    droppable_names.sort(key=lambda name: (round(fractions[name], 9), -weights[name]))
    dropped_names = tuple(droppable_names[: min(drop_count, len(weights) - 1)])
    for name in dropped_names:
        del weights[name]
    total_weight = sum(weights.values())
    max_score = _WEIGHTED_MAXIMUM if is_weighted else total_weight
    fraction = sum(fractions[name] * weight for name, weight in weights.items()) / total_weight
    return Total(
        round_score(fraction * max_score + extra_points), round_score(max_score), dropped_names
    )


def _has_weight(assignment: Assignment) -> bool:
    has_scores = assignment.exercises or assignment.policy.count_quizzes
    return bool(has_scores) and assignment.weight != 0


def _load_column(course: Course, assignment: Assignment, ledger: SlipLedger) -> Column:
    try:
        return Column(assignment, load_current_results(course, assignment, ledger=ledger))
    except UserError as error:
        return Column(assignment, error=error)


def _create_rows(
    linker: StudentLinker, classes: list[LinkedClass], sources: list[CurrentResults]
) -> list[StudentRow]:
    """Return a row for each of `linker.people`, each with a unique key."""
    rows, used_keys = [], set()
    for person, identity in enumerate(linker.people):
        # `grade` takes a key from the download, and from the roster only if there is no work.
        submitted_keys = (
            key
            for linked, source in zip(classes, sources, strict=True)
            if (key := linked.keys_by_person.get(person)) is not None
            and (record := source.results.students[key]).submitted
            and "moodle" not in record.ids
        )
        base_key = next(submitted_keys, identity.key or identity.name)
        key, suffix_number = base_key, 1
        while key in used_keys:
            suffix_number += 1
            key = f"{base_key} ({suffix_number})"
        used_keys.add(key)
        rows.append(StudentRow(Student(key, identity.name, identity.ids)))
    return rows


def _collect_marks(
    course: Course,
    assignment: Assignment,
    source: CurrentResults,
    linker: StudentLinker,
    linked: LinkedClass,
    rows: list[StudentRow],
) -> list[Mark]:
    """Return the mark of each of `rows`. An adjustment also applies to a student with no record."""
    records = source.results.students
    absent_students = {
        # In this assignment, the row's key may be another student's.
        person: replace(row.student, key=f"{row.student.key} (absent)")
        if row.student.key in records
        else row.student
        for person, row in enumerate(rows)
        if person not in linked.keys_by_person
    }
    adjustments = source.adjustments.assign_to_students(
        [*list_students(source.results), *absent_students.values()]
    )
    quizzes = next(iter(records.values())).quizzes if records else {}
    scorer = FinalScorer(
        course, assignment, {name: quiz.max_score for name, quiz in quizzes.items()}
    )
    marks = []
    for person in range(len(rows)):
        if person in linked.keys_by_person:
            record = records[linked.keys_by_person[person]]
            # The submission was for other assignments only.
            is_missing = source.is_extracted and record.score == 0 and not has_work(record)
            marks.append(
                Mark("missing", 0.0, record.max_score) if is_missing else _get_mark(record)
            )
        elif linker.is_certainly_absent(person, linked):
            student = absent_students[person]
            record = scorer.compute_record(student, [], adjustments[student.key], SlipBalance(0))
            marks.append(_get_mark(record))
        else:
            marks.append(Mark("unmatched"))
    return marks


def _get_mark(record: StudentRecord) -> Mark:
    if record.excused:
        return Mark("excused")
    if record.score is not None:
        return Mark("marked", record.score, record.max_score)
    # Points that were given to a student who submitted nothing must not become a 0.
    has_points = any(change.kind in ("override", "bonus") for change in record.changes) or any(
        review.score for review in record.reviews.values()
    )
    return Mark("unmarked" if record.submitted or has_points else "missing", 0.0, record.max_score)
