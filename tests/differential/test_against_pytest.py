"""Each test of each answer gets the verdict that plain pytest gives on the same files.

An exercise is a pair of files in `cases/`. `NAME_suite.py` imports from `NAME`. `NAME_answers.py`
defines each function or class several times, rightly or wrongly. Answer N has the Nth definition
of each name, or its first if there are fewer, and answer 0 is the reference. `NAME_disputed.py`
has right answers that are known to fail across the boundary. They must get no score, not a low one.

To run some exercises only: `DIFFERENTIAL_CASES="frames plots" pytest tests/differential`.
"""

import ast
import json
import os
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

import pytest
from helpers import create_exercise_files, grade_solutions, write_files

CASES_DIRECTORY = Path(__file__).with_name("cases")
DISPUTED_MARKER = "# disputed\n"
EXERCISE_NAMES = os.environ.get("DIFFERENTIAL_CASES", "").split() or sorted(
    path.name.removesuffix("_suite.py") for path in CASES_DIRECTORY.glob("*_suite.py")
)


def read_suite(exercise_name):
    return (CASES_DIRECTORY / f"{exercise_name}_suite.py").read_bytes()


def read_answers(exercise_name):
    variants = defaultdict(list)
    for node in ast.parse((CASES_DIRECTORY / f"{exercise_name}_answers.py").read_bytes()).body:
        is_definition = isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        variants[node.name if is_definition else node].append(ast.unparse(node) + "\n")
    answers = [
        "".join(sources[index if index < len(sources) else 0] for sources in variants.values())
        for index in range(max(map(len, variants.values())))
    ]
    paths = CASES_DIRECTORY.glob(f"{exercise_name}_disputed.py")
    return answers + [answers[0] + DISPUTED_MARKER + path.read_text("utf-8") for path in paths]


ANSWERS = {name: read_answers(name) for name in EXERCISE_NAMES}
ANSWER_KEYS = [(name, index) for name in ANSWERS for index in range(len(ANSWERS[name]))]


def grade_answers(root):
    files = {"course.yaml": "libraries: [pandas, sklearn, scipy, matplotlib]"}
    for name, answers in ANSWERS.items():
        if name == "same_process":
            files[f"solutions/{name}/exercise.yaml"] = "isolation: same_process"
        files |= create_exercise_files(name, answers[0], read_suite(name))
    solutions = {(name, index): (name, ANSWERS[name][index]) for name, index in ANSWER_KEYS}
    return grade_solutions(write_files(root, files), solutions, with_feedback=False)


@pytest.fixture(scope="module")
def runs(tmp_path_factory):
    """Return (our result, plain pytest's verdicts) by (exercise name, answer index)."""
    root = tmp_path_factory.mktemp("differential")
    directories = {
        (name, index): write_files(
            root / f"{name}{index}",
            {f"{name}.py": ANSWERS[name][index], f"test_{name}.py": read_suite(name)},
        )
        for name, index in ANSWER_KEYS
    }
    command = [sys.executable, Path(__file__).with_name("plain_pytest.py"), *directories.values()]
    environment = os.environ | {"MPLBACKEND": "agg", "OMP_NUM_THREADS": "1"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL):
        results = grade_answers(root / "course")
    return {
        key: (results[key], json.loads((directory / "verdicts.json").read_bytes()))
        for key, directory in directories.items()
    }


@pytest.mark.parametrize(("exercise_name", "answer_index"), ANSWER_KEYS)
def test_verdicts_are_those_of_plain_pytest(runs, exercise_name, answer_index):
    result, expected = runs[exercise_name, answer_index]
    if DISPUTED_MARKER in ANSWERS[exercise_name][answer_index]:
        assert set(expected.values()) == {"passed"}
        assert (result.score, result.is_disputed) == (None, True)
    else:
        assert result.score is not None, result.grader_problem
        actual = {test.name: test.status for test in result.tests}
        assert actual == expected


@pytest.mark.parametrize("exercise_name", EXERCISE_NAMES)
def test_the_reference_passes_and_most_tests_fail_some_answer(runs, exercise_name):
    reference, *others = [verdicts for key, (_, verdicts) in runs.items() if exercise_name in key]
    assert set(reference.values()) == {"passed"}
    failed_names = {name for verdicts in others for name in reference if verdicts[name] == "failed"}
    assert len(failed_names) > len(reference) / 2
