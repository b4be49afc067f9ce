"""Secret quizzes through the API: rules, secrecy, resumption and marks."""

import csv
import errno
import json
from datetime import UTC, datetime, timedelta

import pytest
from helpers import write_files
from server.quiz_support import EXAM_SETTINGS, find_right_answer, write_exam
from server.support import zip_files

from grader.server.quizzes import service as quiz_service
from grader.study.quiz import server_attempts

START = datetime(2031, 1, 6, 9, tzinfo=UTC)
TIMED_RULES = "opens: 2031-01-06 09:00\ncloses: 2031-01-06 10:00\ntime_limit: 20 minutes\n"
QUIZ_ONLY_SETTINGS = EXAM_SETTINGS.replace("exercises: [total]", "title: Exam")


@pytest.fixture(autouse=True)
def set_clock(monkeypatch):
    """Return a function that sets the server's clock, in minutes after START."""

    def set_clock(minutes):
        now = START + timedelta(minutes=minutes)
        monkeypatch.setattr(quiz_service, "get_current_time", lambda: now)

    set_clock(0)
    return set_clock


class Taker:
    """One student's requests. `replies` has the text of every reply."""

    def __init__(self, classroom, key):
        self.classroom, self.key = classroom, key
        self.replies = []
        self.attempt = None

    def post(self, action, **options):
        path = f"/api/quizzes/exam/{action}"
        response = self.classroom.send_request(self.key, "POST", path, **options)
        self.replies.append(response.text)
        return response

    def start(self):
        response = self.post("attempts")
        assert response.status_code == 200, response.text
        self.attempt = response.json
        return self

    def build_request(self, text=None):
        question = self.attempt["question"]
        return {
            "attempt_number": self.attempt["number"],
            "question_digest": self.attempt["question_digest"],
            "text": text or find_right_answer(question["prompt"], question["options_by_label"]),
        }

    def answer(self, text=None):
        reply = self.post("answers", json=self.build_request(text)).json
        self.attempt = reply["attempt"]
        return reply["outcome"]

    def finish(self, text=None):
        """Answer the remaining questions, and return them."""
        questions = []
        while question := self.attempt["question"]:
            questions.append(question)
            assert self.answer(text) == "saved"
        return questions


def test_no_reply_has_a_key_or_a_seed_before_the_close(open_classroom, set_clock):
    classroom = open_classroom(EXAM_SETTINGS, write_exam(TIMED_RULES))
    ada = Taker(classroom, "ada").start()
    assert len(ada.finish()) == 9
    classroom.update_assignment(is_published=True)
    assert ada.post("review").status_code == 403
    for path in ("/api/quizzes", "/api/status", "/api/assignments/lab/feedback"):
        ada.replies.append(classroom.send_request("ada", "GET", path).text)
    [path] = classroom.options.data_directory.glob("quizzes/exam/ada/*")
    stored = json.loads(path.read_bytes())
    fingerprints = [answer["fingerprint"] for answer in stored["answers"]]
    for secret in ("hush", str(stored["seed"]), *stored["questions"], *fingerprints):
        assert secret not in "".join(ada.replies).lower()
    assert classroom.get_json("ada", "/api/status")["assignments"][0]["score"] is None

    set_clock(60)
    review = ada.post("review")
    assert (review.json["score"], review.json["max_score"]) == (8, 8)
    assert "Hush six." in review.text
    assert classroom.get_json("ada", "/api/status")["assignments"][0]["score"] == 8
    assert Taker(classroom, "bo").post("review").status_code == 409


def test_right_and_wrong_answers_get_the_same_reply(open_classroom):
    quiz = "secret: true\nquestions:\n- question: A [[hushgap]] and [[2.5]].\n"
    classroom = open_classroom(EXAM_SETTINGS, {"quizzes/exam.yaml": quiz})
    takers = [Taker(classroom, key).start() for key in ("ada", "bo")]
    assert takers[0].answer("x; 1,000") == "unreadable"
    for taker, text in zip(takers, ("hushgap; 5/2", "no; idea"), strict=True):
        assert taker.answer(text) == "saved"
    assert takers[0].replies[-1] == takers[1].replies[-1]


def test_each_student_has_their_own_draws_and_order(open_classroom):
    classroom = open_classroom(EXAM_SETTINGS, write_exam("draw: 6\n"))
    papers = [Taker(classroom, key).start().finish() for key in ("ada", "bo", "cy")]
    assert [len(paper) for paper in papers] == [7, 7, 7]
    assert len({tuple(question["prompt"] for question in paper) for paper in papers}) > 1


def test_attempt_resumes_and_a_repeated_answer_is_stored_once(open_classroom):
    classroom = open_classroom(EXAM_SETTINGS, write_exam())
    ada = Taker(classroom, "ada").start()
    request = ada.build_request("?")
    replies = [ada.post("answers", json=request).json for _ in range(2)]
    assert replies[0] == replies[1]
    assert ada.answer() == "outdated"  # It is still the first question's digest.
    assert Taker(classroom, "ada").start().attempt == replies[0]["attempt"]
    assert replies[0]["attempt"]["answer_count"] == 1


def test_answer_is_not_acknowledged_on_a_full_disk(open_classroom, monkeypatch):
    def fail_to_write(path, content):
        raise OSError(errno.ENOSPC, "No space left on device")

    ada = Taker(open_classroom(EXAM_SETTINGS, write_exam()), "ada").start()
    with monkeypatch.context() as patch:
        patch.setattr(server_attempts, "write_durably", fail_to_write)
        assert ada.post("answers", json=ada.build_request()).status_code == 507
    assert ada.start().attempt["answer_count"] == 0


def test_opening_time_limit_and_closing_are_enforced(open_classroom, set_clock):
    classroom = open_classroom(EXAM_SETTINGS, write_exam(TIMED_RULES))
    ada, bo, cy = (Taker(classroom, key) for key in ("ada", "bo", "cy"))
    set_clock(-1)
    assert "opens at 2031-01-06 09:00 GMT" in ada.post("attempts").json["error"]
    set_clock(0)
    assert ada.start().attempt["seconds_left"] == 1200
    set_clock(19.99)
    assert ada.answer() == "saved"
    set_clock(20)
    assert ada.answer() == "too_late"
    assert (ada.attempt["answer_count"], ada.attempt["question"]) == (1, None)
    assert "no try left" in ada.post("attempts").json["error"]
    set_clock(55)
    assert bo.start().attempt["seconds_left"] == 300
    set_clock(60)
    assert bo.answer() == "too_late"
    assert "closed at 2031-01-06 10:00 GMT" in cy.post("attempts").json["error"]


def test_extra_time_and_extensions_hold_back_everyones_keys(open_classroom, set_clock):
    adjustments = "student,quiz,extra_time,extension\nbo,,50%,\ncy,exam,,2 hours\n"
    files = write_exam(TIMED_RULES) | {"adjustments.csv": adjustments}
    classroom = open_classroom(EXAM_SETTINGS, files)
    ada = Taker(classroom, "ada").start()
    set_clock(40)
    assert Taker(classroom, "bo").start().attempt["seconds_left"] == 1800
    set_clock(150)
    assert Taker(classroom, "cy").start().attempt["seconds_left"] == 1200
    assert ada.post("review").status_code == 403
    set_clock(180)
    write_files(classroom.options.course_directory, {"adjustments.csv": "student,extnsion\nbo,1d"})
    assert ada.post("review").status_code == 403
    write_files(classroom.options.course_directory, {"adjustments.csv": adjustments})
    assert ada.post("review").status_code == 200


def test_student_who_saw_the_keys_cannot_use_a_later_extension(open_classroom, set_clock):
    classroom = open_classroom(EXAM_SETTINGS, write_exam(f"{TIMED_RULES}max_attempts: 3\n"))
    set_clock(55)
    ada = Taker(classroom, "ada").start()
    set_clock(60)
    assert ada.post("review").status_code == 200
    adjustments = "student,quiz,extension\nada,exam,1 day\n"
    write_files(classroom.options.course_directory, {"adjustments.csv": adjustments})
    assert ada.answer() == "too_late"
    assert "seen the answers" in ada.post("attempts").json["error"]


def test_quiz_of_a_hidden_assignment_is_unknown(open_classroom):
    classroom = open_classroom(EXAM_SETTINGS, write_exam())
    classroom.update_assignment(access="hidden")
    assert classroom.get_json("ada", "/api/quizzes") == []
    assert Taker(classroom, "ada").post("attempts").status_code == 404


def test_grade_scores_the_servers_attempts_and_never_a_zips_sheet(open_classroom, invoke_grader):
    classroom = open_classroom(QUIZ_ONLY_SETTINGS, write_exam("max_attempts: 2\n"))
    options = classroom.options
    ada, bo = Taker(classroom, "ada"), Taker(classroom, "bo")
    ada.start().finish()
    ada.start().finish("?")
    assert ada.post("attempts").status_code == 409
    bo.start().finish("?")
    stored = json.loads((options.data_directory / "quizzes/exam/ada/1.json").read_bytes())
    stored["answers"] = [answer | {"own_mark": ""} for answer in stored["answers"]]
    sheet = json.dumps({"format": 1, "quiz": "exam", "tries": [stored]})
    for key in ("bo", "cy"):
        assert classroom.upload_zip(key, zip_files({"answers/exam.json": sheet})).status_code == 202
    quizzes = classroom.service.quizzes
    summaries = quizzes.summarize_attempts(quizzes.catalog.get_quizzes()["exam"])
    assert [(s.student_key, s.score) for s in summaries] == [("ada", 8), ("ada", 0), ("bo", 0)]

    def grade_scores(source):
        output = options.course_directory.parent / f"results-{source.name}"
        invoke_grader("grade", source, "--out", output, cwd=options.course_directory)
        with (output / "grades.csv").open(encoding="utf-8-sig") as file:
            return {row["student"]: row["score"] for row in csv.DictReader(file)}

    assert grade_scores(options.data_directory) == {"ada": "8", "bo": "0", "cy": "0"}
    download = write_files(options.data_directory.parent / "zips", {"cy/answers/exam.json": sheet})
    assert grade_scores(download) == {"cy": ""}
    # Handing the quiz out for practice afterwards changes no mark.
    quiz_path = options.course_directory / "quizzes/exam.yaml"
    quiz_path.write_text(quiz_path.read_text().replace("secret: true", "secret: false"))
    assert grade_scores(options.data_directory) == {"ada": "8", "bo": "0", "cy": "0"}
