"""The `grader totals` command."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.common import course_option, load_current_course, print_text

if TYPE_CHECKING:
    from grader.grading.totals import Column, StudentRow

_MAX_LISTED_STUDENTS = 8
_STATUS_DESCRIPTIONS = {
    "missing": "Nothing handed in, which counts as 0",
    "excused": "Excused, which is left out of the total",
    "unmarked": "No final mark yet, and so no total (its report says why)",
    "unmatched": "Cannot be recognized here, and so no total (grade with --roster)",
}


@click.command()
@click.option(
    "--out",
    "output_path",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="CSV",
    help="The file to write.",
)
@click.option(
    "--so-far",
    "omits_ungraded",
    is_flag=True,
    help="Leave out assignments that are not graded yet.",
)
@course_option
def totals(output_path: Path, omits_ungraded: bool) -> None:
    """Combine each assignment's final marks into a total for the term.

    It reads what `grader grade` last wrote for each assignment. The exit status is 1 if an
    assignment is missing or stale, or if a student's work has no final mark.
    """
    from grader.grading.totals import compute_term_totals
    from grader.grading.totals_file import write_totals
    from grader.util.text import format_count

    if output_path.suffix.lower() in (".xlsx", ".xls"):
        raise click.UsageError("The totals are a CSV file. End --out in .csv.")
    course = load_current_course()
    term = compute_term_totals(course, omits_ungraded)
    for column in term.columns:
        _show_column(column, term.rows)
    write_totals(term, output_path)
    total_count = sum(row.total.score is not None for row in term.rows)
    qualifier = (
        " so far" if omits_ungraded and any(column.is_ungraded for column in term.columns) else ""
    )
    print_text(
        f"\nWrote {output_path}: {format_count(len(term.rows), 'student')}, "
        f"{total_count:,} with a total{qualifier}."
    )
    if not omits_ungraded and term.rows and any(column.is_ungraded for column in term.columns):
        print_text("For totals of the assignments that are graded, add --so-far.")
    if not term.is_complete:
        raise SystemExit(1)


def _show_column(column: "Column", rows: "list[StudentRow]") -> None:
    if column.source is None:
        state = "missing" if column.is_ungraded else "stale"
        print_text(f"{column.heading}: {state}. {column.error}", fg="yellow")
        return
    name = column.assignment.name
    scope = "a grading of the whole course, in " if column.source.is_extracted else ""
    print_text(f"{column.heading}: from {scope}{column.source.path}", bold=True)
    for note in column.source.notes:
        print_text(f"  {note}")
    omitted_description = (
        f"Graded only in {', '.join(map(str, column.other_directories))}, and so no total "
        "(grade all the work as one download, or delete those results)"
    )
    for status, description in (_STATUS_DESCRIPTIONS | {"omitted": omitted_description}).items():
        _show_students(
            description, [row.student.key for row in rows if row.marks[name].status == status]
        )
    records = column.source.results.students
    unlisted_keys = [key for key, record in records.items() if record.on_roster is False]
    _show_students("Matches nobody on the roster, and may be another student's", unlisted_keys)
    _show_students("Dropped", [row.student.key for row in rows if name in row.total.dropped_names])


def _show_students(description: str, keys: list[str]) -> None:
    if keys:
        omitted_count = len(keys) - _MAX_LISTED_STUDENTS
        suffix = f" and {omitted_count:,} more" if omitted_count > 0 else ""
        print_text(f"  {description}: {', '.join(keys[:_MAX_LISTED_STUDENTS])}{suffix}")
