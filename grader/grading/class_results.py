"""Assembles results.json from the students' records, with warnings about the class."""

from msgspec import Struct

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.adjustments import Adjustments
from grader.results.messages import is_not_started
from grader.results.records import (
    RESULTS_FORMAT,
    AttentionItem,
    ClassResults,
    IgnoredFile,
    StudentRecord,
)
from grader.reviews.store import ReviewStore
from grader.submissions.roster_matching import Student
from grader.submissions.stored_submissions import SERVER_LAYOUT
from grader.util.text import format_count


class DownloadSummary(Struct):
    """What a run records about its inputs, apart from the students."""

    layout_name: str
    roster_path: str
    source_digests: dict[str, str]
    ignored: list[IgnoredFile]
    attention: list[AttentionItem]


def build_class_results(
    course: Course,
    assignment: Assignment,
    source: DownloadSummary,
    adjustments: Adjustments,
    students: dict[str, StudentRecord],
    review_store: ReviewStore,
) -> ClassResults:
    """Return the content of results.json: the `students` records, and class-wide warnings."""
    results = ClassResults(
        format=RESULTS_FORMAT,
        students=students,
        course=course.title,
        assignment=assignment.name,
        title=assignment.title,
        count_quizzes=assignment.policy.count_quizzes,
        download=source.layout_name,
        roster=source.roster_path,
        adjustments=str(adjustments.path),
        adjustment_paths=[*map(str, adjustments.paths)],
        basis=adjustments.basis,
        source_digests=source.source_digests,
        ignored=source.ignored,
        attention=[*source.attention, *adjustments.attention],
    )
    if any(record.lms_due for record in students.values()):  # An extension extends that date.
        results.attention = [item for item in results.attention if item not in adjustments.warnings]
    review_problems = review_store.find_unmatched_files(
        {key: record.ids for key, record in students.items()}
    )
    warnings = [*format_unattempted_warnings(results), *filter(None, review_problems.values())]
    results.attention += [AttentionItem("check", text) for text in warnings]
    untimed_count = sum(
        record.submitted and not record.submitted_at and record.score is not None
        for record in students.values()
    )
    is_several_assignments = not assignment.name and len(course.assignments) > 1
    scopes = (assignment, *(course.assignments.values() if is_several_assignments else ()))
    if (
        untimed_count
        and source.layout_name != SERVER_LAYOUT
        and any(scope.policy.due for scope in scopes)
    ):
        is_moodle = source.layout_name == "Moodle"
        worksheet_advice = " So can Moodle's grading worksheet, as --roster." if is_moodle else ""
        results.notes.append(
            f"The download gives no hand-in time for {format_count(untimed_count, 'student')}, so "
            "no late penalty applies to them. adjustments.csv can give times, under 'handed_in'."
            + worksheet_advice
        )
    has_times = any(record.submitted_at or record.late for record in students.values())
    if is_several_assignments and has_times and any(scope.policy.due for scope in scopes):
        results.notes.append(
            "A student's hand-in time applies only to the last assignment that they answered. For "
            "an earlier one's penalty, give its time in adjustments.csv, under 'handed_in'."
        )
    if is_several_assignments:
        results.notes.append(
            "These marks are for this download alone. For the term's marks, run `grader totals`."
        )
    return results


def list_students(results: ClassResults) -> list[Student]:
    return [
        Student(key, record.name, record.ids, is_on_roster=record.on_roster)
        for key, record in results.students.items()
    ]


def has_work_on(results: ClassResults, assignment: Assignment) -> bool:
    """Return whether `results` are of `assignment`, or of the whole course with work on it."""
    if results.assignment or not assignment.name:
        return results.assignment == assignment.name
    names = {*assignment.exercises}
    is_included = all(names <= record.exercises.keys() for record in results.students.values())
    return is_included and not (names and names <= {*find_unattempted_exercises(results)})


def find_unattempted_exercises(results: ClassResults) -> list[str]:
    """Return the exercises that are missing, or still the stub, in every submission."""
    unattempted: dict[str, bool] = {}
    for record in results.students.values():
        for name, result in record.exercises.items():
            if result.score is not None:
                is_unattempted = result.status == "missing" or is_not_started(result)
                unattempted[name] = is_unattempted and unattempted.get(name, True)
    return [name for name in unattempted if unattempted[name]]


def format_unattempted_warnings(results: ClassResults) -> list[str]:
    """Return warnings about exercises that count in the maximum, but that nobody attempted."""
    names = find_unattempted_exercises(results)
    uncertain_names = [name for name in names if _may_have_solution(results, name)]
    advice = "" if results.assignment else " To grade one assignment, use --assignment."
    warnings = []
    if absent_names := [name for name in names if name not in uncertain_names]:
        has_unread_work = any(map(_is_unread, results.students.values()))
        caveat = ", unless it is in work that could not be read" if has_unread_work else ""
        warnings.append(
            f"Nobody handed in {', '.join(absent_names)}, "
            f"which the maximum includes{caveat}.{advice}"
        )
    if uncertain_names:
        warnings.append(
            f"No finished answer to {', '.join(uncertain_names)} has been marked, though the "
            f"maximum includes it. Some work is unfinished, unmarked or unrecognised.{advice}"
        )
    return warnings


def _may_have_solution(results: ClassResults, name: str) -> bool:
    """Return whether any submitted file, graded or not, could solve the exercise `name`."""
    records = [record for record in results.students.values() if record.submitted]
    ignored = [*results.ignored, *(item for record in records for item in record.ignored)]
    return any(
        record.exercises[name].status != "missing" for record in records if not _is_unread(record)
    ) or any(name.casefold() in item.path.casefold() for item in ignored)


def _is_unread(record: StudentRecord) -> bool:
    """Return whether no file of the submission could be read, as with a corrupt zip."""
    return not record.source_paths and any(item.kind == "unreadable" for item in record.attention)
