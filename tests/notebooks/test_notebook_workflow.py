"""A notebook stub with a notebook reference, from `verify` to `grade`."""

import json
import zipfile

import pytest
from helpers import write_files
from notebooks.notebook_files import make_markdown_cell, make_notebook

from grader.course.model import load_course
from grader.handout.leaks import reject_leaks
from grader.handout.record import HandoutRecord
from grader.handout.settings import render_exercise_settings
from grader.util.errors import UserError

BODY = "    display(values)\n    return sum(value * value for value in values)"
SOLUTION = f"def sum_squares(values):\n{BODY}"
STUB_CELL = {
    "cell_type": "code",
    "source": "def sum_squares(values):\n    raise NotImplementedError",
    "execution_count": 7,
    "metadata": {"note": "SECRET"},
    "outputs": [{"output_type": "stream", "name": "stdout", "text": "SECRET"}],
}
TITLE = make_markdown_cell("# Squares")
SUITE = "from squares import sum_squares\n\ndef test_sum():\n    assert sum_squares({}) == {}\n"
COURSE_FILES = {
    "exercises/squares.ipynb": make_notebook(TITLE, STUB_CELL, metadata={"widgets": "SECRET"}),
    "exercises/checks/test_squares.py": SUITE.format([2], 4),
    "solutions/squares/squares.ipynb": make_notebook("%matplotlib inline", SOLUTION),
    "solutions/squares/test_squares.py": SUITE.format([1, 3], 10),
}


def test_notebook_goes_from_verify_to_grade(tmp_path, invoke_grader):
    course, handout = write_files(tmp_path / "course", COURSE_FILES), tmp_path / "handout"
    verified = invoke_grader("verify", cwd=course)
    assert verified.exit_code == 0, verified.output
    released = invoke_grader("release", handout, cwd=course)
    assert released.exit_code == 0, released.output
    notebook_path = handout / "exercises/squares.ipynb"
    assert "SECRET" not in notebook_path.read_text()
    assert [cell["cell_type"] for cell in json.loads(notebook_path.read_text())["cells"]] == [
        "markdown",
        "code",
    ]

    notebook_path.write_bytes(make_notebook(TITLE, SOLUTION.replace("sum(", "total(")))
    checked = invoke_grader("check", "exercises/squares.ipynb", cwd=handout)
    assert "NameError at squares.ipynb, cell 2, line 3" in " ".join(checked.output.split())
    assert "exercises/squares.ipynb" in invoke_grader(cwd=handout).output
    invoke_grader("submit", "--student", "aquill", "--out", tmp_path / "in/aquill.zip", cwd=handout)

    notebook_path.write_bytes(make_notebook("from tools import *", "x = (", SOLUTION))
    write_files(handout, {"exercises/tools.py": "x = 1"})
    assert invoke_grader("check", cwd=handout).exit_code == 0
    zip_path = tmp_path / "in/dwren.zip"
    submitted = invoke_grader("submit", "--student", "dwren", "--out", zip_path, cwd=handout)
    assert "squares.ipynb, cell 2, line 1, does not parse" in submitted.output
    with zipfile.ZipFile(zip_path) as archive:
        assert {*archive.namelist()} == {"manifest.json", "squares.ipynb", "tools.py"}

    invoke_grader("grade", tmp_path / "in", "--out", tmp_path / "out", cwd=course)
    students = json.loads((tmp_path / "out/results.json").read_text())["students"]
    assert {key: record["score"] for key, record in students.items()} == {"aquill": 0, "dwren": 10}
    for name in ("feedback/aquill.md", "report.html"):
        assert "squares.ipynb, cell 2, line 3" in (tmp_path / "out" / name).read_text()


def test_release_rejects_a_solved_cell(tmp_path, invoke_grader):
    cells = TITLE, "def sum_squares(values):\n    return sum(x**2 for x in values)"
    files = COURSE_FILES | {"exercises/squares.ipynb": make_notebook(*cells)}
    result = invoke_grader("release", tmp_path / "out", cwd=write_files(tmp_path / "course", files))
    assert "squares.ipynb, cell 2, line 1: sum_squares is already solved" in result.output
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        (make_markdown_cell(f"```\n{BODY}\n```"), "the reference's sum_squares"),
        ({"cell_type": "raw", "source": BODY}, "the reference's sum_squares"),
        (f"%%script false\n{SOLUTION}", "the reference's sum_squares"),
        (COURSE_FILES["solutions/squares/test_squares.py"], "a copy of solutions/squares/test_"),
        ("### BEGIN SOLUTION\nx = 1\n### END SOLUTION", "`BEGIN SOLUTION` in cell 2"),
    ],
)
def test_leak_check_reads_every_cell(tmp_path, cell, message):
    files = COURSE_FILES | {"exercises/squares.ipynb": make_notebook(STUB_CELL, cell)}
    course = load_course(write_files(tmp_path, files))
    with pytest.raises(UserError, match=message):
        reject_leaks(course, [course.exercises["squares"].stub_path])


def test_handout_settings_carry_the_isolation(tmp_path):
    files = COURSE_FILES | {"solutions/squares/exercise.yaml": "isolation: same_process"}
    exercise = load_course(write_files(tmp_path, files)).exercises["squares"]
    assert b"isolation: same_process" in render_exercise_settings(exercise, HandoutRecord())
