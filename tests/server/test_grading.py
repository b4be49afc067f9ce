"""One server with a real engine. Each test has its own assignment or its own students."""

import io
import json
import time
import zipfile
from datetime import UTC, datetime, timedelta

import psutil
import pytest
from helpers import create_exercise_files, write_files
from server.support import HIDDEN_SUITE, WRONG, Classroom, write_class, zip_files, zip_solution

from grader.results.records import read_results
from grader.server import grading_loop
from grader.server.attempt_grader import AttemptGrader
from grader.server.fair_queue import FairQueue
from grader.server.service import ClassService

DUE = datetime.now(UTC) - timedelta(hours=36)
SETTINGS = f"""
    timezone: UTC
    slip_days: 1
    assignments:
      lab:
        exercises: [total]
      instant:
        exercises: [total]
        show_scores: true
      overdue:
        exercises: [total]
        attempt: best
        due: {DUE:%Y-%m-%d %H:%M}
        late: {{penalty: 10%, per: day}}
      unchecked:
        exercises: [size]
      latest: {{exercises: [total], show_scores: true}}
      best: {{exercises: [total], show_scores: true, attempt: best}}
"""
UNCHECKED_FILES = create_exercise_files(
    "size",
    "size = len\n",
    "from size import size\n\ndef test_size():\n    assert size([1]) == 1\n",
    "def size(xs):\n    raise NotImplementedError\n",
)


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    options = write_class(
        tmp_path_factory.mktemp("class"), SETTINGS, UNCHECKED_FILES, rate_limit=100
    )
    with pytest.MonkeyPatch.context() as patch, ClassService(options) as service:
        patch.setattr(grading_loop, "_POLL_INTERVAL_SECONDS", 0.05)
        patch.setattr(grading_loop, "_THREADS_PER_CORE", 2)
        patch.setattr(grading_loop, "_EXTRA_THREAD_COUNT", 0)
        service.start_grading()
        yield Classroom(service)


def wait_until(get_value):
    deadline = time.monotonic() + 120
    while not (value := get_value()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return value


def wait_for_result(classroom, user, path):
    return wait_until(lambda: (r := classroom.get_json(user, path))["status"] == "graded" and r)


def grade_zip(classroom, user, content, assignment="lab"):
    return wait_for_result(
        classroom, user, classroom.upload_zip(user, content, assignment).location
    )


def test_hidden_scores_wait_for_publication(classroom):
    reply = grade_zip(classroom, "ada", zip_solution(WRONG))
    [exercise] = reply["exercises"]
    assert exercise["public_checks"] == [{"name": "test_public", "status": "passed"}]
    assert exercise["example"]["call"] in exercise["feedback"][0]
    assert "status" not in exercise
    assert not any(word in json.dumps(reply) for word in ("score", "test_hidden", "[1, 2, 4]"))
    assert classroom.get_json("ada", "/api/status")["assignments"][0]["score"] is None
    feedback_path, path = "/api/assignments/lab/feedback", f"/api/submissions/{reply['id']}"
    assert classroom.send_request("ada", "GET", feedback_path).status_code == 403
    assert classroom.get_json("assistant", path)["score"] == 5
    classroom.update_assignment(is_published=True)
    assert classroom.get_json("ada", path)["score"] == 5
    assert "test_hidden_triple" in classroom.get_json("ada", feedback_path)["markdown"]
    wait_until(lambda: classroom.client.get("/health").status_code == 200)


def test_show_scores_is_immediate(classroom):
    assert grade_zip(classroom, "ada", zip_solution(), "instant")["score"] == 10
    assert classroom.get_json("ada", "/api/status")["assignments"][1]["score"] == 10


def test_a_backlog_defers_only_the_public_checks(classroom):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FairQueue, "is_backlogged", True)
        reply = grade_zip(classroom, "ada", zip_solution(WRONG, 3), "instant")
    assert (reply["score"], reply["has_deferred_checks"]) == (5, True)
    path = f"/api/submissions/{reply['id']}"
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(FairQueue, "count_students", lambda _: 1)  # The only core is busy.
        patch.setattr(FairQueue, "add", lambda *_: pytest.fail("A poll queued the checks."))
        assert classroom.get_json("ada", path)["has_deferred_checks"]
    wait_until(lambda: classroom.get_json("ada", path)["exercises"][0]["public_checks"])


def test_an_exercise_without_public_checks_runs_again_only_for_its_notes(classroom, monkeypatch):
    create_task, checked_names = AttemptGrader._create_check_task, []

    def record_task(grader, name, files):
        checked_names.append(name)
        return create_task(grader, name, files)

    monkeypatch.setattr(AttemptGrader, "_create_check_task", record_task)
    source = "def size(xs):\n    return len(xs)\n"
    grade_zip(classroom, "ada", zip_files({"size.py": source}), "unchecked")
    assert checked_names == []
    reply = grade_zip(classroom, "ada", zip_files({"size.py": f"{source}1 / 0\n"}), "unchecked")
    assert "was passed over" in reply["exercises"][0]["feedback"][0]


def test_an_unreadable_zip_has_no_score(classroom):
    content = zip_solution().replace(b"sum(xs)", b"max(xs)")  # This breaks the member's checksum.
    reply = grade_zip(classroom, "bo", content, "instant")
    assert "score" not in reply
    assert reply["exercises"][0]["feedback"][0].startswith("total.py ")
    markdown = classroom.get_json("bo", "/api/assignments/instant/feedback")["markdown"]
    assert "not a zero" in markdown
    assert "attempts/" not in markdown


def test_student_code_cannot_read_the_data_directory(classroom):
    roster_path = classroom.options.data_directory / "roster.csv"
    source = f"def total(xs):\n    return open({str(roster_path)!r}).read()\n"
    text = json.dumps(grade_zip(classroom, "cy", zip_files({"total.py": source}), "instant"))
    assert "PermissionError" in text
    assert "Ada Example" not in text


def test_students_staff_and_grade_see_the_same_marks(classroom, invoke_grader, tmp_path):
    service, teacher = classroom.service, classroom.get_principal("teacher")
    for user, content in [
        ("ada", zip_solution()),
        ("ada", zip_solution(WRONG)),
        ("bo", zip_solution(WRONG)),
        ("cy", zip_solution()),
    ]:
        classroom.upload_zip(user, content, "overdue")
    service.adjustments.set_extension(teacher, "overdue", "bo", "2 days")
    service.adjustments.set_override(teacher, "overdue", "cy", "total", "8")
    service.wait_until_idle()
    status = classroom.get_json("ada", "/api/status")
    assert (status["slip_days_left"], status["assignments"][2]["slip_days_spent"]) == (0, 1)
    classroom.update_assignment("overdue", is_published=True)
    expected = {"ada": 9, "bo": 5, "cy": 7}  # Two days late, less one slip day, costs one point.
    statuses = {user: classroom.get_json(user, "/api/status") for user in expected}
    assert {user: s["assignments"][2]["score"] for user, s in statuses.items()} == expected

    live = service.class_results.get_current("overdue", 120)
    assert (live.problem, live.is_current) == ("", True)
    assert {key: record.score for key, record in live.results.students.items()} == expected
    assert service.class_results.get_current("overdue", 0).results is live.results

    options = classroom.options
    arguments = (
        "grade",
        options.data_directory,
        "--assignment",
        "overdue",
        "--out",
        tmp_path,
        "-j1",
    )
    assert invoke_grader(*arguments, cwd=options.course_directory).exit_code == 0
    students = read_results(tmp_path / "results.json").students
    assert {key: record.score for key, record in students.items()} == expected


@pytest.mark.parametrize(("name", "expected"), [("latest", [8, 8, 5, 10]), ("best", [8, 8, 8, 10])])
def test_a_regraded_mark_applies_only_to_its_answer(classroom, name, expected):
    def submit_and_get_score(content):
        grade_zip(classroom, "bo", content, name)
        return classroom.get_json("bo", f"/api/assignments/{name}/feedback")["score"]

    grade_zip(classroom, "bo", zip_solution(WRONG), name)
    body, path = {"exercise": "total", "reason": "Why?"}, f"/api/assignments/{name}/regrades"
    regrade_id = classroom.send_request("bo", "POST", path, json=body).json["id"]
    teacher = classroom.get_principal("teacher")
    classroom.service.regrades.answer_request(teacher, regrade_id, "Yes.", "8")
    same_answer = zip_files({"work/total.py": f"{WRONG}# 0\n"})
    contents = [zip_solution(WRONG), same_answer, zip_solution(WRONG, 3), zip_solution()]
    assert [*map(submit_and_get_score, contents)] == expected
    classroom.service.adjustments.set_override(teacher, name, "bo", "total", "7")
    assert submit_and_get_score(zip_solution(WRONG)) == 7


def test_the_handout_has_only_released_assignments(classroom):
    classroom.update_assignment(access="released")
    with classroom.send_request("ada", "GET", "/api/handout") as response:
        archive = zipfile.ZipFile(io.BytesIO(response.data))
    assert json.loads(archive.read("handout.json"))["assignments"] == ["lab"]
    assert b"NotImplementedError" in archive.read("exercises/total.py")
    assert not any(name.startswith("solutions") for name in archive.namelist())


@pytest.mark.parametrize("victim", ["host", "exercise servers"])
def test_grading_resumes_after_a_process_dies(classroom, victim):
    host = psutil.Process(classroom.service._grading._engine._host.pid)
    forks = [child for child in host.children() if child.cmdline() == host.cmdline()]
    assert forks
    for process in [host] if victim == "host" else forks:
        process.kill()
    assert grade_zip(classroom, "bo", zip_solution(variant=victim), "instant")["score"] == 10


def test_a_broken_suite_is_not_served_and_a_repaired_one_regrades(classroom):
    service, suite_name = classroom.service, "solutions/total/test_total.py"
    write_files(classroom.options.course_directory, {suite_name: "def test_(:\n"})
    assert "grader verify total" in wait_until(service.list_problems)[0]
    reply = grade_zip(classroom, "cy", zip_solution(WRONG, 8), "instant")
    assert reply["score"] == 5
    suite = HIDDEN_SUITE.replace("[1, 2, 4]", "[3, 4]")
    write_files(classroom.options.course_directory, {suite_name: suite})
    wait_until(lambda: not service.list_problems())
    assert wait_for_result(classroom, "cy", f"/api/submissions/{reply['id']}")["score"] == 10
