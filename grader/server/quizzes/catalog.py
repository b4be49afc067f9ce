"""The served course's secret quizzes, and each student's schedule for them."""

import threading
from datetime import datetime

from grader.course.model import Course
from grader.grading.adjustments import TOTAL
from grader.server.accounts import Principal
from grader.server.adjustments import AdjustmentBook
from grader.server.assignments import AssignmentCatalog
from grader.server.logs import logger
from grader.server.served_course import ServedCourse
from grader.study.quiz.api import list_secret_names, open_quiz
from grader.study.quiz.quizfile import Quiz
from grader.study.quiz.rules import QuizSchedule
from grader.util.errors import UserError


class SecretQuizCatalog:
    """Thread-safe. A quiz whose edit cannot be drawn is served in its last good version."""

    def __init__(
        self,
        served_course: ServedCourse,
        assignments: AssignmentCatalog,
        adjustments: AdjustmentBook,
    ) -> None:
        self._served_course = served_course
        self._assignments = assignments
        self._adjustments = adjustments
        self._lock = threading.Lock()
        self._loaded_course: Course | None = None
        self._quizzes: dict[str, Quiz] = {}

    def list_visible(self, principal: Principal) -> dict[str, Quiz]:
        """Return the secret quizzes of the assignments that `principal` can see, by name."""
        quizzes = self.get_quizzes()
        return {
            name: quizzes[name]
            for assignment in self._assignments.list_visible(principal).values()
            for name in assignment.quizzes
            if name in quizzes
        }

    def get_quizzes(self) -> dict[str, Quiz]:
        with self._lock:
            if (course := self._served_course.version.course) is not self._loaded_course:
                self._quizzes = self._load_quizzes(course)
                self._loaded_course = course
            return self._quizzes

    def build_schedule(self, quiz: Quiz, student_key: str) -> QuizSchedule:
        extra_time = extension = None
        for name in self._list_assignment_names(quiz):
            adjustment = self._adjustments.get_adjustment(name, student_key)
            extra_times = adjustment.extra_time
            extra_time = extra_time or extra_times.get(quiz.name, extra_times.get(TOTAL))
            extension = extension or adjustment.quiz_extensions.get(quiz.name)
        return quiz.rules.build_schedule(extra_time, extension)

    def is_closed_for_everyone(self, quiz: Quiz, now: datetime) -> bool:
        """Return False also while the adjustments are invalid, since one may be an extension."""
        names = self._list_assignment_names(quiz)
        if not quiz.rules.build_schedule().has_closed(now):
            return False
        if any(map(self._adjustments.get_problem, names)):
            return False
        adjusted_keys = {
            key for name in names for key in self._adjustments.list_adjusted_keys(name)
        }
        return all(self.build_schedule(quiz, key).has_closed(now) for key in adjusted_keys)

    def _list_assignment_names(self, quiz: Quiz) -> list[str]:
        assignments = self._served_course.version.assignments
        return [name for name in assignments if quiz.name in assignments[name].assignment.quizzes]

    def _load_quizzes(self, course: Course) -> dict[str, Quiz]:
        quizzes = {}
        for name in list_secret_names(course):
            try:
                quiz = open_quiz(course, name)
                # Drawing every variant now finds a fault before a student does, and leaves the
                # request threads nothing to modify.
                for item in quiz.items:
                    for variant in range(item.variant_count):
                        item.draw_question(variant)
                quizzes[name] = quiz
            except UserError as error:  # It may quote a key, so no student sees it.
                logger.error("The secret quiz %s cannot be served: %s", name, error)
                if name in self._quizzes:
                    quizzes[name] = self._quizzes[name]
        return quizzes
