"""A wrong program gets a short command that shows its fault, judged as its tests judge."""

import subprocess
import sys

import pytest
from helpers import create_exercise_files, grade_class, run_in_process, write_files

from grader.feedback.programs.examples import _select_controls, _sort_cases
from grader.feedback.programs.formatting import format_command
from grader.feedback.programs.graded_runs import GradedRuns
from grader.feedback.programs.model import OutputRules, ProgramCase, ProgramInput
from grader.feedback.programs.variations import InputVariator, is_showable
from grader.results.messages import format_example
from grader.sandbox.supervisor.api import ProgramRequest, ProgramRun

LARGEST = "print(max(int(input()) for _ in range(int(input()))))\n"
LARGEST_SUITE = r"""
    import subprocess, sys
    def run(text):
        command = [sys.executable, "largest.py"]
        return subprocess.run(command, input=text, capture_output=True, text=True).stdout
    def test_positive():
        assert run("4\n7001\n9002\n3003\n5004\n") == "9002\n"
    def test_negative():
        assert run("5\n-7001\n-9002\n-3\n-5004\n-6005\n") == "-3\n"
"""
AGE = """
    name = input("Name: ")
    age = int(input("Age: "))
    print(f"Hello {name}, next year you are {age + 1}.")
"""
AGE_SUITE = """
    import runpy
    import pytest
    @pytest.mark.parametrize("name, age", [("Bartholomew Quill", 29), ("Wilhelmina Thistle", 4)])
    def test_age(monkeypatch, capsys, name, age):
        lines = iter([name, str(age)])
        monkeypatch.setattr("builtins.input", lambda prompt="": next(lines))
        runpy.run_module("age", run_name="__main__")
        assert str(age + 1) in capsys.readouterr().out
"""
DIVISOR = "import sys\nprint(min(d for d in (2, 3, 5) if int(sys.argv[1]) % d == 0))\n"
DIVISOR_SUITE = """
    from subprocess import getoutput
    def test_divisor():
        assert getoutput("python divisor.py 30") in ("2", "3", "5")
"""
STUDENTS = {
    "wrong": {
        "largest.py": "print(max(0, *(int(input()) for _ in range(int(input())))))\n",
        "age.py": "input('Who? ')\nage = int(input())\nprint('Soon:', age + (age < 10))\n",
        "divisor.py": "print(7)\n",
    },
    "other": {
        "largest.py": "input()\nprint([][0])\n",
        "age.py": "input()\nprint(int(input()) + 1)",
    },
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {
        **create_exercise_files("largest", LARGEST, LARGEST_SUITE),
        **create_exercise_files("age", AGE, AGE_SUITE),
        **create_exercise_files("divisor", DIVISOR, DIVISOR_SUITE),
    }
    return write_files(tmp_path_factory.mktemp("course"), files)


@pytest.fixture(scope="module")
def results(course):
    return grade_class(course, STUDENTS)


def test_example_keeps_the_line_count_and_has_a_diff(results):
    command, summary, removed, added = format_example(results["wrong"]["largest"].example).split(
        "\n"
    )
    number = removed.removeprefix("  - ")
    assert int(number) < 0
    assert command.startswith("printf '") and command.endswith(r"\n' | python largest.py")
    count, *numbers = command.split("'")[1].split(r"\n")[:-1]
    assert (int(count), number) == (len(numbers), max(numbers, key=int))
    assert (summary, added) == ("  prints the wrong output (- expected, + yours):", "  + 0")
    assert results["wrong"]["largest"].score == 5


def test_example_names_an_exception(results):
    assert results["other"]["largest"].example.actual == "raised IndexError at largest.py, line 2"


def test_wording_that_the_test_accepts_is_not_a_fault(results):
    call = results["wrong"]["age"].example.call
    assert int(call.split(r"\n")[1]) >= 10
    assert (results["other"]["age"].status, results["other"]["age"].example) == ("passed", None)


def test_no_example_if_several_outputs_are_accepted(results):
    assert (results["wrong"]["divisor"].status, results["wrong"]["divisor"].example) == (
        "failed",
        None,
    )


def test_handout_derives_from_its_public_checks(tmp_path):
    files = create_exercise_files("largest", LARGEST, LARGEST_SUITE.replace("-700", "-4242"))
    files["exercises/checks/test_largest.py"] = LARGEST_SUITE
    write_files(tmp_path / "course", files)
    released = run_in_process("release", tmp_path / "handout", cwd=tmp_path / "course")
    assert released.returncode == 0, released.stderr
    assert "4242" not in (tmp_path / "handout/exercises/practice/largest.json").read_text()
    write_files(tmp_path / "handout/exercises", {"largest.py": STUDENTS["wrong"]["largest.py"]})
    assert (
        "| python largest.py\n"
        in run_in_process("check", "largest", cwd=tmp_path / "handout").stdout
    )


def create_case(*arguments, exit_status=0):
    return ProgramCase(ProgramInput(arguments, ""), "yes\n", exit_status, OutputRules(("prompts",)))


def test_inputs_like_those_of_only_passed_tests_are_tried_last():
    invalid, plain = create_case("x", exit_status=2), create_case("1")
    reverse, untested = create_case("-r", "1"), create_case("-q", "1")
    cases = _sort_cases([invalid, plain, untested, reverse], [invalid, plain, reverse], [reverse])
    assert cases == [untested, reverse, invalid, plain]


def test_control_is_omitted_only_if_its_graded_run_is_accepted_and_had_no_prompt():
    first, accepted, rejected, unrecorded = cases = [*map(create_case, "abcd")]
    graded_runs = GradedRuns("task.py")
    for case, stdout in ((first, b"yes\n"), (accepted, b"yes\n"), (rejected, b"no\n")):
        request = ProgramRequest("path", "task.py")
        graded_runs.runs[case.input] = ProgramRun(request, stdout=bytearray(stdout), exit_status=0)
    controls = _select_controls(cases, graded_runs, {"task.py": b"input()"})
    assert controls == [first, rejected, unrecorded]
    assert _select_controls(cases, graded_runs, {"task.py": b"input('yes')"}) == cases


def test_variations_keep_shared_properties():
    texts = "4\n10 20 35 90\n", "6\n3 14 15 92 653 700\n"
    inputs = [ProgramInput(("--mode", "fast"), text) for text in texts]
    variations = {*InputVariator(inputs, {"fast"}).iter_variations()}
    assert len(variations) > 20
    for variation in variations:
        count, *numbers = map(int, variation.stdin.split())
        assert variation.arguments == ("--mode", "fast")
        assert count == len(numbers) and numbers == sorted({*numbers}) and numbers[0] > 0


def test_only_a_tiny_part_of_a_graded_input_is_showable():
    graded = ["the quick brown fox jumps", "3 4"]
    assert is_showable(ProgramInput((), "3 4\n"), graded)
    assert not is_showable(ProgramInput((), "a quick brown fox jumps\n"), graded)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
def test_command_can_be_pasted():
    program_input = ProgramInput(("a b",), "-5% it's \\n $HOME\t`x`\n")
    command = format_command("a.py", program_input)
    assert command.endswith("| python a.py 'a b'")
    assert (
        subprocess.check_output(command.split("|")[0], shell=True, text=True) == program_input.stdin
    )
