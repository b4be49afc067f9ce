"""Which attempt counts, and the attempt store as a download."""

from datetime import timedelta

import msgspec
import pytest
from grading.term_sample import DUE_DATES, create_result, get_scores

from grader.grading.adjustments import Adjustment, read_adjustments
from grader.grading.graded_attempt import GradedAttempt
from grader.grading.options import list_assignment_names
from grader.grading.submission_scorer import SubmissionScorer
from grader.study.quiz.api import open_quiz
from grader.study.quiz.server_attempts import (
    QuizTaker,
    ServerAnswer,
    ServerAttempt,
    ServerAttemptStore,
)
from grader.submissions.attempt_store import AttemptOwner
from grader.submissions.expected_files import ExpectedFiles
from grader.submissions.read_submission import read_submission
from grader.submissions.roster_matching import Student
from grader.submissions.stored_submissions import create_submission
from grader.util.errors import UserError

ATTEMPTS = {  # (score, days late)
    "late_worse": [(10, -1), (4, 1)],
    "late_better": [(5, -1), (10, 2)],
    "too_late": [(9, -1), (10, 2)],
    "tie": [(7, -2), (7, -1), (7, 1)],
    "third": [(1, -3), (2, -2), (10, -1)],
    "error": [(None, -2), (8, -1)],
    "error_then_full": [(10, -2), (None, -1)],
}


def score_as_the_server_does(term, key):
    course = term.course
    assignment, attempts = course.assignments["hw1"], []
    scorer = SubmissionScorer(course, assignment, term.store.directory)
    for stored in term.store.list_attempts("hw1", key):
        submission = create_submission(term.store, stored, assignment.policy.timezone)
        files = read_submission(submission, ExpectedFiles(course, assignment), {})
        attempt = scorer.score_without_running(files, submission)
        attempt.results["ex1"] = create_result(files.files["ex1.py"])
        attempts.append(msgspec.json.decode(msgspec.json.encode(attempt), type=GradedAttempt))
    return scorer.build_record(Student(key), attempts, Adjustment())


@pytest.mark.parametrize(
    ("settings", "scores", "numbers"),
    [
        ("", [3, 8, 8, 6, 10, 8, None], "2223322"),
        ("attempt: best", [10, 8, 9, 7, 10, None, 10], "1212311"),
        ("max_attempts: 2", [3, 8, 8, 7, 2, 8, None], "2222222"),
        ("attempt: best\nmax_attempts: 2", [10, 8, 9, 7, 2, None, 10], "1212211"),
        ("attempt: best\nslip_days: 2", [10, 10, 10, 7, 10, None, 10], "1222311"),
    ],
)
def test_grade_and_the_server_count_the_same_attempt(term, settings, scores, numbers):
    term.configure(settings)
    for key, attempts in ATTEMPTS.items():
        for score, days_late in attempts:
            term.submit(key, "hw1", score, days_late)
    records = term.grade("hw1")
    for key, score, number in zip(ATTEMPTS, scores, numbers, strict=True):
        for record in (records[key], score_as_the_server_does(term, key)):
            assert (key, record.score, record.attempt_id) == (key, score, number)


@pytest.mark.parametrize(
    "paths",
    [
        [f"Lab_ada_attempt_2027-02-{day}-12-00-00_ex1.py" for day in ("06", "08")],
        [f"301-77 - Ada Quill - Feb {day}, 2027 105 PM/ex1.py" for day in (6, 8)],
    ],
    ids=["Blackboard", "Brightspace"],
)
def test_best_attempt_counts_in_an_lms_download(term, paths):
    term.write({f"in/{paths[0]}": "score = 10", f"in/{paths[1]}": "score = 4"})
    term.configure(hw1="attempt: best")
    [record] = term.grade("hw1", "in").values()
    assert (record.score, record.late, record.source_paths) == (10, False, {"ex1.py": paths[0]})
    assert [file.reason for file in record.ignored] == ["a later attempt"]
    term.configure()
    with pytest.raises(UserError, match="out of date"):
        term.load_exportable("hw1")


def test_adjustment_chooses_an_attempt(term):
    term.configure("attempt: best\nmax_attempts: 1")
    for key in ("ada", "bob"):
        term.submit(key, "hw1", 9, -2)
        term.submit(key, "hw1", 6, -1)
    term.write({"data/adjustments.csv": "student,assignment,attempt\nada,hw1,2\nbob,hw1,3\n"})
    records = term.grade("hw1")
    assert get_scores(records) == {"ada": 6, "bob": None}
    assert "names attempt 3" in records["bob"].attention[0].text
    term.write({"adjustments.csv": "student,assignment,bonus\nada,hw1,1\n"})
    with pytest.raises(UserError, match="out of date"):
        term.load_exportable("hw1")
    assert term.grade("hw1")["ada"].score == 7


def test_refresh_switches_to_the_attempt_that_slip_days_make_best(term):
    term.configure("attempt: best")
    term.submit("ada", "hw1", 9, -1)
    term.submit("ada", "hw1", 10, 2)
    assert term.grade("hw1")["ada"].attempt_number == 1
    term.configure("attempt: best\nslip_days: 2")
    assert term.load_exportable("hw1")["ada"].attempt_number == 2
    outputs = ("results.json", "report.html", "grades.csv", "feedback/ada.md")
    refreshed = [(term.root / "results/hw1" / name).read_bytes() for name in outputs]
    term.grade("hw1")
    assert refreshed == [(term.root / "results/hw1" / name).read_bytes() for name in outputs]


def test_pulled_work_uses_own_due_dates_drafts_and_groups(term):
    due = DUE_DATES["hw1"]
    later, earlier = due + timedelta(days=2), due - timedelta(days=1)
    term.submit("extended", "hw1", 10, 3, owner={"due": later, "has_own_due": True})
    term.submit("section", "hw1", 10, 0, owner={"due": earlier, "has_own_due": True})
    term.submit("class_date", "hw1", 10, 0, owner={"due": earlier})
    term.submit("no_deadline", "hw1", 10, 5, owner={"has_own_due": True})
    term.submit("draft", "hw1", 10, is_draft=True)
    term.submit("reopened", "hw1", 6, -1)
    term.submit("reopened", "hw1", 10, is_draft=True)
    member = AttemptOwner("member", due=later, has_own_due=True)
    term.submit("leader", "hw1", 10, 2, group="Herons", members=[member])
    term.submit("undelivered", "hw1", 10, problem="The download failed.")
    term.store.get_zip_path(term.submit("altered", "hw1", 10)).write_bytes(b"other")
    records = term.grade("hw1")
    assert get_scores(records) == {
        "extended": 9,
        "section": 9,
        "class_date": 10,
        "no_deadline": 10,
        "draft": None,
        "reopened": 6,
        "leader": 8,
        "member": 10,
        "undelivered": None,
        "altered": None,
    }
    assert records["member"].group == "Herons"


def test_store_is_graded_by_assignment_and_ignores_other_files(term):
    for name in ("hw2", "hw1"):
        for key in ("Ada", "ada", "../con"):
            term.submit(key, name, 10)
    term.write(
        {"data/attempts/hw1/ada/2.zip": "no metadata", "data/roster.csv": "id\nAda\nada\ncy"}
    )
    assert list_assignment_names(term.course, None, term.root / "data") == ["hw1", "hw2"]
    expected = {"../con": 10, "Ada": 10, "ada": 10, "cy": None}
    assert get_scores(term.grade("hw1")) == expected
    term.write({"data/server.sqlite3": "changed"})
    term.submit("ada", "hw2", 3, 1)
    assert get_scores(term.load_exportable("hw1")) == expected


@pytest.mark.parametrize(("content", "message"), [("{", "damaged"), ('{"format": 2}', "format 2")])
def test_unreadable_metadata_is_an_error(term, content, message):
    term.submit("ada", "hw1", 10)
    term.write({"data/attempts/hw1/ada/1.json": content})
    with pytest.raises(UserError, match=message):
        term.grade("hw1")


def test_secret_quiz_counts_only_from_the_servers_files(term):
    term.write(
        {"quizzes/exam.yaml": "secret: true\nquestions: [{id: sum, question: Sum, answer: 2}]"}
    )
    term.configure(hw1="quizzes: [exam], count_quizzes: true")
    term.submit("ada", "hw1", 8, files={"answers/exam.json": "unreadable, if it were read"})
    [item] = open_quiz(term.course, "exam").items
    time = DUE_DATES["hw1"]
    answer = ServerAnswer("sum", 0, item.draw_question(0).fingerprint(), ("2",), "2", time)
    ServerAttemptStore(term.root / "data").save_attempt(
        ServerAttempt(
            quiz="exam",
            student=QuizTaker("bob"),
            number=1,
            seed=1,
            started_at=time,
            questions=["sum"],
            answers=[answer],
        )
    )
    assert get_scores(term.grade("hw1")) == {"ada": 8, "bob": 1}
    assert score_as_the_server_does(term, "bob").score == 1
    term.write({"in/ada/ex1.py": "score = 8", "in/bob/ex1.py": "score = 8"})
    assert get_scores(term.grade("hw1", "in")) == {"ada": None, "bob": None}


def test_quiz_accommodations_change_no_score(term):
    term.write({"quizzes/exam.yaml": "questions: [{id: sum, question: Sum, answer: 2}]"})
    term.configure(hw1="quizzes: [exam]")
    assignment = term.course.assignments["hw1"]
    basis = read_adjustments(term.course, assignment).basis
    term.write(
        {"adjustments.csv": "student,quiz,extra time,extension\nada,,50%,\nada,exam,,2 days"}
    )
    adjustments = read_adjustments(term.course, assignment)
    adjustment = adjustments.assign_to_students([Student("ada")])["ada"]
    assert (adjustments.basis, adjustment.extension) == (basis, None)
    assert (adjustment.extra_time[""].fraction, adjustment.quiz_extensions["exam"].days) == (0.5, 2)
