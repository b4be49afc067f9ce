"""Answer sheets for secret quizzes, which come only from the class server's own files."""

from collections.abc import Mapping
from pathlib import Path

from grader.course.assignments import Assignment
from grader.course.model import Course
from grader.study.quiz.api import list_quiz_names, open_quiz
from grader.study.quiz.server_attempts import QuizTaker, ServerAttempt, ServerAttemptStore
from grader.study.quiz.sheets import encode_sheet

_NO_DATA_PROBLEM = (
    "It is a secret quiz, so only the class server has its answers. Grade the server's data "
    "directory, or give the quiz an assignment of its own."
)


class ServerSheets:
    """`data_directory` is None if the submissions do not come from a class server."""

    def __init__(self, course: Course, assignment: Assignment, data_directory: Path | None) -> None:
        self._store = store = ServerAttemptStore(data_directory) if data_directory else None
        self._is_counted = assignment.policy.count_quizzes
        # A quiz that is handed out for practice after the class took it keeps its scores.
        self.names = frozenset(
            name
            for name in list_quiz_names(course, assignment)
            if open_quiz(course, name).is_secret or (store and store.has_attempts(name))
        )

    def list_students(self) -> list[QuizTaker]:
        """Return every student who has an attempt, sorted by key."""
        students = {
            attempt.student.key: attempt.student
            for name in sorted(self.names)
            for attempt in (self._store.list_attempts(name) if self._store else ())
        }
        return [students[key] for key in sorted(students)]

    def merge_sheets(
        self, student_key: str, sheets: Mapping[str, bytes], problems: Mapping[str, str]
    ) -> tuple[dict[str, bytes], dict[str, str]]:
        """Return a submission's `sheets` and `problems`, with the server's for `names`."""
        merged_sheets = {name: sheets[name] for name in sheets if name not in self.names}
        merged_problems = {name: problems[name] for name in problems if name not in self.names}
        for name in sorted(self.names):
            if self._store and (attempts := self._store.list_attempts(name, student_key)):
                merged_sheets[name] = build_sheet(name, attempts)
            elif self._is_counted and not self._store:
                merged_problems[name] = _NO_DATA_PROBLEM
        return merged_sheets, merged_problems


def build_sheet(quiz_name: str, attempts: list[ServerAttempt]) -> bytes:
    return encode_sheet(quiz_name, [attempt.to_quiz_attempt() for attempt in attempts])
