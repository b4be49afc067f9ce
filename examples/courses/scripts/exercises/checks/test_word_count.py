import subprocess
import sys


def test_stdin():
    command = [sys.executable, "word_count.py"]
    assert subprocess.check_output(command, input="one two\nthree\n", text=True) == "2 3\n"
