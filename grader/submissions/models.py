"""A submission before and after its files are read."""

from copy import copy
from datetime import datetime

from msgspec import Struct

from grader.results.records import AttentionItem, IgnoredFile
from grader.submissions.file_tree import TreeEntry
from grader.submissions.lms_status import LmsStatus


class Submission(Struct, eq=False):
    """One attempt of one student, before its files are read."""

    key: str
    name: str = ""
    # By kind: canvas, moodle and brightspace (the LMS's internal number), id, login and email.
    ids: dict[str, str] = {}
    submitted_at: datetime | None = None  # naive only if the course has no time zone
    is_late: bool = False  # the LMS's late flag, which has no duration
    entries: list[TreeEntry] = []
    earlier_entries: list[TreeEntry] = []  # of earlier attempts; each is also in `ignored`
    ignored: list[IgnoredFile] = []
    notes: list[str] = []
    problem: str = ""  # why no part of the submission can be scored
    attempt_id: str = ""  # in an attempt store
    attempt_number: int = 1  # from 1, in order of time
    attempt_count: int = 1
    attempts: "list[Submission]" = []  # all the student's, oldest first, if there are several
    status: LmsStatus | None = None  # from an attempt store; it replaces a worksheet's
    group: str = ""  # the LMS's name for the group that submitted it

    @property
    def attempt_label(self) -> str:
        """The prefix that tells a stored attempt's paths from those of the other attempts."""
        return f"attempt {self.attempt_number}"

    def list_labelled_entries(self) -> list[TreeEntry]:
        """Return `entries`, with paths that no other attempt of the student has."""
        if not self.attempt_id:
            return self.entries
        entries = [*map(copy, self.entries)]
        for entry in entries:
            entry.path = self.attempt_label
        return entries


class SubmissionFiles(Struct):
    """The files selected from a submission, and what was reported while selecting them."""

    files: dict[str, bytes] = {}  # solutions as NAME.py, with their support modules and data
    notebooks: dict[str, bytes] = {}  # the original of each of `files` that was a notebook
    sheets: dict[str, bytes] = {}  # answer sheets, by quiz
    source_paths: dict[
        str, str
    ] = {}  # the path in the download of each file and "answers/QUIZ.json"
    notes: list[str] = []  # shown to the student and the teacher
    ignored: list[IgnoredFile] = []
    problems: dict[str, str] = {}  # by exercise, why it cannot be scored; it is not in `files`
    # By exercise, why a data file that its solution names is not in `files`.
    data_problems: dict[str, str] = {}
    sheet_problems: dict[str, str] = {}  # by quiz, why it cannot be scored
    attention: list[AttentionItem] = []
