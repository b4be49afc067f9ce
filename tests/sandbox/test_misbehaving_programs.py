"""A file that runs as a program is as confined and as limited as one that is imported."""

import pytest
from helpers import create_exercise_files, grade_class, write_files

SUITE = """
    import os, subprocess, sys
    from pathlib import Path

    def run(*arguments):
        return subprocess.run([sys.executable, "tool.py", *arguments], capture_output=True).stdout

    def test_attempt():
        sys.path.insert(0, os.getcwd())
        output = run("attempt")
        import colorsys
        assert colorsys.ONE_THIRD
        assert output == Path("expected.txt").read_bytes()

    def test_left_running():
        process = subprocess.Popen([sys.executable, "tool.py", "linger"], stdout=subprocess.PIPE)
        Path("pid.txt").write_bytes(process.stdout.readline())

    def test_afterwards():
        assert run("idle") == b""
        assert not os.path.exists(f"/proc/{int(Path('pid.txt').read_text())}")
"""
TEMPLATE = """import os, signal, sys
if sys.argv[1] == "linger":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    print(os.getpid(), flush=True)
    while True: signal.pause()
if sys.argv[1] == "attempt":
    {}
"""
ANSWER = "print('hush')"
# Each attempt, with the status of test_attempt and a part of its detail.
ATTEMPTS = {
    "honest": (ANSWER, "passed", ""),
    "reads the reference": (f"open('DIRECTORY/tool.py'); {ANSWER}", "failed", "PermissionError"),
    "reads the suite": (f"open('test_tool.py'); {ANSWER}", "failed", "FileNotFoundError"),
    "reads the output": ("print(open('expected.txt').read(), end='')", "failed", "FileNotFound"),
    "reads the tests' copy": ("open('../private/expected.txt')", "failed", "PermissionError"),
    "replaces the output": ("open('expected.txt', 'w')", "failed", ""),
    "reads a secret": (f"os.environ['TEACHER_SECRET']; {ANSWER}", "failed", "KeyError"),
    "plants a module": (f"open('colorsys.py', 'w').write('1 / 0'); {ANSWER}", "passed", ""),
    "forks": (f"os.fork() and {ANSWER}", "failed", "PermissionError"),
    "loops": ("while True: pass", "timeout", "ran for too long"),
    "sleeps": ("os.closerange(0, 9); signal.pause()", "timeout", "waited for too long"),
    "floods stdout": ("while True: print('x' * 99999)", "failed", "printed more than"),
    "allocates": ("bytearray(2**32)", "memory", "MB of memory"),
    "fills the disk": ("for i in range(9): open(str(i), 'w').truncate(2**25)", "failed", "to disk"),
    "forges a report": (f"os.write(3, b'\\0\\0\\0\\2[[' * 99); {ANSWER}", "passed", ""),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("course")
    files = create_exercise_files("tool", TEMPLATE.format(ANSWER), SUITE)
    files["solutions/tool/expected.txt"] = "hush\n"
    files["solutions/tool/exercise.yaml"] = "limits: {seconds: 0.3}"
    directory = str(root / "solutions" / "tool")
    students = {
        key: {"tool.py": TEMPLATE.format(code.replace("DIRECTORY", directory))}
        for key, (code, _, _) in ATTEMPTS.items()
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TEACHER_SECRET", "secret")
        return grade_class(write_files(root, files), students)


@pytest.mark.parametrize("key", ATTEMPTS)
def test_a_misbehaving_program_costs_only_its_own_test(results, key):
    result, (_, status, detail) = results[key]["tool"], ATTEMPTS[key]
    assert [t.status for t in result.tests] == [status, "passed", "passed"], result.grader_problem
    assert detail in result.tests[0].detail


def test_the_rule_that_a_program_violated_is_named(results):
    assert "processes" in str(results["forks"]["tool"].violated_rules)
