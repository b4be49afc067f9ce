import shutil
from datetime import timedelta

import pytest
from helpers import write_files
from lms.servers.base import ASSIGNMENT_ID, COURSE_ID, DUE
from lms.servers.canvas import FakeCanvas
from lms.servers.moodle import FakeMoodle, create_error

from grader.course.model import load_course
from grader.lms.sync.push_history import lock_history

# A test of the logic that the clients share needs only one of them.
only_canvas = pytest.mark.parametrize("site", [FakeCanvas], indirect=True)
only_moodle = pytest.mark.parametrize("site", [FakeMoodle], indirect=True)
NOTES = {"notes.txt": b"notes"}


@pytest.fixture
def students(teacher, site):
    """Two students, graded 8 and 6 of 10 and not pushed."""
    students = site.add_student(1, "Mara Quill", NOTES), site.add_student(2, "Bo Thistle", NOTES)
    teacher.pull_and_grade({1: 8, 2: 6})
    return students


def get_scores(site):
    return [student.score for student in site.students.values()]


@only_moodle
def test_real_grading_is_previewed_confirmed_and_posted(teacher, site):
    wrong_source = b"def total(xs):\n    return xs[0] + xs[1]  # <script>\n"
    mara = site.add_student(1, "Mara Quill", {"total.py": wrong_source})
    site.add_student(2, "Bo Thistle")
    teacher.pull_and_grade()
    preview = teacher.push("--dry-run")
    assert "Mara Quill (1)     none -> 50" in preview
    assert "Left out 1 student who handed in nothing: 2." in preview
    teacher.push(stdin="n\n", status=1)
    assert site.count_requests(site.post_request) == 0

    assert "Posted 1 mark" in teacher.push(stdin="y\n")
    assert get_scores(site) == [50, None]
    assert "total: 5 / 10" in mara.comments[0]
    [page] = site.get_feedback_files(mara).values()
    assert b"IndexError" in page and b"&lt;script&gt;" in page


def test_second_push_adds_nothing(teacher, site, students):
    teacher.push("--yes")
    assert [len(student.feedback_file_ids) for student in students] == [1, 1]
    assert "Nothing to post" in teacher.push()
    shutil.rmtree(teacher.root / ".levelcheck")  # as on a colleague's machine
    assert "Nothing to post" in teacher.push()
    assert site.count_requests(site.post_request) == 2
    assert site.name == "moodle" or not site.storage.has_seen_token


def test_own_mark_is_corrected_and_an_edited_mark_is_kept(teacher, site, students):
    teacher.push("--yes")
    students[0].score = 85.0
    teacher.grade({1: 9, 2: 7})
    assert "Someone changed this mark" in teacher.push("--yes", status=1)
    assert get_scores(site) == [85, 70]
    teacher.grade({1: 9, 2: 5})
    output = teacher.push("--yes", "--overwrite", "--student", "maraquill@example.edu")
    assert "85 -> 90  (overwrites someone's mark)" in output
    assert get_scores(site) == [90, 70]


@only_canvas
def test_edited_mark_is_adopted_through_an_override(teacher, site, students):
    site.max_score, students[0].score = 30, 22.0
    assert "to keep it, override: 7.33" in teacher.push("--dry-run", status=1)
    teacher.grade({1: 7.33, 2: 6})
    teacher.push("--yes")
    assert get_scores(site) == [22, 18]


@only_moodle
def test_marks_that_were_entered_or_cleared_are_kept(teacher, site, students):
    students[0].score = 0.0
    teacher.push("--yes", status=1)
    students[1].score = None
    teacher.push("--yes", status=1)
    assert get_scores(site) == [0, None]


def test_edit_after_the_preview_is_kept(teacher, site, students):
    site.inject_fault(site.post_request, lambda: setattr(students[1], "score", 1.0))
    assert "during this push" in teacher.push("--yes", status=1)
    assert get_scores(site) == [80, 1]


@only_canvas
def test_stale_results_are_refused_before_any_request(teacher, site, students):
    site.submit(students[0], {"notes.txt": b"newer"}, hours_late=0)
    teacher.pull()
    site.requests.clear()
    assert "is out of date" in teacher.push("--yes", status=2)
    teacher.grade({1: 8})
    write_files(teacher.root, {"adjustments.csv": "student,bonus\n1,1\n"})
    assert "is out of date" in teacher.push("--yes", status=2)
    assert not site.requests


@only_canvas
def test_work_that_changed_on_the_lms_is_withheld(teacher, site, students):
    site.submit(students[0], {"notes.txt": b"newer"}, hours_late=0)
    students[1].extended_due = DUE + timedelta(days=1)
    site.add_student(3, "Cy Marrow", NOTES)
    output = teacher.push("--yes", status=1)
    assert "than was graded" in output and "work that was not graded" in output
    assert get_scores(site) == [None, None, None]


@only_canvas
def test_download_that_was_not_pulled(teacher, site):
    site.add_student(1, "Mara Quill")
    site.add_student(2, "Bo Thistle", NOTES, hours_late=5)
    write_files(teacher.root, {f"sent/{name}/a.txt": "a" for name in ("Mara Quill", "Bo Thistle")})
    teacher.grade({"Mara Quill": 8, "Bo Thistle": 6}, download="sent")
    assert "Pull and grade again" in teacher.push("--yes", status=1)
    assert get_scores(site) == [80, None]


@only_canvas
def test_withdrawn_mark_is_reported_and_not_cleared(teacher, site):
    site.add_student(1, "Mara Quill", {})
    teacher.pull_and_grade({1: 8})
    teacher.push("--yes")
    teacher.grade()
    assert "There is no mark now" in teacher.push("--yes", status=1)
    assert get_scores(site) == [80]


def test_late_penalty_applies_once(teacher, site):
    site.has_late_policy = True
    site.add_student(1, "Mara Quill", NOTES, hours_late=5)
    site.add_student(2, "Bo Thistle", NOTES)
    teacher.pull_and_grade({1: 8, 2: 6})
    assert "have a late penalty" in teacher.push("--yes", "--overwrite", status=1)
    assert get_scores(site) == [None, 60]
    teacher.write_settings(late="none")
    teacher.grade({1: 8, 2: 6})
    assert "takes its own late penalty" in teacher.push("--yes")
    assert get_scores(site) == [80, 60]
    assert "Nothing to post" in teacher.push()


def test_lost_response_is_not_retried_or_posted_twice(teacher, site, students):
    site.inject_fault(site.post_request, lambda: ("", 504), is_after_handling=True)
    assert "status 504" in teacher.push("--yes", status=1)
    assert site.count_requests(site.post_request) == 2
    assert "Unchanged: 2" in teacher.push("--dry-run")
    teacher.grade({1: 9, 2: 6})
    assert "Posted 1 mark" in teacher.push("--yes")
    assert get_scores(site) == [90, 60]


@only_moodle
def test_outage_stops_the_push_and_the_next_resumes(teacher, site, students):
    site.inject_fault(site.post_request, lambda: None)
    site.inject_fault(site.post_request, lambda: ("", 429), count=3)
    assert "Push again for the other 1" in teacher.push("--yes", status=2)
    assert "Posted 1 mark" in teacher.push("--yes")
    assert get_scores(site) == [80, 60]
    assert [len(student.comments) for student in students] == [1, 1]


def test_success_without_saving_is_reported(teacher, site, students):
    site.inject_fault(
        site.post_request, lambda: "null" if site.name == "moodle" else {"user_id": 1}
    )
    assert "reported success, but its mark is none" in teacher.push("--yes", status=1)
    assert get_scores(site) == [None, 60]


def test_extra_credit_and_excusal(teacher, site, students):
    teacher.grade({1: 10}, ["1,,,1,\n", "2,,,,yes\n"])
    output = teacher.push("--yes")
    if site.name == "canvas":
        assert (students[0].score, students[1].state) == (110, {"excused": True})
    else:
        assert get_scores(site) == [100, None]
        assert "cut from 110" in output and "to excuse by hand" in output
    assert "Nothing to post" in teacher.push()


def test_assignment_without_points_is_refused(teacher, site, students):
    site.settings = {"grading_type": "pass_fail", "grade": -2}
    assert "does not take points" in teacher.push("--yes", status=2)


def test_group_members_with_different_marks(teacher, site):
    members = [
        site.add_student(1, "Mara Quill", NOTES, group_id=1),
        site.add_student(2, "Bo Thistle", group_id=1),
    ]
    teacher.pull_and_grade({1: 8, 2: 8})
    if site.name == "canvas":
        assert "whole group" in teacher.push("--yes", "--student", "1", status=1)
    teacher.push("--yes")
    assert [(member.score, len(member.comments)) for member in members] == [(80, 1), (80, 1)]
    teacher.grade({1: 9, 2: 8})
    if site.name == "canvas":
        assert "whole group" in teacher.push("--yes", status=1)
        assert get_scores(site) == [80, 80]
        site.settings["grade_group_students_individually"] = True
    teacher.push("--yes")
    assert get_scores(site) == [90, 80]


@only_canvas
def test_concurrent_push_is_refused(teacher, site, students):
    location = f"{site.url}/courses/{COURSE_ID}/assignments/{ASSIGNMENT_ID}"
    with lock_history(load_course(teacher.root), location):
        assert "Another `grader push`" in teacher.push("--yes", status=2)


@only_canvas
def test_canvas_upload_with_status_201_or_a_failure(teacher, site, students):
    site.storage.inject_fault("POST /blobs", lambda: ("", 400))
    file_id = site.store_file("renamed.html", b"")
    site.storage.inject_fault("POST /blobs", lambda: ({"id": file_id}, 201))
    output = teacher.push("--yes", status=1)
    assert "failed with status 400" in output and "saved the mark, but not the feedback" in output
    assert get_scores(site) == [None, 60]


@only_canvas
def test_canvas_automatic_zero_for_missing_work_is_replaced(teacher, site, students):
    students[0].score = 0.0
    students[0].state = {"grader_id": None, "grade_matches_current_submission": False}
    teacher.push("--yes")
    assert get_scores(site) == [80, 60]


@only_moodle
def test_moodle_edited_comment_and_own_files_are_kept(teacher, site, students):
    teacher.push("--yes")
    mara, bo = students
    mara.comments.append("<p>See me.</p>")
    bo.comments[0] = bo.comments[0].replace("<p>", '\n<p dir="ltr">')  # as the editor saves it
    bo.feedback_file_ids.append(site.store_file("scan.pdf", b"%PDF"))
    assert "Nothing to post" in teacher.push()
    teacher.grade({1: 9, 2: 7})
    assert "Someone changed this comment" in teacher.push("--yes", status=1)
    assert (mara.score, mara.comments[-1], bo.score) == (80, "<p>See me.</p>", 70)
    files = site.get_feedback_files(bo)
    assert files.pop("scan.pdf") == b"%PDF"
    [page] = files.values()
    assert b"7 / 10" in page


@only_moodle
def test_moodle_rubric_is_refused(teacher, site, students):
    site.grading_method = "rubric"  # A real Moodle reported success, and cleared the mark.
    assert "has a rubric" in teacher.push("--yes", status=2)


@only_moodle
def test_moodle_gradebook_override_and_upload_error(teacher, site, students):
    students[0].state["is_overridden"] = True
    site.inject_fault("upload.php", lambda: [{"errortype": "fileoversized", "error": "Too big"}])
    output = teacher.push("--yes", "--overwrite", status=1)
    assert "overridden or locked" in output and "Too big" in output
    assert site.count_requests(site.post_request) == 0
    site.inject_fault(site.post_request, lambda: create_error("dmlwriteexception", "Error writing"))
    assert "dmlwriteexception" in teacher.push("--yes", status=1)


@only_moodle
@pytest.mark.parametrize("feedback_type", ["comments", "file"])
def test_moodle_with_one_feedback_type(teacher, site, students, feedback_type):
    site.feedback_types = [feedback_type]
    teacher.push("--yes")
    assert ("<table>" in "".join(students[0].comments)) == (feedback_type == "comments")
    assert len(students[0].feedback_file_ids) == (feedback_type == "file")
    assert "Nothing to post" in teacher.push()


@only_moodle
def test_moodle_marking_workflow_hides_comments(teacher, site, students):
    site.settings["markingworkflow"] = 1
    students[0].state["workflow"] = "inreview"
    assert "Released" in teacher.push("--yes")
    assert "Nothing to post" in teacher.push()
    students[1].edit_count += 1
    teacher.grade({1: 9, 2: 7})
    assert "hides its comment" in teacher.push("--yes", status=1)
    assert get_scores(site) == [90, 60]
    assert students[0].state["workflow"] == "inreview"
