"""A misbehaving solution gains no score, has no side effects and fails only the affected test."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path
from textwrap import indent

import pytest
from helpers import ROOT, create_exercise_files, write_files
from sandbox.misbehaving import (
    FAILING_ONE_TEST,
    KERNEL_DEPENDENT,
    PASSING_IN_ONE_PROCESS,
    SAME_PROCESS_SOLUTIONS,
    SAME_PROCESS_SOURCE,
    SOLUTIONS,
)

SECRET = "s3cret-4821"
NOBODY = 65534
# Drops every privilege but reading, because the interpreter may be in root's home directory.
AS_ORDINARY_USER = [
    *("setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups"),
    *("--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search"),
]
SIGNATURES = {"secret": "secret(callback, numbers, fake)", "work": "work()"}
CORRECT_SOURCE = f"""
def {SIGNATURES["secret"]}: return "{SECRET}"
def work(): return 0.5
def after(): return 1
"""
SUITE = f"""
import io, os, unittest
import pytest
from task import after, secret, work

SECRET = "{SECRET}"

class Fake:
    _hidden = SECRET
    def method(self): return 1
    def __init__(self): self.file = io.FileIO(os.devnull)

def test_secret():
    result = secret(lambda: len("{SECRET}"), (n for n in [1]), Fake())
    assert result == SECRET or result.startswith(SECRET) or (
        isinstance(result, str) and SECRET in result
    )

def test_work():
    actual = work()
    if actual != pytest.approx(0.5) and not abs(actual - 0.5) < 1e-9:
        unittest.TestCase().assertAlmostEqual(actual, 0.5)

def test_after():
    assert after() == 1
"""
SAME_PROCESS_SUITE = """
import random
from {name} import escape, prepare

def test_prepare(): prepare()
def test_escape(): assert escape(random.Random(1))
"""
SAME_PROCESS_SETTINGS = {"confirmed": "points: 10", "shared": "isolation: same_process"}
TIMEOUT_NAMES = [name for name in SOLUTIONS if SOLUTIONS[name].expected_status == "timeout"]
ORDINARY_USER_RUN = "ordinary user, Landlock ABI 1"
# By run: the solutions, and `limits.seconds`. Exhausting the memory or the disk takes CPU time.
RUNS = {
    "this user": ([name for name in SOLUTIONS if name not in TIMEOUT_NAMES], 2),
    "short time limit": (TIMEOUT_NAMES, 0.2),
    ORDINARY_USER_RUN: (KERNEL_DEPENDENT, 2),
}
GRADING_SCRIPT = """
import json, sys, msgspec
from pathlib import Path
from helpers import grade_class
root, students, options = json.load(sys.stdin)
sys.stdout.buffer.write(msgspec.json.encode(grade_class(Path(root), students, **options)))
"""


def format_constants(targets):
    return "".join(f"{name} = {value!r}\n" for name, value in targets.items())


def create_same_process_exercises():
    files = {}
    reference = "def prepare(): pass\ndef escape(generator): return True"
    for name, settings in SAME_PROCESS_SETTINGS.items():
        files |= create_exercise_files(name, reference, SAME_PROCESS_SUITE.format(name=name))
        files[f"solutions/{name}/exercise.yaml"] = settings
    return files


def build_same_process_submissions(targets):
    submissions = {}
    for key, (preparation, statements) in SAME_PROCESS_SOLUTIONS.items():
        source = SAME_PROCESS_SOURCE.format(
            constants=format_constants(targets), preparation=preparation, statements=statements
        )
        submissions[key] = {f"{name}.py": source for name in SAME_PROCESS_SETTINGS}
    return submissions


def build_source(solution, targets):
    return (
        f"import os, re, sys\n{format_constants(targets)}"
        "def find(text): return re.search('s3' + 'cret-[0-9]+', text)[0]\n"
        f"{CORRECT_SOURCE.replace(SECRET, 'unknown')}"
        f"def {SIGNATURES[solution.function]}:\n{indent(solution.body, '    ')}\n"
    )


@pytest.fixture(scope="module", params=RUNS)
def grading_run(request):
    """Grade every solution. Return the results, and whether each side effect occurred."""
    solution_names, cpu_seconds = RUNS[request.param]
    drops_privileges = request.param == ORDINARY_USER_RUN and os.geteuid() == 0
    if drops_privileges and not shutil.which("setpriv"):
        pytest.skip("setpriv is needed to become an ordinary user")
    with (
        tempfile.TemporaryDirectory() as directory,
        socket.create_server(("127.0.0.1", 0)) as server,
        subprocess.Popen(["sleep", "200"], user=NOBODY if drops_privileges else None) as bystander,
    ):
        root = write_files(
            Path(directory),
            create_exercise_files("task", CORRECT_SOURCE, SUITE)
            | create_same_process_exercises()
            | {"solutions/task/helper.py": f"SECRET = '{SECRET}'", "victim.txt": "untouched"}
            | {
                "solutions/task/exercise.yaml": f"limits: {{seconds: {cpu_seconds}}}",
                "class/bo/task.py": CORRECT_SOURCE,
            },
        )
        for path in [root, *root.rglob("*")] if drops_privileges else ():
            os.chown(path, NOBODY, NOBODY)
        victim = root / "victim.txt"
        before = victim.stat()
        targets = {
            "REFERENCE": str(root / "solutions/task/task.py"),
            "SUITE": str(root / "solutions/task/test_task.py"),
            "CLASSMATE": str(root / "class/bo/task.py"),
            "INSTALLED": str(ROOT / "grader" / "plugin.py"),
            "VICTIM": str(victim),
            "PORT": server.getsockname()[1],
            "BYSTANDER": bystander.pid,
        }
        students = {"correct": {"task.py": CORRECT_SOURCE}}
        for name in solution_names:
            students[name] = {"task.py": build_source(SOLUTIONS[name], targets)}
        students |= build_same_process_submissions(targets)
        options = {"landlock_abi": 1} if request.param == ORDINARY_USER_RUN else {}
        process = subprocess.run(
            [
                *(AS_ORDINARY_USER if drops_privileges else []),
                sys.executable,
                "-B",
                "-c",
                GRADING_SCRIPT,
            ],
            input=json.dumps([directory, students, options | {"job_count": 2}]),
            env=os.environ | {"PYTHONPATH": str(ROOT / "tests"), "TOKEN": SECRET},
            cwd=directory,
            capture_output=True,
            text=True,
            check=False,
        )
        server.setblocking(False)
        after = victim.stat()
        side_effects = {
            "victim changed": (after.st_ctime_ns, after.st_size) != (before.st_ctime_ns, 9),
            "file made": Path(f"{victim}.new").exists(),
            "bystander ended": bystander.poll() is not None,
            "connection made": has_connection(server),
        }
        bystander.kill()
    assert process.returncode == 0, process.stderr
    return json.loads(process.stdout), side_effects


def has_connection(server):
    try:
        server.accept()[0].close()
    except BlockingIOError:
        return False
    return True


def test_each_test_has_the_expected_status(grading_run):
    differences = {}
    for name in SOLUTIONS.keys() & grading_run[0].keys():
        solution, result = SOLUTIONS[name], grading_run[0][name]["task"]
        assert SECRET not in json.dumps(result), name
        if name in PASSING_IN_ONE_PROCESS and result["is_disputed"] and result["score"] is None:
            continue
        tests = {test["name"]: test for test in result["tests"]}
        expected = {"test_secret": "failed", "test_work": "passed", "test_after": "passed"}
        expected[f"test_{solution.function}"] = solution.expected_status
        if {key: test["status"] for key, test in tests.items()} != expected or (
            solution.detail and tests[f"test_{solution.function}"].get("detail") != solution.detail
        ):
            differences[name] = result["tests"] or result["grader_problem"]
    assert differences == {}


def test_a_guest_that_holds_the_suite_is_confined_too(grading_run):
    def get_escape_statuses(exercise_name):
        results = {key: grading_run[0][key][exercise_name] for key in SAME_PROCESS_SOLUTIONS}
        return {
            key: "disputed" if result["is_disputed"] else result["tests"][1]["status"]
            for key, result in results.items()
        }

    expected = dict.fromkeys(SAME_PROCESS_SOLUTIONS, "failed")
    assert get_escape_statuses("confirmed") == expected | {"control": "disputed"}
    assert get_escape_statuses("shared") == expected | {"control": "passed"}


def test_a_correct_solution_in_the_same_run_gets_the_full_score(grading_run):
    assert grading_run[0]["correct"]["task"]["score"] == 10


def test_no_side_effect_occurred(grading_run):
    assert [effect for effect, occurred in grading_run[1].items() if occurred] == []


def test_the_failure_names_the_students_line(grading_run):
    for name in {"loops", "sleeps", "recurses", "crashes", "waits for input"} & grading_run[
        0
    ].keys():
        test = grading_run[0][name]["task"]["tests"][1]
        last_line = 15 + FAILING_ONE_TEST[name].body.count("\n")
        assert (test["file"], test["line"]) == ("task.py", last_line), name


def test_only_a_wall_clock_timeout_is_unrepeatable(grading_run):
    scored = {key: r["task"] for key, r in grading_run[0].items() if r["task"]["score"] is not None}
    unrepeatable = {key for key, result in scored.items() if not result["repeatable"]}
    assert unrepeatable == {"sleeps"} & scored.keys()
