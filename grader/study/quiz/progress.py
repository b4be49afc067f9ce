"""A student's progress in each quiz, read from the attempts without loading the quizzes."""

from typing import NamedTuple

from grader.course.model import Course
from grader.study.quiz.attempts import AttemptSummary, load_attempts, load_latest_attempt
from grader.study.sources import find_quiz_paths


class QuizProgress(NamedTuple):
    name: str
    attempt_count: int  # finished attempts only
    best: AttemptSummary | None  # score, max_score, passed and missed_goals
    unfinished: tuple[int, int] | None  # the answer count and question count

    @property
    def is_passed(self) -> bool:
        return self.best is not None and self.best.passed


def load_quiz_progress(course: Course) -> list[QuizProgress]:
    """Return the progress of every quiz, in assignment order and then by name."""
    sources = find_quiz_paths(course)
    assigned = [name for assignment in course.assignments.values() for name in assignment.quizzes]
    names = dict.fromkeys(name for name in [*assigned, *sources] if name in sources)
    return [_load_progress(course, name) for name in names]


def select_next_quiz(progress: list[QuizProgress]) -> str:
    """Return the name of the unfinished quiz, or else of the first one not passed."""
    return min(progress, key=lambda quiz: (quiz.unfinished is None, quiz.is_passed)).name


def find_last_attempted_quiz(course: Course) -> str | None:
    """Return the name of the quiz that was answered most recently, or None if none was."""
    modified_times = {
        name: attempt.path.stat().st_mtime
        for name in find_quiz_paths(course)
        if (attempt := load_latest_attempt(course, name)) and attempt.path
    }
    return max(modified_times, key=modified_times.__getitem__, default=None)


def _load_progress(course: Course, name: str) -> QuizProgress:
    attempts = load_attempts(course, name)
    summaries = [attempt.summary for attempt in reversed(attempts) if attempt.summary]
    best = max(
        summaries, key=lambda summary: summary.score / (summary.max_score or 1), default=None
    )
    unfinished = None
    if attempts and attempts[-1].summary is None:
        unfinished = len(attempts[-1].answers), len(attempts[-1].question_ids)
    return QuizProgress(name, len(summaries), best, unfinished)
