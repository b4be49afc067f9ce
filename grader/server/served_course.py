"""The course that is being served, which follows the teacher's files while they are valid."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.course.pytest_settings import is_pytest_settings_file
from grader.engine.engine import Engine
from grader.grading.fingerprint import (
    compute_digest,
    compute_exercise_digests,
    compute_runtime_digest,
)
from grader.grading.submission_scorer import SubmissionScorer
from grader.server.attempt_index import get_api_name
from grader.server.course_snapshot import CourseSnapshot
from grader.server.logs import logger
from grader.server.options import SNAPSHOT_DIRECTORY, ServerOptions
from grader.study.quiz.api import list_secret_names
from grader.submissions.expected_files import ExpectedFiles
from grader.util.errors import UserError


class ServedAssignment:
    """An assignment, with what grading it needs. It belongs to one version of the course."""

    def __init__(
        self, version: "CourseVersion", assignment: Assignment, data_directory: Path
    ) -> None:
        course = version.course
        self.name = get_api_name(assignment.name)
        self.assignment = assignment
        self.expected_files = ExpectedFiles(course, assignment)
        self.scorer = SubmissionScorer(course, assignment, data_directory)
        self.has_secret_quiz = not set(assignment.quizzes).isdisjoint(list_secret_names(course))
        digests = [(name, version.exercise_digests[name]) for name in assignment.exercises]
        # The exercise digests omit the rubrics, which decide whether a stub is looked for.
        rubrics = [course.exercises[name].rubric for name in assignment.exercises]
        quizzes = [p.read_bytes() for p in course.find_quiz_files() if p.stem in assignment.quizzes]
        settings = ascii((digests, rubrics, assignment.policy.timezone)).encode()
        self._basis = compute_digest([version.runtime_digest, settings, *quizzes])

    def compute_basis(self, chosen_paths: Mapping[str, str]) -> str:
        """Digest all that an attempt's result depends on, besides its zip."""
        return compute_digest([self._basis, ascii(sorted(chosen_paths.items())).encode()]).hex()


class CourseVersion:
    def __init__(self, course: Course, data_directory: Path, source_signature: object) -> None:
        self.course = course
        self.source_signature = source_signature  # None if the source has changed since
        self.runtime_digest = compute_runtime_digest(course, "landlock")
        self.exercise_digests = _compute_digests(course)
        assignments = [*course.assignments.values()] or [course.get_assignment(None)]
        served = (ServedAssignment(self, assignment, data_directory) for assignment in assignments)
        self.assignments = {assignment.name: assignment for assignment in served}


class ServedCourse:
    """`version` is the last good version. Only one thread may call `reload_if_changed`."""

    def __init__(self, options: ServerOptions) -> None:
        """Raises UserError if the course is broken, and no earlier run has left a good copy."""
        self._options = options
        directory = options.data_directory / SNAPSHOT_DIRECTORY
        self.snapshot = CourseSnapshot(options.course_directory, directory)
        self.problem = ""  # why the teacher's current files are not being served
        self._version: CourseVersion | None = None
        if directory.is_dir():
            try:
                self._version = self._create_version(self.snapshot.load_course(), None)
            except (UserError, OSError) as error:
                logger.warning("The saved copy of the course cannot be loaded: %s", error)
        self._seen_signature = self._tried_signature = self.snapshot.compute_source_signature()
        self._reload(lambda: None)

    @property
    def version(self) -> CourseVersion:
        assert self._version
        return self._version

    def reload_if_changed(self, stop_grading: Callable[[], None]) -> None:
        """Adopt a change once two calls have seen it, so that a copy in progress is left alone.

        `stop_grading` is called before the files of an exercise are replaced.
        """
        previous_signature = self._seen_signature
        self._seen_signature = self.snapshot.compute_source_signature()
        if self._seen_signature == previous_signature != self._tried_signature:
            self._tried_signature = self._seen_signature
            self._reload(stop_grading)

    def _reload(self, stop_grading: Callable[[], None]) -> None:
        previous = self._version
        try:
            with self.snapshot.stage_candidate() as candidate:
                if previous and self.snapshot.compute_source_signature() != self._tried_signature:
                    return
                digests = _compute_digests(candidate)
                if previous and digests != previous.exercise_digests:
                    self._reject_regressions(previous, candidate, digests)
                    stop_grading()
                course = self.snapshot.adopt_candidate(candidate)
                self._version = self._create_version(course, self._tried_signature)
        except (UserError, OSError) as error:
            if not previous:
                raise
            if isinstance(error, OSError):  # such as a full disk, which may have space later
                self._tried_signature = None
            problem = f"The last good course is being served, because of this: {error}"
            if problem != self.problem:
                logger.error("%s", problem)
            self.problem = problem
        else:
            self.problem = ""
            logger.info("Loaded the course from %s.", self._options.course_directory)

    def _create_version(self, course: Course, source_signature: object) -> CourseVersion:
        return CourseVersion(course, self._options.data_directory, source_signature)

    def _reject_regressions(
        self, previous: CourseVersion, candidate: Course, digests: dict[str, str]
    ) -> None:
        """Raise UserError if an exercise that could be graded no longer can."""
        changed_names = [
            name
            for name, digest in digests.items()
            if previous.exercise_digests.get(name, digest) != digest
        ]
        problems = _find_reference_problems(candidate, changed_names)
        old_problems = _find_reference_problems(previous.course, problems)
        for name in sorted(problems.keys() - old_problems.keys()):
            raise UserError(f"{problems[name]} Mend it until `grader verify {name}` passes.")


def _compute_digests(course: Course) -> dict[str, str]:
    """Digest each exercise's files, with the pytest settings in the course's root."""
    paths = sorted(filter(is_pytest_settings_file, course.root.iterdir()))
    suffix = compute_digest(path.read_bytes() for path in paths).hex()
    digests = compute_exercise_digests(course, course.exercises)
    return {name: digest + suffix for name, digest in digests.items()}


def _find_reference_problems(course: Course, names: Collection[str]) -> dict[str, str]:
    """Return the first problem of each named exercise that cannot be graded."""
    exercises = [course.exercises[name] for name in names if course.exercises[name].has_tests]
    if not exercises:
        return {}
    with Engine(course, "landlock") as engine:
        problems = engine.prepare_exercises(exercises)
    return {name: messages[0] for name, messages in problems.items() if messages}
