"""The report and the terminal show disputes, refused operations and same-process grading."""

from helpers import create_exercise_files, run_in_process, write_files

from grader.reporting.statistics import group_attention_messages
from grader.results.models import ExerciseResult
from grader.results.records import ClassResults, StudentRecord

DOUBLE = "def double(x, generator): return 2 * x\n"
DISPUTED = "import sys\ndef double(x, _): return x + x * ('pytest' in sys.modules)"
SUITE = """
    import random, pytest
    from {name} import double

    @pytest.mark.parametrize("x", range(1, 9))
    def test_double(x): assert double(x, random.Random(1)) == 2 * x
"""


def test_each_kind_has_its_own_group(tmp_path):
    files = {
        **create_exercise_files("first", DOUBLE, SUITE.format(name="first")),
        **create_exercise_files("second", DOUBLE, SUITE.format(name="second")),
        "solutions/second/exercise.yaml": "isolation: same_process",
        "class/ada/first.py": DISPUTED,
        "class/bo/old/first.py": DOUBLE + "older = 1",
        "class/bo/new/first.py": DOUBLE + "newer = 1",
        "class/ada/second.py": "import socket\ndef double(x, _): socket.socket()",
    }
    output = run_in_process("grade", "class", cwd=write_files(tmp_path, files)).stdout
    report = (tmp_path / "results/report.html").read_text("utf-8")
    for text in (" ".join(output.split()), report):
        assert "Disputed results, which need your decision (1)" in text
        assert "7 more lines" in text
        assert "give its score in adjustments.csv" in text
        assert "second: a solution that did not pass tried to use the network" in text
    assert ("<li>older = 1" in report, "<li>newer = 1" in report) == (True, True)
    assert "same_process" not in (tmp_path / "results/feedback/ada.md").read_text("utf-8")


def test_same_process_grading_is_listed_once_for_the_class():
    exercises = {
        "first": ExerciseResult("passed", 10, 10),
        "second": ExerciseResult("passed", 10, 10, isolation="same_process"),
    }
    students = {key: StudentRecord(20, 20, exercises) for key in ("ada", "bo")}
    (group,) = group_attention_messages(ClassResults(1, students))
    ((message, keys),) = group.keys_by_message.items()
    assert message.startswith("second has `isolation: same_process`")
    assert keys == []
