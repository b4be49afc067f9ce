"""Adds a downloaded handout to a student's directory, without replacing any of their work."""

import io
import zipfile
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

import yaml

from grader.course.layout import SOLUTIONS_DIRECTORY
from grader.course.yaml_file import read_yaml
from grader.handout.directory import write_handout
from grader.handout.record import RECORD_FILENAME, HandoutRecord, parse_record, read_record
from grader.util.errors import UserError
from grader.util.text import truncate_text

_SETTINGS_FILENAME = "course.yaml"
_MAX_UNPACKED_BYTES = 1_000_000_000


class HandoutUpdate(NamedTuple):
    new_assignments: list[str]
    added_files: list[str]
    updated_files: list[str]  # changed by the teacher, and not by the student
    kept_files: list[str]  # changed by both


def apply_handout_zip(content: bytes, directory: Path) -> HandoutUpdate:
    """Write the handout in the zip `content` into `directory`. Raises UserError."""
    if (directory / SOLUTIONS_DIRECTORY).exists():
        raise UserError("has solutions, so it is not a handout. Name another directory.", directory)
    files = _read_members(content)
    new_record = parse_record(files.pop(RECORD_FILENAME), Path(RECORD_FILENAME))
    record = read_record(directory)
    if {*record.assignments} - {*new_record.assignments}:
        files[_SETTINGS_FILENAME] = _merge_settings(files[_SETTINGS_FILENAME], directory, record)
    new_assignments = [name for name in new_record.assignments if name not in record.assignments]
    added_files = [name for name in files if not (directory / name).exists()]
    revised_files = [
        name
        for name in files
        if name not in added_files and not record.is_unmodified(name, files[name])
    ]
    record.add_names(new_record.assignments, new_record.exercises, new_record.quizzes)
    edited_files = write_handout(directory, files, record)
    return HandoutUpdate(
        new_assignments,
        added_files,
        updated_files=[name for name in revised_files if name not in edited_files],
        kept_files=[name for name in revised_files if name in edited_files],
    )


def _read_members(content: bytes) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > _MAX_UNPACKED_BYTES:
                raise zipfile.BadZipFile(f"it unpacks to over {_MAX_UNPACKED_BYTES:,} bytes")
            files = {member.filename: archive.read(member) for member in members}
        for name in files:
            path = PureWindowsPath(name)  # It splits at both kinds of slash, and finds a drive.
            if path.anchor or any(part.startswith(".") for part in path.parts):
                raise zipfile.BadZipFile(f"it has the path '{truncate_text(name, 80)}'")
        if not files.keys() >= {RECORD_FILENAME, _SETTINGS_FILENAME}:
            raise zipfile.BadZipFile(f"it lacks {RECORD_FILENAME} or {_SETTINGS_FILENAME}")
    except zipfile.BadZipFile as error:
        raise UserError(f"The download is not a handout: {error}. Nothing was written.") from None
    return files


def _merge_settings(content: bytes, directory: Path, record: HandoutRecord) -> bytes:
    """Return course.yaml with the assignments that the student got in another way too."""
    path = directory / _SETTINGS_FILENAME
    if not (path.is_file() and record.is_unmodified(_SETTINGS_FILENAME, path.read_bytes())):
        return content
    old_settings, settings = read_yaml(path).to_builtins(), yaml.load(content, yaml.BaseLoader)
    settings["assignments"] = old_settings.get("assignments", {}) | settings.get("assignments", {})
    settings["order"] = [*dict.fromkeys(old_settings.get("order", []) + settings.get("order", []))]
    return yaml.safe_dump(settings, sort_keys=False, allow_unicode=True, width=100).encode()
