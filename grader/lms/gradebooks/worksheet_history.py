"""Records which scores were exported into each download of a Moodle grading worksheet.

Moodle skips a row whose grade changed after the row's 'Last modified (grade)'. After one upload,
that is every graded row of that download, so a corrected score would not arrive.
"""

import hashlib
from pathlib import Path

import msgspec

from grader.course.model import Course
from grader.util.errors import UserError
from grader.util.files import write_atomically
from grader.util.stored_json import decode_stored_json
from grader.util.text import format_count, truncate_text

_FORMAT = 1
_FILENAME = "moodle-worksheets.json"


class _HistoryFile(msgspec.Struct):
    format: int = _FORMAT
    row_digests: dict[str, dict[str, str]] = {}  # by download ID, then by student key


class WorksheetHistory:
    def __init__(self, course: Course) -> None:
        self._course = course
        path = course.state_directory / _FILENAME
        self._history = _HistoryFile()
        if path.exists():
            content, advice = path.read_bytes(), "Delete it, and download a fresh worksheet."
            self._history = decode_stored_json(content, _HistoryFile, _FORMAT, path, advice)

    def reject_changed_rows(self, worksheet: Path, rows_by_key: dict[str, list[str]]) -> None:
        """Raise UserError if a student's row was exported from `worksheet` with other values."""
        exported_digests = self._history.row_digests.get(_compute_download_id(worksheet), {})
        changed_keys = [
            key
            for key, digest in _hash_rows(rows_by_key).items()
            if exported_digests.get(key, digest) != digest
        ]
        if changed_keys:
            raise UserError(
                "was already filled in once, and the grade or comment of "
                f"{format_count(len(changed_keys), 'student')} has changed since: "
                f"{truncate_text(', '.join(changed_keys), 400)}. Moodle skips a second upload of "
                "one worksheet ('Updated 0 grades'). Download a fresh worksheet, and give it with "
                "--gradebook.",
                worksheet,
            )

    def record_export(self, worksheets: list[Path], rows_by_key: dict[str, list[str]]) -> None:
        for download_id in map(_compute_download_id, worksheets):
            self._history.row_digests.setdefault(download_id, {}).update(_hash_rows(rows_by_key))
        path = self._course.create_state_directory() / _FILENAME
        write_atomically(path, msgspec.json.encode(self._history))


def _compute_download_id(worksheet: Path) -> str:
    """Return the hash and modification time, since a fresh download can have equal bytes."""
    return f"{hashlib.sha256(worksheet.read_bytes()).hexdigest()}:{worksheet.stat().st_mtime_ns}"


def _hash_rows(rows_by_key: dict[str, list[str]]) -> dict[str, str]:
    return {
        key: hashlib.sha256(msgspec.json.encode(row)).hexdigest()[:16]
        for key, row in rows_by_key.items()
    }
