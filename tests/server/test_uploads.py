"""Uploads, limits and storage. No engine runs, so every attempt stays queued."""

import errno
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from hashlib import sha256

import pytest
from server.support import SETTINGS, zip_solution

from grader.server.attempt_index import AttemptIndex
from grader.server.service import ClassService
from grader.submissions.attempt_store import AttemptStore
from grader.util.errors import UserError


def list_stored_ids(classroom, assignment="lab"):
    return [a.id for a in AttemptStore(classroom.options.data_directory).list_attempts(assignment)]


def test_an_upload_is_stored_as_a_plain_zip_with_a_receipt(open_classroom):
    classroom, content = open_classroom(), zip_solution()
    response = classroom.upload_zip("ada", content)
    assert response.status_code == 202
    assert response.json["sha256"] == sha256(content).hexdigest()
    store = AttemptStore(classroom.options.data_directory)
    [attempt] = store.list_attempts("lab")
    assert store.get_zip_path(attempt).read_bytes() == content
    assert attempt.submitted_at == datetime.fromisoformat(response.json["received_at"])
    assert classroom.get_json("ada", response.location)["status"] == "queued"


def test_only_the_owner_and_staff_see_a_submission(open_classroom):
    classroom = open_classroom()
    path = classroom.upload_zip("ada", zip_solution()).location
    statuses = {u: classroom.send_request(u, "GET", path).status_code for u in classroom.tokens}
    assert statuses == {"ada": 200, "bo": 404, "cy": 404, "teacher": 200, "assistant": 200}


def test_a_retry_counts_once_and_a_return_to_earlier_work_counts_again(open_classroom):
    classroom = open_classroom()

    def upload(variant, key=None):
        return classroom.upload_zip("ada", zip_solution(variant=variant), idempotency_key=key)

    first = upload(1, "k1").json
    assert upload(1).json == first | {"is_duplicate": True}
    second = upload(2).json
    assert upload(1, "k1").json["id"] == first["id"]
    assert upload(3, "k1").status_code == 422
    third = upload(1).json
    assert list_stored_ids(classroom) == [first["id"], second["id"], third["id"]]


def test_concurrent_uploads_cannot_exceed_max_attempts(open_classroom):
    classroom = open_classroom(SETTINGS + "    max_attempts: 2\n")
    with ThreadPoolExecutor(6) as pool:
        responses = [
            *pool.map(lambda n: classroom.upload_zip("ada", zip_solution(variant=n)), range(6))
        ]
    assert sorted(r.status_code for r in responses) == [202, 202, 409, 409, 409, 409]
    last = next(n for n, r in enumerate(responses) if r.json.get("attempt_number") == 2)
    assert classroom.upload_zip("ada", zip_solution(variant=last)).status_code == 202
    assert len(list_stored_ids(classroom)) == 2


def test_the_rate_limit_is_for_each_student_and_expires(open_classroom):
    classroom = open_classroom(rate_limit=2)
    responses = [classroom.upload_zip("ada", zip_solution(variant=n)) for n in range(3)]
    assert [response.status_code for response in responses] == [202, 202, 429]
    assert 0 < int(responses[2].headers["Retry-After"]) <= 600
    assert classroom.upload_zip("bo", zip_solution()).status_code == 202
    earlier = (datetime.now(UTC) - timedelta(seconds=601)).isoformat()
    sql = "UPDATE attempts SET received_at = ? WHERE id = ?"
    classroom.service.database.execute(sql, earlier, responses[0].json["id"])
    assert classroom.upload_zip("ada", zip_solution(variant=2)).status_code == 202


def test_bad_uploads_use_no_attempt(open_classroom):
    classroom = open_classroom(max_upload_bytes=1000)
    for content in (b"", b"def total(): pass" * 3, zip_solution()[:-10], b"PK\x05\x06" + bytes(18)):
        assert classroom.upload_zip("ada", content).status_code == 400
    assert classroom.upload_zip("ada", zip_solution("#" * 1000)).status_code == 413
    response = classroom.upload_zip("ada", zip_solution(), "lab2")
    assert (response.status_code, "Assignments: lab." in response.json["error"]) == (404, True)
    assert list_stored_ids(classroom) == []


def test_lateness_follows_the_extension(open_classroom):
    classroom = open_classroom(SETTINGS + "    due: 2020-01-01 12:00\n")
    teacher = classroom.get_principal("teacher")
    classroom.service.adjustments.set_extension(teacher, "lab", "bo", "2090-01-01")
    assert classroom.upload_zip("ada", zip_solution()).json["is_late"]
    assert not classroom.upload_zip("bo", zip_solution()).json["is_late"]


def test_publication_closes_uploads_except_for_retries_and_extensions(open_classroom):
    classroom = open_classroom()
    classroom.upload_zip("ada", zip_solution())
    classroom.update_assignment(is_published=True)
    assert classroom.upload_zip("ada", zip_solution()).json["is_duplicate"]
    assert classroom.upload_zip("ada", zip_solution(variant=2)).status_code == 409
    teacher = classroom.get_principal("teacher")
    classroom.service.adjustments.set_extension(teacher, "lab", "ada", "2090-01-01")
    assert classroom.upload_zip("ada", zip_solution(variant=2)).status_code == 202


def test_a_course_without_assignments_has_one(open_classroom):
    classroom = open_classroom("title: Lists\n")
    receipt = classroom.upload_zip("ada", zip_solution(), "course").json
    assert list_stored_ids(classroom, "") == [receipt["id"]]
    assert [*classroom.service.read_graded_files("course", "ada", receipt["id"])] == ["total.py"]


def test_a_hidden_assignment_does_not_exist_for_students(open_classroom):
    classroom = open_classroom()
    assert classroom.send_request("ada", "GET", "/api/handout").status_code == 404
    classroom.update_assignment(access="hidden")
    assert classroom.upload_zip("ada", zip_solution()).status_code == 404
    assert classroom.get_json("ada", "/api/status")["assignments"] == []
    assert len(classroom.get_json("assistant", "/api/status")["assignments"]) == 1


@pytest.mark.parametrize(
    ("owner", "method_name", "error", "status"),
    [
        (AttemptStore, "update_metadata", OSError(errno.ENOSPC, "No space left"), 507),
        (AttemptIndex, "_insert_row", sqlite3.OperationalError("disk I/O error"), 503),
    ],
)
def test_a_failed_write_leaves_no_attempt(open_classroom, owner, method_name, error, status):
    classroom = open_classroom()

    def raise_error(*_):
        raise error

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, method_name, raise_error)
        assert classroom.upload_zip("ada", zip_solution()).status_code == status
    assert not [*classroom.options.data_directory.rglob("*.zip")]
    assert classroom.upload_zip("ada", zip_solution()).json["attempt_number"] == 1


def test_a_restart_indexes_an_attempt_that_a_crash_left_unindexed(open_classroom):
    classroom = open_classroom()
    receipt = classroom.upload_zip("ada", zip_solution(), idempotency_key="k").json
    classroom.upload_zip("ada", zip_solution(variant=2))
    classroom.service.database.execute("DELETE FROM attempts")
    classroom.service.close()
    classroom = open_classroom()
    assert classroom.service.attempts.count_queued() == 2
    assert (
        classroom.upload_zip("ada", zip_solution(), idempotency_key="k").json["id"] == receipt["id"]
    )


def test_one_server_at_a_time_and_no_newer_database(open_classroom):
    classroom = open_classroom()
    with pytest.raises(UserError, match="another `grader serve`"):
        ClassService(classroom.options)
    classroom.service.database.execute("UPDATE schema_versions SET version = 99")
    classroom.service.close()
    with pytest.raises(UserError, match="newer Levelcheck"):
        ClassService(classroom.options)
