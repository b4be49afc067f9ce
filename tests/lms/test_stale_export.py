"""`export` rejects scores whose inputs have changed, and reports edits to grades.csv."""

import csv
import json
import os
import shutil

import pytest
from click.testing import CliRunner
from grading.sample import (
    CORRECT_DOUBLE,
    CORRECT_FILES,
    COURSE_FILES,
    WRONG_DOUBLE,
    create_class,
    run_grade,
)
from helpers import create_exercise_files, write_files

import grader
from grader.cli.app import app

READS_DATA = "open(__file__.split('course/solutions')[0] + 'cases.txt').close()\n"
QUIZ = "questions: [{id: a, question: 2 is even, answer: true, explanation: x}]"
FILES = {
    "solutions/halve/test_halve.py": COURSE_FILES["solutions/halve/test_halve.py"] + READS_DATA,
    "solutions/halve/exercise.yaml": "points: 2.5",
    "course.yaml": "count_quizzes: true",
    "quizzes/q.yaml": QUIZ,
    "../cases.txt": "1",
    "roster.csv": "name,username\nZoë Quill,007\nBo Thistle,bo\n",
    "adjustments.csv": 'student,comment\nbo,"=Close; -see ""me"""\n',
}


@pytest.fixture(scope="module")
def graded_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("export")
    students = {"007": CORRECT_FILES, "bo": {"double.py": WRONG_DOUBLE}}
    run_grade(create_class(directory / "course", students, FILES), "--roster", "roster.csv")
    return directory


@pytest.fixture
def root(graded_directory):
    """The graded course. Changed files are restored afterwards."""
    contents = {path: path.read_bytes() for path in graded_directory.rglob("*") if path.is_file()}
    yield graded_directory / "course"
    for path in {*graded_directory.rglob("*")} - contents.keys():
        if path.is_file():
            path.unlink()
    for path, content in contents.items():
        if not path.exists() or path.read_bytes() != content:
            path.write_bytes(content)


def run_export(root):
    arguments = ["export", "moodle", "--course", root, "--out", root / "upload.csv"]
    result = CliRunner().invoke(app, [*map(str, arguments)])
    assert (root / "upload.csv").exists() == (result.exit_code == 0), result.output
    return result.exit_code, " ".join(result.output.split())


def rewrite_grades(root, edit_row, **dialect):
    path = root / "results/grades.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        rows = [*filter(None, map(edit_row, csv.DictReader(file)))]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, [*rows[0]], **dialect)
        writer.writeheader()
        writer.writerows(reversed(rows))


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("solutions/double/test_double.py", "", "'double'"),
        ("solutions/conftest.py", "", "exercises share"),
        ("../cases.txt", "2", "cases.txt"),
        ("quizzes/q.yaml", QUIZ.replace("true", "false"), "'quiz:q'"),
        ("roster.csv", "name,username\nBo Thistle,007\n", "roster.csv"),
        ("in/bo/halve.py", "", "/in has changed"),
    ],
)
def test_changed_input_is_rejected(root, name, content, expected):
    write_files(root, {name: content})
    status, output = run_export(root)
    assert (status, "out of date" in output, expected in output) == (2, True, True)


def test_unrelated_changes_do_not_block_an_export(root, monkeypatch):
    monkeypatch.setattr(grader, "__version__", "99")
    write_files(
        root, {"README.md": "", "../cases.txt": "1", "solutions/halve/__pycache__/a.pyc": ""}
    )
    assert run_export(root)[0] == 0


def test_copied_course_with_a_new_exercise_still_exports_an_assignment(tmp_path):
    settings = {"course.yaml": "assignments: {one: {exercises: [double]}}"}
    original = create_class(tmp_path / "course", {"ada": CORRECT_FILES}, settings)
    run_grade(original, "--assignment", "one")
    copy = shutil.copytree(original, tmp_path / "copy", copy_function=shutil.copyfile)
    shutil.rmtree(original)
    write_files(copy, create_exercise_files("later", CORRECT_DOUBLE, ""))
    assert run_export(copy)[0] == 0


@pytest.mark.parametrize(("age_seconds", "expected_status"), [(0, 0), (3600, 2)])
def test_results_without_digests_are_stale_if_older_than_the_suite(
    root, age_seconds, expected_status
):
    path = root / "results/results.json"
    results = json.loads(path.read_bytes())
    del results["source_digests"]
    path.write_text(json.dumps(results))
    os.utime(path, (path.stat().st_mtime - age_seconds,) * 2)
    assert run_export(root)[0] == expected_status


@pytest.mark.parametrize(
    "change",
    [
        {"score": "9"},
        {"score": ""},
        {"double": "10"},
        {"comments": "Good"},
        {"student": "cy"},
        None,
    ],
)
def test_edited_score_is_rejected(root, change):
    rewrite_grades(root, lambda row: (change and row | change) if row["student"] == "bo" else row)
    status, output = run_export(root)
    assert (status, "grades.csv" in output, "adjustments.csv" in output) == (2, True, True)


def test_added_column_is_reported(root):
    rewrite_grades(root, lambda row: row | {"final": "9"})
    status, output = run_export(root)
    assert (status, "edited under 'final'" in output) == (0, True)


def test_resaved_table_is_not_an_edit(root):
    def reformat_row(row):
        score = f"{float(row['score']):.2f}".replace(".", ",")
        return row | {"student": row["student"].lstrip("0"), "score": score}

    rewrite_grades(root, reformat_row, delimiter=";", quoting=csv.QUOTE_ALL)
    status, output = run_export(root)
    assert (status, "grades.csv" in output) == (0, False)
