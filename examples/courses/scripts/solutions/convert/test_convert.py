import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = Path(__file__).with_name("convert.py")


def run_convert(arguments):
    command = [sys.executable, PROGRAM, *arguments.split()]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("0", "32.0 F"),
        ("37", "98.6 F"),
        ("-40", "-40.0 F"),
        ("21.5", "70.7 F"),
        ("20 --to C", "20.0 C"),
        ("--to K --digits 2 25", "298.15 K"),
        ("--digits 0 30", "86 F"),
        ("--digits 3 10", "50.000 F"),
        ("--to K -273.15", "0.0 K"),
    ],
)
def test_conversion(arguments, expected):
    process = run_convert(arguments)
    assert (process.returncode, process.stdout) == (0, f"{expected}\n")


@pytest.mark.parametrize("arguments", ["", "warm", "5 --to X", "5 --digits two", "-273.2"])
def test_invalid_arguments(arguments):
    process = run_convert(arguments)
    assert (process.returncode, process.stdout) == (2, "")
    assert process.stderr


def test_help():
    process = run_convert("--help")
    assert process.returncode == 0
    assert "--digits" in process.stdout
