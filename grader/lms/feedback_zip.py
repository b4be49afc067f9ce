"""Writes the zip of feedback files, named as the bulk upload of the graded download's LMS needs."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from msgspec.structs import replace

from grader.lms.feedback_renderer import FeedbackRenderer
from grader.lms.gradebooks.results_source import ExportSource
from grader.reporting.filenames import assign_file_stems
from grader.results.records import ClassResults, StudentRecord
from grader.submissions.download_layouts import CANVAS_PATTERNS, MOODLE_PATTERN
from grader.util.errors import UserError
from grader.util.text import format_count, truncate_text
from grader.util.zips import build_zip, write_zip

_PAGE_FILENAME = "feedback.html"
_UPLOAD_INSTRUCTIONS = {
    "Canvas": "On the assignment's page in Canvas, choose Re-Upload Submissions. Each upload adds "
    "a comment, and sets no mark.",
    "Moodle": "In the assignment's Submissions in Moodle, choose Actions, then Upload multiple "
    "feedback files in a zip. It sets no mark.",
}
_GROUP_NOTE = (
    "This is the group's mark before any change for one member. Yours is in the gradebook."
)


def write_feedback_zip(source: ExportSource, output_path: Path) -> list[str]:
    """Write the zip, and return the lines to print."""
    _validate_output_path(source, output_path)
    results = source.results
    lms_name = results.download
    is_bulk_download = lms_name in _UPLOAD_INSTRUCTIONS and not any(
        record.attempt_id for record in results.students.values()
    )
    with FeedbackRenderer(source) as renderer:
        if is_bulk_download:
            files, lines = _build_bulk_upload(results, renderer)
        else:
            files = {
                f"{stem}.html": renderer.render_html(key, results.students[key])
                for key, stem in assign_file_stems(results.students).items()
            }
            lines = ["It has one page for each student. Send each student only their own."]
    if not files:
        raise UserError(" ".join(["There is no feedback to export.", *lines[1:]]))
    write_zip(output_path, files)
    count = format_count(len(files), "feedback file")
    return [f"Wrote {count} to {output_path}, from {source.path}.", *source.notes, *lines]


def _validate_output_path(source: ExportSource, output_path: Path) -> None:
    if output_path.suffix.lower() != ".zip":
        raise UserError("would be a zip. End --out in .zip.", output_path)
    if source.submissions_path and output_path.resolve().is_relative_to(source.submissions_path):
        raise UserError(
            "would change the download that was graded. Give another --out.", output_path
        )


def _build_bulk_upload(
    results: ClassResults, renderer: FeedbackRenderer
) -> tuple[dict[str, bytes], list[str]]:
    """Return the zip's members, and the lines to print. A group has one member of the zip."""
    is_canvas = results.download == "Canvas"
    find_member_name = _find_canvas_name if is_canvas else _find_moodle_name
    keys_by_name: dict[str, list[str]] = {}
    for key, record in results.students.items():
        if record.submitted:
            keys_by_name.setdefault(find_member_name(record), []).append(key)
    lines = [_UPLOAD_INSTRUCTIONS[results.download]]
    if omitted_keys := keys_by_name.pop("", []):
        lines.append(
            f"Left out {format_count(len(omitted_keys), 'student')} whose work has no name that "
            f"{results.download} accepts: {truncate_text(', '.join(omitted_keys), 400)}."
        )
    files = {}
    for name, keys in keys_by_name.items():
        record = results.students[keys[0]]
        title_key = keys[0]
        if len(keys) > 1:
            title_key, record = "Your group", _merge_records([results.students[k] for k in keys])
        page = renderer.render_html(title_key, record, keys[0])
        files[name] = (
            _convert_for_canvas(name, page, renderer.render_markdown(title_key, record))
            if is_canvas
            else page
        )
    return files, lines


def _merge_records(records: list[StudentRecord]) -> StudentRecord:
    """Return a record for a page that all of a group sees, without what concerns one member."""
    first = records[0]
    merged = replace(
        first,
        name="",
        comments=[text for text in first.comments if all(text in r.comments for r in records)],
        notes=[text for text in first.notes if all(text in r.notes for r in records)],
    )
    if any((r.score, r.changes) != (first.score, first.changes) for r in records):
        merged.score, merged.changes, merged.excused = first.raw_score, [], False
        merged.notes.append(_GROUP_NOTE)
    return merged


def _iter_path_segments(record: StudentRecord) -> Iterator[str]:
    """Yield the directory and file names of the student's paths in the download, graded first."""
    for path in (*record.source_paths.values(), *(item.path for item in record.ignored)):
        yield from path.split("/")


def _find_canvas_name(record: StudentRecord) -> str:
    """Return the name of a file in the download, by whose IDs Canvas finds the submission."""
    return next(
        (
            name
            for name in _iter_path_segments(record)
            if any(
                (match := pattern.fullmatch(name)) and not match["text_entry"]
                for pattern in CANVAS_PATTERNS
            )
        ),
        "",
    )


def _find_moodle_name(record: StudentRecord) -> str:
    for segment in _iter_path_segments(record):
        if match := MOODLE_PATTERN.fullmatch(segment):
            # Moodle splits the name at underscores, and reads only the number.
            name = re.sub(r"[_\\]", " ", match["name"])
            number = match["number"]
            return f"{name}_{number}_assignsubmission_file/{_PAGE_FILENAME}" if number else ""
    return ""


def _convert_for_canvas(name: str, page: bytes, markdown: str) -> bytes:
    """Return the feedback in the format of `name`: Canvas shows it under the student's filename."""
    suffix = Path(name).suffix.lower()
    if suffix == ".zip":
        return build_zip({_PAGE_FILENAME: page})
    if suffix == ".ipynb":
        cell = {"cell_type": "markdown", "metadata": {}, "source": markdown}
        notebook = {"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
        return json.dumps(notebook).encode()
    return page if suffix in (".html", ".htm") else markdown.encode()
