"""Reads one submission into the files that are graded."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack

import msgspec

from grader.course.layout import to_filename
from grader.results.records import AttentionItem, IgnoredFile
from grader.submissions.attempts import find_omitted_files
from grader.submissions.errors import SubmissionFileError, UnreadableFileError
from grader.submissions.expected_files import ExpectedFiles
from grader.submissions.file_scanner import ARCHIVE_SUFFIXES, TEXT_ENTRY_FILENAMES, FileScanner
from grader.submissions.file_tree import TreeEntry
from grader.submissions.filenames import (
    SHEETS_DIRECTORY,
    get_json_stems,
    get_sheet_path,
    is_python_code,
)
from grader.submissions.models import Submission, SubmissionFiles
from grader.submissions.reader import SubmissionReader
from grader.submissions.solution_matching import SolutionMatcher, find_files_by_path
from grader.submissions.support_files import SupportFileSelector
from grader.util.log import log_and_suppress, log_exception
from grader.util.text import describe_encoding_error, truncate_text
from grader.util.zips import MANIFEST_FILENAME, MANIFEST_FORMAT_VERSION


class _ManifestHeader(msgspec.Struct):
    """The manifest fields that every format version has. They are untrusted."""

    format: int
    student: object = None
    assignment: object = None


def read_submission(
    submission: Submission, expected: ExpectedFiles, chosen_paths: Mapping[str, str]
) -> SubmissionFiles:
    """Select and read the solutions, support files and answer sheets of `submission`.

    `chosen_paths` maps an exercise to the file that the teacher chose for it. An unreadable or
    ambiguous file raises nothing: it is reported in the result.
    """
    if submission.problem:
        return _make_unreadable_result(submission, expected, submission.problem)
    result = SubmissionFiles(notes=[*submission.notes], ignored=[*submission.ignored])
    if submission.attempt_id:
        prefix = f"{submission.attempt_label}/"
        chosen_paths = {name: path.removeprefix(prefix) for name, path in chosen_paths.items()}
    with ExitStack() as exit_stack:
        earlier_scanner = FileScanner(expected.stub_filenames, exit_stack)
        # `find_omitted_files` reports the error if the latest attempt omits a solution.
        with log_and_suppress(UnreadableFileError, action="scan the earlier attempts"):
            earlier_scanner.scan_entries(submission.earlier_entries)
        chosen_files = [f for f in earlier_scanner.files if f.path in chosen_paths.values()]
        scanner = FileScanner(expected.stub_filenames, exit_stack)
        try:
            scanner.scan_entries(submission.entries)
            reader = SubmissionReader(expected, scanner.files + chosen_files, result)
            _check_manifests(reader)
        except UnreadableFileError as error:
            return _make_unreadable_result(submission, expected, str(error))
        result.ignored += scanner.ignored
        matcher = SolutionMatcher(reader)
        matcher.select_solutions(chosen_paths)
        _report_unsupported_entries(reader, matcher, scanner.unsupported_entries)
        _select_answer_sheets(reader)
        support_selector = SupportFileSelector(reader, matcher)
        support_selector.select_modules()
        support_selector.select_data_files()
        _report_missing_solutions(reader, matcher)
        _report_encoding_errors(reader)
        reader.record_ignored_files()
    if submission.earlier_entries:
        result.ignored = [
            item for item in result.ignored if item.path not in result.source_paths.values()
        ]
        earlier_result = read_submission(
            Submission("", entries=submission.earlier_entries), expected, {}
        )
        result.attention += find_omitted_files(
            result, earlier_result, earlier_scanner.files, expected
        )
    return result


def select_chosen_paths(
    attempt: Submission,
    candidates: Sequence[Submission],
    expected: ExpectedFiles,
    chosen_paths: Mapping[str, str],
) -> dict[str, str]:
    """Return the teacher's `chosen_paths` without those that only others of `candidates` have."""
    return {
        name: path
        for name, path in chosen_paths.items()
        if len(candidates) < 2
        or _contains_file(attempt, expected, path)
        or not any(_contains_file(other, expected, path) for other in candidates)
    }


def _contains_file(submission: Submission, expected: ExpectedFiles, path: str) -> bool:
    with ExitStack() as exit_stack:
        scanner = FileScanner(expected.stub_filenames, exit_stack)
        with log_and_suppress(UnreadableFileError, action=f"search an attempt for {path!r}"):
            scanner.scan_entries(submission.list_labelled_entries())
        return bool(find_files_by_path(scanner.files, path))


def _make_unreadable_result(
    submission: Submission, expected: ExpectedFiles, message: str
) -> SubmissionFiles:
    """Return a result in which `message` withholds the score of every exercise and quiz."""
    unread_entries = [
        IgnoredFile(entry.display_path, "the hand-in could not be read")
        for entry in submission.entries
    ]
    return SubmissionFiles(
        notes=[*submission.notes],
        ignored=[*submission.ignored, *unread_entries],
        problems=dict.fromkeys(expected.exercises, message),
        sheet_problems=dict.fromkeys(expected.quizzes_by_stem.values(), message),
        attention=[AttentionItem("unreadable", message)],
    )


def _check_manifests(reader: SubmissionReader) -> None:
    """Report a manifest for another assignment. Raises UnreadableFileError for a newer format."""
    for file in reader.files:
        if file.name != MANIFEST_FILENAME:
            continue
        try:
            manifest = msgspec.json.decode(reader.read_file(file), type=_ManifestHeader)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            log_exception(f"decode {file.path!r} as a manifest")
            continue
        if manifest.student is None:
            continue  # Another program wrote it.
        if manifest.format > MANIFEST_FORMAT_VERSION:
            reason = f"has format {manifest.format}, from a newer Levelcheck. Upgrade to grade it"
            raise UnreadableFileError(file.path, reason)
        reader.ignore_reasons[file] = "the list of what was packed"
        reader.manifests.add(file)
        expected_name = reader.expected.assignment.name
        if expected_name and manifest.assignment and manifest.assignment != expected_name:
            actual_name = truncate_text(str(manifest.assignment), 60)
            message = f"This was packed for the assignment '{actual_name}', not '{expected_name}'."
            reader.add_attention("check", message)


def _report_unsupported_entries(
    reader: SubmissionReader, matcher: SolutionMatcher, descriptions: dict[TreeEntry, str]
) -> None:
    """Withhold the score of each exercise whose solution may be in a link, a .rar or the like."""
    has_solutions = bool(reader.selected_files)
    errors = {
        entry: UnreadableFileError(entry.path, f"is {description}")
        for entry, description in descriptions.items()
    }
    for entry, error in errors.items():
        module = reader.expected.find_stub_module(entry.name)
        if module and module in reader.expected.exercises:
            reader.withhold_score(module, error)
    for entry, error in errors.items():
        if has_solutions and entry.name in TEXT_ENTRY_FILENAMES:
            continue  # A text entry that accompanies files is a comment for the teacher.
        if not entry.is_file:
            reader.report_error(error)
        if not _can_contain_any_solution(entry, reader.expected):
            continue
        for exercise in reader.expected.exercises:
            if exercise in reader.result.problems:
                continue
            file = reader.selected_files.get(to_filename(exercise))
            if file is None or not matcher.is_attempted(file, exercise):
                reader.withhold_score(exercise, error)


def _can_contain_any_solution(entry: TreeEntry, expected: ExpectedFiles) -> bool:
    """Return False for a link named after one exercise (knn.py) or a non-code file (notes.pdf)."""
    name = entry.name.lower()
    if entry.is_file or "." not in name or name.endswith(ARCHIVE_SUFFIXES):
        return True
    return is_python_code(name) and not expected.find_stub_module(entry.name)


def _select_answer_sheets(reader: SubmissionReader) -> None:
    quizzes_by_stem = reader.expected.quizzes_by_stem
    files_by_quiz: dict[str, list[TreeEntry]] = {}
    for file in reader.files:
        if quiz := next(filter(None, map(quizzes_by_stem.get, get_json_stems(file.name))), None):
            files_by_quiz.setdefault(quiz, []).append(file)
    for quiz, files in files_by_quiz.items():
        preferred_files = [
            file for file in files if f"/{file.parent_path}".endswith(f"/{SHEETS_DIRECTORY}/")
        ]
        try:
            file = reader.resolve_duplicates(preferred_files or files, f"{quiz}.json", bytes.strip)
            reader.result.sheets[quiz] = reader.read_file(file)
            reader.record_origin(file, get_sheet_path(quiz))
        except SubmissionFileError as error:
            reader.result.sheet_problems[quiz] = str(error)
            reader.add_attention(error.attention_kind, str(error))


def _report_missing_solutions(reader: SubmissionReader, matcher: SolutionMatcher) -> None:
    """Report an empty submission, or unused code files when an exercise has no solution."""
    result, exercises = reader.result, reader.expected.exercises
    missing_exercises = [
        exercise
        for exercise in exercises
        if to_filename(exercise) not in result.files and exercise not in result.problems
    ]
    if not missing_exercises:
        return
    classified_files = {*reader.selected_files.values(), *reader.ignore_reasons}
    unused_paths = [file.path for file in matcher.other_code_files if file not in classified_files]
    if len(missing_exercises) == len(exercises) and not result.sheets:
        reader.add_attention("empty", "Nothing that was handed in is an answer to any exercise.")
    elif unused_paths:
        message = (
            f"No answer to {', '.join(missing_exercises)} was found. "
            f"Not graded: {', '.join(unused_paths)}"
        )
        reader.add_attention("check", f"{truncate_text(message, 600)}.")


def _report_encoding_errors(reader: SubmissionReader) -> None:
    """Tell the teacher about UTF-16 and UTF-32 source files, whose code may be correct."""
    for filename, source in reader.result.files.items():
        if filename.endswith(".py") and (message := describe_encoding_error(source)):
            reader.add_attention("check", f"{reader.result.source_paths[filename]}: {message}.")
