"""The pure function from a student's attempts, adjustment and review to their final score."""

import dataclasses
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.grading.adjustments import TOTAL, Adjustment
from grader.grading.assignment_total import compute_total
from grader.grading.graded_attempt import GradedAttempt
from grader.grading.slip_days import SlipBalance, list_earlier_spenders
from grader.grading.whole_course import compute_course_total
from grader.results.models import ExerciseResult
from grader.results.records import AttentionItem, QuizScore, StudentRecord
from grader.results.reviews import ExerciseReview
from grader.reviews.scoring import score_reviews
from grader.reviews.store import ReviewStore, StudentReview
from grader.submissions.attempt_selection import filter_eligible_attempts
from grader.submissions.models import SubmissionFiles
from grader.submissions.roster_matching import Student


@dataclasses.dataclass(frozen=True)
class FinalScorer:
    """Computes the records of one assignment, for `grade`, `totals` and the server alike."""

    course: Course
    assignment: Assignment
    quiz_max_scores: Mapping[str, float]

    def compute_record(
        self,
        student: Student,
        attempts: Sequence[GradedAttempt],
        adjustment: Adjustment,
        balance: SlipBalance | None = None,
        review_store: ReviewStore | None = None,
    ) -> StudentRecord:
        """Return the record of the one of `attempts` (oldest first; maybe none) that counts.

        Without `balance`, what earlier assignments spent is unknown.
        """
        allowance = self.course.slip_days + adjustment.slip_days
        if balance is None:
            balance = SlipBalance(allowance)
            for earlier_assignment in list_earlier_spenders(self.course, self.assignment):
                balance = balance.deduct(earlier_assignment, None)
        chosen_number = adjustment.attempt_number
        candidates = filter_eligible_attempts(attempts, self.assignment.policy, chosen_number)
        attempt = self._select_attempt(student, candidates, adjustment, balance)
        record = self._create_record(student, attempt, adjustment)
        record.reviews = score_reviews(
            map(self.course.exercises.__getitem__, self.assignment.exercises),
            review_store.get_review(student.key, student.ids) if review_store else StudentReview(),
            record.answer_digests,
            record.ignored,
        )
        has_slip_days = bool(allowance or balance.days)
        balance = self._compute_total(record, adjustment, balance)
        if has_slip_days and not balance.pending_names:
            record.slip_days_left = balance.days
        if attempt and chosen_number not in (None, attempt.attempt_number):
            _withhold_for_unknown_attempt(record, adjustment)
        _flag_missing_scores(record, attempt.files if attempt else SubmissionFiles())
        _flag_reviews(record, adjustment)
        _flag_outdated_overrides(record, adjustment)
        if attempt and len(candidates) > 1:
            record.attention += self._compare_attempts(record, attempt, candidates)
        return record

    def _select_attempt(
        self,
        student: Student,
        candidates: list[GradedAttempt],
        adjustment: Adjustment,
        balance: SlipBalance,
    ) -> GradedAttempt | None:
        """Return the candidate with the highest score after its penalty.

        An unknown score counts as its upper bound, so an attempt that may be the best is selected,
        and the student has no mark. Reviews are left out, so marking never changes the selection.
        """
        if len(candidates) < 2:
            return next(iter(candidates), None)
        has_rubric = any(self.course.exercises[name].rubric for name in self.assignment.exercises)
        adjustment = dataclasses.replace(
            adjustment,
            overrides={
                name: score for name, score in adjustment.overrides.items() if name != TOTAL
            },
            excused=adjustment.excused - {TOTAL},
            bonus=0.0,
        )

        def get_rank(attempt: GradedAttempt) -> tuple[float, bool, int]:
            record = self._create_record(student, attempt, adjustment)
            is_known = self._assume_highest_scores(record, attempt)
            self._compute_total(record, adjustment, SlipBalance(balance.days))
            scores = (record.raw_score, *(change.after for change in record.changes))
            upper_bound = next((score for score in reversed(scores) if score is not None), 0.0)
            # An improvement that only a marker can see may be worth the slip days.
            saved_days = 0 if has_rubric else -(record.slip_days_spent or 0)
            return upper_bound, is_known and record.score is not None, saved_days

        return max(reversed(candidates), key=get_rank)  # Of equals, the latest.

    def _assume_highest_scores(self, record: StudentRecord, attempt: GradedAttempt) -> bool:
        """Give rubrics and unscored parts their maximum. Return whether no part was unscored."""
        is_known = True
        for name, result in record.exercises.items():
            exercise = self.course.exercises[name]
            if result.score is None:
                record.exercises[name], is_known = replace(result, score=result.max_score), False
            if exercise.rubric:
                points = exercise.max_score - exercise.points
                has_answer = result.status != "missing" and name not in attempt.stub_names
                record.reviews[name] = ExerciseReview("marked", points * has_answer, points)
        for name, quiz in record.quizzes.items():
            if quiz.problem and self.assignment.policy.count_quizzes:
                record.quizzes[name], is_known = QuizScore(quiz.max_score, quiz.max_score), False
        return is_known

    def _compare_attempts(
        self, record: StudentRecord, counted: GradedAttempt, candidates: list[GradedAttempt]
    ) -> list[AttentionItem]:
        """Return the reasons for which the teacher may want another attempt to count."""
        reasons = []
        if record.is_missing_score and record.raw_score is None and not record.reviews:
            reasons.append(f"Attempt {counted.attempt_number} has no mark, and may be the best.")
        for name in self.assignment.exercises:
            digest = counted.answer_digests.get(name)
            numbers = [
                str(other.attempt_number)
                for other in candidates
                if other.answer_digests.get(name, digest) != digest
                and name not in other.stub_names
                and (
                    record.exercises[name].status == "missing"
                    or (
                        self.course.exercises[name].rubric
                        and other.attempt_number > counted.attempt_number
                    )
                )
            ]
            if numbers:
                reasons.append(f"Attempt {', '.join(numbers)} has another answer to {name}.")
        advice = "To count another attempt, give its number in adjustments.csv, under 'attempt'."
        return [AttentionItem("check", " ".join([*reasons, advice]))] if reasons else []

    def _compute_total(
        self, record: StudentRecord, adjustment: Adjustment, balance: SlipBalance
    ) -> SlipBalance:
        """Set `record.score`, and return the balance that is left."""
        if not self.assignment.name and len(self.course.assignments) > 1:
            return compute_course_total(self.course, record, adjustment, balance)
        assignment = self.assignment
        if not assignment.name and self.course.assignments:
            [only_assignment] = self.course.assignments.values()
            assignment = dataclasses.replace(
                assignment, max_slip_days=only_assignment.max_slip_days
            )
        compute_total(record, assignment, adjustment, balance)
        return balance.deduct(assignment, record)

    def _create_record(
        self, student: Student, attempt: GradedAttempt | None, adjustment: Adjustment
    ) -> StudentRecord:
        """Return the record of `attempt`, without reviews or a total."""
        exercises = [self.course.exercises[name] for name in self.assignment.exercises]
        results = {
            exercise.name: _get_exercise_result(exercise.name, exercise.points, attempt)
            for exercise in exercises
        }
        is_submitted, attempt = attempt is not None, attempt or GradedAttempt(SubmissionFiles())
        files, status = attempt.files, attempt.status or student.lms_status
        submitted_at = (attempt.submitted_at or status.submitted_at) if is_submitted else None
        is_late = is_submitted and (attempt.is_late or status.is_late)
        # A pulled attempt always has a date. `apply_lateness` reports one that replaces `due`.
        mentions_due = attempt.status is None or (
            status.has_own_due and not self.assignment.policy.due
        )
        return StudentRecord(
            score=None,
            max_score=0,
            exercises=results,
            quizzes={
                name: attempt.quizzes.get(name) or QuizScore(None, max_score)
                for name, max_score in self.quiz_max_scores.items()
            },
            name=student.name,
            ids=student.ids,
            submitted=is_submitted,
            on_roster=student.is_on_roster,
            submitted_at=adjustment.submitted_at or submitted_at,
            late=is_late,
            lms_late=is_late,
            is_draft=status.is_draft,
            is_time_unknown=status.is_time_unknown,
            lms_due=status.due,
            has_own_due=status.has_own_due,
            comments=adjustment.comments,
            notes=[*files.notes, *status.format_notes(mentions_due)],
            source_paths=files.source_paths,
            ignored=files.ignored,
            attention=[*student.attention, *files.attention],
            group=attempt.group,
            attempt_id=attempt.attempt_id,
            attempt_number=attempt.attempt_number,
            attempt_count=attempt.attempt_count if is_submitted else 0,
            extra_credit=[exercise.name for exercise in exercises if exercise.is_extra_credit],
            answer_digests=attempt.answer_digests,
        )


def _get_exercise_result(name: str, points: float, attempt: GradedAttempt | None) -> ExerciseResult:
    if attempt is None:
        return ExerciseResult("missing", None, points, problem="Nothing was handed in.")
    cause = attempt.files.problems.get(name)
    if not cause and attempt.results[name].status in ("failed", "error"):
        cause = attempt.files.data_problems.get(name)  # The answer may be right with that file.
    if cause:
        problem = f"{cause} So this has no mark yet, which is not a zero."
        return ExerciseResult("grader_error", None, points, problem=problem, repeatable=False)
    return attempt.results[name]


def _withhold_for_unknown_attempt(record: StudentRecord, adjustment: Adjustment) -> None:
    text = (
        f"adjustments.csv names attempt {adjustment.attempt_number}, but the last is number "
        f"{record.attempt_count}, so this has no mark. Correct the row."
    )
    record.attention.append(AttentionItem("check", text))
    record.score = None


def _flag_reviews(record: StudentRecord, adjustment: Adjustment) -> None:
    """Add each review's problem to `record.attention`, unless an adjustment replaces its score."""
    fixed_parts = {*adjustment.select_overrides(record.answer_digests), *adjustment.excused}
    if record.submitted and not record.excused and TOTAL not in fixed_parts:
        problems = (
            review.problem for name, review in record.reviews.items() if name not in fixed_parts
        )
        record.attention += [
            AttentionItem("check", text) for text in dict.fromkeys(problems) if text
        ]


def _flag_outdated_overrides(record: StudentRecord, adjustment: Adjustment) -> None:
    overrides = adjustment.select_overrides(record.answer_digests)
    for name in sorted(adjustment.overrides.keys() - overrides.keys()):
        text = f"The regraded mark for {name} was for another answer, so it does not apply."
        record.notes.append(text)
        record.attention.append(AttentionItem("check", f"{text} Remove or repeat the override."))


def _flag_missing_scores(record: StudentRecord, submitted_files: SubmissionFiles) -> None:
    """Update `record.attention` for each score that is missing."""
    if not record.submitted and record.score is None and not record.excused:
        record.attention.append(AttentionItem("missing", "Nothing was handed in."))
    if submitted_files.problems and not record.is_missing_score:  # An adjustment resolved them.
        record.attention = [
            item for item in record.attention if item.kind not in ("ambiguous", "unreadable")
        ]
    for name, result in record.exercises.items():
        if result.status == "grader_error" and name not in submitted_files.problems:
            text = f"{name} could not be marked."
            if name in submitted_files.data_problems:
                text += (
                    " It names a data file that was left out. Put that file in the course's "
                    "exercises/ and grade again, or give an 'override' in adjustments.csv."
                )
            record.attention.append(AttentionItem("grader_error", text))
    for name, quiz in record.quizzes.items():
        if quiz.problem and name not in submitted_files.sheet_problems:
            text = f"The answer sheet for {name} could not be scored: {quiz.problem}"
            record.attention.append(AttentionItem("unreadable", text))
