"""A student's feedback as plain text, shown in the Markdown pages, the report and Gradescope.

The structs are an allowlist: they have no field for anything that only the teacher may see.
"""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from grader.reporting.locations import Location, find_locations
from grader.reporting.outcomes import (
    OUTCOME_LABELS,
    Outcome,
    PartMark,
    find_part_change,
    get_exercise_mark,
    get_quiz_mark,
    get_result_outcome,
)
from grader.results.messages import (
    format_example,
    format_explanation_lines,
    format_main_lines,
    format_test_location,
)
from grader.results.models import ExerciseResult, TestResult
from grader.results.records import StudentRecord
from grader.results.reviews import ExerciseReview, ReviewComment, ScoredItem
from grader.util.text import escape_unprintable, format_count, format_score

_TEST_STATUS_LABELS = {"timeout": "ran out of time", "memory": "ran out of memory"}
_REVIEW_NOTICES = {
    "unmarked": "The rubric has not been fully marked yet. That is not a zero.",
    "stale": "The rubric was marked for another version of this answer, and has to be marked "
    "again. That is not a zero.",
}
_MAX_IGNORED_FILES_LISTED = 20


class RubricRow(NamedTuple):
    title: str
    detail: str  # the chosen level, and the description
    score_text: str


class ExerciseSection(Struct, frozen=True, eq=False):
    """The feedback on one exercise. It is hashed by identity, so its rendering can be cached."""

    name: str
    status: Outcome | Literal["received"]
    status_label: str
    score_text: str  # empty if `status_label` says all there is to say
    lines: list[str]  # They omit what `failures` lists.
    test_count: int
    failures: list[str]
    locations: list[Location]  # that `lines` and `failures` name
    example_index: int | None = None  # in `lines`
    example_call: str = ""  # the start of that line
    is_extra_credit: bool = False
    rubric_rows: list[RubricRow] = []
    review_notice: str = ""  # why the rubric has no score
    review_comments: list[ReviewComment] = []


class StudentFeedback(Struct):
    """Everything that one student is shown."""

    display_name: str
    # (label, score text) for each exercise and quiz, the raw score, each change and the final score
    score_rows: list[tuple[str, str]]
    comments: list[str]
    notes: list[str]
    exercises: list[ExerciseSection]
    missed_goals: dict[str, list[str]] = {}  # titles by quiz name


class SectionCache:
    """Builds one section per ExerciseResult object, which students with equal results share."""

    def __init__(self) -> None:
        # Each entry references its result, so that the result's id() is not reused.
        self._entries: dict[tuple[str, int], tuple[ExerciseSection, ExerciseResult]] = {}

    def get_section(self, exercise_name: str, result: ExerciseResult) -> ExerciseSection:
        key = (exercise_name, id(result))
        if key not in self._entries:
            self._entries[key] = _build_section(exercise_name, result), result
        section, _ = self._entries[key]
        return section


def collapse_whitespace(text: str) -> str:
    """Return `text` with unprintable characters escaped and each run of whitespace as one space."""
    return " ".join(escape_unprintable(text).split())


def format_score_fraction(score: float | None, max_score: float) -> str:
    """Return text such as "7.5 / 10", or "no mark" if `score` is None."""
    return "no mark" if score is None else f"{format_score(score)} / {format_score(max_score)}"


def format_optional_score(score: float | None, placeholder: str = "") -> str:
    """Return `score` as text, or `placeholder` if it is None."""
    return placeholder if score is None else format_score(score)


def format_display_name(key: str, record: StudentRecord) -> str:
    """Return "NAME (KEY)", or only `key` if the name adds nothing."""
    return f"{record.name} ({key})" if record.name not in ("", key) else key


def format_student_status(record: StudentRecord) -> str:
    """Return the student's status, as in the `status` column of grades.csv."""
    if record.excused:
        return "excused"
    if record.score is None:
        return "not marked" if record.submitted else "nothing handed in"
    return "late" if record.late else "marked"


def build_feedback(
    key: str, record: StudentRecord, section_cache: SectionCache, count_quizzes: bool
) -> StudentFeedback:
    """Return the feedback on `record`. `count_quizzes` is whether the total includes quizzes."""
    sections = []
    score_rows: list[tuple[str, str]] = []
    if record.submitted:
        for name, result in record.exercises.items():
            sections.append(_adjust_section(section_cache.get_section(name, result), record))
        score_rows += map(_format_exercise_row, sections)
        score_rows += [_format_quiz_row(name, record, count_quizzes) for name in record.quizzes]
    score_rows.append(("Raw mark", format_optional_score(record.raw_score, "none")))
    for change in record.changes:
        before, after = (
            format_optional_score(change.before, "none"),
            format_optional_score(change.after, "none"),
        )
        score_rows.append((change.text, f"{before} to {after}" if before != after else "no change"))
    final_text = (
        format_student_status(record)
        if record.score is None
        else format_score_fraction(record.score, record.max_score)
    )
    score_rows.append(("Final mark", final_text))
    return StudentFeedback(
        format_display_name(key, record),
        score_rows,
        record.comments,
        [*_format_notes(record), *_format_slip_day_notes(record)],
        sections,
        {name: quiz.missed_goals for name, quiz in record.quizzes.items() if quiz.missed_goals},
    )


def build_unscored_feedback(key: str, record: StudentRecord) -> StudentFeedback:
    """Return only what a student may see before the scores are published: examples and advice."""
    sections = [_build_unscored_section(name, result) for name, result in record.exercises.items()]
    return StudentFeedback(
        format_display_name(key, record), [], [], _format_notes(record), sections
    )


def _build_unscored_section(exercise_name: str, result: ExerciseResult) -> ExerciseSection:
    section = _create_section(exercise_name, result, format_main_lines(result), [])
    if result.status in ("missing", "error", "forbidden"):  # No hidden test decided these.
        return section
    return replace(section, status="received", status_label="received")


def _build_section(exercise_name: str, result: ExerciseResult) -> ExerciseSection:
    counted_tests = [test for test in result.tests if test.status != "skipped"]
    failures = []
    # If the file does not load, every test fails for that one reason, so none is listed.
    if result.status == "failed":
        failures = [_format_failure(test) for test in counted_tests if test.status != "passed"]
    lines = [*format_explanation_lines(result), *result.notes]
    section = _create_section(exercise_name, result, lines, failures)
    score_text = _format_mark(PartMark(get_result_outcome(result), result.score, result.max_score))
    return replace(section, score_text=score_text, test_count=len(counted_tests))


def _create_section(
    exercise_name: str, result: ExerciseResult, lines: list[str], failures: list[str]
) -> ExerciseSection:
    """Return a section without a score."""
    outcome, example = get_result_outcome(result), result.example
    return ExerciseSection(
        name=exercise_name,
        status=outcome,
        status_label=OUTCOME_LABELS[outcome],
        score_text="",
        lines=lines,
        test_count=0,
        failures=failures,
        locations=find_locations([*lines, *failures]),
        example_index=lines.index(format_example(example)) if example else None,
        example_call=example.call if example else "",
    )


def _adjust_section(section: ExerciseSection, record: StudentRecord) -> ExerciseSection:
    """Return `section` with this student's review, override or excusal, if there is one."""
    name = section.name
    review, is_extra_credit = record.reviews.get(name), name in record.extra_credit
    if not (review or is_extra_credit or record.excused or find_part_change(record, name)):
        return section
    mark = get_exercise_mark(record, name)
    section = replace(
        section,
        status=mark.outcome,
        status_label=OUTCOME_LABELS[mark.outcome],
        score_text=_format_mark(mark),
        is_extra_credit=is_extra_credit,
    )
    if not review:
        return section
    return replace(
        section,
        rubric_rows=_format_rubric_rows(record.exercises[name], review),
        review_notice=_REVIEW_NOTICES.get(mark.outcome, ""),
        review_comments=review.comments,
    )


def _format_mark(mark: PartMark) -> str:
    if mark.is_overridden:
        return f"{format_score_fraction(mark.score, mark.max_score)}, overridden"
    if mark.outcome in ("missing", "excused"):
        return ""
    return format_score_fraction(mark.score, mark.max_score)


def _format_rubric_rows(result: ExerciseResult, review: ExerciseReview) -> list[RubricRow]:
    """Return the marked items, after the tests' share of the score if they have one."""
    rows = [
        RubricRow(
            item.title,
            ": ".join(filter(None, (item.level, item.description))),
            _format_item_score(item),
        )
        for item in review.items
    ]
    if result.max_score and (rows or review.score is None):
        rows.insert(
            0, RubricRow("Tests", "", format_score_fraction(result.score, result.max_score))
        )
    return rows


def _format_item_score(item: ScoredItem) -> str:
    if item.max_score:
        return format_score_fraction(item.score, item.max_score)
    return (
        f"+{format_score(item.score)} extra credit" if item.score > 0 else format_score(item.score)
    )


def _format_failure(test: TestResult) -> str:
    status_label = _TEST_STATUS_LABELS.get(test.status, test.status)
    reason = f"your code {test.detail}" if test.detail else status_label
    location = f" ({format_test_location(test)})" if test.file else ""
    credit = f", and earned {test.partial_credit:.0%} of its points" if test.partial_credit else ""
    return f"{test.name}: {reason}{location}{credit}"


def _format_exercise_row(section: ExerciseSection) -> tuple[str, str]:
    label = f"{section.name} (extra credit)" if section.is_extra_credit else section.name
    return label, section.score_text or section.status_label


def _format_quiz_row(name: str, record: StudentRecord, count_quizzes: bool) -> tuple[str, str]:
    label = f"Quiz {name}" if count_quizzes else f"Quiz {name} (not in the total)"
    mark = get_quiz_mark(record, name)
    return label, _format_mark(mark) or OUTCOME_LABELS[mark.outcome]


def _format_slip_day_notes(record: StudentRecord) -> list[str]:
    days = record.slip_days_left
    return [] if days is None else [f"You have {format_count(days, 'slip day')} left."]


def _format_notes(record: StudentRecord) -> list[str]:
    """Return the notes on the submission itself: its time, quiz problems and ignored files."""
    notes = [*record.notes]
    if record.submitted_at:
        notes.insert(0, f"Handed in {record.submitted_at.isoformat(' ', 'minutes')}.")
    notes += [
        f"Quiz {name}: {quiz.problem}" for name, quiz in record.quizzes.items() if quiz.problem
    ]
    ignored_files = [file for file in record.ignored if not file.is_packaging]
    for file in ignored_files[:_MAX_IGNORED_FILES_LISTED]:
        notes.append(f"Not graded: {file.path} ({file.reason})")
    if (omitted_count := len(ignored_files) - _MAX_IGNORED_FILES_LISTED) > 0:
        notes.append(f"Not graded: {omitted_count} more.")
    return notes
