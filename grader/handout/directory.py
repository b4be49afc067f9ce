"""Writes a handout into a directory that may contain an earlier release and a student's edits."""

from pathlib import Path

from grader.course.layout import CONTENT_DIRECTORIES, SOLUTIONS_DIRECTORY
from grader.course.model import Course
from grader.handout.package import ENGINE_DIRECTORY
from grader.handout.record import RECORD_FILENAME, HandoutRecord, compute_digest
from grader.util.errors import UserError
from grader.util.files import write_atomically


def validate_handout_directory(course: Course, directory: Path) -> None:
    """Raise UserError if `directory` overlaps `course` or contains solutions."""
    target = directory.resolve()
    content_directories = [(course.root / name).resolve() for name in CONTENT_DIRECTORIES]
    if course.root.is_relative_to(target) or any(map(target.is_relative_to, content_directories)):
        raise UserError("overlaps the course itself. Name a directory of its own.", directory)
    if (directory / SOLUTIONS_DIRECTORY).exists():
        raise UserError(
            "has a solutions directory, which students must not get. Name another.", directory
        )


def write_handout(
    directory: Path,
    files: dict[str, bytes],
    record: HandoutRecord,
    obsolete_prefixes: tuple[str, ...] = (),
) -> list[str]:
    """Write `files` and the updated `record` into `directory`.

    Unedited files of an earlier release are removed if their names have `obsolete_prefixes`.
    Return the names of the files that were edited since their release, which are not replaced.
    """
    existing_files = {name: _read_existing_file(directory, name) for name in files}
    changed_names = [name for name, content in files.items() if existing_files[name] != content]
    edited_names = [
        name
        for name in changed_names
        if (existing := existing_files[name]) is not None
        and not record.is_unmodified(name, existing)
        and compute_digest(existing) != compute_digest(files[name])
    ]
    if edited_names and not record.digests:
        raise UserError(
            "is not from an earlier release, so nothing was written. Name an empty directory.",
            directory / edited_names[0],
        )
    for name in changed_names:
        if name not in edited_names:
            (directory / name).parent.mkdir(parents=True, exist_ok=True)
            write_atomically(directory / name, files[name])
    _remove_obsolete_files(directory, files, record, (f"{ENGINE_DIRECTORY}/", *obsolete_prefixes))
    record.digests |= {
        name: compute_digest(content) for name, content in files.items() if name not in edited_names
    }
    write_atomically(directory / RECORD_FILENAME, record.encode_json())
    return edited_names


def _read_existing_file(directory: Path, name: str) -> bytes | None:
    """Return None if the file does not exist. Raises UserError for a link out of `directory`."""
    path = directory / name
    if not path.resolve().is_relative_to(directory.resolve()):
        raise UserError("is a link that leads out of the handout. Remove the link.", path)
    return path.read_bytes() if path.exists() else None


def _remove_obsolete_files(
    directory: Path, files: dict[str, bytes], record: HandoutRecord, prefixes: tuple[str, ...]
) -> None:
    for name in [*record.digests]:
        if name.startswith(prefixes) and name not in files:
            existing = _read_existing_file(directory, name)
            if existing is not None and record.is_unmodified(name, existing):
                (directory / name).unlink()
            del record.digests[name]
