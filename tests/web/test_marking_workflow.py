"""A course with rubrics, from `verify` to the final marks, with real commands."""

import json
import re
import shutil
import signal
import subprocess
import sys
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest
from helpers import create_exercise_files, run_grader, write_files
from web.marked_class import NOTEBOOK, Marker, get_path

from grader.results.records import read_results

REFERENCE = "def top(xs):\n    return max(xs)\n"
SUITE = "from top import top\n\ndef test_it():\n    assert top([1, 2]) == 2\n"
STUB = json.dumps({"cells": [{"cell_type": "markdown", "source": "Why?"}]})


def run_successfully(*arguments, cwd):
    process = run_grader(*arguments, cwd=cwd)
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    files = create_exercise_files("top", REFERENCE, SUITE, "def top(xs):\n    pass\n") | {
        "solutions/top/exercise.yaml": "points: 6\nrubric: [Names: 2]\n",
        "exercises/essay.ipynb": STUB,
        "solutions/essay/exercise.yaml": "extra_credit: true\nrubric: [Mentions the tail: 5]\n",
        "reviews/old-0.jsonl": '{"format": 1, "student": "old"}\n',
    }
    return write_files(tmp_path_factory.mktemp("term") / "course", files)


def test_a_rubric_goes_from_the_handout_to_the_feedback(root):
    assert "no hidden tests; a rubric of 1 item" in run_successfully("verify", "essay", cwd=root)
    handout = root.with_name("handout")
    run_successfully("release", handout, cwd=root)
    assert not (handout / "reviews").exists()
    assert "tail" not in (handout / "exercises/about/essay.yaml").read_text()
    write_files(handout, {"exercises/essay.ipynb": NOTEBOOK, "exercises/top.py": REFERENCE})
    assert "marked by hand" in run_successfully("check", "essay", cwd=handout)
    submissions = root.with_name("submissions")
    run_successfully("submit", "--student", "ada", "--out", submissions / "ada.zip", cwd=handout)
    run_grader("grade", submissions, cwd=root)
    assert read_results(root / "results/results.json").students["ada"].score is None

    shutil.rmtree(submissions)  # Marking needs only the results directory.
    marker = Marker(root)
    assert "<em>skew</em>" in marker.get_page(get_path("ada", "essay"))
    marker.change("ada", "mark", item="Names", points="1", out_of="2")
    marker.change("ada", "mark", "essay", item="Mentions the tail", points="5", out_of="5")
    marker.change("ada", "comment", text="Neat.", anchor="file-0-line-2")
    (root / "solutions/top/exercise.yaml").write_text("points: 6\nrubric: [Names: 4]\n")

    command = [sys.executable, "-P", "-m", "grader", "review", "--no-browser"]
    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = next(m[0] for line in process.stdout if (m := re.search(r"http://\S+", line)))
            with build_opener(HTTPCookieProcessor(), ProxyHandler({})).open(url) as response:
                assert b"1 of 1" in response.read()
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Updated the marks" in process.stdout.read()
    record = read_results(root / "results/results.json").students["ada"]
    assert (record.score, record.max_score) == (13, 10)
    feedback = (root / "results/feedback/ada.md").read_text()
    assert "Neat." in feedback
    assert "Mentions the tail" in feedback


def test_review_without_results_names_the_repair(tmp_path, invoke_grader):
    result = invoke_grader("review", cwd=write_files(tmp_path, {"course.yaml": ""}))
    assert result.exit_code == 2
    assert "Run `grader grade SUBMISSIONS` first" in result.output
