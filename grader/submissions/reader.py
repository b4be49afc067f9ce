"""The state shared by the steps that select a submission's files."""

from collections.abc import Callable, Hashable

from grader.course.layout import to_filename, to_module_name
from grader.results.records import AttentionItem, AttentionKind, IgnoredFile
from grader.submissions import limits
from grader.submissions.errors import (
    WHOLE_SUBMISSION,
    AmbiguousFileError,
    SubmissionFileError,
    UnreadableFileError,
)
from grader.submissions.expected_files import ExpectedFiles
from grader.submissions.file_tree import TreeEntry
from grader.submissions.filenames import is_notebook, is_python_code
from grader.submissions.ignore_rules import is_test_or_configuration
from grader.submissions.models import SubmissionFiles
from grader.submissions.source_analysis import normalize_source
from grader.submissions.written_answers import Text, extract_text
from grader.util.notebooks.conversion import convert_module, convert_notebook
from grader.util.notebooks.errors import NotebookError
from grader.util.text import truncate_text

# Limits on the code of ambiguous files, which the report shows so that the teacher can choose.
_MAX_CANDIDATE_SOURCES = 12
_MAX_CANDIDATE_LENGTH = 20_000


class SubmissionReader:
    """Reads `files` within the limits, and records in `result` which are selected or ignored."""

    def __init__(
        self, expected: ExpectedFiles, files: list[TreeEntry], result: SubmissionFiles
    ) -> None:
        self.expected = expected
        self.files = files
        self.result = result
        self.ignore_reasons: dict[TreeEntry, str] = {}  # unused for a file that is later selected
        self.manifests: set[TreeEntry] = set()
        self.selected_files: dict[str, TreeEntry] = {}  # by the filename used for grading
        self._contents: dict[TreeEntry, bytes] = {}
        self._candidate_sources: dict[TreeEntry, str] = {}
        self._total_read_bytes = 0
        self._total_notebook_bytes = 0

    def read_file(self, file: TreeEntry, max_bytes: int = limits.MAX_SOURCE_BYTES) -> bytes:
        """Return the content of `file`, or the source of a notebook. The result is cached."""
        if file not in self._contents:
            if (
                self._total_read_bytes > limits.MAX_TOTAL_READ_BYTES
                or self._total_notebook_bytes > limits.MAX_TOTAL_NOTEBOOK_BYTES
            ):
                reason = "holds too much code to search for the answers"
                raise UnreadableFileError(WHOLE_SUBMISSION, reason)
            try:
                self._contents[file] = self._read_and_convert(file, max_bytes)
            except NotebookError as error:
                raise UnreadableFileError(file.path, str(error)) from None
            self._total_read_bytes += len(self._contents[file])
        return self._contents[file]

    def read_text(self, file: TreeEntry) -> Text:
        """Return the words of `file`, with those of its comments and Markdown cells."""
        source = self.read_file(file)  # It raises for an invalid notebook.
        if is_notebook(file.name):
            return extract_text(file.read_bytes(limits.MAX_NOTEBOOK_BYTES), is_notebook=True)
        return extract_text(source, is_notebook=False)

    def resolve_duplicates(
        self,
        candidates: list[TreeEntry],
        expected_filename: str,
        normalize_content: Callable[[bytes], Hashable] = normalize_source,
    ) -> TreeEntry:
        """Return the candidate named `expected_filename`, or else the one with the shortest path.

        Raises AmbiguousFileError if the candidates' normalized contents differ.
        """
        if len(candidates) == 1:
            return candidates[0]
        contents = set(map(self.read_file, candidates))
        has_rubric = to_module_name(expected_filename) in self.expected.stub_texts
        if len(set(map(normalize_content, contents))) > 1 or (
            has_rubric and len(set(map(self.read_text, candidates))) > 1
        ):
            reason = f"one of several that could be {expected_filename}"
            self.ignore_reasons |= dict.fromkeys(candidates, reason)
            if expected_filename.endswith(".py"):
                for file in candidates[: _MAX_CANDIDATE_SOURCES - len(self._candidate_sources)]:
                    source = self.read_file(file).decode("utf-8-sig", "replace")
                    self._candidate_sources[file] = truncate_text(source, _MAX_CANDIDATE_LENGTH)
            raise AmbiguousFileError((file.path for file in candidates), expected_filename)
        best = min(candidates, key=lambda file: (file.name != expected_filename, len(file.path)))
        self.ignore_reasons |= dict.fromkeys(candidates, f"a copy of {best.path}")
        return best

    def select_file(self, file: TreeEntry, filename: str) -> None:
        """Add the content of `file` to the result as `filename`."""
        self.result.files[filename] = self.read_file(file)
        if is_notebook(file.name):
            self.result.notebooks[filename] = file.read_bytes(limits.MAX_NOTEBOOK_BYTES)
        self.record_origin(file, filename)

    def record_origin(self, file: TreeEntry, filename: str) -> None:
        """Record that `filename` comes from `file`, with a note if it was renamed or converted."""
        self.selected_files[filename] = file
        self.result.source_paths[filename] = file.path
        notes = self.result.notes
        if is_notebook(file.name):
            if file.name != self.expected.stub_names.get(filename):
                notes.append(f"The code cells of {file.path} were taken for {filename}.")
        elif file.name != filename.rpartition("/")[2]:
            notes.append(f"{file.path} was taken for {filename}.")

    def withhold_score(self, exercise: str, error: SubmissionFileError) -> None:
        """Leave `exercise` without a score until the teacher resolves `error`."""
        self.result.files.pop(to_filename(exercise), None)
        self.result.problems[exercise] = str(error)
        self.report_error(error)

    def report_error(self, error: SubmissionFileError) -> None:
        message = str(error)
        if isinstance(error, AmbiguousFileError):
            message += " Name the right one in adjustments.csv, under 'file'."
        self.add_attention(error.attention_kind, message)

    def add_attention(self, kind: AttentionKind, message: str) -> None:
        if (item := AttentionItem(kind, message)) not in self.result.attention:
            self.result.attention.append(item)

    def list_unselected_files(self) -> list[TreeEntry]:
        selected_files = set(self.selected_files.values())
        return [file for file in self.files if file not in selected_files]

    def record_ignored_files(self) -> None:
        """Add each file that was not selected to `result.ignored`, with the reason."""
        self.result.ignored += [
            IgnoredFile(
                file.path,
                self.ignore_reasons.get(file) or _get_default_ignore_reason(file),
                is_packaging=file in self.manifests,
                source=self._candidate_sources.get(file, ""),
            )
            for file in self.list_unselected_files()
        ]

    def _read_and_convert(self, file: TreeEntry, max_bytes: int) -> bytes:
        if is_notebook(file.name):
            content = file.read_bytes(limits.MAX_NOTEBOOK_BYTES)
            self._total_notebook_bytes += len(content)
            return convert_notebook(file.name, content)
        content = file.read_bytes(max_bytes)
        return convert_module(file.name, content) if is_python_code(file.name) else content


def _get_default_ignore_reason(file: TreeEntry) -> str:
    if is_test_or_configuration(file.name):
        return "students' tests and configuration are never used"
    if is_python_code(file.name):
        return "not an answer, and no answer imports it"
    return "not an answer, and no answer names it"
