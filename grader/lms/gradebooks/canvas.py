"""Builds Canvas's gradebook import. Students with no score are omitted: a blank erases a grade."""

import re

from grader.lms.gradebooks.upload import GradebookUpload, find_column, format_new_column_note
from grader.results.records import ClassResults, StudentRecord
from grader.submissions.roster import Roster, find_points_possible_row
from grader.util.errors import UserError
from grader.util.tables import normalize_heading

_POINTS_POSSIBLE = "    Points Possible"
# Canvas reads these by their position.
_IDENTITY_HEADINGS = (
    *("student", "lastname", "firstname", "id", "sisuserid", "sisloginid"),
    *("integrationid", "rootaccount", "section"),
)
# Canvas drops a column whose header holds one of these.
_RESERVED_PHRASE = re.compile(r"(Current|Final|Override) (Score|Points|Grade)|Override Status")


def build_canvas_upload(
    results: ClassResults, gradebook: Roster | None, column_name: str | None
) -> GradebookUpload:
    upload = GradebookUpload(results)
    if gradebook:
        _fill_gradebook(upload, gradebook, column_name)
    else:
        _build_rows_from_results(upload, column_name or results.title)
    changes = (change for record in results.students.values() for change in record.changes)
    if any(change.kind == "late" for change in changes):
        upload.notes.append(
            "These marks include late penalties. If Canvas has a late policy of its own, turn it "
            "off first, or students lose the points twice."
        )
    return upload


def _fill_gradebook(upload: GradebookUpload, gradebook: Roster, column_name: str | None) -> None:
    table, results = gradebook.table, upload.results
    if gradebook.kind != "canvas":
        raise table.create_error(
            "is not Canvas's gradebook. In Canvas, go to Grades and choose Export."
        )
    header = table.header.cells
    headings = [normalize_heading(cell) for cell in header]
    identity_indexes = [headings.index(name) for name in _IDENTITY_HEADINGS if name in headings]
    assignment_indexes = [
        index for index, cell in enumerate(header) if re.search(r"\(\d+\)$", cell)
    ]
    score_index = find_column(table, assignment_indexes, results, column_name)
    max_score = upload.course_max_score
    if score_index is None:
        upload.notes.append(format_new_column_note(results.title))
    elif points_row := find_points_possible_row(table):
        max_score = table.parse_number_cell(points_row, score_index)
        upload.scale_to(max_score)
    else:
        raise table.create_error("has lost its row 'Points Possible'. Export it from Canvas again.")
    upload.rows = [
        [
            *(header[i] for i in identity_indexes),
            _validate_title(results.title)
            if score_index is None
            else _mask_reserved(header[score_index]),
        ],
        [_POINTS_POSSIBLE, *[""] * (len(identity_indexes) - 1), f"{max_score:.2f}"],
    ]
    keys = upload.match_student_keys(gradebook)
    for person in gradebook.entries:
        if person in keys and (cell := _add_score_cell(upload, keys[person])):
            upload.rows.append([*(person.row.cells[i] for i in identity_indexes), cell])


def _build_rows_from_results(upload: GradebookUpload, title: str) -> None:
    students = upload.results.students
    upload.rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", _validate_title(title)],
        [_POINTS_POSSIBLE, "", "", "", "", f"{upload.course_max_score:.2f}"],
    ]
    for key, record in students.items():
        if record.on_roster is not False and (cell := _add_score_cell(upload, key)):
            upload.rows.append([record.name or key, *_get_identifiers(key, record), "", cell])
    upload.notes.append(
        f"Canvas will fill the assignment named '{title}' and set its maximum, or offer to make "
        "one. To keep its own maximum, give Canvas's export with --gradebook."
    )


def _get_identifiers(key: str, record: StudentRecord) -> list[str]:
    """Return the ID, SIS User ID and SIS Login ID cells.

    `key` is never used as the Canvas ID, because that ID might be another student's.
    """
    ids = record.ids or {"id": key, "login": key}
    return [ids.get("canvas", ""), ids.get("id", ""), ids.get("login") or ids.get("email", "")]


def _add_score_cell(upload: GradebookUpload, key: str) -> str:
    """Return the student's score, "EX" if excused, or "" if they are to be omitted."""
    record = upload.results.students[key]
    if record.excused:
        upload.written_keys.add(key)
        return "EX"
    return "" if record.score is None else upload.add_score(key)


def _mask_reserved(header: str) -> str:
    """Lowercase the reserved phrases in `header`.

    Canvas matches them case-sensitively, and finds an assignment by the ID in `header`.
    """
    return _RESERVED_PHRASE.sub(lambda match: match[0].lower(), header)


def _validate_title(title: str) -> str:
    if _RESERVED_PHRASE.search(title):
        raise UserError(
            f"Canvas ignores a new column named '{title}'. Create the assignment in Canvas and "
            "give a fresh export with --gradebook, or choose another name for it."
        )
    return title
