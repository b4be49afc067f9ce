"""Version 1 of a secret quiz's attempts, and of logins.json."""

from stored_formats.support import DATA

from grader.course.model import load_course
from grader.remote.logins import Login, LoginStore
from grader.study.quiz.api import SheetScorer, open_quiz
from grader.study.quiz.secret_session import SecretSession
from grader.study.quiz.server_attempts import ServerAttemptStore
from grader.study.quiz.server_sheets import ServerSheets


def test_stored_attempt_has_the_same_score_and_resumes_with_the_same_order():
    course, data_directory = load_course(DATA / "remote/course"), DATA / "remote/data"
    assignment = course.get_assignment(None)
    sheets, _ = ServerSheets(course, assignment, data_directory).merge_sheets("aquill", {}, {})
    assert SheetScorer(course, assignment).score_sheet("exam", sheets["exam"]).score == 2
    [attempt] = ServerAttemptStore(data_directory).list_attempts("exam")
    session = SecretSession(open_quiz(course, "exam"), attempt)
    assert [item.id for item in session.items] == ["double", "sum", "sizes"]
    assert [*session.find_next_question().options_by_label.values()] == ["Medium", "Small", "Large"]


def test_stored_login_is_read():
    assert LoginStore(DATA / "remote").list_logins() == [
        Login("https://class.example", "invented-token", "aquill", "Averages", ("/handout",))
    ]
