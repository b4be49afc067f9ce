"""Detects edits to grades.csv, which `export` and `totals` do not read scores from."""

from pathlib import Path
from unicodedata import normalize

from grader.reporting.grades_table import iter_grade_rows
from grader.reporting.output_directory import GRADES_FILENAME, RESULTS_FILENAME
from grader.reporting.staging import is_unmodified
from grader.results.records import ClassResults
from grader.util.errors import UserError
from grader.util.tables import Row, normalize_heading, parse_number, read_table
from grader.util.text import escape_unprintable, truncate_text

_CellValue = float | str


def check_grades_table(results_path: Path, results: ClassResults, grade_command: str) -> list[str]:
    """Compare grades.csv with `results`, and return notes about edits to descriptive columns.

    Raises UserError if a score, status or comment differs, or a row was added or removed.
    """
    path = results_path.with_name(GRADES_FILENAME)
    if results_path.name != RESULTS_FILENAME or not path.is_file() or is_unmodified(path):
        return []
    advice = (
        f"Marks are taken from {RESULTS_FILENAME}. Put your changes in adjustments.csv and "
        f"run {grade_command} again, which moves this file to kept/."
    )
    header, *rows = iter_grade_rows(results)
    headings = [normalize_heading(cell) for cell in header]
    table = read_table(path, lambda cells: _score_header(cells, headings), advice)
    columns, added_columns = _match_columns(table.header.cells, headings)
    identity_count = 2 + len({kind for record in results.students.values() for kind in record.ids})
    descriptive_columns = {*range(identity_count), header.index("handed_in")}
    score_columns = [index for index in columns if index not in descriptive_columns]
    expected_rows: dict[_CellValue, list[list[str]]] = {}
    for row in rows:
        expected_rows.setdefault(_normalize_cell(row[0]), []).append(row)

    edited_headings = [
        table.header.cells[index] for index in added_columns if _has_values(table.rows, index)
    ]
    for actual in table.rows:
        key = actual.cells[columns[0]]
        if not (candidates := expected_rows.get(_normalize_cell(key))):
            raise table.create_error(
                f"was edited: the row of {_quote_cell(key)} is new. {advice}", actual
            )
        differences = [
            [
                index
                for index, file_index in columns.items()
                if not _is_equal_cell(row[index], actual.cells[file_index])
            ]
            for row in candidates
        ]
        # Keys such as 07 and 7 are equal once a spreadsheet has read them as numbers.
        changed_columns = min(differences, key=len)
        expected = candidates.pop(differences.index(changed_columns))
        for index in changed_columns:
            if index in score_columns:
                raise table.create_error(
                    f"was edited: {_quote_cell(header[index])} of {_quote_cell(key)} is "
                    f"{_quote_cell(actual.cells[columns[index]])}, and was "
                    f"{_quote_cell(expected[index])}. {advice}",
                    actual,
                )
            edited_headings.append(header[index])
    if missing_keys := [row[0] for candidates in expected_rows.values() for row in candidates]:
        raise UserError(f"was edited: {_quote_cell(missing_keys[0])} has no row. {advice}", path)
    names = ", ".join(map(_quote_cell, dict.fromkeys(edited_headings)))
    return [f"{path} was edited under {names}, and that is not exported. {advice}"] if names else []


def _score_header(cells: list[str], headings: list[str]) -> int:
    actual_headings = {*map(normalize_heading, cells)}
    return (
        len(actual_headings.intersection(headings))
        if {"student", "score"} <= actual_headings
        else 0
    )


def _match_columns(cells: list[str], headings: list[str]) -> tuple[dict[int, int], list[int]]:
    """Return the file's column index by index in `headings`, and its other column indexes."""
    columns: dict[int, int] = {}
    added_columns = []
    for file_index, cell in enumerate(cells):
        matches = [
            index
            for index, name in enumerate(headings)
            if name == normalize_heading(cell) and index not in columns
        ]
        if matches:
            columns[matches[0]] = file_index
        else:
            added_columns.append(file_index)
    return columns, added_columns


def _has_values(rows: list[Row], index: int) -> bool:
    return any(row.cells[index] for row in rows)


def _is_equal_cell(expected: str, actual: str) -> bool:
    return _normalize_cell(expected) == _normalize_cell(actual)


def _normalize_cell(cell: str) -> _CellValue:
    """Remove what writing, re-saving or reading changes: number formats, escapes, whitespace."""
    text = "".join(escape_unprintable(normalize("NFC", cell)).replace("'", "").split())
    try:
        return parse_number(text)
    except ValueError:
        return text


def _quote_cell(cell: str) -> str:
    return f"'{truncate_text(escape_unprintable(cell), 40)}'"
