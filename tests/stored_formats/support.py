"""Paths of the stored files, and comparison of their content with current output."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

DATA = Path(__file__).parent / "data"
SUBMISSION_ZIP = DATA / "course/submissions/Week 1_aquill_attempt_2025-03-04-09-30-00_aquill.zip"
LAST_STUDY_TIME = "2025-03-02T15:00:00+00:00"

_MAIN_WITH_FIXED_CLOCK = f"""
import datetime

class FixedDatetime(datetime.datetime):
    @classmethod
    def now(cls, tz=None):
        return cls.fromisoformat({LAST_STUDY_TIME!r}).astimezone(tz)

datetime.datetime = FixedDatetime
from grader.__main__ import main
main()
"""


def run_at_last_study_time(*arguments, cwd, stdin=""):
    """Run `grader` in UTC with the clock at LAST_STUDY_TIME. Return stdout; require status 0."""
    process = subprocess.run(
        [sys.executable, "-P", "-c", _MAIN_WITH_FIXED_CLOCK, *arguments],
        cwd=cwd,
        input=stdin,
        env=os.environ | {"TZ": "UTC", "COLUMNS": "80"},
        capture_output=True,
        encoding="utf-8",
        timeout=240,
        check=False,
    )
    assert process.returncode == 0, process.stdout + process.stderr
    return process.stdout


def read_json(path):
    return json.loads(path.read_bytes())


def query_database(path, statement):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement).fetchall()


def assert_contains(actual, expected, ignored_values=(), location="root"):
    """Assert that `actual` equals `expected`, except that its dicts may have additional keys.

    For a key in `ignored_values`, only its presence and the type of its value are compared.
    """
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            assert key in actual, f"{location} has no key {key!r}"
            if key in ignored_values:
                assert type(actual[key]) is type(value), f"{location}.{key} has another type"
            else:
                assert_contains(actual[key], value, ignored_values, f"{location}.{key}")
    elif isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        for index, value in enumerate(expected):
            assert_contains(actual[index], value, ignored_values, f"{location}[{index}]")
    else:
        assert actual == expected, f"{location} is {actual!r}, expected {expected!r}"
