"""Opens a download of a class's submissions, detects its layout and groups its files by student."""

import os
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from datetime import datetime, tzinfo
from pathlib import Path

from grader.course.assignments import Assignment
from grader.course.deadlines import localize_time
from grader.course.layout import EXERCISES_DIRECTORY, RESERVED_DIRECTORIES
from grader.course.model import Course
from grader.results.records import AttentionItem, IgnoredFile
from grader.submissions.attempt_selection import combine_attempts
from grader.submissions.attempt_store import AttemptStore
from grader.submissions.attempts import has_solution
from grader.submissions.download_layouts import LAYOUT_PARSERS, UploadInfo, UploadsByEntry
from grader.submissions.errors import UnreadableFileError
from grader.submissions.expected_files import ExpectedFiles
from grader.submissions.file_scanner import ARCHIVE_SUFFIXES
from grader.submissions.file_tree import DiskEntry, TreeEntry, escape_filename, open_zip
from grader.submissions.filenames import SHEETS_DIRECTORY, is_python_code
from grader.submissions.gradescope_export import METADATA_FILENAME, parse_gradescope_layout
from grader.submissions.ignore_rules import SYSTEM_FILE_REASON, is_system_file
from grader.submissions.limits import MAX_ARCHIVE_BYTES
from grader.submissions.models import Submission, SubmissionFiles
from grader.submissions.read_submission import read_submission, select_chosen_paths
from grader.submissions.stored_submissions import list_stored_submissions
from grader.util.errors import UserError
from grader.util.log import log_exception
from grader.util.text import format_count, truncate_text
from grader.util.zips import MANIFEST_FILENAME

_PLAIN_LAYOUT = "folders"  # one directory or zip per student; the value is stored in results.json
_MAX_WRAPPER_DEPTH = 3


class Download:
    """The submissions in an open download."""

    def __init__(self, expected: ExpectedFiles) -> None:
        self.layout_name = _PLAIN_LAYOUT  # or the name of the LMS
        self.submissions: list[Submission] = []
        self.ignored: list[IgnoredFile] = []  # the entries that belong to no student
        self.attention: list[AttentionItem] = []
        self._expected = expected

    def read_files(
        self,
        submission: Submission,
        chosen_paths: Mapping[str, str] | None = None,
        candidates: Sequence[Submission] = (),
    ) -> SubmissionFiles:
        """Read the files of `submission`, which is one of the `candidates` that may count.

        `chosen_paths` has the teacher's choice, by exercise.
        """
        own_paths = select_chosen_paths(submission, candidates, self._expected, chosen_paths or {})
        return read_submission(submission, self._expected, own_paths)

    def has_answer(self, submission: Submission) -> bool:
        """Return whether `submission` has an answer sheet, or a file that is more than a stub."""
        files = self.read_files(submission)
        names = self._expected.exercises
        return bool(files.sheets) or any(
            has_solution(files, name, self._expected) for name in names
        )


@contextmanager
def open_download(
    path: Path, course: Course, assignment: Assignment, excluded_paths: Iterable[Path] = ()
) -> Iterator[Download]:
    """Open the directory, zip or attempt store at `path`, skipping `excluded_paths`."""
    expected = ExpectedFiles(course, assignment)
    download = Download(expected)
    if (store := AttemptStore(path)).exists():
        download.layout_name, download.submissions = list_stored_submissions(store, assignment)
        yield download
        return
    with ExitStack() as exit_stack:
        detector = _LayoutDetector(download, expected, exit_stack, excluded_paths)
        try:
            uploads = detector.find_uploads(_make_root_entry(path))
        except UnreadableFileError as error:
            raise UserError(f"{error} Download it again.") from None
        download.submissions = _group_by_student(uploads, assignment.policy.timezone)
        if not download.submissions:
            raise UserError(
                "holds no submissions. Give a directory with one directory or zip for each "
                "student, or "
                "the download of Canvas, Moodle, Blackboard, Brightspace or Gradescope.",
                path,
            )
        yield download


def read_student_directory(
    directory: Path,
    course: Course,
    assignment: Assignment,
    chosen_paths: Mapping[str, str] | None = None,
) -> SubmissionFiles:
    """Read `directory` as one student's submission."""
    root = _make_root_entry(directory)
    root.name = ""  # The ignore rules must not apply to the directory's own name.
    submission = Submission(directory.name, entries=[root])
    return read_submission(submission, ExpectedFiles(course, assignment), chosen_paths or {})


def _make_root_entry(path: Path) -> TreeEntry:
    resolved_path = path.resolve()  # The teacher's own link is trusted.
    if not (resolved_path.is_dir() or resolved_path.is_file()):
        raise UserError("is not a directory or a zip. Check the path.", path)
    name = escape_filename(os.path.basename(os.path.abspath(path)))
    return DiskEntry(
        name, "", "directory" if resolved_path.is_dir() else "file", str(resolved_path)
    )


class _LayoutDetector:
    """Assigns a download's entries to students, and records the layout in `download`."""

    def __init__(
        self,
        download: Download,
        expected: ExpectedFiles,
        exit_stack: ExitStack,
        excluded_paths: Iterable[Path],
    ) -> None:
        self._download = download
        self._expected = expected
        self._exit_stack = exit_stack
        self._excluded_paths = {str(path.resolve()) for path in excluded_paths}

    def find_uploads(self, root: TreeEntry) -> UploadsByEntry:
        wrappers, levels = self._descend_wrappers(root)
        lms_name, uploads = _detect_lms(_filter_system_files(levels[-1]))
        # One Canvas-like name inside a wrapper is more likely a student's own file.
        if uploads and (len(levels) == 1 or lms_name != "Canvas" or len(uploads) > 1):
            self._download.layout_name = lms_name
        elif self._is_single_submission(levels[0]):
            key = root.name[: -len(".zip")] if root.is_zip else root.name
            return {entry: [UploadInfo(key, "", {})] for entry in levels[0]}
        else:
            uploads = {}
            depth = 1
            while depth < len(levels) and _is_class_wrapper(root, wrappers[depth], levels[depth]):
                depth += 1
            del levels[depth:]
        for level in levels:
            for entry in filter(is_system_file, level):
                self._download.ignored.append(IgnoredFile(entry.display_path, SYSTEM_FILE_REASON))
        # A teacher may add submissions to an LMS's download, such as those sent by email.
        other_entries = [e for e in _filter_system_files(levels[-1]) if e not in uploads]
        return uploads | self._parse_plain_layout(other_entries)

    def _descend_wrappers(self, root: TreeEntry) -> tuple[list[TreeEntry], list[list[TreeEntry]]]:
        """Return `root` and the wrappers nested in it, and the children of each.

        A wrapper is a directory or zip without siblings, as extracting and zipping again creates.
        """
        wrappers, levels = [root], [self._list_children(root)]
        while len(levels) <= _MAX_WRAPPER_DEPTH:
            entries = _filter_system_files(levels[-1])
            if len(entries) != 1 or not entries[0].is_container or _detect_lms(entries)[1]:
                break
            try:
                levels.append(self._list_children(entries[0]))
            except UnreadableFileError:
                log_exception(f"list {entries[0].path!r}")
                break  # It is treated as one student's submission, and reported there.
            wrappers.append(entries[0])
        return wrappers, levels

    def _list_children(self, entry: TreeEntry) -> list[TreeEntry]:
        if entry.is_file:
            # A nested zip is read into memory, unlike a zip on disk.
            max_bytes = sys.maxsize if isinstance(entry, DiskEntry) else MAX_ARCHIVE_BYTES
            entry = self._exit_stack.enter_context(open_zip(entry, max_bytes))
        return [child for child in entry.list_children() if not self._is_excluded(child)]

    def _is_excluded(self, entry: TreeEntry) -> bool:
        return isinstance(entry, DiskEntry) and entry.disk_path in self._excluded_paths

    def _is_single_submission(self, entries: list[TreeEntry]) -> bool:
        filenames = [entry.name for entry in entries if entry.is_file]
        container_names = set(_list_container_names(entries))
        if EXERCISES_DIRECTORY in container_names and "course.yaml" in filenames:
            return True
        has_stub_name = any(map(self._expected.find_stub_module, filenames))
        if MANIFEST_FILENAME in filenames:
            return has_stub_name or container_names <= {SHEETS_DIRECTORY}
        return has_stub_name and container_names <= {SHEETS_DIRECTORY, *RESERVED_DIRECTORIES}

    def _parse_plain_layout(self, entries: list[TreeEntry]) -> UploadsByEntry:
        """Treat each directory, archive or link as the submission of the student that it names."""
        uploads: UploadsByEntry = {}
        ignored = self._download.ignored
        unmatched_paths = []
        for entry in entries:
            suffix = next(filter(entry.name.lower().endswith, ARCHIVE_SUFFIXES), "")
            if entry.is_directory and _is_output_directory(entry):
                ignored.append(IgnoredFile(entry.display_path, "the outputs of a grading"))
            elif entry.is_directory:
                uploads[entry] = [UploadInfo(entry.name, "", {})]
            elif entry.kind == "link" or (entry.kind != "traversal" and suffix):
                uploads[entry] = [UploadInfo(entry.name[: len(entry.name) - len(suffix)], "", {})]
            else:
                ignored.append(IgnoredFile(entry.path, "it belongs to no student"))
                if not entry.is_file or is_python_code(entry.name):
                    unmatched_paths.append(entry.path)
        if unmatched_paths:
            message = (
                f"No student could be found for {format_count(len(unmatched_paths), 'file')}: "
                f"{truncate_text(', '.join(unmatched_paths), 400)}. "
                "Put each in a directory named for its student."
            )
            self._download.attention.append(AttentionItem("unmatched", message))
        return uploads


def _detect_lms(entries: list[TreeEntry]) -> tuple[str, UploadsByEntry]:
    """Return the name of the LMS whose layout `entries` have, and its uploads (none if plain)."""
    for entry in entries:
        if entry.name == METADATA_FILENAME and entry.is_file:
            return "Gradescope", parse_gradescope_layout(entries, entry)
    # The layout with the most matches wins, since a student's filename may match another layout.
    candidates = {name: parse_layout(entries) for name, parse_layout in LAYOUT_PARSERS.items()}
    lms_name = max(candidates, key=lambda name: len(candidates[name]))
    uploads = candidates[lms_name]
    is_false_positive = lms_name == "Canvas" and 2 * len(uploads) < len(entries)
    return (lms_name, uploads) if uploads and not is_false_positive else (_PLAIN_LAYOUT, {})


def _is_class_wrapper(root: TreeEntry, wrapper: TreeEntry, children: list[TreeEntry]) -> bool:
    """Return whether `wrapper` contains a class's submissions, and is not a submission itself."""
    container_names = _list_container_names(children)
    has_code = any(is_python_code(child.name) for child in children)
    if not container_names or EXERCISES_DIRECTORY in container_names or has_code:
        return False
    if "submissions" in wrapper.name.lower() or wrapper.name == root.name.removesuffix(".zip"):
        return True
    return root.is_file and len(container_names) > 1


def _filter_system_files(entries: list[TreeEntry]) -> list[TreeEntry]:
    """Return `entries` without system files. A path traversal stays, so that it is reported."""
    return [entry for entry in entries if entry.kind == "traversal" or not is_system_file(entry)]


def _list_container_names(entries: list[TreeEntry]) -> list[str]:
    return [entry.name for entry in _filter_system_files(entries) if entry.is_container]


def _is_output_directory(entry: TreeEntry) -> bool:
    return isinstance(entry, DiskEntry) and os.path.isdir(os.path.join(entry.disk_path, ".grading"))


def _group_by_student(uploads: UploadsByEntry, zone: tzinfo | None) -> list[Submission]:
    """Return the submissions, sorted by key. Restores each entry's original filename."""
    uploads_by_key: dict[str, list[tuple[TreeEntry, UploadInfo]]] = {}
    for entry, entry_uploads in uploads.items():
        for upload in entry_uploads:
            entry.name = upload.filename or entry.name
            uploads_by_key.setdefault(upload.key, []).append((entry, upload))
    return [_split_attempts(uploads_by_key[key], zone) for key in sorted(uploads_by_key)]


def _split_attempts(
    entry_uploads: list[tuple[TreeEntry, UploadInfo]], zone: tzinfo | None
) -> Submission:
    """Group one student's uploads by time, and return the latest attempt, which lists all."""
    uploads = [upload for _, upload in entry_uploads]
    all_times = {upload.submitted_at for upload in uploads if upload.submitted_at}
    # An attempt with only a comment does not supersede an attempt with files.
    file_times = {u.submitted_at for u in uploads if u.submitted_at and not u.is_receipt}
    times: list[datetime | None] = [*sorted(file_times)] or [max(all_times, default=None)]
    latest = next(upload for upload in uploads if upload.submitted_at == times[-1])
    attempt_times = {u.attempt_id: u.submitted_at for u in uploads if u.attempt_id}
    problem = ""
    if len(attempt_times) > 1 and None in attempt_times.values():
        problem = (
            f"The dates of {len(attempt_times)} attempts cannot be read, to tell which is the "
            "latest. Download them again with the LMS set to English."
        )
    receipts = [
        IgnoredFile(entry.display_path, "the LMS's receipt", is_packaging=True)
        for entry, upload in entry_uploads
        if upload.is_receipt
    ]
    attempts = [
        Submission(
            latest.key,
            latest.name,
            latest.ids,
            localize_time(time and time.replace(microsecond=0), zone),
            is_late=any(upload.is_late for upload in uploads),
            # An entry without a time, such as one that the teacher added, is in every attempt.
            entries=[
                entry
                for entry, upload in entry_uploads
                if not upload.is_receipt and upload.submitted_at in (None, time)
            ],
            ignored=receipts,
            problem=problem,
        )
        for time in times
    ]
    return combine_attempts(attempts)
