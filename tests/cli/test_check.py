"""End-to-end tests of `grader check`, `grader hint` and the home screen."""

import json
import queue
import shutil
import subprocess
import sys
import threading

import pytest
from feedback.small_course import CORRECT_SOLUTION, modify_solution, write_course
from helpers import grade_class, run_grader, run_in_process, write_files

from grader.course.model import load_course
from grader.engine.engine import Engine
from grader.feedback.client import export_practice_files

FLOOR_DIVISION = modify_solution(" / ", " // ")


def export_practice(root):
    course = load_course(root)
    with Engine(course) as engine:
        engine.prepare_exercises(course.select_exercises(()))
        return export_practice_files(engine, course.select_exercises(()))


@pytest.fixture(scope="module")
def practice_files(tmp_path_factory):
    return export_practice(write_course(tmp_path_factory.mktemp("course")))


@pytest.fixture
def handout(tmp_path, practice_files):
    shutil.rmtree(write_course(tmp_path) / "solutions")
    return write_files(tmp_path, practice_files | {"exercises/about/peak.yaml": "points: 10"})


def test_check_prints_scores_example_and_next_step(tmp_path):
    process = run_grader("check", cwd=write_course(tmp_path, stats=FLOOR_DIVISION))
    assert process.returncode == 1
    assert process.stdout.splitlines() == [
        "peak   not started",
        "plain  not started",
        "stats  not yet  7.5 of 10 points, 3 of 4 hidden tests",
        "  mean([0, 1])",
        "    gave 0, expected 0.5.",
        "  Use / and not //.",
        "  To go over this, run `grader cards --card division`.",
        "",
        "0 of 3 exercises passed: 7.5 of 30 points.",
        "Next: exercises/stats.py. For a hint, run `grader hint stats`.",
    ]


def test_json_has_public_keys_only(tmp_path):
    root = write_course(
        tmp_path, stats=modify_solution('raise ValueError("no numbers")', "raise KeyError")
    )
    exercises = json.loads(run_in_process("check", "--json", cwd=root).stdout)["exercises"]
    assert [*exercises["stats"]] == [
        *("status", "score", "max_score", "tests", "example", "mistake", "advice", "cards"),
        *("problem", "notes", "hidden_tests_ran", "public_checks", "feedback"),
    ]
    assert [*exercises["stats"]["example"]] == ["call", "got", "expected", "trace"]
    test_keys = {key for result in exercises.values() for test in result["tests"] for key in test}
    assert test_keys == {"name", "status", "detail", "file", "line"}


def test_spawn_backend_gives_same_results_as_fork(tmp_path):
    root = write_course(
        tmp_path / "a course é", stats=FLOOR_DIVISION, peak="def peak(x):\n    return 0\n"
    )
    forked = run_in_process("check", "--json", cwd=root)
    spawned = run_grader("check", "--json", cwd=root, env={"LEVELCHECK_SPAWN": "1"})
    assert spawned.stdout == forked.stdout
    exercises = json.loads(forked.stdout)["exercises"]
    assert exercises["stats"]["example"] == {"call": "mean([0, 1])", "got": "0", "expected": "0.5"}
    assert exercises["peak"]["example"]["call"] == "peak([0, 1])"


def test_forbidden_import_is_reported_with_line_number(tmp_path):
    root = write_course(tmp_path, stats="import math\nimport statistics\n" + CORRECT_SOLUTION)
    result = json.loads(run_in_process("check", "stats.py", "--json", cwd=root).stdout)
    assert result["exercises"]["stats"]["status"] == "forbidden"
    assert "line 2, imports statistics" in result["exercises"]["stats"]["feedback"][0]


def test_broken_suite_gives_no_score_and_is_not_quoted(tmp_path):
    root = write_course(tmp_path, stats=CORRECT_SOLUTION)
    write_files(root, {"solutions/stats/test_stats.py": "def test_it(): assert 'secret' == 0"})
    process = run_in_process("check", "stats", "--json", cwd=root)
    assert (process.returncode, json.loads(process.stdout)["exercises"]["stats"]["score"]) == (
        1,
        None,
    )
    assert "secret" not in process.stdout


def test_unknown_exercise_name_is_usage_error(tmp_path):
    process = run_in_process("check", "stat", cwd=write_course(tmp_path))
    assert process.returncode == 2
    assert "Did you mean 'stats'?" in process.stderr


def test_handout_reports_only_public_checks_as_passed(handout):
    process = run_in_process(
        "check", "stats", cwd=write_files(handout, {"exercises/stats.py": CORRECT_SOLUTION})
    )
    assert process.returncode == 0
    assert process.stdout == "stats  Public checks passed; hidden tests will also run.\n"


def test_handout_gives_examples_mistakes_and_failed_checks_without_solutions(handout):
    solutions = {
        "exercises/stats.py": FLOOR_DIVISION,
        "exercises/plain.py": "def area(w, h):\n    return w + h\n",
        "exercises/peak.py": "def peak(numbers:\n",
    }
    process = run_in_process("check", cwd=write_files(handout, solutions))
    assert process.returncode == 1
    for expected in (
        "peak   does not load",
        "assert area(3, 3) > 8\n  area(3, 3) gave 6.",
        "mean([0, 1])\n    gave 0, expected 0.5.\n  Use / and not //.",
    ):
        assert expected in process.stdout


def test_handout_reports_failing_imported_file_first(handout):
    solution = "from stats import mean\ndef area(w, h):\n    return mean([w, 0]) * 2 * h\n"
    write_files(handout, {"exercises/stats.py": FLOOR_DIVISION, "exercises/plain.py": solution})
    output = " ".join(run_in_process("check", "plain", cwd=handout).stdout.split())
    assert output.index("Mend stats.py first") < output.index("area(3, 3) gave 6.")


def test_practice_data_contains_no_code_or_graded_input(practice_files):
    for secret in (b"def ", b"as_high", b"sum(", b"424242", b"some_numbers", b"test_", b"Box"):
        assert secret not in b"".join(practice_files.values())


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("return numbers.index(min(numbers))", "Look for the largest."),
        ("return len(numbers) - 1 - numbers[::-1].index(max(numbers))", "Public checks"),
    ],
)
def test_handout_matches_only_mistakes_that_the_judge_rejected(handout, body, expected):
    public_check = "from peak import peak\ndef test_one():\n    assert peak([3]) == 0\n"
    files = {"peak.py": f"def peak(numbers):\n    {body}\n", "checks/test_peak.py": public_check}
    write_files(handout / "exercises", files)
    assert expected in run_in_process("check", "peak", cwd=handout).stdout


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"helper.py": "import statistics\n"}, "helper.py, line 1, imports statistics"),
        ({"helper/__init__.py": "import statistics\n"}, "helper/__init__.py, line 1, imports"),
        (
            {"helper.py": "x = 1\nimport statistics\n", "about/helper.py": "import statistics"},
            "passed",
        ),
    ],
)
def test_forbidden_import_counts_in_helper_unless_teacher_provided_it(handout, files, expected):
    shutil.rmtree(handout / "exercises" / "practice")
    settings = {"about/stats.yaml": "forbid: {imports: [statistics]}"}
    write_files(
        handout / "exercises", files | settings | {"stats.py": "import helper\n" + CORRECT_SOLUTION}
    )
    assert expected in run_in_process("check", "stats", cwd=handout).stdout


def test_practice_cache_is_used_until_outdated_or_corrupt(tmp_path):
    root = write_course(tmp_path, stats=FLOOR_DIVISION)
    cache_path = root / ".levelcheck/practice-stats.json"
    mistake_path = root / "solutions/stats/mistakes/floor.py"
    first_output = run_in_process("check", "stats", cwd=root).stdout
    cache_path.write_bytes(cache_path.read_bytes().replace(b"Use /", b"Cached /"))
    assert run_in_process("check", "stats", cwd=root).stdout == first_output.replace(
        "Use /", "Cached /"
    )
    mistake_path.write_bytes(mistake_path.read_bytes().replace(b"Use /", b"Try /"))
    assert "Try / and not //." in run_in_process("check", "stats", cwd=root).stdout
    cache_path.write_bytes(cache_path.read_bytes().replace(b'"items"', b'"other"'))
    assert "Try / and not //." in run_in_process("check", "stats", cwd=root).stdout


def test_judge_exiting_during_counterexample_search_does_not_change_score(tmp_path):
    suite = """
        import os
        from grader.plugin import compare

        def judge(arguments, got, expected):
            return os._exit(3) if got is None else got == expected

        test_one = compare("peak", lambda rng: ([rng.randint(0, 99)],), cases=1, judge=judge)
        def test_two():
            assert __import__("peak").peak([5, 9]) == 1
        """
    solution = "def peak(numbers):\n    return 0 if numbers != [0] else None\n"
    root = write_files(
        write_course(tmp_path, peak=solution), {"solutions/peak/test_peak.py": suite}
    )
    assert "5 of 10 points" in run_in_process("check", "peak", cwd=root).stdout
    assert grade_class(root, {"ada": {"peak.py": solution}}, ["peak"])["ada"]["peak"].score == 5


def test_practice_false_exports_no_files(tmp_path):
    assert (
        export_practice(write_files(write_course(tmp_path), {"course.yaml": "practice: false"}))
        == {}
    )


@pytest.mark.parametrize(("text", "expected"), [('{"format": 2}', "version"), ("[", "is damaged")])
def test_invalid_practice_file_is_named_in_error(handout, text, expected):
    write_files(handout, {"exercises/practice/stats.json": text})
    process = run_in_process("check", "stats", cwd=handout)
    assert process.returncode == 2
    assert "stats.json" in process.stderr
    assert expected in process.stderr


def test_home_screen_shows_latest_check_until_solution_changes(tmp_path):
    root = write_course(tmp_path, stats=FLOOR_DIVISION)
    deck = "cards:\n  - {id: division, front: Seven over two, back: Three and a half}\n"
    write_files(root, {"quizzes/deck.yaml": deck})
    run_in_process("check", "stats", cwd=root)
    output = run_grader(cwd=root).stdout
    for expected in ("stats  not yet, 7.5 of 10", "--card division", "Cards: 0 due, 1 new"):
        assert expected in output
    write_files(root, {"exercises/stats.py": CORRECT_SOLUTION})
    output = run_in_process(cwd=root).stdout
    assert "stats  changed since its last check" in output
    assert "7.5" not in output


def test_hint_advances_once_per_call(tmp_path):
    root = write_course(tmp_path)
    argument_lists = [("stats",)] * 4 + [("stats", 1)]
    outputs = [run_in_process("hint", *arguments, cwd=root).stdout for arguments in argument_lists]
    hints = [output.splitlines()[1].strip() for output in outputs]
    assert hints == ["Add them up.", "Count them.", *["Mind the empty list."] * 2, "Add them up."]


def test_check_and_hint_work_without_state_directory(tmp_path):
    root = write_files(
        write_course(tmp_path, stats=CORRECT_SOLUTION), {".levelcheck": "a file, not a directory"}
    )
    assert run_in_process("check", "stats", cwd=root).returncode == 0
    assert "`grader hint stats 2`" in run_in_process("hint", "stats", cwd=root).stdout


def test_watch_rechecks_after_solution_or_settings_change(tmp_path):
    root = write_course(tmp_path, stats=FLOOR_DIVISION)
    command = [sys.executable, "-m", "grader", "check", "stats", "--watch", "--json"]
    lines = queue.SimpleQueue()

    def wait_for_score(expected_score):
        while json.loads(lines.get(timeout=60))["exercises"]["stats"]["score"] != expected_score:
            pass

    with subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, encoding="utf-8") as watcher:
        threading.Thread(target=lambda: [*map(lines.put, watcher.stdout)], daemon=True).start()
        try:
            wait_for_score(7.5)
            write_files(root, {"exercises/stats.py": CORRECT_SOLUTION})
            wait_for_score(10)
            write_files(root, {"solutions/stats/exercise.yaml": "points: 4"})
            wait_for_score(4)
            assert watcher.poll() is None
        finally:
            watcher.terminate()
