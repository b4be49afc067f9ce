"""A course of two small exercises, and helpers that grade it and read the outputs."""

import errno
import json
import os
import subprocess
import sys

from helpers import create_exercise_files, run_in_process, write_files

CORRECT_DOUBLE = "def double(x):\n    return 2 * x\n"
WRONG_DOUBLE = "def double(x):\n    return x * x\n"
CORRECT_HALVE = "def halve(x):\n    return x / 2\n"
CORRECT_FILES = {"double.py": CORRECT_DOUBLE, "halve.py": CORRECT_HALVE}
COURSE_FILES = {
    **create_exercise_files(
        "double",
        CORRECT_DOUBLE,
        """
        from double import double

        def test_two():
            assert double(2) == 4

        def test_large():
            assert double(31337) == 62674
        """,
    ),
    **create_exercise_files(
        "halve",
        CORRECT_HALVE,
        "from halve import halve\ndef test_four():\n    assert halve(4) == 2\n",
    ),
}
TWO_ASSIGNMENTS = "assignments:\n  one: {exercises: [double]}\n  two: {exercises: [halve]}\n"


def create_class(root, students, course_files=None):
    submission_files = {
        f"in/{key}/{filename}": text for key in students for filename, text in students[key].items()
    }
    return write_files(root, COURSE_FILES | (course_files or {}) | submission_files)


def run_grade(root, *options, status=0, run=run_in_process):
    process = run("grade", "in", *options, cwd=root)
    assert process.returncode == status, process.stdout + process.stderr
    assert "Traceback" not in process.stderr
    return process


def start_grade(root, *options, **popen_options):
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "grader", "grade", "in", *options],
        cwd=root,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        **popen_options,
    )


def read_students(output_directory):
    return json.loads((output_directory / "results.json").read_bytes())["students"]


def read_scores(output_directory):
    return {key: student["score"] for key, student in read_students(output_directory).items()}


def read_outputs(output_directory):
    files = (
        path
        for path in output_directory.rglob("*")
        if path.is_file() and ".grading" not in path.parts
    )
    return {path.relative_to(output_directory).as_posix(): path.read_bytes() for path in files}


def disable_landlock():
    """As `preexec_fn`, make Landlock unavailable to the process and its descendants."""
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    rules.add_rule(pyseccomp.ERRNO(errno.ENOSYS), "landlock_create_ruleset")
    rules.load()


IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
