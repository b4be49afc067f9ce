"""Adapts the server's adjustments to an uploaded gradebook, in which students have other keys."""

from collections.abc import Mapping
from pathlib import Path

from grader.grading.adjustment_parser import read_adjustment_table
from grader.submissions.roster import read_roster
from grader.submissions.roster_matching import Student, match_roster
from grader.submissions.student_index import StudentIndex, split_identifier
from grader.util.log import log_and_suppress
from grader.util.tables import format_csv


def translate_adjustments(path: Path, students: Mapping[str, Student], gradebook_path: Path) -> str:
    """Return the CSV in `path`, with each "key:KEY" of `students` as an ID in the gradebook.

    A student whom the gradebook lacks keeps their key, for `grade` to report. Raises UserError.
    """
    index = StudentIndex(match_roster([], read_roster(gradebook_path)))

    def translate_cell(cell: str) -> str:
        kind, key = split_identifier(cell)
        if kind == "key" and (student := students.get(key)):
            for identifier in (*student.ids.values(), student.name):
                with log_and_suppress(ValueError, action=f"find {identifier!r} in the gradebook"):
                    if index.resolve_student([identifier], student.name):
                        return identifier
        return cell

    table = read_adjustment_table(path)
    return format_csv([*map(translate_cell, row.cells)] for row in (table.header, *table.rows))
