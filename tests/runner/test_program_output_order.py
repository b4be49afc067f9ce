"""A program's merged stdout and stderr are in the order in which Python writes them."""

import os
import subprocess
import sys

from helpers import create_exercise_files, grade_class, write_files

PROGRAM = """\
import atexit, sys
atexit.register(print, "@exit")
print("@stdout")
print("@stderr", file=sys.stderr)
if "raise" in sys.argv:
    raise ValueError("@" + "traceback")
sys.exit("@" + "message")
"""
INVOCATIONS = [["report.py"], ["-u", "report.py"], ["-m", "report"], ["-c", "import report"], ["-"]]
SUITE = """
    import re, subprocess, sys
    import pytest
    @pytest.mark.parametrize("arguments, expected", {cases!r})
    def test_order(arguments, expected):
        output = subprocess.run(
            [sys.executable, *arguments], input={program!r}, text=True,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
        ).stdout
        assert re.findall(r"@(\\w+)\\n", output) == expected, (arguments, output)
"""


def record_order(directory, arguments):
    """Return the markers in the order in which an unconfined interpreter prints them."""
    output = subprocess.run(
        [sys.executable, "-S", *arguments],
        cwd=directory,
        env=os.environ | {"PYTHONUNBUFFERED": ""},
        input=PROGRAM,
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    ).stdout
    return [
        line.partition("@")[2] for line in output.splitlines() if "@" in line and line[0] != " "
    ]


def test_output_of_a_failing_program_is_in_the_interpreters_order(tmp_path):
    directory = write_files(tmp_path / "plain", {"report.py": PROGRAM})
    commands = [[*invocation, ending] for invocation in INVOCATIONS for ending in ("raise", "exit")]
    cases = [(arguments, record_order(directory, arguments)) for arguments in commands]
    assert cases[0][1] == ["stderr", "stdout", "traceback", "exit"]
    files = create_exercise_files("report", PROGRAM, SUITE.format(cases=cases, program=PROGRAM))
    results = grade_class(write_files(tmp_path / "course", files), {"ada": {"report.py": PROGRAM}})
    assert results["ada"]["report"].score == 10, results["ada"]["report"].grader_problem
