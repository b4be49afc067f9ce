"""One attempt with its results: all that a final score needs from a submission."""

from datetime import datetime

from msgspec import Struct

from grader.results.models import ExerciseResult
from grader.results.records import QuizScore
from grader.submissions.lms_status import LmsStatus
from grader.submissions.models import SubmissionFiles


class GradedAttempt(Struct, omit_defaults=True):
    """Field names are keys in .grading/attempts.json."""

    files: SubmissionFiles  # without file contents
    quizzes: dict[str, QuizScore] = {}
    results: dict[str, ExerciseResult] = {}  # it omits the exercises in `files.problems`
    runnable_names: list[str] = []  # the exercises whose results the caller has to add
    answer_digests: dict[str, str] = {}
    stub_names: list[str] = []  # the exercises with a rubric whose file is still the stub
    # The rest is as in `Submission`.
    submitted_at: datetime | None = None
    is_late: bool = False
    status: LmsStatus | None = None
    group: str = ""
    attempt_id: str = ""
    attempt_number: int = 1
    attempt_count: int = 1
