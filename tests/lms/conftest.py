from functools import cache

import pytest
from click.testing import CliRunner
from helpers import create_exercise_files, write_files
from lms.servers.base import ASSIGNMENT_ID, COURSE_ID, TOKEN
from lms.servers.canvas import FakeCanvas
from lms.servers.moodle import FakeMoodle

from grader.cli.app import app
from grader.course.model import load_course
from grader.grading import cached_grader
from grader.grading.engine_session import EngineSession
from grader.grading.options import create_grading_options
from grader.grading.pipeline import grade_class
from grader.lms.sync import transport
from grader.reporting import writer

_create_page_renderer = cache(writer.FeedbackPageRenderer)

SETTINGS = """
    timezone: UTC
    late: {late}
    {lms_name}:
      url: {url}
      course: {course_id}
    assignments:
      lab:
        exercises: [total]
        due: 2027-03-02 17:00
        {lms_name}:
          assignment: {assignment_id}
"""
SUITE = """
    from total import total

    def test_two():
        assert total([1, 2]) == 3

    def test_none():
        assert total([]) == 0
"""


class Teacher:
    """Runs commands in a course whose assignment `lab`, of 10 points, is on `site`."""

    def __init__(self, root, site):
        self.root, self.site = root, site
        files = create_exercise_files("total", "def total(xs):\n    return sum(xs)\n", SUITE)
        write_files(root, files | {"solutions/total/exercise.yaml": "points: 10\n"})
        self.write_settings()

    def write_settings(self, late="{penalty: 10%}", url=None, assignment_id=ASSIGNMENT_ID):
        settings = SETTINGS.format(
            lms_name=self.site.name,
            url=url or self.site.url,
            course_id=COURSE_ID,
            assignment_id=assignment_id,
            late=late,
        )
        write_files(self.root, {"course.yaml": settings})

    def run(self, *arguments, status=0, stdin=None, token=TOKEN):
        result = CliRunner().invoke(
            app,
            ["--course", str(self.root), *map(str, arguments)],
            input=stdin,
            env={f"{self.site.name.upper()}_TOKEN": token},
            catch_exceptions=False,
        )
        assert result.exit_code == status, result.output
        assert TOKEN not in result.output
        return result.output

    def pull(self, *arguments, **options):
        return self.run("pull", self.site.name, "--assignment", "lab", *arguments, **options)

    def push(self, *arguments, **options):
        return self.run("push", self.site.name, "--assignment", "lab", *arguments, **options)

    def grade(self, scores=None, extra_rows=(), download="pulled/lab"):
        """Grade with `scores`, by student, as overrides, so that no code need run."""
        rows = [f"{student},total,{score},,\n" for student, score in (scores or {}).items()]
        header = "student,exercise,override,bonus,excused\n"
        (self.root / "adjustments.csv").write_text("".join([header, *rows, *extra_rows]))
        course = load_course(self.root)
        options = create_grading_options(course, "lab", self.root / download, None, None, ())
        # Unlike the command, this starts the engine only if there is code to run.
        with EngineSession(course, "landlock", 1, ()) as session:
            grade_class(options, session, lambda _count: lambda: None)

    def pull_and_grade(self, scores=None, extra_rows=()):
        self.pull()
        self.grade(scores, extra_rows)


@pytest.fixture(params=[FakeCanvas, FakeMoodle], ids=["canvas", "moodle"])
def site(request, monkeypatch):
    monkeypatch.setattr(transport, "RETRY_DELAYS_SECONDS", (0, 0))
    with request.param() as site:
        yield site


@pytest.fixture
def teacher(tmp_path, site, monkeypatch):
    # These fixed costs of each run would dominate the tests' time.
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    monkeypatch.setattr(cached_grader, "compute_runtime_digest", lambda *_: b"")
    monkeypatch.setattr(writer, "FeedbackPageRenderer", _create_page_renderer)
    return Teacher(tmp_path / "course", site)
