"""The file to upload, and the column lookup, that the Canvas and Moodle exports share."""

import re
from dataclasses import dataclass, field

from grader.grading.class_results import format_unattempted_warnings
from grader.results.records import ClassResults, StudentRecord
from grader.submissions.roster import Roster, RosterEntry
from grader.submissions.roster_matching import Student, match_gradebook_entries
from grader.util.tables import Table, normalize_heading
from grader.util.text import (
    format_count,
    format_score,
    format_suggestion,
    round_score,
    truncate_text,
)

# Canvas writes "Lab 1 (7712)", and Moodle "Assignment: Lab 1 (Real)".
_TITLE_SUFFIX = re.compile(r" \((?:\d+|Real)\)$")


@dataclass
class GradebookUpload:
    """The CSV rows for a gradebook, and the notes to show the teacher."""

    results: ClassResults
    rows: list[list[str]] = field(default_factory=list)
    written_keys: set[str] = field(default_factory=set)  # of the students in `rows`
    notes: list[str] = field(default_factory=list)
    # For a Moodle worksheet: the rows that were filled in, by student key.
    worksheet_rows: dict[str, list[str]] = field(default_factory=dict)
    gradebook_max_score: float | None = None  # set only if scores are scaled to it

    @property
    def course_max_score(self) -> float:
        return next((record.max_score for record in self.results.students.values()), 0.0)

    def scale_to(self, gradebook_max_score: float) -> None:
        if (
            self.course_max_score
            and gradebook_max_score
            and gradebook_max_score != self.course_max_score
        ):
            self.gradebook_max_score = gradebook_max_score
            self.notes.append(
                f"Marks were scaled from {format_score(self.course_max_score)} to the "
                f"gradebook's maximum of {format_score(gradebook_max_score)}."
            )

    def add_score(self, key: str, max_score: float | None = None) -> str:
        """Count the student as written, and return their scaled score, capped at `max_score`."""
        score = self.results.students[key].score
        if score is None:
            raise ValueError(f"{key} has no mark to write.")
        if self.gradebook_max_score:
            score *= self.gradebook_max_score / self.course_max_score
        self.written_keys.add(key)
        return f"{round_score(score if max_score is None else min(score, max_score)):.2f}"

    def unscale_score(self, gradebook_score: float) -> float:
        """Return a score of the gradebook in the course's points."""
        factor = self.course_max_score / self.gradebook_max_score if self.gradebook_max_score else 1
        return round_score(gradebook_score * factor)

    def match_student_keys(self, gradebook: Roster) -> dict[RosterEntry, str]:
        """Return the student key of each person in `gradebook` who is in the results."""
        students = [
            Student(key, record.name, record.ids) for key, record in self.results.students.items()
        ]
        owners = match_gradebook_entries(students, gradebook.entries)
        return {person: student.key for person, student in owners.items()}

    def format_report(self) -> list[str]:
        return [*self.format_omissions(), *format_unattempted_warnings(self.results), *self.notes]

    def format_omissions(self) -> list[str]:
        """Return a sentence for each reason that students are not in the file."""
        keys_by_reason: dict[str, list[str]] = {}
        for key, record in self.results.students.items():
            if key not in self.written_keys:
                keys_by_reason.setdefault(_get_omission_reason(record), []).append(key)
        return [
            f"Left out {format_count(len(keys), 'student')} {reason}: "
            f"{truncate_text(', '.join(keys), 400)}."
            for reason, keys in keys_by_reason.items()
        ]


def _get_omission_reason(record: StudentRecord) -> str:
    if record.excused:
        return "to excuse by hand"
    if record.score is not None:
        return "with a mark, but no known place in the gradebook"
    return "whose work has no mark yet" if record.submitted else "who handed in nothing"


def find_column(
    table: Table, candidate_indexes: list[int], results: ClassResults, column_name: str | None
) -> int | None:
    """Return the index of `column_name` or, without one, of the assignment's title, or None."""
    cells = table.header.cells
    for title in (
        [column_name] if column_name else filter(None, (results.title, results.assignment))
    ):
        matches = [index for index in candidate_indexes if cells[index] == title]
        matches = matches or [
            index
            for index in candidate_indexes
            if normalize_heading(title) in _get_title_variants(cells[index])
        ]
        if len(matches) > 1:
            choices = " or ".join(f"'{cells[index]}'" for index in matches)
            raise table.create_error(f"'{title}' could be {choices}. Name one with --column.")
        if matches:
            return matches[0]
    if column_name:
        suggestion = format_suggestion(column_name, [cells[index] for index in candidate_indexes])
        raise table.create_error(f"has no column '{column_name}'. {suggestion}")
    return None


def format_new_column_note(title: str) -> str:
    return (
        f"The gradebook has no column '{title}', so the import will offer to make one. "
        "To fill one that is there, name it with --column."
    )


def _get_title_variants(cell: str) -> set[str]:
    title = _TITLE_SUFFIX.sub("", cell)
    return {normalize_heading(title), normalize_heading(title.partition(": ")[2])} - {""}
