"""Lists the files of one submission recursively, through directories and zips."""

from collections.abc import Collection
from contextlib import ExitStack

from grader.results.records import IgnoredFile
from grader.submissions import limits
from grader.submissions.errors import WHOLE_SUBMISSION, UnreadableFileError
from grader.submissions.file_tree import TreeEntry, ZipMember, open_zip
from grader.submissions.ignore_rules import find_ignored_entries
from grader.util.text import truncate_text

ARCHIVE_SUFFIXES = (".zip", ".rar", ".7z", ".tar", ".tgz", ".tar.gz", ".tar.bz2", ".tar.xz")
# Canvas and Moodle store a text entry or a URL submission under these names.
TEXT_ENTRY_FILENAMES = ("text.html", "link.html", "onlinetext.html")


class FileScanner:
    """Collects a submission's regular files. The zips that it opens close with `exit_stack`."""

    def __init__(self, stub_filenames: Collection[str], exit_stack: ExitStack) -> None:
        self.files: list[TreeEntry] = []
        # The entries that cannot be opened and may contain a solution, each with a description.
        self.unsupported_entries: dict[TreeEntry, str] = {}
        self.ignored: list[IgnoredFile] = []
        self._stub_filenames = stub_filenames
        self._exit_stack = exit_stack
        self._entry_count = 0
        self._uncompressed_bytes = 0

    def scan_entries(
        self, entries: list[TreeEntry], directory_name: str = "", depth: int = 0, zip_depth: int = 0
    ) -> None:
        """Add `entries` and their descendants. Raises UnreadableFileError if any may be missed."""
        ignore_reasons = find_ignored_entries(directory_name, entries, self._stub_filenames)
        for entry in entries:
            self._check_entry(entry)
            if entry in ignore_reasons:
                self.ignored.append(IgnoredFile(entry.display_path, ignore_reasons[entry]))
            elif entry.is_directory:
                if depth >= limits.MAX_DIRECTORY_DEPTH:
                    reason = f"is over {limits.MAX_DIRECTORY_DEPTH} directories deep"
                    raise UnreadableFileError(WHOLE_SUBMISSION, reason)
                self.scan_entries(entry.list_children(), entry.name, depth + 1, zip_depth)
            elif description := _describe_unsupported_entry(entry):
                self.unsupported_entries[entry] = description
                self.ignored.append(IgnoredFile(entry.path, description))
            else:
                self._scan_file(entry, depth, zip_depth)

    def _check_entry(self, entry: TreeEntry) -> None:
        self._entry_count += 1
        if self._entry_count > limits.MAX_FILE_COUNT:
            reason = f"holds more than {limits.MAX_FILE_COUNT:,} files"
            raise UnreadableFileError(WHOLE_SUBMISSION, reason)
        if len(entry.name) > limits.MAX_FILENAME_LENGTH:
            reason = "has a name that is too long for a file"
            raise UnreadableFileError(truncate_text(entry.path), reason)
        if entry.kind == "traversal":
            raise UnreadableFileError(entry.path, "is a path that leads outside its archive")

    def _scan_file(self, entry: TreeEntry, depth: int, zip_depth: int) -> None:
        if isinstance(entry, ZipMember) and (zip_depth or entry.is_zip):
            self._uncompressed_bytes += entry.get_size()
            if self._uncompressed_bytes > limits.MAX_ARCHIVE_BYTES:
                reason = f"unpacks to more than the limit of {limits.MAX_ARCHIVE_BYTES // 10**6} MB"
                raise UnreadableFileError(WHOLE_SUBMISSION, reason)
        if not entry.is_zip:
            self.files.append(entry)
            return
        if zip_depth >= limits.MAX_ARCHIVE_DEPTH:
            reason = f"lies inside {zip_depth} other zips, which is too many"
            raise UnreadableFileError(entry.path, reason)
        root = self._exit_stack.enter_context(
            open_zip(entry, limits.MAX_ARCHIVE_BYTES, limits.MAX_ZIP_INDEX_BYTES)
        )
        stem = entry.name[: -len(".zip")]
        self.scan_entries(root.list_children(), stem, depth + 1, zip_depth + 1)


def _describe_unsupported_entry(entry: TreeEntry) -> str:
    """Return what `entry` is if it cannot be opened, or "" for a regular file or a zip."""
    if entry.kind == "link":
        return "a link, and links are never followed"
    if entry.kind == "special":
        return "not an ordinary file"
    if entry.name.lower().endswith(ARCHIVE_SUFFIXES) and not entry.is_zip:
        return "an archive that is not a zip"
    return "typed text or a web address, not a file" if entry.name in TEXT_ENTRY_FILENAMES else ""
