"""The courses in examples/courses/ are sound, and their sample students get the expected scores."""

import json
import shutil

import pytest
from helpers import ROOT, run_grader

# Plain pytest passes the same tests. Each test is worth one point.
EXPECTED_SCORES = {
    "data_science": {"aquill": 12, "bthistle": 12, "cmarrow": 9, "dwren": 6},
    "scripts": {"aquill": 20, "bthistle": 20, "cmarrow": 13, "dwren": 4},
}


@pytest.fixture(params=EXPECTED_SCORES)
def course(request, tmp_path):
    return shutil.copytree(ROOT / "examples" / "courses" / request.param, tmp_path / request.param)


def test_verify_finds_no_problem(course):
    process = run_grader("verify", cwd=course)
    assert process.returncode == 0, process.stdout


def test_sample_submissions_get_their_scores(course):
    process = run_grader("grade", "submissions", cwd=course)
    assert process.returncode == 0, process.stdout
    records = json.loads((course / "results" / "results.json").read_bytes())["students"]
    assert {key: record["score"] for key, record in records.items()} == EXPECTED_SCORES[course.name]
    assert "Refused by the sandbox" not in process.stdout  # pandas probes /sys as it reads a CSV.
