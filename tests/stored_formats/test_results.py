"""results.json, grades.csv, the ledger, and the submission zip that was graded into them."""

import csv
import shutil

import msgspec
import pytest
from helpers import run_in_process
from stored_formats.support import DATA, SUBMISSION_ZIP, assert_contains, read_json

from grader.results.records import read_results

STORED_OUTPUTS = DATA / "course/graded"
STORED_RESULTS = read_json(STORED_OUTPUTS / "results.json")
MESSAGE_KEYS = {"text", "problem", "notes", "reason"}  # Their wording may change.
PATH_KEYS = {"roster", "adjustments"}
TEACHER_EDIT = "A line added by the teacher.\n"


def read_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def grade_class(course):
    options = ("--assignment", "week-1", "--roster", "roster.csv", "--out", "graded")
    process = run_in_process("grade", "submissions", *options, cwd=course)
    assert process.returncode == 1, process.stderr  # Two submissions are unreadable.
    return course / "graded"


@pytest.fixture(scope="module")
def regraded_outputs(tmp_path_factory):
    """The output directory after grading again over the stored outputs, with no cache."""
    course = shutil.copytree(DATA / "course", tmp_path_factory.mktemp("regraded") / "course")
    with (course / "graded/feedback/cmarrow.md").open("a", encoding="utf-8") as file:
        file.write(TEACHER_EDIT)
    return grade_class(course)


def test_reader_returns_every_stored_value():
    results = read_results(STORED_OUTPUTS / "results.json")
    assert_contains(msgspec.json.decode(msgspec.json.encode(results)), STORED_RESULTS)


def test_export_accepts_the_stored_basis_and_follows_the_results_pointer(course):
    output_directory = (course / "graded").rename(course.parent / "moved")
    pointer = course / ".levelcheck/results-of-week-1.path"
    pointer.write_bytes(pointer.read_bytes().replace(b"/course/graded", bytes(output_directory)))
    process = run_in_process("export", "canvas", "--out", "upload.csv", cwd=course)
    assert process.returncode == 0, process.stderr
    rows = read_rows(course / "upload.csv")
    assert rows == read_rows(course / "canvas.csv")
    assert [row["Week 1"] for row in rows] == ["29.00", "17.10", "15.50", "6.44", "EX"]


def test_export_rejects_the_stored_basis_after_a_late_policy_change(course):
    settings = course / "course.yaml"
    settings.write_bytes(settings.read_bytes().replace(b"15 minutes", b"16 minutes"))
    process = run_in_process("export", "canvas", "graded", "--out", "upload.csv", cwd=course)
    assert process.returncode == 2
    assert "out of date" in process.stderr


def test_grade_writes_the_stored_keys_values_and_basis(regraded_outputs):
    results = read_json(regraded_outputs / "results.json")
    assert_contains(results, STORED_RESULTS, MESSAGE_KEYS | PATH_KEYS)
    assert results["basis"] == "4407762a71a37ed3698dda05282f771899322d40f541b300f68a50fa5e9bd20a"


def test_grade_writes_the_stored_csv_columns(regraded_outputs):
    expected = read_rows(STORED_OUTPUTS / "grades.csv")
    assert_contains(read_rows(regraded_outputs / "grades.csv"), expected, {"changes"})


def test_seeds_select_the_same_graded_inputs(regraded_outputs):
    """The submitted `echo` is correct only for the four inputs that the release graded."""
    record = read_json(regraded_outputs / "results.json")["students"]["aquill"]
    assert {test["name"]: test["status"] for test in record["exercises"]["echo"]["tests"]} == {
        "test_generated_numbers": "passed",
        "test_unseeded_random": "passed",
    }


def test_answer_sheet_is_scored_against_the_same_fingerprints(regraded_outputs):
    record = read_json(regraded_outputs / "results.json")["students"]["aquill"]
    assert_contains(record["quizzes"], {"averages": {"score": 6, "max_score": 9, "problem": ""}})
    [note] = record["notes"]
    assert "partly" in note
    assert "Outliers." in note


def test_ledger_distinguishes_edited_outputs_from_outdated_outputs(regraded_outputs):
    """results.json holds absolute paths, so it is outdated in a copy of the course."""
    assert read_json(regraded_outputs / "results.json") != STORED_RESULTS
    [backup] = [path for path in (regraded_outputs / "kept").rglob("*") if path.is_file()]
    original = (STORED_OUTPUTS / "feedback/cmarrow.md").read_text("utf-8")
    assert backup.read_text("utf-8") == original + TEACHER_EDIT


def test_manifest_identifies_a_single_submission_and_its_assignment(course):
    with (course / "course.yaml").open("a", encoding="utf-8") as file:
        file.write("  week-2:\n    exercises: [echo]\n")
    (course / "adjustments.csv").unlink()
    shutil.copy(SUBMISSION_ZIP, course / "aquill.zip")
    process = run_in_process("grade", "aquill.zip", "--assignment", "week-2", cwd=course)
    assert process.returncode == 0, process.stderr
    students = read_json(course / "results/week-2/results.json")["students"]
    assert {key: record["score"] for key, record in students.items()} == {"aquill": 2}
    [warning] = students["aquill"]["attention"]
    assert warning["kind"] == "check"
    assert "'week-1'" in warning["text"]
