import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = Path(__file__).with_name("word_count.py")


@pytest.fixture
def run_word_count(tmp_path):
    (tmp_path / "rain.txt").write_text("rain on the roof\nall night\n")
    (tmp_path / "gaps.txt").write_text("wide   gaps\tand tabs\n\n")

    def run_word_count(*filenames, stdin=""):
        command = [sys.executable, PROGRAM, *filenames]
        return subprocess.run(command, input=stdin, cwd=tmp_path, capture_output=True, text=True)

    return run_word_count


def test_stdin(run_word_count):
    assert run_word_count(stdin="a b c\nd\n").stdout == "2 4\n"


def test_empty_stdin(run_word_count):
    assert run_word_count().stdout == "0 0\n"


def test_one_file(run_word_count):
    process = run_word_count("rain.txt")
    assert (process.returncode, process.stdout) == (0, "2 6 rain.txt\n")


def test_several_files(run_word_count):
    lines = run_word_count("rain.txt", "gaps.txt").stdout.splitlines()
    assert lines == ["2 6 rain.txt", "2 4 gaps.txt", "4 10 total"]


def test_missing_file(run_word_count):
    process = run_word_count("absent.txt", "rain.txt")
    assert process.returncode == 1
    assert "absent.txt" in process.stderr
    assert "2 6 rain.txt" in process.stdout
