"""Writes the CSV of `grader totals`."""

from collections.abc import Iterator
from pathlib import Path

from grader.grading.totals import Mark, TermTotals
from grader.reporting.output_directory import GRADES_FILENAME
from grader.reporting.student_view import format_optional_score
from grader.util.errors import UserError
from grader.util.files import write_atomically
from grader.util.tables import format_csv
from grader.util.text import format_score

_OWN_COLUMNS = ("student", "name", "score", "max_score")


def write_totals(term: TermTotals, path: Path) -> None:
    """Replace `path`. Raises UserError if it is an input or an output of a grading."""
    for source in filter(None, (column.source for column in term.columns)):
        used_paths = [
            source.path,
            source.path.with_name(GRADES_FILENAME),
            *source.adjustments.paths,
        ]
        if path.resolve() in map(Path.resolve, [*used_paths, Path(source.results.roster)]):
            raise UserError("is a file that the totals come from. Choose another --out.", path)
    text = format_csv(_iter_rows(term))
    path.parent.mkdir(parents=True, exist_ok=True)
    # Excel misreads non-ASCII text unless the file starts with a byte order mark.
    write_atomically(path, text.encode("utf-8" if text.isascii() else "utf-8-sig"))


def _iter_rows(term: TermTotals) -> Iterator[list[str]]:
    """Yield the header, then one row per student. A missing score is an empty cell, never 0."""
    headings = (column.heading for column in term.columns)
    headings = (f"{text} (assignment)" if text in _OWN_COLUMNS else text for text in headings)
    yield ["student", "name", *headings, "score", "max_score"]
    for row in term.rows:
        yield [
            row.student.key,
            row.student.name,
            *(_format_mark(row.marks.get(column.assignment.name)) for column in term.columns),
            format_optional_score(row.total.score),
            format_optional_score(row.total.max_score),
        ]


def _format_mark(mark: Mark | None) -> str:
    if mark and mark.status == "marked":
        return format_score(mark.score)
    return "excused" if mark and mark.status == "excused" else ""
