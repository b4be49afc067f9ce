"""`grader similarity`, from a download to its JSON and its page."""

import json
import re
from datetime import UTC, datetime

import pytest
from helpers import write_files

from grader.results.records import get_default_output_directory
from grader.submissions.attempt_store import AttemptOwner, AttemptStore, StoredAttempt

ORIGINAL = """\
def total(xs):
    low, high = 0, len(xs) - 1
    result = 1
    while low < high:
        result += xs[low] + xs[high]  # <script>alert(1)</script>
        low += 1
        high -= 1
    if low == high:
        result += xs[low]
    return result
"""
COPY = ORIGINAL.replace("result", "answer").replace("low < high", "high > low")
OTHERS = {
    "cy/total.py": "def total(xs):\n    return sum(xs)\n",
    "di/total.py": "def total(xs):\n    t = 0\n    for x in xs:\n        t += x\n    return t\n",
    "ed/total.py": "def total(xs):\n    return xs[0] + total(xs[1:]) if xs else 0\n",
    "flo/total.py": 'def total(xs):\n    """Do it."""\n    pass\n',
    "gus/total.py": 'def total(xs):\n    """Do it."""\n    pass\n',
}


@pytest.fixture
def course(make_course):
    course = make_course()
    write_files(course.root, {"quizzes/basics.yaml": "questions: [{question: Q, answer: 1}]"})
    return course


@pytest.fixture
def compare_class(course, tmp_path, invoke_grader):
    def compare_class(files, *options):
        download = write_files(tmp_path / "class", files)
        result = invoke_grader("similarity", download, "--json", *options, cwd=course.root)
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    return compare_class


def test_the_copy_is_first_and_nothing_is_run_or_written(compare_class, course, tmp_path):
    marker = tmp_path / "marker"
    files = OTHERS | {"al/total.py": ORIGINAL, "bo/total.py": f"{COPY}open({str(marker)!r}, 'w')"}
    output = compare_class(files)
    best, *others = output["pairs"]
    assert (output["format"], best["exercise"], best["students"]) == (1, "total", ["al", "bo"])
    assert best["score"] > 0.5 > max(pair["score"] for pair in others)
    assert not {"flo", "gus"} & {key for pair in others for key in pair["students"]}
    assert not marker.exists()
    assert not (course.root / "results").exists()


@pytest.mark.parametrize(
    "copy_files",
    [
        {"bo/Total (1).py": COPY.replace("high:", "high")},
        {"bo/total.py": COPY.encode("utf-16")},
        {"bo/total.py": "from helper import total\n", "bo/helper.py": COPY},
        {
            "bo/total.ipynb": json.dumps(
                {"nbformat": 4, "cells": [{"cell_type": "code", "source": f"%time 1\n{COPY}"}]}
            )
        },
    ],
)
def test_a_copy_is_found_in_any_form(compare_class, copy_files):
    best = compare_class(OTHERS | {"al/total.py": ORIGINAL} | copy_files)["pairs"][0]
    assert best["students"] == ["al", "bo"]
    assert best["score"] > 0.4


def test_members_of_a_gradescope_group_are_one_author(compare_class):
    metadata = "".join(
        f"submission_{number}:\n  :submitters:\n"
        + "".join(f"  - :name: N\n    :sid: {sid}\n" for sid in sids)
        for number, sids in enumerate([("al", "amy"), ("bo",)])
    )
    files = {"submission_0/total.py": ORIGINAL, "submission_1/total.py": COPY}
    output = compare_class(files | {"submission_metadata.yml": metadata})
    assert [pair["students"] for pair in output["pairs"]] == [["al", "bo"]]
    assert output["groups"] == {"al": ["al", "amy"]}


def test_a_pulled_group_is_one_author_and_only_the_latest_attempt_counts(
    compare_class, tmp_path, make_zip
):
    store = AttemptStore(tmp_path / "class")
    store.create()
    uploads = [("al", "A", ORIGINAL), ("amy", "A", ORIGINAL), ("bo", "", "x = 1"), ("bo", "", COPY)]
    for day, (key, group, source) in enumerate(uploads, 1):
        time = datetime(2027, 1, day, tzinfo=UTC)
        attempt = StoredAttempt(str(day), "week1", AttemptOwner(key), time, "Canvas", group=group)
        store.add_attempt(attempt, make_zip({"total.py": source}))
    output = compare_class({})
    assert [pair["students"] for pair in output["pairs"]] == [["amy", "bo"]]
    assert output["groups"] == {"amy": ["amy", "al"]}


def test_earlier_years_are_compared_with_this_one_only(compare_class, tmp_path):
    earlier = write_files(tmp_path / "2025", {"al/total.py": ORIGINAL, "zed/total.py": ORIGINAL})
    output = compare_class(OTHERS | {"al/total.py": COPY}, "--earlier", earlier)
    pairs = [pair["students"] for pair in output["pairs"]]
    assert sorted(pairs[:2]) == [["al", "2025/al"], ["al", "2025/zed"]]
    assert not any(first.startswith("2025/") for first, _ in pairs)
    assert output["clusters"] == [{"exercise": "total", "students": ["al", "2025/al", "2025/zed"]}]


def test_work_that_cannot_be_compared_is_listed(compare_class):
    files = {"al/a/total.py": ORIGINAL, "al/b/total.py": "def total(xs):\n    return 1\n"}
    files["bo/total.py"] = f"def total(xs):\n    return {'+'.join(['xs[0]'] * 900)}\n"
    ambiguous, nested = compare_class(OTHERS | files)["not_compared"]
    assert ambiguous.startswith("al: ")
    assert nested == "bo: total is nested too deeply."


def test_the_page_marks_matches_and_grade_adds_behavior(
    compare_class, course, tmp_path, invoke_grader
):
    files = {"al/total.py": ORIGINAL, "<b>bo/total.py": COPY, "cy/total.py": OTHERS["cy/total.py"]}
    ungraded_score = compare_class(files)["pairs"][0]["score"]
    directory = get_default_output_directory(course, course.get_assignment(None))
    result = invoke_grader("similarity", tmp_path / "class", cwd=course.root)
    assert "<b>bo and al" in result.stdout
    html = (directory / "similarity.html").read_text("utf-8")
    assert "<b>bo" not in html
    assert "<script>alert" not in html
    marked_lines = re.findall(r'<li class="marked"><a id="pair-1-\d+:0-(\d+)"', html)
    assert marked_lines == [*map(str, range(2, 11))]

    result = invoke_grader("grade", tmp_path / "class", cwd=course.root)
    assert result.exit_code == 0, result.output
    results = (directory / "results.json").read_bytes()
    assert compare_class({})["pairs"][0]["score"] > ungraded_score
    assert (directory / "results.json").read_bytes() == results
    stale_output = compare_class({"al/total.py": f"\n\n{ORIGINAL}\n\n"})
    assert stale_output["pairs"][0]["score"] == ungraded_score


@pytest.mark.parametrize(
    ("path", "message"),
    [("exercises/a.html", "could reach students"), ("grades.csv", "must end with .html")],
)
def test_an_unsafe_page_path_is_refused(course, tmp_path, invoke_grader, path, message):
    download = write_files(tmp_path / "class", OTHERS)
    result = invoke_grader("similarity", download, "--out", path, cwd=course.root)
    assert result.exit_code == 2
    assert message in result.output
    assert not (course.root / path).exists()
