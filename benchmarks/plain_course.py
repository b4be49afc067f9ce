"""Generates submissions and an introductory course whose suites also run under plain pytest."""

import random
from pathlib import Path
from textwrap import dedent
from typing import Any, NamedTuple

from grader.course.layout import EXERCISES_DIRECTORY, SOLUTIONS_DIRECTORY, to_filename

_WRONG_FRACTION = 0.4


class ExerciseSpec(NamedTuple):
    """Test inputs, and bodies for a function of one parameter, `x`."""

    inputs: list[Any]
    correct_bodies: list[str]  # the first is the reference
    wrong_bodies: list[str]


EXERCISES = {
    "leap_year": ExerciseSpec(
        [1900, 2000, 2024, 2023, 1, 400, 2100, 1996, 1800],
        [
            "return x % 4 == 0 and (x % 100 != 0 or x % 400 == 0)",
            "if x % 400 == 0:\n    return True\nif x % 100 == 0:\n    return False\n"
            "return x % 4 == 0",
        ],
        ["return x % 4 == 0", "return x % 4 == 0 and x % 100 != 0", "print(x % 4 == 0)"],
    ),
    "word_count": ExerciseSpec(
        [
            "",
            "a",
            "a a",
            "A a",
            "to be or not to be",
            " x  y ",
            "a\nb",
            "one two three",
            "Hi hi HI",
        ],
        [
            "counts = {}\nfor word in x.lower().split():\n"
            "    counts[word] = counts.get(word, 0) + 1\nreturn counts",
            "from collections import Counter\nreturn dict(Counter(x.lower().split()))",
        ],
        [
            "return {word: x.split().count(word) for word in x.split()}",
            "counts = {}\nfor word in x.lower().split():\n    counts[word] += 1\nreturn counts",
            "return {word: 1 for word in x.lower().split(' ')}",
        ],
    ),
    "median": ExerciseSpec(
        [
            [1],
            [1, 2],
            [3, 1, 2],
            [4, 1, 3, 2],
            [5] * 3,
            [-1, -5],
            [0, 9, 1],
            [2.5, 1],
            [*range(21)],
        ],
        [
            "ordered = sorted(x)\nmiddle = len(x) // 2\nif len(x) % 2:\n"
            "    return ordered[middle]\nreturn (ordered[middle - 1] + ordered[middle]) / 2",
            "s = sorted(x)\nreturn (s[len(s) // 2] + s[(len(s) - 1) // 2]) / 2",
        ],
        ["return sorted(x)[len(x) // 2]", "return sum(x) / len(x)", "return x.sort()[len(x) // 2]"],
    ),
    "run_length": ExerciseSpec(
        ["", "a", "aa", "ab", "aab", "abb", "aabaa", "zzzzzzzzzzzz", "mississippi"],
        [
            "runs = []\nfor letter in x:\n    if runs and runs[-1][0] == letter:\n"
            "        runs[-1] = (letter, runs[-1][1] + 1)\n    else:\n"
            "        runs.append((letter, 1))\nreturn runs",
            "import itertools\nreturn [(k, len(list(g))) for k, g in itertools.groupby(x)]",
        ],
        [
            "return [(letter, x.count(letter)) for letter in dict.fromkeys(x)]",
            "return [(x[0], len(x))]",
            "raise NotImplementedError",
        ],
    ),
    "primes": ExerciseSpec(
        [0, 1, 2, 3, 4, 10, 25, 49, 100],
        [
            "return [n for n in range(2, x + 1) if all(n % d for d in range(2, n))]",
            "found = []\nfor n in range(2, x + 1):\n    if all(n % p for p in found):\n"
            "        found.append(n)\nreturn found",
        ],
        [
            "return [n for n in range(2, x) if all(n % d for d in range(2, n))]",
            "return [n for n in range(1, x + 1) if all(n % d for d in range(2, n))]",
            "return [n for n in range(2, x + 1) if n % 2",
        ],
    ),
}


def format_function(name: str, body: str) -> str:
    return f"def {name}(x):\n" + "".join(f"    {line}\n" for line in body.splitlines())


def _compute_cases(name: str) -> list[tuple[Any, Any]]:
    """Return (argument, expected value) for each input of the exercise `name`."""
    namespace: dict[str, Any] = {}
    exec(format_function(name, EXERCISES[name].correct_bodies[0]), namespace)
    return [(argument, namespace[name](argument)) for argument in EXERCISES[name].inputs]


def write_file(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def write_exercise(root: Path, name: str, reference: str, suite: str) -> None:
    filename = to_filename(name)
    stub = format_function(name, "raise NotImplementedError")
    write_file(root / EXERCISES_DIRECTORY / filename, stub)
    write_file(root / SOLUTIONS_DIRECTORY / name / filename, reference)
    write_file(root / SOLUTIONS_DIRECTORY / name / f"test_{filename}", dedent(suite))


def write_course(root: Path, copy_count: int = 1) -> Path:
    """Write `copy_count` copies of each exercise, with numbered names. Return `root`."""
    for copy_index in range(copy_count):
        for base_name, spec in EXERCISES.items():
            name = f"{base_name}_{copy_index}" if copy_index else base_name
            suite = f"from {name} import {name}\n" + "".join(
                f"\n\ndef test_{index}():\n    assert {name}({argument!r}) == {expected!r}\n"
                for index, (argument, expected) in enumerate(_compute_cases(base_name))
            )
            write_exercise(root, name, format_function(name, spec.correct_bodies[0]), suite)
    return root


def write_unittest_suites(directory: Path) -> Path:
    """Write the same cases as unittest classes, for gradescope-utils. Return `directory`."""
    imports = "import unittest\nfrom gradescope_utils.autograder_utils.decorators import weight\n"
    for name in EXERCISES:
        tests = "".join(
            f"\n    @weight(1)\n    def test_{index}(self):\n"
            f"        self.assertEqual({name}({argument!r}), {expected!r})\n"
            for index, (argument, expected) in enumerate(_compute_cases(name))
        )
        body = f"from {name} import {name}\n\n\nclass Cases(unittest.TestCase):{tests}"
        write_file(directory / f"test_{name}.py", imports + body)
    return directory


def list_student_ids(student_count: int) -> list[str]:
    return [f"student{index:05}" for index in range(student_count)]


def write_solution(directory: Path, student_id: str, exercise_name: str, source: str) -> None:
    """Write a student's solution, made unique so that no other student's result is reused."""
    unique_source = f'{source}\n\nAUTHOR = "{student_id}"\n'
    write_file(directory / student_id / to_filename(exercise_name), unique_source)


def write_submissions(
    directory: Path, student_count: int, preamble: str = "", infinite_loop_fraction: float = 0
) -> Path:
    """Write a submission for each student, with `preamble` in each file. Return `directory`.

    `infinite_loop_fraction` of the students have an infinite loop in one exercise.
    """
    rng = random.Random(student_count)
    for index, student_id in enumerate(list_student_ids(student_count)):
        has_infinite_loop = index < student_count * infinite_loop_fraction
        looping_exercise_name = rng.choice([*EXERCISES]) if has_infinite_loop else None
        for name, spec in EXERCISES.items():
            is_wrong = rng.random() < _WRONG_FRACTION
            body = rng.choice(spec.wrong_bodies if is_wrong else spec.correct_bodies)
            if name == looping_exercise_name:
                body = "while True:\n    pass"
            write_solution(directory, student_id, name, preamble + format_function(name, body))
    return directory
