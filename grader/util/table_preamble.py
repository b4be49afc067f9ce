"""Distinguishes a title above a table's header from data rows that a sort moved there."""

import re
import unicodedata
from collections.abc import Sequence

_IDENTIFIER_PATTERN = re.compile(r"[\d@]")  # matches in a number, an ID, a date or an email

Cells = Sequence[str]


def find_misplaced_row(
    rows_above: dict[int, Cells], header_line: int, header: Cells, rows_below: list[Cells]
) -> int | None:
    """Return the line number of the first data row in `rows_above`, which is keyed by line number.

    An ambiguous row counts as data: an error is better than a dropped student.
    """
    candidates = {
        line: cells
        for line, cells in rows_above.items()
        if not any(cells[len(header) :]) and not next(filter(None, cells)).endswith(":")
    }
    if not candidates:
        return None
    is_sorted = any(
        _is_sorted_column(index, [*candidates.values()], header, rows_below)
        for index in range(len(header))
    )
    has_single_value_rows = any(_count_values(cells) == 1 for cells in (header, *rows_below))
    for line, cells in candidates.items():
        if _count_values(cells) == 1:
            is_data = is_sorted and has_single_value_rows
        else:
            # A sort moves empty rows to the end, so none separates its rows from the header.
            is_adjacent = all(number in rows_above for number in range(line, header_line))
            is_data = is_sorted or (is_adjacent and not _has_label(cells, rows_below))
        if is_data:
            return line
    return None


def _count_values(cells: Cells) -> int:
    return sum(map(bool, cells))


def _get_column_values(index: int, rows: Sequence[Cells]) -> list[str]:
    return [cells[index] for cells in rows if index < len(cells) and cells[index]]


def _is_sorted_column(
    index: int, rows_above: list[Cells], header: Cells, rows_below: list[Cells]
) -> bool:
    """Return whether column `index`, with its heading, is in ascending or descending order."""
    if not header[index] or not _get_column_values(index, rows_above):
        return False
    keys = [*map(_get_sort_key, _get_column_values(index, [*rows_above, header, *rows_below]))]
    return sorted(keys) in (keys, keys[::-1])


def _get_sort_key(value: str) -> tuple[bool, float, str]:
    """Return a key that sorts as a spreadsheet does: numbers, then text regardless of case."""
    if value.isdecimal():
        return False, float(value), ""
    return True, 0, unicodedata.normalize("NFKD", value.casefold())


def _has_label(cells: Cells, data_rows: list[Cells]) -> bool:
    """Return whether `cells` has plain words in a column where `data_rows` has only identifiers."""
    for index, cell in enumerate(cells):
        values = _get_column_values(index, data_rows)
        has_only_identifiers = bool(values) and all(map(_IDENTIFIER_PATTERN.search, values))
        if cell and has_only_identifiers and not _IDENTIFIER_PATTERN.search(cell):
            return True
    return False
