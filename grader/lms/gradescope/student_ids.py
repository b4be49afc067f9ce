"""Translates the students in adjustments to the two IDs that Gradescope has: email and SID."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.adjustment_files import find_export_files, require_all_used
from grader.grading.adjustments import Adjustments, read_adjustments
from grader.reporting.output_directory import RESULTS_FILENAME
from grader.results.records import ClassResults, get_last_output_directory, read_results
from grader.submissions.roster import read_roster
from grader.submissions.roster_matching import Student, match_roster
from grader.submissions.student_index import StudentIndex, split_identifier


class PackagedStudent(msgspec.Struct, frozen=True):
    """Links an SID to an email address, so that a row applies if Gradescope has either."""

    sid: str
    email: str


def build_adjustment_rows(
    course: Course, assignment: Assignment
) -> tuple[list[list[str]], list[PackagedStudent]]:
    """Return the rows for the package, keyed by email or `id:SID`, and the roster's IDs.

    The inputs are those that `grade` last used, or else the default files."""
    scopes = (assignment, course.get_assignment(None))
    output_directories = [get_last_output_directory(course, scope) for scope in scopes]
    results_paths = [directory / RESULTS_FILENAME for directory in output_directories]
    results = next((read_results(path) for path in results_paths if path.is_file()), None)
    directories = [course.root, *output_directories]
    paths = find_export_files(results, directories)
    require_all_used(directories, paths)
    adjustments = read_adjustments(course, assignment, paths)
    if not adjustments.lines:
        return [], []
    roster_path = _find_roster(results, directories)
    students = match_roster([], read_roster(roster_path)) if roster_path else []
    identifiers = _translate_identifiers(adjustments, students)
    # Two rows for one student may contradict each other, which must not first show on Gradescope.
    adjustments.merge_lines(dict(zip(adjustments.lines, identifiers, strict=True)))
    entries = [
        PackagedStudent(student.ids.get("id", ""), student.ids.get("email", ""))
        for student in students
    ]
    return adjustments.format_rows(identifiers), [
        entry for entry in entries if entry.sid and entry.email
    ]


def _find_roster(results: ClassResults | None, directories: Sequence[Path]) -> Path | None:
    paths = [Path(results.roster)] if results else []
    for directory in directories:
        paths += (
            path
            for path in sorted(directory.glob("*"))
            if path.name.casefold() in ("roster.csv", "roster.xlsx")
        )
    return next(filter(Path.is_file, paths), None)


def _translate_identifiers(adjustments: Adjustments, students: list[Student]) -> list[str]:
    """Return an email address or `id:SID` for each line. Raises UserError if there is neither."""
    index = StudentIndex(students)
    roster_kinds = {kind for student in students for kind in student.ids}
    identifiers = []
    for line in adjustments.lines:
        student = line.resolve_student(index)
        ids = student.ids if student else {}
        if not ids.keys() & {"email", "id"}:
            entered_ids = dict(map(_infer_kind, line.identifiers))
            # An ID of a kind that the roster lists, and that is not on it, is mistyped.
            ids = {kind: value for kind, value in entered_ids.items() if kind not in roster_kinds}
        if "email" in ids:
            identifiers.append(ids["email"].casefold())
        elif "id" in ids:
            identifiers.append(f"id:{ids['id']}")
        elif students and not student:
            raise line.make_error(f"'{line.student}' matches no student on the roster. Correct it.")
        else:
            raise line.make_error(
                f"write an email address or student ID for '{line.student}', since Gradescope has "
                "no other. An ID with letters needs a prefix, as in 'id:A0123'. Or put a "
                "roster.csv with usernames and email addresses in the course."
            )
    return identifiers


def _infer_kind(identifier: str) -> tuple[str, str]:
    """Return the kind ("email", "id" or "login", unless it has a prefix) and the value."""
    kind, value = split_identifier(identifier)
    return kind or ("email" if "@" in value else "id" if value.isdigit() else "login"), value
