"""One run of `grade`, from the download to the published outputs."""

import marshal
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from grader.grading.adjustments import read_adjustments
from grader.grading.cache import ResultCache
from grader.grading.cached_grader import CachedGrader, Lookup
from grader.grading.class_results import DownloadSummary, build_class_results
from grader.grading.dropped_students import DroppedStudents
from grader.grading.engine_session import EngineSession
from grader.grading.graded_attempt import GradedAttempt
from grader.grading.options import GradingOptions
from grader.grading.other_results import find_other_directories
from grader.grading.provenance import ProvenanceBuilder, compute_quiz_digests
from grader.grading.saved_run import (
    SAVED_RUN_FORMAT,
    RunWriter,
    SavedRun,
    SavedStudent,
    describe_scope,
)
from grader.grading.slip_ledger import SlipLedger
from grader.grading.submission_scorer import SubmissionScorer
from grader.reporting.disk import ByteRange, Spool
from grader.reporting.graded_files import GradedFiles
from grader.reporting.output_directory import CACHE_FILENAME, lock_output_directory
from grader.results.records import ClassResults, StudentRecord, record_output_directory
from grader.reviews.store import ReviewStore
from grader.submissions.attempt_selection import list_eligible_attempts
from grader.submissions.download import open_download
from grader.submissions.roster import read_roster
from grader.submissions.roster_matching import Student, match_roster
from grader.submissions.stored_submissions import SERVER_LAYOUT
from grader.util.errors import UserError

# Takes the number of submissions to grade, and returns a callback to call as each one finishes.
ProgressFactory = Callable[[int], Callable[[], None]]


@dataclass(frozen=True)
class GradingOutcome:
    results: ClassResults
    cached_count: int  # of students whose results were all in the cache
    backup_paths: list[Path]  # the new locations of outputs that someone had edited


@dataclass
class _GradingJob:
    """The state of one student's attempts during a run. The lists are parallel."""

    student: Student
    attempts: list[GradedAttempt] = field(default_factory=list)
    lookups: list[Lookup] = field(default_factory=list)
    # In the spool, so that a large class is not held in memory.
    file_locations: list[ByteRange] = field(default_factory=list)
    pending_count: int = 0  # of the attempts that have to run


def grade_class(
    options: GradingOptions,
    session: EngineSession,
    start_progress: ProgressFactory,
    cached_grader: CachedGrader | None = None,
) -> GradingOutcome:
    """Grade every submission and publish the outputs atomically. Raises ConfinementError.

    With `cached_grader`, its cache is used instead of the output directory's, and stays open.
    """
    with ExitStack() as resources:
        return _GradingRun(options, session, cached_grader, resources).grade_all(start_progress)


class _GradingRun:
    """Opens and validates the inputs, and locks the output directory until `resources` closes."""

    def __init__(
        self,
        options: GradingOptions,
        session: EngineSession,
        cached_grader: CachedGrader | None,
        resources: ExitStack,
    ) -> None:
        course, assignment = session.course, options.assignment
        submissions_path, output_directory = options.submissions_path, options.output_directory
        self._course = course
        self._assignment = assignment
        self._options = options
        self._session = session
        self._resources = resources

        roster = read_roster(options.roster_path) if options.roster_path else None
        self._adjustments = read_adjustments(course, assignment, options.adjustment_paths)
        self._provenance = ProvenanceBuilder(
            course, assignment, submissions_path, options.roster_path, output_directory
        )
        self._download = resources.enter_context(
            open_download(submissions_path, course, assignment, excluded_paths=[output_directory])
        )
        is_server_data = self._download.layout_name == SERVER_LAYOUT
        self._scorer = SubmissionScorer(
            course, assignment, submissions_path if is_server_data else None
        )
        submissions = self._scorer.add_quiz_takers(self._download.submissions)
        self._students = match_roster(submissions, roster)
        if not self._students:
            raise UserError(f"holds no attempts at {assignment.title}.", submissions_path)
        self._adjustments_by_key = self._adjustments.assign_to_students(self._students)
        self._quiz_digests = compute_quiz_digests(course, assignment)
        self._review_store = ReviewStore(course.root)
        self._slip_balances = SlipLedger(course).compute_balances(
            assignment, self._students, self._adjustments_by_key, self._download.layout_name
        )

        state_directory = resources.enter_context(
            lock_output_directory(output_directory, assignment.name, options.input_paths)
        )
        self._dropped = DroppedStudents(output_directory, submissions_path, self._students)
        self._own_cache = None
        if cached_grader is None:
            self._own_cache = resources.enter_context(ResultCache(state_directory / CACHE_FILENAME))
            cached_grader = CachedGrader(session, self._own_cache, assignment.exercises)
        self._grader = cached_grader
        self._spool = resources.enter_context(Spool(state_directory))
        self._records: dict[str, StudentRecord] = {}
        self._saved_students: dict[str, SavedStudent] = {}

    @cached_property
    def _writer(self) -> RunWriter:
        """Created after the submissions are read, so templates compile while the Engine starts."""
        keys = [student.key for student in self._students]
        writer = RunWriter(self._options.output_directory, self._assignment, keys, self._spool)
        return self._resources.enter_context(writer)

    def grade_all(self, start_progress: ProgressFactory) -> GradingOutcome:
        jobs = [self._create_job(student) for student in self._students]
        # These are written first, while the Engine starts.
        complete_jobs = [job for job in jobs if not job.pending_count]
        for job in complete_jobs:
            self._finish_job(job)
        if pending_jobs := [job for job in jobs if job.pending_count]:
            self._run_jobs(pending_jobs, start_progress(len(pending_jobs)))
        if self._own_cache:
            self._own_cache.compact()
        results, backup_paths = self._publish_outputs()
        cached_count = sum(
            any(attempt.runnable_names for attempt in job.attempts) for job in complete_jobs
        )
        return GradingOutcome(results, cached_count, backup_paths)

    def _create_job(self, student: Student) -> _GradingJob:
        """Read the student's attempts, and start the Engine if a result is not cached."""
        job, adjustment = _GradingJob(student), self._adjustments_by_key[student.key]
        if student.submission is None or not student.submission.attempt_count:
            return job
        candidates = list_eligible_attempts(
            student.submission, self._assignment.policy, adjustment.attempt_number
        )
        for candidate in candidates:
            files = self._download.read_files(candidate, adjustment.files, candidates)
            attempt = self._scorer.score_without_running(files, candidate)
            lookup = self._grader.look_up(files.files, attempt.runnable_names)
            job.attempts.append(attempt)
            job.lookups.append(lookup)
            content = marshal.dumps((files.files, files.notebooks))
            job.file_locations.append(self._spool.append_bytes(content))
            if lookup.pending_keys:
                job.pending_count += 1
                self._session.start()
        return job

    def _run_jobs(self, jobs: list[_GradingJob], advance_progress: Callable[[], None]) -> None:
        requests = (
            (job, lookup, partial(self._load_source_files, location))
            for job in jobs
            for lookup, location in zip(job.lookups, job.file_locations, strict=True)
            if lookup.pending_keys
        )
        try:
            for job, _ in self._grader.run_pending(requests):
                job.pending_count -= 1
                if not job.pending_count:
                    self._finish_job(job)
                    advance_progress()
        finally:
            self._grader.clear_cache_if_outdated()

    def _load_files(self, location: ByteRange) -> GradedFiles:
        return GradedFiles(*marshal.loads(self._spool.read_bytes(location)))

    def _load_source_files(self, location: ByteRange) -> dict[str, bytes]:
        return self._load_files(location).files

    def _finish_job(self, job: _GradingJob) -> None:
        """Compute the student's record, and stage its outputs."""
        for attempt, lookup in zip(job.attempts, job.lookups, strict=True):
            attempt.results |= lookup.results
            for name, dependency_sets in lookup.dependency_sets.items():
                self._provenance.add_dependencies(name, dependency_sets)
        job.lookups.clear()
        key = job.student.key
        adjustment = self._adjustments_by_key[key]
        attempts = self._scorer.add_server_quizzes(key, job.attempts)
        self._saved_students[key] = saved = SavedStudent.create(job.student, attempts, adjustment)
        self._records[key] = record = self._scorer.final_scorer.compute_record(
            job.student, saved.attempts, adjustment, self._slip_balances[key], self._review_store
        )
        # A student who only took a quiz on the server has an attempt without files.
        files = [*map(self._load_files, job.file_locations)] or [GradedFiles() for _ in attempts]
        self._writer.add_attempts(saved, record, files)

    def _publish_outputs(self) -> tuple[ClassResults, list[Path]]:
        """Return the results, and the new locations of outputs that someone had edited."""
        course, assignment, roster_path = self._course, self._assignment, self._options.roster_path
        keys = [student.key for student in self._students]
        digests = {name: self._grader.exercise_digests[name] for name in assignment.exercises}
        summary = DownloadSummary(
            self._download.layout_name,
            str(roster_path.absolute()) if roster_path else "",
            digests | self._quiz_digests,
            self._download.ignored,
            self._download.attention,
        )
        records = {key: self._records[key] for key in keys}
        results = build_class_results(
            course, assignment, summary, self._adjustments, records, self._review_store
        )
        self._writer.add_saved_run(
            SavedRun(
                SAVED_RUN_FORMAT,
                describe_scope(assignment),
                summary,
                dict(self._scorer.final_scorer.quiz_max_scores),
                [self._saved_students[key] for key in keys],
            )
        )
        if self._dropped.keys:
            self._writer.back_up_previous_outputs(self._dropped.previous_keys, self._dropped.keys)
        submitted_keys = {key for key, record in records.items() if record.submitted}
        other_directories = find_other_directories(
            course, assignment, self._options.output_directory, submitted_keys
        )
        backup_paths = self._writer.publish(results, self._provenance.encode(other_directories))
        # Added after publishing, so that the outputs do not depend on earlier runs.
        results.attention += self._dropped.build_attention()
        record_output_directory(course, assignment, self._options.output_directory)
        return results, backup_paths
