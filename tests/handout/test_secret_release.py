"""A secret quiz reaches no handout or export for students, and a counted one must choose."""

import zipfile

import pytest
from helpers import write_files

from grader.lms.gradescope.autograder import Autograder

QUESTIONS = "questions:\n- question: What is the password of this quiz?\n  answer: hushword\n"
FILES = {
    "course.yaml": """
        assignments:
          practice: {quizzes: [exam, warm-up]}
          final: {quizzes: [exam], count_quizzes: true}
    """,
    "quizzes/warm-up.yaml": "questions: [{question: Is it?, answer: true}]",
    "quizzes/terms.yaml": "cards: [{id: term, front: Front, back: Back}]",
}


@pytest.fixture
def write_course(tmp_path):
    def write_course(rules, files=None):
        exam = {"quizzes/exam.yaml": f"{rules}\n{QUESTIONS}"}
        return write_files(tmp_path / "course", FILES | exam | (files or {}))

    return write_course


@pytest.fixture
def release(tmp_path, invoke_grader, monkeypatch):
    monkeypatch.setattr("grader.handout.release.build_installer_files", lambda libraries: {})
    return lambda *options: invoke_grader(
        "release", "../handout", *options, cwd=tmp_path / "course"
    )


def read_handout(tmp_path):
    paths = (tmp_path / "handout").rglob("*")
    return "".join(path.read_text("utf-8") for path in paths if path.is_file())


@pytest.mark.parametrize("options", [(), ("--assignment", "final")])
def test_secret_quiz_is_not_released(tmp_path, write_course, release, options):
    write_course("Secret: yes")
    assert "stay on the server: exam" in release(*options).output
    assert "hushword" not in read_handout(tmp_path)
    assert "exam" not in read_handout(tmp_path)


@pytest.mark.parametrize("options", [(), ("--assignment", "practice")])
def test_quiz_that_counts_anywhere_needs_a_choice(tmp_path, write_course, release, options):
    write_course("")
    result = release(*options)
    assert (result.exit_code, (tmp_path / "handout").exists()) == (2, False)
    assert "'secret: false'" in result.output
    write_course("secret: false")
    assert release(*options).exit_code == 0
    assert "hushword" in read_handout(tmp_path)


def test_quiz_with_a_limit_needs_a_choice(write_course, release, invoke_grader):
    course = write_course("time_limit: 5 minutes", {"course.yaml": "title: Free"})
    assert "only the class server enforces" in release().output
    write_course("time_limit: 5 minutes\nsecret: false", {"course.yaml": "title: Free"})
    assert "nothing enforces" in " ".join(invoke_grader("verify", cwd=course).output.split())


def test_quiz_that_becomes_secret_is_withdrawn(tmp_path, write_course, release):
    write_course("secret: false")
    release()
    write_course("secret: true")
    assert "now removed" in " ".join(release("--assignment", "final").output.split())
    assert "hushword" not in read_handout(tmp_path)
    write_files(tmp_path / "handout", {"quizzes/exam.yaml": QUESTIONS})
    assert "Delete it" in release().output


def test_invalid_quiz_stops_only_its_own_release(write_course, release):
    write_course("secret: true", {"quizzes/draft.yaml": "questions:\n- question: a: b: c\n"})
    assert release("--assignment", "final").exit_code == 0
    write_course("secret: ture")
    assert "expected true or false" in release("--assignment", "final").output


def test_lesson_with_a_copy_of_a_secret_quiz_is_refused(write_course, release):
    write_course("secret: true", {"exercises/lessons/notes.md": f"# Notes\n\n{QUESTIONS}"})
    assert "holds the secret quiz exam" in release().output


@pytest.mark.parametrize("format_name", ["anki", "gradescope"])
def test_export_has_nothing_of_a_secret_quiz(tmp_path, write_course, invoke_grader, format_name):
    path = tmp_path / "export.zip"
    result = invoke_grader("export", format_name, "--out", path, cwd=write_course("secret: true"))
    assert result.exit_code == 0, result.output
    with zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.startswith("engine/")]
        assert not any(b"hushword" in archive.read(name) for name in names)
        archive.extractall(tmp_path / "source", names)
    if format_name == "gradescope":
        assert Autograder(tmp_path).assignment.quizzes == ("terms", "warm-up")
