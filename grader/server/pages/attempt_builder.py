"""Builds one complete attempt from the files that a student uploads in a browser.

An attempt is graded alone, so it must include the solutions that the upload does not replace.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grader.course.layout import to_filename, to_module_name
from grader.submissions.expected_files import ExpectedFiles
from grader.submissions.file_tree import TreeEntry
from grader.submissions.filenames import get_sheet_path, strip_copy_affix
from grader.submissions.models import Submission, SubmissionFiles
from grader.submissions.read_submission import read_submission
from grader.submissions.source_analysis import is_unattempted
from grader.util.errors import UserError
from grader.util.notebooks.conversion import NOTEBOOK_SUFFIX
from grader.util.notebooks.source_map import find_invalid_lines
from grader.util.source import find_functions, is_unimplemented, try_parse_source
from grader.util.text import truncate_text
from grader.util.zips import build_zip


class BuiltAttempt(NamedTuple):
    content: bytes  # a zip
    new_names: list[str]  # the graded files that come from the upload
    kept_names: list[str]  # those that were copied from an earlier attempt
    missing_names: list[str]  # the exercises that have no solution in `content`


class _StudentFile(NamedTuple):
    path: str  # under which it is unambiguous in a zip
    content: bytes


class _MemoryFile(TreeEntry):
    __slots__ = ("_content",)

    def __init__(self, name: str, path: str, content: bytes) -> None:
        super().__init__(name, path, "file")
        self._content = content

    def get_size(self) -> int:
        return len(self._content)

    def list_children(self) -> list[TreeEntry]:
        return []

    def _read_content(self, size: int) -> bytes:
        return self._content


def build_attempt(
    uploads: Mapping[str, bytes], earlier_zips: Iterable[bytes], expected: ExpectedFiles
) -> BuiltAttempt:
    """Combine `uploads`, by filename, with what they omit from `earlier_zips` (newest first).

    If that changes nothing, the result is the newest zip, which the service takes for a retry.
    Raises UserError if `uploads` are unreadable or contain nothing that would be graded, so that
    a wrong file uses no attempt and replaces no work.
    """
    entries: list[TreeEntry] = [_MemoryFile(name, name, data) for name, data in uploads.items()]
    uploaded = read_submission(Submission("", entries=entries), expected, {})
    _reject_problems(uploaded)
    new_files = _list_student_files(uploaded, expected)
    earlier_attempts = _read_earlier_attempts(earlier_zips, expected)
    kept_files = _select_kept_files([x for _, x in earlier_attempts], uploaded, expected)

    content = next(iter(uploads.values()))
    if kept_files or len(uploads) > 1 or not entries[0].is_zip:
        content = build_zip({**uploads, **dict(kept_files.values())})
    combined = _read_zip(content, expected)
    _reject_problems(combined)
    combined_files = _list_student_files(combined, expected)
    solution_names = [*map(to_filename, expected.exercises)]
    for name, file in (kept_files | new_files).items():
        if name in solution_names and combined_files.get(name) != file:
            raise UserError(f"It is unclear which file is {name}. Upload all your files together.")
    if not (new_names := [name for name in combined_files if name not in kept_files]):
        raise UserError(
            f"There is no answer to any exercise in {truncate_text(', '.join(uploads))}. "
            f"Save your work, and upload {truncate_text(' or '.join(solution_names), 400)}."
        )
    for latest_content, latest in earlier_attempts[:1]:
        has_same_files = _list_student_files(latest, expected) == combined_files
        if has_same_files and {*combined.ignored} <= {*latest.ignored}:
            content = latest_content
    return BuiltAttempt(
        content,
        new_names,
        [file.path for name, file in kept_files.items() if name in combined_files],
        [name for name in expected.exercises if to_filename(name) not in combined_files],
    )


def _select_kept_files(
    earlier_attempts: list[SubmissionFiles], uploaded: SubmissionFiles, expected: ExpectedFiles
) -> dict[str, _StudentFile]:
    """Return the files of `earlier_attempts` (newest first) that `uploaded` does not replace."""
    files: dict[str, _StudentFile] = {}
    for attempt in earlier_attempts:
        files = _list_student_files(attempt, expected) | files
    # A support file that only a kept solution uses is among the upload's ignored files.
    ignored_names = {strip_copy_affix(_get_folded_name(file.path)) for file in uploaded.ignored}
    ignored_names -= {to_filename(name).casefold() for name in expected.exercises}
    new_files = _list_student_files(uploaded, expected)
    return {
        name: file
        for name, file in files.items()
        if name not in new_files and _get_folded_name(name) not in ignored_names
    }


def _get_folded_name(path: str) -> str:
    return path.rpartition("/")[2].casefold()


def _read_zip(content: bytes, expected: ExpectedFiles) -> SubmissionFiles:
    entry = _MemoryFile("attempt.zip", "", content)
    return read_submission(Submission("", entries=[entry]), expected, {})


def _reject_problems(submission: SubmissionFiles) -> None:
    for problem in (*submission.problems.values(), *submission.sheet_problems.values()):
        raise UserError(problem)


def _list_student_files(
    submission: SubmissionFiles, expected: ExpectedFiles
) -> dict[str, _StudentFile]:
    """Return the graded files and answer sheets of `submission`, without unmodified stubs."""
    exercises = {to_filename(name): name for name in expected.exercises}
    sheets = {get_sheet_path(quiz): sheet for quiz, sheet in submission.sheets.items()}
    files = {}
    for name, content in (submission.files | sheets).items():
        if name in exercises and _is_stub(content, exercises[name], expected):
            continue
        if notebook := submission.notebooks.get(name):  # A marker reads its text and outputs.
            files[name] = _StudentFile(to_module_name(name) + NOTEBOOK_SUFFIX, notebook)
        else:
            files[name] = _StudentFile(name, content)
    return files


def _is_stub(source: bytes, exercise: str, expected: ExpectedFiles) -> bool:
    if is_unattempted(source, expected.stubs[exercise]):
        return True
    # A notebook for several exercises may implement only the functions of the others.
    if not (tree := try_parse_source(source)) or find_invalid_lines(source):
        return False
    functions = [
        function
        for name, function in find_functions(tree).items()
        if name.partition(".")[0].encode() in expected.defined_names[exercise]
    ]
    return bool(functions) and all(map(is_unimplemented, functions))


def _read_earlier_attempts(
    zips: Iterable[bytes], expected: ExpectedFiles
) -> list[tuple[bytes, SubmissionFiles]]:
    """Read `zips` up to the first that has no unreadable or ambiguous file."""
    attempts = []
    for content in zips:
        attempts.append((content, files := _read_zip(content, expected)))
        if not (files.problems or files.sheet_problems):
            break
    return attempts
