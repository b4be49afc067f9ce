"""The terminal output of `grader grade`: the scores, and items for attention."""

import shutil
from collections import Counter
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import fmean, median

import click
from rich.cells import cell_len

from grader.cli.common import print_text, style_text
from grader.grading.pipeline import GradingOutcome
from grader.reporting import statistics
from grader.reporting.output_directory import (
    FEEDBACK_DIRECTORY,
    GRADES_FILENAME,
    REPORT_FILENAME,
    RESULTS_FILENAME,
)
from grader.reporting.student_view import (
    collapse_whitespace,
    format_display_name,
    format_optional_score,
    format_score_fraction,
    format_student_status,
)
from grader.results.records import ClassResults, StudentRecord
from grader.results.reviews import combine_scores
from grader.util.text import format_count, format_score, truncate_text

_MAX_STUDENT_ROWS = 30
_MAX_EXERCISE_COLUMNS = 6  # above this, exercises in which nobody has a score are omitted
_MAX_CONCERN_ITEMS = 4  # of each kind of concern
_STATUS_COLORS = {"untested": None, "passed": "green", "failed": "yellow", "missing": None}
_Cell = tuple[str, str | None]  # text and color


def show_outcome(outcome: GradingOutcome, output_directory: Path) -> None:
    results = outcome.results
    print_text(f"{results.title}: {format_count(len(results.students), 'student')}\n", bold=True)
    if len(results.students) <= _MAX_STUDENT_ROWS:
        _show_students(results)
    else:
        _show_exercises(results)
    if scores := statistics.get_final_scores(results):
        print_text(
            f"\nMedian {format_score_fraction(median(scores), statistics.get_max_score(results))}, "
            f"mean {format_score(fmean(scores))}, "
            f"lowest {format_score(scores[0])}, highest {format_score(scores[-1])}."
        )
    for concern in statistics.group_attention_messages(results):
        _show_concern(concern, results)
    print_text()
    for note in results.notes:
        print_text(note)
    if results.ignored:
        ignored_paths = _format_short_list([file.path for file in results.ignored])
        print_text(f"Ignored, as no student's: {ignored_paths}.")
    if outcome.backup_paths:
        backups = _format_short_list([_format_path(path) for path in outcome.backup_paths])
        print_text(f"Outputs that had been edited are kept as {backups}.", fg="yellow")
        print_text("Marks and comments of your own belong in adjustments.csv.")
    if outcome.cached_count:
        print_text(f"Reused earlier results for {format_count(outcome.cached_count, 'student')}.")
    report_path = _format_path(output_directory / REPORT_FILENAME)
    print_text(
        f"Wrote {GRADES_FILENAME}, {FEEDBACK_DIRECTORY}/ and {RESULTS_FILENAME}. Open {report_path}"
    )


def show_unused_adjustments(paths: Sequence[Path]) -> None:
    for path in paths:
        print_text(
            f"Not applied: {_format_path(path)}. To apply it, name it with --adjustments.",
            fg="yellow",
        )


def _show_students(results: ClassResults) -> None:
    """Print a row for each student, with as many exercise and quiz columns as fit."""
    records = results.students.values()
    first_record = next(iter(records))
    exercises = [
        name
        for name in first_record.exercises
        if any(
            record.exercises[name].status not in ("missing", "grader_error") for record in records
        )
    ]
    if len(first_record.exercises) <= _MAX_EXERCISE_COLUMNS:
        exercises = [*first_record.exercises]
    parts = [*exercises, *(f"quiz {name}" for name in first_record.quizzes)]
    names = Counter(record.name for record in records)
    rows = []
    for key, record in results.students.items():
        label = format_display_name(key, record) if names[record.name] > 1 else record.name or key
        rows.append(_build_student_row(label, record, exercises))
    width = shutil.get_terminal_size().columns
    for part_count, is_wrapped in product((len(parts), len(exercises), 0), (False, True)):
        header = _build_header(["Student", *parts[:part_count], "Raw", "Final", ""], is_wrapped)
        table = header + [row[: 1 + part_count] + row[-3:] for row in rows]
        if sum(_measure_columns(table)) + 2 * (len(table[0]) - 1) <= width:
            break
    _show_table(table, len(header))


def _build_header(headings: list[str], is_wrapped: bool) -> list[list[_Cell]]:
    """Return one row or, if `is_wrapped`, two: headings split at the last space or underscore."""
    if not is_wrapped:
        return [[(text, None) for text in headings]]
    halves = [text.replace("_", " ").rpartition(" ")[::2] for text in headings]
    return [[(text, None) for text in line] for line in zip(*halves, strict=True)]


def _build_student_row(label: str, record: StudentRecord, exercises: list[str]) -> list[_Cell]:
    row: list[_Cell] = [(truncate_text(collapse_whitespace(label), 28), None)]
    for name in exercises:
        result, review = record.exercises[name], record.reviews.get(name)
        score, _ = combine_scores(result, review)
        is_pending = result.status == "grader_error" or (review and review.score is None)
        placeholder = "?" if is_pending and record.submitted else "-"
        if result.status == "missing" and not (review and review.items):
            score = None
        row.append(
            (format_optional_score(score, placeholder), _STATUS_COLORS.get(result.status, "red"))
        )
    row += [(format_optional_score(quiz.score, "-"), None) for quiz in record.quizzes.values()]
    is_notable = record.excused or (record.submitted if record.score is None else record.late)
    remarks = [format_student_status(record)] if is_notable else []
    remarks += [change.kind.replace("_", " ") for change in record.changes]
    remark = ", ".join(dict.fromkeys(remarks))
    totals = (
        format_optional_score(record.raw_score, "-"),
        format_optional_score(record.score, "-"),
        remark,
    )
    return row + [(text, None) for text in totals]


def _show_exercises(results: ClassResults) -> None:
    rows = [("Exercise", "Passed", "Failed", "Missing", "Not marked", "Mean", "")]
    for exercise in statistics.compute_exercise_statistics(results):
        passed, missing, ungraded = (
            exercise.statuses[status] for status in ("passed", "missing", "grader_error")
        )
        failed = (
            exercise.statuses.total() - passed - missing - ungraded - exercise.statuses["untested"]
        )
        rows.append(
            (
                exercise.name,
                f"{passed}",
                f"{failed}",
                f"{missing}",
                f"{ungraded}",
                exercise.mean,
                "",
            )
        )
    _show_table([[(text, None) for text in row] for row in rows])


def _measure_columns(rows: list[list[_Cell]]) -> list[int]:
    return [max(cell_len(text) for text, _ in column) for column in zip(*rows, strict=True)]


def _show_table(rows: list[list[_Cell]], header_row_count: int = 1) -> None:
    """Print `rows`, with the first and last columns left-aligned and the others right-aligned."""
    widths = _measure_columns(rows)
    for row_index, row in enumerate(rows):
        cells = []
        for column, (text, color) in enumerate(row):
            padding = " " * (widths[column] - cell_len(text))
            cell = (
                style_text(text, fg=color, bold=row_index < header_row_count or None)
                if text
                else ""
            )
            cells.append(padding + cell if 0 < column < len(row) - 1 else cell + padding)
        click.echo("  ".join(cells).rstrip())


def _show_concern(concern: statistics.AttentionGroup, results: ClassResults) -> None:
    print_text(f"\n{concern.heading} ({concern.affected_count})", bold=True, fg="yellow")
    for text, keys in [*concern.keys_by_message.items()][:_MAX_CONCERN_ITEMS]:
        label = _format_short_list(
            [format_display_name(key, results.students[key]) for key in keys]
        )
        first_lines, omitted_lines, last_lines = statistics.abridge_message(text)
        if omitted_lines:
            first_lines.append(f"({format_count(len(omitted_lines), 'more line')} in the report)")
        prefix = f"  {label}{': ' if keys else ''}"
        for line in (*first_lines, *last_lines):
            print_text(prefix + truncate_text(collapse_whitespace(line), 600))
            prefix = "    "
    if (remaining_count := len(concern.keys_by_message) - _MAX_CONCERN_ITEMS) > 0:
        print_text(f"  and {remaining_count} more, in the report")


def _format_short_list(names: list[str]) -> str:
    listed = ", ".join(truncate_text(collapse_whitespace(name), 80) for name in names[:3])
    return listed + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def _format_path(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
