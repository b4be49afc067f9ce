"""Writes the zip that a student submits."""

import json
import os
import re
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from grader.course.assignments import Assignment
from grader.course.bundled import iter_visible_files
from grader.course.layout import EXERCISES_DIRECTORY, to_filename, to_module_name
from grader.course.model import Course
from grader.handout.contents import read_public_content
from grader.handout.record import HandoutRecord, read_record
from grader.results.messages import format_location
from grader.study.quiz.api import build_answer_sheets, list_quiz_names
from grader.submissions.limits import MAX_NOTEBOOK_BYTES
from grader.util.errors import UserError
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX, convert_file, read_source
from grader.util.notebooks.errors import NotebookError
from grader.util.notebooks.source_map import find_invalid_cells, find_origin
from grader.util.source import find_dependencies, find_functions, is_unimplemented, parse_source
from grader.util.text import escape_unprintable
from grader.util.zips import MANIFEST_FILENAME, MANIFEST_FORMAT_VERSION, write_zip

_MAX_STUDENT_ID_LENGTH = 100
_MAX_STEM_LENGTH = 60


class SubmissionZip(NamedTuple):
    path: Path
    filenames: list[str]
    warnings: list[str]


def write_submission(
    course: Course, assignment: Assignment, student_id: str, output_path: Path | None
) -> SubmissionZip:
    """Zip the student's files and answer sheets for `assignment`.

    `output_path` is the zip's path or its directory. None means the working directory.
    """
    student_id = student_id.strip()
    if not _is_valid_student_id(student_id):
        raise UserError(
            f"--student needs your ID: one line, of 1 to {_MAX_STUDENT_ID_LENGTH} characters."
        )
    zip_path = _resolve_zip_path(student_id, output_path)
    record = read_record(course.root)
    exercise_files = _collect_exercise_files(course, assignment, record)
    sheet_files = build_answer_sheets(course, assignment)
    files = exercise_files | sheet_files
    manifest = {
        "format": MANIFEST_FORMAT_VERSION,
        "student": student_id,
        "course": course.title,
        "assignment": assignment.name or None,
        "files": [*files],
    }
    warnings = [*_find_file_warnings(course, assignment, exercise_files, record)]
    warnings += [
        f"the quiz {quiz} has no answers. Take it with `grader quiz {quiz}`."
        for quiz in list_quiz_names(course, assignment)
        if f"answers/{quiz}.json" not in sheet_files
    ]
    zip_path.parent.mkdir(parents=True, exist_ok=True)
    write_zip(zip_path, {MANIFEST_FILENAME: json.dumps(manifest, indent=2).encode(), **files})
    return SubmissionZip(zip_path, [*files], warnings)


def _is_valid_student_id(student_id: str) -> bool:
    return (
        0 < len(student_id) <= _MAX_STUDENT_ID_LENGTH
        and escape_unprintable(student_id) == student_id
        and "\n" not in student_id
    )


def _resolve_zip_path(student_id: str, path: Path | None) -> Path:
    """Return the path to write. The default is ID.zip, since `grade` takes the key from it."""
    if path is None or path.is_dir():
        stem = re.sub(r"[^\w@+. -]", "_", student_id).strip(". ") or "submission"
        path = (path or Path()) / f"{stem[:_MAX_STEM_LENGTH]}.zip"
    if path.exists() and path.stat().st_size and not _is_submission_zip(path):
        raise UserError("exists, and is not an earlier submission. Name another with --out.", path)
    return path


def _is_submission_zip(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST_FILENAME in archive.namelist()
    except zipfile.BadZipFile:
        return False


def _collect_exercise_files(
    course: Course, assignment: Assignment, record: HandoutRecord
) -> dict[str, bytes]:
    """Return the files to submit, by path relative to exercises/.

    They are the solutions, the student's own modules, the modules that those import, and the
    student's own data files that any of them names.
    """
    directory = course.root / EXERCISES_DIRECTORY
    paths = {
        path.relative_to(directory).as_posix(): path
        for path in iter_visible_files(directory)
        if path.is_file()  # A broken link must not stop the submission.
    }
    paths.pop(MANIFEST_FILENAME, None)
    # A notebook and its export are both packed, since either may have the student's latest work.
    notebook_names = {
        name: filename
        for exercise in course.exercises.values()
        if (name := exercise.name + NOTEBOOK_SUFFIX) in paths
        if (filename := exercise.filename) not in paths
        or f"{EXERCISES_DIRECTORY}/{name}" in record.digests
    }
    sources = {name: read_source(path) for name, path in paths.items() if name.endswith(".py")}
    for name, filename in notebook_names.items():
        sources[filename] = sources.get(filename, b"") + b"\n" + read_source(paths[name])

    solution_names = [name for name in map(to_filename, assignment.exercises) if name in sources]
    helper_names = [
        name
        for name, source in sources.items()
        if (module_name := to_module_name(name)).isidentifier()
        and module_name not in course.exercises
        and not _is_unmodified(record, name, source)
    ]
    root_names = [*solution_names, *helper_names]
    imported_names = [
        name for root in root_names for name in reversed(find_dependencies(sources, root))
    ]
    code_files = {name: sources[name] for name in (*root_names, *imported_names)}
    packed_files = {name: paths[name].read_bytes() for name in code_files if name in paths}
    packed_files |= {
        name: _read_notebook(paths[name])
        for name, filename in notebook_names.items()
        if filename in code_files
    }

    data_files = {}
    for name, path in paths.items():
        is_code = name in sources or name in notebook_names
        if not is_code and any(_is_named_in(code, name) for code in code_files.values()):
            content = path.read_bytes()
            if not _is_unmodified(record, name, content):
                data_files[name] = content
    return packed_files | data_files


def _read_notebook(path: Path) -> bytes:
    """Return the notebook whole or, if its outputs exceed the limit of `grade`, without them."""
    is_too_large = path.stat().st_size > MAX_NOTEBOOK_BYTES
    return read_public_content(path) if is_too_large else path.read_bytes()


def _is_unmodified(record: HandoutRecord, name: str, content: bytes) -> bool:
    """Return whether exercises/`name` was released with `content`."""
    return record.is_unmodified(f"{EXERCISES_DIRECTORY}/{name}", content)


def _is_named_in(source: bytes, relative_path: str) -> bool:
    """Return whether every component of `relative_path` occurs in `source`."""
    return all(part in source for part in os.fsencode(relative_path).split(b"/"))


def _find_file_warnings(
    course: Course, assignment: Assignment, files: dict[str, bytes], record: HandoutRecord
) -> Iterator[str]:
    """Yield warnings about missing solutions, syntax errors and unimplemented functions."""
    for exercise_name in assignment.exercises:
        name, notebook_name = to_filename(exercise_name), exercise_name + NOTEBOOK_SUFFIX
        if name in files and notebook_name in files:
            yield f"both {name} and {notebook_name} are in the zip. Delete the outdated one."
        elif name not in files and notebook_name not in files:
            yield f"{EXERCISES_DIRECTORY}/{name} is missing, so it is not in the zip."
    for name, content in files.items():
        if not name.endswith((".py", NOTEBOOK_SUFFIX)):
            continue
        path = course.root / EXERCISES_DIRECTORY / name
        if name.endswith(NOTEBOOK_SUFFIX) and path.stat().st_size > MAX_NOTEBOOK_BYTES:
            yield (
                f"{name} is larger than {MAX_NOTEBOOK_BYTES // 10**6} MB, so it is packed without "
                "its outputs. To keep its plots, clear the largest outputs."
            )
        exercise = course.exercises.get(to_module_name(name.removesuffix(NOTEBOOK_SUFFIX)))
        if exercise and not exercise.has_tests:  # It may be prose, which is marked as it is.
            if _is_unmodified(record, name, content):
                yield f"{name} is still the untouched stub."
            continue
        try:
            source = convert_file(name, content)
            functions = find_functions(parse_source(source))
        except NotebookError as error:
            yield f"{name} {error}."
            continue
        except SyntaxError as error:
            yield f"{format_location(name, error.lineno or 1)}, does not parse: {error.msg}."
            continue
        for line, message in find_invalid_cells(source).items():
            yield f"{find_origin(source, line)}, does not parse: {message}."
        if exercise is None:
            continue
        unimplemented = [function for function, node in functions.items() if is_unimplemented(node)]
        if _is_unmodified(record, name, content) or 0 < len(unimplemented) == len(functions):
            yield f"{name} is still the untouched stub."
        elif unimplemented:
            yield f"{name} still has the stub of {', '.join(unimplemented)}."
