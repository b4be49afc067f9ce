"""Extensions, overrides, regrades and the audit log, without an engine."""

import pytest
from server.support import SETTINGS, Classroom, zip_solution

from grader.server.errors import ServiceError
from grader.server.service import ClassService

DUE_SETTINGS = SETTINGS + "    due: 2030-01-10 12:00\n"


def get_due_text(classroom, user):
    return classroom.get_json(user, "/api/status")["assignments"][0]["due"]


def test_extensions_are_validated_logged_and_removable(open_classroom):
    classroom = open_classroom(DUE_SETTINGS)
    book, teacher = classroom.service.adjustments, classroom.get_principal("teacher")
    book.set_extension(teacher, "lab", "ada", "+2 days")
    book.set_override(teacher, "lab", "bo", "total", "3", "- see me, =1+1")
    book.set_override(teacher, "lab", "bo", "total", "4")
    assert get_due_text(classroom, "ada") == "2030-01-12T12:00:00Z"
    assert book.get_adjustment("lab", "bo").comments == ["total: - see me, =1+1"]
    content = book.path.read_bytes()
    for key, text in [("ada", "soon"), ("ada", "3"), ("nobody", "1 day")]:
        with pytest.raises(ServiceError):
            book.set_extension(teacher, "lab", key, text)
    with pytest.raises(ServiceError, match="above the maximum"):
        book.set_override(teacher, "lab", "bo", "total", "1000")
    assert book.path.read_bytes() == content
    book.set_extension(teacher, "lab", "ada", "")
    assert get_due_text(classroom, "ada") == "2030-01-10T12:00:00Z"
    entries = classroom.service.audit_log.list_entries()
    assert [(entry.action, entry.student) for entry in entries] == [
        ("remove extension", "ada"),
        ("set override", "bo"),
        ("set override", "bo"),
        ("set extension", "ada"),
    ]
    assert entries[1].details == "total: override from '3' to '4'"


def test_the_course_file_applies_too_and_outlives_a_broken_edit(open_classroom):
    classroom = open_classroom(DUE_SETTINGS, {"adjustments.csv": "student,extension\nada,1 day\n"})
    assert get_due_text(classroom, "ada") == "2030-01-11T12:00:00Z"
    with pytest.raises(ServiceError, match="contradicts"):
        classroom.service.adjustments.set_extension(
            classroom.get_principal("teacher"), "lab", "ada", "3 days"
        )
    classroom.update_assignment(is_published=True)
    classroom.service.close()
    (classroom.options.course_directory / "adjustments.csv").write_text(
        "student,extension\nada,?\n"
    )
    with ClassService(classroom.options) as service:
        classroom = Classroom(service)
        assert get_due_text(classroom, "ada") == "2030-01-11T12:00:00Z"
        assert "adjustments.csv, line 2" in service.list_problems()[0]
        response = classroom.send_request("ada", "GET", "/api/assignments/lab/feedback")
        assert response.status_code == 503


def test_a_regrade_request_is_answered_once(open_classroom, monkeypatch):
    classroom = open_classroom()

    def request_regrade(**body):
        return classroom.send_request("ada", "POST", "/api/assignments/lab/regrades", json=body)

    assert request_regrade(exercise="total", reason="Why?").status_code == 409
    classroom.upload_zip("ada", zip_solution())
    for body in ({"exercise": "other", "reason": "Why?"}, {"exercise": "total", "reason": " "}, {}):
        assert request_regrade(**body).status_code == 400
    regrade_id = request_regrade(exercise="total", reason="Why?").json["id"]
    assert request_regrade(exercise="total", reason="Why?").json["id"] == regrade_id
    assert request_regrade(exercise="total", reason="Again").status_code == 409
    regrades, assistant = classroom.service.regrades, classroom.get_principal("assistant")
    with pytest.raises(ServiceError, match="being graded"):
        regrades.answer_request(assistant, regrade_id, "Yes.", "7")
    monkeypatch.setattr(regrades, "_read_answer_digests", lambda *_: {})
    with pytest.raises(ServiceError, match="lots"):
        regrades.answer_request(assistant, regrade_id, "Yes.", "lots")
    regrades.answer_request(assistant, regrade_id, "Yes.", "7,5")
    with pytest.raises(ServiceError, match="already answered"):
        regrades.answer_request(assistant, regrade_id, "No.")
    assert classroom.service.adjustments.get_adjustment("lab", "ada").overrides == {"total": 7.5}
    assert regrades.list_regrades(is_open=True) == []
    [regrade] = classroom.get_json("ada", "/api/status")["assignments"][0]["regrades"]
    assert (regrade["answer"], regrade["answered_by"]) == ("Yes.", "assistant")
    assert classroom.get_json("bo", "/api/status")["assignments"][0]["regrades"] == []


def test_a_restart_serves_the_last_good_course(open_classroom):
    open_classroom().service.close()
    classroom = open_classroom("assignments: [")
    assert classroom.upload_zip("ada", zip_solution()).status_code == 202
    assert (
        str(classroom.options.course_directory / "course.yaml")
        in classroom.service.list_problems()[0]
    )
