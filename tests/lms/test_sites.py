import zipfile

import pytest

from grader.course.lms_sites import LmsSite
from grader.handout.record import HandoutRecord
from grader.handout.settings import render_course_settings
from grader.lms.sync.connection import get_site
from grader.util.errors import UserError

SETTINGS = """
    title: Sums
    Canvas: {url: "https://canvas.example.edu", course: 311311}
    assignments:
      lab:
        exercises: [total]
        canvas: 771277
        MOODLE: {url: "https://moodle.example.edu", assignment: 424242}
"""


def load_site(make_course, block):
    course = make_course(f"assignments:\n  lab:\n    moodle: {block}\n")
    return get_site(course, course.assignments["lab"], "moodle")


def test_assignment_inherits_the_site(make_course):
    assert make_course(SETTINGS).assignments["lab"].lms_sites == {
        "canvas": LmsSite("https://canvas.example.edu", "311311", "771277"),
        "moodle": LmsSite("https://moodle.example.edu", "", "424242"),
    }


@pytest.mark.parametrize(
    "url",
    [
        "https://example.edu/learn/",
        "Example.edu/learn",
        "https://example.edu/learn/mod/assign/view.php?id=7",
        "https://example.edu/learn/courses/3/assignments/7",
    ],
)
def test_url_spellings(make_course, url):
    site = load_site(make_course, f'{{url: "{url}", assignment: 7}}')
    assert site.url == "https://example.edu/learn"


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ("{url: 'http://example.edu', assignment: 7}", "must start with https://"),
        ("{url: 'https://me:hunter2@example.edu'}", "without credentials"),
        ("{url: example.edu, token: hunter2}", "MOODLE_TOKEN"),
        ("{url: example.edu, assignment: ../7}", "expected the number"),
        ("{url: example.edu}", "does not give the Moodle assignment of 'lab'"),
    ],
)
def test_invalid_block(make_course, block, message):
    with pytest.raises(UserError, match=message) as error:
        load_site(make_course, block)
    assert "hunter2" not in str(error.value)


def test_two_assignments_cannot_share_one_on_the_lms(make_course):
    course = make_course(
        "moodle: {url: example.edu}\nassignments: {a: {moodle: 7}, b: {moodle: 7}}"
    )
    with pytest.raises(UserError, match="the same Moodle assignment"):
        get_site(course, course.assignments["a"], "moodle")


def test_handout_and_autograder_omit_the_sites(make_course, invoke_grader, tmp_path):
    course = make_course(SETTINGS)
    (course.root / "quizzes/basics.yaml").unlink()
    invoke_grader("export", "gradescope", "--out", tmp_path / "a.zip", cwd=course.root)
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        packaged = archive.read("course/course.yaml")
    handout = render_course_settings(
        course, HandoutRecord(assignments=["lab"], exercises=["total"])
    )
    for content in (packaged, handout):
        assert b"total" in content
        assert not any(text in content for text in (b"example.edu", b"311311", b"771277", b"4242"))
