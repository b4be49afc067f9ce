"""The errors that prevent a submitted file from being graded."""

from collections.abc import Iterable
from typing import ClassVar

from grader.results.records import AttentionKind
from grader.util.text import truncate_text

WHOLE_SUBMISSION = "The hand-in"  # the `path` of an error that concerns no single file


class SubmissionFileError(Exception):
    """The base class. The message is a complete sentence for users."""

    attention_kind: ClassVar[AttentionKind]


class UnreadableFileError(SubmissionFileError):
    """A file is corrupt, exceeds a limit, or is not safe to open."""

    attention_kind = "unreadable"

    def __init__(self, path: str, reason: str) -> None:
        super().__init__(f"{path} {reason}.")


class AmbiguousFileError(SubmissionFileError):
    """Several files with different contents could each be `expected_filename`."""

    attention_kind = "ambiguous"

    def __init__(self, paths: Iterable[str], expected_filename: str) -> None:
        path_list = truncate_text(" and ".join(paths), 600)
        super().__init__(f"{path_list} differ, and each could be {expected_filename}.")
