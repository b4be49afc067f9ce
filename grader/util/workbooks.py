"""The worksheets of an .xlsx workbook as rows of text, so that they read like CSV files."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

import openpyxl
from openpyxl.styles.numbers import is_datetime
from openpyxl.utils.cell import range_boundaries
from openpyxl.utils.escape import unescape

from grader.util.errors import UserError
from grader.util.log import log_exception

MAX_UNPACKED_BYTES = 20_000_000
MAX_CELL_COUNT = 2_000_000
_FIRST_INEXACT_INTEGER = 10**15  # Spreadsheets store 15 significant digits.
_FORMAT_LITERAL_PATTERN = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')
_MERGED_RANGE_PATTERN = re.compile(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""")


class Worksheet(NamedTuple):
    title: str
    rows: dict[int, list[str]]  # the non-empty rows, by 1-based row number
    multi_row_merges: dict[str, range]  # the row numbers of each merged range, such as "B2:B4"


def read_worksheets(content: bytes, path: Path) -> list[Worksheet]:
    """Parse the workbook in `content`. Raises UserError, which names `path`."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = f"{MAX_UNPACKED_BYTES // 10**6} MB"
                raise UserError(f"unpacks to more than the limit of {limit}. Save it as CSV.", path)
            # openpyxl warns about features that it would drop when saving.
            with warnings.catch_warnings(action="ignore"):
                return [*_parse_worksheets(content, archive, path)]
    except UserError:
        raise
    except Exception:  # openpyxl has no exception type of its own for malformed input.
        log_exception(f"parse the workbook {path}")
        advice = "In your spreadsheet, save it as .xlsx or as 'CSV UTF-8'."
        raise UserError(f"is a workbook that cannot be read as .xlsx. {advice}", path) from None


def _parse_worksheets(content: bytes, archive: zipfile.ZipFile, path: Path) -> Iterator[Worksheet]:
    # One load gives either the stored results or the formulas, never both.
    value_sheets, formula_sheets = (
        openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=data_only).worksheets
        for data_only in (True, False)
    )
    cell_count = 0
    for sheet, formula_sheet in zip(value_sheets, formula_sheets, strict=True):
        width = 1
        # Some writers declare a wrong size, at which openpyxl would truncate the sheet.
        sheet.reset_dimensions()
        formula_sheet.reset_dimensions()
        xml = archive.read(sheet._worksheet_path)
        formula_rows = formula_sheet.rows if re.search(rb"[<:]f[\s>/]", xml) else ()
        rows: dict[int, list[str]] = {}
        for row_number, (cells, formula_cells) in enumerate(
            zip_longest(sheet.rows, formula_rows, fillvalue=()), 1
        ):
            cell_count += len(cells) or 1
            width = max(width, len(cells))
            # The table pads every row to the same width.
            if max(cell_count, width * len(rows)) > MAX_CELL_COUNT:
                raise UserError(f"has more than the limit of {MAX_CELL_COUNT:,} cells.", path)
            for cell, formula_cell in zip(cells, formula_cells, strict=False):
                # A formula whose result is the empty string has the type "str".
                if formula_cell.data_type == "f" and cell.value is None and cell.data_type != "str":
                    raise UserError(
                        f"the formula in cell {cell.coordinate} of sheet '{sheet.title}' has no "
                        "stored result. Open the workbook in a spreadsheet, and save it.",
                        path,
                    )
            if any(texts := [_format_cell(cell) for cell in cells]):
                rows[row_number] = texts
        yield Worksheet(sheet.title, rows, _find_multi_row_merges(xml))


def _find_multi_row_merges(xml: bytes) -> dict[str, range]:
    """Return the row numbers of each merged range in the sheet `xml` that spans several rows."""
    # openpyxl lists merged ranges only in its editing mode, which allocates all their cells.
    merges = {}
    for reference in map(bytes.decode, _MERGED_RANGE_PATTERN.findall(xml)):
        _, first_row, _, last_row = range_boundaries(reference)
        if first_row < last_row:
            merges[reference] = range(first_row, last_row + 1)
    return merges


def _format_cell(cell: Any) -> str:
    match cell.value:
        case None:
            return ""
        case bool() as value:
            return str(value).upper()
        case int() | float() as value:
            return _format_number(value, cell.number_format)
        case datetime() as value:
            rounded = (value + timedelta(milliseconds=500)).replace(microsecond=0)
            # A date without a time means the end of that day, not 00:00.
            if rounded.time() == time() and is_datetime(cell.number_format.lower()) == "date":
                return rounded.date().isoformat()
            return rounded.isoformat(" ")
        case timedelta() as value:
            return f"{value / timedelta(hours=1):.15g} hours"
        case value:
            return str(unescape(str(value)))


def _format_number(value: float, number_format: str) -> str:
    """Format `value` in full precision, with the percent sign or padding of `number_format`."""
    placeholders = _FORMAT_LITERAL_PATTERN.sub("", number_format)
    if "%" in placeholders:
        return f"{value * 100:.15g}%"
    if abs(value) >= _FIRST_INEXACT_INTEGER:
        return f"{value:.14E}"  # The roster rejects an ID in this notation.
    if re.fullmatch("0+", number_format) and value == int(value):
        return f"{int(value):0{len(number_format)}}"
    return f"{value:.15g}"
