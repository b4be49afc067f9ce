import subprocess
import sys


def run_convert(*arguments):
    command = [sys.executable, "convert.py", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


def test_the_example():
    assert run_convert("100").stdout == "212.0 F\n"


def test_a_word_is_refused():
    assert run_convert("cold").returncode == 2
