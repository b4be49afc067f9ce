"""Builds Moodle's two imports: an assignment's offline worksheet, and the gradebook's CSV."""

import html

from grader.lms.gradebooks.upload import GradebookUpload, find_column, format_new_column_note
from grader.results.records import ClassResults, StudentRecord
from grader.submissions.roster import Roster, find_maximum_grade_column
from grader.util.errors import UserError
from grader.util.tables import escape_cell, normalize_heading
from grader.util.text import escape_unprintable, format_count, format_score, truncate_text

_HEADINGS_BY_ID_KIND = {"id": "ID number", "login": "Username", "email": "Email address"}
_FORMULA_CHARACTER_REFERENCES = {ord(sign): f"&#{ord(sign)};" for sign in "=+-@"}
_WORKSHEET_ADVICE = (
    "On the assignment's page, choose 'Download grading worksheet' (the feedback type 'Offline "
    "grading worksheet' must be on), and give that file with --gradebook."
)


def build_moodle_upload(
    results: ClassResults, gradebook: Roster | None, column_name: str | None
) -> GradebookUpload:
    upload = GradebookUpload(results)
    if gradebook is None:
        _build_rows_from_results(upload, column_name or results.title)
    elif gradebook.kind == "moodle worksheet":
        _fill_worksheet(upload, gradebook, column_name)
    else:
        _fill_grade_export(upload, gradebook, column_name)
    return upload


def _fill_worksheet(upload: GradebookUpload, worksheet: Roster, column_name: str | None) -> None:
    """Fill in grades and comments, and copy all other cells. Headers may be in any language."""
    table, students = worksheet.table, upload.results.students
    headings = [normalize_heading(cell) for cell in table.header.cells]
    if "scale" in headings:
        raise table.create_error(
            "this assignment is graded on a scale. In Moodle, set it to points."
        )
    if (max_score_index := find_maximum_grade_column(table)) is None:
        raise table.create_error("gives no maximum grade. Download the worksheet again.")
    score_index = headings.index("grade") if "grade" in headings else max_score_index - 1
    if column_name:
        score_index = (
            find_column(table, [*range(1, len(headings))], upload.results, column_name) or 0
        )
    max_score = table.parse_number_cell(worksheet.entries[0].row, max_score_index)
    upload.scale_to(max_score)
    keys = upload.match_student_keys(worksheet)
    upload.rows.append(table.header.cells)
    capped_keys, locked_keys = [], []
    for person in worksheet.entries:
        cells = [*person.row.cells]
        upload.rows.append(cells)
        key = keys.get(person)
        if key is None or students[key].score is None:
            continue
        # Moodle would silently skip a grade above the maximum.
        cells[score_index] = upload.add_score(key, max_score)
        upload.worksheet_rows[key] = cells
        if cells[score_index] != upload.add_score(key):
            capped_keys.append(key)
        cells_by_heading = dict(zip(headings, cells, strict=True))
        if cells_by_heading.get("gradecanbechanged", "").casefold() == "no":
            locked_keys.append(key)
        if cells_by_heading.get("feedbackcomments") == "":
            cells[headings.index("feedbackcomments")] = _format_comment(students[key])
    if "feedbackcomments" in headings:
        _omit_unsafe_comments(upload.rows, headings.index("feedbackcomments"))
        if len(upload.rows[0]) < len(headings):
            upload.notes.append(
                "No comments were written: one that is already in Moodle could run as a "
                "spreadsheet formula, so the column 'Feedback comments' was omitted."
            )
    for affected_keys, description in (
        (capped_keys, "was cut to the maximum"),
        (locked_keys, "is locked, and will not change"),
    ):
        if affected_keys:
            names = truncate_text(", ".join(affected_keys), 400)
            count = format_count(len(affected_keys), "student")
            upload.notes.append(f"In Moodle, the grade of {count} {description}: {names}.")
    upload.notes.append(
        "On the assignment's page, choose 'Upload grading worksheet'. Moodle skips a grade that "
        "changed there after the download, so download a fresh worksheet for each upload."
    )


def _omit_unsafe_comments(rows: list[list[str]], column_index: int) -> None:
    """Remove the comment column if formula escaping would change one of its cells.

    A changed cell would replace the comment in Moodle. Without the column, Moodle keeps them all.
    """
    if any(escape_cell(row[column_index]) != row[column_index] for row in rows):
        rows[:] = [row[:column_index] + row[column_index + 1 :] for row in rows]


def _format_comment(record: StudentRecord) -> str:
    """Return the record's changes and comments as HTML."""
    text = " ".join([*(change.text for change in record.changes), *record.comments])
    text = html.escape(escape_unprintable("\n".join(text.splitlines())), quote=False)
    # Character references display unchanged, where the CSV's apostrophe guard would be visible.
    return text if escape_cell(text) == text else text.translate(_FORMULA_CHARACTER_REFERENCES)


def _fill_grade_export(upload: GradebookUpload, export: Roster, column_name: str | None) -> None:
    table, results = export.table, upload.results
    if export.kind != "plain" or not export.column_indexes.keys() & _HEADINGS_BY_ID_KIND:
        raise table.create_error(
            f"has no ID number, username or email address. {_WORKSHEET_ADVICE}"
        )
    identity_indexes = sorted(export.column_indexes.values())
    header = table.header.cells
    column_index = find_column(
        table, [i for i in range(len(header)) if i not in identity_indexes], results, column_name
    )
    if column_index is None:
        upload.notes.append(format_new_column_note(results.title))
    upload.rows.append(
        [
            *(header[i] for i in identity_indexes),
            results.title if column_index is None else header[column_index],
        ]
    )
    keys = upload.match_student_keys(export)
    for person in export.entries:
        if person in keys and results.students[keys[person]].score is not None:
            upload.rows.append(
                [*(person.row.cells[i] for i in identity_indexes), upload.add_score(keys[person])]
            )
    upload.notes.append(_format_import_advice(upload))


def _build_rows_from_results(upload: GradebookUpload, title: str) -> None:
    """Write only the ID kinds that every student has, since one unknown user aborts the import."""
    scored_records = {
        key: record
        for key, record in upload.results.students.items()
        if record.score is not None and record.on_roster is not False
    }
    ids = {key: record.ids or {_infer_id_kind(key): key} for key, record in scored_records.items()}
    kinds = [
        kind
        for kind in _HEADINGS_BY_ID_KIND
        if all(kind in student_ids for student_ids in ids.values())
    ]
    if not kinds and not any(record.ids for record in scored_records.values()):
        kinds, ids = ["login"], {key: {"login": key} for key in scored_records}
    if not kinds:
        raise UserError(
            "Moodle's grade import needs each student's ID number, username or email address, "
            f"and these marks do not have them. {_WORKSHEET_ADVICE}"
        )
    upload.rows.append(["Full name", *(_HEADINGS_BY_ID_KIND[kind] for kind in kinds), title])
    for key, record in scored_records.items():
        upload.rows.append(
            [record.name, *(ids[key][kind] for kind in kinds), upload.add_score(key)]
        )
    upload.notes.append(_format_import_advice(upload))


def _infer_id_kind(key: str) -> str:
    return "email" if "@" in key else "id" if key.isdigit() else "login"


def _format_import_advice(upload: GradebookUpload) -> str:
    return (
        "In Moodle, go to Grades and choose Import. The grade item's maximum must be "
        f"{format_score(upload.course_max_score)}, since the file cannot say so."
    )
