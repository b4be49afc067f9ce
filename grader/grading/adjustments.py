"""Reads the teacher's adjustments.csv: extensions, overrides, excusals and comments."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from grader.course.assignments import Assignment
from grader.course.deadlines import Duration
from grader.course.model import Course
from grader.grading.adjustment_files import deduplicate_paths, find_default_files
from grader.grading.adjustment_parser import (
    HEADINGS_BY_ROLE,
    TERM_ROLES,
    AdjustmentLine,
    parse_adjustment_lines,
    read_adjustment_table,
)
from grader.grading.basis import compute_basis
from grader.results.records import AttentionItem
from grader.study.quiz.rules import ExtraTime
from grader.submissions.roster_matching import Student
from grader.submissions.student_index import StudentIndex
from grader.util.tables import Table
from grader.util.text import find_nearest_name

TOTAL = ""  # the `part` of an adjustment that applies to the assignment's total
NO_ANSWER_DIGEST = "none"  # the `answer_digest` of an exercise that was not submitted
_ADDITIVE_ROLES = ("bonus", "slip_days")
_MAX_EMPTY_FILE_BYTES = len("\ufeff\r\n".encode())  # a byte order mark and a line break
_NO_DUE_DATE_WARNING = (
    "this extension changes no penalty, since course.yaml gives no 'due' to extend."
)


@dataclass
class Adjustment:
    """One student's merged adjustments. Mapping keys are exercise names, quiz names or TOTAL."""

    extension: datetime | Duration | None = None
    submitted_at: datetime | None = None
    overrides: dict[str, float] = field(default_factory=dict)
    answer_digests: dict[str, str] = field(default_factory=dict)  # to which overrides are limited
    bonus: float = 0.0
    excused: set[str] = field(default_factory=set)
    files: dict[str, str] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    attempt_number: int | None = None  # of the attempt that counts, whatever the policy
    slip_days: int = 0  # in addition to the course's, for the whole term
    extra_time: dict[str, ExtraTime] = field(default_factory=dict)  # TOTAL is for every quiz
    quiz_extensions: dict[str, datetime | Duration] = field(default_factory=dict)
    # For a whole course with several assignments: the adjustment of each, by name.
    by_assignment: "dict[str, Adjustment]" = field(default_factory=dict)

    def select_overrides(self, answer_digests: Mapping[str, str]) -> dict[str, float]:
        """Return the overrides that apply to an attempt with `answer_digests`."""
        return {
            name: score
            for name, score in self.overrides.items()
            if self.answer_digests.get(name) in (None, answer_digests.get(name, NO_ANSWER_DIGEST))
        }


@dataclass
class Adjustments:
    """The rows of all adjustments files that apply to one assignment."""

    path: Path  # the first of `paths` or, if there is none, the default
    paths: list[Path]
    lines: list[AdjustmentLine]
    basis: str  # changes whenever these adjustments or the assignment's policy do
    has_files: bool
    warnings: list[AttentionItem]  # about the rows themselves, whoever the students are
    attention: list[AttentionItem] = field(default_factory=list)  # set by `assign_to_students`
    by_assignment: "dict[str, Adjustments]" = field(default_factory=dict)  # as in `Adjustment`

    def format_rows(self, identifiers: Sequence[str]) -> list[list[str]]:
        """Return CSV rows keyed by `identifiers`, without the teacher's private columns."""
        used_roles = {role for line in self.lines for role in line.cells} - {"student"}
        roles = [role for role in HEADINGS_BY_ROLE if role in used_roles]
        return [["student", *roles]] + [
            [identifier, *(line.cells.get(role, "") for role in roles)]
            for identifier, line in zip(identifiers, self.lines, strict=True)
        ]

    def assign_to_students(self, students: list[Student]) -> dict[str, Adjustment]:
        """Return every student's adjustment, by student key."""
        adjustments_by_key = {student.key: Adjustment() for student in students}
        index = StudentIndex(students if self.lines else ())
        has_roster = any(student.is_on_roster is not None for student in students)
        keys_by_line = {}
        self.attention = [*self.warnings]
        for line in self.lines:
            if student := line.resolve_student(index):
                keys_by_line[line] = student.key
                continue
            nearest_key = find_nearest_name(line.student, [*adjustments_by_key])
            text = f"'{line.student}' matches no student" + (
                f" ({nearest_key}?)" if nearest_key else ""
            )
            # Without a roster, it may be someone who has not submitted yet.
            if has_roster:
                raise line.make_error(f"{text}. Correct or remove the row.")
            warning = line.make_error(f"{text}, so the row was not applied.")
            self.attention.append(AttentionItem("unmatched", str(warning)))
        adjustments_by_key |= self.merge_lines(keys_by_line)
        for name, adjustments in self.by_assignment.items():
            for key, adjustment in adjustments.assign_to_students(students).items():
                adjustments_by_key[key].by_assignment[name] = adjustment
            self.attention = [*dict.fromkeys(self.attention + adjustments.attention)]
        return adjustments_by_key

    @staticmethod
    def merge_lines(keys_by_line: Mapping[AdjustmentLine, str]) -> dict[str, Adjustment]:
        """Merge the lines of each student key. Raises UserError if two conflict."""
        merged: dict[str, Adjustment] = {}
        first_lines: dict[tuple[str, str, str], AdjustmentLine] = {}
        first_additive_lines: dict[tuple[str, str, float], AdjustmentLine] = {}
        for line, key in keys_by_line.items():
            for column in line.values.keys() - {"comment", *_ADDITIVE_ROLES}:
                setting = "score" if column in ("override", "excused") else column
                first = first_lines.setdefault((key, line.part, setting), line)
                if first.values.get(column) != line.values[column]:
                    location = first.format_location(line)
                    raise line.make_error(f"this contradicts {location}. Keep just one.")
            # One file may be a copy of the other, in which case an amount would count twice.
            for role in _ADDITIVE_ROLES:
                if amount := line.values.get(role):
                    first = first_additive_lines.setdefault((key, role, amount), line)
                    if first.table is not line.table:
                        raise line.make_error(
                            f"this repeats the {role} on {first.format_location(line)}. "
                            "Keep just one, with their sum if both count."
                        )
            _apply_line(merged.setdefault(key, Adjustment()), line)
        return merged


def read_adjustments(
    course: Course, assignment: Assignment, paths: Path | Sequence[Path] | None = None
) -> Adjustments:
    """Read the rows of `paths` (default: the course's file) that apply to `assignment`."""
    paths = [paths] if isinstance(paths, Path) else paths
    paths = deduplicate_paths(paths or find_default_files([course.root]))
    tables = [
        read_adjustment_table(path) for path in paths if path.stat().st_size > _MAX_EMPTY_FILE_BYTES
    ]
    adjustments = _parse_tables(course, assignment, paths, tables)
    if not assignment.name and len(course.assignments) > 1:
        adjustments.by_assignment = {
            name: _parse_tables(course, other, paths, tables)
            for name, other in course.assignments.items()
        }
    return adjustments


def _parse_tables(
    course: Course, assignment: Assignment, paths: list[Path], tables: list[Table]
) -> Adjustments:
    lines = [line for table in tables for line in parse_adjustment_lines(table, course, assignment)]
    rows = [
        (line.student, line.part, {role: line.values[role] for role in roles})
        for line in lines
        if (roles := line.values.keys() - TERM_ROLES)
    ]
    basis = compute_basis(course, assignment, rows)
    warnings = [
        AttentionItem("check", str(line.make_error(_NO_DUE_DATE_WARNING)))
        for line in lines
        if "extension" in line.values
        and not assignment.policy.due
        # Extra time with no assignment holds for whichever ones have a due date.
        and ("assignment" in line.cells or len(course.assignments) < 2)
    ]
    paths = [path.absolute() for path in paths]
    first_path = paths[0] if paths else (course.root / "adjustments.csv").absolute()
    return Adjustments(first_path, paths, lines, basis, bool(tables), warnings)


def _apply_line(adjustment: Adjustment, line: AdjustmentLine) -> None:
    values = line.values
    adjustment.extension = values.get("extension", adjustment.extension)
    adjustment.submitted_at = values.get("handed_in", adjustment.submitted_at)
    adjustment.bonus += values.get("bonus", 0)
    adjustment.slip_days += values.get("slip_days", 0)
    adjustment.attempt_number = values.get("attempt", adjustment.attempt_number)
    if "override" in values:
        adjustment.overrides[line.part] = values["override"]
    if "answer_digest" in values:
        adjustment.answer_digests[line.part] = values["answer_digest"]
    if "excused" in values:
        adjustment.excused.add(line.part)
    if "extra_time" in values:
        adjustment.extra_time[line.part] = values["extra_time"]
    if "quiz_extension" in values:
        adjustment.quiz_extensions[line.part] = values["quiz_extension"]
    if "file" in values:
        adjustment.files[line.part] = values["file"]
    if "comment" in values:
        prefix = f"{line.part}: " if line.part else ""
        if (comment := prefix + values["comment"]) not in adjustment.comments:
            adjustment.comments.append(comment)
