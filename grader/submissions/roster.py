"""Reads a roster: a plain table of students, or a gradebook that an LMS exported."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from grader.util.tables import Row, Table, normalize_heading, read_table

RosterKind = Literal["plain", "canvas", "moodle worksheet"]

_HEADINGS_BY_ROLE = {
    "id": (
        "id studentid sid idnumber studentnumber studentno number orgdefinedid sisuserid userid "
        "key identifier rosteridentifier matriculationnumber candidatenumber"
    ),
    "canvas": "canvasid canvasuserid",
    "moodle_user": "moodleuserid",
    "login": "username login loginid sisloginid user netid githubusername",
    "email": "email emailaddress mail studentemail",
    "folder": "folder studentrepositoryname",
    "name": "name fullname studentname student",
    "first": "firstname first givenname forename",
    "last": "lastname last surname familyname",
    "group": "group groupname team",
}
_ROLES_BY_HEADING = {
    name: role for role, names in _HEADINGS_BY_ROLE.items() for name in names.split()
}
_ID_KINDS = ("canvas", "moodle", "moodle_user", "id", "login", "email", "folder")
_PARTICIPANT_PATTERN = re.compile(r"(?P<label>\D+?)\s*(?P<number>\d+)")
_CANVAS_TEST_STUDENT_NAMES = ("studenttest", "teststudent")
_MIN_WORKSHEET_COLUMN_COUNT = 6
_HEADER_ADVICE = "It needs a column named id, username, email or name."


@dataclass(frozen=True, eq=False)
class RosterEntry:
    """One student's row in a roster."""

    name: str
    ids: dict[str, str]  # by kind, as in `Submission.ids`; the preferred key comes first
    group: str
    row: Row


@dataclass(frozen=True)
class Roster:
    kind: RosterKind
    table: Table
    entries: list[RosterEntry]
    column_indexes: dict[str, int]  # column indexes by role, such as "email"


def read_roster(path: Path) -> Roster:
    table = read_table(path, _score_header, _HEADER_ADVICE)
    kind, columns = _detect_columns(table)
    if table.rows and not columns.keys() - {"group"}:
        raise table.create_error(f"has no header row that can be read. {_HEADER_ADVICE}")
    rows = [row for row in table.rows if _is_student_row(row, kind, columns)]
    if not rows:
        raise table.create_error("lists no students under this header.")
    entries = [_parse_entry(table, row, columns) for row in rows]
    return Roster(kind, table, _deduplicate_entries(table, entries), columns)


def _score_header(cells: list[str]) -> int:
    roles = {_ROLES_BY_HEADING.get(normalize_heading(cell)) for cell in cells} - {None}
    # A Moodle worksheet in another language has a wide header without any known heading.
    is_wide = sum(map(bool, cells)) >= _MIN_WORKSHEET_COLUMN_COUNT
    is_wide_header = is_wide and not any(map(str.isdigit, "".join(cells)))
    return 2 * len(roles) + is_wide_header


def _detect_columns(table: Table) -> tuple[RosterKind, dict[str, int]]:
    """Return the roster's kind, and its column indexes by role."""
    headings = [normalize_heading(cell) for cell in table.header.cells]
    columns: dict[str, int] = {}
    # Beside a name column, "student" holds the key, as in the files that Levelcheck writes.
    other_roles = {_ROLES_BY_HEADING.get(name) for name in headings if name != "student"}
    student_role = (
        "name" if "name" not in other_roles else "folder" if "id" in other_roles else "id"
    )
    for index, name in enumerate(headings):
        role = student_role if name == "student" else _ROLES_BY_HEADING.get(name)
        if role and any(row.cells[index] for row in table.rows):
            # A submission's directory may also be named after a second ID column.
            columns.setdefault("folder" if role == "id" and "id" in columns else role, index)
    if _is_canvas_gradebook(table, headings):
        columns = {role: index for role, index in columns.items() if role not in ("id", "folder")}
        columns["canvas"] = headings.index("id")
        if "sisuserid" in headings:
            columns["id"] = headings.index("sisuserid")
        return "canvas", columns
    if (participant_index := _find_participant_column(table, headings)) is not None:
        columns = {role: index for role, index in columns.items() if index != participant_index}
        columns["moodle"] = participant_index
        if headings[participant_index] != "identifier":
            columns.setdefault("name", participant_index + 1)
        return "moodle worksheet", columns
    return "plain", columns


def _is_canvas_gradebook(table: Table, headings: list[str]) -> bool:
    if "id" not in headings or "section" not in headings:
        return False
    has_minimal_header = headings[:3] == ["student", "id", "section"]
    return (
        has_minimal_header
        or "sisloginid" in headings
        or find_points_possible_row(table) is not None
    )


def find_points_possible_row(table: Table) -> Row | None:
    """Return the row in which Canvas gives each assignment's maximum score, if any."""
    rows = table.rows[:4]
    return next(
        (row for row in rows if "pointspossible" in map(normalize_heading, row.cells)), None
    )


def _find_participant_column(table: Table, headings: list[str]) -> int | None:
    """Return the index of Moodle's column of values like "Participant 5307", in any language."""
    index = headings.index("identifier") if "identifier" in headings else 0
    matches = [_PARTICIPANT_PATTERN.fullmatch(row.cells[index]) for row in table.rows]
    labels = {match and match["label"].casefold() for match in matches}
    if "participant" in labels:
        return index
    known_heading_count = sum(name in _ROLES_BY_HEADING for name in headings[1:])
    is_localized = known_heading_count < 2 and len(headings) >= _MIN_WORKSHEET_COLUMN_COUNT
    has_one_label = len(labels) == 1 and None not in labels
    is_worksheet = is_localized and has_one_label and find_maximum_grade_column(table) is not None
    return index if is_worksheet else None


def find_maximum_grade_column(table: Table) -> int | None:
    """Return the index of a Moodle worksheet's "Maximum grade" column.

    In another language, it is the last column that has the same number in every row.
    """
    headings = [normalize_heading(cell) for cell in table.header.cells]
    if "maximumgrade" in headings:
        return headings.index("maximumgrade")
    for index in range(len(headings) - 1, 1, -1):
        values = {row.cells[index] for row in table.rows}
        if len(values) == 1 and re.fullmatch(r"\d+([.,]\d+)?", values.pop()):
            return index
    return None


def _is_student_row(row: Row, kind: RosterKind, columns: dict[str, int]) -> bool:
    """Return False for an LMS's rows of policies, points or totals, and for its test student."""
    if kind == "moodle worksheet":
        return _PARTICIPANT_PATTERN.fullmatch(row.cells[columns["moodle"]]) is not None
    if kind == "plain":
        return True
    has_id = any(row.cells[columns[role]] for role in ("canvas", "id", "login") if role in columns)
    return (
        has_id
        and normalize_heading(row.cells[columns.get("name", 0)]) not in _CANVAS_TEST_STUDENT_NAMES
    )


def _parse_entry(table: Table, row: Row, columns: dict[str, int]) -> RosterEntry:
    cells = {role: " ".join(row.cells[index].split()) for role, index in columns.items()}
    # Brightspace prefixes each ID with "#".
    ids = {kind: cells[kind].removeprefix("#") for kind in _ID_KINDS if cells.get(kind)}
    if match := _PARTICIPANT_PATTERN.fullmatch(ids.get("moodle", "")):
        ids["moodle"] = match["number"]
    for kind, value in ids.items():
        if re.fullmatch(r"\d[.,]\d+E\+\d+", value, re.IGNORECASE):
            raise table.create_error(
                f"a spreadsheet has turned this ID into {value}, and its digits are lost. "
                "Export the list again, and keep that column as text.",
                row,
            )
        ids[kind] = re.sub(r"^(\d+)[.,]0+$", r"\1", value)
    name = f"{cells.get('first', '')} {cells.get('last', '')}".strip()
    if "name" in cells and not ("first" in cells and "last" in cells):
        name = f"{cells.get('first', '')} {cells['name']} {cells.get('last', '')}".strip()
    if not name and not ids:
        raise table.create_error(
            "this row has neither a name nor an ID. Fill it in or remove it.", row
        )
    return RosterEntry(name, ids, cells.get("group", ""), row)


def _deduplicate_entries(table: Table, entries: list[RosterEntry]) -> list[RosterEntry]:
    """Drop the repeated rows of a student in two sections. Raises UserError for a shared ID."""
    entries_by_id: dict[tuple[str, str], RosterEntry] = {}
    unique_entries = []
    for entry in entries:
        if not entry.ids:
            unique_entries.append(entry)
            continue
        kind, value = next(iter(entry.ids.items()))
        first_entry = entries_by_id.setdefault((kind, value), entry)
        if first_entry is entry:
            unique_entries.append(entry)
        elif (first_entry.name, first_entry.ids) != (entry.name, entry.ids):
            raise table.create_error(
                f"the ID {value} is also on line {first_entry.row.line}. "
                "Give each student their own.",
                entry.row,
            )
    return unique_entries
