"""The steps of grading one submission, before and after its exercises run."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from grader.course.assignments import Assignment
from grader.course.layout import to_filename
from grader.course.model import Course
from grader.grading.adjustments import Adjustment
from grader.grading.final_score import FinalScorer
from grader.grading.graded_attempt import GradedAttempt
from grader.grading.slip_days import SlipBalance
from grader.results.models import ExerciseResult
from grader.results.records import QuizScore, StudentRecord
from grader.reviews.digests import compute_answer_digests
from grader.reviews.store import ReviewStore
from grader.study.quiz.api import SheetScorer
from grader.study.quiz.server_sheets import ServerSheets
from grader.submissions.models import Submission, SubmissionFiles
from grader.submissions.roster_matching import Student
from grader.submissions.written_answers import extract_text, read_stub_texts


class SubmissionScorer:
    """Call `score_without_running`, add the exercises' results, and then call `build_record`."""

    def __init__(
        self, course: Course, assignment: Assignment, data_directory: Path | None = None
    ) -> None:
        self._course = course
        self._assignment = assignment
        self._sheet_scorer = SheetScorer(course, assignment)
        self._server_sheets = ServerSheets(course, assignment, data_directory)
        self._stub_texts = read_stub_texts(course, assignment)
        # Shared by all students, to save memory in a large class.
        self._missing_results = {
            name: ExerciseResult(
                "missing",
                0.0,
                course.exercises[name].points,
                problem=f"There is no {to_filename(name)}.",
            )
            for name in assignment.exercises
        }
        self._untested_result = ExerciseResult("untested", 0.0, 0.0)
        self.final_scorer = FinalScorer(course, assignment, self._sheet_scorer.max_scores)

    def score_without_running(
        self, files: SubmissionFiles, submission: Submission | None = None
    ) -> GradedAttempt:
        """Score the quizzes and the exercises that need no run, and list those that do."""
        submission = submission or Submission("")
        server_names = self._server_sheets.names  # A student could write any sheet for these.
        sheets = {name: sheet for name, sheet in files.sheets.items() if name not in server_names}
        problems = {
            name: text for name, text in files.sheet_problems.items() if name not in server_names
        }
        quizzes, quiz_notes = self._score_quizzes(sheets, problems)
        notes = files.notes + quiz_notes
        attempt = GradedAttempt(
            replace(files, files={}, notebooks={}, sheets={}, sheet_problems=problems, notes=notes),
            quizzes,
            answer_digests=compute_answer_digests(
                self._assignment.exercises, files.files, files.notebooks
            ),
            submitted_at=submission.submitted_at,
            is_late=submission.is_late,
            status=submission.status,
            group=submission.group,
            attempt_id=submission.attempt_id,
            attempt_number=submission.attempt_number,
            attempt_count=submission.attempt_count,
        )
        for name in self._assignment.exercises:
            exercise, filename = self._course.exercises[name], to_filename(name)
            if name in files.problems:
                continue
            if filename not in files.files:
                attempt.results[name] = self._missing_results[name]
                continue
            if exercise.has_tests:
                attempt.runnable_names.append(name)
            else:
                attempt.results[name] = self._untested_result
            if exercise.rubric and self._stub_texts[name] == extract_text(
                files.notebooks.get(filename, files.files[filename]), filename in files.notebooks
            ):
                attempt.stub_names.append(name)
        return attempt

    def build_record(
        self,
        student: Student,
        attempts: Sequence[GradedAttempt],
        adjustment: Adjustment,
        slip_balance: SlipBalance | None = None,
        review_store: ReviewStore | None = None,
    ) -> StudentRecord:
        """Return the student's record from all of their `attempts`, oldest first."""
        numbered_attempts = [
            replace(attempt, attempt_number=number, attempt_count=len(attempts))
            for number, attempt in enumerate(attempts, 1)
        ]
        return self.final_scorer.compute_record(
            student,
            self.add_server_quizzes(student.key, numbered_attempts),
            adjustment,
            slip_balance,
            review_store,
        )

    def add_quiz_takers(self, submissions: list[Submission]) -> list[Submission]:
        """Return `submissions`, and one with no attempts for each who only took a server's quiz."""
        keys = {submission.key for submission in submissions}
        quiz_submissions = [
            Submission(student.key, student.name, student.ids, attempt_count=0)
            for student in self._server_sheets.list_students()
            if student.key not in keys
        ]
        return sorted(submissions + quiz_submissions, key=lambda submission: submission.key)

    def add_server_quizzes(self, key: str, attempts: list[GradedAttempt]) -> list[GradedAttempt]:
        """Return the student's `attempts`, each with the scores of the server's quizzes."""
        sheets, problems = self._server_sheets.merge_sheets(key, {}, {})
        if not (sheets or problems):
            return attempts
        if sheets and not attempts:
            attempts = [replace(self.score_without_running(SubmissionFiles()), attempt_count=0)]
        quizzes, notes = self._score_quizzes(sheets, problems)
        return [
            replace(
                attempt,
                quizzes=attempt.quizzes | quizzes,
                files=replace(attempt.files, notes=attempt.files.notes + notes),
            )
            for attempt in attempts
        ]

    def _score_quizzes(
        self, sheets: dict[str, bytes], problems: dict[str, str]
    ) -> tuple[dict[str, QuizScore], list[str]]:
        """Return the score of each quiz that has a sheet, and notes about the sheets."""
        scores, notes = {}, []
        for name, max_score in self._sheet_scorer.max_scores.items():
            if name in problems:
                scores[name] = QuizScore(None, max_score, problems[name])
            elif name in sheets:
                sheet = self._sheet_scorer.score_sheet(name, sheets[name])
                if sheet.score is None:
                    scores[name] = QuizScore(None, max_score, " ".join(sheet.notes))
                else:
                    scores[name] = QuizScore(
                        sheet.score, max_score, "", [*sheet.missed_goals], sheet.question_credits
                    )
                    notes += [f"Quiz {name}: {note}" for note in sheet.notes]
                notes += [
                    f"Quiz {name}, '{answer.question_id}', for no points "
                    f"(own verdict: {answer.own_mark or 'none'}): {answer.text}"
                    for answer in sheet.self_assessed_answers
                ]
        return scores, notes
