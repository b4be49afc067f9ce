"""Reading CSV and .xlsx tables, and writing CSV in which a spreadsheet finds no formula."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from grader.util.errors import UserError
from grader.util.log import log_and_suppress
from grader.util.table_preamble import find_misplaced_row
from grader.util.text import escape_unprintable, truncate_text

MAX_TABLE_BYTES = 50_000_000
_HEADER_SEARCH_ROW_COUNT = 20
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .xls
_NUMBER_PATTERN = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[Ee][+-]?\d\d?)?")
# A code fence such as ```csv, or a cell of the rule below a Markdown table's header.
_MARKDOWN_PATTERN = re.compile(r"(?:`{3,}|~{3,}) *[\w/-]*|:?-{3,}:?")
# A spreadsheet set to another delimiter also starts a cell after ';', a tab or a line break.
_FORMULA_PREFIX = r'(?:[^\S\t\n]|")*[=+@-]'
_FORMULA_START_PATTERN = re.compile(rf"(?:^|(?<=[;\t\n]))(?={_FORMULA_PREFIX})")
_TEXT_ESCAPE_PATTERN = re.compile(rf"(?:^|(?<=[;\t\n]))'(?={_FORMULA_PREFIX})|^'(?=\d)")

# Returns how closely a row's cells resemble the expected header; 0 if they cannot be the header.
HeaderScorer = Callable[[list[str]], int]


class Row(NamedTuple):
    line: int
    cells: list[str]  # stripped; in a Table, padded to the header's length


@dataclass(frozen=True)
class Table:
    path: Path
    header: Row
    rows: list[Row]

    def create_error(self, message: str, row: Row | None = None) -> UserError:
        """Return a UserError located at `row`, or at the header."""
        return UserError(message, self.path, (row or self.header).line)

    def parse_number_cell(self, row: Row, column_index: int) -> float:
        """Parse a cell of `row` as a number. Raises UserError, which names the column."""
        try:
            return parse_number(row.cells[column_index])
        except ValueError as error:
            raise self.create_error(
                f"under '{self.header.cells[column_index]}', {error}", row
            ) from None


def normalize_heading(cell: str) -> str:
    """Return a header cell in normal form: "studentid" for "Student ID" and "student_id:"."""
    return re.sub(r"[\W_]+", "", cell.casefold())


def read_table(path: Path, score_header: HeaderScorer, header_advice: str) -> Table:
    """Read a CSV file or an .xlsx workbook; the content decides which.

    The header is the first of the top rows with the highest `score_header`. If there is none, the
    UserError ends with `header_advice`.
    """
    with path.open("rb") as file:
        content = file.read(MAX_TABLE_BYTES + 1)
    if len(content) > MAX_TABLE_BYTES:
        raise UserError(f"is larger than the limit of {MAX_TABLE_BYTES // 10**6} MB.", path)
    parse_table = _parse_workbook if content.startswith(_WORKBOOK_SIGNATURES) else _parse_csv
    table = parse_table(content, path, score_header)
    if table is None:
        raise UserError(f"has no header row that can be read. {header_advice}", path, 1)
    return table


def parse_number(cell: str) -> float:
    """Parse a number with a decimal point or comma. Raises ValueError with a message for users."""
    text = cell.replace("\N{MINUS SIGN}", "-")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        raise ValueError(f"'{cell}' could be read in two ways. Write it without the comma.")
    if not _NUMBER_PATTERN.fullmatch(text) or len(text) > 30:
        raise ValueError(f"expected a number such as 7.5, not '{truncate_text(cell, 40)}'.")
    return float(text.replace(",", "."))


def escape_cell(cell: str) -> str:
    """Escape control characters, and insert an apostrophe wherever a formula could start."""
    if cell == "-" or _NUMBER_PATTERN.fullmatch(cell):
        return cell
    return _FORMULA_START_PATTERN.sub("'", escape_unprintable(re.sub(r"\r\n?", "\n", cell)))


def format_csv(rows: Iterable[Sequence[str]]) -> str:
    """Return `rows` as CSV, with every cell escaped."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows([escape_cell(cell) for cell in row] for row in rows)
    return buffer.getvalue()


def _parse_csv(content: bytes, path: Path, score_header: HeaderScorer) -> Table | None:
    """Parse `content` with the delimiter that gives the best header. Return None if none does."""
    text = _decode_csv(content, path)
    best_score, delimiter = 0, ","
    for candidate in ",;\t|":
        # Quoting is valid only with the right delimiter.
        with log_and_suppress(UserError, action=f"parse {path} with delimiter {candidate!r}"):
            for row in islice(_iter_csv_rows(text, candidate, path), _HEADER_SEARCH_ROW_COUNT):
                if (score := score_header(row.cells)) > best_score:
                    best_score, delimiter = score, candidate
    if not best_score:
        return None
    rows = _skip_to_header([*_iter_csv_rows(text, delimiter, path)], score_header, path)
    return _build_table(path, rows, f"Put quotes around any value that holds '{delimiter}'.")


def _parse_workbook(content: bytes, path: Path, score_header: HeaderScorer) -> Table | None:
    """Parse the only worksheet that has a header and data rows. Return None without a header."""
    from grader.util.workbooks import read_worksheets

    candidates = []
    for sheet in read_worksheets(content, path):
        rows = [Row(line, [*map(_unescape_cell, cells)]) for line, cells in sheet.rows.items()]
        rows = [row for row in rows if _has_data(row.cells)]
        if rows := _skip_to_header(rows, score_header, path):
            candidates.append((sheet, rows))
    candidates = [(sheet, rows) for sheet, rows in candidates if rows[1:]] or candidates[:1]
    if not candidates:
        return None
    if len(candidates) > 1:
        titles = truncate_text(", ".join(f"'{sheet.title}'" for sheet, _ in candidates))
        advice = "Put all the rows on one sheet, or save the right sheet as a file of its own."
        raise UserError(f"has several sheets that could be the table: {titles}. {advice}", path)
    sheet, rows = candidates[0]
    for reference, lines in sheet.multi_row_merges.items():
        # Only the first row of a merged range stores the value that all its rows display.
        if lines.start > rows[0].line and any(row.line in lines[1:] for row in rows):
            advice = "Unmerge them, and give each row its own value."
            raise UserError(f"the cells {reference} are merged. {advice}", path, lines.start)
    # A worksheet's rows omit their trailing empty cells; a CSV header has them.
    column_count = max(len(row.cells) for row in rows)
    rows[0].cells.extend([""] * (column_count - len(rows[0].cells)))
    return _build_table(path, rows)


def _skip_to_header(rows: list[Row], score_header: HeaderScorer, path: Path) -> list[Row]:
    """Return the header and the rows below it, or [] if there is no header.

    Raises UserError if a skipped row is data and not a title.
    """
    scores = [score_header(row.cells) for row in rows[:_HEADER_SEARCH_ROW_COUNT]]
    if not any(scores):
        return []
    header_index = scores.index(max(scores))
    rows_above, (header, *rows_below) = rows[:header_index], rows[header_index:]
    # A row with two column names, and rows below it, is another table and not a title.
    for row, score in zip(rows_above[:-1], scores, strict=False):
        if score > max(score_header([cell]) for cell in row.cells) > 0:
            message = f"is a second header, after the one on line {row.line}. Join the two tables."
            raise UserError(message, path, header.line)
    misplaced_line = find_misplaced_row(
        {row.line: row.cells for row in rows_above},
        header.line,
        header.cells,
        [row.cells for row in rows_below],
    )
    if misplaced_line:
        raise UserError(
            f"looks like data, but is above the header on line {header.line}, as happens after a "
            "sort. Move the header to the top, or delete this line if it is a title.",
            path,
            misplaced_line,
        )
    return [header, *rows_below]


def _build_table(path: Path, all_rows: list[Row], overflow_advice: str = "") -> Table:
    """Return a Table whose header is `all_rows[0]`. Raises UserError for a row that is wider."""
    header, *data_rows = all_rows
    column_count = len(header.cells)
    padded_rows = []
    for row in data_rows:
        if any(row.cells[column_count:]):
            message = f"has more values than the header has names. {overflow_advice}"
            raise UserError(message, path, row.line)
        cells = (row.cells + [""] * column_count)[:column_count]
        if cells != header.cells:  # Concatenated files repeat the header.
            padded_rows.append(Row(row.line, cells))
    return Table(path, header, padded_rows)


def _decode_csv(content: bytes, path: Path) -> str:
    advice = "In your spreadsheet, save it as 'CSV UTF-8' or as .xlsx."
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UserError(f"is not UTF-8 text. {advice}", path, line) from None
    if "\0" in text:
        raise UserError(f"is not UTF-8 text. {advice}", path)
    return text


def _iter_csv_rows(text: str, delimiter: str, path: Path) -> Iterator[Row]:
    stream = io.StringIO(text, newline="")
    # Without `strict`, an unclosed quote would make one cell of all the rows below it.
    reader = csv.reader(stream, delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for raw_cells in reader:
            if _has_data(cells := [*map(_unescape_cell, raw_cells)]):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise UserError(f"is not valid CSV ({error}). Check the quotes.", path, line) from None


def _has_data(cells: list[str]) -> bool:
    """Return False for a row that is empty or has only Markdown syntax."""
    return any(cell and not _MARKDOWN_PATTERN.fullmatch(cell) for cell in cells)


def _unescape_cell(cell: str) -> str:
    """Strip `cell`, and remove the escapes that make a spreadsheet treat 007 or =x as text."""
    cell = cell.strip().strip("\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}")
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return _TEXT_ESCAPE_PATTERN.sub("", cell)
