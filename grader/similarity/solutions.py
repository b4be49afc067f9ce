"""Reads the solutions to compare from this year's download and from earlier ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from grader.course.assignments import Assignment
from grader.course.files import CourseFiles
from grader.course.layout import to_filename
from grader.course.model import Course
from grader.reporting.output_directory import RESULTS_FILENAME
from grader.results.records import StudentRecord, get_last_output_directory, read_results
from grader.reviews.digests import compute_answer_digests, list_answer_files
from grader.submissions.download import Download, open_download
from grader.submissions.models import Submission, SubmissionFiles
from grader.util.errors import UserError
from grader.util.log import log_and_suppress
from grader.util.progress import ProgressCallback, ignore_progress, track_progress


class Author(NamedTuple):
    """A student, or a group that shares one submission."""

    keys: tuple[str, ...]  # of the members
    label: str
    is_earlier: bool


class Solution(NamedTuple):
    author: Author
    files: dict[str, bytes]  # by path in the download: the solution, then the modules it imports
    behavior_group: str | None


@dataclass
class Corpus:
    """The solutions to each exercise. This year's precede the earlier ones."""

    solutions: dict[str, list[Solution]]
    # By exercise and filename: the stub, and the course's version of each module that was edited.
    provided_files: dict[str, dict[str, bytes]]
    omissions: list[str] = field(default_factory=list)  # why some work was not compared
    has_results: bool = False  # whether the last results have any of these solutions


def read_corpus(
    course: Course,
    assignment: Assignment,
    submissions_path: Path,
    earlier_paths: Sequence[Path],
    report_progress: ProgressCallback = ignore_progress,
) -> Corpus:
    corpus = Corpus(
        {name: [] for name in assignment.exercises},
        {
            name: {to_filename(name): course.exercises[name].read_stub()}
            for name in assignment.exercises
        },
    )
    reader = _CorpusReader(course, assignment, corpus, report_progress)
    reader.add_download(submissions_path, "", _load_last_records(course, assignment))
    for prefix, path in _assign_prefixes(submissions_path, earlier_paths).items():
        reader.add_download(path, prefix, {})
    return corpus


def _assign_prefixes(submissions_path: Path, earlier_paths: Sequence[Path]) -> dict[str, Path]:
    """Return each earlier download by the shortest end of its path that tells it apart."""
    paths = [*dict.fromkeys(path.resolve() for path in earlier_paths)]
    if (current_path := submissions_path.resolve()) in paths:
        raise UserError("is both SUBMISSIONS and --earlier. Give it once.", submissions_path)
    part_count = 1
    while len({path.parts[-part_count:] for path in (current_path, *paths)}) <= len(paths):
        part_count += 1
    return {f"{Path(*path.parts[-part_count:]).as_posix()}/": path for path in paths}


def _load_last_records(course: Course, assignment: Assignment) -> dict[str, StudentRecord]:
    """Return the records of the last grading, which may have been of other work."""
    for scope in (assignment, course.get_assignment(None)):
        path = get_last_output_directory(course, scope) / RESULTS_FILENAME
        with log_and_suppress(UserError, OSError, action=f"read {path}"):
            return read_results(path).students
    return {}


class _CorpusReader:
    def __init__(
        self,
        course: Course,
        assignment: Assignment,
        corpus: Corpus,
        report_progress: ProgressCallback,
    ) -> None:
        self._report_progress = report_progress
        self._course = course
        self._assignment = assignment
        self._corpus = corpus
        self._support_modules = CourseFiles(course).support_modules
        self._exercise_filenames = set(map(to_filename, course.exercises))

    def add_download(self, path: Path, key_prefix: str, records: dict[str, StudentRecord]) -> None:
        # A result is used only for the very answer that it is of.
        results_by_answer = {
            (name, digest): record.exercises[name]
            for record in records.values()
            for name, digest in record.answer_digests.items()
            if name in record.exercises
        }
        solution_count = 0
        with open_download(path, self._course, self._assignment) as download:
            self._corpus.omissions += (item.text for item in download.attention)
            groups, label = _merge_group_members(download.submissions), f"Reading {path.name}"
            for members in track_progress(groups, label, len(groups), self._report_progress):
                submitted = _read_graded_files(download, members[0], records.get(members[0].key))
                names = self._assignment.exercises
                digests = compute_answer_digests(names, submitted.files, submitted.notebooks)
                is_graded = any(answer in results_by_answer for answer in digests.items())
                self._corpus.has_results |= is_graded
                author = _create_author(members, key_prefix, records if is_graded else {})
                problems = dict.fromkeys(submitted.problems.values())
                self._corpus.omissions += (f"{author.label}: {problem}" for problem in problems)
                for name, digest in digests.items():
                    result = results_by_answer.get((name, digest))
                    files = self._select_files(name, submitted)
                    solution = Solution(author, files, result.group if result else None)
                    self._corpus.solutions[name].append(solution)
                solution_count += len(digests)
        if not solution_count:
            self._corpus.omissions.append(f"{path} has no answer to any of these exercises.")

    def _select_files(self, exercise_name: str, submitted: SubmissionFiles) -> dict[str, bytes]:
        """Return the solution and the modules that it imports, except other exercises."""
        filename, *dependencies = list_answer_files(exercise_name, submitted.files)
        filenames = [filename, *(f for f in dependencies if f not in self._exercise_filenames)]
        for name in self._support_modules.keys() & filenames:
            self._corpus.provided_files[exercise_name][name] = self._support_modules[name]
        return {submitted.source_paths.get(name, name): submitted.files[name] for name in filenames}


def _merge_group_members(submissions: list[Submission]) -> list[list[Submission]]:
    """Return a list for each group, or lone student, with the latest submission first."""
    members_by_work: dict[object, list[Submission]] = {}
    for submission in submissions:
        work = submission.group or tuple(submission.entries) or (submission.key,)
        members_by_work.setdefault(work, []).append(submission)
    return [
        sorted(members, key=lambda m: -m.submitted_at.timestamp() if m.submitted_at else 0)
        for members in members_by_work.values()
    ]


def _read_graded_files(
    download: Download, submission: Submission, record: StudentRecord | None
) -> SubmissionFiles:
    """Take the attempt that `grade` counted and, of ambiguous files, the teacher's choice."""
    if record and len(submission.attempts) == record.attempt_count > 1:
        submission = submission.attempts[record.attempt_number - 1]
    files = download.read_files(submission)
    graded_paths = record.source_paths if record else {}
    chosen_paths = {
        name: path for name in files.problems if (path := graded_paths.get(to_filename(name)))
    }
    return download.read_files(submission, chosen_paths) if chosen_paths else files


def _create_author(
    members: list[Submission], key_prefix: str, records: dict[str, StudentRecord]
) -> Author:
    names = {key_prefix + m.key: records.get(m.key, m).name for m in members}
    labels = (f"{name} ({key})" if name and name != key else key for key, name in names.items())
    return Author((*names,), " + ".join(labels), is_earlier=bool(key_prefix))
