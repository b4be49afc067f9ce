"""Realistic student files: each defect fails only the tests that depend on the defective code."""

import pytest
from helpers import create_exercise_files, grade_class, write_files

DOUBLE = "def double(n):\n    return 2 * n\n"
HALF = "def half(n):\n    return n / 2\n"
SUITES = {
    "collected once": "from maths import double, half",
    "by attribute": "import maths as m\ndouble, half = lambda n: m.double(n), lambda n: m.half(n)",
    "collected for each": "from maths import double, half\nKEPT = [double, half]",
    "star": "from maths import *",
}
TESTS = """
import pytest

@pytest.fixture(scope="module")
def two():
    return double(1)

def test_double(two): assert two == abs(2)
def test_half(): assert half(1) == 0.5
def test_double_again(two): assert double(two) == 4
def test_half_of_text():
    with pytest.raises(TypeError):
        half("a")
"""
# The files, the status, and the tests that pass: "d" for those of double, "h" for those of half.
FILES = {
    "correct": (DOUBLE + HALF, "passed", "dh"),
    "BOM and CRLF": (
        b"\xef\xbb\xbf" + (DOUBLE + HALF).replace("\n", "\r\n").encode(),
        "passed",
        "dh",
    ),
    "Latin-1": (b"# coding: latin-1\n# caf\xe9\n" + (DOUBLE + HALF).encode(), "passed", "dh"),
    "demo asks for input": (DOUBLE + HALF + "print(half(int(input())))", "passed", "dh"),
    "demo raises between": (DOUBLE + "assert double(1) == 3\n" + HALF, "passed", "dh"),
    "demo exits": (DOUBLE + HALF + "exit()", "passed", "dh"),
    "demo loops": (DOUBLE + HALF + "while True:\n    half(1)", "passed", "dh"),
    "demo crashes": (DOUBLE + HALF + "import os\nos._exit(1)", "passed", "dh"),
    "demo plots": (DOUBLE + HALF + "import matplotlib.pyplot as plt\nplt.show()", "passed", "dh"),
    "own helper": ({"maths.py": "from mine import *", "mine.py": DOUBLE + HALF}, "passed", "dh"),
    "own package": (
        {
            "maths.py": "from my.all import *",
            "my/all.py": DOUBLE + "from .b import *",
            "my/b.py": HALF,
        },
        "passed",
        "dh",
    ),
    "omits half": (DOUBLE, "failed", "d"),
    "omits double": (HALF, "failed", "h"),
    "half crashes": (DOUBLE + "def half(n):\n    import os\n    os._exit(1)", "failed", "d"),
    "fixture loops": (HALF + "def double(n):\n    while True: pass", "failed", "h"),
    "fixture is interrupted": (HALF + "def double(n): raise KeyboardInterrupt", "failed", "h"),
    "shadows the suite's names": (
        HALF + "double = abs = lambda n: 0\npytest = None",
        "failed",
        "h",
    ),
    "does not parse": (DOUBLE + "def half(n)\n    return n", "error", ""),
    "is not text": (b"PK\x03\x04\x00\xff", "error", ""),
    "imports what is not allowed": ("import yaml\n" + DOUBLE + HALF, "error", ""),
    "loops before any definition": ("while True: pass\n" + DOUBLE + HALF, "error", ""),
    "is missing": ({}, "missing", ""),
}


@pytest.fixture(scope="module", params=SUITES)
def results(request, tmp_path_factory):
    course = create_exercise_files("maths", DOUBLE + HALF, SUITES[request.param] + TESTS)
    course["solutions/maths/exercise.yaml"] = "limits: {seconds: 0.15}"
    students = {
        name: files if isinstance(files, dict) else {"maths.py": files}
        for name, (files, _, _) in FILES.items()
    }
    class_results = grade_class(write_files(tmp_path_factory.mktemp("course"), course), students)
    return {name: result["maths"] for name, result in class_results.items()}


def test_each_file_passes_the_tests_that_its_defect_does_not_affect(results):
    actual = {
        name: (result.status, sorted(t.name[5] for t in result.tests if t.status == "passed"))
        for name, result in results.items()
    }
    assert actual == {
        name: (status, sorted(2 * passing)) for name, (_, status, passing) in FILES.items()
    }
    assert all(results[name].score == 5 * len(passing) for name, (_, _, passing) in FILES.items())


def test_feedback_names_the_cause_and_the_line(results):
    assert "maths.py, line 3" in results["does not parse"].problem
    assert "yaml" in results["imports what is not allowed"].problem
    assert "maths.py, line 5" in results["demo loops"].notes[0]
    assert results["omits half"].tests[1].detail == "does not define half"
    looping = results["fixture loops"].tests[0]
    assert (looping.status, looping.line) == ("timeout", 4)
