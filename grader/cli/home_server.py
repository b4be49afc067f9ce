"""The home screen's section on the class server. It is imported only if there is a login."""

from grader.class_api.models import AssignmentStatus
from grader.cli.common import print_text
from grader.cli.server_display import describe_quiz_status, format_local_time
from grader.cli.wrapping import print_wrapped
from grader.course.model import Course
from grader.remote.assignments import is_present
from grader.remote.client import call_with_deadline
from grader.remote.logins import Login
from grader.study.text_layout import format_for_terminal
from grader.util.errors import InternalError, UserError
from grader.util.text import format_count, format_score


def print_server_section(course: Course | None, login: Login) -> None:
    print_text("\nClass server", bold=True)
    try:
        status, quizzes = call_with_deadline(
            login, lambda client: (client.fetch_status(), client.list_quizzes())
        )
    except (UserError, InternalError) as error:
        print_wrapped(str(error))
        return
    summary = f"{status.name or status.key} at {login.server}"
    if status.slip_days_left is not None:
        summary += f", with {format_count(status.slip_days_left, 'slip day')} left"
    print_wrapped(summary)
    rows = [
        (entry.name, ["; ".join(_describe_assignment(entry)), *_list_news(course, entry)])
        for entry in status.assignments
    ]
    rows += [(f"quiz {quiz.name}", [describe_quiz_status(quiz)]) for quiz in quizzes]
    label_width = max((len(label) for label, _ in rows), default=0)
    for label, lines in rows:
        for index, line in enumerate(lines):
            print_text(format_for_terminal(line, f"  {'' if index else label:{label_width}}  "))


def _describe_assignment(assignment: AssignmentStatus) -> list[str]:
    extension = " (extended)" if assignment.has_extension else ""
    parts = [f"due {format_local_time(assignment.due)}{extension}"] if assignment.due else []
    attempt_count = len(assignment.attempts)
    if assignment.max_attempts:
        parts.append(f"{attempt_count} of {format_count(assignment.max_attempts, 'attempt')} used")
    elif attempt_count:
        parts.append(format_count(attempt_count, "attempt"))
    elif assignment.exercises:
        parts.append("not handed in")
    if attempt_count and assignment.attempts[-1].is_late:
        parts.append("the last was late")
    if assignment.slip_days_spent:
        parts.append(f"{format_count(assignment.slip_days_spent, 'slip day')} spent")
    return parts or ["no due date"]


def _list_news(course: Course | None, assignment: AssignmentStatus) -> list[str]:
    lines = []
    if assignment.has_handout and not (course and is_present(course, assignment)):
        lines.append("Newly released: `grader fetch` downloads it.")
    if assignment.has_feedback:
        mark = ""
        if assignment.score is not None and assignment.max_score is not None:
            mark = f", {format_score(assignment.score)} of {format_score(assignment.max_score)}"
        lines.append(f"Feedback returned{mark}: `grader feedback {assignment.name}`.")
    return lines + [
        f"Regrade of {regrade.exercise}: {'answered' if regrade.answered_at else 'waiting'}."
        for regrade in assignment.regrades
    ]
