import threading
import zipfile
from datetime import timedelta

import pytest
from flask import redirect
from lms.servers.base import DUE, TOKEN, LoopbackServer
from lms.servers.canvas import FakeCanvas
from lms.servers.moodle import FakeMoodle, create_error

from grader.lms.sync import transport
from grader.results.records import read_results
from grader.submissions.attempt_store import AttemptOwner, AttemptStore, StoredAttempt

# A test of the logic that the clients share needs only one of them.
only_canvas = pytest.mark.parametrize("site", [FakeCanvas], indirect=True)
only_moodle = pytest.mark.parametrize("site", [FakeMoodle], indirect=True)
NOTES = {"notes.txt": b"notes"}


def list_attempts(teacher):
    return AttemptStore(teacher.root / "pulled/lab").list_attempts("lab")


def read_files(teacher, key):
    store = AttemptStore(teacher.root / "pulled/lab")
    with zipfile.ZipFile(store.get_zip_path(store.list_attempts("lab", key)[-1])) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def read_records(teacher):
    return read_results(teacher.root / "results/lab/results.json").students


def test_grade_gets_the_roster_times_due_dates_and_groups(teacher, site):
    site.add_student(1, "Mara Quill", NOTES, hours_late=30, group_id=1)
    site.add_student(2, "Bo Thistle", group_id=1, extended_due=DUE + timedelta(days=1))
    site.add_student(3, "Cy Marrow", group_id=2)
    assert "3 students, 2 with work" in teacher.pull()
    assert site.count_requests(site.download_request) == 1
    teacher.grade({"maraquill@example.edu": 9, "Bo Thistle": 9})
    records = read_records(teacher)
    assert {key: (r.name, r.score, r.submitted, r.on_roster) for key, r in records.items()} == {
        "1": ("Mara Quill", 7, True, True),
        "2": ("Bo Thistle", 8, True, True),
        "3": ("Cy Marrow", None, False, True),
    }
    assert records["2"].submitted_at == DUE + timedelta(hours=30)
    assert records["2"].group == "Team 1"


def test_second_pull_fetches_only_what_changed(teacher, site):
    students = [site.add_student(index, f"Student {index}", NOTES) for index in (1, 2, 3, 4)]
    teacher.pull()
    paths = [*(teacher.root / "pulled").rglob("*")]
    modification_times = [path.stat().st_mtime_ns for path in paths]
    assert "0 downloaded, 0 updated, 0 removed, 4 unchanged" in teacher.pull()
    assert [path.stat().st_mtime_ns for path in paths] == modification_times

    site.submit(students[0], {"notes.txt": b"newer"}, hours_late=1)
    students[1].extended_due = DUE + timedelta(days=2)
    students[2].attempts.clear()
    del site.students[4]
    output = teacher.pull()
    assert "1 downloaded, 1 updated, 1 removed, 1 unchanged" in output
    assert "Kept the work of 1 student" in output
    assert site.count_requests(site.download_request) == 5
    assert read_files(teacher, "1") == {"notes.txt": b"newer"}
    assert sorted(attempt.student.key for attempt in list_attempts(teacher)) == ["1", "1", "2", "4"]


@only_canvas
def test_damaged_zip_is_fetched_again(teacher, site):
    site.add_student(1, "Mara Quill", NOTES)
    teacher.pull()
    next((teacher.root / "pulled").rglob("*.zip")).write_bytes(b"damaged")
    teacher.pull()
    assert read_files(teacher, "1") == NOTES


def test_failed_download_gives_no_mark_and_resumes(teacher, site):
    student = site.add_student(1, "Mara Quill", NOTES)
    teacher.pull()
    site.submit(student, {"notes.txt": b"newer"}, hours_late=0)
    site.inject_fault(site.download_request, lambda: "<html>Log in</html>")
    assert "Mara Quill (1): The download of notes.txt has 19 bytes" in teacher.pull(status=1)
    teacher.grade()
    assert read_records(teacher)["1"].score is None
    assert "1 downloaded, 0 updated, 0 removed, 1 unchanged" in teacher.pull()


@only_moodle
def test_filenames_stay_inside_the_zip_and_distinct(teacher, site):
    files = {"../up.py": b"1", "up.py": b"2", "data.json": b'{"errorcode": "x"}', "empty": b""}
    site.add_student(1, "Mara Quill", files)
    site.add_student(2, "Bo Thistle", {})
    teacher.pull()
    stored_files = read_files(teacher, "1")
    assert [*stored_files] == ["up.py", "2/up.py", "data.json", "empty"]
    assert [*stored_files.values()] == [*files.values()]
    teacher.grade()
    assert read_records(teacher)["2"].is_missing_score


def test_transient_failures_are_retried(teacher, site, monkeypatch):
    site.add_student(1, "Mara Quill", NOTES)
    delays = []
    monkeypatch.setattr(transport.time, "sleep", delays.append)
    site.inject_fault(site.list_request, lambda: ("", 429, {"Retry-After": "7"}))
    site.inject_fault(site.list_request, lambda: ("403 Forbidden (Rate Limit Exceeded)", 403))
    site.inject_fault(site.download_request, lambda: ("", 503))
    teacher.pull()
    assert delays == [7, 0, 0]
    assert read_files(teacher, "1") == NOTES


@only_moodle
def test_timeout_ends_with_a_message(teacher, site, monkeypatch):
    monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.02)
    is_finished = threading.Event()
    site.inject_fault("", lambda: str(is_finished.wait(60)), count=3)
    try:
        assert "timed out" in teacher.pull(status=2)
    finally:
        is_finished.set()


@pytest.mark.parametrize("body", ["<html>Maintenance</html>", {"unexpected": 1}, "null"])
def test_malformed_listing_is_an_error(teacher, site, body):
    site.inject_fault(site.list_request, lambda: body)
    assert "Error: " in teacher.pull(status=2)
    assert not (teacher.root / "pulled").exists()


def test_token_comes_from_the_prompt_and_is_never_stored(teacher, site):
    site.add_student(1, "Mara Quill", NOTES)
    assert "token" in teacher.pull(token="wrong", status=2)
    assert "Copy it again" in teacher.pull(token="two\nlines", status=2)
    assert f"set {site.name.upper()}_TOKEN" in teacher.pull(token=None, stdin="", status=2)
    assert f"Your token for {site.url}" in teacher.pull(token=None, stdin=f" {TOKEN} \n")
    for path in filter(lambda path: path.is_file(), teacher.root.rglob("*")):
        assert TOKEN.encode() not in path.read_bytes()


def test_token_that_a_server_echoes_is_not_printed(teacher, site):
    status = 400 if site.name == "canvas" else 200
    site.inject_fault("", lambda: (create_error("invalidparameter", f"Bad {TOKEN}"), status))
    assert "Bad [token]" in teacher.pull(status=2)


@pytest.mark.parametrize("status", [302, 307])
def test_redirect_never_takes_the_token_to_another_origin(teacher, site, status):
    with LoopbackServer() as other:
        site.inject_fault("", lambda: redirect(f"{other.url}/moved", status))
        teacher.pull(status=2)
    assert not other.has_seen_token


def test_wrong_assignment_id_names_the_setting(teacher):
    teacher.write_settings(assignment_id=41)
    assert "'assignment' under" in teacher.pull(status=2)


@only_canvas
def test_directory_with_other_work_is_refused(teacher, site, tmp_path):
    site.add_student(1, "Mara Quill", NOTES)
    assert "is not empty" in teacher.pull("--out", teacher.root, status=2)
    store = AttemptStore(tmp_path / "data")
    store.add_attempt(StoredAttempt("1", "lab", AttemptOwner("1"), DUE), b"")
    assert "another source (server)" in teacher.pull("--out", store.directory, status=2)


@only_canvas
def test_canvas_next_page_on_another_origin_is_refused(teacher, site):
    link = f'<{site.storage.url}/api/v1/more>; rel="next"'
    site.inject_fault(site.list_request, lambda: ([], {"Link": link}))
    assert "continues on another site" in teacher.pull(status=2)
    assert not site.storage.requests


@only_canvas
def test_canvas_renamed_file_and_waived_lateness(teacher, site):
    waived = {"late_policy_status": "none"}
    site.add_student(1, "Mara Quill", {"helper-1.txt": b"x"}, hours_late=50, state=waived)
    shortened = {"late_policy_status": "late", "seconds_late": 3600}
    site.add_student(2, "Bo Thistle", NOTES, hours_late=50, state=shortened)
    teacher.pull_and_grade({1: 10, 2: 10})
    assert [*read_files(teacher, "1")] == ["helper.txt"]
    assert [record.score for record in read_records(teacher).values()] == [10, 9]


@only_moodle
def test_moodle_override_draft_and_reopened_attempt(teacher, site):
    overridden = {"overridden_due": DUE + timedelta(days=3)}
    site.add_student(1, "Mara Quill", NOTES, hours_late=50, state=overridden)
    site.submit(site.add_student(2, "Bo Thistle"), NOTES, status="draft")
    site.submit(site.add_student(3, "Cy Marrow", NOTES), {}, hours_late=90, status="reopened")
    site.submit(site.add_student(4, "Dee Wren"), {}, status="new")
    teacher.pull_and_grade({1: 10, 2: 10, 3: 10})
    scores = [(record.score, record.submitted) for record in read_records(teacher).values()]
    assert scores == [(10, True), (None, True), (10, True), (None, False)]


@only_moodle
def test_moodle_errors_with_status_200(teacher, site):
    site.add_student(1, "Mara Quill", NOTES)
    error = {"error": "File not found", "errorcode": "filenotfound"}
    site.inject_fault(site.download_request, lambda: error)
    assert "File not found (filenotfound)" in teacher.pull(status=1)
    denial = {"assignments": [], "warnings": [{"warningcode": "1"}]}
    site.inject_fault(site.list_request, lambda: denial)
    assert "may not grade" in teacher.pull(status=2)
    site.inject_fault("get_participant", lambda: create_error("userisfilteredout", "Filtered"))
    assert "Clear all" in teacher.pull(status=2)
    assert len(list_attempts(teacher)) == 1
