"""The types stored in results.json, and the location of that file."""

import os
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct, field

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.results.models import ExerciseResult
from grader.results.reviews import ExerciseReview
from grader.util.files import write_atomically
from grader.util.log import log_and_suppress
from grader.util.stored_json import decode_stored_json

RESULTS_FORMAT = 1

AttentionKind = Literal[
    "grader_error",
    "unreadable",  # a corrupt or oversized submission, a link, or an unsupported archive
    "ambiguous",  # two files could be the solution
    "unmatched",  # a submission or an adjustment that matches nobody
    "missing",  # on the roster, with no submission
    "empty",  # submitted, but with no solution in it
    "late",  # late by an unknown amount
    "check",  # graded, on an assumption that the teacher may want to check
]


class AttentionItem(Struct, frozen=True):
    """An item for the teacher to review. Its text may name other students."""

    kind: AttentionKind
    text: str


class IgnoredFile(Struct, frozen=True, omit_defaults=True):
    """A file that was not graded. A path that ends in / is a directory."""

    path: str
    reason: str
    is_packaging: bool = False  # a manifest or an LMS's receipt, which feedback does not list
    source: str = ""  # the start of its code, if it is one of several that could be a solution


class QuizScore(Struct):
    score: float | None  # null if no answer sheet could be scored
    max_score: float
    problem: str = ""  # why a submitted answer sheet could not be scored
    missed_goals: list[str] = []  # the titles of the goals below the pass mark in the best try
    question_credits: dict[str, float] = {}  # from 0 to 1, by ID, of that try's answered questions


class ScoreChange(Struct):
    """One step from the raw score to the final score."""

    kind: Literal["override", "excused", "bonus", "extension", "slip_days", "late"]
    text: str  # a whole sentence, for the student and the teacher
    before: float | None  # the total score before this change
    after: float | None
    part: str = ""  # the exercise or quiz, if the change is to just one
    part_score: float | None = None  # the new score of `part`, in an override


class StudentRecord(Struct):
    """One student's scores, with the data that explains them."""

    score: float | None  # the final score
    max_score: float
    exercises: dict[str, ExerciseResult]  # as graded, before any change
    raw_score: float | None = None
    changes: list[ScoreChange] = []
    quizzes: dict[str, QuizScore] = {}
    name: str = ""
    ids: dict[str, str] = {}
    submitted: bool = True
    on_roster: bool | None = None  # null without a roster
    excused: bool = False  # from the whole assignment
    submitted_at: datetime | None = field(default=None, name="handed_in")
    late: bool = False
    comments: list[str] = []  # the teacher's, for the student
    notes: list[str] = []  # for the student and the teacher
    # The path in the download of each graded file.
    source_paths: dict[str, str] = field(default_factory=dict, name="taken")
    ignored: list[IgnoredFile] = []
    attention: list[AttentionItem] = []  # for the teacher only
    # From the LMS, so that `export` can apply one assignment's policy to whole-course results.
    is_draft: bool = False
    is_time_unknown: bool = False
    lms_due: datetime | None = None  # the student's own due date
    lms_late: bool | None = None  # the LMS's flag; null in older files, in which it is `late`
    has_own_due: bool = False  # `lms_due` applies even if it is earlier; null then means none
    group: str = ""  # the LMS's name for the group that submitted the work
    attempt_id: str = ""  # of the attempt that counts, in an attempt store
    attempt_number: int = 1
    attempt_count: int = 1
    slip_days_spent: int | None = 0  # on this assignment; null if it is not known yet
    slip_days_left: int | None = None  # afterwards; null without slip days, or if not known yet
    extra_credit: list[str] = []  # the exercises that add to `score` and not to `max_score`
    reviews: dict[str, ExerciseReview] = {}  # by exercise
    answer_digests: dict[str, str] = {}  # by exercise; a review applies to one digest

    @property
    def is_missing_score(self) -> bool:
        """Whether the student submitted, is not excused, and has no final score."""
        return self.submitted and self.score is None and not self.excused


class ClassResults(Struct):
    """The content of results.json."""

    format: int
    students: dict[str, StudentRecord]
    course: str = ""
    assignment: str = ""  # its name; empty for the whole course
    title: str = ""
    count_quizzes: bool = False
    download: str = ""  # its kind, such as "Canvas"
    roster: str = ""  # the file's full path, if one was given
    adjustments: str = ""  # the absolute path of the first file, or of the default file
    basis: str = ""  # a digest of the adjustments and policy, so `export` detects stale scores
    # Of each exercise's files, and of each counted quiz as "quiz:NAME". Null in older files.
    source_digests: dict[str, str] | None = None
    notes: list[str] = []
    ignored: list[IgnoredFile] = []  # files that belong to no student
    attention: list[AttentionItem] = []  # items about the class as a whole
    adjustment_paths: list[str] = []  # every file that was read; older files have `adjustments`


def get_default_output_directory(course: Course, assignment: Assignment) -> Path:
    """Return the directory that `grade` writes without --out."""
    return course.root / "results" / assignment.name


def record_output_directory(course: Course, assignment: Assignment, output_directory: Path) -> None:
    """Save `output_directory` for `get_last_output_directory`, if the course is writable."""
    with log_and_suppress(OSError, action="record the output directory"):
        if output_directory.resolve() == get_default_output_directory(course, assignment):
            _get_pointer_path(course, assignment).unlink(missing_ok=True)
        else:
            course.create_state_directory()
            write_atomically(
                _get_pointer_path(course, assignment), os.fsencode(output_directory.resolve())
            )


def get_last_output_directory(course: Course, assignment: Assignment) -> Path:
    """Return the directory that `grade` last wrote for `assignment`."""
    try:
        return Path(os.fsdecode(_get_pointer_path(course, assignment).read_bytes()))
    except OSError:  # The pointer exists only for a non-default directory.
        return get_default_output_directory(course, assignment)


def _get_pointer_path(course: Course, assignment: Assignment) -> Path:
    return course.state_directory / f"results-of-{assignment.name}.path"


def read_results(path: Path) -> ClassResults:
    """Read a results.json. Raises UserError if it is damaged or of another format."""
    return _decode_results(path.read_bytes(), path)


def read_results_without_students(path: Path) -> ClassResults:
    """Like `read_results`, but much faster for a large class, as `students` is left empty."""
    try:
        fields = msgspec.json.decode(path.read_bytes(), type=dict[str, msgspec.Raw])
    except (msgspec.DecodeError, RecursionError):
        return read_results(path)  # It raises the error for users.
    return _decode_results(msgspec.json.encode(fields | {"students": {}}), path)


def _decode_results(content: bytes, path: Path) -> ClassResults:
    advice = "Run `grader grade` again."
    return decode_stored_json(content, ClassResults, RESULTS_FORMAT, path, advice)
