"""`grader init` and `grader new`."""

import pytest
from helpers import ROOT, write_files

from grader.course.model import load_course


def test_init_copies_the_course_and_nothing_else(tmp_path, invoke_grader):
    assert invoke_grader("init", "mine", cwd=tmp_path).exit_code == 0
    course_directory = tmp_path / "mine"
    assert {path.name for path in course_directory.iterdir()} == {
        ".levelcheck",
        "course.yaml",
        "exercises",
        "quizzes",
        "solutions",
    }
    assert [*load_course(course_directory).exercises] == [*load_course(ROOT).exercises]
    assert not [*course_directory.rglob("__pycache__")]


def test_init_writes_nothing_if_one_file_exists(tmp_path, invoke_grader):
    write_files(tmp_path, {"exercises/knn.py": "mine"})
    result = invoke_grader("init", ".", cwd=tmp_path)
    assert result.exit_code == 2
    assert "knn.py: already exists" in result.output
    assert [path.read_text("utf-8") for path in tmp_path.rglob("*") if path.is_file()] == ["mine"]


def test_new_exercise_in_an_empty_directory_passes_verify(tmp_path, invoke_grader):
    assert invoke_grader("new", "yes.py", cwd=tmp_path).exit_code == 0
    result = invoke_grader("verify", "--mutate", cwd=tmp_path)
    assert result.exit_code == 0
    assert "1 known mistake caught" in result.output
    assert "Note" not in result.output


@pytest.mark.parametrize(
    "name",
    [
        "my-sort",
        "2sum",
        "../up",
        "",
        "class",
        "_own",
        "random",
        "Queue",
        "numpy",
        "test_x",
        "TAKEN",
    ],
)
def test_new_rejects_an_invalid_name(tmp_path, invoke_grader, name):
    write_files(tmp_path, {"exercises/taken.py": "mine"})
    assert invoke_grader("new", name, cwd=tmp_path).exit_code == 2
    assert [path.name for path in tmp_path.rglob("*")] == ["exercises", "taken.py"]
