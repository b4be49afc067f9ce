"""Group IDs in results.json, and `grader mistake`."""

import ast
import shutil
import subprocess
import sys
from html import unescape

import pytest
from feedback.small_course import CORRECT_SOLUTION, COURSE_FILES, modify_solution
from grading.sample import disable_landlock, read_students, run_grade
from helpers import run_in_process, write_files

from grader.course.model import load_course

MARKUP = "</pre><img src=x>"
SHORTEST_SOURCE = f'''\
"""By Ada Quill."""
import os
from math import fabs

AUTHOR = "Ada Quill"

def total(numbers):
    return sum(numbers)

def adaSize(x):
    """{MARKUP} {"A long docstring adds no code. " * 20}"""
    return fabs(x)  # a comment

def mean(numbers, empty=None):
    if numbers:
        quill_sum = total(numbers)
        return adaSize(quill_sum) / len(numbers)
    if empty is None:
        raise ValueError("Ada says no")
    return empty

if __name__ == "__main__":
    print(mean([1]))
'''
LOOP_SOURCE = """\
def total(list_of_numbers):
    running_total = 0
    for current_number in list_of_numbers:
        running_total = running_total + current_number
    return running_total

def mean(list_of_numbers, empty=None):
    if len(list_of_numbers) == 0 and empty is None:
        raise ValueError
    if len(list_of_numbers) == 0:
        return empty
    return abs(sum(number / len(list_of_numbers) for number in list_of_numbers))
"""
SOLUTIONS = {
    "ada_quill": SHORTEST_SOURCE,
    "loop": LOOP_SOURCE,
    "negated": modify_solution("return total(numbers) /", "return -total(numbers) /"),
    "floor": modify_solution(") / len", ") // len"),
    "printing": modify_solution("return sum(numbers)", "print(sum(numbers))"),
    "correct": CORRECT_SOLUTION,
    "unloadable": "def total(\n",
    "forbidden": "import statistics\n",
}


def read_results(root):
    students = read_students(root / "results")
    return {key: student["exercises"]["stats"] for key, student in students.items()}


def read_groups(root):
    return {key: result["group"] for key, result in read_results(root).items()}


def run_without_landlock(root, *arguments):
    command = [sys.executable, "-P", "-m", "grader", *arguments]
    options = {"capture_output": True, "encoding": "utf-8", "preexec_fn": disable_landlock}
    return subprocess.run(command, cwd=root, check=False, **options)


def list_mistakes(root):
    return {path.name: path.read_bytes() for path in root.glob("solutions/stats/mistakes/*")}


@pytest.fixture(scope="module")
def graded_root(tmp_path_factory):
    files = {path: text for path, text in COURSE_FILES.items() if "stats" in path}
    floor_path = "solutions/stats/mistakes/floor.py"
    files[floor_path] = files[floor_path].replace('CARDS = ["division"]', "")
    files |= {f"in/{key}/stats.py": source for key, source in SOLUTIONS.items()}
    root = write_files(tmp_path_factory.mktemp("groups"), files | {"in/missing/notes.txt": "Hi"})
    run_grade(root)
    return root


@pytest.fixture(scope="module")
def converted_root(graded_root, tmp_path_factory):
    root = shutil.copytree(graded_root, tmp_path_factory.mktemp("converted") / "course")
    process = run_in_process("mistake", "stats", read_groups(root)["loop"], "absolute", cwd=root)
    assert process.returncode == 0, process.stderr
    return root


@pytest.fixture
def advised_root(converted_root, tmp_path):
    root = shutil.copytree(converted_root, tmp_path / "course")
    path = root / "solutions/stats/mistakes/absolute.py"
    path.write_text('"""Keep the sign."""\n' + path.read_text().partition("\n")[2])
    return root


def test_one_fault_has_one_group_and_other_faults_have_their_own(graded_root):
    groups = read_groups(graded_root)
    assert groups["ada_quill"] == groups["loop"]
    wrong_keys = ("loop", "negated", "floor", "printing", "unloadable")
    assert len({groups[key] for key in wrong_keys} - {None}) == len(wrong_keys)
    assert [groups[key] for key in ("correct", "missing", "forbidden")] == [None] * 3


def test_report_shows_only_the_large_group_with_its_command(graded_root):
    report = (graded_root / "results/report.html").read_text()
    section = report.partition('<section id="groups">')[2].partition("</section>")[0]
    assert section.count('class="behavior-group"') == 1
    assert "stats: 2 students" in section
    assert f"grader mistake stats {read_groups(graded_root)['loop']}<" in section
    assert read_results(graded_root)["ada_quill"]["example"]["call"] in section
    assert MARKUP not in section
    assert SHORTEST_SOURCE.strip() in unescape(section)


def test_mistake_has_only_the_wrong_code_and_no_identity(converted_root):
    source = list_mistakes(converted_root)["absolute.py"].decode()
    docstring, marker, *statements = ast.parse(source).body
    assert docstring.value.value.startswith("TODO")
    assert ast.unparse(marker) == "STUDENT_WRITTEN = True"
    assert [ast.unparse(node).partition("\n")[0] for node in statements] == [
        "from math import fabs",
        "def studentSize(x):",
        "def mean(numbers, empty=None):",
    ]
    for text in ("ada", "quill", "a comment", "a long docstring"):
        assert text not in source.lower()


def test_placeholder_fails_verify_and_is_no_advice(converted_root):
    process = run_in_process("verify", "stats", cwd=converted_root)
    assert process.returncode == 1
    assert "absolute.py has no advice" in process.stdout
    assert "1 problem" in process.stdout
    exercise = load_course(converted_root).exercises["stats"]
    assert [m.name for m in exercise.load_mistakes() if not m.advice] == ["absolute"]


def test_regrade_of_another_class_names_the_mistake_and_keeps_the_ids(advised_root, graded_root):
    shutil.rmtree(advised_root / "results")
    for key in ("floor", "printing", "correct"):
        shutil.rmtree(advised_root / "in" / key)
    run_grade(advised_root, "--jobs", "1")
    advice = {key: r["advice"] for key, r in read_results(advised_root).items() if r["mistake"]}
    assert advice == {"ada_quill": "Keep the sign.", "loop": "Keep the sign."}
    assert read_groups(advised_root).items() <= read_groups(graded_root).items()


def test_student_written_mistake_never_runs_unconfined(advised_root, tmp_path):
    marker_path = tmp_path / "executed"
    with (advised_root / "solutions/stats/mistakes/absolute.py").open("a") as file:
        file.write(f"open({str(marker_path)!r}, 'w').close()\n")
    run_grade(advised_root, "--no-sandbox")
    assert read_results(advised_root)["floor"]["mistake"] == "floor"
    assert "was not checked" in run_without_landlock(advised_root, "verify", "stats").stdout
    group_id = read_groups(advised_root)["negated"]
    process = run_without_landlock(advised_root, "mistake", "stats", group_id)
    assert "cannot be confined" in process.stderr
    assert not marker_path.exists()


@pytest.mark.parametrize(
    ("student_key", "name", "expected_message"),
    [
        ("loop", "Floor", "already exists"),
        ("loop", "../outside", "cannot name a mistake"),
        ("loop", "test_sign", "pytest would run"),
        ("loop", "duplicate", "another known mistake behaves alike"),
        ("floor", "new", "already the known mistake floor"),
        ("unloadable", "new", "do not load"),
        ("correct", "new", "no group"),
    ],
)
def test_refusal_writes_nothing(converted_root, student_key, name, expected_message):
    mistakes = list_mistakes(converted_root)
    group_id = read_groups(converted_root)[student_key] or "0123456789"
    process = run_in_process("mistake", "stats", group_id, name, cwd=converted_root)
    assert process.returncode == 2
    assert expected_message in process.stderr
    assert list_mistakes(converted_root) == mistakes


def test_group_that_is_not_reproduced_is_refused(graded_root, tmp_path):
    root = shutil.copytree(graded_root, tmp_path / "course")
    with (root / "solutions/stats/test_stats.py").open("a") as file:
        file.write("\ndef test_negative():\n    assert mean([-4]) == -4\n")
    process = run_in_process("mistake", "stats", read_groups(root)["loop"], cwd=root)
    assert "behave differently" in process.stderr
    assert list_mistakes(root) == list_mistakes(graded_root)
