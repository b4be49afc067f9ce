"""Grades the one submission in an autograder's directory."""

import os
import stat
from dataclasses import dataclass
from pathlib import Path

import msgspec

from grader.course.files import CourseFiles
from grader.course.model import load_course
from grader.engine.engine import Confinement, ConfinementError, Engine
from grader.feedback.client import GradeRequest
from grader.feedback.tasks import CheckTask
from grader.grading.adjustments import Adjustment, read_adjustments
from grader.grading.engine_session import EngineSession
from grader.grading.submission_scorer import SubmissionScorer
from grader.lms.gradescope.course_files import require_packaged_inputs
from grader.lms.gradescope.package import SETTINGS_FILENAME, AutograderSettings
from grader.lms.gradescope.scope import remove_quizzes, remove_rubrics
from grader.lms.gradescope.submitters import GROUP_ADVICE, merge_records, read_submitters
from grader.results.models import CheckResult
from grader.results.records import StudentRecord
from grader.submissions.download import read_student_directory
from grader.submissions.models import SubmissionFiles
from grader.util.errors import InternalError

_METADATA_FILENAME = "submission_metadata.json"
# The metadata has the results of the student's previous submission, hidden ones included.
_PRIVATE_NAMES = ("source", "submission", "results", _METADATA_FILENAME)


@dataclass(frozen=True)
class GradedSubmission:
    record: StudentRecord
    public_results: dict[str, CheckResult]  # by exercise name
    confinement: Confinement
    withheld_comments: list[str]  # for only some members of a group, each with the member's key


def _require_readable_libraries() -> None:
    """Raise ConfinementError if another user cannot import libraries, as solutions must."""
    for library_path in (os.__file__, msgspec.__file__):
        for directory in Path(library_path).parents:
            if not directory.stat().st_mode & stat.S_IXOTH:
                raise ConfinementError(
                    f"another user could not import Python's libraries in {directory}"
                )


class Autograder:
    """The unpacked autograder in `root`, which is /autograder on Gradescope."""

    def __init__(self, root: Path) -> None:
        self._root = root
        settings_json = (root / "source" / SETTINGS_FILENAME).read_bytes()
        self._settings = msgspec.json.decode(settings_json, type=AutograderSettings)
        course = load_course(root / "source" / "course")
        assignment = course.get_assignment(self._settings.assignment or None)
        self.course, self.assignment = remove_rubrics(
            course, remove_quizzes(assignment, self._settings.secret_quizzes)
        )

    def find_reference_problems(self) -> list[str]:
        """Run the reference solutions, and return their problems. No student code runs.

        Raises InternalError if a suite reads a file that is not in the package.
        """
        exercises = [self.course.exercises[name] for name in self.assignment.exercises]
        with Engine(self.course, record_dependencies=True) as engine:
            problems = engine.prepare_exercises(exercises)
            self._require_packaged_inputs(engine)
        return [f"{name}: {problem}" for name in problems for problem in problems[name]]

    def grade_submission(self) -> GradedSubmission:
        """Grade under Landlock, or else as another user. Raises InternalError if neither works."""
        private_paths = [self._root / name for name in _PRIVATE_NAMES]
        for path in filter(Path.exists, private_paths):
            path.chmod(path.stat().st_mode & 0o700)
        reasons = []
        for confinement in ("landlock", "user"):
            try:
                if confinement == "user":
                    _require_readable_libraries()
                with EngineSession(self.course, confinement, 1, private_paths) as session:
                    return self._grade_in_session(session)
            except ConfinementError as error:
                reasons.append(str(error))
        raise InternalError(f"Students' code cannot be confined here: {'; '.join(reasons)}.")

    def _grade_in_session(self, session: EngineSession) -> GradedSubmission:
        engine = session.start()
        submitters = read_submitters(
            self._root / _METADATA_FILENAME,
            self.assignment.policy,
            read_adjustments(self.course, self.assignment),
            self._settings.roster,
        )
        submission = self._read_submission([adjustment for _, adjustment in submitters])
        scorer = SubmissionScorer(self.course, self.assignment)
        scores = scorer.score_without_running(submission, submitters[0][0].submission)
        session.prepare_exercises(scores.runnable_names)
        request = GradeRequest(None, submission.files, scores.runnable_names)
        [(_, results)] = session.grade_submissions([request])
        scores.results |= results
        self._require_packaged_inputs(engine)
        record = merge_records(
            [
                scorer.build_record(student, [scores], adjustment)
                for student, adjustment in submitters
            ]
        )
        withheld_comments = [
            f"{student.key}: {comment}"
            for student, adjustment in submitters
            for comment in adjustment.comments
            if comment not in record.comments
        ]
        public_results = self._run_public_checks(engine, submission.files, scores.runnable_names)
        return GradedSubmission(record, public_results, session.confinement, withheld_comments)

    def _read_submission(self, adjustments: list[Adjustment]) -> SubmissionFiles:
        """Read the submitted files, given the adjustment of each member of the group."""
        chosen_files = adjustments[0].files
        if any(adjustment.files != chosen_files for adjustment in adjustments):
            raise InternalError(f"The members' 'file' adjustments differ. {GROUP_ADVICE}")
        directory = self._root / "submission"
        return read_student_directory(directory, self.course, self.assignment, chosen_files)

    def _run_public_checks(
        self, engine: Engine, files: dict[str, bytes], exercise_names: list[str]
    ) -> dict[str, CheckResult]:
        """Return the results by exercise name, omitting checks that could not run."""
        modules = CourseFiles(self.course).support_modules
        tasks = [
            CheckTask(name, files, modules, runs_hidden_tests=False, always_runs_public_checks=True)
            for name in exercise_names
        ]
        results = engine.run_tasks((task.exercise_name, task) for task in tasks)
        return {name: result for name, result in results if isinstance(result, CheckResult)}

    def _require_packaged_inputs(self, engine: Engine) -> None:
        omitted_paths = self._settings.omitted_paths
        require_packaged_inputs(self.course, omitted_paths, engine.dependencies.values())
