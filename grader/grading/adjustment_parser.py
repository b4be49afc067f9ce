"""Parses and validates the rows of an adjustments file."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.course.assignments import Assignment
from grader.course.deadlines import parse_datetime, parse_duration
from grader.course.exercise import Exercise
from grader.course.layout import to_module_name
from grader.course.model import Course
from grader.study.quiz.rules import parse_extra_time
from grader.submissions.roster_matching import Student
from grader.submissions.student_index import StudentIndex
from grader.util.errors import UserError
from grader.util.tables import Row, Table, normalize_heading, parse_number, read_table
from grader.util.text import format_score, format_suggestion, truncate_text

# Each column role, with its accepted headings. `compute_basis` hashes the role names.
HEADINGS_BY_ROLE = {
    "student": "student id studentid key username email",
    "assignment": "assignment",
    "exercise": "exercise quiz",
    "extension": "extension due",
    "handed_in": "handedin submitted",
    "override": "override mark score grade",
    "answer_digest": "answerdigest",
    "bonus": "bonus",
    "excused": "excused excuse excusal",
    "file": "file",
    "attempt": "attempt",
    "extra_time": "extratime timelimit",
    "slip_days": "slipdays slipday slip extraslipdays latedays",
    "comment": "comment comments feedback",
    "private": "name note notes remark remarks reason private",
}
_ROLES_BY_HEADING = {
    word: role for role, words in HEADINGS_BY_ROLE.items() for word in words.split()
}
_ASSIGNMENT_ROLES = {"extension", "handed_in", "bonus", "attempt", "slip_days"}
_SCOPE_ROLES = {"student", "assignment", "exercise"}
# These apply to the whole term, so a row needs no assignment, and `basis` omits them.
# "quiz_extension" is an extension in a row that names a quiz.
TERM_ROLES = {"slip_days", "extra_time", "quiz_extension"}
_HEADER_ADVICE = "It needs a 'student' column, and others such as extension, override or comment."
_EXCUSED_VALUES = dict.fromkeys(("yes", "y", "true", "x", "1", "ex", "excused"), True)
_EXCUSED_VALUES |= dict.fromkeys(("no", "n", "false", "0"), False)


@dataclass(frozen=True, eq=False)
class AdjustmentLine:
    """One parsed row of an adjustments file."""

    table: Table
    row: Row
    identifiers: list[str]  # the non-empty cells of the student columns
    name: str
    part: str  # an exercise name, a quiz name or TOTAL
    values: dict[str, Any]  # parsed, by column role
    cells: dict[str, str]  # unparsed, by column role

    @property
    def student(self) -> str:
        return self.identifiers[0]

    def make_error(self, message: str) -> UserError:
        return self.table.create_error(message, self.row)

    def format_location(self, origin: "AdjustmentLine") -> str:
        """Return "line N", with the file's path if `origin` is in another file."""
        suffix = "" if origin.table is self.table else f" of {self.table.path}"
        return f"line {self.row.line}{suffix}"

    def resolve_student(self, index: StudentIndex) -> Student | None:
        try:
            return index.resolve_student(self.identifiers, self.name)
        except ValueError as error:
            raise self.make_error(str(error)) from None


def read_adjustment_table(path: Path) -> Table:
    return read_table(path, _score_header, _HEADER_ADVICE)


def parse_adjustment_lines(
    table: Table, course: Course, assignment: Assignment
) -> list[AdjustmentLine]:
    """Return the rows of `table` that apply to `assignment`. Raises UserError for invalid rows."""
    return _AdjustmentParser(table, course, assignment).parse_rows()


def _score_header(cells: list[str]) -> int:
    """Return how many column roles `cells` name, or 0 if none is the student."""
    roles = {_ROLES_BY_HEADING.get(normalize_heading(cell)) for cell in cells} - {None}
    return len(roles) if "student" in roles else 0


class _AdjustmentParser:
    """Parses and validates the rows of one adjustments table."""

    def __init__(self, table: Table, course: Course, assignment: Assignment) -> None:
        self._table = table
        self._course = course
        self._assignment = assignment
        self._quiz_names = course.get_assignment(None).quizzes
        self._columns: dict[str, int] = {}
        headings = [normalize_heading(cell) for cell in table.header.cells]
        self._student_indexes = [
            index
            for index, column_heading in enumerate(headings)
            if _ROLES_BY_HEADING.get(column_heading) == "student"
        ]
        self._name_index = headings.index("name") if "name" in headings else None
        for index, cell in enumerate(table.header.cells):
            role = _ROLES_BY_HEADING.get(normalize_heading(cell))
            if role == "private" or not any(row.cells[index] for row in table.rows):
                continue
            if role is None:
                # Ignoring it could lose an adjustment whose column is misspelt.
                suggestion = format_suggestion(cell, [*HEADINGS_BY_ROLE])
                advice = f"{suggestion} Call a column of your own 'note'."
                raise table.create_error(
                    f"column {index + 1}, '{truncate_text(cell, 40)}', is unknown. {advice}"
                )
            if self._columns.setdefault(role, index) != index and role != "student":
                raise table.create_error(f"two columns give the {role}. Keep just one.")

    def parse_rows(self) -> list[AdjustmentLine]:
        lines = []
        for row in self._table.rows:
            try:
                lines.append(self._parse_row(row))
            except ValueError as error:
                raise self._table.create_error(str(error), row) from None
        return [line for line in lines if line.values]

    def _parse_row(self, row: Row) -> AdjustmentLine:
        """Parse `row`, omitting the values for another assignment. Raises ValueError if invalid."""
        cells = {
            role: row.cells[index] for role, index in self._columns.items() if row.cells[index]
        }
        identifiers = [row.cells[index] for index in self._student_indexes if row.cells[index]]
        if cells and not identifiers:
            raise ValueError("this row names no student. Fill in the 'student' column.")
        assignment_name = _resolve_name(
            cells.get("assignment", ""), [*self._course.assignments], "assignment"
        )
        scope = self._course.get_assignment(assignment_name or None)
        entered_name = to_module_name(cells.get("exercise", ""))
        part = _resolve_name(entered_name, [*scope.exercises, *scope.quizzes], "exercise")
        values = {
            role: self._parse_cell(role, cells[role], part) for role in cells.keys() - _SCOPE_ROLES
        }
        values = {role: value for role, value in values.items() if value is not False}
        if "override" in values and "excused" in values:
            raise ValueError("a mark cannot be both overridden and excused. Keep just one.")
        if "override" not in values or part not in self._course.exercises:
            values.pop("answer_digest", None)  # It only limits the override of an exercise.
        assignment = self._assignment
        if part and "extension" in values:
            values["quiz_extension"] = values.pop("extension")
        term_values = {role: values.pop(role) for role in TERM_ROLES & values.keys()}
        if term_values and not (assignment_name or part) and values.keys() == {"comment"}:
            return self._create_line(row, identifiers, part, values | term_values, cells)
        is_applicable = self._is_applicable(assignment_name, part, values)
        changes_quiz = part not in ("", *assignment.exercises) and values.keys() - {"comment"}
        if is_applicable and changes_quiz and not assignment.policy.count_quizzes:
            raise ValueError(f"the quiz {part} is not in the total, so it has no mark to change.")
        if is_applicable and "override" in values:
            self._check_override(values["override"], part)
        if not is_applicable:
            values, cells = {}, {role: cells[role] for role in cells.keys() & term_values.keys()}
        return self._create_line(row, identifiers, part, values | term_values, cells)

    def _create_line(
        self,
        row: Row,
        identifiers: list[str],
        part: str,
        values: dict[str, Any],
        cells: dict[str, str],
    ) -> AdjustmentLine:
        name = "" if self._name_index is None else row.cells[self._name_index]
        return AdjustmentLine(self._table, row, identifiers, name, part, values, cells)

    def _is_applicable(self, assignment_name: str, part: str, values: dict[str, Any]) -> bool:
        """Return whether a row applies to the graded assignment. Raises ValueError if unclear."""
        graded = self._assignment
        if part:
            is_in_scope = not assignment_name or graded.name in ("", assignment_name)
            return is_in_scope and part in (*graded.exercises, *graded.quizzes)
        if len(self._course.assignments) < 2 or assignment_name == graded.name:
            return True
        if assignment_name:
            return False
        if values.keys() <= {"extension"} and not isinstance(values.get("extension"), datetime):
            return True  # Extra time, as an accommodation, applies to every assignment.
        choices = ", ".join(self._course.assignments)
        raise ValueError(f"say in an 'assignment' column which this is for: {choices}.")

    def _parse_cell(self, role: str, cell: str, part: str) -> Any:
        time_zone = self._assignment.policy.timezone
        is_quiz = part in self._quiz_names
        if role == "extra_time" and part and not is_quiz:
            raise ValueError("'extra_time' is for quizzes. For more days, use 'extension'.")
        # If an exercise has the quiz's name, the extension may be meant for its assignment.
        is_quiz_extension = role == "extension" and is_quiz and part not in self._course.exercises
        if role in _ASSIGNMENT_ROLES and part and not is_quiz_extension:
            raise ValueError(f"'{role}' is for a whole assignment. Give it a row with no exercise.")
        match role:
            case "extension" if re.fullmatch(r"[1-9][\d.,]{0,3}", cell):
                raise ValueError(f"an extension of {cell} what? Write '{cell} days', or a date.")
            case "extension" if (span := parse_duration(cell)) is not None:
                return span
            case "extension" | "handed_in":
                return parse_datetime(cell, time_zone)
            case "override" | "bonus":
                return parse_number(cell)
            case "extra_time":
                return parse_extra_time(cell)
            case "attempt" | "slip_days":
                return _parse_count(cell, role)
            case "excused" if cell.casefold() not in _EXCUSED_VALUES:
                raise ValueError(f"'excused' must be yes or no, not '{truncate_text(cell, 40)}'.")
            case "excused":
                return _EXCUSED_VALUES[cell.casefold()]
            case "file" if part not in self._course.exercises:
                raise ValueError("say in the 'exercise' column which exercise this file answers.")
        return cell

    def _check_override(self, score: float, part: str) -> None:
        if score < 0:
            raise ValueError("an override is the mark itself. To take points off, use 'bonus'.")
        if part in self._course.exercises:
            max_score = _get_highest_score(self._course.exercises[part])
        elif part or self._assignment.policy.count_quizzes:
            return
        else:
            max_score = sum(
                _get_highest_score(self._course.exercises[name])
                for name in self._assignment.exercises
            )
        if score > max_score + 0.005:
            raise ValueError(
                f"{format_score(score)} is above the maximum of {format_score(max_score)}. "
                "For extra credit, use 'bonus'."
            )


def _parse_count(cell: str, role: str) -> int:
    minimum = 1 if role == "attempt" else 0
    match = re.fullmatch(r"(?i)[#+]?(\d{1,6})(?:[.,]0{0,2})? ?(?:d|days?)?", cell)
    if not match or (count := int(match[1])) < minimum:
        raise ValueError(
            f"'{role}' must be a whole number from {minimum}, not '{truncate_text(cell, 40)}'."
        )
    return count


def _get_highest_score(exercise: Exercise) -> float:
    """Return the exercise's maximum, plus its rubric's extra credit."""
    return exercise.points + sum(max(item.points, 0) for item in exercise.rubric)


def _resolve_name(entered_name: str, names: list[str], category: str) -> str:
    """Return the item of `names` that matches `entered_name`, ignoring case and punctuation."""
    if not entered_name or entered_name in names:
        return entered_name
    for name in names:
        if normalize_heading(name) == normalize_heading(entered_name):
            return name
    raise ValueError(
        f"there is no {category} '{truncate_text(entered_name, 40)}' here. "
        f"{format_suggestion(entered_name, names)}"
    )
