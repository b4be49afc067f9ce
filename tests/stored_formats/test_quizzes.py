"""Quiz attempts, and the answer sheet and manifest that `submit` makes from them."""

import json
from zipfile import ZipFile

from helpers import run_in_process
from stored_formats.support import DATA, SUBMISSION_ZIP, assert_contains

ATTEMPTS = ".levelcheck/quizzes/averages"


def read_attempt(directory, number):
    [path] = (directory / ATTEMPTS).glob(f"{number}-*.jsonl")
    return [json.loads(line) for line in path.read_text("utf-8").splitlines() if line]


def test_list_shows_the_finished_and_the_unfinished_attempt(student_directory):
    process = run_in_process("quiz", "--list", "--json", cwd=student_directory)
    best = {"score": 6, "max_score": 9, "passed": False, "missed_goals": ["sums"]}
    expected = [{"name": "averages", "tries": 1, "best": best, "unfinished": [2, 9]}]
    assert_contains(json.loads(process.stdout)["quizzes"], expected)


def test_unfinished_attempt_resumes_with_the_same_seed(student_directory):
    process = run_in_process("quiz", "averages", "--json", cwd=student_directory, stdin="t\n")
    questions = json.loads(process.stdout)["questions"]
    assert [question["response"] for question in questions[:4]] == [
        ["The mean"],
        [],
        ["true"],
        None,
    ]
    assert questions[1]["options"] == {"a": "Mode", "b": "Mean", "c": "Range", "d": "Variance"}
    assert questions[7]["question"] == "What is the mean of 16 and 86?"


def test_same_answers_write_the_stored_attempt(handout):
    """Pins the keys, the default question ID, and the fingerprint of every question type."""
    answers = ["b", "a", "t", "mode", "maximum; mean", "b a c", "b a", "3", "Outliers.", "partly"]
    stdin = "".join(f"{answer}\n" for answer in answers)
    process = run_in_process("quiz", "averages", "--seed", 7, cwd=handout, stdin=stdin)
    assert process.returncode == 0, process.stderr
    assert_contains(read_attempt(handout, 1), read_attempt(DATA / "student", 1))


def test_submit_packs_the_stored_attempts_into_the_same_sheet_and_manifest(student_directory):
    options = ("--student", "aquill", "--assignment", "week-1")
    process = run_in_process("submit", *options, cwd=student_directory)
    assert process.returncode == 0, process.stderr
    with ZipFile(student_directory / "aquill.zip") as actual, ZipFile(SUBMISSION_ZIP) as expected:
        assert set(actual.namelist()) >= set(expected.namelist())
        for name in ("manifest.json", "answers/averages.json"):
            assert_contains(json.loads(actual.read(name)), json.loads(expected.read(name)))
