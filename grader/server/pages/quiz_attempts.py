"""The staff pages of the quizzes that students take on the server."""

from flask import request

from grader.course.assignments import Assignment
from grader.server.authentication import get_service
from grader.server.errors import ServiceError
from grader.server.pages.rendering import render_page
from grader.server.pages.sessions import get_user
from grader.study.quiz.api import open_quiz
from grader.study.quiz.server_attempts import ServerAttempt, ServerAttemptStore

_STUDENTS_PER_PAGE = 100


def list_server_quizzes(assignment: Assignment) -> list[str]:
    """Return the assignment's quizzes that are secret, or were when a student took them."""
    secret_quizzes = get_service().quizzes.catalog.get_quizzes()
    return [x for x in assignment.quizzes if x in secret_quizzes or _get_store().has_attempts(x)]


def list_student_attempts(assignment: Assignment, key: str) -> list[ServerAttempt]:
    store = _get_store()
    return [attempt for name in assignment.quizzes for attempt in store.list_attempts(name, key)]


def show_quiz(assignment_name: str, quiz_name: str) -> str:
    service = get_service()
    assignment = service.assignments.get_visible(get_user(), assignment_name)
    if quiz_name not in list_server_quizzes(assignment):
        raise ServiceError("This assignment has no such quiz on the server.", 404)
    quiz = service.quizzes.catalog.get_quizzes().get(quiz_name)
    quiz = quiz or open_quiz(service.course, quiz_name)
    students = service.accounts.get_students()
    offset = max(request.args.get("offset", 0, type=int), 0)
    summaries_by_key = {}
    for key in [*students][offset : offset + _STUDENTS_PER_PAGE]:
        history = service.quizzes.load_history(quiz, key)
        summaries_by_key[key] = [*map(history.summarize_attempt, history.attempts)]
    return render_page(
        "quiz",
        name=assignment_name,
        assignment=assignment,
        quiz=quiz,
        students=students,
        summaries_by_key=summaries_by_key,
        next_offset=offset + len(summaries_by_key),
    )


def _get_store() -> ServerAttemptStore:
    return ServerAttemptStore(get_service().data_directory)
