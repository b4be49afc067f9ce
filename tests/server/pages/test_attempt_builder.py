import io
import json
import zipfile

import pytest

from grader.server.pages.attempt_builder import build_attempt
from grader.submissions.expected_files import ExpectedFiles
from grader.util.errors import UserError
from grader.util.zips import build_zip

TOTAL = b"def total(xs):\n    return sum(xs)\n"
NEW_TOTAL = b"def total(xs):\n    return sum(xs) + 0\n"
LARGEST = b"def largest(xs):\n    return max(xs)\n"
LARGEST_STUB = b'def largest(xs):\n    """Do it."""\n    raise NotImplementedError\n'
EARLIER_ZIP = build_zip({"total.py": TOTAL, "largest.py": LARGEST, "answers/basics.json": b"{}"})


@pytest.fixture
def expected(make_course):
    course = make_course()
    return ExpectedFiles(course, course.get_assignment(None))


def create_notebook(*sources):
    cells = [{"cell_type": "code", "source": source.decode()} for source in sources]
    return json.dumps({"nbformat": 4, "cells": cells}).encode()


def read_members(attempt):
    with zipfile.ZipFile(io.BytesIO(attempt.content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    "uploads",
    [
        {"total.py": NEW_TOTAL},
        {"Total (2).py": NEW_TOTAL},
        {"homework.py": NEW_TOTAL},
        {"total.py": NEW_TOTAL, "largest.py": LARGEST_STUB},
        {"lab.ipynb": create_notebook(NEW_TOTAL)},
        {"lab.ipynb": create_notebook(NEW_TOTAL, LARGEST_STUB)},
        {"lab.ZIP": build_zip({"lab/total.py": NEW_TOTAL, "lab/largest.py": LARGEST_STUB})},
    ],
)
def test_an_upload_keeps_the_answers_that_it_does_not_replace(expected, uploads):
    attempt = build_attempt(uploads, [EARLIER_ZIP], expected)
    assert attempt[1:] == (["total.py"], ["largest.py", "answers/basics.json"], [])
    assert read_members(attempt) == uploads | {"largest.py": LARGEST, "answers/basics.json": b"{}"}
    retry = build_attempt(uploads, [attempt.content, EARLIER_ZIP], expected)
    assert retry.content == attempt.content


def test_a_complete_zip_is_submitted_unchanged(expected):
    assert build_attempt({"ada.zip": EARLIER_ZIP}, [], expected).content == EARLIER_ZIP


def test_a_first_upload_names_the_exercises_that_it_lacks(expected):
    assert build_attempt({"total.py": TOTAL}, [], expected).missing_names == ["largest"]


@pytest.mark.parametrize("filename", ["tools.py", "tools (1).py"])
def test_a_support_module_can_be_replaced_alone(expected, filename):
    earlier_zip = build_zip({"total.py": b"import tools\n" + TOTAL, "tools.py": b"x = 1\n"})
    attempt = build_attempt({filename: b"x = 2\n"}, [earlier_zip], expected)
    assert (attempt.new_names, attempt.kept_names) == (["tools.py"], ["total.py"])
    assert b"x = 1\n" not in read_members(attempt).values()


def test_a_kept_answer_survives_a_series_of_uploads(expected):
    zips = []
    for uploads in (
        {"a.ipynb": create_notebook(LARGEST)},
        {"total.py": TOTAL},
        {"b.py": NEW_TOTAL},
    ):
        attempt = build_attempt(uploads, zips, expected)
        zips.insert(0, attempt.content)
    assert attempt[1:] == (["total.py"], ["largest.ipynb"], [])
    assert read_members(attempt)["largest.ipynb"] == create_notebook(LARGEST)


def test_answers_come_from_before_an_unreadable_attempt(expected):
    attempt = build_attempt({"total.py": NEW_TOTAL}, [b"not a zip", EARLIER_ZIP], expected)
    assert read_members(attempt)["largest.py"] == LARGEST


@pytest.mark.parametrize(
    ("uploads", "message"),
    [
        ({"essay.pdf": b"%PDF"}, "no answer to any exercise in essay.pdf"),
        ({"largest.py": LARGEST_STUB}, "no answer to any exercise in largest.py"),
        ({"total.py": b""}, "no answer to any exercise in total.py"),
        ({"work.zip": b"PK"}, "work.zip is corrupt"),
        ({"total.ipynb": b"{"}, "total.ipynb"),
        ({"total (1).py": TOTAL, "total (2).py": NEW_TOTAL}, "could be total.py"),
    ],
)
@pytest.mark.parametrize("earlier_zips", [[], [EARLIER_ZIP]], ids=["first", "later"])
def test_an_unusable_upload_is_refused(expected, uploads, message, earlier_zips):
    with pytest.raises(UserError, match=message):
        build_attempt(uploads, earlier_zips, expected)
