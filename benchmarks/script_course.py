"""Times a course of one script, which its suite runs 15 times by `subprocess.run`."""

import random
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import plain_course
from benchmarks.grading import compare_with_other_graders
from benchmarks.timing import Row, Workload
from grader.course.layout import SOLUTIONS_DIRECTORY
from grader.engine.engine import count_usable_cores
from grader.sandbox.confinement.policy import Policy
from grader.sandbox.supervisor.api import (
    ProgramRequest,
    SandboxSession,
    Streams,
    TimeLimits,
    create_backend,
)

_NAME = "top_words"
_DEFAULT_STUDENT_COUNT = 200
_WRONG_FRACTION = 0.4

_REFERENCE = '''\
"""Print the COUNT most frequent words of stdin. Usage: top_words.py COUNT [--ignore-case]"""
import sys


def count_words(text):
    counts = {}
    for word in text.split():
        counts[word] = counts.get(word, 0) + 1
    return counts


def main():
    if len(sys.argv) < 2 or not sys.argv[1].isdigit():
        print("usage: top_words.py COUNT [--ignore-case]", file=sys.stderr)
        sys.exit(2)
    text = sys.stdin.read()
    if "--ignore-case" in sys.argv:
        text = text.lower()
    ranking = sorted(count_words(text).items(), key=lambda item: (-item[1], item[0]))
    for word, count in ranking[: int(sys.argv[1])]:
        print(word, count)


if __name__ == "__main__":
    main()
'''
_WITH_ARGPARSE = """\
import argparse
import sys
from collections import Counter

parser = argparse.ArgumentParser(description="Print the most frequent words.")
parser.add_argument("count", type=int)
parser.add_argument("--ignore-case", action="store_true")
arguments = parser.parse_args()

counts = Counter()
for line in sys.stdin:
    counts.update((line.lower() if arguments.ignore_case else line).split())
for word in sorted(sorted(counts), key=counts.get, reverse=True)[: arguments.count]:
    print(f"{word} {counts[word]}")
"""
_CORRECT_SOURCES = [_REFERENCE, _WITH_ARGPARSE]
_WRONG_SOURCES = [
    _REFERENCE.replace("(-item[1], item[0])", "-item[1]"),
    _REFERENCE.replace("text.split()", 'text.strip().split(" ")'),
    _REFERENCE.replace("text = text.lower()", "text.lower()"),
    _REFERENCE.replace("counts.get(word, 0)", "counts[word]"),
    _WITH_ARGPARSE.replace(", reverse=True", ""),
    _WITH_ARGPARSE.replace("[: arguments.count]", "[: arguments.count + 1]"),
]
# The arguments, stdin, the expected stdout and the expected exit status.
_CASES = [
    ("1", "rain\n", "rain 1\n", 0),
    ("1", "to be or not to go\n", "to 2\n", 0),
    ("2", "red blue red green blue red\n", "red 3\nblue 2\n", 0),
    ("3", "pear fig apple\n", "apple 1\nfig 1\npear 1\n", 0),
    ("5", "tick tock tick\n", "tick 2\ntock 1\n", 0),
    ("2", "one fish\ntwo fish\nold fish\n", "fish 3\nold 1\n", 0),
    ("2", "wide   gaps\tand  gaps\n", "gaps 2\nand 1\n", 0),
    ("3", "", "", 0),
    ("0", "nothing is shown\n", "", 0),
    ("2", "Sun sun SUN sun\n", "sun 2\nSUN 1\n", 0),
    ("1 --ignore-case", "Sun moon SUN moon sun\n", "sun 3\n", 0),
    ("2 --ignore-case", "The cat\nthe Dog\nTHE dog\n", "the 3\ndog 2\n", 0),
    ("4 --ignore-case", "Bee ant\n\nbee Ant cow\n", "ant 2\nbee 2\ncow 1\n", 0),
    ("", "no count\n", "", 2),
    ("many", "not a number\n", "", 2),
]
_SUITE = f"""\
import subprocess
import sys

import pytest


@pytest.mark.parametrize(("arguments", "stdin", "stdout", "exit_status"), {_CASES!r})
def test_top_words(arguments, stdin, stdout, exit_status):
    command = [sys.executable, "{_NAME}.py", *arguments.split()]
    process = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=10)
    assert process.stdout == stdout
    assert process.returncode == exit_status
"""


def write_course(root: Path) -> Path:
    plain_course.write_exercise(root, _NAME, _REFERENCE, _SUITE)
    return root


def write_submissions(directory: Path, student_count: int) -> Path:
    rng = random.Random(student_count)
    student_ids = plain_course.list_student_ids(student_count)
    wrong_ids = set(rng.sample(student_ids, round(student_count * _WRONG_FRACTION)))
    for student_id in student_ids:
        source = rng.choice(_WRONG_SOURCES if student_id in wrong_ids else _CORRECT_SOURCES)
        plain_course.write_solution(directory, student_id, _NAME, source)
    return directory


def measure_script_course(directory: Path, workload: Workload) -> Iterator[Row]:
    course = write_course(directory / "course")
    student_count = workload.get_student_count(_DEFAULT_STUDENT_COUNT)
    submissions = write_submissions(directory / "submissions", student_count)
    suites = directory / "suites"
    suites.mkdir()
    shutil.copy(course / SOLUTIONS_DIRECTORY / _NAME / f"test_{_NAME}.py", suites)
    suites_by_grader = dict.fromkeys(("fresh pytest", "warm fork"), suites)
    yield from compare_with_other_graders(
        course, submissions, suites_by_grader, workload.round_count
    )
    seconds = len(_CASES) * _time_empty_program(directory / "sandbox") / count_usable_cores()
    label = f"floor: fork, confine and exit {len(_CASES)} empty programs"
    yield label, f"{1000 * seconds:.1f} ms a student"


def _time_empty_program(directory: Path, run_count: int = 500) -> float:
    """Return the mean seconds to run a confined program that does nothing, outside any test."""
    directory.mkdir()
    backend = create_backend(Policy("landlock"), str(directory))
    try:
        backend.wait_until_ready()
        with SandboxSession(backend, {}) as session:
            session.start_process()
            start_time = time.perf_counter()
            for _ in range(run_count):
                session.start_timer(TimeLimits(cpu_seconds=1, sleep_seconds=1))
                session.start_program(ProgramRequest("code", ""), Streams()).wait()
            return (time.perf_counter() - start_time) / run_count
    finally:
        backend.close()
