"""Decides which quizzes a handout may include, since it includes their keys."""

from collections.abc import Iterator
from pathlib import Path

from grader.course.assignments import Assignment
from grader.course.layout import QUIZZES_DIRECTORY
from grader.course.model import Course
from grader.handout.record import HandoutRecord
from grader.study.quiz.api import list_quiz_names, open_quiz
from grader.study.quiz.quizfile import Quiz
from grader.study.quiz.rules import LIMIT_KEYS
from grader.study.sources import find_quiz_paths
from grader.util.errors import UserError

_CHOICE_ADVICE = (
    "Add 'secret: true' to keep it on the class server (`grader serve`), or 'secret: false' to "
    "hand it out with its keys."
)


def get_released_name(quiz_name: str) -> str:
    return f"{QUIZZES_DIRECTORY}/{quiz_name}.yaml"


def select_released_quizzes(course: Course, assignment: Assignment) -> list[str]:
    """Return the quizzes to hand out. Raises UserError if one may be meant to stay secret."""
    quizzes = [open_quiz(course, name) for name in list_quiz_names(course, assignment)]
    for quiz in quizzes:
        if problem := _describe_undecided_secrecy(course, assignment, quiz):
            raise UserError(f"{problem} Nothing was released.", find_quiz_paths(course)[quiz.name])
    return [quiz.name for quiz in quizzes if not quiz.is_secret]


def reject_edited_copies(secret_names: list[str], directory: Path, record: HandoutRecord) -> None:
    """Raise UserError if `directory` has a secret quiz that `release` may not delete."""
    for name in map(get_released_name, secret_names):
        path = directory / name
        if path.is_file() and not record.is_unmodified(name, path.read_bytes()):
            raise UserError("is a secret quiz, which students must not get. Delete it.", path)


def find_secrecy_warnings(course: Course) -> Iterator[str]:
    """Yield a warning for each quiz that `release` would refuse, or whose rules have no effect."""
    assignments = [*course.assignments.values()] or [course.get_assignment(None)]
    for name, path in find_quiz_paths(course).items():
        quiz = open_quiz(course, name)
        limit_keys = [key for key in LIMIT_KEYS if key in quiz.fields]
        if problem := _describe_undecided_secrecy(course, assignments[0], quiz):
            yield f"{path.name} {problem}"
        elif limit_keys and not quiz.is_secret:
            yield f"{path.name} is not secret, so nothing enforces its '{limit_keys[0]}'."
        elif quiz.is_secret and not any(name in other.quizzes for other in assignments):
            yield f"no assignment in course.yaml has the secret quiz {name}, so nobody can take it."


def _describe_undecided_secrecy(course: Course, released: Assignment, quiz: Quiz) -> str:
    """Return why `quiz` needs the key `secret`, or "" if it has the key or needs none."""
    if quiz.rules.secret is not None:
        return ""
    for assignment in (released, *course.assignments.values()):
        if assignment.policy.count_quizzes and quiz.name in assignment.quizzes:
            return (
                f"counts towards a mark, and a handout would give its keys away. {_CHOICE_ADVICE}"
            )
    for key in LIMIT_KEYS:
        if key in quiz.fields:
            return f"has '{key}', which only the class server enforces. {_CHOICE_ADVICE}"
    return ""
