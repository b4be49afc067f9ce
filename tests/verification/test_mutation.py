"""Generating mutants, and `grader verify --mutate`."""

import ast

import pytest
from helpers import create_exercise_files, write_files

from grader.verification.mutants import generate_mutants

THRESHOLD_SOURCE = "def passes(mark):\n    return mark >= 50\n"
COUNTER_SOURCE = """
class Tally:
    def __init__(self):
        self.total = 0

    def add(self, amount):
        if amount > 100:
            self.total += 100
            return
        self.total += amount
"""
COURSE_FILES = {
    **create_exercise_files(
        "weak",
        THRESHOLD_SOURCE,
        "from weak import passes\ndef test_it():\n    assert passes(mark=80) and not passes(10)\n",
    ),
    **create_exercise_files(
        "few",
        THRESHOLD_SOURCE,
        """
        from grader.plugin import compare
        test_it = compare("passes", lambda rng: (rng.randint(0, 100),), cases=12)
        """,
    ),
    **create_exercise_files(
        "tally",
        COUNTER_SOURCE,
        """
        from tally import Tally
        def test_it():
            tally = Tally()
            tally.add(3)
            assert tally.total == 3
        """,
    ),
    **create_exercise_files(
        "strong",
        """
        def index_of_least(numbers):
            best, index = 0, 0
            while index < len(numbers):
                if numbers[index] < numbers[best]:
                    best = index
                index += 1
            return best
        """,
        """
        from grader.plugin import compare
        def numbers(rng):
            return ([rng.randint(0, 3) for _ in range(rng.randint(1, 5))],)
        def is_least(args, got, expected):
            return got >= 0 and args[0][got] == args[0][expected]
        test_it = compare("index_of_least", numbers, judge=is_least)
        """,
    ),
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return write_files(tmp_path_factory.mktemp("course"), COURSE_FILES)


def test_weak_suites_fail_with_a_diff_and_a_counterexample(course, invoke_grader):
    result = invoke_grader("verify", "--mutate", "weak", "few", "tally", cwd=course)
    assert result.exit_code == 1
    lines = [line.strip() for line in result.output.splitlines()]
    for name in ("weak", "few"):
        index = lines.index(f"Missed: solutions/{name}/{name}.py, line 2")
        assert lines[index + 1 : index + 5] == [
            "-    return mark >= 50",
            "+    return mark > 50",
            "passes(50)",
            "The mutant gave False; the reference gave True.",
        ]
    assert lines[lines.index("+            self.total -= 100") + 1] == "No test runs this line."


def test_equivalent_mutant_is_not_missed_and_infinite_loop_is_caught(course, invoke_grader):
    result = invoke_grader("verify", "--mutate", "strong", cwd=course)
    assert result.exit_code == 0
    assert "+        if numbers[index] <= numbers[best]:" in result.output
    assert "0 missed" in result.output
    assert "pass\n" not in result.output


def test_mutant_preserves_precedence_and_surrounding_text():
    source = "def f(é, b):\r\n    return 'é' and é ** b * 2  # why\r\n".encode()
    added_lines = [mutant.format_diff(source)[-1] for mutant in generate_mutants(source)]
    assert "+    return 'é' and é * b * 2  # why" in added_lines
    assert "+    return 'é' or é ** b * 2  # why" in added_lines
    source = b"x = a / b ** c\n"
    assert b"x = a / (b * c)\n" in [mutant.source for mutant in generate_mutants(source)]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "latin-1"])
def test_mutant_preserves_encoding(encoding):
    source = f"# coding: {encoding.removesuffix('-sig')}\nname = not 'é'\n".encode(encoding)
    assert generate_mutants(source)[0].format_diff(source) == ["-name = not 'é'", "+name = 'é'"]


def test_docstrings_annotations_and_pragma_lines_are_not_mutated():
    source = b'''
def f(n: "1" = None) -> "2":
    """Doc 3."""
    n = n + 4  # pragma: no mutate
    raise ValueError("message " + str(5))

if __name__ == "__main__":
    print(f(6))
'''
    [mutant] = generate_mutants(source)
    assert isinstance(ast.parse(mutant.source).body[0].body[-1], ast.Pass)
