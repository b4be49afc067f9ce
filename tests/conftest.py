import io
import signal
import zipfile

import pytest
from helpers import create_exercise_files, invoke_command, to_bytes, write_files

from grader.course.model import load_course
from grader.submissions.download import open_download

SUITE = """
    from {0} import {0}

    def test_it():
        assert {0}([1, 2]) == {1}
"""
# Under xdist these start first, so that no worker is left to run a long file alone at the end.
SLOWEST_PATHS = (
    "tests/sandbox/test_misbehaving.py",
    "tests/differential/",
    "tests/course/test_example_courses.py",
    "tests/sandbox/",
    "tests/grading/",
    "tests/lms/test_gradescope.py",
    "tests/runner/",
    "tests/cli/",
    "tests/course/",
    "tests/feedback/",
    "tests/handout/",
    "tests/verification/",
    "tests/web/",
    "tests/reporting/",
    "tests/pictures/",
    "tests/server/",
)


def pytest_configure():
    # A shell's background job ignores SIGINT, and the commands that tests interrupt would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(items):
    def get_rank(item):
        ranks = (index for index, path in enumerate(SLOWEST_PATHS) if item.nodeid.startswith(path))
        return next(ranks, len(SLOWEST_PATHS))

    items.sort(key=get_rank)


@pytest.fixture(autouse=True, scope="session")
def _hide_logins(tmp_path_factory):
    """Keep the developer's own login from making `grader submit` upload."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.delenv("LEVELCHECK_SERVER", raising=False)
        patch.delenv("LEVELCHECK_TOKEN", raising=False)
        yield


@pytest.fixture
def make_course(tmp_path):
    """Return a function that writes a course with a quiz and exercises `total` and `largest`."""

    def make_course(settings="", adjustments=None):
        files = {"course.yaml": settings, "quizzes/basics.yaml": "questions: []\n"}
        for name, function, expected in (("total", "sum", 3), ("largest", "max", 2)):
            files |= create_exercise_files(
                name,
                f"def {name}(xs):\n    return {function}(xs)\n",
                SUITE.format(name, expected),
                f'def {name}(xs):\n    """Do it."""\n    raise NotImplementedError\n',
            )
        if adjustments is not None:
            files["adjustments.csv"] = adjustments
        return load_course(write_files(tmp_path / "course", files))

    return make_course


@pytest.fixture
def make_zip():
    def make_zip(files):
        """Return the bytes of a zip. A key of `files` may be a name or a ZipInfo."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, to_bytes(content))
        return buffer.getvalue()

    return make_zip


@pytest.fixture(params=["directory", "zip"])
def read_class(request, tmp_path, make_course, make_zip):
    """Return a function that reads a directory or a zip into (download, files by student)."""

    def read_class(files, settings="", chosen=None):
        course = make_course(settings)
        path = tmp_path / "class"
        if request.param == "zip":
            (path := tmp_path / "class.zip").write_bytes(make_zip(files))
        else:
            write_files(path, files)
        with open_download(path, course, course.get_assignment(None)) as download:
            return download, {s.key: download.read_files(s, chosen) for s in download.submissions}

    return read_class


@pytest.fixture(scope="session")
def invoke_grader():
    """Return a function that runs a command in this process, which is faster than a subprocess."""
    return invoke_command
